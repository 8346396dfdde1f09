/** A second, with room for requests that reach the server closer together than they left. */
const WINDOW_MS = 1005;

/**
 * Spreads writes over time, so that an urgent one never waits long. A few may come early, which
 * makes up for late timers and slow answers, but no second holds more than `qps` of them.
 */
export class RateLimiter {
  readonly #qps: number;
  readonly #intervalMs: number;
  readonly #slackMs: number;
  /** A ring of the times of the last `qps` writes. */
  readonly #sentAt: number[] = [];
  #oldest = 0;
  #nextAt = -Infinity;

  /** With 0, there is no limit. */
  constructor(qps: number) {
    // A low limit was set to spare something: one write in 50 may come early, but 100 in 500.
    const early = Math.floor(Math.min((qps / 50) ** 2, qps / 5));
    this.#qps = qps;
    // A hair slow, so that even a short run with an early write averages under the limit.
    this.#intervalMs = qps === 0 ? 0 : 1000 / (early > 0 ? qps - 2 : qps);
    this.#slackMs = early * this.#intervalMs;
  }

  /** The earliest time for the next write. */
  get readyAt(): number {
    const windowOpensAt = (this.#sentAt[this.#oldest] ?? -Infinity) + WINDOW_MS;
    return Math.max(windowOpensAt, this.#nextAt - this.#slackMs);
  }

  /** `pace` is the part of the full rate that is in force. */
  spend(now: number, pace: number): void {
    if (this.#qps === 0) return;
    this.#sentAt[this.#oldest] = now;
    this.#oldest = (this.#oldest + 1) % Math.ceil(this.#qps);
    this.#nextAt = Math.max(this.#nextAt, now) + this.#intervalMs / pace;
  }
}
