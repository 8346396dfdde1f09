export { CHANGE_CLASSES } from "./classes.ts";
export { countCopies, describeCopies } from "./copies.ts";
export { isDifference, keyName } from "./differences.ts";
export { describeWait, listsEveryCopy } from "./findings.ts";
export { describeDangers } from "./markdown.ts";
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
} from "./outcome.ts";
export {
  count,
  escapeControls,
  firstNames,
  formatNumber,
  groupBy,
  shortened,
  type Group,
} from "./text.ts";
