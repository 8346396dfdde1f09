/** The step for one object that a baseline wants, before order and holds are considered. */

import { OBJECT_ANNOTATION, OBJECT_LABEL, trackingTool } from "../kubernetes/keys.ts";
import { same } from "../manifests/values.ts";
import { memoize } from "../memoize.ts";
import { METADATA_FIELDS } from "../model.ts";
import type { ObservedObject } from "../observed.ts";
import { listOf } from "../words.ts";
import { desiredContent, type DesiredObject } from "./desired-object.ts";
import { changesBetween, immutableChange } from "./diff.ts";
import { entryIds, holdsOtherData, merge, NO_CONTENT, normalized } from "./entries.ts";
import { OBJECT_KINDS } from "./kinds.ts";
import {
  formatObjectMarks,
  isSharedAccount,
  newObject,
  newObjectMarks,
  objectOwnership,
  withMarks,
} from "./marks.ts";
import type { FieldChange } from "./object-entry.ts";
import {
  act,
  leave,
  outcomeOf,
  patchWrite,
  versionOf,
  type ObjectSituation,
  type ObjectStep,
} from "./step.ts";

const inSync = memoize((desired: DesiredObject) => leave(desired, outcomeOf("in-sync")));

const creation = memoize((desired: DesiredObject) =>
  act(desired, "missing", {
    action: "create",
    changes: changesBetween(desired.kind, NO_CONTENT, desiredContent(desired)),
  }),
);

export function decideWanted(
  situation: ObjectSituation,
  desired: DesiredObject,
  observed: ObservedObject | undefined,
): ObjectStep {
  const { namespace, copyUid } = situation;
  if (situation.unlisted?.includes(desired.kind)) return leave(desired, outcomeOf("kind-unread"));
  if (copyUid === undefined) {
    const step = creation(desired);
    // Kubernetes will have created this account with the namespace.
    return isSharedAccount(desired)
      ? act(desired, "outdated", { action: "update", changes: step.changes })
      : step;
  }
  if (!observed) {
    const object = newObject(desired, namespace, copyUid);
    return { ...creation(desired), write: { type: "create-object", object } };
  }
  if (observed.terminating) return leave(desired, outcomeOf("terminating"));
  if (isAsCreated(desired, observed, copyUid)) return inSync(desired);
  return decidePresent(situation, desired, observed, copyUid);
}

/** Spares nearly every object the parsing of its marks and the merge. */
function isAsCreated(desired: DesiredObject, observed: ObservedObject, copyUid: string): boolean {
  return (
    observed.labels[OBJECT_LABEL] === "true" &&
    observed.annotations[OBJECT_ANNOTATION] === newObjectMarks(desired, copyUid) &&
    METADATA_FIELDS.every((field) =>
      Object.entries(desired[field]).every(([key, value]) => observed[field][key] === value),
    ) &&
    same(observed.body, desired.body())
  );
}

function decidePresent(
  situation: ObjectSituation,
  desired: DesiredObject,
  observed: ObservedObject,
  copyUid: string,
): ObjectStep {
  const { kind } = desired;
  const { by, marks } = objectOwnership(observed, copyUid);
  if (by === "newer-version") return leave(desired, outcomeOf("unreadable-marks"));

  const present = normalized(observed);
  const wanted = desiredContent(desired);
  const keepUnwanted = situation.additive || !situation.inputsComplete;
  const { content, written } = merge(kind, present, wanted, marks?.entries ?? [], keepUnwanted);
  const changes = changesBetween(kind, present, content);
  const adopts = by === "nobody" && !isSharedAccount(desired);
  const refusal = adopts && refuseAdoption(situation, desired, observed, changes);
  if (refusal) return refusal;

  const origin = by === "us" ? marks.origin : "adopted";
  const immutable = immutableChange(kind, present, changes);
  if (immutable) {
    const losesData = holdsOtherData(desired, content, entryIds(kind, wanted));
    if (origin === "created" && !losesData) {
      const object = newObject(desired, situation.namespace, copyUid);
      const write = { type: "replace-object", seen: versionOf(observed), object } as const;
      return act(desired, "replaced", { action: "replace", changes, write });
    }
    const why = origin === "created" ? "it holds other writers' entries" : "we did not create it";
    const detail = `Its field ${immutable.path} cannot be changed, and ${why}.`;
    return { ...leave(desired, outcomeOf("immutable", detail)), changes };
  }

  const marked = withMarks(
    content,
    formatObjectMarks(desired, { origin, entries: written }, copyUid),
  );
  if (same(marked, present)) return inSync(desired);
  const write = patchWrite(observed, present, marked);
  if (adopts) return act(desired, "adoptable", { action: "adopt", changes, write });
  if (by === "restored") return act(desired, "restored", { action: "adopt", changes, write });
  const reason = changes.length > 0 ? "outdated" : "marks-outdated";
  return act(desired, reason, { action: "update", changes, write });
}

function refuseAdoption(
  { adoption }: ObjectSituation,
  desired: DesiredObject,
  observed: ObservedObject,
  changes: readonly FieldChange[],
): ObjectStep | undefined {
  if (adoption === "Always") return undefined;
  if (adoption === "Never") return leave(desired, outcomeOf("unowned"));
  const tool = trackingTool(observed);
  if (tool) return leave(desired, outcomeOf("tracked-elsewhere", `${tool} tracks it.`));
  // A field that is added to a guardrail changes what it allows.
  const { guardrail } = OBJECT_KINDS[desired.kind];
  const clashes = changes.filter(
    ({ path, from }) => from !== null || (guardrail && !path.startsWith("metadata.")),
  );
  if (clashes.length === 0) return undefined;
  const detail = `Adopting it would change ${listOf(clashes.map(({ path }) => path))}.`;
  return { ...leave(desired, outcomeOf("incompatible", detail)), changes: clashes };
}
