export type { InputFile } from "./files.ts";
export type { Checkout } from "./format.ts";
export { InputSet } from "./input-set.ts";
export type {
  ForeignObject,
  InputObject,
  InputsLike,
  ObjectKey,
  UntypedObject,
} from "./inputs-like.ts";
export { loadInputs, parseInputs, type ParseOptions } from "./load.ts";
export type { NamespaceManifest } from "./namespace.ts";
export type { InputChange } from "./store/object-store.ts";
export { MAX_INPUT_SIZE } from "./text/limits.ts";
export { formatManifests } from "./write.ts";
