import type { Inputs } from "../model.ts";
import type { Manifest } from "./native/schemas.ts";

/**
 * Another tool's object, written as a literal. The compiler checks only that it is none of ours:
 * that its group does not begin with `nam`, or that its kind in the core group is not `Namespace`.
 */
// TypeScript cannot subtract from `string`, so the other beginnings are spelt out.
// prettier-ignore
export type ForeignObject =
  ("a" | "b" | "c" | "d" | "e" | "f" | "g" | "h" | "i" | "j" | "k" | "l" | "m" | "n" | "o" | "p" | "q" | "r" | "s" | "t" | "u" | "v" | "w" | "x" | "y" | "z") extends infer Letter extends string
    ? { readonly [field: string]: unknown } & (
        | { readonly apiVersion: `${number | Exclude<Letter, "n"> | `n${Exclude<Letter, "a">}` | `na${Exclude<Letter, "m">}`}${string}/${string}` }
        | { readonly apiVersion: "v1"; readonly kind: `${Uppercase<Exclude<Letter, "n">>}${string}` | "NamespaceList" | "Node" }
      )
    : never;

/**
 * An object whose type does not say its kind, such as client-node's. A literal of one of our kinds
 * gains nothing from it: the compiler still checks each field that is not listed here.
 */
export interface UntypedObject {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: {
    readonly name?: string;
    readonly namespace?: string;
    readonly labels?: Readonly<Record<string, string>> | null;
    readonly annotations?: Readonly<Record<string, string>> | null;
  };
}

/**
 * One object among the inputs: a Namespace, one of namespread's kinds, or any other Kubernetes
 * object. In a literal of the first two, an unknown field or value fails to compile.
 */
export type InputObject = Manifest | ForeignObject | UntypedObject;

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
