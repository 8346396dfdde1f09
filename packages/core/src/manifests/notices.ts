/** What the user should hear about valid inputs, in few lines however large the inputs are. */

import { at, type Diagnostic } from "../diagnostics.ts";
import {
  EXPIRES_ANNOTATION,
  isClusterLocalKey,
  LAST_APPLIED,
  NAME_LABEL,
  SKIP_LABELS,
} from "../kubernetes/keys.ts";
import { METADATA_FIELDS, type DeclaredNamespace } from "../model.ts";
import { KARMADA_KEYS } from "../peers/karmada/annotations.ts";
import { compareText } from "../string-map.ts";
import { toError } from "./problem.ts";
import { misspeltKeys } from "./mistakes.ts";
import { listOf } from "../words.ts";

const MAX_LISTED = 10;

/** Keys that come with every export, or that are there to steer placement and not to be copied. */
const EXPECTED_KEYS: ReadonlySet<string> = new Set([
  NAME_LABEL,
  LAST_APPLIED,
  EXPIRES_ANNOTATION,
  ...KARMADA_KEYS,
  ...SKIP_LABELS,
]);

export const countOf = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** One warning for each cluster-local key that files declare, at its first namespace. */
export function localKeyWarnings(namespaces: readonly DeclaredNamespace[]): Diagnostic[] {
  const uses = new Map<string, { first: DeclaredNamespace; field: string; count: number }>();
  for (const namespace of namespaces) {
    if (namespace.origin.line === undefined) continue;
    for (const field of METADATA_FIELDS) {
      for (const key of Object.keys(namespace[field])) {
        const use = uses.get(key);
        if (use) use.count++;
        else uses.set(key, { first: namespace, field, count: 1 });
      }
    }
  }
  const local = [...uses]
    .filter(([key]) => !EXPECTED_KEYS.has(key) && isClusterLocalKey(key))
    .sort(([keyA, a], [keyB, b]) => b.count - a.count || compareText(keyA, keyB));

  const warning = { severity: "warning", code: "cluster-local-key" } as const;
  const warnings = local.slice(0, MAX_LISTED).map(([key, { first, field, count }]): Diagnostic => {
    const others = count > 1 ? ` (also on ${countOf(count - 1, "other namespace")})` : "";
    const message = `${key} belongs to one cluster and is not copied${others}: remove it, or set it with a NamespaceOverlay`;
    return { ...warning, message, ...at(first.origin), field: `metadata.${field}` };
  });
  const rest = local.slice(MAX_LISTED).map(([key]) => key);
  if (rest.length === 0) return warnings;
  const message = `these keys belong to one cluster too, and are not copied: ${listOf(rest, MAX_LISTED)}`;
  return [...warnings, { ...warning, message }];
}

/** Only typed objects get this far: in text, a misspelt key is an error. */
export function misspeltKeyWarnings(namespaces: readonly DeclaredNamespace[]): Diagnostic[] {
  return namespaces.flatMap((namespace) =>
    misspeltKeys(namespace).map((problem) =>
      toError(problem, { ...at(namespace.origin), severity: "warning" }),
    ),
  );
}

export function ignoredNotice(kinds: readonly string[]): Diagnostic[] {
  if (kinds.length === 0) return [];
  const counts = new Map<string, number>();
  for (const kind of kinds.toSorted(compareText)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const listed = listOf(
    [...counts].map(([kind, count]) => `${count} ${kind}`),
    MAX_LISTED,
  );
  const message = `ignored ${countOf(kinds.length, "object")} of other kinds: ${listed}`;
  return [{ severity: "info", code: "ignored-objects", message }];
}
