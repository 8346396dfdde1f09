/** Guard 7: how many namespaces may be up for deletion at once. */

import { listOf } from "../words.ts";
import type { Reason } from "./reasons.ts";
import { leave, type Decision } from "./decision.ts";

/** The names that were deleted in the last day, on one cluster or, without one, across the fleet. */
export type RecentlyDeleted = (
  cluster?: string,
) => Pick<ReadonlySet<string>, "size" | "has" | "keys">;

/** Distinct namespaces, on one cluster or across the fleet. */
export interface BudgetCount {
  readonly cluster?: string;
  /** They would lose objects, and not be deleted themselves. */
  readonly loseObjects?: boolean;
  /** Those on their way to deletion, and those deleted within the window. */
  readonly upForDeletion: number;
  /** What we deleted still counts as owned, or the limit would shrink under a prune that fits it. */
  readonly owned: number;
  /** Where no copy of ours is wanted on the cluster: how many of those there are still declared. */
  readonly declaredIfEmptied?: number;
}

export const BUDGET_WINDOW_MS = 86_400_000;

const MIN_BUDGET = 5;
const BUDGET_DIVISOR = 10;

/** An unread member may have any number of copies up for deletion too. */
export function unreadHold(unread: readonly string[], maxDeletions?: number): Decision | undefined {
  if (unread.length === 0 || maxDeletions !== undefined) return undefined;
  return leave("fleet-unread", `Not read: ${listOf(unread)}.`);
}

export function overBudget(count: BudgetCount, maxDeletions?: number): Decision | undefined {
  const { cluster, upForDeletion, owned, declaredIfEmptied = 0 } = count;
  const limit = maxDeletions ?? Math.max(MIN_BUDGET, Math.floor(owned / BUDGET_DIVISOR));
  if (upForDeletion > limit) {
    const where = cluster === undefined ? "across the fleet" : `on ${cluster}`;
    const fate = count.loseObjects ? "would lose objects" : "are up for deletion";
    const detail = `${upForDeletion} namespaces ${fate} ${where}, and the limit is ${limit}.`;
    return leave("over-budget", detail);
  }
  // One mistyped label on a small cluster looks just like this.
  if (maxDeletions !== undefined || declaredIfEmptied < 2) return undefined;
  const detail = `No copy is wanted on ${cluster} any more, although ${declaredIfEmptied} of its namespaces are still declared.`;
  return leave("over-budget", detail);
}

/** One copy on a cluster that has some up for deletion. */
export interface CopyOutlook {
  readonly reason: Reason | undefined;
  readonly isWanted: boolean;
  readonly isOurs: boolean;
  readonly isDeclared: boolean;
}

/** Where no copy of ours is wanted on a cluster: how many are still declared, empty or not. */
export function countDeclaredIfEmptied(copies: Iterable<CopyOutlook>): number {
  let count = 0;
  for (const { reason, isWanted, isOurs, isDeclared } of copies) {
    // An unwanted copy that another guard keeps is no sign that the cluster is still meant.
    if (isWanted && (isOurs || reason === "missing")) return 0;
    if (isOurs && isDeclared) count++;
  }
  return count;
}
