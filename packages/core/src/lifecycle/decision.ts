import type { MetadataField } from "../model.ts";
import type { Observed, Ref } from "../observed.ts";
import type { Reason } from "./reasons.ts";

/** What is done to a copy. */
export type Action = "create" | "adopt" | "update" | "delete" | "none";

/** One label, annotation or life-cycle setting; null stands for absent. */
export interface KeyChange {
  /** With `lifecycle`, the key is `deletion` or `gracePeriod`. */
  readonly field: MetadataField | "lifecycle";
  readonly key: string;
  readonly from: string | null;
  readonly to: string | null;
}

/** What a rule says of one copy. */
export interface Decision {
  readonly action: Action;
  readonly reason: Reason;
  /** What is particular to this copy; it goes before the reason's own sentence. */
  readonly detail?: string;
  readonly warning?: string;
  readonly changes?: readonly KeyChange[];
  /** Time alone may change it after this long, so the runtime sets a timer. */
  readonly recheckInMs?: number;
}

/** Decides to write nothing. */
export function leave(reason: Reason, detail?: string): Decision {
  return { action: "none", reason, detail };
}

export function refOf({ name, uid, version }: Ref): Ref {
  return { name, uid, version };
}

/** What holds up a namespace's deletion, in its own words. */
export function conditionsOf({ terminating }: Observed): string | undefined {
  const conditions = terminating?.conditions ?? [];
  if (conditions.length === 0) return undefined;
  return conditions.map((condition) => condition.replace(/\.?$/, ".")).join(" ");
}
