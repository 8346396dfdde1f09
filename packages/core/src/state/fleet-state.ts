import { ourMarks, ownership } from "../lifecycle/marks.ts";
import { nextStep } from "../lifecycle/next-step.ts";
import type { Operation, RunMode, Situation } from "../lifecycle/situation.ts";
import type { Request, Step } from "../lifecycle/step.ts";
import { NO_RULES } from "../manifests/store/reuse.ts";
import type { DeclaredNamespace, Member } from "../model.ts";
import type { Observed } from "../observed.ts";
import { Placer } from "../placement/placer.ts";
import type { Config } from "../settings.ts";
import type { Time } from "../time.ts";
import { Backlog } from "./backlog.ts";
import { Budgets } from "./budget-tally.ts";
import { ClusterRecords } from "./cluster-records.ts";
import type { DeletionHistories } from "./deletion-history.ts";
import { Dependents } from "./dependents.ts";
import { DesiredState, type Placed } from "./desired-state.ts";
import { FleetEvidence } from "./fleet-evidence.ts";
import { MemberSet } from "./member-set.ts";
import { noteDesiredChange, updateNotes } from "./notes.ts";
import { NO_NOTES, statusAfter, type CopyStatus } from "./records.ts";
import { RunScope } from "./run-scope.ts";
import { FleetCounts } from "./status-counts.ts";
import { TextPool } from "./text-pool.ts";

/** One copy, just decided. */
export interface Decided {
  readonly situation: Situation;
  readonly step: Step | undefined;
  /** The step's request, if the run is to send it. */
  readonly request: Request | undefined;
  /** The run acts on it, and its reason is not what it was. */
  readonly isNews: boolean;
  /** A single edit or drift, which goes ahead of a backlog. */
  readonly isUrgent: boolean;
}

export interface FleetStateOptions {
  readonly config: Config;
  readonly operation: Operation;
  /** The namespaces that the operation was given by name. It acts on no others. */
  readonly names?: readonly string[];
  readonly mode: RunMode;
  readonly time: () => Time;
  readonly history: DeletionHistories;
  readonly onDecided?: (decided: Decided) => void;
}

/** A change to no more namespaces than this goes ahead of the backlog. */
const SMALL_CHANGE = 16;

/**
 * What is wanted, what each cluster holds, and the next step of every copy. It does no I/O: whoever
 * drives it reports what was read, calls `work` until there is none, and carries out the steps.
 */
export class FleetState {
  readonly desired: DesiredState;
  readonly members = new MemberSet();
  readonly evidence: FleetEvidence;
  readonly scope: RunScope;
  readonly budgets: Budgets;
  readonly counts = new FleetCounts();
  readonly #options: FleetStateOptions;
  readonly #pool = new TextPool();
  readonly #backlog = new Backlog();
  readonly #dependents = new Dependents();

  constructor(options: FleetStateOptions) {
    const { config, history, mode, time } = options;
    const [members, backlog] = [this.members, this.#backlog];
    const desired = (this.desired = new DesiredState(new Placer(NO_RULES, config), members));
    const budgets = (this.budgets = new Budgets(history));
    this.#options = options;
    this.scope = new RunScope(options.operation, options.names);
    this.evidence = new FleetEvidence({ desired, members, budgets, backlog, mode, time });
  }

  get placer(): Placer {
    return this.desired.placer;
  }

  /** Whether `work` has anything to do now. */
  get hasWork(): boolean {
    if (this.desired.staleCount + this.#dependents.woken > 0 || !this.#backlog.isEmpty) return true;
    return this.budgets.needCount && this.members.haveFirstReadsEnded;
  }

  /** Every change and every first read has been taken in, and every copy has been decided. */
  get isSettled(): boolean {
    return !this.hasWork && this.members.haveFirstReadsEnded;
  }

  // The inputs. Objects that did not change must be the same objects: they are compared by identity.

  /** `members` are those that the run reads. */
  setRules(placer: Placer, members: readonly Member[], hubId: string | undefined): void {
    const before = this.placer;
    const staying = new Set(members.map(({ name }) => name));
    for (const cluster of this.members.values()) {
      if (!staying.has(cluster.name) && this.members.delete(cluster.name)) this.#forget(cluster);
    }
    const changed = members.filter(
      (member) =>
        placer.config !== before.config ||
        member !== this.members.get(member.name)?.member ||
        !placer.freezes.ofMember(member.name) !== !before.freezes.ofMember(member.name),
    );
    for (const member of changed)
      (this.members.get(member.name) ?? this.#add(member, placer)).member = member;
    this.desired.setPlacer(
      placer,
      changed.map(({ name }) => name),
    );
    this.members.hubId = hubId;
    this.reviewMembers();
  }

  declare(namespaces: ReadonlyMap<string, DeclaredNamespace | undefined>): void {
    const { declaresNamespaces } = this.evidence;
    this.desired.declare(namespaces, namespaces.size <= SMALL_CHANGE);
    if (this.evidence.declaresNamespaces !== declaresNamespaces) this.#dependents.wakeAll();
    this.budgets.invalidate();
  }

  setInputsComplete(isComplete: boolean): void {
    if (this.evidence.inputsComplete === isComplete) return;
    this.evidence.inputsComplete = isComplete;
    this.#reconsider();
  }

  /** After a pause, a running engine sees each grace period in full again. */
  restartGracePeriods(): void {
    for (const [cluster, name] of this.#dependents.all())
      cluster.get(name)?.note({ unwantedSince: undefined });
    this.#reconsider();
  }

  // What is read.

  /** A list of the cluster's namespaces is about to be taken in. */
  identify(cluster: ClusterRecords, id: string | undefined): void {
    if (id === cluster.id) return;
    // What was known is of another cluster.
    if (cluster.id !== undefined) this.#forget(cluster);
    const wasRead = cluster.isRead;
    cluster.id = id;
    cluster.isRead = false;
    if (wasRead) this.reviewMembers();
  }

  /** That list is whole. */
  setRead(cluster: ClusterRecords): void {
    const isFirst = !cluster.isRead;
    cluster.isRead = true;
    if (isFirst) this.sweep(cluster);
    this.reviewMembers(isFirst);
  }

  /** Why the cluster cannot be read now; undefined where it can. */
  setFailure(cluster: ClusterRecords, failure: string | undefined): void {
    if (failure === cluster.failure) return;
    cluster.failure = failure;
    if (!cluster.isRead) this.sweep(cluster);
    this.reviewMembers();
  }

  /** Checks the members against one another. `isNews`: one of them is known to have changed. */
  reviewMembers(isNews = true): void {
    const { members } = this;
    const wereRead = [...members.values()].filter(({ name }) => members.isRead(name));
    const { changed, hasEndedReading } = members.review(this.placer);
    const lost = wereRead.find(({ name }) => !members.isRead(name));
    if (lost) this.desired.onClusterUnread(lost.member);
    // Auto-propagation waits for the last member.
    const swept =
      hasEndedReading && this.placer.config.autoPropagate ? this.members.values() : changed;
    for (const cluster of swept) if (!cluster.isReading) this.sweep(cluster);
    if (!isNews && changed.length === 0) return;
    this.desired.onReadClustersChanged();
    this.#reconsider();
  }

  /** Records a namespace as the cluster shows it. Call `decide` afterwards. */
  observe(cluster: ClusterRecords, name: string, observed: Observed | undefined): void {
    const before = cluster.get(name)?.summary;
    const { recordedMember = cluster.name } = cluster;
    this.trackingPresence(cluster, name, () => cluster.set(name, observed));
    const after = cluster.get(name)?.summary;
    if (after === before) return;
    // The members look swapped, or no longer do.
    const looksOtherwise = (cluster.recordedMember ?? cluster.name) !== recordedMember;
    if (cluster.isRead && looksOtherwise) this.reviewMembers(false);
    const isFirstEvidence = after?.isAutoPropagated && !this.evidence.hasAutoPropagatedCopy(name);
    this.desired.onMarksChanged(name, before, after);
    if (before?.expiresAt !== after?.expiresAt || before?.changedAt !== after?.changedAt) {
      this.#dependents.wake(name);
    }
    const mayBeAwaited = this.members.unread.length > 0 || !this.evidence.inputsComplete;
    if (isFirstEvidence && mayBeAwaited) this.decideEverywhere(name);
  }

  /** Runs a change that may make the cluster hold the namespace or cease to, which can move a pick. */
  trackingPresence(cluster: ClusterRecords, name: string, change: () => void): void {
    const held = cluster.holds(name);
    change();
    if (cluster.holds(name) !== held) this.desired.onPresenceChanged(name, cluster.member, !held);
  }

  // Deciding.

  /** Has every copy on the cluster decided again. */
  sweep(cluster: ClusterRecords): void {
    this.#backlog.addCluster(cluster);
    this.budgets.invalidate();
  }

  decideEverywhere(name: string): void {
    const clusters = [...this.members.values()].filter((it) => !it.isReading && it.get(name));
    this.#backlog.addCopies(clusters.map((cluster) => [cluster, name]));
  }

  /** Does one small piece of the work that changes have left. */
  work(): void {
    const { desired, members, evidence } = this;
    const backlog = this.#backlog;
    const placed = desired.placeNext();
    if (placed) {
      this.#onPlaced(placed);
    } else if (!backlog.isEmpty) {
      const copy = backlog.shift();
      if (copy && members.get(copy[0].name) === copy[0]) this.decide(...copy);
      // The statuses on a cluster count for others only once its sweep has ended.
      if (!copy && !backlog.hasSweeps) this.#reconsider();
    } else if (this.#dependents.woken > 0) {
      backlog.addCopies(this.#dependents.nextWoken(this.placer.stages, evidence));
    } else {
      const now = this.#options.time().monotonic;
      backlog.addCopies(this.budgets.count({ desired, unread: members.unread, now }));
    }
  }

  /** Works out the next step of one copy from the latest inputs, and records where the copy is. */
  decide(cluster: ClusterRecords, name: string, isUrgent = false): Decided | undefined {
    const placed = this.desired.placeIfStale(name);
    if (placed) this.#onPlaced(placed);
    if (cluster.isReading) return undefined;
    const record = cluster.getOrAdd(name);
    const situation = this.situationOf(cluster, name);
    const step = nextStep(situation);
    const isInScope = this.scope.includes(situation, step);
    const isNews = isInScope && step?.reason !== record.status?.reason;
    const request = isInScope || (step && this.scope.needsAnyway(step)) ? step?.request : undefined;
    this.#record(cluster, name, step, step && statusAfter(situation, step, isInScope));
    updateNotes(record, situation, step);
    if (!request) cluster.compact(name);
    const decided = { situation, step, request, isNews, isUrgent };
    this.#options.onDecided?.(decided);
    return decided;
  }

  /** All that the rules know of one copy. It changes nothing. */
  situationOf(cluster: ClusterRecords, name: string): Situation {
    const { placer, evidence: fleet, scope } = this;
    const { member } = cluster;
    const placement = this.desired.get(name)?.placement;
    const observed = cluster.observed(name);
    const owned = observed && ownership(observed, placer.config.owner, cluster.id);
    const record = cluster.get(name);
    const freeze = this.desired.freezeOf(name, member, observed, ourMarks(owned));
    return {
      name,
      member,
      operation: scope.operationFor(name),
      isNamed: scope.names?.has(name) ?? false,
      mode: this.#options.mode,
      time: this.#options.time(),
      placer,
      placement,
      wanted: placement?.wantedOn(member),
      // Repairing a copy that was not ready would also finish a change, which a freeze holds.
      freeze: freeze && !record?.wasReady ? { ...freeze, hasLastValidInputs: false } : freeze,
      observed,
      ownership: owned,
      notes: record?.notes ?? NO_NOTES,
      objects: cluster.objectsIn(name),
      cluster,
      fleet,
    };
  }

  #onPlaced({ name, clusters, isUrgent, isUnchanged }: Placed): void {
    const { stages } = this.placer;
    const placement = this.desired.get(name)?.placement;
    const touched = [...clusters].flatMap((cluster) => this.members.get(cluster) ?? []);
    // Or a later stage would take an earlier one for ready before that had heard of the change.
    if (stages.exist) touched.sort((a, b) => stages.indexOf(a) - stages.indexOf(b));
    for (const cluster of touched) {
      const record = cluster.get(name);
      if (!record && !placement?.termsOn(cluster.member)) continue;
      if (record && !isUnchanged) noteDesiredChange(record);
      // A cluster that is still being read keeps the name for its first sweep.
      if (cluster.isReading) cluster.getOrAdd(name);
      else this.decide(cluster, name, isUrgent);
    }
    this.#dependents.wake(name);
  }

  /** Counts the copy by its step, and notes what must have it decided again. */
  #record(cluster: ClusterRecords, name: string, step?: Step, status?: CopyStatus): void {
    this.#dependents.track(cluster, name, step);
    this.budgets.track(cluster, name, step);
    const before = cluster.setStatus(name, status);
    if (status === before) return;
    this.counts.move(before, status);
    this.budgets.copies.onStatusChanged(cluster);
    if (status?.isWanted || before?.isWanted) this.#dependents.wake(name);
  }

  /** Something has changed that any guard may read. */
  #reconsider(): void {
    this.#dependents.wakeAll();
    this.budgets.invalidate();
  }

  #add(member: Member, { config }: Placer): ClusterRecords {
    const cluster = new ClusterRecords(member, config.owner, this.#pool);
    this.members.set(member.name, cluster);
    for (const name of this.scope.names ?? []) cluster.getOrAdd(name);
    return cluster;
  }

  /** Takes the cluster's copies out of every count. Their names stay, for its next sweep. */
  #forget(cluster: ClusterRecords): void {
    for (const name of cluster.names()) {
      this.#record(cluster, name);
      this.trackingPresence(cluster, name, () => cluster.getOrAdd(name).clearNotes());
      cluster.clearObjects(name);
      this.observe(cluster, name, undefined);
    }
    cluster.kinds.clear();
  }
}
