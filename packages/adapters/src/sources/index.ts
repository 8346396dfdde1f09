export { fileSource } from "./file-source.ts";
export { readInputs, type FileSourceOptions, type ReadInputsOptions } from "./read-files.ts";
