export { readInputs, type ReadInputsOptions } from "./read-files.ts";
export { fileSource } from "./file-source.ts";
