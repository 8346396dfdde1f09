import {
  checkShape,
  configure,
  entriesOf,
  explanationOf,
  isTrouble,
  memberDiagnostics,
  newHistories,
  placementDiagnostics,
  statusOf,
  type FleetState,
} from "#core";
import {
  InputError,
  type Entry,
  type Explanation,
  type InputObject,
  type InputsLike,
  type ObjectKey,
  type Report,
} from "namespread";
import { systemClock } from "../clock.ts";
import { Connections } from "../connections.ts";
import { ClusterError, type CallOptions } from "../contract.ts";
import { checkedNames } from "../fleet/fleet.ts";
import { settingsOf } from "../fleet/options.ts";
import { FleetQueue } from "../queue/fleet-queue.ts";
import { Scope } from "../queue/scope.ts";
import { Waiters } from "../queue/waiters.ts";
import type { Timing } from "../reconcile/list-and-watch.ts";
import { Reconciler } from "../reconcile/reconciler.ts";
import { EngineInputs } from "./engine-inputs.ts";
import { EventPublisher, type EngineEvents, type EventListener } from "./events.ts";
import { ENGINE_SHAPE, timingOf, type EngineOptions } from "./options.ts";
import { endFinishedRemovals, removeCopies } from "./removal.ts";
import type { EngineView, InputSink, InputSource } from "./source.ts";
import {
  fleetStatus,
  isConverged,
  isGone,
  isReady,
  namespaceStatus,
  policiesOn,
  type EngineStatus,
  type NamespaceStatus,
} from "./status.ts";

const DRAIN_MS = 10_000;
const STOPPED = "The engine has stopped.";

/** Keeps a fleet converged with its inputs, for as long as it runs. An engine runs once. */
export class Engine implements InputSink {
  readonly #options: EngineOptions;
  readonly #timing: Required<Timing>;
  readonly #queue: FleetQueue;
  readonly #connections: Connections;
  readonly #events: EventPublisher;
  readonly #reconciler: Reconciler;
  readonly #state: FleetState;
  readonly #inputs: EngineInputs;
  readonly #sources: readonly (readonly [InputSource, InputSink])[];
  readonly #waiters = new Waiters();
  readonly #sourceScope = new Scope();
  readonly #firstInputs: Promise<void> | undefined;
  #starting: Promise<void> | undefined;
  #sourcing: Promise<unknown> | undefined;
  #stopping: Promise<void> | undefined;
  #paused = false;
  #wasConverged = false;

  /** Throws an `InputError` for an invalid option. */
  constructor(options: EngineOptions = {}) {
    checkShape(options, ENGINE_SHAPE, "refuse");
    const events = (this.#events = new EventPublisher(options.logger));
    this.#options = options;
    this.#timing = timingOf(options);
    this.#queue = new FleetQueue(options, options.clock ?? systemClock);
    this.#connections = new Connections(options);
    this.#reconciler = new Reconciler({
      config: configure(options),
      operation: { type: "apply" },
      mode: { writes: "real", continuous: true },
      read: { watch: this.#timing },
      queue: this.#queue,
      connections: this.#connections,
      history: newHistories(),
      mayWork: () => this.#mayWrite(),
      listener: {
        written: (written) => events.written(written),
        decided: (decided) => events.decided(decided),
        cluster: (health) =>
          events.cluster(health, this.#state.members.get(health.cluster)?.names()),
        changed: () => this.#onChange(),
      },
    });
    this.#state = this.#reconciler.state;
    const { feed } = (this.#inputs = new EngineInputs(
      settingsOf(options),
      this.#reconciler,
      events,
    ));
    this.#sources = [options.source ?? []].flat().map((source) => [source, feed.addSource()]);
    if (options.inputs) this.#firstInputs = feed.setInputs(options.inputs);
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

  /** Undoes `pause`. Each unwanted copy then gets a whole grace period again. */
  resume(): void {
    if (this.#paused) this.#state.restartGracePeriods();
    this.#paused = false;
    this.#reconciler.wake();
  }

  /** Replaces all of the host's own objects. */
  setInputs(inputs: InputsLike, options?: { readonly hubId?: string }): Promise<void> {
    return this.#refusal() ?? this.#inputs.feed.setInputs(inputs, options);
  }

  /**
   * Adds or replaces one of the host's own objects. An invalid one rejects, and is set aside until
   * it is put again or deleted, unless it is a Namespace whose very name is invalid.
   */
  put(object: InputObject): Promise<void> {
    return this.#refusal() ?? this.#inputs.put(object);
  }

  /** Takes one of the host's own objects out of the inputs. */
  delete(object: ObjectKey): Promise<void> {
    return this.#refusal() ?? this.#inputs.feed.delete(object);
  }

  /** The host's own store cannot be read: nothing is deleted until the next `setInputs`. */
  markIncomplete(cause: Error): void {
    this.#inputs.feed.markIncomplete(cause);
  }

  /**
   * Takes a namespace out of the host's inputs, and deletes its copies under the guards of
   * `Fleet.remove`. Resolves once each copy is being deleted or is kept. A kept or unread one is
   * deleted later, if that becomes possible while this engine runs.
   */
  async remove(
    name: string,
    options: CallOptions & { readonly adopted?: boolean } = {},
  ): Promise<Report> {
    checkShape(options, { signal: ["object"], adopted: ["boolean"] }, "refuse");
    checkedNames([name]);
    const { signal, adopted = false } = options;
    signal?.throwIfAborted();
    const operation = { type: "remove", adopted } as const;
    await (this.#refusal() ?? this.#inputs.undeclare(name, operation)).catch((error: unknown) => {
      // An engine with a source needs no objects of the host's.
      if (!isNoInputs(error) || this.#sources.length === 0) throw error;
    });
    const until = (holds: () => boolean): Promise<void> => this.#waiters.until(holds, signal);
    await until(() => this.#inputs.areCurrent);
    return removeCopies(name, {
      operation,
      reconciler: this.#reconciler,
      events: this.#events,
      until,
    });
  }

  /** Returns how to remove the listener. What it throws or rejects with is logged. */
  on<Event extends keyof EngineEvents>(event: Event, listener: EventListener<Event>): () => void {
    return this.#events.on(event, listener);
  }

  /** The running counts. It walks no copies. */
  status(): EngineStatus {
    const inputError = this.#inputs.feed.error;
    return {
      paused: this.#paused,
      converged: this.#isConverged(),
      counted: this.#inputs.areCurrent && this.#state.isSettled,
      ...(inputError && { inputError }),
      ...fleetStatus(this.#reconciler),
    };
  }

  /** One namespace and its copies, without walking the others. */
  namespace(name: string): NamespaceStatus {
    return namespaceStatus(this.#state, name);
  }

  /** Why a namespace is on each cluster, or why not. It sends no request. */
  explain(name: string): Explanation {
    const state = this.#state;
    return explanationOf(state, name, [
      ...(state.desired.get(name)?.freeze?.invalid.errors ?? []),
      ...memberDiagnostics(state),
      ...placementDiagnostics(state, [name]),
    ]);
  }

  /** Every copy that is wanted or ours, one at a time, since there may be millions. */
  entries(): Iterable<Entry> {
    return entriesOf(this.#state);
  }

  /** The copies that are failed, in conflict or waiting, without walking the others. */
  problems(): Iterable<Entry> {
    return entriesOf(this.#state, (reason) => isTrouble(statusOf(reason)));
  }

  /** The copies that are not wanted and that a guard keeps, without walking the others. */
  kept(): Iterable<Entry> {
    return entriesOf(this.#state, (reason) => statusOf(reason) === "kept");
  }

  /** Resolves when the inputs are valid, every member is connected and every wanted copy is ready. */
  whenConverged({ signal }: CallOptions = {}): Promise<void> {
    return this.#waiters.until(() => this.#isConverged(), signal);
  }

  /** Resolves when the namespace and its objects are as wanted, on one cluster or on all of its clusters. */
  whenReady(namespace: string, options?: CallOptions): Promise<void>;
  whenReady(namespace: string, cluster: string, options?: CallOptions): Promise<void>;
  whenReady(namespace: string, second?: string | CallOptions, third?: CallOptions): Promise<void> {
    const [cluster, options] =
      typeof second === "string" ? [second, third] : [undefined, second ?? third];
    const holds = (): boolean =>
      !this.#inputs.feed.isPending && isReady(this.#state, namespace, cluster);
    return this.#waiters.until(holds, options?.signal);
  }

  /** Resolves when the namespace is not declared, and no member has a copy of ours. */
  whenGone(namespace: string, { signal }: CallOptions = {}): Promise<void> {
    return this.#waiters.until(
      () => this.#inputs.areCurrent && isGone(this.#state, namespace),
      signal,
    );
  }

  async #start(): Promise<void> {
    const { only, memory } = this.#options;
    const named = await this.#connections.namedMembers();
    await this.#firstInputs?.catch((error: unknown) => {
      if (error instanceof InputError && !isNoInputs(error)) throw error;
    });
    if (this.#stopping) return;
    this.#inputs.start(named);
    const { signal } = this.#sourceScope;
    const engine: EngineView = {
      only,
      owner: this.#options.owner,
      status: () => this.status(),
      problems: () => this.problems(),
      kept: () => this.kept(),
      on: (event, listener) => this.on(event, listener),
      policiesOn: (cluster) => policiesOn(this.#state, cluster),
      mayWrite: () => this.#mayWrite(),
    };
    const context = {
      ...this.#timing,
      engine,
      clock: this.#queue.clock,
      signal,
      logger: this.#events.logger,
      memory,
    };
    this.#sourcing = Promise.all(
      this.#sources.map(([source, sink]) =>
        source.run(sink, context).catch((error: unknown) => {
          if (!signal.aborted) sink.markIncomplete(ClusterError.from(error));
        }),
      ),
    );
  }

  async #stop(signal: AbortSignal | undefined): Promise<void> {
    const reconciler = this.#reconciler;
    this.#sourceScope.end();
    const draining = new Scope(signal);
    const cancel = this.#queue.clock.after(DRAIN_MS, draining.end);
    await this.#waiters.until(() => reconciler.inFlight === 0, draining.signal).catch(() => {});
    cancel();
    draining.end();
    reconciler.stop();
    this.#queue.yielder.release();
    this.#waiters.end(new Error(STOPPED));
    await this.#starting?.catch(() => {});
    await this.#sourcing;
    await this.#connections.close();
  }

  /** Like the feed's promises, it is safe to ignore. */
  #refusal(): Promise<never> | undefined {
    const refusal = this.#stopping && Promise.reject(new Error(STOPPED));
    refusal?.catch(() => {});
    return refusal;
  }

  #mayWrite(): boolean {
    try {
      return !this.#paused && !this.#stopping && (this.#options.mayWrite?.() ?? true);
    } catch (error) {
      this.#events.logger.error("mayWrite failed, which counts as no", { cause: String(error) });
      return false;
    }
  }

  #isConverged(): boolean {
    return this.#inputs.areCurrent && isConverged(this.#reconciler);
  }

  #onChange(): void {
    endFinishedRemovals(this.#state);
    if (this.#state.hasWork) this.#reconciler.changed();
    const converged = this.#isConverged();
    const isNews = converged && !this.#wasConverged;
    this.#wasConverged = converged;
    this.#events.publishChanges();
    if (isNews) this.#events.emit("converged");
    this.#waiters.check();
  }
}

function isNoInputs(error: unknown): boolean {
  return error instanceof InputError && error.diagnostics[0]?.code === "no-inputs";
}
