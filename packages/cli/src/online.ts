import type { Diagnostic, Inputs } from "namespread";
import type { Fleet, RunOptions } from "namespread/adapters";
import type { Io } from "./command.ts";
import type { Flags } from "./flags.ts";
import { inputsOf } from "./inputs.ts";
import { interruptible, Stopped } from "./interrupt.ts";
import { optionsOf } from "./options.ts";
import { Progress } from "./output/progress.ts";

const WAIT_TIMEOUT_MS = 300_000;

interface Outcome {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Reads the inputs and makes one call of a `Fleet`. Cut short, it still has that call's result.
 * `plannedWaitMs` is how long these inputs make the call wait, which the default limit allows for.
 */
export async function online<Result extends Outcome>(
  flags: Flags,
  io: Io,
  call: (fleet: Fleet, inputs: Inputs, options: RunOptions) => Promise<Result>,
  plannedWaitMs: (inputs: Inputs) => number = () => 0,
): Promise<Result> {
  const { Fleet } = await import("namespread/adapters");
  const fleet = new Fleet(optionsOf(flags));
  const progress = new Progress(io.err);
  const hasDefaultLimit = flags.wait && flags.timeout === undefined;
  const timeoutMs = hasDefaultLimit ? WAIT_TIMEOUT_MS : flags.timeout;
  try {
    return await interruptible(io.host, timeoutMs, async (signal, setLimit) => {
      const inputs = await inputsOf(flags, io, signal);
      if (hasDefaultLimit) setLimit(WAIT_TIMEOUT_MS + plannedWaitMs(inputs));
      const result = await call(fleet, inputs, { signal, onProgress: progress.note });
      if (result.ok || !(signal.reason instanceof Stopped)) return result;
      return { ...result, diagnostics: [...result.diagnostics, signal.reason.diagnostic] };
    });
  } finally {
    progress.end();
    await fleet.close();
  }
}
