import type { Clock } from "../clock.ts";

/** One unit for each copy that is decided. */
const MAX_UNITS = 2000;
const MIN_UNITS = 100;
const SLICE_MS = 15;

/**
 * Shares the event loop: long loops, and requests that answer at once, stop for timers and I/O
 * after a fixed amount of work. It is counted as well as timed, because the answers to requests
 * come later, and because virtual time does not pass.
 */
export class Yielder {
  readonly #clock: Clock;
  #spent = 0;
  #since = 0;
  #allowance = MAX_UNITS;
  #pause: Promise<void> | undefined;
  #resolve: (() => void) | undefined;
  readonly #timers = new Set<() => void>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Use as `while (yielder.isDue) await yielder.yield()`. */
  get isDue(): boolean {
    if (this.#spent === 0) return false;
    return this.#spent >= this.#allowance || this.#clock.now() - this.#since >= SLICE_MS;
  }

  spend(units: number): void {
    if (this.#spent === 0) this.#since = this.#clock.now();
    this.#spent += units;
  }

  yield(): Promise<void> {
    return (this.#pause ??= new Promise((resolve) => {
      const clock = this.#clock;
      let resumedAt = 0;
      this.#resolve = resolve;
      this.#after(() => {
        resumedAt = clock.now();
        this.#resume();
      });
      // This runs once all that the first set going has run, and so times it.
      this.#after(() => this.#adapt(clock.now() - resumedAt));
    }));
  }

  /** Ends a pause now, so that those who wait go on and no timer is left. */
  release(): void {
    for (const cancel of this.#timers) cancel();
    this.#timers.clear();
    this.#resume();
  }

  /** Runs the steps of a generator to their end, or until `signal` aborts. */
  async each(steps: Iterable<unknown>, signal: AbortSignal): Promise<void> {
    const iterator = steps[Symbol.iterator]();
    do {
      // Those who were waiting line up first, so that a long loop cannot keep the lead.
      if (this.isDue) await Promise.resolve();
      while (this.isDue && !signal.aborted) await this.yield();
      this.spend(1);
    } while (!signal.aborted && !iterator.next().done);
  }

  #after(task: () => void): void {
    const cancel = this.#clock.after(0, () => {
      this.#timers.delete(cancel);
      task();
    });
    this.#timers.add(cancel);
  }

  #resume(): void {
    this.#resolve?.();
    this.#spent = 0;
    this.#pause = this.#resolve = undefined;
  }

  /** While the collector marks a large heap, the same work takes many times as long. */
  #adapt(tookMs: number): void {
    const fitting =
      tookMs > 2 * SLICE_MS ? (this.#spent * SLICE_MS) / tookMs : this.#allowance * 1.5;
    this.#allowance = Math.min(MAX_UNITS, Math.max(MIN_UNITS, fitting));
  }
}
