/** The functions of Go and Sprig that templates use to name a namespace or a cluster. */

import { invalid, overLimit, unsupported, type Budget } from "../../expansion.ts";
import { entryOf, isMap, isOfStrings, isTrue, known, print, toJson } from "./values.ts";

/** Of a template, and of any text that it makes. */
export const MAX_TEXT_LENGTH = 2 ** 20;

export function checkLength(length: number): void {
  if (length <= MAX_TEXT_LENGTH) return;
  throw overLimit(`is, or renders as, more than ${MAX_TEXT_LENGTH} characters: shorten it`);
}

type TemplateFunction = (args: readonly unknown[], budget: Budget) => unknown;

/** Makes text fit for the name of an object, as Argo CD does. */
export function normalize(text: string): string {
  const name = text.toLowerCase().replace(/[^-a-z0-9.]/gu, "-");
  return name.slice(0, 253).replace(/^[-.]+|[-.]+$/g, "");
}

/** Go checks the number and the types of the arguments. */
function taking<Args extends readonly unknown[]>(
  types: readonly ("string" | "bigint" | "any")[],
  body: (...args: Args) => unknown,
): TemplateFunction {
  return (args) => {
    const fits = types.every((type, index) => type === "any" || typeof args[index] === type);
    if (fits && args.length === types.length) return body(...(args as Args));
    throw invalid("gives a function a missing or unfit argument: check its parameters");
  };
}

const onText = (body: (...texts: string[]) => unknown): TemplateFunction =>
  taking(
    Array.from({ length: body.length }, () => "string"),
    body,
  );

function index([container, ...keys]: readonly unknown[]): unknown {
  if (container === undefined) throw invalid("calls index on a missing parameter: check its name");
  return keys.reduce((item, key) => {
    if (isMap(item) && typeof key === "string") {
      return entryOf(item, key) ?? (isOfStrings(item) ? "" : undefined);
    }
    if (Array.isArray(item) && typeof key === "bigint" && key >= 0 && key < item.length) {
      return known(item[Number(key)]);
    }
    if (typeof item === "string") throw unsupported("calls index on text: use trunc");
    throw invalid("calls index for an entry that cannot be there: check its arguments");
  }, container);
}

function equals([first, ...others]: readonly unknown[]): boolean {
  if (others.length === 0) throw invalid("compares one value with nothing: add the other");
  return others.some((other) => {
    if (first === undefined || other === undefined) return first === other;
    if (typeof first === typeof other && typeof first !== "object") return first === other;
    throw invalid("compares values of different types: quote the one that should be text");
  });
}

function replace(old: string, replacement: string, text: string): string {
  const pieces = old === "" ? ["", ...Array.from(text), ""] : text.split(old);
  checkLength(text.length + (pieces.length - 1) * (replacement.length - old.length));
  return pieces.join(replacement);
}

function truncate(count: bigint, text: string): string {
  // Sprig counts bytes.
  if (/\P{ASCII}/u.test(text)) throw unsupported("calls trunc on text beyond ASCII: normalize it");
  return count < 0 ? text.slice(Number(count)) : text.slice(0, Number(count));
}

function printf([format, ...args]: readonly unknown[]): string {
  const pieces = typeof format === "string" ? format.split("%s") : [];
  const plain = args.every((arg) => typeof arg === "string") && !pieces.join("").includes("%");
  if (!plain || pieces.length !== args.length + 1) {
    throw unsupported(
      "calls printf with more than one %s for each text: write the parts side by side",
    );
  }
  checkLength([...pieces, ...args].reduce((length, text) => length + text.length, 0));
  return pieces.map((piece, position) => piece + (args[position] ?? "")).join("");
}

/** Without `and` and `or`, which do not evaluate all of their arguments. */
export const FUNCTIONS: Readonly<Record<string, TemplateFunction>> = {
  default: (args) => {
    if (args.length === 0) throw invalid("calls default without a value: add one");
    return isTrue(args[1]) ? args[1] : args[0];
  },
  index,
  normalize: onText(normalize),
  lower: onText((text) => text.toLowerCase()),
  replace: onText(replace),
  trimPrefix: onText((prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimSuffix: onText((suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trunc: taking(["bigint", "string"], truncate),
  printf,
  toString: taking(["any"], print),
  toJson: (args, budget) => taking(["any"], (value) => toJson(value, budget))(args, budget),
  eq: equals,
  ne: taking(["any", "any"], (...args) => !equals(args)),
  not: taking(["any"], (value) => !isTrue(value)),
};
