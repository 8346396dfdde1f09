export { repositoryId } from "./checkouts.ts";
export { fileNotices, holdsPruning, pruningHold, type FileContents } from "./files.ts";
export { isInputs } from "./inputs-like.ts";
export { inputsOfFiles, loadHubInputs, readFiles } from "./load.ts";
export { printable, UNPRINTABLE } from "./problem.ts";
export { InputStore } from "./store/input-store.ts";
export type { Source } from "./store/source.ts";
export { documentsOf } from "./text/documents.ts";
export { fieldsOf, type Fields } from "./values.ts";
