/** Joins the steps of the objects inside a copy to the copy's own step. */

import { decideObjects } from "../baselines/decide.ts";
import { idOf, type DesiredObject, type Named } from "../baselines/desired-object.ts";
import type { ObjectStep } from "../baselines/step.ts";
import type { ObjectKind } from "../model.ts";
import type { ObservedObject } from "../observed.ts";
import { listOf } from "../words.ts";
import { isAdditive } from "./decide.ts";
import { leave, type Decision } from "./decision.ts";
import { ourMarks } from "./marks.ts";
import { messageOf, statusOf, type Reason, type Status } from "./reasons.ts";
import { contestHold, failureHold } from "./retry.ts";
import type { ObjectState, Situation } from "./situation.ts";
import type { Step } from "./step.ts";

/** The worst first. */
const TROUBLE: readonly (readonly [Status, Reason])[] = [
  ["failed", "objects-failed"],
  ["conflict", "objects-conflict"],
];

/** Not worth a warning. */
const QUIETLY_KEPT = ["under-review", "not-requested"];

/** Waits until the cluster's objects of these kinds are known. */
export function kindsHold(
  { cluster }: Situation,
  kinds: readonly ObjectKind[] = [],
): Step | undefined {
  const needsKinds = kinds.filter((kind) => cluster.listed(kind) !== true);
  if (needsKinds.length === 0) return undefined;
  const failed = needsKinds
    .map((kind) => cluster.listed(kind))
    .find((it) => typeof it === "object");
  return {
    ...(failed ? leave("objects-unread", failed.failure) : leave("under-review")),
    needsKinds,
  };
}

export function observedObjects({ objects }: Situation): ObservedObject[] {
  return objects.flatMap(({ observed }) => observed ?? []);
}

export function stateOf({ objects }: Situation, { kind, name }: Named): ObjectState | undefined {
  return objects.find((object) => object.kind === kind && object.name === name);
}

/** For a wanted copy. With `changeHeld`, only what never waits for a rollout is written. */
export function objectSteps(
  situation: Situation,
  desired: readonly DesiredObject[],
  changeHeld: boolean,
): readonly ObjectStep[] {
  const { name, member, operation, observed, wanted, fleet, placer } = situation;
  // With `replace` the caller asks for these very removals, in one namespace.
  const isExact = operation.type === "ensure";
  const budget = isExact ? undefined : fleet.budgetHold("objects", name, member.name);
  const rollout = ourMarks(situation.ownership)?.copy?.rollout;
  return decideObjects({
    namespace: name,
    copyUid: observed?.uid,
    desired,
    observed: observed ? observedObjects(situation) : [],
    adoption: wanted?.terms.adoption ?? "Never",
    additive: isAdditive(situation),
    inputsComplete: fleet.inputsComplete,
    prune: isExact || placer.config.prune,
    removalHold: undefined,
    budgetHold: budget && { reason: budget.reason, message: messageOf(budget) },
    changeHeld,
    had: (kind, objectName) =>
      rollout && (rollout.objects?.includes(idOf({ kind, name: objectName })) ?? false),
    failures(kind, objectName) {
      const hold = objectHold(situation, stateOf(situation, { kind, name: objectName }));
      return (
        hold && { reason: hold.reason, status: statusOf(hold.reason), message: messageOf(hold) }
      );
    },
  });
}

/** Why the write of one object is not sent now. */
export function objectHold(
  situation: Situation,
  object: ObjectState | undefined,
): Decision | undefined {
  if (!object || object.notes.needsRead) return object && failureHold(object.notes, situation);
  const undone = object.observed ? "changing it back" : "deleting it";
  return failureHold(object.notes, situation) ?? contestHold(object.notes, situation, undone);
}

/** A copy is ready only when all of its objects are. */
export function withObjects(situation: Situation, own: Step, objects: readonly ObjectStep[]): Step {
  if (objects.length === 0) return own;
  const names = (matches: (object: ObjectStep) => boolean): string =>
    listOf(objects.filter(matches).map(idOf));
  const writes = objects.some(({ write }) => write);
  const kept = names(({ status, reason }) => status === "kept" && !QUIETLY_KEPT.includes(reason));
  const step: Step = {
    ...own,
    objects,
    action: own.action === "none" && writes ? "update" : own.action,
    warning:
      own.warning ?? (kept ? `No baseline wants ${kept}, but it stays in force.` : undefined),
    counted: objects.some(({ countsForBudget }) => countsForBudget) ? "objects" : undefined,
    recheckInMs: soonestRetry(
      situation,
      objects.some(({ reason }) => reason === "over-budget"),
    ),
  };

  for (const [status, reason] of TROUBLE) {
    const troubled = objects.find((object) => object.status === status);
    if (!troubled) continue;
    return { ...step, reason, detail: `${idOf(troubled)}: ${troubled.message}` };
  }
  if (own.write) return step;
  if (writes) return { ...step, reason: "objects-outdated" };
  if (objects.some(({ reason }) => reason === "under-review")) {
    return { ...step, reason: "under-review" };
  }
  const waiting = names(({ status }) => status === "waiting");
  return waiting ? { ...step, reason: "objects-waiting", detail: `Waiting: ${waiting}.` } : step;
}

/** Objects are written only into a copy whose marks list their kind, or nobody would find them again. */
export function isKindRecorded({ ownership }: Situation, kind: ObjectKind): boolean {
  return ourMarks(ownership)?.copy?.kinds?.includes(kind) ?? false;
}

function soonestRetry(situation: Situation, isOverBudget: boolean): number | undefined {
  const delays = situation.objects.flatMap(
    (object) => objectHold(situation, object)?.recheckInMs ?? [],
  );
  const budget =
    isOverBudget && situation.fleet.budgetHold("objects", situation.name, situation.member.name);
  if (budget && budget.recheckInMs) delays.push(budget.recheckInMs);
  return delays.length > 0 ? Math.min(...delays) : undefined;
}
