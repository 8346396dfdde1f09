/** When the engine has no excuse for taking a copy as not ready, or for holding a change. */

import type { Observed } from "namespread";
import type { Member } from "../history.ts";
import { desiredOf, type Desired } from "../oracle/desired.ts";
import { isPastExpiry, isReady } from "../oracle/life-cycle.ts";
import { copyMarkIn, expiryIn, isClone, isNobodys, keysOf, namesMember } from "../oracle/marks.ts";
import { termsOn, type Placement, type Terms } from "../oracle/placement.ts";
import { named } from "../oracle/rules.ts";
import { earlierCopies, stageOf } from "../oracle/stages.ts";
import { isHub } from "../oracle/view.ts";
import type { FleetView } from "./fleet-view.ts";
import { describeKeys } from "./keys.ts";

export function isSurelyReady(
  view: FleetView,
  placement: Placement,
  member: Member,
  name: string,
): boolean {
  const terms = termsOn(placement, member.name) as Terms;
  if (view.unread.possibly.has(member.name) || isPastExpiry(view, name)) return false;
  if (view.scene.knowledgeOf(member.name).troubled.has(name)) return false;
  return view.copies(member, name).every((state) => {
    if (!state || !isReady(view, member, terms, state, "every")) return false;
    if (isHub(view, member) || isNobodys(state)) return true;
    if (mayHoldChange(view, placement, member, name)) return false;
    return !(terms.paused || member.paused) || hasCurrentMarks(view, member, state);
  });
}

export function mayHoldChange(
  view: FleetView,
  placement: Placement,
  member: Member,
  name: string,
): boolean {
  const { rules, unread } = view;
  if (rules.stages.length === 0) return false;
  // A member that was never valid could be in any stage.
  const hasUnknownMember = [...unread.surely.keys()].some((it) => !named(rules.members, it));
  if (hasUnknownMember || stageOf(rules, member)?.paused) return true;
  return earlierCopies(rules, placement, member).some(
    (earlier) => !isSurelyReady(view, placement, earlier.member, name),
  );
}

/** A pause can leave a copy with a write that is due, though it has all that is wanted. */
function hasCurrentMarks(view: FleetView, member: Member, state: Observed): boolean {
  const { rules, scene } = view;
  const mark = copyMarkIn(state);
  const desired = desiredOf(rules, state.name, member) as Desired;
  const written = scene.logs.keys.get(state)?.desired ?? {};
  return (
    !isClone(state, view.clusterOf(member)?.clusterId) &&
    namesMember(mark, member) &&
    describeKeys(keysOf(written)) === describeKeys(keysOf(desired)) &&
    expiryIn(state) === named(rules.namespaces, state.name)?.expiresAt &&
    !(mark?.kinds || mark?.rollout || rules.stages.length > 0 || desired.objects.length > 0)
  );
}
