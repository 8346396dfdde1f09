import { once } from "node:events";
import { hostname } from "node:os";
import { checked, namespaceNameProblem, objectNameProblem } from "#core";
import { formatDuration } from "namespread";
import { sleep, systemClock, type Clock } from "../clock.ts";
import { ClusterError, type CallOptions } from "../contract.ts";
import { shielded } from "../engine/logger.ts";
import type { Logger } from "../engine/logger.ts";
import type { KubeClient } from "../kubernetes/client.ts";
import { Scope } from "../queue/scope.ts";
import { Lease } from "./lease.ts";
import { TimedTerm, type Term } from "./term.ts";

/** The Lease of a `LeaderElection`, and its timing. */
export interface ElectionOptions {
  /** The cluster that holds the Lease. The election does not close it. */
  readonly client: Pick<KubeClient, "request">;
  /** Of the replicas that share it, one works. Give each part of a fleet its own. */
  readonly leaseName: string;
  /** Must exist. Default: `default`, which every cluster has. */
  readonly leaseNamespace?: string;
  /** How long the others wait for a silent leader. Default: 15 s. */
  readonly leaseDurationMs?: number;
  /** How long a leader writes after its last renewal. Default: two thirds of the duration. */
  readonly renewDeadlineMs?: number;
  /** How often the Lease is renewed, or read. Default: a fifth of the deadline. */
  readonly retryPeriodMs?: number;
  readonly clock?: Clock;
  readonly logger?: Logger;
}

/** What runs for one term. An `Engine` is one. */
export interface LeaderWork {
  start(): Promise<void>;
  /** Drains; once `signal` has aborted, drops what is in flight. */
  stop(options: CallOptions): Promise<void>;
}

/** Elects one of several replicas on a Kubernetes Lease, and runs work only while it leads. */
export class LeaderElection {
  /** This candidate's name in the Lease. No two elections have the same. */
  readonly identity = `${hostname()}_${crypto.randomUUID()}`;
  readonly #lease: Lease;
  readonly #label: string;
  readonly #clock: Clock;
  readonly #logger: Logger;
  readonly #renewDeadlineMs: number;
  readonly #retryPeriodMs: number;
  #term: TimedTerm | undefined;
  #lastFailure: string | undefined;

  /** Throws an `InputError` for an invalid option. */
  constructor(options: ElectionOptions) {
    const {
      client,
      leaseName: name,
      leaseNamespace: namespace = "default",
      leaseDurationMs: durationMs = 15_000,
      renewDeadlineMs = Math.round((durationMs * 2) / 3),
      retryPeriodMs = Math.round(renewDeadlineMs / 5),
      clock = systemClock,
    } = options;
    checked((check) => {
      check("leaseNamespace", namespace, namespaceNameProblem(namespace));
      check("leaseName", name, objectNameProblem(name));
      if (!(durationMs >= 1000 && durationMs <= 86_400_000)) {
        check("leaseDurationMs", formatDuration(durationMs), "must be from 1s to 1d");
      } else if (!(renewDeadlineMs > 0 && renewDeadlineMs < durationMs)) {
        const problem = `must be more than 0 and less than the lease's duration, ${formatDuration(durationMs)}`;
        check("renewDeadlineMs", formatDuration(renewDeadlineMs), problem);
      } else if (!(retryPeriodMs > 0 && retryPeriodMs <= renewDeadlineMs / 2)) {
        const problem = `must be more than 0 and at most half the renew deadline, ${formatDuration(renewDeadlineMs)}`;
        check("retryPeriodMs", formatDuration(retryPeriodMs), problem);
      }
    });
    const { identity } = this;
    this.#lease = new Lease({ client, namespace, name, identity, durationMs, clock });
    this.#label = `${namespace}/${name}`;
    this.#clock = clock;
    this.#logger = shielded(options.logger);
    this.#renewDeadlineMs = renewDeadlineMs;
    this.#retryPeriodMs = retryPeriodMs;
  }

  get isLeader(): boolean {
    return this.#term?.mayWrite() ?? false;
  }

  /** The identity of the holder when the Lease was last read. */
  get leader(): string | undefined {
    return this.#lease.holder;
  }

  /**
   * Stands by, and starts new work for each term that it wins. When `signal` aborts it drains the
   * work, releases the lease and resolves. It rejects only with what the work throws.
   */
  async run(makeWork: (term: Term) => LeaderWork, { signal }: CallOptions = {}): Promise<void> {
    const running = new Scope(signal);
    try {
      while (!running.signal.aborted) {
        const { leader } = this;
        const deadline = await this.#claim(running.signal);
        if (typeof deadline === "number" && this.#clock.now() < deadline) {
          await this.#lead(makeWork, deadline, running.signal);
        } else if (deadline === "taken" && this.leader !== leader) {
          this.#logger.info("Standing by", { lease: this.#label, leader: this.leader });
        }
        await this.#pause(running.signal);
      }
    } finally {
      running.end();
      await this.#attempt((limited) => this.#lease.release(limited));
    }
  }

  async #lead(
    makeWork: (term: Term) => LeaderWork,
    deadline: number,
    stop: AbortSignal,
  ): Promise<void> {
    const term = (this.#term = new TimedTerm(this.#clock, deadline, this.#lease.memory));
    const renewing = this.#renew(term);
    const working = new Scope(stop);
    term.signal.addEventListener("abort", working.end, { once: true });
    this.#logger.info("Leading", { lease: this.#label, identity: this.identity });
    let work: LeaderWork | undefined;
    try {
      const ended = working.signal.aborted ? undefined : once(working.signal, "abort");
      work = makeWork(term);
      // Work that is slow to start must stop in time all the same.
      await Promise.race([work.start().then(() => ended), ended]);
      if (!stop.aborted) this.#logger.warn("The lease is lost", { lease: this.#label });
    } finally {
      try {
        await work?.stop({ signal: term.signal });
      } finally {
        term.end();
        await renewing;
      }
    }
  }

  async #renew(term: TimedTerm): Promise<void> {
    while (await this.#pause(term.signal).then(term.mayWrite)) {
      const deadline = await this.#claim(term.signal);
      if (deadline === "taken") term.end();
      else if (deadline !== undefined) term.extendTo(deadline);
    }
  }

  /** Until when we may write: counted from before the request, as no rival saw its effect sooner. */
  #claim(signal: AbortSignal): Promise<number | "taken" | undefined> {
    const deadline = this.#clock.now() + this.#renewDeadlineMs;
    return this.#attempt(
      async (limited) => ((await this.#lease.claim(limited)) ? deadline : "taken"),
      signal,
    );
  }

  /** Undefined for a failure. A call that hangs is given up while there is time for another. */
  async #attempt<Result>(
    call: (signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result | undefined> {
    const limitMs = (this.#renewDeadlineMs - this.#retryPeriodMs) / 2;
    const scope = new Scope(signal);
    const cancel = this.#clock.after(limitMs, scope.end);
    try {
      const result = await call(scope.signal);
      this.#lastFailure = undefined;
      return result;
    } catch (error) {
      const cause = scope.signal.aborted
        ? `No answer came within ${formatDuration(limitMs)}.`
        : ClusterError.from(error).message;
      if (!signal?.aborted && cause !== this.#lastFailure) {
        this.#logger.warn("The Lease cannot be read or written", { lease: this.#label, cause });
      }
      this.#lastFailure = cause;
      return undefined;
    } finally {
      cancel();
      scope.end();
    }
  }

  #pause(signal: AbortSignal): Promise<void> {
    const ms = this.#retryPeriodMs * (0.8 + this.#clock.random() / 5);
    return sleep(this.#clock, ms, signal).catch(() => {});
  }
}
