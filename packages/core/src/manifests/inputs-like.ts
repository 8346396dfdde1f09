import type { Inputs } from "../model.ts";
import type { Manifest } from "./native/schemas.ts";

/** One object among the inputs. */
export type InputObject = Manifest | object;

/** Inputs that were already read, or the objects to read them from. */
export type InputsLike = Inputs | Iterable<InputObject>;

/** Enough of an object to name it. */
export interface ObjectKey {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: unknown };
}

export function isInputs(given: InputsLike): given is Inputs {
  if (typeof given === "object" && Symbol.iterator in given) return false;
  if (typeof given === "object" && "policies" in given) return true;
  throw new TypeError(
    "Inputs are a list of manifests, or what loadInputs, parseInputs or an awaited readInputs gives.",
  );
}
