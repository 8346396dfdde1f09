import type { Clock } from "../clock.ts";
import { ClusterError } from "../contract.ts";
import { backoffMs, type Backoff } from "./backoff.ts";

const OUTAGE_BACKOFF: Backoff = { firstMs: 400, maxMs: 5000 };
const DEFAULT_RETRY_AFTER_MS = 1000;
const STARTING_MS = 15_000;
const MIN_PACE = 1 / 64;
/** A halved pace is whole again after 35 good answers or, on a slow or idle cluster, ten seconds. */
const RECOVERY = 1.02;
const DOUBLING_MS = 10_000;

/** A cluster is down after five failed rounds in a row, or two that took ten seconds together. */
const DOWN = { rounds: 5, slowRounds: 2, slowMs: 10_000, throttledRounds: 30 };

/**
 * How a cluster has been answering, and so how hard it may be pressed. Requests that were in
 * flight together fail together, and count as one round.
 */
export class ClusterBackoff {
  /** Nothing is sent before this time. */
  holdUntil = -Infinity;
  round = 0;
  readonly #clock: Clock;
  /** The pace as it stood when the last throttle's wait ended, raised by each answer since. */
  #pace = 1;
  #throttledUntil = -Infinity;
  #failedRounds = 0;
  #throttledRounds = 0;
  #failingSince = 0;
  #unavailableAt = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The part of the full rate and concurrency that is in force. */
  get pace(): number {
    if (this.#pace === 1) return 1;
    const calmMs = Math.max(0, this.#clock.now() - this.#throttledUntil);
    return Math.min(1, this.#pace * 2 ** (calmMs / DOUBLING_MS));
  }

  /** One request at a time finds out whether the cluster is back. */
  get probing(): boolean {
    return this.#failedRounds >= 2;
  }

  get down(): boolean {
    if (this.#failedRounds >= DOWN.rounds || this.#throttledRounds >= DOWN.throttledRounds) {
      return true;
    }
    const failingFor = this.#clock.now() - this.#failingSince;
    return this.#failedRounds >= DOWN.slowRounds && failingFor >= DOWN.slowMs;
  }

  /** A server that is starting denies everything until it has read its roles. That is no verdict. */
  interpret(error: ClusterError): ClusterError {
    const now = this.#clock.now();
    if (error.kind === "unavailable") this.#unavailableAt = now;
    const mayBeStarting = this.#failedRounds > 0 && now - this.#unavailableAt < STARTING_MS;
    if (error.kind !== "denied" || !mayBeStarting) return error;
    return new ClusterError("unavailable", error.message, { cause: error });
  }

  answered(): void {
    this.#failedRounds = 0;
    this.#throttledRounds = 0;
    this.#pace = Math.min(1, this.#pace * RECOVERY);
  }

  failed(error: ClusterError, sent: { readonly round: number; readonly at: number }): void {
    const isNews = sent.round === this.round;
    if (error.kind === "throttled") {
      this.#hold(error.retryAfterMs ?? DEFAULT_RETRY_AFTER_MS);
      if (!isNews) return;
      this.round++;
      this.#throttledRounds++;
      this.#pace = Math.max(MIN_PACE, this.pace / 2);
      this.#throttledUntil = this.holdUntil;
    } else if (error.kind !== "unavailable") {
      this.answered();
    } else if (isNews) {
      this.round++;
      if (this.#failedRounds++ === 0) this.#failingSince = sent.at;
      else this.#hold(backoffMs(this.#clock, this.#failedRounds - 1, OUTAGE_BACKOFF));
    }
  }

  #hold(ms: number): void {
    this.holdUntil = Math.max(this.holdUntil, this.#clock.now() + ms);
  }
}
