/** All that the rules may know when they decide on one copy. */

import type { Unusable } from "../members.ts";
import type { InvalidObject, Member, ObjectKind } from "../model.ts";
import type { Observed, ObservedObject } from "../observed.ts";
import type { Placement, Wanted } from "../placement/placement.ts";
import type { Placer } from "../placement/placer.ts";
import type { Time } from "../time.ts";
import type { Decision } from "./decision.ts";
import type { Ownership } from "./marks.ts";
import type { Status } from "./reasons.ts";
import type { BudgetName, Step } from "./step.ts";

/** What a run was asked to do. */
export type Operation =
  | { readonly type: "apply" }
  /** Places one namespace. Without `replace`, it undoes nothing that other callers asked for. */
  | { readonly type: "ensure"; readonly replace: boolean }
  /** Deletes unwanted copies now, because a person has approved that. */
  | { readonly type: "prune" }
  | { readonly type: "prune-expired"; readonly hasInputs: boolean }
  | { readonly type: "remove"; readonly adopted: boolean }
  | { readonly type: "release"; readonly to?: string; readonly restore: boolean }
  | { readonly type: "read" };

/** How a run carries out its steps. */
export interface RunMode {
  /** Writes are sent for real, sent as dry runs, or only reported. */
  readonly writes: "real" | "dry-run" | "report";
  /** Nothing can be read but what the caller supplied. */
  readonly offline?: boolean;
  /** It runs for good, so what fails is tried again later. */
  readonly continuous?: boolean;
}

/** What the runtime has learnt of a namespace, or of an object in one, beside its content. */
export interface Notes {
  /** Lists and watches lag, so what they showed is confirmed by a read. */
  readonly needsRead?: "now" | "before-write";
  /** The version that a list or watch showed last, while it is unconfirmed. */
  readonly watchedVersion?: string;
  /** An answer is newer than the watch. It holds the number of lists before that answer. */
  readonly answeredAtListCount?: number;
  /** A write that failed and may have landed all the same. */
  readonly unconfirmed?: Step;
  /** Its last request failed. */
  readonly failure?: Failure;
  /** It was as wanted until something else changed it, at this monotonic time. */
  readonly driftedAt?: number;
  /** The repairs that followed one another quickly. */
  readonly repairs?: { readonly count: number; readonly lastAt: number };
  /** Something else deleted it. */
  readonly vanished?: true;
  /** We have just created the namespace, or read that the object is absent. */
  readonly knownAbsent?: true;
  /** The dry run of its write was accepted, with these warnings. */
  readonly dryRun?: readonly string[];
  /** The UID that we tried to delete. */
  readonly deletedUid?: string;
  /** When this process first saw it unwanted, by the monotonic clock. */
  readonly unwantedSince?: number;
  readonly contents?: ContentsCheck;
  readonly podSecurity?: PodSecurityCheck;
  /** A plan counts on a change being written now. */
  readonly plannedChange?: true;
}

export interface Failure {
  readonly decision: Decision;
  /** By the monotonic clock. Undefined while the work queue is retrying. */
  readonly retryAt?: number;
  /** The cluster refused this one write, so writes of other things may go on. */
  readonly refused?: boolean;
}

export interface ContentsCheck {
  /** Undefined where the namespace was empty. */
  readonly hold: Decision | undefined;
  /** By the monotonic clock. */
  readonly startedAt: number;
  /** How many checks there have been, and how many in a row found it empty. */
  readonly count: number;
  readonly emptyCount: number;
}

export interface PodSecurityCheck {
  /** Names the labels that were checked. */
  readonly id: string;
  readonly warnings: readonly string[];
  /** By the monotonic clock. */
  readonly answeredAt: number;
}

/** An object that we manage in the copy, or tried to. */
export interface ObjectState {
  readonly kind: ObjectKind;
  readonly name: string;
  readonly observed: ObservedObject | undefined;
  readonly notes: Notes;
}

export interface ClusterFacts {
  /** The UID of its `kube-system`, where that is known. */
  readonly id: string | undefined;
  readonly isHub: boolean;
  readonly unusable: Unusable | undefined;
  /** It had taints when a MemberCluster last declared it. */
  readonly hadTaints: boolean;
  /** Whether the objects of a kind have been listed, or why they cannot be. */
  listed(kind: ObjectKind): boolean | { readonly failure: string };
}

/** How far the copies of one namespace in one stage have come. */
export type StageProgress = { readonly notReadyOn: string } | { readonly changedAt: number };

/** What the rest of the fleet shows. */
export interface Evidence {
  readonly inputsComplete: boolean;
  /** Reserved namespaces do not count, since every hub has some. */
  readonly declaresNamespaces: boolean;
  /** The members whose copies are unknown. */
  readonly unread: readonly string[];
  /** Some member's first read has neither finished nor failed. */
  readonly isReading: boolean;
  /** Of a wanted copy; undefined where its cluster is out of reach. */
  statusOf(namespace: string, cluster: string): Status | undefined;
  hasAutoPropagatedCopy(namespace: string): boolean;
  /** The latest expiry that any copy of ours records; `Infinity` where one records none. */
  latestExpiry(namespace: string): number | undefined;
  stageProgress(namespace: string, stage: number): StageProgress;
  /** What holds a deletion there, if anything. Until it has been counted, `under-review` does. */
  budgetHold(budget: BudgetName, namespace: string, cluster: string): Decision | undefined;
}

/** An invalid object that could affect the copy. */
export interface Freeze {
  readonly invalid: InvalidObject;
  /** This process still has the inputs from before, and so can repair drift. */
  readonly hasLastValidInputs: boolean;
}

export interface Situation {
  readonly name: string;
  readonly member: Member;
  readonly operation: Operation;
  /** Whether the operation was given this namespace by name. */
  readonly isNamed: boolean;
  readonly mode: RunMode;
  readonly time: Time;
  readonly placer: Placer;
  /** Undefined where the namespace is not declared. */
  readonly placement: Placement | undefined;
  readonly wanted: Wanted | undefined;
  readonly freeze: Freeze | undefined;
  readonly observed: Observed | undefined;
  readonly ownership: Ownership | undefined;
  readonly notes: Notes;
  readonly objects: readonly ObjectState[];
  readonly cluster: ClusterFacts;
  readonly fleet: Evidence;
}
