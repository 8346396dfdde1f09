import type { Clock } from "../clock.ts";
import { ClusterError } from "../contract.ts";
import { ClusterBackoff } from "./cluster-backoff.ts";
import { RateLimiter } from "./rate-limiter.ts";
import type { Yielder } from "./yielder.ts";
import { Cancelled } from "./scope.ts";

/** Permission to send one request now. */
export interface Turn {
  /** Sends it, and tells the queue how the cluster answered. Fails with a `ClusterError`. */
  read<Result>(request: () => Promise<Result>): Promise<Result>;
  /** The same, counted against the rate. Call it before awaiting anything. */
  write<Result>(request: () => Promise<Result>): Promise<Result>;
}

/** Work that takes turns on a cluster. */
export interface Work {
  /** How many turns it could use now. */
  readonly ready: number;
  /** Its next turn goes ahead of the other clusters' turns. */
  readonly goesFirst: boolean;
  /** Never rejects. */
  take(turn: Turn): Promise<void>;
  /** The cluster has stopped answering. */
  onDown(error: ClusterError): void;
}

/** What the queues of all clusters share. */
export interface SharedLimits {
  readonly clock: Clock;
  readonly yielder: Yielder;
  readonly limits: { readonly qps: number };
  /** What one cluster may have in flight. */
  readonly share: number;
  busyClusters: number;
  run(turn: () => Promise<void>, goesFirst: boolean): void;
}

/** A request costs about as much as deciding this many copies. */
const TURN_UNITS = 20;

/**
 * One cluster's limits. A turn picks its work only once every limit allows it, so nothing waits
 * with a stale decision in hand, and a cluster that is held back takes no slot from the others.
 */
export class ClusterQueue implements Turn {
  readonly #shared: SharedLimits;
  readonly #limiter: RateLimiter;
  readonly #backoff: ClusterBackoff;
  readonly #works = new Set<Work>();
  /** Turns that were handed to the fleet's queue, and those of them that have not begun. */
  #turns = 0;
  #waiting = 0;
  #cancelWake: (() => void) | undefined;

  constructor(shared: SharedLimits) {
    this.#shared = shared;
    this.#limiter = new RateLimiter(shared.limits.qps);
    this.#backoff = new ClusterBackoff(shared.clock);
  }

  /** Call whenever `work` has become ready. */
  offer(work: Work): void {
    this.#works.add(work);
    this.#pump();
  }

  withdraw(work: Work): void {
    this.#works.delete(work);
    if (this.#works.size > 0) return;
    this.#cancelWake?.();
    this.#cancelWake = undefined;
  }

  async read<Result>(request: () => Promise<Result>): Promise<Result> {
    const backoff = this.#backoff;
    const sent = { round: backoff.round, at: this.#shared.clock.now() };
    try {
      const result = await request();
      backoff.answered();
      return result;
    } catch (thrown) {
      if (thrown instanceof Cancelled) throw thrown;
      const error = backoff.interpret(ClusterError.from(thrown));
      backoff.failed(error, sent);
      if (backoff.down) for (const work of this.#works) work.onDown(error);
      throw error;
    }
  }

  write<Result>(request: () => Promise<Result>): Promise<Result> {
    this.#limiter.spend(this.#shared.clock.now(), this.#backoff.pace);
    return this.read(request);
  }

  get #slots(): number {
    const { probing, pace } = this.#backoff;
    return probing ? 1 : Math.ceil(this.#shared.share * pace);
  }

  get #delayMs(): number {
    return Math.max(this.#backoff.holdUntil, this.#limiter.readyAt) - this.#shared.clock.now();
  }

  #pump(): void {
    if (this.#cancelWake || this.#turns >= this.#slots) return;
    let ready = -this.#waiting;
    let goesFirst = false;
    for (const work of this.#works) {
      ready += work.ready;
      goesFirst ||= work.goesFirst;
    }
    if (ready <= 0) return;
    const delayMs = this.#delayMs;
    if (delayMs > 0) {
      this.#cancelWake = this.#shared.clock.after(delayMs, () => {
        this.#cancelWake = undefined;
        this.#pump();
      });
    } else if (this.#waiting === 0) {
      // One at a time: each turn that begins asks for the next, once it has spent its share.
      this.#waiting++;
      if (this.#turns++ === 0) this.#shared.busyClusters++;
      this.#shared.run(() => this.#turn(), goesFirst);
    }
  }

  async #turn(): Promise<void> {
    const { yielder } = this.#shared;
    // Never inside the caller of `offer`, which may be halfway through a change.
    await Promise.resolve();
    while (yielder.isDue) await yielder.yield();
    yielder.spend(TURN_UNITS);
    this.#waiting--;
    const taken = this.#delayMs > 0 ? undefined : this.#nextWork()?.take(this);
    if (taken) {
      this.#pump();
      await taken;
    }
    if (--this.#turns === 0) this.#shared.busyClusters--;
    this.#pump();
  }

  /** In rotation, so that one tenant's `ensure` does not wait for a large `apply`. */
  #nextWork(): Work | undefined {
    for (const work of this.#works) {
      if (work.ready === 0) continue;
      if (this.#works.size > 1 && this.#works.delete(work)) this.#works.add(work);
      return work;
    }
    return undefined;
  }
}
