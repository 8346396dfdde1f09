import { escapeControls } from "#core";
import type { Engine, Logger } from "namespread/adapters";
import { withFlags } from "../flag-names.ts";
import type { Stream } from "../output/output.ts";

export const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

const CONVERGED_GAP_MS = 5000;

/** One JSON object a line, from the level `least` up. */
export function jsonLogger(stream: Stream, least: LogLevel): Logger {
  const at = (level: LogLevel): Logger[LogLevel] => {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(least)) return () => {};
    return (message, fields) => {
      const line = JSON.stringify({ time: new Date(), level, message, ...fields }, (_, value) =>
        typeof value === "string" ? withFlags(value) : value,
      );
      stream.write(`${escapeControls(line)}\n`);
    };
  };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}

/** In a burst an engine converges after each change. One line, after a gap, stands for them all. */
export function logConvergence(engine: Engine, logger: Logger, signal: AbortSignal): void {
  let isThrottled = false;
  let isPending = false;
  const log = (): void => {
    if (isThrottled || !isPending || signal.aborted) return;
    isPending = false;
    const { converged, copies } = engine.status();
    if (!converged) return;
    logger.info("Converged", { copies: copies.wanted });
    isThrottled = true;
    setTimeout(() => {
      isThrottled = false;
      log();
    }, CONVERGED_GAP_MS).unref();
  };
  engine.on("converged", () => {
    isPending = true;
    log();
  });
}
