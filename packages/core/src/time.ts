/** One moment, by two clocks, in milliseconds. */
export interface Time {
  /** Since the epoch. For times that are written down, and compared with those that were. */
  readonly wall: number;
  /** Never jumps. For how long this process has waited. */
  readonly monotonic: number;
}

/** Rounded up to the second, so that the copies of one run mostly read alike. */
export function formatTime(ms: number): string {
  return new Date(ceilToSecond(ms)).toISOString().replace(".000", "");
}

export function ceilToSecond(ms: number): number {
  return Math.ceil(ms / 1000) * 1000;
}
