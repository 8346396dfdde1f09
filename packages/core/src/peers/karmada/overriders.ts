/** Karmada's overriders as edits. */

import * as z from "zod/mini";
import { isClusterLocalKey } from "../../kubernetes/keys.ts";
import { unread } from "../../manifests/fields.ts";
import { METADATA_FIELDS, type Edit, type MetadataField } from "../../model.ts";
import { sortedEntries } from "../../string-map.ts";
import { ONLY_METADATA, patchEdits, patchOperator as operator } from "../json-patch.ts";
import { isWritable } from "../keys.ts";
import { anyTextMap, type Notes } from "../reading.ts";

const keyOverriders = z.optional(
  z.array(z.strictObject({ operator, value: z.optional(anyTextMap) })),
);

const patch = z.strictObject({ path: z.string(), operator, value: unread });

export const overriders = z.strictObject({
  labelsOverrider: keyOverriders,
  annotationsOverrider: keyOverriders,
  fieldOverrider: z.optional(z.array(z.object({ fieldPath: z.string() }))),
  plaintext: z.optional(z.array(patch)),
  // These reach only into containers.
  imageOverrider: unread,
  commandOverrider: unread,
  argsOverrider: unread,
});

type Operator = z.output<typeof operator>;

/** With `everyKind`, the policy selects no kind, so paths outside `metadata` are for workloads. */
export function toEdits(
  given: z.output<typeof overriders>,
  everyKind: boolean,
  notes: Notes,
): Edit[] {
  const isOurs = (path: string): boolean => !everyKind || path.startsWith("/metadata");
  const byKey = METADATA_FIELDS.flatMap((field) =>
    (given[`${field}Overrider`] ?? []).flatMap(({ operator: op, value = {} }, index) =>
      sortedEntries(value).flatMap(([key, text]) =>
        keyEdit(field, op, key, text, notes.at(`${field}Overrider`, index, "value", key)),
      ),
    ),
  );
  for (const [index, { fieldPath }] of (given.fieldOverrider ?? []).entries()) {
    if (isOurs(fieldPath)) notes.at("fieldOverrider", index).unsupported(ONLY_METADATA);
  }
  const patches = (given.plaintext ?? [])
    .map((step, index) => ({ ...step, notes: notes.at("plaintext", index) }))
    .filter(({ path }) => isOurs(path));
  return [...byKey, ...patchEdits(patches)];
}

function keyEdit(
  field: MetadataField,
  op: Operator,
  key: string,
  value: string,
  notes: Notes,
): Edit[] {
  if (op === "remove") return [{ field, op, key }];
  if (!isWritable(field, key, value, notes)) return [];
  if (op === "replace" && isClusterLocalKey(key)) {
    notes.ineffective("belongs to one cluster, so no declared value is there to replace: use add");
  }
  return [{ field, op: op === "add" ? "set" : op, key, value }];
}
