import type { Clock } from "../clock.ts";
import type { Memory } from "../engine/source.ts";
import { Scope } from "../queue/scope.ts";

/** One unbroken period as the leader. */
export interface Term {
  /** For the engine's option of that name. Once it has said no, it never says yes again. */
  readonly mayWrite: () => boolean;
  /** For the engine's option of that name. Each renewal saves it on the Lease, for later terms. */
  readonly memory: Memory;
  /** Aborts when the lease is lost, or after a clean stop has drained. */
  readonly signal: AbortSignal;
}

/** A term that ends at a deadline, unless that is extended in time. */
export class TimedTerm extends Scope implements Term {
  readonly memory: Memory;
  readonly #clock: Clock;
  #deadline = Infinity;
  #cancelTimer: (() => void) | undefined;

  constructor(clock: Clock, deadline: number, memory: Memory) {
    super();
    this.memory = memory;
    this.#clock = clock;
    this.signal.addEventListener("abort", () => this.#cancelTimer?.(), { once: true });
    this.extendTo(deadline);
  }

  /** It reads the clock: a process that was frozen handles I/O before its overdue timers. */
  readonly mayWrite = (): boolean => {
    if (this.#clock.now() >= this.#deadline) this.end();
    return !this.signal.aborted;
  };

  extendTo(deadline: number): void {
    if (!this.mayWrite()) return;
    this.#deadline = deadline;
    this.#cancelTimer?.();
    this.#cancelTimer = this.#clock.after(deadline - this.#clock.now(), this.end);
  }
}
