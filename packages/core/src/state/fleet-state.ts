import { FifoSet } from "../fifo-set.ts";
import { ourMarks, ownership } from "../lifecycle/marks.ts";
import { nextStep } from "../lifecycle/next-step.ts";
import { isTrouble, statusOf } from "../lifecycle/reasons.ts";
import type { Freeze, Operation, RunMode, Situation } from "../lifecycle/situation.ts";
import type { BudgetName, Request, Step } from "../lifecycle/step.ts";
import type { DeclaredNamespace, Member, Rules } from "../model.ts";
import type { Observed } from "../observed.ts";
import { Placer } from "../placement/placer.ts";
import type { Config } from "../settings.ts";
import type { Time } from "../time.ts";
import { BudgetTally } from "./budget-tally.ts";
import { ClusterRecords } from "./cluster-records.ts";
import type { DeletionHistories } from "./deletion-history.ts";
import { Dependents } from "./dependents.ts";
import { DesiredState, type Placed } from "./desired-state.ts";
import { FleetEvidence } from "./fleet-evidence.ts";
import { MemberSet } from "./member-set.ts";
import { forgetFailures, updateNotes } from "./notes.ts";
import { CopyRecord, sharedStatus, type CopyStatus } from "./records.ts";
import { RunScope } from "./run-scope.ts";
import { StatusCounts } from "./status-counts.ts";
import { TextPool } from "./text-pool.ts";

/** One copy, just decided. */
export interface Decided {
  readonly situation: Situation;
  readonly step: Step | undefined;
  /** Whether the run acts on it. */
  readonly isInScope: boolean;
  /** The step's request, if the run is to send it. */
  readonly request: Request | undefined;
  /** Its reason is not what it was. */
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

const NO_RULES: Rules = {
  members: [],
  policies: [],
  overlays: [],
  baselines: [],
  ownerSettings: [],
  invalid: [],
};
const NO_RECORD = new CopyRecord();
const NO_POLICIES: readonly string[] = [];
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
  readonly budgets: Readonly<Record<BudgetName, BudgetTally>>;
  readonly counts = new StatusCounts();
  readonly countsByPolicy = new Map<string, StatusCounts>();
  readonly #options: FleetStateOptions;
  readonly #pool = new TextPool();
  readonly #dependents = new Dependents();
  /** The clusters whose copies are all to be decided again, and how far that has come. */
  readonly #sweeps = new Map<ClusterRecords, Iterator<string, undefined>>();
  /** Single copies that are to be decided again. */
  readonly #due = new FifoSet<readonly [ClusterRecords, string]>();
  #hubId: string | undefined;

  constructor(options: FleetStateOptions) {
    const { config, history, mode, time } = options;
    const { members } = this;
    this.#options = options;
    this.scope = new RunScope(options.operation, options.names);
    this.desired = new DesiredState(new Placer(NO_RULES, config), {
      holds: (namespace, cluster) => members.get(cluster)?.holds(namespace) ?? false,
      isRead: (cluster) => members.isRead(cluster),
    });
    const budgets = (this.budgets = {
      copies: new BudgetTally(history.copies, true),
      objects: new BudgetTally(history.objects, false),
    });
    const { desired } = this;
    this.evidence = new FleetEvidence({
      desired,
      members,
      budgets,
      sweeping: this.#sweeps,
      mode,
      time,
    });
  }

  get placer(): Placer {
    return this.desired.placer;
  }

  /** Whether `work` has anything to do now. */
  get hasWork(): boolean {
    return this.#hasBacklog || (this.#isAllRead && this.#uncountedBudget !== undefined);
  }

  /** Every change and every first read has been taken in, and every copy has been decided. */
  get isSettled(): boolean {
    return this.#isAllRead && !this.hasWork;
  }

  // The inputs. Objects that did not change must be the same objects: they are compared by identity.

  /** `members` are those that the run reads. */
  setRules(placer: Placer, members: readonly Member[], hubId: string | undefined): void {
    const before = this.placer;
    const staying = new Set(members.map(({ name }) => name));
    for (const cluster of this.members.values())
      if (!staying.has(cluster.name)) this.#drop(cluster);
    const changed = members.filter(
      (member) =>
        placer.config !== before.config ||
        member !== this.members.get(member.name)?.member ||
        !placer.freezes.ofMember(member.name) !== !before.freezes.ofMember(member.name),
    );
    for (const member of changed) {
      const cluster = this.members.get(member.name) ?? this.#add(member, placer);
      cluster.member = member;
    }
    this.desired.setPlacer(
      placer,
      changed.map(({ name }) => name),
    );
    this.#hubId = hubId;
    this.reviewMembers();
  }

  declare(namespaces: ReadonlyMap<string, DeclaredNamespace | undefined>): void {
    const { declaresNamespaces } = this.evidence;
    for (const [name, declared] of namespaces) {
      this.desired.declare(name, declared, namespaces.size <= SMALL_CHANGE);
    }
    if (this.evidence.declaresNamespaces !== declaresNamespaces) this.#reconsider();
    for (const budget of Object.values(this.budgets)) budget.invalidate();
  }

  setInputsComplete(isComplete: boolean): void {
    if (this.evidence.inputsComplete === isComplete) return;
    this.evidence.inputsComplete = isComplete;
    this.#reconsider();
  }

  // What is read.

  /** A list of the cluster's namespaces is about to be taken in. */
  identify(cluster: ClusterRecords, id: string | undefined): void {
    if (id === cluster.id) return;
    // What was known is of another cluster.
    const wasRead = cluster.isRead;
    this.#forget(cluster);
    cluster.id = id;
    cluster.isRead = false;
    cluster.kinds.clear();
    if (wasRead) this.reviewMembers();
  }

  /** That list is whole. */
  setRead(cluster: ClusterRecords): void {
    const wasRead = cluster.isRead;
    cluster.isRead = true;
    if (!wasRead) this.sweep(cluster);
    this.reviewMembers(!wasRead);
  }

  /** Why the cluster cannot be read now; undefined where it can. */
  setFailure(cluster: ClusterRecords, failure: string | undefined): void {
    if (failure === cluster.failure) return;
    cluster.failure = failure;
    if (!cluster.isRead) this.sweep(cluster);
    this.reviewMembers();
  }

  /** Records a namespace as the cluster shows it. Call `decide` afterwards. */
  observe(cluster: ClusterRecords, name: string, observed: Observed | undefined): void {
    const before = cluster.get(name)?.summary;
    this.whileHolding(cluster, name, () => cluster.set(name, observed));
    const after = cluster.get(name)?.summary;
    if (after === before) return;
    const hadEvidence = this.evidence.hasAutoPropagatedCopy(name);
    this.desired.onMarksChanged(name, before, after);
    if (before?.expiresAt !== after?.expiresAt || before?.changedAt !== after?.changedAt) {
      this.#dependents.wake(name);
    }
    const mayBeAwaited = this.members.unread.length > 0 && cluster.isRead;
    if (mayBeAwaited && !hadEvidence && after?.isAutoPropagated) this.decideEverywhere(name);
  }

  /** Runs a change that may make the cluster hold the namespace or cease to, which can move a pick. */
  whileHolding(cluster: ClusterRecords, name: string, change: () => void): void {
    const held = cluster.holds(name);
    change();
    if (cluster.holds(name) !== held) this.desired.onHoldingChanged(name, cluster.member, !held);
  }

  // Deciding.

  /** Has every copy on the cluster decided again. */
  sweep(cluster: ClusterRecords): void {
    this.#sweeps.set(cluster, cluster.names());
    for (const budget of Object.values(this.budgets)) budget.invalidate();
  }

  decideEverywhere(name: string): void {
    for (const cluster of this.members.values())
      if (cluster.get(name)) this.#due.add([cluster, name]);
  }

  /** After a pause, a running engine sees each grace period in full again. */
  restartGracePeriods(): void {
    for (const [cluster, name] of this.#dependents.all())
      cluster.get(name)?.note({ unwantedSince: undefined });
    this.#reconsider();
  }

  /** Does one small piece of the work that changes have left. */
  work(): void {
    const placed = this.desired.refresh();
    if (placed) return this.#onPlaced(placed);
    const [[cluster, names] = []] = this.#sweeps;
    if (cluster && names) {
      const { value: name } = names.next();
      if (name !== undefined) return void this.decide(cluster, name);
      this.#sweeps.delete(cluster);
      if (this.#sweeps.size === 0) this.#reconsider();
      return;
    }
    const due = this.#due.shift();
    if (due) return void (this.members.get(due[0].name) === due[0] && this.decide(...due));
    const { desired, members, evidence } = this;
    const budget = this.#isAllRead ? this.#uncountedBudget : undefined;
    const copies =
      this.#dependents.nextWoken(this.placer.stages, evidence) ??
      budget?.count({ desired, unread: members.unread, now: this.#options.time().monotonic });
    for (const copy of copies ?? []) this.#due.add(copy);
  }

  /** Works out the next step of one copy from the latest inputs, and records where the copy is. */
  decide(cluster: ClusterRecords, name: string, isUrgent = false): Decided | undefined {
    const placed = this.desired.refresh(name);
    if (placed) this.#onPlaced(placed);
    if (cluster.isReading) return undefined;
    const record = cluster.getOrAdd(name);
    const situation = this.situationOf(cluster, name);
    const step = nextStep(situation);
    const isInScope = this.scope.includes(situation, step);
    const isNews = step?.reason !== record.status?.reason;
    const placedBy = ourMarks(situation.ownership)?.state.policies ?? NO_POLICIES;
    const isWanted = !step?.unwanted && situation.wanted !== undefined;
    const policies = (isWanted ? situation.wanted?.terms.policies : undefined) ?? placedBy;
    this.#setStatus(
      cluster,
      name,
      step && sharedStatus({ reason: step.reason, isWanted, policies, isInScope }),
    );
    this.#track(cluster, name, step);
    updateNotes(record, situation, step);
    const request =
      step?.request && (isInScope || this.scope.needsAnyway(step)) ? step.request : undefined;
    if (!request) cluster.compact(name);
    const decided = { situation, step, isInScope, request, isNews, isUrgent };
    this.#options.onDecided?.(decided);
    return decided;
  }

  /** All that the rules know of one copy. It changes nothing. */
  situationOf(cluster: ClusterRecords, name: string): Situation {
    const { placer, evidence: fleet, scope } = this;
    const { member } = cluster;
    const { placement, freeze } = this.desired.get(name) ?? {};
    const observed = cluster.observed(name);
    const owned = observed && ownership(observed, placer.config.owner, cluster.id);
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
      freeze:
        placer.freezes.all.length > 0
          ? this.#freezeOf(cluster, freeze, observed, owned)
          : undefined,
      observed,
      ownership: owned,
      notes: (cluster.get(name) ?? NO_RECORD).notes,
      objects: cluster.objectsIn(name),
      cluster,
      fleet,
    };
  }

  #freezeOf(
    cluster: ClusterRecords,
    ofNamespace: Freeze | undefined,
    observed: Observed | undefined,
    owned: Situation["ownership"],
  ): Freeze | undefined {
    if (ofNamespace) return ofNamespace;
    const { freezes } = this.placer;
    const isDeclared = observed && this.desired.get(observed.name)?.declared;
    const invalid =
      freezes.ofMember(cluster.name) ??
      freezes.ofPolicies(ourMarks(owned)?.state.policies ?? NO_POLICIES) ??
      freezes.ofNamespace(isDeclared ? undefined : observed);
    return invalid && { invalid, hasLastValidInputs: this.#options.mode.continuous ?? false };
  }

  get #isAllRead(): boolean {
    if (this.members.reading.length > 0) return false;
    for (const { listsUnderWay } of this.members.values()) if (listsUnderWay > 0) return false;
    return true;
  }

  get #hasBacklog(): boolean {
    return (
      this.desired.staleCount + this.#sweeps.size + this.#due.size + this.#dependents.woken > 0
    );
  }

  get #uncountedBudget(): BudgetTally | undefined {
    return Object.values(this.budgets).find(({ needsCount }) => needsCount);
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
      if (record && !isUnchanged) forgetFailures(record);
      // A cluster that is still being read keeps the name for its first sweep.
      if (cluster.isReading) cluster.getOrAdd(name);
      else this.decide(cluster, name, isUrgent);
    }
    this.#dependents.wake(name);
  }

  #setStatus(cluster: ClusterRecords, name: string, status: CopyStatus | undefined): void {
    const record = cluster.getOrAdd(name);
    const before = record.status;
    if (status === before) return;
    record.status = status;
    this.#count(cluster, before, -1);
    this.#count(cluster, status, 1);
    const kind = status?.isInScope && statusOf(status.reason);
    if (kind && (kind === "kept" || isTrouble(kind))) cluster.troubled.add(name);
    else cluster.troubled.delete(name);
    if (status?.isWanted || before?.isWanted) this.#dependents.wake(name);
  }

  #count(cluster: ClusterRecords, status: CopyStatus | undefined, step: 1 | -1): void {
    if (!status?.isInScope) return;
    this.counts.add(status, step);
    cluster.counts.add(status, step);
    if (!status.isWanted && statusOf(status.reason) !== "kept") return;
    for (const policy of status.policies) {
      const counts = this.countsByPolicy.get(policy) ?? new StatusCounts();
      counts.add(status, step);
      if (counts.total > 0) this.countsByPolicy.set(policy, counts);
      else this.countsByPolicy.delete(policy);
    }
  }

  /** Notes what else must have the copy decided again: its other copies, and the budgets. */
  #track(cluster: ClusterRecords, name: string, step: Step | undefined): void {
    this.#dependents.track(cluster, name, step);
    const awaitsCount =
      step?.reason === "under-review" ||
      (step?.objects?.some(({ reason }) => reason === "under-review") ?? false);
    for (const budget of ["copies", "objects"] as const) {
      if (step?.counted === budget)
        this.budgets[budget].add(cluster, name, awaitsCount && !step.request && !step.needsKinds);
      else this.budgets[budget].remove(cluster, name);
    }
  }

  /** Something has changed that any guard may read. */
  #reconsider(): void {
    this.#dependents.wakeAll();
    for (const budget of Object.values(this.budgets)) budget.invalidate();
  }

  /** Checks the members against one another, after any of them has changed. */
  reviewMembers(isNews = true): void {
    const { members } = this;
    const [wasUnread, wasReading] = [members.unread.length, members.reading.length];
    const changed = members.review(this.placer, this.#hubId);
    for (const cluster of changed) if (!cluster.isReading) this.sweep(cluster);
    if (!isNews && changed.length === 0) return;
    this.desired.onReadClustersChanged();
    this.#reconsider();
    // Auto-propagation waits for the last member.
    const hasEnded = (now: number, before: number): boolean => now === 0 && before > 0;
    if (
      !hasEnded(members.unread.length, wasUnread) &&
      !hasEnded(members.reading.length, wasReading)
    )
      return;
    if (!this.placer.config.autoPropagate) return;
    for (const cluster of members.values()) if (!cluster.isReading) this.sweep(cluster);
  }

  #add(member: Member, { config }: Placer): ClusterRecords {
    const cluster = new ClusterRecords(member, config.owner, this.#pool);
    this.members.set(member.name, cluster);
    for (const name of this.scope.names ?? []) cluster.getOrAdd(name);
    return cluster;
  }

  #drop(cluster: ClusterRecords): void {
    this.#forget(cluster);
    this.#sweeps.delete(cluster);
    this.members.delete(cluster.name);
  }

  /** Takes the cluster's copies out of every count. Their names stay, for its next sweep. */
  #forget(cluster: ClusterRecords): void {
    if (cluster.id === undefined && cluster.counts.total === 0 && !cluster.isRead) return;
    for (const name of cluster.names()) {
      this.#setStatus(cluster, name, undefined);
      this.#track(cluster, name, undefined);
      this.whileHolding(cluster, name, () => cluster.getOrAdd(name).clearNotes());
      cluster.clearObjects(name);
      this.observe(cluster, name, undefined);
    }
  }
}
