/** Who gains and who loses access through a RoleBinding. */

import { same } from "../manifests/values.ts";
import type { ObjectBody } from "../model.ts";
import type { ObservedObject } from "../observed.ts";
import { changesBetween } from "./diff.ts";
import { normalized } from "./entries.ts";
import { compact } from "./normalize.ts";
import type { ObjectEntry } from "./object-entry.ts";
import { act, patchWrite, type ObjectStep } from "./step.ts";

export function subjectsOf(body: ObjectBody): readonly unknown[] {
  return (body["subjects"] as readonly unknown[] | undefined) ?? [];
}

/** Normalised subjects have sorted keys, so equal ones have equal text. */
function isSubjectOf(body: ObjectBody): (subject: unknown) => boolean {
  const subjects = new Set(subjectsOf(body).map((subject) => JSON.stringify(subject)));
  return (subject) => subjects.has(JSON.stringify(subject));
}

export function grantsAccess(observed: ObservedObject | undefined, wanted: ObjectBody): boolean {
  if (!observed) return true;
  const { body } = normalized(observed);
  return !same(body["roleRef"], wanted["roleRef"]) || !subjectsOf(wanted).every(isSubjectOf(body));
}

/** The step that only takes the unwanted subjects away, if there are any. */
export function revocation(
  subject: Pick<ObjectEntry, "kind" | "name" | "baseline">,
  observed: ObservedObject,
  wanted: ObjectBody,
): ObjectStep | undefined {
  const present = normalized(observed);
  const subjects = subjectsOf(present.body).filter(isSubjectOf(wanted));
  if (subjects.length === subjectsOf(present.body).length) return undefined;
  const revoked = { ...present, body: compact({ ...present.body, subjects }) };
  return act(subject, "revoked", {
    action: "update",
    changes: changesBetween(observed.kind, present, revoked),
    write: patchWrite(observed, present, revoked),
  });
}
