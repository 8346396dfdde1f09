import type { Inputs } from "../model.ts";
import type { Manifest } from "./native/schemas.ts";

type CharactersOf<Text> = Text extends `${infer First}${infer Rest}`
  ? First | CharactersOf<Rest>
  : never;

type Initial = CharactersOf<"abcdefghijklmnopqrstuvwxyz0123456789.-">;

/** Text that does not begin with `Prefix`. TypeScript cannot subtract from `string`. */
type NotStartingWith<Prefix> = Prefix extends `${infer First}${infer Rest}`
  ? `${Exclude<Initial, First>}${string}` | `${First}${NotStartingWith<Rest>}`
  : never;

/** Another tool's object, written out. The compiler checks nothing but that it is none of ours. */
type ForeignObject = (
  | { readonly apiVersion: `${NotStartingWith<"names">}/${string}` }
  | {
      readonly apiVersion: "v1";
      readonly kind: `${Exclude<Uppercase<Initial>, "N">}${string}` | "NamespaceList" | "Node";
    }
) & { readonly [field: string]: unknown };

/**
 * An object whose type does not say its kind, such as client-node's. A literal of one of our kinds
 * gains nothing from it: the compiler still checks each field that is not listed here.
 */
interface UntypedObject {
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
