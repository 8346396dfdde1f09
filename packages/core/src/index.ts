export { describeDiagnostic, InputError, type Diagnostic } from "./diagnostics.ts";
export { formatDuration, parseDuration } from "./duration.ts";
export type {
  AutoPropagation,
  Inputs,
  Member,
  Metadata,
  ObjectBody,
  ObjectKind,
  Rollout,
  RolloutStage,
  SharedSettings,
  StringMap,
} from "./model.ts";
export type {
  MetadataPatch,
  NewObject,
  ObjectId,
  ObjectPatch,
  ObjectRef,
  ObjectVersion,
  Observed,
  ObservedObject,
  Ref,
} from "./observed.ts";
export {
  explain,
  type ClusterExplanation,
  type Explanation,
  type KeyExplanation,
  type ObjectExplanation,
  type PolicyExplanation,
} from "./explain.ts";
export type { Action, KeyChange } from "./lifecycle/decision.ts";
export type { Reason, Status } from "./lifecycle/reasons.ts";
export { checkSingleNamespace, undeclaredNamespaces } from "./peers/bundles.ts";
export { place, plan, type ClusterState, type Placed, type PlanOptions } from "./plan.ts";
export type { Entry, Report } from "./report.ts";
export type { Settings } from "./settings.ts";
export type { Inventory, MarkedCopy } from "./inventory.ts";
export type { Imported } from "./import/import.ts";
export * from "./manifests/native/index.ts";
export * from "./manifests/index.ts";
export * from "./baselines/index.ts";
export * from "./review/index.ts";
export type { NamespaceInput } from "./ensure.ts";
export type { Counts, ReasonCounts } from "./state/status-counts.ts";
export type { Contents } from "./lifecycle/emptiness.ts";
export type { RecentlyDeleted } from "./lifecycle/budget.ts";
export type { PlacementReason } from "./placement/placement.ts";
