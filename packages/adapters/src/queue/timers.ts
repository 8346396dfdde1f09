import type { Clock } from "../clock.ts";

/** At most one timer for each key. All end with the signal. */
export class Timers {
  readonly #clock: Clock;
  readonly #signal: AbortSignal;
  readonly #timers = new Map<string, { readonly at: number; readonly cancel: () => void }>();

  constructor(clock: Clock, signal: AbortSignal) {
    this.#clock = clock;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#timers.forEach(({ cancel }) => cancel()), {
      once: true,
    });
  }

  /** Without `ms`, it cancels. A timer that fires no later stays, since its task can set it again. */
  set(key: string, ms: number | undefined, task: () => void): void {
    const known = this.#timers.get(key);
    if (!known && ms === undefined) return;
    const at = this.#clock.now() + (ms ?? Infinity);
    if (known && at < Infinity && known.at <= at + 1) return;
    known?.cancel();
    this.#timers.delete(key);
    if (ms === undefined || at === Infinity || this.#signal.aborted) return;
    const cancel = this.#clock.after(Math.max(1, ms), () => {
      this.#timers.delete(key);
      task();
    });
    this.#timers.set(key, { at, cancel });
  }
}
