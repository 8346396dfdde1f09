import type { ObjectKind, Observed, ObservedObject } from "namespread";
import type { FailureKind } from "namespread/adapters";
import type { ObjectChange } from "./object-store.ts";
import type { Preconditions } from "./preconditions.ts";

/**
 * The adapter's methods: `createObject` is a `create` with a `kind`, and so on. Only a served
 * cluster is asked for `discovery`.
 */
export type Operation =
  | "discovery"
  | "list"
  | "get"
  | "create"
  | "patch"
  | "delete"
  | "watch"
  | "contents";

/** One call of a simulated cluster's adapter. */
export interface SimulatedRequest {
  readonly cluster: string;
  /** When it began, by the cluster's clock. */
  readonly time: number;
  readonly operation: Operation;
  /** Only in a call about objects. */
  readonly kind?: ObjectKind;
  /** Only in a call about objects: the namespace that they are in. */
  readonly namespace?: string;
  /** The name of the namespace or the object; `list` and `watch` have none. */
  readonly name?: string;
  /** The labels, annotations and body of a create or patch. */
  readonly sent?: ObjectChange;
  /** The preconditions of a patch or delete. */
  readonly seen?: Preconditions;
  readonly dryRun?: boolean;
  /** What the caller got: a write with a lost reply is `unavailable`. A watch is `ok` once open. */
  outcome: "pending" | "ok" | "aborted" | FailureKind;
}

export type Call = Omit<SimulatedRequest, "cluster" | "time" | "outcome">;

/** A write that a cluster accepted: of an object if it has a `kind`, and otherwise of a namespace. */
export type AcceptedWrite = {
  readonly cluster: string;
  readonly time: number;
  /** `direct` stands for `put`, `putObject`, `remove` and the like, and so for rivals. */
  readonly by: "adapter" | "direct";
  readonly operation: "create" | "patch" | "delete";
  readonly name: string;
} & (
  | {
      readonly kind?: undefined;
      readonly namespace?: undefined;
      readonly before: Observed | undefined;
      /** Terminating after a deletion, and undefined after `remove`. */
      readonly after: Observed | undefined;
    }
  | {
      readonly kind: ObjectKind;
      readonly namespace: string;
      readonly before: Omit<ObservedObject, "terminating"> | undefined;
      /** Undefined after a deletion, unless that is held up. */
      readonly after: Omit<ObservedObject, "terminating"> | undefined;
    }
);

/** Refused writes count, as they do against a rate limit. Dry runs do not. */
export const isWrite = ({ operation, dryRun }: SimulatedRequest): boolean =>
  !dryRun && (operation === "create" || operation === "patch" || operation === "delete");
