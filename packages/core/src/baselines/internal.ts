export { decideObjects } from "./decide.ts";
export type { DesiredObject } from "./desired-object.ts";
export { CompiledBaseline, desiredObjects, digestInput } from "./desired.ts";
export { isOnlyOurs, kindsOf, releaseObjects, simulatedObjects } from "./inventory.ts";
export { OBJECT_KIND_NAMES, OBJECT_KINDS } from "./kinds.ts";
export { objectKindOf, readIncluded } from "./read.ts";
export { OBJECT_REASONS } from "./reasons.ts";
export type {
  ObjectHold,
  ObjectOutcome,
  ObjectSituation,
  ObjectStep,
  ObjectWrite,
} from "./step.ts";
