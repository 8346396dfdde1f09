/** Whose an object is, and whether it is as a baseline wants it. */

import { isDeepStrictEqual } from "node:util";
import type { MetadataPatch, ObjectBody, ObjectKind, ObservedObject } from "namespread";
import type { Listed } from "../samples.ts";
import { annotationIn } from "./marks.ts";
import type { Terms } from "./placement.ts";

export const MANAGED = "namespread.dev/managed";
export const OBJECT_MARK = "namespread.dev/object";

/** An object on a cluster, or its absence. */
export type ObjectState = ObservedObject | undefined;

export interface ObjectMark {
  readonly origin: "created" | "adopted";
  readonly kind: string;
  readonly name: string;
  /** The UID of its copy. */
  readonly copy: string;
}

/** Of these we own only the entries that we wrote; of the others, the whole body. */
export const isShared = (kind: ObjectKind): boolean => kind === "ConfigMap" || kind === "Secret";

/** A binding waits for these. */
export const restricts = ({ kind }: Listed): boolean =>
  kind === "ResourceQuota" || kind === "LimitRange" || kind === "NetworkPolicy";

export function objectMarkIn(marked: Partial<MetadataPatch> | undefined): ObjectMark | undefined {
  return annotationIn(marked, OBJECT_MARK) as ObjectMark | undefined;
}

export function ourObjectMark(object: ObjectState, copyUid: string): ObjectMark | undefined {
  const mark = objectMarkIn(object);
  return mark?.copy === copyUid ? mark : undefined;
}

export const entriesOf = (body: ObjectBody) => (body["data"] ?? {}) as Record<string, unknown>;

export const subjectsOf = (body: ObjectBody): string[] =>
  ((body["subjects"] ?? []) as { name: string }[]).map(({ name }) => name);

export function hasBody(body: ObjectBody, wanted: Listed): boolean {
  if (!isShared(wanted.kind)) return isDeepStrictEqual(body, wanted.body);
  const entries = entriesOf(body);
  return Object.entries(entriesOf(wanted.body)).every(([key, value]) => entries[key] === value);
}

export const isInSync = (object: ObjectState, wanted: Listed, copyUid: string): boolean =>
  Boolean(object && !object.terminating && ourObjectMark(object, copyUid)) &&
  hasBody((object as ObservedObject).body, wanted);

/** For an object that is not ours. One with the marks of another copy was restored from it. */
export function mayAdoptObject(object: ObservedObject, wanted: Listed, terms: Terms): boolean {
  if (objectMarkIn(object) || terms.adoption === "Always") return true;
  const data = { ...entriesOf(wanted.body), ...entriesOf(object.body) };
  const merged = isShared(wanted.kind) ? { data } : object.body;
  return terms.adoption === "IfCompatible" && hasBody(merged, wanted);
}

/** No patch can make it so, since a binding's role cannot be changed. */
export const needsReplacing = (object: ObservedObject, wanted: Listed): boolean =>
  !isDeepStrictEqual(object.body["roleRef"], wanted.body["roleRef"]);

/** The result of a JSON merge patch. */
export function patched(target: unknown, patch: unknown): unknown {
  if (typeof patch !== "object" || patch === null || Array.isArray(patch)) return patch;
  const result: Record<string, unknown> = { ...(target as object | undefined) };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value);
  }
  return result;
}
