import { METADATA_FIELDS, type Metadata, type MetadataField } from "../model.ts";
import type { MetadataPatch } from "../observed.ts";
import { compareText, valueOf } from "../string-map.ts";
import type { KeyChange } from "./decision.ts";

export const NO_KEYS: Metadata = { labels: {}, annotations: {} };

type Keys = Record<MetadataField, Record<string, string | null>>;

/**
 * The changes that bring `present` to `wanted`, touching only keys that we want or once wrote,
 * and the keys that we will have written then. A value that is already right stays its writer's.
 */
export function diffKeys(
  wanted: Metadata,
  present: Metadata,
  wasWritten: MetadataPatch,
  keepKeys: boolean,
): { changes: KeyChange[]; written: MetadataPatch } {
  const changes: KeyChange[] = [];
  const written: Keys = { labels: {}, annotations: {} };
  for (const field of METADATA_FIELDS) {
    for (const [key, to] of Object.entries(wanted[field])) {
      const from = valueOf(present[field], key) ?? null;
      const displaced = valueOf(wasWritten[field], key);
      if (displaced !== undefined) written[field][key] = displaced;
      else if (from !== to) written[field][key] = from;
      if (from !== to) changes.push({ field, key, from, to });
    }
    for (const [key, displaced] of Object.entries(wasWritten[field])) {
      if (Object.hasOwn(wanted[field], key)) continue;
      const from = valueOf(present[field], key) ?? null;
      if (keepKeys) written[field][key] = displaced;
      else if (from !== displaced) changes.push({ field, key, from, to: displaced });
    }
  }
  changes.sort((a, b) => compareText(b.field, a.field) || compareText(a.key, b.key));
  return { changes, written };
}

export function patchOf(changes: readonly KeyChange[]): Keys {
  const patch: Keys = { labels: {}, annotations: {} };
  for (const { field, key, to } of changes) if (field !== "lifecycle") patch[field][key] = to;
  return patch;
}
