import { once } from "node:events";
import { Scope } from "../queue/scope.ts";

/** Lets overlapping calls about one namespace act in the order in which they were made. */
export class CallOrder {
  /** For each namespace, when the last call about it and all before that have ended. */
  readonly #ends = new Map<string, Promise<unknown>>();

  /** Runs `call` after the earlier ones about these names, or as soon as `signal` aborts. */
  run<Result>(
    names: readonly string[],
    signal: AbortSignal,
    call: () => Promise<Result>,
  ): Promise<Result> {
    const earlier = Promise.all(names.flatMap((name) => this.#ends.get(name) ?? []));
    const result = settledOrAborted(earlier, signal).then(call);
    const end = Promise.allSettled([earlier, result]).then(() => {
      for (const name of names) if (this.#ends.get(name) === end) this.#ends.delete(name);
    });
    for (const name of names) this.#ends.set(name, end);
    return result;
  }
}

async function settledOrAborted(promise: Promise<unknown>, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  const waiting = new Scope(signal);
  await Promise.race([promise, once(waiting.signal, "abort")]);
  waiting.end();
}
