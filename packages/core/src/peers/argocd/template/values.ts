/**
 * Parameters, and Go's view of them. What is missing is `undefined`. A whole number in a template
 * is a `bigint`, since Go keeps it apart from the floats that YAML and JSON give.
 */

import { isFields, type Fields } from "../../../manifests/values.ts";
import { sortedEntries, valueOf } from "../../../string-map.ts";
import { ExpansionError, unsupported, type Budget } from "../../expansion.ts";

/** What a generator yields for one application. */
export type Parameters = Fields;

const OF_STRINGS = Symbol("of strings");

/** Marks what Go holds as `map[string]string` or `[]string`, whose missing entries are empty text. */
export function ofStrings<Value extends object>(value: Value): Value {
  return Object.assign(value, { [OF_STRINGS]: true });
}

export const isOfStrings = (value: object): boolean => OF_STRINGS in value;

/** A parameter that we cannot render holds its error, which counts only once something reads it. */
export function orError(render: () => string): string | ExpansionError {
  try {
    return render();
  } catch (error) {
    if (error instanceof ExpansionError && error.finding.code === "unsupported-field") return error;
    throw error;
  }
}

export function known(value: unknown): unknown {
  if (value instanceof ExpansionError) throw value;
  return value;
}

export const entryOf = (map: Fields, key: string): unknown => known(valueOf(map, key));

export const isMap = (value: unknown): value is Fields =>
  isFields(value) && !(value instanceof ExpansionError);

export function isTrue(value: unknown): boolean {
  return typeof value === "object" && value ? Object.keys(value).length > 0 : Boolean(value);
}

/** As Go's `%v` does. */
export function print(value: unknown): string {
  switch (typeof known(value)) {
    case "number":
      return printFloat(value as number);
    case "undefined":
      return "<nil>";
    case "object":
      if (value === null) return "<nil>";
      throw unsupported("prints a whole list or mapping: name one of its entries");
    default:
      return String(value);
  }
}

function printFloat(value: number): string {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(value);
  return value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

/** With sorted keys, so that equal values give equal text. */
export function toJson(root: unknown, budget: Budget): string {
  const json = JSON.stringify(root ?? null, (key, value: unknown) => {
    budget.spendOnText(key.length + (typeof known(value) === "string" ? String(value).length : 0));
    if (typeof value === "bigint") return Number(value);
    return isFields(value) ? Object.fromEntries(sortedEntries(value)) : value;
  });
  return json.replace(/[<>&]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
}
