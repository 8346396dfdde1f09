import { digest } from "../digest.ts";
import { METADATA_FIELDS, type Metadata, type MetadataField } from "../model.ts";
import type { MetadataPatch } from "../observed.ts";
import { compareText, valueOf } from "../string-map.ts";
import type { KeyChange } from "./decision.ts";
import type { Marks } from "./marks.ts";

export const NO_KEYS: Metadata = { labels: {}, annotations: {} };

type Keys<Value> = Record<MetadataField, Record<string, Value>>;

export interface MetadataChange extends KeyChange {
  readonly field: MetadataField;
}

export interface KeyDiff {
  readonly changes: readonly MetadataChange[];
  /** The keys that we will have written then: the value that each displaced, and a digest of ours. */
  readonly written: MetadataPatch;
  readonly digests: Metadata;
}

/** Which differences are acted on. The others stay as they are, and so do their marks. */
export type DiffScope = "all" | "no-removals" | "missing-keys";

/**
 * The changes that bring `present` to `wanted`, touching only keys that we want or once wrote.
 * A value that is already right stays its writer's.
 */
export function diffKeys(
  wanted: Metadata,
  present: Metadata,
  marks?: Marks,
  scope: DiffScope = "all",
): KeyDiff {
  const changes: MetadataChange[] = [];
  const written: Keys<string | null> = { labels: {}, annotations: {} };
  const digests: Keys<string> = { labels: {}, annotations: {} };
  for (const field of METADATA_FIELDS) {
    const wasWritten = (marks?.state.written ?? NO_KEYS)[field];
    const oldDigests = (marks?.copy?.digests ?? NO_KEYS)[field];
    const leaveAlone = (key: string): void => {
      const [displaced, ours] = [valueOf(wasWritten, key), valueOf(oldDigests, key)];
      if (displaced !== undefined) written[field][key] = displaced;
      if (displaced !== undefined && ours !== undefined) digests[field][key] = ours;
    };

    for (const [key, to] of Object.entries(wanted[field])) {
      const from = valueOf(present[field], key) ?? null;
      const displaced = valueOf(wasWritten, key);
      if (scope === "missing-keys" && (from !== null || displaced === undefined)) {
        leaveAlone(key);
      } else if (from !== to || displaced !== undefined) {
        written[field][key] = displaced === undefined ? from : displaced;
        digests[field][key] = digest(to);
        if (from !== to) changes.push({ field, key, from, to });
      }
    }
    for (const [key, displaced] of Object.entries(wasWritten)) {
      if (Object.hasOwn(wanted[field], key)) continue;
      const from = valueOf(present[field], key) ?? null;
      if (scope !== "all") leaveAlone(key);
      else if (from !== displaced && !isAnotherWriters(from, valueOf(oldDigests, key))) {
        changes.push({ field, key, from, to: displaced });
      }
    }
  }
  changes.sort((a, b) => compareText(b.field, a.field) || compareText(a.key, b.key));
  return { changes, written, digests };
}

/** Release 0.1.0 recorded no digests, so under its marks every value counts as ours. */
function isAnotherWriters(value: string | null, ourDigest: string | undefined): boolean {
  return value !== null && ourDigest !== undefined && digest(value) !== ourDigest;
}

export function patchOf(changes: readonly MetadataChange[]): Keys<string | null> {
  const patch: Keys<string | null> = { labels: {}, annotations: {} };
  for (const { field, key, to } of changes) patch[field][key] = to;
  return patch;
}
