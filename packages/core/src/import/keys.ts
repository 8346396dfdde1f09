import type { Diagnostic } from "../diagnostics.ts";
import { isClusterLocalKey } from "../kubernetes/keys.ts";
import { namespaceLabelProblem } from "../kubernetes/syntax.ts";
import type { Marks } from "../lifecycle/marks.ts";
import { METADATA_FIELDS, type Metadata, type MetadataField } from "../model.ts";
import type { MetadataPatch } from "../observed.ts";
import { isTemplate } from "../placement/template.ts";
import { valueOf } from "../string-map.ts";
import { addTo } from "../lists.ts";
import { blocksOf, type Block } from "./grouping.ts";

type Exception = readonly [field: MetadataField, key: string, value: string | null];

const CLUSTER_NAME = "$(cluster.name)";

/** A cluster-local key that we wrote stays in, or applying the import would remove it. */
export function importedKeys(copy: Metadata, marks: Marks | undefined): Metadata {
  const keysOf = (field: MetadataField): Metadata[MetadataField] =>
    Object.fromEntries(
      Object.entries(copy[field]).filter(
        ([key]) =>
          !isClusterLocalKey(key) || (marks && Object.hasOwn(marks.state.written[field], key)),
      ),
    );
  return { labels: keysOf("labels"), annotations: keysOf("annotations") };
}

/** Splits what copies look like into what a Namespace declares and what overlays add. */
export class KeySplitter {
  readonly diagnostics: Diagnostic[] = [];
  /** The copies on which each exception holds. */
  readonly #exceptions = new Map<string, [namespace: string, cluster: string][]>();

  /** Returns the values that most copies share; the rest become exceptions. */
  split(namespace: string, copies: ReadonlyMap<string, Metadata>): Metadata {
    const entries = [...copies];
    const declared: Record<MetadataField, Record<string, string>> = { labels: {}, annotations: {} };
    for (const field of METADATA_FIELDS) {
      for (const key of new Set(entries.flatMap(([, copy]) => Object.keys(copy[field])).sort())) {
        const values = entries.map(([, copy]) => valueOf(copy[field], key) ?? null);
        const usual = isClusterLocalKey(key) ? null : majority(values);
        if (
          values.some((value) => value !== null && !isWritable(field, key, value, value === usual))
        ) {
          const message = `${namespace} is imported without ${key}, whose value a manifest cannot hold. The key stays as it is.`;
          this.diagnostics.push({ severity: "warning", code: "key-left-out", namespace, message });
          continue;
        }
        if (usual !== null) declared[field][key] = usual;
        for (const [index, [cluster]] of entries.entries()) {
          const value = values[index] ?? null;
          if (value === usual) continue;
          const exception: Exception = [field, key, value === cluster ? CLUSTER_NAME : value];
          addTo(this.#exceptions, JSON.stringify(exception), [namespace, cluster]);
        }
      }
    }
    return declared;
  }

  /** Exceptions that hold on the same copies share an overlay. */
  overlays(): (Block & { readonly keys: Partial<MetadataPatch> })[] {
    const overlays = new Map<
      string,
      Block & { keys: Partial<Record<MetadataField, Record<string, string | null>>> }
    >();
    for (const [exception, copies] of this.#exceptions) {
      const [field, key, value] = JSON.parse(exception) as Exception;
      for (const block of blocksOf(copies)) {
        const id = JSON.stringify(block);
        const overlay = overlays.get(id) ?? { ...block, keys: {} };
        (overlay.keys[field] ??= {})[key] = value;
        overlays.set(id, overlay);
      }
    }
    return [...overlays.values()];
  }
}

/** An overlay would read a reference where the cluster has plain text. */
function isWritable(field: MetadataField, key: string, value: string, declared: boolean): boolean {
  if (field === "labels") return namespaceLabelProblem(key, value) === undefined;
  return declared || !isTemplate(value);
}

function majority(values: readonly (string | null)[]): string | null {
  const counts = new Map<string | null, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].find(([, count]) => count > values.length / 2)?.[0] ?? null;
}
