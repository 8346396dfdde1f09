export { InputSet, type InputChange, type ObjectKey } from "./input-set.ts";
export type { Checkout } from "./format.ts";
export { loadInputs, parseInputs, type InputFile, type ParseOptions } from "./load.ts";
export type { NamespaceManifest } from "./namespace.ts";
export { MAX_INPUT_SIZE } from "./text/limits.ts";
export { formatManifests } from "./write.ts";
export type { InputsLike } from "./inputs-like.ts";
