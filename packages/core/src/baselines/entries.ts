/**
 * The parts of an object that can have different writers: each label and annotation and, except in
 * a guardrail, each key of a map, each named item of a list and each other field.
 */

import { addTo } from "../lists.ts";
import { fieldsOf, isFields, same, textOf } from "../manifests/values.ts";
import type { Metadata, ObjectBody, ObjectKind, StringMap } from "../model.ts";
import type { NewObject } from "../observed.ts";
import { OBJECT_KINDS } from "./kinds.ts";
import { withoutGeneratedSecrets } from "./platform.ts";

/** What an object holds, with its body normalised. */
export interface Content extends Metadata {
  readonly body: ObjectBody;
}

export const NO_CONTENT: Content = { labels: {}, annotations: {}, body: {} };

interface Entry {
  readonly field: string;
  readonly key?: string;
  readonly value: unknown;
}

export function normalized({ kind, labels, annotations, body }: NewObject): Content {
  return { labels, annotations, body: OBJECT_KINDS[kind].normalize(body) };
}

/** By ID, such as `labels.team`, `data.token`, `imagePullSecrets.registry` or `immutable`. */
function entriesOf(kind: ObjectKind, { labels, annotations, body }: Content): Map<string, Entry> {
  const fields = { labels, annotations, ...(!OBJECT_KINDS[kind].guardrail && body) };
  const entries = Object.entries<unknown>(fields).flatMap(([field, content]): Entry[] => {
    if (Array.isArray(content)) {
      return content.map((value) => ({ field, key: textOf(fieldsOf(value)["name"]), value }));
    }
    if (!isFields(content)) return [{ field, value: content }];
    return Object.entries(content).map(([key, value]) => ({ field, key, value }));
  });
  return new Map(
    entries.map((it) => [it.key === undefined ? it.field : `${it.field}.${it.key}`, it]),
  );
}

function assemble(entries: Iterable<Entry>): Content {
  const fields = new Map<string, Entry[]>();
  for (const entry of entries) addTo(fields, entry.field, entry);
  const { labels, annotations, ...body } = Object.fromEntries(
    Array.from(fields, ([field, parts]) => [field, fieldValue(parts)]),
  );
  return {
    labels: (labels ?? {}) as StringMap,
    annotations: (annotations ?? {}) as StringMap,
    body,
  };
}

function fieldValue(parts: readonly Entry[]): unknown {
  const [first] = parts;
  if (first?.key === undefined) return first?.value;
  if (isFields(first.value)) return parts.map(({ value }) => value);
  return Object.fromEntries(parts.map(({ key, value }) => [key, value]));
}

export function entryIds(kind: ObjectKind, content: Content): string[] {
  return [...entriesOf(kind, content).keys()].sort();
}

/**
 * What the object holds once it has the wanted content, and which entries are ours then. Those of
 * other writers stay, and a value that is already right stays its writer's.
 */
export function merge(
  kind: ObjectKind,
  present: Content,
  wanted: Content,
  written: readonly string[],
  keepUnwanted = false,
): { content: Content; written: string[] } {
  const entries = entriesOf(kind, present);
  const wantedEntries = entriesOf(kind, wanted);
  const ours = new Set(written);
  for (const id of keepUnwanted ? [] : written) {
    if (wantedEntries.has(id)) continue;
    entries.delete(id);
    ours.delete(id);
  }
  for (const [id, entry] of wantedEntries) {
    if (!same(entries.get(id)?.value, entry.value)) ours.add(id);
    entries.set(id, entry);
  }
  const content = assemble(entries.values());
  return {
    content: OBJECT_KINDS[kind].guardrail ? { ...content, body: wanted.body } : content,
    written: [...ours].sort(),
  };
}

/** Whether deleting the object would lose more than these entries, flags and metadata. */
export function holdsOtherData(
  { kind, name }: Pick<NewObject, "kind" | "name">,
  { body }: Content,
  ids: readonly string[],
): boolean {
  const known = new Set(ids);
  const data = { ...NO_CONTENT, body: withoutGeneratedSecrets(name, body) };
  return [...entriesOf(kind, data)].some(([id, { key }]) => key !== undefined && !known.has(id));
}
