import type { Status } from "../lifecycle/reasons.ts";
import type { Adoption, ObjectKind } from "../model.ts";
import type { NewObject, ObjectPatch, ObjectVersion, ObservedObject } from "../observed.ts";
import type { DesiredObject } from "./desired-object.ts";
import { patchBetween } from "./diff.ts";
import type { Content } from "./entries.ts";
import type { ObjectEntry } from "./object-entry.ts";
import { OBJECT_REASONS, type ObjectReason } from "./reasons.ts";

export type ObjectWrite =
  | { readonly type: "create-object"; readonly object: NewObject }
  | { readonly type: "patch-object"; readonly seen: ObjectVersion; readonly patch: ObjectPatch }
  | { readonly type: "delete-object"; readonly seen: ObjectVersion }
  /** Delete it if a dry run shows that `object` would be accepted. The next decision creates it. */
  | { readonly type: "replace-object"; readonly seen: ObjectVersion; readonly object: NewObject };

/** What happens to one object. Its `write` may hold a Secret's values, and never goes into a report. */
export interface ObjectStep extends ObjectEntry {
  readonly write?: ObjectWrite;
  /** Its write must wait for the earlier steps. */
  readonly deferred?: true;
  /** A removal that counts against the budget, also while the budget holds it. */
  readonly countsForBudget?: true;
}

export interface ObjectHold {
  readonly reason: string;
  readonly message: string;
}

export interface ObjectOutcome extends ObjectHold {
  readonly status: Status;
}

/** One wanted copy of ours. */
export interface ObjectSituation {
  readonly namespace: string;
  /** Undefined in a plan whose copy is still to be created. The steps then have no writes. */
  readonly copyUid: string | undefined;
  /** As `desiredObjects` returns them. */
  readonly desired: readonly DesiredObject[] | undefined;
  /** Those with our label, and any without it that was read after a create met a conflict. */
  readonly observed: readonly ObservedObject[];
  readonly adoption: Adoption;
  /** For a caller that knows only part of the inputs: no object or entry is removed. */
  readonly additive: boolean;
  readonly inputsComplete: boolean;
  readonly prune: boolean;
  /** The kinds that could not be listed. Nothing is known of their objects. */
  readonly unlisted?: readonly ObjectKind[];
  /** No write takes effect, so there is no later decision to leave a part of a change to. */
  readonly dryRun?: boolean;
  /** Holds the removals that count against the budget. */
  readonly budgetHold: ObjectHold | undefined;
  /** A rollout holds this copy's change. */
  readonly changeHeld: boolean;
  /**
   * Whether the copy had this object before the held change, and so gets it back at once if it is
   * gone. Where that is unknown, only quotas, limit ranges and network policies are created.
   */
  readonly had?: (kind: ObjectKind, name: string) => boolean | undefined;
  /** The outcome of a write that was refused or contested, while it is not to be tried again. */
  readonly failures: (kind: ObjectKind, name: string) => ObjectOutcome | undefined;
}

type Subject = Pick<ObjectEntry, "kind" | "name" | "baseline">;

export function outcomeOf(reason: ObjectReason, detail?: string): ObjectOutcome {
  const [status, message] = OBJECT_REASONS[reason];
  return { status, reason, message: detail ? `${detail} ${message}` : message };
}

/** A step that leaves the object as it is. */
export function leave({ kind, name, baseline }: Subject, outcome: ObjectOutcome): ObjectStep {
  const { status, reason, message } = outcome;
  const step = { kind, name, action: "none", status, reason, message, changes: [] } as const;
  return baseline === undefined ? step : { ...step, baseline };
}

export function act(
  subject: Subject,
  reason: ObjectReason,
  deed: Pick<ObjectStep, "action" | "changes" | "write">,
): ObjectStep {
  return { ...leave(subject, outcomeOf(reason)), ...deed };
}

/** The step without its write. It still shows what differs. */
export function hold(step: ObjectStep, outcome: ObjectOutcome): ObjectStep {
  return { ...leave(step, outcome), changes: step.changes };
}

export function versionOf({ kind, namespace, name, uid, version }: ObservedObject): ObjectVersion {
  return { kind, namespace, name, uid, version };
}

export function patchWrite(object: ObservedObject, from: Content, to: Content): ObjectWrite {
  return { type: "patch-object", seen: versionOf(object), patch: patchBetween(from, to) };
}
