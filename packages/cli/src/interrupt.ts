import { formatDuration, type Diagnostic } from "namespread";
import type { Host } from "./command.ts";
import { MAX_DURATION_MS } from "./flags.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Why work was cut short. */
export class Stopped extends Error {
  get diagnostic(): Diagnostic {
    return { severity: "error", code: "stopped", message: this.message };
  }
}

/**
 * Aborts `work` at the first signal or after the timeout, which `setLimit` starts anew. A second
 * signal ends the process.
 */
export async function interruptible<Result>(
  host: Host,
  timeoutMs: number | undefined,
  work: (signal: AbortSignal, setLimit: (ms: number) => void) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const stopListening = (): void => {
    for (const name of SIGNALS) host.off(name, onSignal);
  };
  const onSignal = (): void => {
    stopListening();
    controller.abort(new Stopped("The command was interrupted."));
  };
  const onTimeout = (ms: number): void => {
    const message = `The time limit of ${formatDuration(ms)} ran out. Raise it with --timeout.`;
    controller.abort(new Stopped(message));
  };
  let timer: NodeJS.Timeout | undefined;
  const setLimit = (ms = 0): void => {
    clearTimeout(timer);
    if (ms > 0 && ms <= MAX_DURATION_MS) timer = setTimeout(onTimeout, ms, ms);
  };
  for (const name of SIGNALS) host.on(name, onSignal);
  setLimit(timeoutMs);
  try {
    return await work(controller.signal, setLimit);
  } catch (error) {
    controller.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
    stopListening();
  }
}
