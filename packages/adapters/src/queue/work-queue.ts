import { AsyncResource } from "node:async_hooks";
import { FifoSet } from "#core";
import type { Clock } from "../clock.ts";
import { ClusterError, type FailureKind } from "../contract.ts";
import { backoffMs, type Backoff } from "./backoff.ts";
import type { ClusterQueue, Turn, Work } from "./cluster-queue.ts";

export interface WorkQueueOptions {
  readonly queue: ClusterQueue;
  readonly clock: Clock;
  /** Drops what is queued. */
  readonly signal: AbortSignal;
  /** Works on a key, with at most one request. It adds the key again if there is more to do. */
  readonly handle: (key: string, turn: Turn) => Promise<void>;
  readonly onFailure: (key: string, error: ClusterError, willRetry: boolean) => void;
  readonly onIdle?: () => void;
  /** Retries transient failures without end. */
  readonly retriesForever?: boolean;
  /** While it says no, nothing starts. Call `wake` when it may have changed. */
  readonly isOpen?: () => boolean;
}

const LOST_RACE = { tries: 50, firstMs: 5, maxMs: 250 };

/** The kinds that are left out are hopeless: the same request would get the same answer. */
const RETRIES: Partial<Record<FailureKind, Backoff & { readonly tries: number }>> = {
  conflict: LOST_RACE,
  "not-found": LOST_RACE,
  expired: { tries: 5, firstMs: 200, maxMs: 30_000 },
  unavailable: { tries: 5, firstMs: 200, maxMs: 30_000 },
  // The cluster's queue already waits as long as it was told to.
  throttled: { tries: 30, firstMs: 5, maxMs: 250 },
};

/**
 * The keys that one operation has to work on, on one cluster.
 *
 * - A key is held once, however often it is added.
 * - A key never runs twice at once; adding it while it runs earns it another turn.
 * - Transient failures are retried with jittered back-off, and hopeless ones are not.
 */
export class WorkQueue implements Work {
  readonly #options: WorkQueueOptions;
  /** A turn may be started by another call's work, whose context must not leak into this one's. */
  readonly #context = new AsyncResource("namespread");
  readonly #first = new FifoSet<string>();
  readonly #urgent = new FifoSet<string>();
  readonly #normal = new FifoSet<string>();
  /** The running keys, each with the line that it joins afterwards, if any. */
  readonly #running = new Map<string, FifoSet<string> | undefined>();
  readonly #retrying = new Map<string, () => void>();
  readonly #failures = new Map<string, Partial<Record<FailureKind, number>>>();
  /** Once it has given up on its cluster. */
  #outage: ClusterError | undefined;

  constructor(options: WorkQueueOptions) {
    this.#options = options;
    options.signal.addEventListener("abort", () => this.#drop(), { once: true });
  }

  get ready(): number {
    const queued = this.#queued;
    return queued > 0 && (this.#options.isOpen?.() ?? true) ? queued : 0;
  }

  get goesFirst(): boolean {
    return this.#first.size > 0;
  }

  /** The keys that are queued, running or waiting for a retry. */
  get size(): number {
    return this.#queued + this.#running.size + this.#retrying.size;
  }

  get urgentCount(): number {
    return this.#urgent.size;
  }

  get runningCount(): number {
    return this.#running.size;
  }

  add(key: string, urgent = false): void {
    this.#join(key, urgent ? this.#urgent : this.#normal);
  }

  /** If the key is running, its next turn comes before all others. */
  putFirst(key: string): void {
    if (this.#running.has(key)) this.#running.set(key, this.#first);
  }

  /** The key needs nothing more: no other turn if it is running, and its next failure is a first one. */
  forget(key: string): void {
    if (this.#running.has(key)) this.#running.set(key, undefined);
    this.#failures.delete(key);
  }

  wake(): void {
    if (this.size > 0) this.#options.queue.offer(this);
  }

  take(turn: Turn): Promise<void> {
    return this.#context.runInAsyncScope(() => this.#take(turn));
  }

  onDown(error: ClusterError): void {
    if (this.#options.retriesForever) return;
    this.#outage = error;
    this.#context.runInAsyncScope(() => {
      for (const key of this.#drop()) this.#options.onFailure(key, error, false);
    });
  }

  async #take(turn: Turn): Promise<void> {
    const key = (this.#first.shift() ?? this.#urgent.shift() ?? this.#normal.shift()) as string;
    this.#running.set(key, undefined);
    let failure: ClusterError | undefined;
    try {
      await this.#options.handle(key, turn);
    } catch (error) {
      failure = ClusterError.from(error);
    }
    const again = this.#running.get(key);
    this.#running.delete(key);
    if (failure && !this.#options.signal.aborted) this.#fail(key, failure);
    else if (again) this.#join(key, again);
    this.#noticeIdle();
  }

  get #queued(): number {
    return this.#first.size + this.#urgent.size + this.#normal.size;
  }

  #join(key: string, line: FifoSet<string>): void {
    if (this.#options.signal.aborted || this.#retrying.has(key)) return;
    if (this.#first.has(key) || this.#urgent.has(key)) return;
    if (this.#outage) return this.#options.onFailure(key, this.#outage, false);
    if (this.#running.has(key)) {
      return void this.#running.set(key, this.#running.get(key) ?? this.#urgent);
    }
    if (line !== this.#normal) this.#normal.delete(key);
    line.add(key);
    this.wake();
  }

  #fail(key: string, error: ClusterError): void {
    const { clock, retriesForever, onFailure } = this.#options;
    const retry = RETRIES[error.kind];
    const failures = this.#failures.get(key) ?? {};
    const count = (failures[error.kind] = (failures[error.kind] ?? 0) + 1);
    if (!retry || this.#outage || (count >= retry.tries && !retriesForever)) {
      this.forget(key);
      return onFailure(key, error, false);
    }
    this.#failures.set(key, failures);
    const cancel = clock.after(backoffMs(clock, count, retry), () => {
      this.#retrying.delete(key);
      this.add(key, true);
    });
    this.#retrying.set(key, cancel);
    onFailure(key, error, true);
  }

  #drop(): string[] {
    const holders = [this.#first, this.#urgent, this.#normal, this.#retrying];
    const keys = holders.flatMap((held) => [...held.keys()]);
    for (const cancel of this.#retrying.values()) cancel();
    for (const held of holders) held.clear();
    this.#noticeIdle();
    return keys;
  }

  #noticeIdle(): void {
    if (this.size > 0) return;
    this.#options.queue.withdraw(this);
    this.#options.onIdle?.();
  }
}
