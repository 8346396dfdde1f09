/** The step that brings a wanted copy to its desired state, or the reason why it must wait. */

import { idOf, type DesiredObject } from "../baselines/desired-object.ts";
import type { ObjectStep } from "../baselines/step.ts";
import type { Wanted } from "../placement/placement.ts";
import { ceilToSecond } from "../time.ts";
import { decide, IN_SYNC, isAdditive, type Progress } from "./decide.ts";
import { leave } from "./decision.ts";
import { expiryToRecord } from "./expiry.ts";
import { firstHold } from "./holds.ts";
import { ourMarks } from "./marks.ts";
import { kindsToRecord, objectSteps, wantedKindsHold, withObjects } from "./objects.ts";
import type { Status } from "./reasons.ts";
import { digestToRecord, podSecurityHold, stageHold } from "./rollout.ts";
import type { Situation } from "./situation.ts";
import { hasWrites, held, type Step } from "./step.ts";

const NO_OBJECTS: readonly DesiredObject[] = [];
const SETTLED: readonly Status[] = ["ready", "kept", "done"];

export function converge(situation: Situation, wanted: Wanted): Step {
  const step = stepToward(situation, wanted, false);
  if (!hasWrites(step)) return step;
  const hold = firstHold(situation, step);
  // Completing the marks can wait for as long as it must: the copy is as wanted without that.
  const isAsWanted =
    step.reason === "marks-incomplete" &&
    (step.objects ?? []).every(({ status }) => SETTLED.includes(status));
  if (hold) return isAsWanted ? { ...IN_SYNC, objects: step.objects } : held(step, hold);

  const rolloutHold = (step.isChange && stageHold(situation)) ?? podSecurityHold(situation, step);
  if (!rolloutHold) return step;
  const waiting = held(step, rolloutHold);
  if (!ourMarks(situation.ownership) || rolloutHold.request) return waiting;

  // Some writes never wait: putting back what is gone, Secrets, expiry and taking access away.
  const urgent = stepToward(situation, wanted, true);
  const { write, objects, counted = step.counted, changes: writtenChanges = [] } = urgent;
  const action = hasWrites(urgent) ? "update" : "none";
  return { ...waiting, action, write, writtenChanges, objects, counted };
}

/** With `changeHeld`, only what never waits for a rollout is written. */
function stepToward(situation: Situation, wanted: Wanted, changeHeld: boolean): Step {
  const { ownership, placer } = situation;
  const marks = ourMarks(ownership);
  const scope = changeHeld ? "missing-keys" : isAdditive(situation) ? "no-removals" : "all";
  const own = (kinds: Progress["kinds"], rollout: Progress["rollout"]): Step =>
    decide(situation, wanted, { kinds, rollout, expiresAt: expiryToRecord(situation) }, scope);

  const desired = knownObjects(situation, wanted);
  if (desired && "reason" in desired) {
    // A new copy without its objects would be open, so none is made.
    const step = own(marks?.copy?.kinds, marks?.copy?.rollout);
    return step.reason !== "wanted-again" && (marks || step.write) ? desired : step;
  }
  const objects = desired ? objectSteps(situation, desired, changeHeld) : [];
  const kinds = desired && kindsToRecord(situation, desired, objects);
  const removes = objects.some(isStagedRemoval);
  const objectsDiffer = removes || objects.some(({ status }) => !SETTLED.includes(status));

  const digest = placer.stages.exist ? digestToRecord(situation, wanted, objects) : undefined;
  const isNew = digest !== undefined && (removes || digest !== marks?.copy?.rollout?.digest);
  // The wait of a stage counts from when the whole change is there, so its digest is written last.
  const isComplete = isNew && !changeHeld && !(marks && objectsDiffer);
  const kept = keptRolloutMark(situation);
  // A guard held this removal when the digest was written, so the change is not whole after all.
  const unfinished = removes && !changeHeld && kept && kept.digest === digest;
  const recorded = unfinished ? { ...kept, digest: "" } : kept;
  const step = own(kinds, isComplete ? rolloutMark(situation, digest, desired) : recorded);
  if (step.reason !== "in-sync" && !step.write) return step;

  const whole = withObjects(situation, step, objects);
  if (!isNew) return whole;
  const differs = objectsDiffer || step.changes?.some(({ field }) => field !== "lifecycle");
  return { ...whole, startsWait: true, isChange: (marks && differs) || undefined };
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
  digest: string,
  desired = NO_OBJECTS,
): Progress["rollout"] {
  const objects = desired.filter(({ kind }) => kind !== "Secret").map(idOf);
  return { digest, changedAt: ceilToSecond(time.wall), objects };
}

/** Without stages the marks hold nothing of a rollout. A caller of `ensure` may not know of them. */
function keptRolloutMark(situation: Situation): Progress["rollout"] {
  const keeps = situation.placer.stages.exist || isAdditive(situation);
  return keeps ? ourMarks(situation.ownership)?.copy?.rollout : undefined;
}
