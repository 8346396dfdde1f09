/** The deletions and changes that wait, as status and metrics show them. */

import { statusOf } from "#core";
import type { Entry, Reason } from "namespread";
import type { CopyCounts } from "../engine/status.ts";

/** The unwanted copies that still exist. */
export interface Deletions {
  /** Those that are deleted once their time comes. */
  readonly scheduled: number;
  /** By reason, those that a guard keeps until something changes. */
  readonly held: readonly (readonly [Reason, number])[];
}

export function deletionsOf({ reasons }: CopyCounts): Deletions {
  const { "grace-period": scheduled = 0, ...others } = reasons;
  const counts = Object.entries(others) as [Reason, number][];
  return {
    scheduled,
    held: counts.filter(([reason]) => statusOf(reason) === "kept"),
  };
}

/** The copies of one stage whose change a rollout holds. */
export interface StageWait {
  readonly stage: string;
  readonly waiting: number;
  /** When the last of them may go on, in RFC 3339. Absent while any waits for more than time. */
  readonly until?: string;
}

/** Collects what the engine's counts do not tell: times and stages. */
export class Waits {
  /** When the next scheduled deletion is due, in RFC 3339. */
  nextDueAt: string | undefined;
  readonly stages = new Map<string, StageWait>();

  add({ dueAt, rollout }: Entry): void {
    if (dueAt && (!this.nextDueAt || isBefore(dueAt, this.nextDueAt))) this.nextDueAt = dueAt;
    if (!rollout) return;
    const { stage, until } = rollout;
    const known = this.stages.get(stage) ?? { waiting: 0, until };
    const latest = until && known.until && (isBefore(until, known.until) ? known.until : until);
    this.stages.set(stage, { stage, waiting: known.waiting + 1, ...(latest && { until: latest }) });
  }
}

function isBefore(a: string, b: string): boolean {
  return Date.parse(a) < Date.parse(b);
}
