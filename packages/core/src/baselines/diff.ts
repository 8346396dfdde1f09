/** How one content differs from another: for a report, and as a patch. */

import { fieldsOf, isFields, same, type Fields } from "../manifests/values.ts";
import type { ObjectKind } from "../model.ts";
import type { ObjectPatch } from "../observed.ts";
import { valueOf } from "../string-map.ts";
import type { Content } from "./entries.ts";
import { OBJECT_KINDS } from "./kinds.ts";
import type { FieldChange } from "./object-entry.ts";

const HIDDEN = "(hidden)";

/** Tools keep a Secret's checksum, or all of it, in its annotations. */
const CONFIDENTIAL_PATH = /^(?:data|metadata\.annotations)\./;

/** These read better whole. */
const ATOMIC_FIELD = /^roleRef$|Selector$/;

export function changesBetween(kind: ObjectKind, from: Content, to: Content): FieldChange[] {
  const changes = fieldChanges(asFields(from), asFields(to), "");
  if (!OBJECT_KINDS[kind].confidential) return changes;
  const hide = (value: unknown): unknown => (value === null ? null : HIDDEN);
  return changes.map((change) =>
    CONFIDENTIAL_PATH.test(change.path)
      ? { path: change.path, from: hide(change.from), to: hide(change.to) }
      : change,
  );
}

/** The first of the changes that the API server would refuse to make in place. */
export function immutableChange(
  kind: ObjectKind,
  present: Content,
  changes: readonly FieldChange[],
): FieldChange | undefined {
  const fields = OBJECT_KINDS[kind].immutable(present.body);
  return changes.find(({ path }) => fields.some((field) => `${path}.`.startsWith(`${field}.`)));
}

export function patchBetween(from: Content, to: Content): ObjectPatch {
  return {
    labels: mergePatch(from.labels, to.labels) as ObjectPatch["labels"],
    annotations: mergePatch(from.annotations, to.annotations) as ObjectPatch["annotations"],
    body: mergePatch(from.body, to.body),
  };
}

function asFields({ labels, annotations, body }: Content): Fields {
  return { metadata: { labels, annotations }, ...body };
}

function differing(from: Fields, to: Fields): [key: string, from: unknown, to: unknown][] {
  return [...new Set([...Object.keys(from), ...Object.keys(to)])]
    .sort()
    .filter((key) => !same(valueOf(from, key), valueOf(to, key)))
    .map((key) => [key, valueOf(from, key) ?? null, valueOf(to, key) ?? null]);
}

function fieldChanges(before: Fields, after: Fields, prefix: string): FieldChange[] {
  return differing(before, after).flatMap(([key, from, to]) =>
    isFields(from ?? to) && !ATOMIC_FIELD.test(key)
      ? fieldChanges(fieldsOf(from), fieldsOf(to), `${prefix}${key}.`)
      : { path: prefix + key, from, to },
  );
}

function mergePatch(before: Fields, after: Fields): Fields {
  return Object.fromEntries(
    differing(before, after).map(([key, from, to]) => [
      key,
      isFields(from) && isFields(to) ? mergePatch(from, to) : to,
    ]),
  );
}
