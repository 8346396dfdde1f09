/** The step that brings a wanted copy to its desired state, or the reason why it must wait. */

import { idOf, type DesiredObject } from "../baselines/desired-object.ts";
import type { ObjectStep } from "../baselines/step.ts";
import type { Wanted } from "../placement/placement.ts";
import { ceilToSecond } from "../time.ts";
import { decide, endOfGracePeriod, IN_SYNC, isAdditive, type Progress } from "./decide.ts";
import { leave } from "./decision.ts";
import { expiryToRecord } from "./expiry.ts";
import { firstHold } from "./holds.ts";
import { ourMarks } from "./marks.ts";
import { kindsToRecord, objectSteps, wantedKindsHold, withObjects } from "./objects.ts";
import { digestToRecord, podSecurityHold, stageHold } from "./rollout.ts";
import type { Situation } from "./situation.ts";
import { hasWrites, held, type Step } from "./step.ts";

const NO_OBJECTS: readonly never[] = [];
/** Matches no desired state, so the change counts as not yet written. */
const UNFINISHED_DIGEST = "";

/** `urgent`: only the writes that never wait for a rollout. */
type Writes = "all" | "urgent";

export function converge(situation: Situation, wanted: Wanted): Step {
  const step = stepToward(situation, wanted, "all");
  if (!hasWrites(step)) return step;
  const hold = firstHold(situation, step);
  // Completing the marks can wait for as long as it must: the copy is as wanted without that.
  const isAsWanted = step.reason === "marks-incomplete" && (step.objects ?? []).every(isSettled);
  if (hold) return isAsWanted ? { ...IN_SYNC, objects: step.objects } : held(step, hold);

  const rolloutHold = (step.isChange && stageHold(situation)) ?? podSecurityHold(situation, step);
  if (!rolloutHold) return step;
  const waiting = held(step, rolloutHold);
  if (!ourMarks(situation.ownership)) return waiting;

  // Some writes never wait: putting back what is gone, Secrets, expiry and taking access away.
  const urgent = stepToward(situation, wanted, "urgent");
  const { write, objects, counted = step.counted, changes: writtenChanges = [] } = urgent;
  const action = hasWrites(urgent) ? "update" : "none";
  return { ...waiting, action, write, writtenChanges, objects, counted };
}

function stepToward(situation: Situation, wanted: Wanted, writes: Writes): Step {
  const marks = ourMarks(situation.ownership);
  const expiresAt = expiryToRecord(situation);
  const scope =
    writes === "urgent" ? "missing-keys" : isAdditive(situation) ? "no-removals" : "all";
  const desired = knownObjects(situation, wanted);
  if (desired && "reason" in desired) {
    // A list is soon back, and then one write does it all.
    if (marks && desired.needsKinds) return desired;
    if (marks) return endOfGracePeriod(situation) ?? desired;
    // A new copy without its objects would be open, so none is made.
    const step = decide(situation, wanted, { expiresAt }, scope);
    return step.write ? desired : step;
  }

  const objects = desired ? objectSteps(situation, desired, writes === "urgent") : NO_OBJECTS;
  const kinds = desired && kindsToRecord(situation, desired, objects);
  const { rollout, isNew, objectsDiffer } = rolloutProgress(situation, wanted, objects, writes);
  const own = decide(situation, wanted, { kinds, rollout, expiresAt }, scope);
  if (own.reason !== "in-sync" && !own.write) return own;

  const step = withObjects(situation, own, objects);
  if (!isNew) return step;
  const differs = objectsDiffer || own.changes?.some(({ field }) => field !== "lifecycle");
  return { ...step, startsWait: true, isChange: (marks && differs) || undefined };
}

/** What the marks are to record of a rollout. `isNew`: they do not yet record this desired state. */
function rolloutProgress(
  situation: Situation,
  wanted: Wanted,
  objects: readonly ObjectStep[],
  writes: Writes,
): { rollout: Progress["rollout"]; isNew?: boolean; objectsDiffer?: boolean } {
  const marks = ourMarks(situation.ownership);
  const recorded = marks?.copy?.rollout;
  // Without stages the marks hold nothing of a rollout. A caller of `ensure` may not know of them.
  if (!situation.placer.stages.exist)
    return { rollout: isAdditive(situation) ? recorded : undefined };
  const digest = digestToRecord(situation, wanted, objects);
  const removes = objects.some(isStagedRemoval);
  if (digest === undefined || (digest === recorded?.digest && !removes))
    return { rollout: recorded };

  const objectsDiffer = removes || !objects.every(isSettled);
  const progress = { rollout: recorded, isNew: true, objectsDiffer };
  if (writes === "urgent") return progress;
  // The wait of a stage counts from when the whole change is there, so its digest is written last.
  if (!marks || !objectsDiffer)
    return { ...progress, rollout: rolloutMark(situation, wanted, digest) };
  if (digest !== recorded?.digest) return progress;
  // The digest was recorded while a guard held this removal. Blank it, so later stages wait again.
  return { ...progress, rollout: { ...recorded, digest: UNFINISHED_DIGEST } };
}

function isSettled({ status }: ObjectStep): boolean {
  return status === "ready" || status === "kept" || status === "done";
}

/** Taking a binding or a Secret away never waits for a stage. Every other removal does. */
function isStagedRemoval({ kind, baseline, write, reason }: ObjectStep): boolean {
  if (baseline !== undefined || kind === "RoleBinding" || kind === "Secret") return false;
  return write !== undefined || reason === "under-review";
}

/** The desired objects, or why they cannot be decided now. Undefined where none is or was wanted. */
function knownObjects(
  situation: Situation,
  { objects }: Wanted,
): readonly DesiredObject[] | Step | undefined {
  const recorded = ourMarks(situation.ownership)?.copy?.kinds;
  // A create that was still on its way may land after its kind has left the marks.
  if (!objects && !recorded) return situation.objects.length > 0 ? NO_OBJECTS : undefined;
  if (!objects) return recorded && (wantedKindsHold(situation, recorded) ?? NO_OBJECTS);
  if ("blocked" in objects) return leave("blocked", objects.blocked);
  return (
    wantedKindsHold(situation, [...objects.map(({ kind }) => kind), ...(recorded ?? [])]) ?? objects
  );
}

function rolloutMark(
  { time }: Situation,
  { objects = NO_OBJECTS }: Wanted,
  digest: string,
): Progress["rollout"] {
  const names =
    "blocked" in objects ? [] : objects.filter(({ kind }) => kind !== "Secret").map(idOf);
  return { digest, changedAt: ceilToSecond(time.wall), objects: names };
}
