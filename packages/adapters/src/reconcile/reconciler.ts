import { AsyncResource } from "node:async_hooks";
import {
  FleetState,
  type Config,
  type Decided,
  type DeletionHistories,
  type Operation,
  type Placer,
  type RunMode,
} from "#core";
import { timeOf } from "../clock.ts";
import type { Connections } from "../connections.ts";
import type { FleetQueue } from "../queue/fleet-queue.ts";
import { Scope } from "../queue/scope.ts";
import { Yielder } from "../queue/yielder.ts";
import type { ReadOptions } from "./cluster-reader.ts";
import { ClusterWorker, type ClusterHealth } from "./cluster-worker.ts";
import type { Written } from "./step-runner.ts";

export interface ReconcileListener {
  written(written: Written): void;
  /** A copy that the run acts on has another reason than before. */
  decided(decided: Decided): void;
  cluster(health: ClusterHealth): void;
  /** Called soon after anything happens, once for many changes. */
  changed(): void;
}

/** What sets the commands and the engine apart. */
export interface ReconcilerOptions {
  readonly config: Config;
  readonly operation: Operation;
  readonly names?: readonly string[];
  readonly mode: RunMode;
  readonly read: ReadOptions;
  readonly queue: FleetQueue;
  readonly connections: Connections;
  /** It may outlive the run, so that repeating a prune does not renew its budget. */
  readonly history: DeletionHistories;
  readonly listener: ReconcileListener;
  /** Asked just before each request. After a no, call `wake` when it may say yes. */
  readonly mayWork?: () => boolean;
}

/** The reconcile loop: drives a `FleetState`, with a worker for each member that it reads. */
export class Reconciler {
  readonly state: FleetState;
  readonly workers = new Map<string, ClusterWorker>();
  readonly #options: ReconcilerOptions;
  readonly #scope = new Scope();
  /** Changes of the inputs do not queue behind the clusters' work. */
  readonly #yielder: Yielder;
  readonly #reported = new WeakMap<ClusterWorker, ClusterHealth>();
  /** Whoever causes the work, it runs in the asynchronous context in which the run was made. */
  readonly #context = new AsyncResource("namespread");
  #isWorking = false;
  #membersChanged = false;
  #cancelTick: (() => void) | undefined;

  constructor(options: ReconcilerOptions) {
    const { clock } = options.queue;
    this.#options = options;
    this.#yielder = new Yielder(clock);
    this.state = new FleetState({
      ...options,
      time: () => timeOf(clock),
      onDecided: (decided) => this.#onDecided(decided),
    });
  }

  /** Nothing is left that could be done now. */
  get isIdle(): boolean {
    if (!this.state.isSettled) return false;
    for (const { queue } of this.workers.values()) if (queue.size > 0) return false;
    return true;
  }

  /** It is idle, and its listener has heard of everything. */
  get isQuiet(): boolean {
    return !this.#membersChanged && this.isIdle;
  }

  get inFlight(): number {
    return [...this.workers.values()].reduce((sum, { queue }) => sum + queue.runningCount, 0);
  }

  /** Reads the members that `isNeeded` chooses, and any at the same address as one of them. */
  setRules(placer: Placer, hubId: string | undefined, isNeeded: (member: string) => boolean): void {
    const { queue, connections } = this.#options;
    const members = connections.withLookalikes([...placer.roster.values()], isNeeded);
    this.state.setRules(placer, members, hubId);
    for (const [name, worker] of this.workers) {
      if (this.state.members.has(name)) continue;
      worker.stop();
      this.workers.delete(name);
      queue.dropCluster(name);
      void connections.disconnect(name);
    }
    this.#context.runInAsyncScope(() => {
      const workers = members.map(({ name }) => this.workers.get(name) ?? this.#addWorker(name));
      void queue.yielder.each(connecting(workers), this.#scope.signal);
    });
    this.wake();
  }

  /** Call after a change to a member, or to the answer of `mayWork`. */
  wake(): void {
    this.#membersChanged = true;
    this.changed();
  }

  /** Call after any change to `state`. */
  changed(): void {
    if (this.#scope.signal.aborted) return;
    if (!this.#isWorking && this.state.hasWork)
      void this.#context.runInAsyncScope(() => this.#work());
    this.#cancelTick ??= this.#options.queue.clock.after(0, () =>
      this.#context.runInAsyncScope(() => this.#tick()),
    );
  }

  /** Aborts what is in flight, and leaves no timer. */
  stop(): void {
    this.#scope.end();
    this.#cancelTick?.();
    this.#yielder.release();
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    // Not before the change that made the work is whole.
    await Promise.resolve();
    while (this.state.hasWork && !this.#scope.signal.aborted) {
      if (this.#yielder.isDue) await this.#yielder.yield();
      else this.state.work();
      this.#yielder.spend(1);
    }
    this.#isWorking = false;
    this.changed();
  }

  #tick(): void {
    this.#cancelTick = undefined;
    if (this.#membersChanged) this.#reviewWorkers();
    this.#options.listener.changed();
  }

  #reviewWorkers(): void {
    const { connections, listener } = this.#options;
    this.#membersChanged = false;
    const stillReading = new Set(
      this.state.members.reading.map(({ member }) => connections.addressOf(member)),
    );
    for (const worker of this.workers.values()) {
      const { health } = worker;
      const { state = "reading", message } = this.#reported.get(worker) ?? {};
      this.#reported.set(worker, health);
      if (health.state !== state || health.message !== message) listener.cluster(health);
      worker.wake(stillReading);
    }
  }

  #onDecided(decided: Decided): void {
    if (this.#scope.signal.aborted) return;
    this.#yielder.spend(1);
    this.workers.get(decided.situation.member.name)?.schedule(decided);
    if (decided.isNews) this.#options.listener.decided(decided);
    if (!this.#isWorking) this.changed();
  }

  #addWorker(name: string): ClusterWorker {
    const { queue, connections, read, listener, mayWork = () => true } = this.#options;
    const worker = new ClusterWorker({
      state: this.state,
      records: this.state.members.get(name) as ClusterWorker["records"],
      queue,
      connections,
      read,
      signal: this.#scope.signal,
      mayWork,
      onWritten: (written) => listener.written(written),
      onChange: () => this.changed(),
      onMemberChange: () => this.wake(),
    });
    this.workers.set(name, worker);
    return worker;
  }
}

function* connecting(workers: readonly ClusterWorker[]): Iterable<void> {
  for (const worker of workers) yield worker.connect();
}
