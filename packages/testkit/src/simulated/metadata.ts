import {
  annotationKeyProblem,
  annotationsSizeProblem,
  labelKeyProblem,
  NAME_LABEL,
  namespaceLabelProblem,
} from "#core";
import type { Metadata, MetadataPatch, ObjectRef, StringMap } from "namespread";
import type { Write } from "./preconditions.ts";
import { badRequest, invalid } from "./refusals.ts";

/** The keys to write; null removes one. */
export type Keys = Partial<MetadataPatch>;

export const NO_KEYS: StringMap = Object.freeze({});

/** The metadata after `keys`, checked as the API server would. An unchanged map is the same object. */
export function mergeMetadata(
  about: ObjectRef,
  before: Metadata | undefined,
  keys: Keys,
): Metadata {
  const isNamespace = about.kind === "Namespace";
  const labels = merge(
    before?.labels ?? NO_KEYS,
    isNamespace ? { ...keys.labels, [NAME_LABEL]: about.name } : (keys.labels ?? NO_KEYS),
    (key, value) => {
      // Only on a namespace do some keys limit their values.
      const problem = namespaceLabelProblem(isNamespace ? key : "", value);
      refuse(about, "labels", key, labelKeyProblem(key) ?? problem);
    },
  );
  const annotations = merge(before?.annotations ?? NO_KEYS, keys.annotations ?? NO_KEYS, (key) =>
    refuse(about, "annotations", key, annotationKeyProblem(key)),
  );
  const tooLong = annotationsSizeProblem(annotations);
  if (tooLong) throw invalid(about, "metadata.annotations", `Too long: they ${tooLong}`);
  return { labels, annotations };
}

/** Records who wrote. A write without a manager leaves the last one on record. */
export function withManager<Item extends object>(item: Item, { manager }: Write): Item {
  return manager === undefined ? item : { ...item, changedBy: manager };
}

function merge(
  before: StringMap,
  changes: MetadataPatch["labels"],
  check: (key: string, value: string) => void,
): StringMap {
  let after: Record<string, string> | undefined;
  for (const [key, value] of Object.entries(changes)) {
    if (value === (Object.hasOwn(before, key) ? before[key] : null)) continue;
    after ??= { ...before };
    if (value === null) {
      delete after[key];
    } else {
      if (typeof value !== "string") throw badRequest(`the value of "${key}" is not a string`);
      check(key, value);
      after[key] = value;
    }
  }
  // Frozen, because callers are handed the stored objects and not copies.
  return after ? Object.freeze(after) : before;
}

function refuse(about: ObjectRef, field: string, key: string, problem: string | undefined): void {
  if (problem) throw invalid(about, `metadata.${field}`, `Invalid value for "${key}": ${problem}`);
}
