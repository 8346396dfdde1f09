/** Reads the objects that a baseline lists, and those among the inputs that it may include. */

import * as z from "zod/mini";
import { isClusterLocalKey } from "../kubernetes/keys.ts";
import { metadataFields, text, unread } from "../manifests/fields.ts";
import { suggest, type Problem } from "../manifests/problem.ts";
import { validate, type Checked } from "../manifests/validate.ts";
import { fieldsOf, textOf, type Fields } from "../manifests/values.ts";
import { memoize } from "../memoize.ts";
import type { DeclaredObject, ObjectBody, ObjectKind, Origin, StringMap } from "../model.ts";
import { OBJECT_KIND_NAMES, OBJECT_KINDS, type KindInfo } from "./kinds.ts";
import { isMadeByPlatform, withoutGeneratedSecrets } from "./platform.ts";
import { dataKeyProblem } from "./schemas.ts";

export interface IncludedObject extends DeclaredObject {
  /** Its labels before those of its own cluster were dropped. An include's selector reads these. */
  readonly sourceLabels?: StringMap;
}

/** Undefined for a kind that no baseline may hold. */
export function objectKindOf(type: {
  readonly group: string;
  readonly kind: string;
}): ObjectKind | undefined {
  return OBJECT_KIND_NAMES.find(
    (kind) => kind === type.kind && OBJECT_KINDS[kind].group === type.group,
  );
}

/** The schema of a whole manifest of one kind. */
export const manifestSchema = memoize(({ apiVersion, schema, nameProblem }: KindInfo) =>
  z.strictObject({
    apiVersion: z.literal(apiVersion),
    kind: z.string(),
    metadata: z.strictObject({ name: text(nameProblem), ...metadataFields }),
    ...schema.shape,
    status: unread,
  }),
);

/** What is wrong with a manifest. No problem quotes a value. */
export function objectProblems(object: Fields): readonly Problem[] {
  const kind = OBJECT_KIND_NAMES.find((known) => known === object["kind"]);
  if (!kind) {
    const remedy = suggest(textOf(object["kind"]), OBJECT_KIND_NAMES);
    const message = `is not a kind that a baseline can hold: ${remedy}`;
    return [{ code: "unsupported-kind", path: ["kind"], message }];
  }
  const info = OBJECT_KINDS[kind];
  const { problems = [] } = validate(manifestSchema(info), object, () => undefined);
  return info.confidential ? problems.map(withoutMalformedKey) : problems;
}

/** In `{password:hunter2}`, YAML reads the value as a part of the key. */
function withoutMalformedKey(problem: Problem): Problem {
  const { path } = problem;
  if (path[0] === "metadata" || !dataKeyProblem(String(path.at(-1)))) return problem;
  const message = "has a malformed key: write each entry as key: value, with a space";
  return { ...problem, path: path.slice(0, -1), message };
}

/** The parts of a checked manifest that are copied. */
export function contentOf(object: Fields): Omit<DeclaredObject, "origin"> {
  const { apiVersion: _apiVersion, status: _status, kind, metadata, ...fields } = object;
  const { name, labels, annotations } = fieldsOf(metadata);
  // Copies, so that the caller may go on changing its own object.
  const body: ObjectBody = structuredClone(fields);
  return {
    kind: kind as ObjectKind,
    name: textOf(name),
    labels: { ...(labels as StringMap) },
    annotations: { ...(annotations as StringMap) },
    body: () => body,
  };
}

/**
 * An object among the inputs, without what belongs to the cluster that it came from. Undefined for
 * one that is never copied.
 *
 * An object that bears our marks is read like any other, without them. We write none on the hub, so
 * it is an export or comes from another fleet, and to pass over it could leave out a guardrail.
 */
export function readIncluded(object: unknown, origin: Origin): Checked<IncludedObject | undefined> {
  const fields = fieldsOf(object);
  if (isMadeByPlatform(fields)) return { value: undefined };
  const problems = objectProblems(fields);
  if (problems.length > 0) return { problems };
  const { kind, name, labels, annotations, body } = contentOf(fields);
  const own = kind === "ServiceAccount" ? withoutGeneratedSecrets(name, body()) : body();
  const normalized = OBJECT_KINDS[kind].normalize(own);
  return {
    value: {
      kind,
      name,
      labels: portable(labels),
      annotations: portable(annotations),
      ...(Object.keys(labels).some(isLocal) && { sourceLabels: labels }),
      body: () => normalized,
      origin,
    },
  };
}

function isLocal(key: string): boolean {
  return isClusterLocalKey(key) || key.startsWith("openshift.io/internal-registry-");
}

function portable(map: StringMap): StringMap {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !isLocal(key)));
}
