export { UNPRINTABLE } from "./problem.ts";
export { isInputs } from "./inputs-like.ts";
