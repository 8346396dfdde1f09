/** The API server's own checks. Each returns what is wrong, or undefined for a valid value. */

import type { StringMap } from "../model.ts";

const DNS_LABEL = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const WORD = /^[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?$/;
const WORD_RULE =
  "at most 63 letters, digits, '-', '_' or '.', beginning and ending with a letter or digit";
const MAX_ANNOTATION_BYTES = 256 * 1024;

export const POD_SECURITY_LABELS: readonly string[] = ["enforce", "audit", "warn"]
  .flatMap((mode) => [mode, `${mode}-version`])
  .map((name) => `pod-security.kubernetes.io/${name}`);
const POD_SECURITY_LEVEL = /^(?:privileged|baseline|restricted)$/;
const POD_SECURITY_VERSION = /^(?:latest|v1\.(?:0|[1-9]\d*))$/;

const isWord = (text: string): boolean => text.length <= 63 && WORD.test(text);

const isSubdomain = (text: string): boolean =>
  text.length <= 253 && text.split(".").every((part) => DNS_LABEL.test(part));

export function namespaceNameProblem(name: string): string | undefined {
  if (name.length <= 63 && DNS_LABEL.test(name)) return undefined;
  return "must be at most 63 lower-case letters, digits or '-', beginning and ending with a letter or digit";
}

export function objectNameProblem(name: string): string | undefined {
  if (isSubdomain(name)) return undefined;
  return "must be at most 253 lower-case letters, digits, '-' or '.', beginning and ending with a letter or digit";
}

export function labelKeyProblem(key: string): string | undefined {
  const slash = key.indexOf("/");
  if (isWord(key.slice(slash + 1)) && (slash < 0 || isSubdomain(key.slice(0, slash)))) {
    return undefined;
  }
  return `must be ${WORD_RULE}, after an optional lower-case domain and '/'`;
}

export function annotationKeyProblem(key: string): string | undefined {
  return labelKeyProblem(key.toLowerCase());
}

export function labelValueProblem(value: string): string | undefined {
  return value === "" || isWord(value) ? undefined : `must be empty or ${WORD_RULE}`;
}

/** On a namespace, Pod Security admission checks its six labels too, and no others. */
export function namespaceLabelProblem(key: string, value: string): string | undefined {
  if (!POD_SECURITY_LABELS.includes(key)) return labelValueProblem(value);
  if (key.endsWith("-version")) {
    return POD_SECURITY_VERSION.test(value) ? undefined : "must be latest or such as v1.34";
  }
  return POD_SECURITY_LEVEL.test(value) ? undefined : "must be privileged, baseline or restricted";
}

export function annotationsSizeProblem(annotations: StringMap): string | undefined {
  let units = 0;
  for (const key in annotations) units += key.length + (annotations[key] as string).length;
  // No code unit takes more than three bytes, so nearly every map is spared the encoding.
  if (units * 3 <= MAX_ANNOTATION_BYTES) return undefined;
  const bytes = new TextEncoder().encode(Object.entries(annotations).flat().join("")).length;
  if (bytes <= MAX_ANNOTATION_BYTES) return undefined;
  return `take ${bytes} bytes, and Kubernetes allows ${MAX_ANNOTATION_BYTES}`;
}
