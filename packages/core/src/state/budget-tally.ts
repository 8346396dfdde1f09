import {
  countDeclaredIfEmptied,
  overBudget,
  unreadHold,
  type BudgetCount,
  type CopyOutlook,
} from "../lifecycle/budget.ts";
import { leave, type Decision } from "../lifecycle/decision.ts";
import type { BudgetName, Step } from "../lifecycle/step.ts";
import type { CopyKey } from "./backlog.ts";
import type { ClusterRecords } from "./cluster-records.ts";
import type { DeletionHistories, DeletionHistory } from "./deletion-history.ts";
import type { DesiredState } from "./desired-state.ts";

/** What a count needs of the rest of the fleet. */
export interface BudgetInputs {
  readonly desired: DesiredState;
  readonly unread: readonly string[];
  readonly now: number;
}

const UNCOUNTED = leave("under-review");

/** The budget for deleting copies, and the one for deleting objects inside them. */
export class Budgets {
  readonly copies: BudgetTally;
  readonly objects: BudgetTally;

  constructor(history: DeletionHistories) {
    this.copies = new BudgetTally(history.copies, "copies");
    this.objects = new BudgetTally(history.objects, "objects");
  }

  get needCount(): boolean {
    return this.copies.needsCount || this.objects.needsCount;
  }

  invalidate(): void {
    this.copies.invalidate();
    this.objects.invalidate();
  }

  /** Takes note of whether a copy's step counts against either. */
  track(cluster: ClusterRecords, name: string, step: Step | undefined): void {
    if (step?.counted !== "copies") this.copies.remove(cluster, name);
    if (step?.counted !== "objects") this.objects.remove(cluster, name);
    if (!step?.counted) return;
    const isUnderReview = [step, ...(step.objects ?? [])].some(
      ({ reason }) => reason === "under-review",
    );
    this[step.counted].add(cluster, name, isUnderReview && !step.request && !step.needsKinds);
  }

  /** Counts one that needs it, and returns the copies whose step that may change. */
  count(inputs: BudgetInputs): CopyKey[] {
    return (this.copies.needsCount ? this.copies : this.objects).count(inputs);
  }
}

/** The copies that are up for deletion under one budget, and whether they fit into it. */
class BudgetTally {
  readonly history: DeletionHistory;
  readonly #name: BudgetName;
  readonly #candidates = new Map<ClusterRecords, Set<string>>();
  /** Those of them that wait for the next count. */
  readonly #uncounted = new Map<ClusterRecords, Set<string>>();
  /** From the last count: what holds the deletions on each cluster. */
  #holds = new Map<ClusterRecords, Decision | undefined>();
  /** From the last count: the clusters that are held because no copy of ours is wanted there. */
  readonly #emptied = new Set<ClusterRecords>();
  /** The last count may be too low, so it lets no deletion pass. */
  #isTooLow = true;
  /** The last count may be too high, so it may hold deletions for nothing. */
  #isTooHigh = false;

  constructor(history: DeletionHistory, name: BudgetName) {
    this.history = history;
    this.#name = name;
  }

  get needsCount(): boolean {
    if (this.#candidates.size === 0) return false;
    return this.#isTooLow || this.#isTooHigh || this.#uncounted.size > 0;
  }

  /** Something has changed that may put more up for deletion, or lower the limit. */
  invalidate(): void {
    this.#isTooLow = true;
  }

  /** Any copy may be the one that ends the hold on a cluster that would be emptied. */
  onStatusChanged(cluster: ClusterRecords): void {
    this.#isTooHigh ||= this.#emptied.has(cluster);
  }

  holdOn(cluster: ClusterRecords, name: string, now: number): Decision | undefined {
    const hold = this.#holds.get(cluster);
    const recheckInMs = this.history.nextExpiry - now;
    if (hold) return recheckInMs > 0 ? { ...hold, recheckInMs } : UNCOUNTED;
    return this.#isTooLow || !this.#candidates.get(cluster)?.has(name) ? UNCOUNTED : undefined;
  }

  /** `awaitsCount`: the copy is to be decided again after the next count. */
  add(cluster: ClusterRecords, name: string, awaitsCount: boolean): void {
    if (addTo(this.#candidates, cluster, name)) this.invalidate();
    if (awaitsCount) addTo(this.#uncounted, cluster, name);
  }

  remove(cluster: ClusterRecords, name: string): void {
    if (!removeFrom(this.#candidates, cluster, name)) return;
    removeFrom(this.#uncounted, cluster, name);
    this.#isTooHigh ||= [...this.#holds.values()].some(Boolean);
    if (this.#candidates.size === 0) this.#holds.clear();
  }

  /** Counts anew, and returns the copies whose step that may change. */
  count({ desired, unread, now }: BudgetInputs): CopyKey[] {
    this.history.expire(now);
    const { maxDeletions } = desired.placer.config;
    const names = new Set([...this.#candidates.values()].flatMap((ofCluster) => [...ofCluster]));
    const isOwned = (name: string): boolean => (desired.get(name)?.ownCopies ?? 0) > 0;
    const fleetHold =
      unreadHold(unread, maxDeletions) ??
      overBudget(this.#countOf(undefined, names, desired.owned, isOwned), maxDeletions);

    this.#emptied.clear();
    const affected: CopyKey[] = [];
    const holds = new Map<ClusterRecords, Decision | undefined>();
    for (const [cluster, candidates] of this.#candidates) {
      const count = this.#countOf(cluster.name, candidates, cluster.owned, (it) =>
        cluster.holds(it),
      );
      const declaredIfEmptied =
        this.#name === "copies" ? countDeclaredIfEmptied(outlookOn(cluster, desired)) : 0;
      const hold = fleetHold ?? overBudget({ ...count, declaredIfEmptied }, maxDeletions);
      holds.set(cluster, hold);
      if (hold && declaredIfEmptied > 0) this.#emptied.add(cluster);
      const isNews = hold?.reason !== this.#holds.get(cluster)?.reason;
      for (const name of isNews ? candidates : (this.#uncounted.get(cluster) ?? [])) {
        affected.push([cluster, name]);
      }
    }
    this.#holds = holds;
    this.#uncounted.clear();
    this.#isTooLow = this.#isTooHigh = false;
    return affected;
  }

  #countOf(
    cluster: string | undefined,
    candidates: ReadonlySet<string>,
    owned: number,
    isOwned: (name: string) => boolean,
  ): BudgetCount {
    const deleted = [...this.history.on(cluster).keys()];
    return {
      cluster,
      loseObjects: this.#name === "objects",
      upForDeletion: candidates.size + deleted.filter((name) => !candidates.has(name)).length,
      owned: owned + deleted.filter((name) => !isOwned(name)).length,
    };
  }
}

function* outlookOn(cluster: ClusterRecords, desired: DesiredState): Iterable<CopyOutlook> {
  for (const name of cluster.names()) {
    const { summary, status } = cluster.get(name) ?? {};
    yield {
      reason: status?.reason,
      isWanted: status?.isWanted ?? false,
      isOurs: summary?.isOurs ?? false,
      isDeclared: desired.get(name)?.declared !== undefined,
    };
  }
}

/** Returns whether it is new. */
function addTo<Key>(sets: Map<Key, Set<string>>, key: Key, name: string): boolean {
  const names = sets.get(key) ?? new Set();
  if (names.has(name)) return false;
  sets.set(key, names.add(name));
  return true;
}

/** Returns whether it was there. */
function removeFrom<Key>(sets: Map<Key, Set<string>>, key: Key, name: string): boolean {
  const names = sets.get(key);
  if (!names?.delete(name)) return false;
  if (names.size === 0) sets.delete(key);
  return true;
}
