import { Placer, type DeclaredNamespace, type Rules } from "#core";
import type { Entry, Member, Status } from "namespread";
import type { Clock } from "../clock.ts";
import type { Connections } from "../connections.ts";
import { Breather } from "../queue/breather.ts";
import type { Queue } from "../queue/queue.ts";
import { Scope } from "../queue/scope.ts";
import type { Context, Mode } from "./context.ts";
import type { CopyWorker } from "./copy-worker.ts";
import { FirstReads } from "./first-reads.ts";
import { MemberSite, type Neighbours } from "./member-site.ts";
import { Mirror, observedCache, type ObservedCache } from "./mirror.ts";
import { Pruner, type PrunerHost } from "./pruner.ts";
import { Registry, type RegistryHost } from "./registry.ts";
import { Scoreboard } from "./scoreboard.ts";

const RUNNING_CACHE_BYTES = 24_000_000;
/** A change to no more namespaces than this goes ahead of the backlog. */
const SMALL_CHANGE = 16;

/** Brings a fleet to its inputs. `apply` and `ensure` run one until it is idle; the engine, for good. */
export class Reconciler implements Context, RegistryHost, PrunerHost, Neighbours {
  readonly mode: Mode;
  readonly queue: Queue;
  readonly connections: Connections;
  readonly registry: Registry;
  readonly pruner: Pruner;
  readonly signal: AbortSignal;
  readonly scoreboard = new Scoreboard();
  readonly sites = new Map<string, MemberSite>();
  hubId: string | undefined;
  inputsComplete = true;
  readonly #scope: Scope;
  readonly #cache: ObservedCache;
  /** Changes of the inputs do not queue behind the clusters' work. */
  readonly #inputBreather: Breather;
  readonly #onChange: () => void;
  readonly #firstReads: FirstReads;
  #tracked = 0;
  /** While there are stale placements to work off. */
  refreshing: Promise<void> | undefined;
  #cancelTick: (() => void) | undefined;

  /** `onChange` is called soon after anything happens, once for many changes. */
  constructor(mode: Mode, queue: Queue, connections: Connections, onChange: () => void) {
    this.mode = mode;
    this.queue = queue;
    this.connections = connections;
    this.#onChange = onChange;
    this.#scope = new Scope();
    this.signal = this.#scope.signal;
    this.#cache = observedCache(mode.running ? RUNNING_CACHE_BYTES : Number.MAX_SAFE_INTEGER);
    this.#inputBreather = new Breather(queue.clock);
    const noRules = {
      members: [],
      policies: [],
      overlays: [],
      baselines: [],
      ownerSettings: [],
      invalid: [],
    };
    this.registry = new Registry(new Placer(noRules, mode.config), this);
    this.pruner = new Pruner(this, mode.deletions);
    this.#firstReads = new FirstReads(queue.clock, this.registry, mode, () => {
      for (const { worker } of this.sites.values()) worker.unpark();
    });
  }

  get clock(): Clock {
    return this.queue.clock;
  }

  get isRunning(): boolean {
    return this.mode.running !== undefined;
  }

  get surveying(): boolean {
    return this.#firstReads.areUnderWay;
  }

  get awaitsEvidence(): boolean {
    return this.#firstReads.holdAutoPropagation;
  }

  get seesEverything(): boolean {
    return !this.surveying && this.#tracked === 0 && !this.registry.isStale;
  }

  get unread(): string[] {
    return [...this.sites].filter(([, site]) => !site.isRead).map(([name]) => name);
  }

  /** Nothing is left that could be done now. */
  get isIdle(): boolean {
    if (!this.seesEverything || this.pruner.isBusy) return false;
    for (const { worker, state } of this.sites.values()) {
      if (worker.backlog.size > 0 && state !== "duplicate") return false;
    }
    return true;
  }

  get inFlight(): number {
    return [...this.sites.values()].reduce(
      (sum, { worker }) => sum + worker.backlog.runningCount,
      0,
    );
  }

  /** Objects that did not change must be the same objects, for they are compared by identity. */
  update(
    rules: Rules | undefined,
    namespaces: ReadonlyMap<string, DeclaredNamespace | undefined>,
  ): void {
    // A change of rules has to look at every namespace and member, before any slicing can begin.
    this.#spend(namespaces.size + (rules ? rules.members.length + this.registry.declaredCount : 0));
    if (rules) this.#setRules(rules);
    for (const [name, declared] of namespaces) {
      this.registry.declare(name, declared, namespaces.size <= SMALL_CHANGE);
    }
    this.pruner.invalidate();
    this.changed();
  }

  setHub(hubId: string | undefined): void {
    if (hubId === this.hubId) return;
    this.hubId = hubId;
    for (const site of this.sites.values()) site.sweep();
  }

  /** Call when `mayWork` may have changed its answer. */
  wake(): void {
    for (const { worker } of this.sites.values()) worker.backlog.wake();
  }

  /** Aborts what is in flight, and leaves no timer. */
  stop(): void {
    this.#scope.end();
    this.pruner.stop();
    this.#cancelTick?.();
    this.#firstReads.stop();
    this.#inputBreather.refresh();
    // A one-off run shares its queue with others, which must still stop for breath.
    if (this.isRunning) this.queue.breather.refresh();
  }

  *entries(troubledOnly = false): Iterable<Entry> {
    for (const { worker } of this.sites.values()) {
      for (const name of troubledOnly ? worker.mirror.notedNames() : worker.mirror.names()) {
        const entry = worker.entryOf(name);
        if (entry) yield entry;
      }
    }
  }

  readonly statusOf = (namespace: string, cluster: string): Status | undefined => {
    // Asking for the placement brings its copies up to date.
    this.registry.placementOf(namespace);
    const site = this.sites.get(cluster);
    return site?.state === "connected" ? site.worker.mirror.get(namespace)?.status : undefined;
  };

  workerOf(cluster: string): CopyWorker | undefined {
    return this.sites.get(cluster)?.worker;
  }

  holds(namespace: string, cluster: string): boolean {
    return this.workerOf(cluster)?.intake.holds(namespace) ?? false;
  }

  isRead(cluster: string): boolean {
    return this.sites.get(cluster)?.isRead ?? false;
  }

  touch(namespace: string, clusters: Iterable<string>, urgent: boolean): void {
    for (const cluster of clusters) {
      this.#spend(1);
      this.workerOf(cluster)?.touch(namespace, urgent);
    }
  }

  onStale(): void {
    this.refreshing ??= this.track(this.#refreshStale());
  }

  mirrorFor(cluster: string): Mirror {
    return new Mirror(cluster, this.mode.config, this.#cache, this.scoreboard);
  }

  async track(work: Promise<void>): Promise<void> {
    this.#tracked++;
    try {
      await work;
    } finally {
      this.#tracked--;
      this.changed();
    }
  }

  changed(): void {
    if (this.#cancelTick || this.signal.aborted) return;
    this.#cancelTick = this.clock.after(0, () => {
      this.#cancelTick = undefined;
      this.pruner.poll();
      this.#onChange();
    });
  }

  identify({ clusterId }: MemberSite, previousId: string | undefined): void {
    for (const id of [previousId, clusterId]) this.#compareTwins(id);
  }

  awaitsLookalike({ address }: MemberSite): boolean {
    return this.#firstReads.includeOneAt(address);
  }

  surveyed(site: MemberSite): void {
    if (!this.#firstReads.end(site)) return;
    for (const other of this.sites.values()) other.onSurveyDone();
  }

  /** On both breathers, since a sweep or a turn may be what brings a placement up to date. */
  #spend(units: number): void {
    this.queue.breather.spend(units);
    this.#inputBreather.spend(units);
  }

  #compareTwins(id: string | undefined): void {
    if (id === undefined) return;
    const twins: MemberSite[] = [];
    for (const site of this.sites.values()) if (site.clusterId === id) twins.push(site);
    for (const twin of twins) twin.setTwins(twins.map(({ member }) => member.name));
  }

  async #refreshStale(): Promise<void> {
    const { registry, signal } = this;
    do {
      // Not before the change that made them stale is whole.
      await Promise.resolve();
      await this.#inputBreather.each(registry.staleNames(), signal, (name) =>
        registry.placementOf(name),
      );
    } while (registry.isStale && !signal.aborted);
    this.refreshing = undefined;
  }

  #setRules(rules: Rules): void {
    const { config } = this.mode;
    const placer = new Placer(rules, config, this.registry.placer);
    const needed = new Set(
      placer.needsWholeFleet
        ? rules.members
        : this.connections.withLookalikes(rules.members, config.actsOnCluster),
    );
    const changed: Member[] = [];
    const left: MemberSite[] = [];
    for (const [name, site] of this.sites) {
      const member = placer.roster.get(name);
      if (!member || !needed.has(member)) left.push(site);
      else if (member !== site.member) changed.push(member);
    }
    this.registry.setPlacer(
      placer,
      changed.map(({ name }) => name),
    );
    for (const member of changed) this.sites.get(member.name)?.setMember(member);
    const joined = [...placer.roster.values()]
      .filter((member) => needed.has(member) && !this.sites.has(member.name))
      .map((member) => this.#join(member));
    for (const site of left) this.#leave(site);
    void this.queue.breather.each(joined, this.signal, (site) => site.read());
  }

  #join(member: Member): MemberSite {
    const site = new MemberSite(member, this, this);
    this.sites.set(member.name, site);
    this.#firstReads.expect(site);
    return site;
  }

  #leave(site: MemberSite): void {
    const { name } = site.member;
    this.sites.delete(name);
    site.retire();
    this.surveyed(site);
    this.#compareTwins(site.clusterId);
    this.queue.dropLane(name);
    void this.connections.disconnect(name);
  }
}
