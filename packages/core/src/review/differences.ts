/** One line for each label, annotation, life-cycle setting or object field that differs. */

import type { FieldChange, ObjectEntry } from "../baselines/object-entry.ts";
import type { KeyChange } from "../lifecycle/decision.ts";
import { shortened, shortenedPair } from "./text.ts";

interface Subject {
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
}

const OBJECT_SIGNS = { create: "+", adopt: "~", update: "~", replace: "!", delete: "-", none: "~" };

export function keyName({ field, key }: Pick<KeyChange, "field" | "key">): string {
  if (field === "lifecycle") return key;
  return `${field === "labels" ? "label" : "annotation"} ${key}`;
}

/** Such as `~ label tier: "a" -> "b"`. */
export function describeKeyChange(change: KeyChange, valueLength: number): string {
  const quote = (value: string): string =>
    change.field === "lifecycle" ? value : JSON.stringify(value);
  return describeDifference(keyName(change), change.from, change.to, valueLength, quote);
}

/** A line for the object, then one for each of its fields. */
export function describeObjectChange(object: ObjectEntry, valueLength: number): string[] {
  const { kind, name, action, changes } = object;
  const note = action === "replace" ? " (replaced)" : action === "adopt" ? " (adopted)" : "";
  const fields = changes.flatMap((change) => describeFieldChange(change, valueLength));
  return [`${OBJECT_SIGNS[action]} ${kind}/${name}${note}`, ...fields];
}

/** Lists are compared item by item, so that one new subject or rule is one line. */
function describeFieldChange({ path, from, to }: FieldChange, valueLength: number): string[] {
  const line = (name: string, before: string | null, after: string | null): string =>
    describeDifference(name, before, after, valueLength, String);
  const format = (value: unknown): string | null =>
    value === null ? null : formatValue(path, value);
  if ([from, to].every((value) => value === null || Array.isArray(value))) {
    const [before, after] = [from, to].map(
      (items) => new Set((items as unknown[] | null)?.map(format)),
    ) as [Set<string>, Set<string>];
    const lines = [
      ...[...before]
        .filter((item) => !after.has(item))
        .map((item) => line(`${path}[]`, item, null)),
      ...[...after]
        .filter((item) => !before.has(item))
        .map((item) => line(`${path}[]`, null, item)),
    ];
    if (lines.length > 0) return lines;
  }
  const whole = (value: unknown): string | null =>
    Array.isArray(value) ? JSON.stringify(value) : format(value);
  return [line(path, whole(from), whole(to))];
}

/** A binding's subjects and role are written as kubectl names them. */
function formatValue(path: string, value: unknown): string {
  if (path !== "subjects" && path !== "roleRef") return JSON.stringify(value);
  const { kind, name, namespace } = value as Subject;
  return `${kind} ${JSON.stringify(namespace ? `${namespace}:${name}` : name)}`;
}

function describeDifference(
  name: string,
  from: string | null,
  to: string | null,
  valueLength: number,
  quote: (value: string) => string,
): string {
  if (from === null) return `+ ${name}: ${quote(shortened(to ?? "", valueLength))}`;
  if (to === null) return `- ${name}: ${quote(shortened(from, valueLength))}`;
  return `~ ${name}: ${shortenedPair(from, to, valueLength).map(quote).join(" -> ")}`;
}

export function isDifference(line: string): boolean {
  return /^[-+~!] /.test(line);
}
