/** Joins the steps of the objects inside a copy to the copy's own step. */

import { decideObjects } from "../baselines/decide.ts";
import { idOf, type DesiredObject, type Named } from "../baselines/desired-object.ts";
import { kindsOf } from "../baselines/inventory.ts";
import type { ObjectHold, ObjectStep } from "../baselines/step.ts";
import type { ObjectKind } from "../model.ts";
import type { ObservedObject } from "../observed.ts";
import { DEFAULT_OWNER } from "../settings.ts";
import { listOf } from "../words.ts";
import { isAdditive } from "./decide.ts";
import { leave, type Decision } from "./decision.ts";
import { ourMarks } from "./marks.ts";
import { messageOf, statusOf, type Reason, type Status } from "./reasons.ts";
import { repairBackoff, failureHold } from "./retry.ts";
import type { ObjectState, Situation } from "./situation.ts";
import type { Step } from "./step.ts";

/** The worst first. */
const TROUBLE: readonly (readonly [Status, Reason])[] = [
  ["failed", "objects-failed"],
  ["conflict", "objects-conflict"],
];

/** Not worth a warning. */
const QUIETLY_KEPT = ["under-review", "not-requested"];

const NO_KINDS: readonly ObjectKind[] = [];

/** Waits until the cluster's objects of these kinds are known. */
export function kindsHold(
  situation: Situation,
  kinds: readonly ObjectKind[] = [],
): Step | undefined {
  const needsKinds = kinds.filter((kind) => situation.cluster.listed(kind) !== true);
  if (needsKinds.length === 0) return undefined;
  return { ...(unreadFailure(situation, needsKinds) ?? leave("under-review")), needsKinds };
}

/**
 * As `kindsHold`, for a wanted copy. One that is ours goes on without a kind that could not be
 * listed, since its other objects must still be repaired and its access revoked.
 */
export function wantedKindsHold(
  situation: Situation,
  kinds: readonly ObjectKind[],
): Step | undefined {
  const failed = ourMarks(situation.ownership) ? unlistedOf(situation, kinds) : NO_KINDS;
  return kindsHold(
    situation,
    kinds.filter((kind) => !failed.includes(kind)),
  );
}

/** The kinds for the copy's marks. Those that fall out of use go together, after the last write. */
export function kindsToRecord(
  situation: Situation,
  desired: readonly DesiredObject[],
  objects: readonly ObjectStep[],
): ObjectKind[] {
  const inUse = kindsOf(desired, observedObjects(situation), situation.observed?.uid);
  const recorded = recordedKinds(situation);
  const isBusy = objects.some(({ write, reason }) => write || reason === "under-review");
  const kept = isBusy ? recorded : unlistedOf(situation, recorded);
  const listed = inUse.filter((kind) => situation.cluster.listed(kind) === true);
  return kept.length === 0 ? listed : [...new Set([...listed, ...kept])].sort();
}

function recordedKinds({ ownership }: Situation): readonly ObjectKind[] {
  return ourMarks(ownership)?.copy?.kinds ?? NO_KINDS;
}

/** Of the kinds that the copy has or is to have, those that could not be listed. */
function unlistedKinds(situation: Situation, objects: readonly Named[]): ObjectKind[] {
  return unlistedOf(situation, [...objects.map(({ kind }) => kind), ...recordedKinds(situation)]);
}

function unlistedOf({ cluster }: Situation, kinds: readonly ObjectKind[]): ObjectKind[] {
  return kinds.filter((kind) => typeof cluster.listed(kind) === "object");
}

function unreadFailure({ cluster }: Situation, kinds: readonly ObjectKind[]): Decision | undefined {
  const failed = kinds.map((kind) => cluster.listed(kind)).find((it) => typeof it === "object");
  return failed && leave("objects-unread", failed.failure);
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
    inputsComplete: fleet.inputsComplete && !situation.freeze,
    prune: isExact || (placer.config.prune && placer.config.owner !== DEFAULT_OWNER),
    unlisted: unlistedKinds(situation, desired),
    dryRun: situation.mode.writes === "dry-run",
    budgetHold: budget && removalHold(budget),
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

/** `prune NAME` approves the deletion of a copy, and does nothing for its objects. */
function removalHold(budget: Decision): ObjectHold {
  const { reason, detail } = budget;
  if (reason !== "over-budget") return { reason, message: messageOf(budget) };
  return { reason, message: `${detail} Check the inputs. If all should go, set \`maxDeletions\`.` };
}

/** Why the write of one object is not sent now. */
export function objectHold(
  situation: Situation,
  object: ObjectState | undefined,
): Decision | undefined {
  if (!object || object.notes.needsRead) return object && failureHold(object.notes, situation);
  const undone = object.observed ? "changing it back" : "deleting it";
  return failureHold(object.notes, situation) ?? repairBackoff(object.notes, situation, undone);
}

/** A copy is ready only when all of its objects are. */
export function withObjects(situation: Situation, own: Step, objects: readonly ObjectStep[]): Step {
  if (objects.length === 0 && recordedKinds(situation).length === 0) return own;
  const names = (matches: (object: ObjectStep) => boolean): string =>
    listOf(objects.filter(matches).map(idOf));
  const writes = objects.some(({ write }) => write);
  const kept = names(({ status, reason }) => status === "kept" && !QUIETLY_KEPT.includes(reason));
  const step: Step = {
    ...own,
    objects: objects.length > 0 ? objects : undefined,
    action: own.action === "none" && writes ? "update" : own.action,
    warning:
      own.warning ?? (kept ? `No baseline wants ${kept}, but it stays in force.` : undefined),
    counted: objects.some(({ countsForBudget }) => countsForBudget) ? "objects" : undefined,
    recheckInMs: soonestRetry(
      situation,
      objects.some(({ reason }) => reason === "over-budget"),
    ),
  };

  const unread = unreadFailure(situation, unlistedKinds(situation, objects));
  if (unread) return { ...step, reason: unread.reason, detail: unread.detail };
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
export function isKindRecorded(situation: Situation, kind: ObjectKind): boolean {
  return recordedKinds(situation).includes(kind);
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
