/** Well-formed values that would silently not do what their author meant. */

import { EXPIRES_ANNOTATION, PROTECT_LABEL, SKIP_LABELS } from "../kubernetes/keys.ts";
import { POD_SECURITY_LABELS } from "../kubernetes/syntax.ts";
import { METADATA_FIELDS, type Metadata, type MetadataField } from "../model.ts";
import { nearest, printable, type Problem } from "./problem.ts";

const STEERING_KEYS = [PROTECT_LABEL, ...SKIP_LABELS, EXPIRES_ANNOTATION];

/** Keys of a Namespace that were meant to protect, hold back, expire or secure it, and do not. */
export function misspeltKeys(namespace: Metadata): Problem[] {
  const problems: Problem[] = [];
  for (const field of METADATA_FIELDS) {
    for (const key of Object.keys(namespace[field])) {
      // This one protects as an annotation too.
      if (key === PROTECT_LABEL) continue;
      const meant = meantKey(key) ?? (field === "labels" ? meantPodSecurityLabel(key) : undefined);
      const place = meant === EXPIRES_ANNOTATION ? "annotation" : "label";
      if (!meant || meant in namespace[`${place}s`]) continue;
      const message = `has no effect: did you mean the ${place} ${meant}?`;
      problems.push({ code: "misspelt-key", path: ["metadata", field, key], message });
    }
  }
  return problems;
}

function meantKey(key: string): string | undefined {
  // Spares nearly every key the edit distance.
  if (!/namespread|skip|protect|propagation|expir/i.test(key)) return undefined;
  const stem = /^namespread\b.*(skip|protect|expir)/.exec(key.toLowerCase())?.[1];
  return nearest(key, STEERING_KEYS) ?? (stem && STEERING_KEYS.find((it) => it.includes(stem)));
}

/** The API server accepts an unknown key under Pod Security's prefix, and enforces nothing. */
function meantPodSecurityLabel(key: string): string | undefined {
  if (!key.startsWith("pod-security.kubernetes.io/") || POD_SECURITY_LABELS.includes(key)) {
    return undefined;
  }
  return nearest(key, POD_SECURITY_LABELS);
}

export function misspeltLabelProblem(key: string): string | undefined {
  const meant = meantPodSecurityLabel(key);
  return meant && `has no effect: did you mean ${meant}?`;
}

/** No label can hold a `$`. An annotation can, so there only a near miss counts. */
export function mistypedReference(field: MetadataField, value: string): string | undefined {
  for (const [text, word = ""] of value.matchAll(/\$[({](\w*)[^(){}$]*[)}]?/g)) {
    const subject = nearest(word, ["cluster", "namespace"]);
    if (text.startsWith(`$(${subject}.`)) continue;
    if (field === "annotations" && !(subject && text.startsWith(`$(${word}.`))) continue;
    const meant = subject ?? "cluster";
    return `${printable(text)} is no reference: use $(${meant}.name), $(${meant}.labels.KEY) or $(${meant}.annotations.KEY)`;
  }
  return undefined;
}
