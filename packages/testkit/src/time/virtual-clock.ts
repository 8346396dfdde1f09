import { setImmediate, setTimeout } from "node:timers/promises";
import type { Clock } from "namespread/adapters";
import { seededRandom } from "./random.ts";
import { TimerHeap, type Timer } from "./timer-heap.ts";

/** Where a `VirtualClock` starts, and what its `random` gives. */
export interface VirtualClockOptions {
  /** Decides every `random()`. Default: 1. */
  readonly seed?: number;
  /** Default: the first instant of 2030, UTC. */
  readonly start?: number | Date;
}

const DEFAULT_LIMIT_MS = 24 * 60 * 60 * 1000;
const MAX_TIMERS_AN_INSTANT = 5_000_000;
// A long run must leave the test runner's own timeout a chance to fire.
const TIMERS_A_TURN = 4096;
// Real work, such as a lazy import, gets this long to end what looks like a deadlock.
const REAL_PATIENCE_MS = 1000;
const REAL_POLL_MS = 5;
const OTHER_CLOCK = "The code under test may be on another clock: give it this one.";

/** A tick that is queued from a microtask runs once no microtask is left, with no system call. */
const promiseChains = (): Promise<void> =>
  new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));

/** A clock that moves only when told to, so that waiting is free and a seed replays a run. */
export class VirtualClock implements Clock {
  readonly random: () => number;
  readonly #timers = new TimerHeap();
  #now: number;
  #fired = 0;
  #firedThisInstant = 0;

  constructor({ seed = 1, start = Date.UTC(2030, 0) }: VirtualClockOptions = {}) {
    this.random = seededRandom(seed);
    this.#now = Number(start);
  }

  /** How many timers are outstanding. */
  get pending(): number {
    return this.#timers.size;
  }

  now(): number {
    return this.#now;
  }

  after(ms: number, task: () => void): () => void {
    const timer = this.#timers.add(this.#now + (ms > 0 ? ms : 0), task);
    return () => this.#timers.remove(timer);
  }

  /** Runs the timers of the next `ms` in order. Promise chains settle before and after each. */
  async advance(ms: number): Promise<void> {
    if (!(ms >= 0 && Number.isFinite(ms))) {
      throw new RangeError(`Cannot advance by ${ms} ms: give a finite time, 0 or more`);
    }
    const end = this.#now + ms;
    await promiseChains();
    for (let next = this.#timers.first; next && next.due <= end; next = this.#timers.first) {
      await this.#fire(next);
    }
    this.#moveTo(end);
  }

  /** Advances until `work` settles, and no further. `limitMs` is virtual time; default: a day. */
  async run<Result>(
    work: PromiseLike<Result>,
    { limitMs = DEFAULT_LIMIT_MS }: { readonly limitMs?: number } = {},
  ): Promise<Result> {
    const end = this.#now + limitMs;
    let settled = false;
    const settle = (): void => void (settled = true);
    work.then(settle, settle);
    await promiseChains();

    let stalledMs = 0;
    while (!settled) {
      const next = this.#timers.first;
      if (next && next.due <= end) {
        stalledMs = 0;
        await this.#fire(next);
      } else if (next) {
        this.#moveTo(end);
        throw new Error(
          `The promise is still pending after ${limitMs} ms of virtual time. ${OTHER_CLOCK}`,
        );
      } else if (stalledMs < REAL_PATIENCE_MS) {
        stalledMs += await setTimeout(REAL_POLL_MS, REAL_POLL_MS);
      } else {
        throw new Error(
          `Deadlock: the promise is pending, and no timer is left to settle it. ${OTHER_CLOCK}`,
        );
      }
    }
    return work;
  }

  #fire(timer: Timer): Promise<void> {
    this.#moveTo(timer.due);
    if (++this.#firedThisInstant > MAX_TIMERS_AN_INSTANT) {
      throw new Error(`Livelock: ${MAX_TIMERS_AN_INSTANT} timers ran, and no time passed`);
    }
    this.#timers.remove(timer);
    timer.task();
    return ++this.#fired % TIMERS_A_TURN === 0
      ? setImmediate().then(promiseChains)
      : promiseChains();
  }

  #moveTo(time: number): void {
    if (time <= this.#now) return;
    this.#now = time;
    this.#firedThisInstant = 0;
  }
}
