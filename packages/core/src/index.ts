export type { FieldChange, ObjectEntry } from "./baselines/object-entry.ts";
export { describeDiagnostic, InputError, type Diagnostic } from "./diagnostics.ts";
export { formatDuration, parseDuration } from "./duration.ts";
export type { NamespaceInput } from "./ensure.ts";
export {
  explain,
  type ClusterExplanation,
  type Explanation,
  type KeyExplanation,
  type ObjectExplanation,
  type PolicyExplanation,
} from "./explain.ts";
export type { Imported } from "./import/import.ts";
export type { Inventory, MarkedCopy } from "./inventory.ts";
export type { RecentlyDeleted } from "./lifecycle/budget.ts";
export type { Action, KeyChange } from "./lifecycle/decision.ts";
export type { Contents } from "./lifecycle/emptiness.ts";
export type { Reason, Status } from "./lifecycle/reasons.ts";
export type { InputFile } from "./manifests/files.ts";
export type { Checkout } from "./manifests/format.ts";
export { InputSet } from "./manifests/input-set.ts";
export type {
  ForeignObject,
  InputObject,
  InputsLike,
  ObjectKey,
  UntypedObject,
} from "./manifests/inputs-like.ts";
export { loadInputs, parseInputs, type ParseOptions } from "./manifests/load.ts";
export type { NamespaceManifest } from "./manifests/namespace.ts";
export { customResourceDefinitions } from "./manifests/native/crds.ts";
export { manifestJsonSchema } from "./manifests/native/json-schema.ts";
export type {
  BaselineObjectManifest,
  Manifest,
  MemberClusterManifest,
  NamespaceBaselineManifest,
  NamespaceOverlayManifest,
  NamespacePolicyManifest,
  OwnerSettingsManifest,
} from "./manifests/native/schemas.ts";
export type { InputChange } from "./manifests/store/object-store.ts";
export { MAX_INPUT_SIZE } from "./manifests/text/limits.ts";
export { formatManifests } from "./manifests/write.ts";
export type {
  Adoption,
  AutoPropagation,
  Creation,
  DeclaredNamespace,
  Deletion,
  Inputs,
  InvalidObject,
  LabelSelector,
  Member,
  Metadata,
  MetadataField,
  ObjectBody,
  ObjectKind,
  OwnerSettings,
  Requirement,
  Rollout,
  RolloutStage,
  Rules,
  SecretRef,
  Selector,
  SharedSettings,
  StringMap,
  Taint,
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
export type { Origin, Position } from "./origin.ts";
export { checkSingleNamespace, undeclaredNamespaces } from "./peers/bundles.ts";
export type { RefusalReason } from "./placement/claim.ts";
export type { PlacementReason } from "./placement/placement.ts";
export { place, plan, type ClusterState, type Placed, type PlanOptions } from "./plan.ts";
export type { Entry, Report } from "./report.ts";
export { planFromBase, type BasePlanOptions } from "./review/base/plan-from-base.ts";
export { countChanges, type ChangeClass } from "./review/classes.ts";
export { review, type Finding, type ReviewOptions, type ReviewSection } from "./review/findings.ts";
export { formatMarkdown, type MarkdownOptions } from "./review/markdown.ts";
export type { Settings } from "./settings.ts";
