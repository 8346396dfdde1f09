/** What happens to a copy, in one word, and the counts that sum a report up. */

import { isTrouble } from "../lifecycle/reasons.ts";
import { type Entry, type Report } from "../report.ts";
import { count, formatNumber } from "./text.ts";

/** Whether a report says what would be done, or what was done. */
export type Tense = "planned" | "done";

/** In the order in which they deserve attention. */
export const OUTCOMES = {
  failed: { planned: "failed", done: "failed" },
  conflict: { planned: "in conflict", done: "in conflict" },
  delete: { planned: "to delete", done: "deleted" },
  scheduled: { planned: "to delete later", done: "to delete later" },
  unmanaged: { planned: "left unmanaged", done: "left unmanaged" },
  waiting: { planned: "waiting", done: "waiting" },
  create: { planned: "to create", done: "created" },
  adopt: { planned: "to adopt", done: "adopted" },
  update: { planned: "to update", done: "updated" },
  release: { planned: "to release", done: "released" },
  kept: { planned: "unwanted but kept", done: "unwanted but kept" },
  expired: { planned: "expired", done: "expired" },
  gone: { planned: "already gone", done: "already gone" },
  terminating: { planned: "already terminating", done: "already terminating" },
  unchanged: { planned: "unchanged", done: "unchanged" },
} as const satisfies Record<string, Record<Tense, string>>;

export type Outcome = keyof typeof OUTCOMES;

/** The outcomes that occur, the most urgent first, each with its number of copies. */
export type OutcomeCounts = readonly (readonly [Outcome, number])[];

export const BY_URGENCY = Object.keys(OUTCOMES) as readonly Outcome[];

export function outcomeOf(entry: Entry): Outcome {
  const { status, action, reason } = entry;
  if (isTrouble(status)) return status as Outcome;
  if (isScheduled(entry)) return "scheduled";
  if (status === "kept") return reason === "unmanaged" ? "unmanaged" : "kept";
  if (reason === "release-requested") return "release";
  if (action !== "none") return action;
  if (changesObjects(entry)) return "update";
  if (reason === "past-expiry") return "expired";
  if (reason === "gone") return "gone";
  return reason === "deleting" ? "terminating" : "unchanged";
}

/** Whether it is not deleted now, but will be unless someone steps in. */
export function isScheduled({ dueAt, action, status }: Entry): boolean {
  return dueAt !== undefined && action !== "delete" && status !== "done";
}

/** Whether anything is written to the copy or its objects, now or after a wait. */
export function isChanged(entry: Entry): boolean {
  return entry.action !== "none" || isHeld(entry) || isScheduled(entry) || changesObjects(entry);
}

/** Whether a rollout holds its change. */
export function isHeld({ rollout, reason }: Entry): boolean {
  return rollout !== undefined || reason === "pod-security";
}

function changesObjects({ objects }: Entry): boolean {
  return objects?.some(({ action }) => action !== "none") ?? false;
}

export function countOutcomes(entries: Iterable<Entry>): OutcomeCounts {
  const counts = new Map<Outcome, number>();
  for (const entry of entries) {
    const outcome = outcomeOf(entry);
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  return [...counts].sort(([a], [b]) => BY_URGENCY.indexOf(a) - BY_URGENCY.indexOf(b));
}

/** Such as `Plan: 2 to delete, 5 to create.` */
export function summaryOf(report: Report, counts: OutcomeCounts, tense: Tense): string {
  const errors = report.diagnostics.filter(({ severity }) => severity === "error").length;
  const parts = counts.map(([name, amount]) => `${formatNumber(amount)} ${OUTCOMES[name][tense]}`);
  if (errors > 0) parts.push(count(errors, "error"));
  const isIdle =
    report.ok && !report.entries.some(isChanged) && !counts.some(([name]) => name === "unmanaged");
  if (errors > 0 && counts.length === 0) return `Failed: ${parts.join(", ")}.`;
  const verdict = tense === "planned" ? "Plan" : report.ok ? "Done" : "Not done";
  return `${isIdle ? "Nothing to do" : verdict}: ${parts.join(", ") || "no copy is affected"}.`;
}
