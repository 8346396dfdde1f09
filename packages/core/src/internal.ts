/** What our own packages share beyond the public surface, imported as `#core`. Users cannot. */

export { describeOrigin } from "./diagnostics.ts";
export {
  COPY_ANNOTATION,
  EXPIRES_ANNOTATION,
  LAST_APPLIED,
  NAME_LABEL,
  OBJECT_ANNOTATION,
  OBJECT_LABEL,
  OWNER_LABEL,
  STATE_ANNOTATION,
} from "./kubernetes/keys.ts";
export {
  annotationKeyProblem,
  annotationsSizeProblem,
  labelKeyProblem,
  namespaceLabelProblem,
  namespaceNameProblem,
  objectNameProblem,
} from "./kubernetes/syntax.ts";
export type { Contents } from "./lifecycle/emptiness.ts";
export { addTo } from "./lists.ts";
export type { Baseline, DeclaredNamespace, InvalidObject, Rules } from "./model.ts";
export { Placer } from "./placement/placer.ts";
export { asSentence, listOf } from "./words.ts";
export {
  checked,
  configure,
  DEFAULT_OWNER,
  ownerProblem,
  SETTINGS_SHAPE,
  type Config,
} from "./settings.ts";
export { checkShape, type Shape, type ShapeOf } from "./option-shape.ts";
export { hasEmptySource, inputsOf } from "./inputs-of.ts";
export { importFleet } from "./import/import.ts";
export { handOverAdvice, releaseAllAdvice } from "./state/release-advice.ts";
export * from "./manifests/native/internal.ts";
export * from "./manifests/internal.ts";
export * from "./baselines/internal.ts";
export * from "./review/internal.ts";
export { explanationOf } from "./explain.ts";
export { FifoSet } from "./fifo-set.ts";
export { inventoryOf } from "./inventory.ts";
export { checkedContents } from "./lifecycle/contents-check.ts";
export { conditionsOf, leave, type Decision } from "./lifecycle/decision.ts";
export { waitForOthersMs } from "./lifecycle/member-checks.ts";
export { isTrouble, REASONS, statusOf } from "./lifecycle/reasons.ts";
export { afterWrite } from "./lifecycle/retry.ts";
export type { Operation, RunMode, Situation } from "./lifecycle/situation.ts";
export {
  isWrite,
  objectOf,
  type Read,
  type Request,
  type Step,
  type Write,
} from "./lifecycle/step.ts";
export {
  allMembers,
  chosenContexts,
  namedMember,
  NO_MEMBERS,
  requireChosenMembers,
} from "./members.ts";
export { ownerOf, resolveSettings } from "./owner-settings.ts";
export { placementAdvice } from "./placement/advice.ts";
export { policyAdvice } from "./placement/likely-mistakes.ts";
export { relevantNamespaces } from "./plan.ts";
export { carriedOut, entryOf, reportOf, withOutcome, withWarnings } from "./report.ts";
export type { ClusterRecords } from "./state/cluster-records.ts";
export { newHistories, type DeletionHistories } from "./state/deletion-history.ts";
export { FleetState, type Decided } from "./state/fleet-state.ts";
export type { ItemRecord } from "./state/records.ts";
export { StatusCounts, type Counts, type ReasonCounts } from "./state/status-counts.ts";
export {
  diagnosticsOf,
  entriesOf,
  entriesOfNamespace,
  inputDiagnostics,
  memberDiagnostics,
  placementDiagnostics,
} from "./state/views.ts";
export { formatTime, type Time } from "./time.ts";
export { namespaceToEnsure } from "./ensure.ts";
export { hasLanded, repeatsWrite } from "./lifecycle/write-effect.ts";
export { nextStep } from "./lifecycle/next-step.ts";
