/** The step for one object of ours that no baseline wants, before its order is considered. */

import type { ObservedObject } from "../observed.ts";
import { changesBetween, immutableChange } from "./diff.ts";
import { holdsOtherData, merge, NO_CONTENT, normalized } from "./entries.ts";
import { OBJECT_KINDS } from "./kinds.ts";
import { isSharedAccount, withoutMarks, type ObjectMarks } from "./marks.ts";
import {
  act,
  leave,
  outcomeOf,
  patchWrite,
  versionOf,
  type ObjectOutcome,
  type ObjectSituation,
  type ObjectStep,
} from "./step.ts";
import { revocation } from "./subjects.ts";

export function decideUnwanted(
  situation: ObjectSituation,
  observed: ObservedObject,
  marks: ObjectMarks,
): ObjectStep {
  const held = heldRemoval(situation);
  if (observed.terminating) {
    // A finalizer can keep a binding in force for ever.
    return (!held && revocation(observed, observed, {})) || leave(observed, outcomeOf("deleting"));
  }
  if (held) return leave(observed, held);
  if (observed.kind === "RoleBinding") return deletion(observed, "revoked");
  if (isSharedAccount(observed)) return entryRemoval(observed, marks);
  if (marks.origin === "adopted") return leave(observed, outcomeOf("adopted"));
  if (OBJECT_KINDS[observed.kind].needsPrune && !situation.prune) {
    return leave(observed, outcomeOf("orphaned"));
  }
  const step = holdsOtherData(observed, normalized(observed), marks.entries)
    ? entryRemoval(observed, marks)
    : deletion(observed, "prunable");
  return step.write ? { ...step, countsForBudget: true } : step;
}

function heldRemoval(situation: ObjectSituation): ObjectOutcome | undefined {
  if (situation.additive) return outcomeOf("not-requested");
  return situation.inputsComplete ? undefined : outcomeOf("inputs-incomplete");
}

function deletion(observed: ObservedObject, reason: "revoked" | "prunable"): ObjectStep {
  const { body } = normalized(observed);
  return act(observed, reason, {
    action: "delete",
    changes: changesBetween(observed.kind, { ...NO_CONTENT, body }, NO_CONTENT),
    write: { type: "delete-object", seen: versionOf(observed) },
  });
}

/** Takes out what we wrote, and leaves the object to its other writers. */
function entryRemoval(observed: ObservedObject, { entries }: ObjectMarks): ObjectStep {
  const { kind } = observed;
  const present = normalized(observed);
  // A Secret always has a type.
  const removable = entries.filter((id) => id !== "type");
  const { content } = merge(kind, present, NO_CONTENT, removable);
  const changes = changesBetween(kind, present, content);
  if (immutableChange(kind, present, changes))
    return leave(observed, outcomeOf("holds-other-data"));
  const write = patchWrite(observed, present, withoutMarks(content));
  return act(observed, "entries-unwanted", { action: "update", changes, write });
}
