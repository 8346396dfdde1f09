import {
  allMembers,
  checked,
  checkShape,
  configure,
  isTrouble,
  type Rules,
  type ShapeOf,
} from "#core";
import {
  InputError,
  type Entry,
  type InputChange,
  type InputsLike,
  type Member,
  type ObjectKey,
} from "namespread";
import { systemClock } from "../clock.ts";
import { Connections } from "../connections.ts";
import { ClusterError, type CallOptions } from "../contract.ts";
import { FLEET_SHAPE, type FleetOptions } from "../fleet/options.ts";
import { Queue } from "../queue/queue.ts";
import { Scope } from "../queue/scope.ts";
import { Deletions } from "../reconcile/deletions.ts";
import { Reconciler } from "../reconcile/reconciler.ts";
import { Advisor } from "./advisor.ts";
import { Announcer, type EngineEvents, type EventListener } from "./events.ts";
import { DEFAULT_TIMING, type Timing } from "./follow.ts";
import { InputFeed } from "./input-feed.ts";
import { followMember } from "./member-reader.ts";
import type { EngineView, InputSink, InputSource, Logger, Memory } from "./source.ts";
import { fleetStatus, isConverged, policiesOn, type EngineStatus } from "./status.ts";
import { Waiters } from "./waiters.ts";

export interface EngineOptions extends FleetOptions, Timing {
  /** The inputs to begin with. Without these or a `source`, nothing is written until `setInputs`. */
  readonly inputs?: InputsLike;
  readonly source?: InputSource;
  readonly logger?: Logger;
  /**
   * Asked just before each request, such as whether a lease still holds. Once it has said no,
   * call `resume` when it would say yes again.
   */
  readonly mayWrite?: () => boolean;
  /** A term's `memory`, by which `hubSource` tells the next leader what the hub's CRDs held. */
  readonly memory?: Memory;
}

const ENGINE_SHAPE: ShapeOf<EngineOptions> = {
  ...FLEET_SHAPE,
  inputs: ["object"],
  source: ["object"],
  logger: ["object", "function"],
  mayWrite: ["function"],
  memory: ["object"],
  resyncMs: ["number"],
  pollMs: ["number"],
  silenceMs: ["number"],
};

const DRAIN_MS = 10_000;
const STOPPED = "The engine has stopped.";

/** Keeps a fleet converged with its inputs, for as long as it runs. An engine runs once. */
export class Engine implements InputSink {
  readonly #options: EngineOptions;
  readonly #timing: Required<Timing>;
  readonly #announcer: Announcer;
  readonly #feed: InputFeed;
  readonly #sink: InputSink | undefined;
  readonly #reconciler: Reconciler;
  readonly #waiters = new Waiters();
  readonly #sourceScope = new Scope();
  /** What arrived before `start`. */
  readonly #early: (() => void)[] = [];
  #named: readonly Member[] | undefined;
  #starting: Promise<void> | undefined;
  #sourcing: Promise<void> | undefined;
  #stopping: Promise<void> | undefined;
  #paused = false;
  #wasConverged = false;
  /** The message of the last `inputs` event; empty for complete inputs. */
  #announcedInputs: string | undefined;

  /** Throws an `InputError` for an invalid option. */
  constructor(options: EngineOptions = {}) {
    checkShape(options, ENGINE_SHAPE, "refuse");
    const {
      resyncMs = DEFAULT_TIMING.resyncMs,
      pollMs = DEFAULT_TIMING.pollMs,
      silenceMs = DEFAULT_TIMING.silenceMs,
    } = options;
    this.#options = options;
    this.#timing = { resyncMs, pollMs, silenceMs };
    checked((check) => {
      for (const [field, ms] of Object.entries(this.#timing)) {
        if (!(ms > 0)) check(field, ms, "must be more than 0");
      }
    });
    this.#announcer = new Announcer(options.logger);
    const advisor = new Advisor(this.#announcer.logger, options);
    this.#feed = new InputFeed({
      accept: (change, hubId) => this.#whenRunning(() => this.#accept(change, hubId)),
      review: (inputs) =>
        this.#whenRunning(() => advisor.review(inputs, this.#reconciler.registry.placer)),
      refuse: (cause) => this.#setComplete(cause),
    });
    this.#reconciler = new Reconciler(
      {
        config: configure(options),
        read: followMember(this.#timing),
        listener: this.#announcer,
        deletions: new Deletions(),
        running: { resyncMs, mayWork: () => this.#mayWrite() },
      },
      new Queue(options, options.clock ?? systemClock),
      new Connections(options),
      () => this.#onChange(),
    );
    this.#sink = options.source && this.#feed.addSource();
    if (options.inputs) void this.#feed.setInputs(options.inputs);
  }

  /** Resolves once it runs. Rejects with an `InputError` for invalid `inputs`, kubeconfig or contexts. */
  start(): Promise<void> {
    return this.#refusal() ?? (this.#starting ??= this.#start());
  }

  /**
   * Lets the requests in flight finish, for ten seconds or until `signal` aborts, and leaves no
   * timer or socket. What was queued is not lost: the next engine finds it again.
   */
  stop({ signal }: CallOptions = {}): Promise<void> {
    return (this.#stopping ??= this.#stop(signal));
  }

  /** Stops every write, queued ones too. The engine goes on watching. */
  pause(): void {
    this.#paused = true;
  }

  resume(): void {
    this.#paused = false;
    this.#reconciler.wake();
  }

  setInputs(inputs: InputsLike, options?: { readonly hubId?: string }): Promise<void> {
    return this.#refusal() ?? this.#feed.setInputs(inputs, options);
  }

  put(object: object): Promise<void> {
    return this.#refusal() ?? this.#feed.put(object);
  }

  delete(object: ObjectKey): Promise<void> {
    return this.#refusal() ?? this.#feed.delete(object);
  }

  markIncomplete(cause: Error): void {
    this.#feed.markIncomplete(cause);
  }

  /** Returns how to remove the listener. What it throws or rejects with is logged. */
  on<Event extends keyof EngineEvents>(event: Event, listener: EventListener<Event>): () => void {
    const { emitter } = this.#announcer;
    emitter.on(event, listener as (...args: unknown[]) => void);
    return () => void emitter.off(event, listener as (...args: unknown[]) => void);
  }

  status(): EngineStatus {
    const inputError = this.#feed.error;
    return {
      paused: this.#paused,
      converged: this.#isConverged(),
      counted: this.#isCurrent() && this.#reconciler.seesEverything,
      ...(inputError && { inputError }),
      ...fleetStatus(this.#reconciler),
    };
  }

  /** Every copy that is wanted or ours, one at a time, since there may be millions. */
  entries(): Iterable<Entry> {
    return this.#reconciler.entries();
  }

  /** The copies that are failed, in conflict or waiting, without walking the others. */
  *problems(): Iterable<Entry> {
    for (const entry of this.#reconciler.entries(true)) if (isTrouble(entry.status)) yield entry;
  }

  /** Resolves when the inputs are valid, every member is connected and every wanted copy is ready. */
  whenConverged({ signal }: CallOptions = {}): Promise<void> {
    return this.#waiters.until(() => this.#isConverged(), signal);
  }

  /** Resolves when the namespace stands on the cluster as wanted, whoever created it. */
  whenReady(namespace: string, cluster: string, { signal }: CallOptions = {}): Promise<void> {
    const isReady = (): boolean =>
      !this.#feed.isPending && this.#reconciler.statusOf(namespace, cluster) === "ready";
    return this.#waiters.until(isReady, signal);
  }

  async #start(): Promise<void> {
    const { inputs, source, only, owner, memory } = this.#options;
    const { connections, clock } = this.#reconciler;
    const named = await connections.namedMembers();
    if (inputs && this.#feed.error instanceof InputError) throw this.#feed.error;
    if (this.#stopping) return;
    this.#named = named;
    for (const apply of this.#early.splice(0)) apply();
    const { signal } = this.#sourceScope;
    const engine: EngineView = {
      only,
      owner,
      status: () => this.status(),
      problems: () => this.problems(),
      policiesOn: (cluster) => policiesOn(this.#reconciler, cluster),
      mayWrite: () => this.#mayWrite(),
    };
    const { logger } = this.#announcer;
    const context = { ...this.#timing, engine, clock, signal, logger, memory };
    this.#sourcing = source?.run(this.#sink as InputSink, context).catch((error: unknown) => {
      if (!signal.aborted) this.#sink?.markIncomplete(ClusterError.from(error));
    });
  }

  async #stop(signal: AbortSignal | undefined): Promise<void> {
    const reconciler = this.#reconciler;
    this.#sourceScope.end();
    const draining = new Scope(signal);
    const cancel = reconciler.clock.after(DRAIN_MS, draining.end);
    await this.#waiters.until(() => reconciler.inFlight === 0, draining.signal).catch(() => {});
    cancel();
    draining.end();
    reconciler.stop();
    this.#waiters.end(new Error(STOPPED));
    await this.#starting?.catch(() => {});
    await this.#sourcing;
    await reconciler.connections.close();
  }

  /** Like the feed's promises, it is safe to ignore. */
  #refusal(): Promise<never> | undefined {
    const refusal = this.#stopping && Promise.reject(new Error(STOPPED));
    refusal?.catch(() => {});
    return refusal;
  }

  #whenRunning(apply: () => void): void {
    if (!this.#named) this.#early.push(apply);
    else if (!this.#stopping) apply();
  }

  #accept(change: InputChange, hubId: string | undefined): void {
    const rules: Rules | undefined = change.rules && {
      ...change.rules,
      members: allMembers(change.rules.members, this.#named ?? []),
    };
    this.#reconciler.setHub(hubId);
    this.#reconciler.update(rules, change.namespaces);
    this.#setComplete(this.#feed.error);
  }

  #setComplete(error: Error | undefined): void {
    const reconciler = this.#reconciler;
    reconciler.inputsComplete = !error && !this.#feed.hasEmptySource;
    const message = error?.message ?? "";
    reconciler.pruner.invalidate();
    reconciler.changed();
    if (message === this.#announcedInputs) return;
    this.#announcedInputs = message;
    this.#announcer.inputs(error);
  }

  #mayWrite(): boolean {
    try {
      return !this.#paused && !this.#stopping && (this.#options.mayWrite?.() ?? true);
    } catch (error) {
      this.#announcer.logger.error("mayWrite failed, which counts as no", { cause: String(error) });
      return false;
    }
  }

  #isCurrent(): boolean {
    return this.#named !== undefined && !this.#feed.error && !this.#feed.isPending;
  }

  #isConverged(): boolean {
    return this.#isCurrent() && isConverged(this.#reconciler);
  }

  #onChange(): void {
    const converged = this.#isConverged();
    const isNews = converged && !this.#wasConverged;
    this.#wasConverged = converged;
    if (isNews) this.#announcer.emit("converged");
    this.#waiters.check();
  }
}
