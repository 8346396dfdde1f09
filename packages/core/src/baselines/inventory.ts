/** What the rest of a copy's life cycle needs to know of its objects. */

import type { ObjectKind } from "../model.ts";
import type { ObservedObject } from "../observed.ts";
import { byKindAndName, idOf, type DesiredObject } from "./desired-object.ts";
import { holdsOtherData, normalized } from "./entries.ts";
import { newObject, ourObjectMarks, withoutMarks } from "./marks.ts";
import { act, patchWrite, type ObjectStep } from "./step.ts";

/** The steps that take our marks off a copy's objects. */
export function releaseObjects(observed: readonly ObservedObject[], copyUid: string): ObjectStep[] {
  return observed
    .filter((object) => ourObjectMarks(object, copyUid))
    .sort(byKindAndName)
    .map((object) =>
      act(object, "release-requested", {
        action: "update",
        changes: [],
        write: patchWrite(object, object, withoutMarks(object)),
      }),
    );
}

/** Whether we created it and it holds nobody else's data, so that it leaves its copy empty. */
export function isOnlyOurs(object: ObservedObject, copyUid: string): boolean {
  const marks = ourObjectMarks(object, copyUid);
  return marks?.origin === "created" && !holdsOtherData(object, normalized(object), marks.entries);
}

/** The kinds that a copy's marks must list, sorted: those that are wanted, and those still there. */
export function kindsOf(
  desired: readonly DesiredObject[] | undefined,
  observed: readonly ObservedObject[],
  copyUid: string | undefined,
): ObjectKind[] {
  const kinds = new Set(desired?.map(({ kind }) => kind));
  for (const object of observed) {
    if (!kinds.has(object.kind) && ourObjectMarks(object, copyUid)) kinds.add(object.kind);
  }
  return [...kinds].sort();
}

/** What a new copy holds once every step is done, for a comparison without a cluster. */
export function simulatedObjects(
  namespace: string,
  copyUid: string,
  desired: readonly DesiredObject[],
): ObservedObject[] {
  return desired.map((object) => ({
    ...newObject(object, namespace, copyUid),
    uid: `${copyUid}/${idOf(object)}`,
    version: "1",
  }));
}
