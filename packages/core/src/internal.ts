/** What our own packages share beyond the public surface, imported as `#core`. Users cannot. */

export { decideObjects } from "./baselines/decide.ts";
export { CompiledBaseline, desiredObjects, digestInput } from "./baselines/desired.ts";
export type { DesiredObject } from "./baselines/desired-object.ts";
export { isOnlyOurs, kindsOf, releaseObjects, simulatedObjects } from "./baselines/inventory.ts";
export { OBJECT_KINDS } from "./baselines/kinds.ts";
export { objectKindOf, readIncluded } from "./baselines/read.ts";
export type { ObjectSituation, ObjectStep, ObjectWrite } from "./baselines/step.ts";
export { describeOrigin } from "./diagnostics.ts";
export { namespaceToEnsure } from "./ensure.ts";
export { explanationOf } from "./explain.ts";
export { FifoSet } from "./fifo-set.ts";
export { importFleet } from "./import/import.ts";
export { hasEmptySource, inputsOf } from "./inputs-of.ts";
export { inventoryOf } from "./inventory.ts";
export {
  LAST_APPLIED,
  NAME_LABEL,
  OBJECT_ANNOTATION,
  OBJECT_LABEL,
  OWNER_LABEL,
} from "./kubernetes/keys.ts";
export {
  annotationKeyProblem,
  annotationsSizeProblem,
  labelKeyProblem,
  namespaceLabelProblem,
  namespaceNameProblem,
  objectNameProblem,
} from "./kubernetes/syntax.ts";
export { checkedContents } from "./lifecycle/contents-check.ts";
export { conditionsOf, leave, type Decision } from "./lifecycle/decision.ts";
export type { Contents } from "./lifecycle/emptiness.ts";
export { waitForOthersMs } from "./lifecycle/member-checks.ts";
export { nextStep } from "./lifecycle/next-step.ts";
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
export { hasLanded, repeatsWrite } from "./lifecycle/write-effect.ts";
export { addTo } from "./lists.ts";
export { repositoryId } from "./manifests/checkouts.ts";
export { fileNotices, holdsPruning, pruningHold, type FileContents } from "./manifests/files.ts";
export { inputsOfFiles, loadHubInputs, readFiles } from "./manifests/load.ts";
export { KINDS as OUR_KINDS } from "./manifests/native/crds.ts";
export { GROUP as OUR_GROUP } from "./manifests/native/schemas.ts";
export { printable, UNPRINTABLE } from "./manifests/problem.ts";
export { InputStore } from "./manifests/store/input-store.ts";
export type { Source } from "./manifests/store/source.ts";
export { documentsOf } from "./manifests/text/documents.ts";
export { fieldsOf, type Fields } from "./manifests/values.ts";
export {
  allMembers,
  chosenContexts,
  namedMember,
  NO_MEMBERS,
  requireChosenMembers,
} from "./members.ts";
export type { Baseline, DeclaredNamespace, Rules } from "./model.ts";
export { checkShape, type Shape, type ShapeOf } from "./option-shape.ts";
export { ownerOf, resolveSettings } from "./owner-settings.ts";
export { placementAdvice } from "./placement/advice.ts";
export { policyAdvice } from "./placement/likely-mistakes.ts";
export { Placer } from "./placement/placer.ts";
export { relevantNamespaces } from "./plan.ts";
export { carriedOut, entryOf, reportOf, withOutcome, withWarnings } from "./report.ts";
export { CHANGE_CLASSES } from "./review/classes.ts";
export { countCopies, describeCopies } from "./review/copies.ts";
export { isDifference, keyName } from "./review/differences.ts";
export { describeWait, listsEveryCopy } from "./review/findings.ts";
export { describeDangers } from "./review/markdown.ts";
export {
  BY_URGENCY,
  countOutcomes,
  isChanged,
  outcomeOf,
  OUTCOMES,
  summaryOf,
  type Outcome,
  type OutcomeCounts,
  type Tense,
} from "./review/outcome.ts";
export {
  count,
  escapeControls,
  firstNames,
  formatNumber,
  groupBy,
  shortened,
  type Group,
} from "./review/text.ts";
export {
  checked,
  configure,
  DEFAULT_OWNER,
  ownerProblem,
  SETTINGS_SHAPE,
  type Config,
} from "./settings.ts";
export type { ClusterRecords } from "./state/cluster-records.ts";
export { newHistories, type DeletionHistories } from "./state/deletion-history.ts";
export { FleetState, type Decided } from "./state/fleet-state.ts";
export type { ItemRecord } from "./state/records.ts";
export { handOverAdvice, releaseAllAdvice } from "./state/release-advice.ts";
export { StatusCounts, type Counts, type ReasonCounts } from "./state/status-counts.ts";
export {
  diagnosticsOf,
  entriesOf,
  entriesOfNamespace,
  inputDiagnostics,
  memberDiagnostics,
  placementDiagnostics,
} from "./state/views.ts";
export type { Time } from "./time.ts";
export { asSentence, listOf } from "./words.ts";
