import type { DeclaredObject } from "../model.ts";
import { compareText } from "../string-map.ts";
import type { Content } from "./entries.ts";
import { OBJECT_KIND_NAMES, OBJECT_KINDS } from "./kinds.ts";

/** An object as one copy should hold it: references are filled in, and the body is normalised. */
export interface DesiredObject extends DeclaredObject {
  /** The name of the baseline that wants it. */
  readonly baseline: string;
}

export function desiredFrom(object: DeclaredObject, baseline: string): DesiredObject {
  const { kind, name, labels, annotations, origin } = object;
  const body = OBJECT_KINDS[kind].normalize(object.body());
  return { kind, name, labels, annotations, body: () => body, origin, baseline };
}

/** Names an object within its namespace. */
export type Named = Pick<DeclaredObject, "kind" | "name">;

export function idOf({ kind, name }: Named): string {
  return `${kind}/${name}`;
}

export function byKindAndName(a: Named, b: Named): number {
  const kinds = OBJECT_KIND_NAMES.indexOf(a.kind) - OBJECT_KIND_NAMES.indexOf(b.kind);
  return kinds || compareText(a.name, b.name);
}

export function desiredContent({ labels, annotations, body }: DesiredObject): Content {
  return { labels, annotations, body: body() };
}
