/** Promises that wait for a condition, which is looked at whenever something has changed. */
export class Waiters {
  readonly #waiting = new Set<{ holds: () => boolean; settle: (error?: unknown) => void }>();
  #ended: Error | undefined;

  until(holds: () => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#ended) throw this.#ended;
      if (holds()) return resolve();
      const abort = (): void => waiter.settle(signal?.reason);
      const waiter = {
        holds,
        settle: (error?: unknown): void => {
          this.#waiting.delete(waiter);
          signal?.removeEventListener("abort", abort);
          if (error === undefined) resolve();
          else reject(error);
        },
      };
      this.#waiting.add(waiter);
      signal?.addEventListener("abort", abort, { once: true });
    });
  }

  check(): void {
    for (const waiter of this.#waiting) if (waiter.holds()) waiter.settle();
  }

  /** Rejects those that wait, and all that come later. */
  end(error: Error): void {
    this.#ended = error;
    for (const waiter of this.#waiting) waiter.settle(error);
  }
}
