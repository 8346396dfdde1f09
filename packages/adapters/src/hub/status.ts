/** The `status` of our objects on a hub. */

import type { Counts } from "#core";
import { printable } from "../kubernetes/failures.ts";
import type { StageWait } from "../operate/waits.ts";
import type { Failure } from "./copy-summaries.ts";

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message: string;
  readonly observedGeneration?: number;
  readonly lastTransitionTime: string;
}

/** A field is left out where it would be empty. */
export interface StatusDetails {
  readonly copies?: Partial<Counts>;
  readonly failures?: readonly Failure[];
  readonly deletions?: {
    readonly scheduled: number;
    readonly held: number;
    readonly nextDueAt?: string;
    readonly reasons: Readonly<Record<string, number>>;
  };
  readonly invalid?: readonly { readonly object: string; readonly message: string }[];
  readonly rollout?: readonly StageWait[];
}

export interface ObjectStatus extends StatusDetails {
  /** Whose engine wrote it. */
  readonly owner?: string;
  readonly observedGeneration?: number;
  readonly conditions?: readonly Condition[];
}

/** How an object is doing. It is ready only if the reason is `Ready`. */
export interface Readiness extends StatusDetails {
  readonly reason: string;
  readonly message: string;
}

/** Keeps the conditions of others, and the time of ours unless its status changes. */
export function statusFor(
  { reason, message, ...details }: Readiness,
  observedGeneration: number | undefined,
  current: ObjectStatus | undefined,
  now: number,
): ObjectStatus {
  const status = reason === "Ready" ? "True" : "False";
  const conditions = current?.conditions ?? [];
  const before = conditions.find(({ type }) => type === "Ready");
  const ready: Condition = {
    type: "Ready",
    status,
    reason,
    message: printable(message),
    observedGeneration,
    lastTransitionTime:
      before?.status === status
        ? before.lastTransitionTime
        : new Date(now).toISOString().replace(/\.\d+/, ""),
  };
  return {
    observedGeneration,
    conditions: before
      ? conditions.with(conditions.indexOf(before), ready)
      : [...conditions, ready],
    ...details,
  };
}

/** Without the fields that the CRDs of 0.1.0 lack, and that a server would drop with a warning. */
export function forOldCrds(readiness: Readiness): Readiness {
  const { deletions: _deletions, invalid: _invalid, rollout: _rollout, ...known } = readiness;
  return known;
}

/** The merge patch that turns `current` into `next`. */
export function mergePatch(current: unknown, next: unknown): unknown {
  if (!isMap(current) || !isMap(next)) return next ?? null;
  const keys = Object.keys({ ...current, ...next });
  return Object.fromEntries(keys.map((key) => [key, mergePatch(current[key], next[key])]));
}

function isMap(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
