export { OBJECT_KIND_NAMES, OBJECT_KINDS } from "./kinds.ts";
export { objectKindOf, readIncluded } from "./read.ts";
