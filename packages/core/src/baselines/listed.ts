/** The objects that a baseline lists. Their string values may hold `$(...)` references. */

import { OBJECT_ANNOTATION, OBJECT_LABEL } from "../kubernetes/keys.ts";
import type { Path, Problem } from "../manifests/problem.ts";
import { mistypedReference } from "../manifests/mistakes.ts";
import { fieldsOf, isFields, type Fields } from "../manifests/values.ts";
import { METADATA_FIELDS } from "../model.ts";
import { isTemplate, templateProblem } from "../placement/template.ts";
import { objectProblems } from "./read.ts";

/** Deeper than any field of these kinds. */
const MAX_DEPTH = 12;

const BAD_REFERENCE =
  "holds a malformed reference: use such as $(cluster.name) or $(namespace.labels.KEY)";

/** Every string value, with its path. */
export function stringsIn(value: unknown, path: Path = []): [Path, string][] {
  if (typeof value === "string") return [[path, value]];
  if (path.length > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item, i) => stringsIn(item, [...path, i]));
  if (!isFields(value)) return [];
  return Object.entries(value).flatMap(([key, item]) => stringsIn(item, [...path, key]));
}

/** What is wrong with a baseline's list. A value with a reference is checked once it is filled in. */
export function listedProblems(objects: readonly Fields[]): Problem[] {
  const seen = new Set<string>();
  return objects.flatMap((object, index) => {
    const problems = [...referenceProblems(object), ...metadataProblems(object)];
    const id = JSON.stringify([object["kind"], fieldsOf(object["metadata"])["name"]]);
    if (problems.length === 0 && seen.has(id)) {
      const message = "is the name of an earlier object of this kind: keep one of the two";
      problems.push({ code: "duplicate-object", path: ["metadata", "name"], message });
    }
    seen.add(id);
    return problems.map((problem) => ({ ...problem, path: [index, ...problem.path] }));
  });
}

function referenceProblems(object: Fields): Problem[] {
  const { apiVersion: _apiVersion, kind, ...content } = object;
  const strings = stringsIn(content);
  const templates = new Set(
    strings.filter(([, value]) => isTemplate(value)).map(([path]) => JSON.stringify(path)),
  );
  const certain = objectProblems(object).filter(
    ({ code, path }) => code !== "invalid-value" || !templates.has(JSON.stringify(path)),
  );
  if (certain.length > 0) return certain;
  return strings.flatMap(([path, value]) => {
    const message = mistypedReference("annotations", value) ?? templateProblem(value);
    if (message === undefined) return [];
    // Those messages quote the value.
    return { code: "invalid-value", path, message: kind === "Secret" ? BAD_REFERENCE : message };
  });
}

function metadataProblems(object: Fields): Problem[] {
  const metadata = fieldsOf(object["metadata"]);
  const problems: Problem[] = [];
  const refuse = (message: string, ...path: Path): void => {
    problems.push({ code: "invalid-value", path: ["metadata", ...path], message });
  };
  if ((metadata["namespace"] ?? "$(namespace.name)") !== "$(namespace.name)") {
    refuse(
      "cannot be set, since the object goes into every selected namespace: remove it",
      "namespace",
    );
  }
  for (const field of METADATA_FIELDS) {
    for (const key of [OBJECT_LABEL, OBJECT_ANNOTATION]) {
      if (key in fieldsOf(metadata[field]))
        refuse("is set by namespread alone: remove it", field, key);
    }
  }
  return problems;
}
