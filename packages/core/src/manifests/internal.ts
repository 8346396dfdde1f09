export { holdsPruning, pruningHold, type FileContents } from "./files.ts";
export { isInputs } from "./inputs-like.ts";
export { inputsOfFiles, loadHubInputs, readFiles } from "./load.ts";
export { UNPRINTABLE } from "./problem.ts";
export { InputStore } from "./store/input-store.ts";
export type { Source } from "./store/source.ts";
