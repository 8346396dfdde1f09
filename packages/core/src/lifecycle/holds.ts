/** The reasons to hold the writes to a wanted copy. To add one, list its rule in `HOLDS`. */

import { describeOrigin } from "../diagnostics.ts";
import { isDeclared } from "../members.ts";
import { listOf } from "../words.ts";
import { leave, type Decision } from "./decision.ts";
import { ourMarks } from "./marks.ts";
import type { Situation } from "./situation.ts";
import type { Step } from "./step.ts";

/** Returns why the writes of `step` must wait, or undefined. */
type Hold = (situation: Situation, step: Step) => Decision | undefined;

/** The first that holds gives the reason. */
const HOLDS: readonly Hold[] = [
  frozen,
  paused,
  unknownTaints,
  policyOnItsWay,
  unreadPolicies,
  unreadMembers,
];

export function firstHold(situation: Situation, step: Step): Decision | undefined {
  for (const hold of HOLDS) {
    const decision = hold(situation, step);
    if (decision) return decision;
  }
  return undefined;
}

function frozen({ freeze, notes, objects }: Situation, step: Step): Decision | undefined {
  if (!freeze) return undefined;
  const isDrift = [notes, ...objects.map((object) => object.notes)].some(
    ({ driftedAt }) => driftedAt !== undefined,
  );
  // A namespace that someone else has made in the place of ours is not ours to repair.
  if (isDrift && freeze.hasLastValidInputs && step.action !== "adopt") return undefined;
  return leave("frozen", `${describeOrigin(freeze.invalid.origin)} is invalid.`);
}

function paused({ member, wanted }: Situation): Decision | undefined {
  return member.paused || wanted?.terms.paused ? leave("paused") : undefined;
}

/** A cluster that loses its MemberCluster loses its taints, and may live on as a context. */
function unknownTaints({ member, cluster }: Situation, step: Step): Decision | undefined {
  const applies = isNewCopy(step) && cluster.hadTaints && !isDeclared(member);
  return applies ? leave("unknown-taints") : undefined;
}

/** `kubectl apply -k` sends namespaces before the policies that keep them private. */
function policyOnItsWay(situation: Situation, step: Step): Decision | undefined {
  const applies = spreads(situation, step) && situation.placement?.namespace.tooNew;
  return applies ? leave("awaiting-policy") : undefined;
}

/** The input that cannot be read may hold the policy that keeps the namespace private. */
function unreadPolicies(situation: Situation, step: Step): Decision | undefined {
  const { name, fleet } = situation;
  const applies =
    spreads(situation, step) && !fleet.inputsComplete && !fleet.hasAutoPropagatedCopy(name);
  return applies ? leave("awaiting-inputs") : undefined;
}

/** A namespace is not auto-propagated if one of its copies records a policy. We must see them all. */
function unreadMembers(situation: Situation, step: Step): Decision | undefined {
  const { name, placement, fleet } = situation;
  if (!spreads(situation, step) || fleet.unread.length === 0) return undefined;
  if (placement?.namespace.createdSinceStart || fleet.hasAutoPropagatedCopy(name)) return undefined;
  if (fleet.isReading) return leave("under-review");
  return leave("awaiting-members", `Not read: ${listOf(fleet.unread)}.`);
}

/** A clone is adopted with its first write, and would then count as auto-propagated. */
function spreads({ placement, ownership }: Situation, step: Step): boolean {
  if (placement?.reason !== "auto-propagated") return false;
  return isNewCopy(step) || ourMarks(ownership)?.isClone === true;
}

function isNewCopy({ action }: Step): boolean {
  return action === "create" || action === "adopt";
}
