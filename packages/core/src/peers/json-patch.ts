/** JSON Patch operations on a namespace's labels and annotations, as edits. */

import * as z from "zod/mini";
import { isClusterLocalKey } from "../kubernetes/keys.ts";
import { printable } from "../manifests/problem.ts";
import { isFields } from "../manifests/values.ts";
import type { Edit, MetadataField } from "../model.ts";
import { sortedEntries } from "../string-map.ts";
import { isWritable } from "./keys.ts";
import type { Notes } from "./reading.ts";

export const patchOperator = z.enum(["add", "remove", "replace"]);

export interface Patch {
  readonly operator: z.output<typeof patchOperator>;
  readonly path: string;
  readonly value?: unknown;
  readonly notes: Notes;
}

/** An overlay's template for a value that holds the tool's variables, or else undefined. */
type ToTemplate = (value: string, notes: Notes) => string | undefined;

const METADATA_PATH = /^\/metadata\/(labels|annotations)(?:\/(.*))?$/s;

export const ONLY_METADATA =
  "cannot be applied: only whole labels and annotations of a namespace are written";

export function patchEdits(patches: readonly Patch[], toTemplate?: ToTemplate): Edit[] {
  const removedMaps = new Set<MetadataField>();
  return patches.flatMap((patch): Edit[] => {
    const match = METADATA_PATH.exec(patch.path);
    if (!match) {
      patch.notes.at("path").unsupported(ONLY_METADATA);
      return [];
    }
    const [, field, pointer] = match as unknown as [string, MetadataField, string?];
    if (pointer === undefined) {
      removedMaps[patch.operator === "remove" ? "add" : "delete"](field);
      return mapPatch(field, patch, toTemplate);
    }
    if (!pointer.includes("/") && !removedMaps.has(field)) {
      const key = pointer.replaceAll("~1", "/").replaceAll("~0", "~");
      return keyPatch(field, key, patch, toTemplate);
    }
    const remedy = removedMaps.has(field) ? "it was removed" : "write a / in a key as ~1";
    const problem = `patches ${printable(patch.path)}, whose parent is missing: ${remedy}`;
    return [{ field, op: "fail", problem }];
  });
}

function mapPatch(field: MetadataField, patch: Patch, toTemplate?: ToTemplate): Edit[] {
  const clear: Edit = { field, op: "clear" };
  const notes = patch.notes.at("value");
  if (patch.operator === "remove") return [clear];
  if (!isFields(patch.value)) {
    notes.invalid("must be a mapping of keys to text");
    return [];
  }
  const edits = sortedEntries(patch.value).flatMap(([key, value]) =>
    setTo(field, key, value, notes.at(key), toTemplate),
  );
  return [clear, ...edits];
}

function keyPatch(
  field: MetadataField,
  key: string,
  { operator: op, value, notes }: Patch,
  toTemplate?: ToTemplate,
): Edit[] {
  // A cluster-local key is never among those copied, so its absence shows nothing.
  const strict = isClusterLocalKey(key) ? undefined : true;
  if (op === "remove") return [{ field, op, key, strict }];
  return setTo(field, key, value, notes, toTemplate).flatMap((edit): Edit[] => {
    if (op !== "replace" || !strict) return [edit];
    // A template always sets its key, so a replacement before it checks that the key is there.
    return [{ ...edit, op, strict }, ...(edit.op === "template" ? [edit] : [])];
  });
}

function setTo(
  field: MetadataField,
  key: string,
  value: unknown,
  notes: Notes,
  toTemplate?: ToTemplate,
): (Edit & { op: "set" | "template" })[] {
  if (typeof value !== "string") {
    notes.invalid("needs text as its value: quote it");
    return [];
  }
  const template = toTemplate?.(value, notes);
  if (!isWritable(field, key, template ? undefined : value, notes)) return [];
  return [
    template ? { field, op: "template", key, value: template } : { field, op: "set", key, value },
  ];
}
