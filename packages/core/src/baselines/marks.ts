/** What we must remember of an object, written on the object itself. It holds no value of it. */

import * as z from "zod/mini";
import { OBJECT_ANNOTATION, OBJECT_LABEL } from "../kubernetes/keys.ts";
import { memoize } from "../memoize.ts";
import type { NewObject, ObservedObject } from "../observed.ts";
import { desiredContent, type DesiredObject, type Named } from "./desired-object.ts";
import { entryIds, type Content } from "./entries.ts";

export interface ObjectMarks {
  readonly origin: "created" | "adopted";
  /** The IDs of the entries that we wrote. */
  readonly entries: readonly string[];
}

export type ObjectOwnership =
  /** A `restored` object bears our marks for its kind and name, but from another copy. */
  | { readonly by: "us" | "restored"; readonly marks: ObjectMarks }
  | { readonly by: "nobody" | "newer-version"; readonly marks?: undefined };

const VERSION = 1;

const storedMarks = z.object({
  v: z.literal(VERSION),
  origin: z.enum(["created", "adopted"]),
  kind: z.string(),
  name: z.string(),
  entries: z.array(z.string()),
  copy: z.string(),
});

/** Kubernetes creates this account in every namespace, so it is never ours alone. */
export function isSharedAccount({ kind, name }: Named): boolean {
  return kind === "ServiceAccount" && name === "default";
}

export function objectOwnership(
  object: ObservedObject,
  copyUid: string | undefined,
): ObjectOwnership {
  const json = parseJson(object.annotations[OBJECT_ANNOTATION]);
  if (typeof json?.v === "number" && json.v > VERSION) return { by: "newer-version" };
  const { data } = storedMarks.safeParse(json);
  if (data?.kind !== object.kind || data.name !== object.name) return { by: "nobody" };
  return { by: data.copy === copyUid ? "us" : "restored", marks: data };
}

/** The marks, where the object is ours in this copy. */
export function ourObjectMarks(
  object: ObservedObject,
  copyUid: string | undefined,
): ObjectMarks | undefined {
  const { by, marks } = objectOwnership(object, copyUid);
  return by === "us" ? marks : undefined;
}

function parseJson(text = "null"): { readonly v?: unknown } | null {
  try {
    return JSON.parse(text) as { readonly v?: unknown } | null;
  } catch {
    return null;
  }
}

/** The copy's UID comes last, so that all copies share the text before it. */
function marksPrefix({ kind, name }: Named, { origin, entries }: ObjectMarks): string {
  return JSON.stringify({ v: VERSION, origin, kind, name, entries }).slice(0, -1);
}

const withCopy = (prefix: string, copyUid: string): string =>
  `${prefix},"copy":${JSON.stringify(copyUid)}}`;

const newObjectPrefix = memoize((desired: DesiredObject) =>
  marksPrefix(desired, {
    origin: isSharedAccount(desired) ? "adopted" : "created",
    entries: entryIds(desired.kind, desiredContent(desired)),
  }),
);

/** Canonical: equal marks give equal text. */
export function formatObjectMarks(object: Named, marks: ObjectMarks, copyUid: string): string {
  return withCopy(marksPrefix(object, marks), copyUid);
}

export function newObjectMarks(desired: DesiredObject, copyUid: string): string {
  return withCopy(newObjectPrefix(desired), copyUid);
}

export function withMarks({ labels, annotations, body }: Content, marks: string): Content {
  return {
    labels: { ...labels, [OBJECT_LABEL]: "true" },
    annotations: { ...annotations, [OBJECT_ANNOTATION]: marks },
    body,
  };
}

export function withoutMarks(content: Content): Content {
  const { [OBJECT_LABEL]: _label, ...labels } = content.labels;
  const { [OBJECT_ANNOTATION]: _marks, ...annotations } = content.annotations;
  return { labels, annotations, body: content.body };
}

export function newObject(desired: DesiredObject, namespace: string, copyUid: string): NewObject {
  const content = withMarks(desiredContent(desired), newObjectMarks(desired, copyUid));
  return { kind: desired.kind, namespace, name: desired.name, ...content };
}
