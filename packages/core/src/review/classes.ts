/** The classes of change on which a check of a pull request can fail. */

import type { ObjectEntry } from "../baselines/object-entry.ts";
import type { Entry, Report } from "../report.ts";
import { isHeld, isScheduled } from "./outcome.ts";

export const CHANGE_CLASSES = [
  "create",
  "update",
  "adopt",
  "orphan",
  "delete",
  "lifecycle",
  "warning",
] as const;

/**
 * - `create`, `update`, `adopt`: of a namespace or an object in it, now or after a rollout's wait.
 * - `orphan`: it stays, although it is no longer wanted or its cluster is no longer a member.
 * - `delete`: of a namespace or an object in it, now or scheduled.
 * - `lifecycle`: a copy's deletion mode or grace period changes.
 * - `warning`: about a copy, or about the inputs.
 */
export type ChangeClass = (typeof CHANGE_CLASSES)[number];

/** How many copies have each class of change. `warning` also counts the diagnostics of that severity. */
export function countChanges({ entries, diagnostics }: Report): Record<ChangeClass, number> {
  const counts = { create: 0, update: 0, adopt: 0, orphan: 0, delete: 0, lifecycle: 0, warning: 0 };
  for (const entry of entries) for (const name of classesOf(entry)) counts[name]++;
  counts.warning += diagnostics.filter(({ severity }) => severity === "warning").length;
  return counts;
}

function classesOf(entry: Entry): Set<ChangeClass> {
  const classes = new Set([classOfCopy(entry), ...(entry.objects?.map(classOf) ?? [])]);
  if (entry.changes.some(({ field }) => field === "lifecycle")) classes.add("lifecycle");
  if (entry.warnings?.length) classes.add("warning");
  classes.delete(undefined);
  return classes as Set<ChangeClass>;
}

function classOfCopy(entry: Entry): ChangeClass | undefined {
  if (isScheduled(entry)) return "delete";
  return isHeld(entry) ? "update" : classOf(entry);
}

function classOf({ action, status }: Entry | ObjectEntry): ChangeClass | undefined {
  if (status === "kept") return "orphan";
  if (action === "none") return undefined;
  return action === "replace" ? "update" : action;
}
