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
export {
  admit,
  FRESH_LOOK_MS,
  judge,
  type Evidence,
  type Orphan,
  type Verdict,
} from "./lifecycle/admit.ts";
export { BUDGET_WINDOW_MS, type CopyId, type RecentlyDeleted } from "./lifecycle/budget.ts";
export { decideRelease, decideRemoval } from "./lifecycle/by-name.ts";
export { decide } from "./lifecycle/decide.ts";
export { conditionsOf, leave, type Decision, type Write } from "./lifecycle/decision.ts";
export type { Contents } from "./lifecycle/emptiness.ts";
export { isProtected, marksOnly, ourMarks, recordsPolicy, type Marks } from "./lifecycle/marks.ts";
export { statusOf } from "./lifecycle/reasons.ts";
export { addTo } from "./lists.ts";
export {
  allMembers,
  chosenContexts,
  duplicateCluster,
  namedMember,
  NO_MEMBERS,
  requireChosenMembers,
  unreadCluster,
  unusableAdvice,
  type Unusable,
} from "./members.ts";
export type { Baseline, DeclaredNamespace, InvalidObject, Rules } from "./model.ts";
export { placementAdvice } from "./placement/advice.ts";
export { policyAdvice, scopeAdvice } from "./placement/slips.ts";
export type { Holdings } from "./placement/claim.ts";
export { affectedBy, touchedClusters } from "./placement/difference.ts";
export type { Placement, Wanted } from "./placement/placement.ts";
export { Placer } from "./placement/placer.ts";
export { asSentence, listOf } from "./words.ts";
export { planInDetail, type DetailedPlan } from "./plan.ts";
export { carriedOut, entryOf, isTrouble, reportOf, withOutcome, withWarnings } from "./report.ts";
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
export { handOverAdvice, releaseAllAdvice } from "./lifecycle/release-advice.ts";
export * from "./manifests/native/internal.ts";
export * from "./manifests/internal.ts";
export * from "./baselines/internal.ts";
export * from "./review/internal.ts";
