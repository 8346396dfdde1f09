/** Holds a request that failed before, or whose effect something keeps undoing. */

import { leave, type Decision } from "./decision.ts";
import type { Notes, Situation } from "./situation.ts";

/** A copy is contested once it has needed this many repairs in quick succession. */
const FREE_REPAIRS = 3;
/** A repair that lasts this long starts the count again. */
const LASTING_REPAIR_MS = 60_000;
const FIRST_BACKOFF_MS = 2000;
const MAX_BACKOFF_MS = 300_000;

/** What the entry says while a failed request is not tried again. */
export function failureHold({ failure }: Notes, { time }: Situation): Decision | undefined {
  const leftMs = (failure?.retryAt ?? -Infinity) - time.monotonic;
  return failure && leftMs > 0 ? { ...failure.decision, recheckInMs: leftMs } : undefined;
}

/** Backs off from a repair that keeps being undone. `undoing` says how, such as `deleting it`. */
export function repairBackoff(
  notes: Notes,
  { mode, time }: Situation,
  undoing: string,
): Decision | undefined {
  const excess = recentRepairs(notes) - FREE_REPAIRS;
  if (notes.driftedAt === undefined || excess < 0) return undefined;
  const backoffMs = Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** excess);
  const leftMs = mode.continuous ? notes.driftedAt + backoffMs - time.monotonic : Infinity;
  if (leftMs <= 0) return undefined;
  return { ...leave("contested", `Something keeps ${undoing}.`), recheckInMs: leftMs };
}

/** The notes after a write. With `undone`, its very answer needs the write again, as under a webhook. */
export function afterWrite(notes: Notes, now: number, undone: boolean): Notes {
  if (!undone && notes.driftedAt === undefined) return {};
  const count = Math.max(recentRepairs(notes) + 1, undone ? FREE_REPAIRS : 0);
  return { repairs: { count, lastAt: now }, driftedAt: undone ? now : undefined };
}

/** The repairs that count towards a contest, at the time of the last drift or else at `now`. */
export function recentRepairs({ repairs, driftedAt }: Notes, now = -Infinity): number {
  return repairs && (driftedAt ?? now) - repairs.lastAt < LASTING_REPAIR_MS ? repairs.count : 0;
}
