/** What the rules answer for one copy, and the runtime carries out. */

import type { ObjectStep, ObjectWrite } from "../baselines/step.ts";
import type { Metadata, ObjectKind } from "../model.ts";
import type { MetadataPatch, ObjectId, ObjectRef, Ref } from "../observed.ts";
import type { Decision } from "./decision.ts";

/** A write of the namespace itself, with the version that the rules saw. */
export type NamespaceWrite =
  | { readonly type: "create"; readonly name: string; readonly metadata: Metadata }
  | { readonly type: "patch"; readonly seen: Ref; readonly patch: MetadataPatch }
  | { readonly type: "delete"; readonly seen: Ref };

export type Write = NamespaceWrite | ObjectWrite;

export type Read =
  /** Reads the namespace again or, with `object`, one object in it. */
  | { readonly type: "get"; readonly object?: ObjectId }
  /** Lists what is in the namespace, for guard 8. */
  | { readonly type: "check-contents"; readonly stopAt: (object: ObjectRef) => boolean }
  /** Sends a write as a dry run, for the warnings that it draws. */
  | { readonly type: "check-pod-security"; readonly write: NamespaceWrite; readonly id: string };

export type Request = Read | Write;

/** What is deleted under a budget: whole copies, or objects inside them. */
export type BudgetName = "copies" | "objects";

export interface Step extends Decision {
  /** The write of the namespace that is due. */
  readonly write?: NamespaceWrite;
  /** What that write changes, where a rollout holds the rest of `changes`. */
  readonly writtenChanges?: Decision["changes"];
  /** The objects inside it, each with the write that is due. */
  readonly objects?: readonly ObjectStep[];
  /** What to send now. Once it is answered, the copy is decided again. */
  readonly request?: Request;
  /** These kinds must be listed on the cluster before the copy can be decided. */
  readonly needsKinds?: readonly ObjectKind[];
  /** The copy is ours and not wanted. Its step then depends on the namespace's other copies. */
  readonly unwanted?: true;
  /** Something here is on its way to deletion, and so counts against this budget. */
  readonly counted?: BudgetName;
  /** A running engine must see a whole grace period after this. */
  readonly restartsGracePeriod?: true;
  /** When its grace period ends, by the wall clock. */
  readonly dueAt?: number;
  /** It brings the copy to another desired state than the one that its marks record. */
  readonly isChange?: true;
  /** It starts the wait of its stage. */
  readonly startsWait?: true;
  /** Where a rollout holds that change. */
  readonly rollout?: {
    readonly stage: string;
    readonly waitsFor?: string;
    readonly until?: number;
  };
}

export function isWrite(request: Request): request is Write {
  return request.type !== "get" && !request.type.startsWith("check-");
}

/** The object that a request is about; undefined for the namespace itself. */
export function objectOf(request: Request): ObjectId | undefined {
  if ("object" in request) return request.object;
  return "seen" in request && "kind" in request.seen ? request.seen : undefined;
}

export function hasWrites({ write, objects }: Step): boolean {
  return write !== undefined || (objects?.some((object) => object.write) ?? false);
}

/** `step` under a hold: it still shows what would change, and writes nothing. */
export function held({ changes, objects, warning, counted }: Step, hold: Step): Step {
  return {
    counted,
    changes,
    warning,
    objects: objects?.map(({ write, ...object }) =>
      write ? { ...object, status: "waiting" } : object,
    ),
    ...hold,
  };
}
