/** `remove` and `release`: steps for namespaces that the user names, which need no inputs. */

import { releaseObjects } from "../baselines/inventory.ts";
import { COPY_ANNOTATION, OWNER_LABEL, STATE_ANNOTATION } from "../kubernetes/keys.ts";
import type { Observed } from "../observed.ts";
import { foreign } from "./decide.ts";
import { conditionsOf, leave, refOf } from "./decision.ts";
import { removeNow } from "./deletion-guards.ts";
import { diffKeys, NO_KEYS, patchOf } from "./key-diff.ts";
import { ourMarks } from "./marks.ts";
import { kindsHold, objectHold, observedObjects, stateOf } from "./objects.ts";
import type { Operation, Situation } from "./situation.ts";
import type { Step } from "./step.ts";

type Release = Extract<Operation, { type: "release" }>;

export function remove(situation: Situation, adopted: boolean): Step {
  const { observed, ownership, notes } = situation;
  // A namespace that was created after the one that we were asked about is another namespace.
  if (!observed || !ownership || observed.uid !== (notes.deletedUid ?? observed.uid)) {
    return leave("gone");
  }
  if (observed.terminating) return leave("deleting", conditionsOf(observed));
  if (ownership.by === "nobody") return leave("not-ours");
  if (ownership.by !== "us") return foreign(ownership);
  return removeNow({ ...situation, observed, marks: ownership.marks }, adopted);
}

/** Takes our marks off, even damaged ones, or hands sound ones whole to the owner `to`. */
export function release(situation: Situation, operation: Release): Step {
  const { observed, ownership, member } = situation;
  const { to } = operation;
  if (!observed || !ownership) return leave("gone");
  if (ownership.by === "nobody") return leave(to === undefined ? "released" : "not-ours");
  if (ownership.by === "other")
    return ownership.owner === to ? leave("released") : foreign(ownership);
  if (ownership.by === "unreadable" && (to !== undefined || operation.restore))
    return foreign(ownership);
  if (member.paused) return leave("paused");
  if (to === undefined) return unmark(situation, observed, operation);
  const patch = { labels: { [OWNER_LABEL]: to }, annotations: {} };
  return {
    action: "update",
    reason: "release-requested",
    detail: `It goes to the owner ${JSON.stringify(to)}. Every other key stays.`,
    write: { type: "patch", seen: refOf(observed), patch },
  };
}

function unmark(situation: Situation, observed: Observed, { restore }: Release): Step {
  const marks = ourMarks(situation.ownership);
  const unlisted = kindsHold(situation, marks?.copy?.kinds);
  if (unlisted) return unlisted;
  const objects = releaseObjects(observedObjects(situation), observed.uid);
  const refusal = objects
    .map((object) => objectHold(situation, stateOf(situation, object)))
    .find(Boolean);
  if (refusal) return refusal;

  const changes = restore ? diffKeys(NO_KEYS, observed, marks).changes : [];
  const patch = patchOf(changes);
  patch.labels[OWNER_LABEL] = null;
  patch.annotations[STATE_ANNOTATION] = patch.annotations[COPY_ANNOTATION] = null;
  return {
    action: "update",
    reason: "release-requested",
    detail: restore ? "The keys that we displaced come back." : "Every other key stays.",
    changes,
    objects: objects.length > 0 ? objects : undefined,
    write: { type: "patch", seen: refOf(observed), patch },
  };
}
