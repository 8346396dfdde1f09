import type { Time } from "#core";

/** Time and chance, from one place, so that a simulation can replay a run exactly. */
export interface Clock {
  /** Milliseconds, for durations. It never jumps, so it may drift from the time of day. */
  now(): number;
  /** Milliseconds since the epoch, for times that are written down. Default: `now`. */
  wallTime?(): number;
  /** Runs `task` after `ms`; with 0, once pending I/O has had its turn. Returns how to cancel. */
  after(ms: number, task: () => void): () => void;
  /** From 0 up to 1, for jitter. */
  random(): number;
}

// Node fires a longer timer at once.
const MAX_TIMER_MS = 2 ** 31 - 1;

/** The real time. */
export const systemClock: Clock = {
  wallTime: () => Date.now(),
  now: () => performance.timeOrigin + performance.now(),
  random: Math.random,
  after(ms, task) {
    if (ms <= 0) {
      const immediate = setImmediate(task);
      return () => clearImmediate(immediate);
    }
    let timer: NodeJS.Timeout;
    const wait = (left: number): void => {
      const next = left > MAX_TIMER_MS ? (): void => wait(left - MAX_TIMER_MS) : task;
      timer = setTimeout(next, Math.min(Math.ceil(left), MAX_TIMER_MS));
    };
    wait(ms);
    return () => clearTimeout(timer);
  },
};

export function timeOf(clock: Clock): Time {
  const monotonic = clock.now();
  return { wall: clock.wallTime?.() ?? monotonic, monotonic };
}

/** Rejects with the signal's reason when it aborts first. */
export function sleep(clock: Clock, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      cancel();
      reject(signal?.reason);
    };
    const cancel = clock.after(ms, () => {
      signal?.removeEventListener("abort", abort);
      resolve();
    });
    signal?.addEventListener("abort", abort, { once: true });
  });
}
