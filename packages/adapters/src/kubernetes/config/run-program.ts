import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import PQueue from "p-queue";
import { readText } from "../body.ts";
import { Call } from "../call.ts";
import { printable } from "../failures.ts";
import type { Limits } from "./callback.ts";

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** Whether its stderr also goes to ours, as it comes. */
  readonly showsStderr: boolean;
}

export interface Outcome {
  /** Unless it succeeded: the signal or status with which it ended. */
  readonly failure: string | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

const MAX_OUTPUT_LENGTH = 2 ** 20;

/** How long the last of stderr may take to arrive after a program has failed. */
const LAST_WORDS_MS = 200;

/** Each run of a cloud's command line takes a core and about 100 MB. */
const running = new PQueue({ concurrency: 8 });

/** A run that lasts longer is waiting for something, and must not hold up other clusters. */
const MAX_TURN_MS = 5000;

/** Runs a program with no shell and no terminal, once there is room. Its timeout counts from then. */
export function runProgram(program: Program, limits: Limits): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    void running.add(() => {
      const run = runNow(program, limits).then(resolve, reject);
      return Promise.race([run, delay(MAX_TURN_MS, undefined, { ref: false })]);
    });
  });
}

async function runNow(program: Program, limits: Limits): Promise<Outcome> {
  limits.signal.throwIfAborted();
  const { command, args, env, showsStderr } = program;
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (stderr.length < MAX_OUTPUT_LENGTH) stderr += text;
    if (showsStderr) process.stderr.write(text);
  });
  const call = new Call(limits.timeoutMs, limits.signal);
  call.awaiting = `the exec plugin "${printable(command)}"`;
  try {
    // Not its `close`: a browser that it has opened may hold stderr for hours.
    const ended = Promise.all([readText(child.stdout, MAX_OUTPUT_LENGTH), once(child, "exit")]);
    const [stdout] = await call.wait(ended);
    if (child.exitCode === 0) return { failure: undefined, stdout, stderr };
    await Promise.race([finished(child.stderr), delay(LAST_WORDS_MS)]);
    return { failure: child.signalCode ?? `status ${child.exitCode}`, stdout, stderr };
  } finally {
    call.finish();
    child.kill("SIGKILL");
    child.stdout.destroy();
    (child.stderr as Socket).unref();
  }
}
