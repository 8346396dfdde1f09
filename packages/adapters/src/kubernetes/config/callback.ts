import { ClusterError } from "../../contract.ts";
import { Call } from "../call.ts";
import { printable } from "../failures.ts";

export interface Limits {
  readonly signal: AbortSignal;
  readonly timeoutMs: number;
}

/** Asks the host program's own code for credentials, without waiting for it for ever. */
export async function askCallback<Result>(
  what: string,
  callback: () => Result | Promise<Result>,
  { signal, timeoutMs }: Limits,
): Promise<Result> {
  const call = new Call(timeoutMs, signal);
  call.awaiting = `the ${what}`;
  try {
    return await call.wait(Promise.resolve().then(callback));
  } catch (error) {
    call.throwIfCancelled();
    const { kind, message, retryAfterMs } = ClusterError.from(error);
    // No other kind may come from here: `not-found` would read as a missing namespace.
    throw new ClusterError(
      kind === "denied" ? kind : "unavailable",
      `The ${what} failed: ${printable(message)}`,
      { retryAfterMs },
    );
  } finally {
    call.finish();
  }
}
