/** The steps for all the objects of one copy: their order, and what holds them back. */

import { fieldsOf, textOf } from "../manifests/values.ts";
import type { ObservedObject } from "../observed.ts";
import { listOf } from "../words.ts";
import { byKindAndName, idOf, type DesiredObject } from "./desired-object.ts";
import { OBJECT_KINDS } from "./kinds.ts";
import { objectOwnership, ourObjectMarks } from "./marks.ts";
import { hold, outcomeOf, type ObjectSituation, type ObjectStep } from "./step.ts";
import { grantsAccess, revocation } from "./subjects.ts";
import { decideUnwanted } from "./unwanted.ts";
import { decideWanted } from "./wanted.ts";

const ROLLOUT_HELD = outcomeOf("rollout-held");

const isPending = ({ status }: ObjectStep): boolean => status === "pending";

/** It is not as wanted, and no write of this pass will change that. */
const isStuck = ({ status, reason }: ObjectStep): boolean =>
  status === "conflict" ||
  status === "failed" ||
  (status === "waiting" && reason !== ROLLOUT_HELD.reason);

/**
 * The steps in the order to send them: revocations, guardrails, other objects, new access, removals.
 * Send the first write that is not deferred, and decide again with the answer.
 */
export function decideObjects(situation: ObjectSituation): ObjectStep[] {
  const unmatched = new Map(situation.observed.map((object) => [idOf(object), object]));
  const revocations: ObjectStep[] = [];
  const wanted: ObjectStep[] = [];
  // Bindings come last among the desired objects, so their guardrails are decided by then.
  for (const desired of situation.desired ?? []) {
    const observed = unmatched.get(idOf(desired));
    unmatched.delete(idOf(desired));
    const step = underRollout(situation, decideWanted(situation, desired, observed));
    if (desired.kind === "RoleBinding" && step.status !== "ready") {
      const binding = orderBinding(situation, step, desired, observed, wanted);
      (binding.revokes ? revocations : wanted).push(unlessFailed(situation, binding.step));
    } else {
      wanted.push(unlessFailed(situation, step));
    }
  }

  const removals: ObjectStep[] = [];
  for (const observed of [...unmatched.values()].sort(byKindAndName)) {
    const marks = ourObjectMarks(observed, situation.copyUid);
    if (!marks) continue;
    const step = unlessFailed(situation, decideUnwanted(situation, observed, marks));
    (observed.kind === "RoleBinding" ? revocations : removals).push(step);
  }
  const earlier = [...revocations, ...wanted];
  // Guardrails go last, as they came first.
  return [...earlier, ...removals.reverse().map((step) => orderRemoval(situation, step, earlier))];
}

function underRollout({ changeHeld, had }: ObjectSituation, step: ObjectStep): ObjectStep {
  if (!changeHeld || !isPending(step)) return step;
  const { confidential, restricts } = OBJECT_KINDS[step.kind];
  const isRepair =
    step.action === "create"
      ? (had?.(step.kind, step.name) ?? restricts)
      : step.reason === "marks-outdated";
  return confidential || isRepair ? step : hold(step, ROLLOUT_HELD);
}

/** New access waits for the guardrails. Taking access away waits for nothing. */
function orderBinding(
  { copyUid, dryRun }: ObjectSituation,
  proposed: ObjectStep,
  desired: DesiredObject,
  observed: ObservedObject | undefined,
  earlier: readonly ObjectStep[],
): { step: ObjectStep; revokes: boolean } {
  const grants = isPending(proposed) && grantsAccess(observed, desired.body());
  const step = grants ? afterGuardrails(proposed, desired, earlier) : proposed;
  const isMarked = observed && objectOwnership(observed, copyUid).marks;
  const revoke = isMarked && revocation(desired, observed, desired.body());
  if (!revoke) return { step, revokes: false };
  if (!isPending(step)) return { step: revoke, revokes: true };
  if (dryRun || (!step.deferred && step.action !== "replace")) return { step, revokes: true };
  // The report shows the whole change, of which the first write is the revocation alone.
  const { deferred: _deferred, ...whole } = step;
  return { step: { ...whole, write: revoke.write }, revokes: true };
}

function afterGuardrails(
  step: ObjectStep,
  binding: DesiredObject,
  earlier: readonly ObjectStep[],
): ObjectStep {
  // A Role of this name that is not yet ours could grant anything.
  const role = fieldsOf(binding.body()["roleRef"]);
  const guardrails = earlier.filter(
    ({ kind, name }) =>
      OBJECT_KINDS[kind].restricts || (kind === role["kind"] && name === role["name"]),
  );
  // One that a rollout holds may have been opened since it was written, which we cannot tell.
  const stuck = guardrails.filter((it) => isStuck(it) || it.reason === ROLLOUT_HELD.reason);
  if (stuck.length > 0) return hold(step, outcomeOf("awaiting-guardrails", waitsFor(stuck)));
  return guardrails.some(isPending) ? { ...step, deferred: true } : step;
}

function orderRemoval(
  situation: ObjectSituation,
  step: ObjectStep,
  earlier: readonly ObjectStep[],
): ObjectStep {
  if (!isPending(step)) return step;
  if (situation.changeHeld && removalIsRolledOut(step, earlier)) return hold(step, ROLLOUT_HELD);
  const stuck = earlier.filter(isStuck);
  if (stuck.length > 0) return hold(step, outcomeOf("replacement-not-ready", waitsFor(stuck)));
  // A binding that we cannot see may still rely on it.
  if (situation.unlisted?.includes("RoleBinding")) {
    return hold(step, outcomeOf("replacement-not-ready", "RoleBindings could not be listed."));
  }
  if (step.countsForBudget && situation.budgetHold) {
    return { ...hold(step, { ...situation.budgetHold, status: "kept" }), countsForBudget: true };
  }
  return earlier.some(isPending) ? { ...step, deferred: true } : step;
}

/** A Secret goes at once, unless a service account whose change is held still refers to it. */
function removalIsRolledOut({ kind, name }: ObjectStep, earlier: readonly ObjectStep[]): boolean {
  if (!OBJECT_KINDS[kind].confidential) return true;
  return earlier
    .filter((step) => step.kind === "ServiceAccount" && step.reason === ROLLOUT_HELD.reason)
    .flatMap(({ changes }) => changes.flatMap(({ from }) => from))
    .some((reference) => textOf(fieldsOf(reference)["name"]) === name);
}

function waitsFor(steps: readonly ObjectStep[]): string {
  return `It waits for ${listOf(steps.map(idOf))}.`;
}

function unlessFailed({ failures }: ObjectSituation, step: ObjectStep): ObjectStep {
  const failure = step.write && failures(step.kind, step.name);
  return failure ? { ...hold(step, failure), action: step.action } : step;
}
