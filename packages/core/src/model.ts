/** The one model that every manifest format is translated into, and that the rules read. */

import type { Diagnostic } from "./diagnostics.ts";
import type { Origin } from "./origin.ts";

export type { Origin, Position } from "./origin.ts";

/** Labels or annotations, by key. */
export type StringMap = Readonly<Record<string, string>>;

/** The labels and annotations of an object. */
export interface Metadata {
  readonly labels: StringMap;
  readonly annotations: StringMap;
}

/** Whether a key is a label or an annotation. */
export type MetadataField = keyof Metadata;

export const METADATA_FIELDS: readonly MetadataField[] = ["labels", "annotations"];

/** One of a label selector's `matchExpressions`. */
export interface Requirement {
  readonly key: string;
  readonly operator: "In" | "NotIn" | "Exists" | "DoesNotExist";
  readonly values?: readonly string[];
}

/** A Kubernetes label selector. */
export interface LabelSelector {
  readonly matchLabels?: StringMap;
  readonly matchExpressions?: readonly Requirement[];
}

/** Selects namespaces or clusters. The parts are ANDed, and an omitted part does not constrain. */
export interface Selector {
  /** Globs. An empty list matches nothing. */
  readonly names?: readonly string[];
  readonly exclude?: readonly string[];
  readonly selector?: LabelSelector;
}

/** A selector, with what other tools' selectors need beside it. */
export interface Target extends Selector {
  /** Requirements on a member's `fields`. `In` asks for any overlap, `NotIn` for none. */
  readonly fields?: readonly Requirement[];
  /** Why a subject fails `names` or `fields`, in the terms of the object that the user wrote. */
  readonly otherwise?: string;
  readonly allOf?: readonly Target[];
  readonly anyOf?: readonly Target[];
  readonly noneOf?: readonly Target[];
}

export interface ClusterTarget extends Target {
  /** Labels whose value must be the same on the cluster and on the namespace. */
  readonly sameLabels?: readonly string[];
}

/** A namespace that the inputs declare or imply. */
export interface DeclaredNamespace extends Metadata {
  readonly name: string;
  /** Replaces the adoption mode of whatever places it, as Karmada's annotation does. */
  readonly adoption?: Adoption;
  /** The policy that placed it before, as an export from Karmada tells. It is not auto-propagated. */
  readonly formerPolicy?: string;
  /** An application or a bundle asks for it. Only a policy that names it exactly claims it. */
  readonly implied?: true;
  /** From its annotation `namespread.dev/expires`, in milliseconds since the epoch. */
  readonly expiresAt?: number;
  /** Its own objects among the inputs, of the kinds that some baseline includes. @internal */
  readonly objects?: readonly DeclaredObject[];
  /** It is so new on the hub that its policy may still be on the way. @internal */
  readonly tooNew?: true;
  /** Created on the hub after this engine's first list, so no policy placed it before. @internal */
  readonly createdSinceStart?: true;
  readonly origin: Origin;
}

/** Keeps off a member the namespaces whose policy does not tolerate it. */
export interface Taint {
  readonly key: string;
  readonly value?: string;
  readonly effect: "NoSchedule" | "NoExecute";
}

export interface Toleration {
  readonly key?: string;
  readonly operator?: "Equal" | "Exists";
  readonly value?: string;
  readonly effect?: Taint["effect"];
}

/** Names a Secret. */
export interface SecretRef {
  readonly namespace: string;
  readonly name: string;
}

/** A cluster of the fleet, as the inputs declare it. */
export interface Member extends Metadata {
  readonly name: string;
  /** What other tools know of a cluster beside its labels, such as its region or zones. */
  readonly fields?: Readonly<Record<string, readonly string[]>>;
  readonly taints: readonly Taint[];
  readonly paused: boolean;
  /** The UID of `kube-system` that its cluster must have. */
  readonly id?: string;
  /** Another tool's object on a hub declares it, so its author may not be trusted with a context. */
  readonly untrusted?: true;
  /** The context of the operator's kubeconfig that reaches it when it has no `kubeconfig`. */
  readonly context?: string;
  /** The Secret that holds its credentials. */
  readonly secret?: SecretRef;
  /**
   * The untrusted kubeconfig made from that Secret, if the Secret is among the inputs.
   * A function, so that printing or serialising a member shows no credential.
   */
  readonly kubeconfig?: () => string;
  /** The address in another tool's inventory. A function too, since a URL may hold a password. */
  readonly server?: () => string;
  readonly origin: Origin;
}

/** Whether a missing namespace is created, or left for another tool to create. */
export type Creation = "Never" | "IfMissing";

/** Whether a namespace that already exists is taken over. */
export type Adoption = "Never" | "IfCompatible" | "Always";

/** Whether a copy that is no longer wanted may be deleted. */
export type Deletion = "Never" | "IfEmpty" | "Always";

export interface LifeCycle {
  readonly creation: Creation;
  readonly adoption: Adoption;
  readonly deletion: Deletion;
  readonly gracePeriodMs: number;
  readonly paused: boolean;
}

export const DEFAULT_LIFE_CYCLE: LifeCycle = {
  creation: "IfMissing",
  adoption: "Never",
  deletion: "Never",
  gracePeriodMs: 600_000,
  paused: false,
};

export interface PickRule {
  readonly count: number;
  readonly spreadBy?: { readonly label: string } | { readonly field: string };
  /** With fewer eligible clusters than this, or fewer values of `spreadBy`, nothing new is picked. */
  readonly minCount?: number;
  readonly minGroups?: number;
  /** The most values of `spreadBy` that may be used. */
  readonly maxGroups?: number;
}

export interface Policy {
  /**
   * Recorded in the marks. A translated policy has a prefix, such as `karmada:`, and one object
   * may become several policies of one name.
   */
  readonly name: string;
  readonly namespaces: Target;
  /** Alternatives: the first that has enough eligible clusters is used. */
  readonly clusters: readonly ClusterTarget[];
  readonly tolerations: readonly Toleration[];
  readonly pick?: PickRule;
  readonly allowReserved: readonly string[];
  readonly priority: number;
  /** Of the claimants that have one, only the highest wins; then the smallest name. */
  readonly specificity?: number;
  /**
   * For an object that deploys into the namespace, which is then never pruned on its clusters.
   * `awaits` outranks nothing, and sets the terms only where nothing else does. `uses` places nothing.
   * `withholds` is for a selector that is most likely mistyped: it only stops auto-propagation.
   */
  readonly role?: "creates" | "awaits" | "uses" | "withholds";
  readonly lifeCycle: LifeCycle;
  /** Clusters on which this policy alone is paused. */
  readonly pausedOn?: readonly string[];
  /** What to do about a cluster that it names and that is no member, where that is no mistake. */
  readonly remedy?: string;
  readonly origin: Origin;
}

/** One step of an overlay. With `strict`, a missing key blocks the copy and is not skipped. */
export type Edit = { readonly field: MetadataField } & (
  | { readonly op: "set"; readonly key: string; readonly value: string }
  | { readonly op: "template"; readonly key: string; readonly value: string }
  | { readonly op: "replace"; readonly key: string; readonly value: string; readonly strict?: true }
  | { readonly op: "remove"; readonly key: string; readonly strict?: true }
  | { readonly op: "clear" }
  /** Yields to a declared value and to the overlay's earlier offer. Overlays must agree on it. */
  | { readonly op: "offer"; readonly key: string; readonly value: string }
  | { readonly op: "fail"; readonly problem: string }
);

export interface OverlayRule {
  readonly clusters: ClusterTarget;
  readonly edits: readonly Edit[];
}

export interface Overlay {
  readonly name: string;
  readonly namespaces: Target;
  readonly priority: number;
  /** Every rule that matches the cluster applies, in order. */
  readonly rules: readonly OverlayRule[];
  readonly origin: Origin;
}

/** The kinds that a baseline may put into a namespace. */
export type ObjectKind =
  | "ResourceQuota"
  | "LimitRange"
  | "NetworkPolicy"
  | "Role"
  | "RoleBinding"
  | "ServiceAccount"
  | "ConfigMap"
  | "Secret";

/** An object's top-level fields other than `apiVersion`, `kind`, `metadata` and `status`. */
export type ObjectBody = Readonly<Record<string, unknown>>;

/** An object that a baseline lists or may include. */
export interface DeclaredObject extends Metadata {
  readonly kind: ObjectKind;
  readonly name: string;
  /** A function, so that printing or serialising the inputs shows no Secret. */
  readonly body: () => ObjectBody;
  readonly origin: Origin;
}

/** Which objects among the inputs a baseline copies. */
export interface Include {
  readonly kind: ObjectKind;
  readonly objects: Target;
  /** Without it, each namespace gets its own objects. */
  readonly fromNamespace?: string;
  /** The objects of this kind in `fromNamespace` that `objects` selects. */
  readonly sources?: readonly DeclaredObject[];
}

export interface Baseline {
  readonly name: string;
  readonly namespaces: Target;
  readonly clusters: ClusterTarget;
  readonly priority: number;
  /** Their string values may hold `$(...)` references. */
  readonly objects: readonly DeclaredObject[];
  readonly include: readonly Include[];
  readonly origin: Origin;
}

/** The life cycle of auto-propagated namespaces, with a policy's fields and defaults. */
export interface AutoPropagation {
  readonly creation?: Creation;
  readonly adoption?: Adoption;
  readonly deletion?: Deletion;
  readonly gracePeriod?: string;
  readonly paused?: boolean;
}

/** One stage of a rollout. A cluster is in the first stage that selects it. */
export interface RolloutStage {
  readonly name: string;
  readonly clusters: Selector;
  /** How long a change must have been on this stage before the next one gets it, such as `30m`. */
  readonly wait?: string;
  /** A paused stage takes no change. */
  readonly paused?: boolean;
}

/** How changes reach the clusters. Clusters that no stage selects form a last stage. */
export interface Rollout {
  readonly stages?: readonly RolloutStage[];
  /** `Hold` keeps back a Pod Security change while running pods would violate it. */
  readonly onWarning?: "Proceed" | "Hold";
}

/** The settings that an `OwnerSettings` object can hold, and that options override. */
export interface SharedSettings {
  /** Sends a namespace that no policy claims to every cluster. */
  readonly autoPropagate?: boolean | AutoPropagation;
  /** Globs of namespaces to treat as reserved, beside the built-in ones. */
  readonly exclude?: readonly string[];
  /** Deletes unwanted copies that pass every guard. */
  readonly prune?: boolean;
  /** Replaces the deletion budget. */
  readonly maxDeletions?: number;
  /** More objects that leave a namespace empty, as `Kind[.group][/name glob]`. */
  readonly ignoreContents?: readonly string[];
  /** Rolls changes out in stages. */
  readonly rollout?: Rollout;
}

/** One owner's settings, as the inputs declare them. */
export interface OwnerSettings {
  /** The owner. */
  readonly name: string;
  readonly settings: SharedSettings;
  readonly origin: Origin;
}

/** An invalid object that was set aside, and what it could affect. */
export interface InvalidObject {
  readonly origin: Origin;
  readonly errors: readonly Diagnostic[];
  /** It freezes the namespaces that any of these selects. `{}` selects all. @internal */
  readonly namespaces: readonly Target[];
  /** It freezes this member, which counts as unread. */
  readonly member?: string;
  /** The name under which copies record it, if it is a policy. It freezes those copies too. */
  readonly policy?: string;
}

/** A copy whose desired state cannot be worked out. It stays wanted. */
export interface Blocked {
  readonly blocked: string;
}

/** All of the inputs but the namespaces, which change far more often. */
export interface Rules {
  readonly members: readonly Member[];
  /** @internal */
  readonly policies: readonly Policy[];
  /** @internal */
  readonly overlays: readonly Overlay[];
  /** @internal */
  readonly baselines: readonly Baseline[];
  /** Of every owner; only that of the running owner's name counts. */
  readonly ownerSettings: readonly OwnerSettings[];
  /** Always empty for files, which are valid as a whole or not at all. */
  readonly invalid: readonly InvalidObject[];
}

/** One complete set of inputs. */
export interface Inputs extends Rules {
  readonly namespaces: readonly DeclaredNamespace[];
  /** Warnings from reading them. */
  readonly diagnostics: readonly Diagnostic[];
  /** The identity of the cluster that they were read from, which is never written. */
  readonly hubId?: string;
}
