import { setImmediate as nextTurn } from "node:timers/promises";
import { onAbort } from "../on-abort.ts";

interface Batch<Result> {
  /** The callers that still wait for it. */
  size: number;
  readonly result: Promise<Result>;
  readonly abandon: AbortController;
}

/**
 * Shares one read between concurrent callers. A caller never joins a read that has begun, but waits
 * for the next, so its result is as fresh as that of a read of its own.
 */
export class Batcher<Result> {
  readonly #read: (callers: number, signal: AbortSignal) => Promise<Result>;
  #previous: Promise<unknown> | undefined;
  #next: Batch<Result> | undefined;

  constructor(read: (callers: number, signal: AbortSignal) => Promise<Result>) {
    this.#read = read;
  }

  join(signal: AbortSignal | undefined): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const batch = (this.#next ??= this.#schedule());
      batch.size++;
      const stopListening =
        signal &&
        onAbort(signal, () => {
          reject(signal.reason);
          if (--batch.size > 0) return;
          batch.abandon.abort();
          if (this.#next === batch) this.#next = undefined;
        });
      void batch.result.then(resolve, reject).finally(stopListening);
    });
  }

  #schedule(): Batch<Result> {
    const abandon = new AbortController();
    const result = Promise.allSettled([this.#previous, nextTurn()]).then(() => {
      abandon.signal.throwIfAborted();
      this.#next = undefined;
      return this.#read(batch.size, abandon.signal);
    });
    const batch: Batch<Result> = { size: 0, result, abandon };
    // Not the result itself, which would stay in memory until the next read.
    this.#previous = result.then(ignore, ignore);
    return batch;
  }
}

function ignore(): void {}
