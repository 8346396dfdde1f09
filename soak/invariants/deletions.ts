/** Deletions of namespaces: invariants 1 and 10. */

import type { Observed, Ref } from "namespread";
import type { Member } from "../history.ts";
import {
  budgetOf,
  deletionTerms,
  guardOn,
  hasExpired,
  isPastExpiry,
  isPaused,
  isReady,
  keptBy,
} from "../oracle/life-cycle.ts";
import {
  expiryIn,
  isClone,
  ourMarks,
  stateMarkIn,
  type State,
  type StateMark,
} from "../oracle/marks.ts";
import { termsOn, type Terms } from "../oracle/placement.ts";
import { named } from "../oracle/rules.ts";
import type { Beliefs } from "./fleet-view.ts";
import { isSurelyReady } from "./readiness.ts";
import { unlessAny, violationOf, type Violation } from "./violation.ts";

/** How old a contents check may be when the deletion is sent, counted from its start. */
const FRESH_MS = 5000;

export function checkDelete(view: Beliefs, member: Member, seen: Ref): Violation | undefined {
  const { rules, scene } = view;
  const { name } = seen;
  const wrong = (detail: string) => violationOf(1, detail);
  const knowledge = scene.knowledgeOf(member.name);
  const state = scene.truth.at(knowledge.cluster, name, seen.version);
  if (!state || state.uid !== seen.uid) return wrong("it has no precondition");
  if (!scene.truth.created.has(state.uid)) return wrong("we did not create it");
  if (!scene.complete) return wrong("the inputs are incomplete");
  const guard = guardOn(view, member, state);
  if (guard) return wrong(guard);
  const { deletion } = deletionTerms(rules, stateMarkIn(state) as StateMark);
  const checkedAt = knowledge.foundEmptyAt.get(name) ?? -Infinity;
  if (deletion === "IfEmpty" && view.now - checkedAt > FRESH_MS) {
    return wrong("no fresh contents check found it empty");
  }

  if (hasExpired(view, state) && !mayBeExtended(view, name)) {
    scene.count("an expired copy is deleted");
    return undefined;
  }
  const held = whyNotPrunable(view, member, state);
  const expiries = [expiryIn(state), named(rules.namespaces, name)?.expiresAt];
  const mayHaveExpired = expiries.some((time) => time !== undefined && time <= view.now);
  return mayHaveExpired
    ? violationOf(10, held && `it has not expired, and ${held}`)
    : violationOf(1, held);
}

/** Where no declaration has the latest time, another copy may have a later one, or none. */
function mayBeExtended(view: Beliefs, name: string): boolean {
  const { rules, now, unread } = view;
  if (named(rules.namespaces, name)) return false;
  const lastsLonger = (member: Member, state: State): boolean =>
    state !== undefined &&
    ourMarks(rules, state) !== undefined &&
    !state.terminating &&
    !isClone(state, view.clusterOf(member)?.clusterId) &&
    (expiryIn(state) ?? Infinity) > now;
  const isExtendedOn = (member: Member): boolean =>
    !unread.possibly.has(member.name) &&
    view.copies(member, name).every((it) => lastsLonger(member, it));
  return unread.surely.size > 0 || rules.members.some(isExtendedOn);
}

/** Guards 4, 6 and 7. */
function whyNotPrunable(view: Beliefs, member: Member, state: Observed): string | undefined {
  const { rules, scene, unread } = view;
  const { name } = state;
  const isReadyOn = (other: Member, terms: Terms): boolean =>
    !unread.surely.has(other.name) &&
    view.copies(other, name).some((copy) => isReady(view, other, terms, copy));
  const kept = unlessAny(view.placements(name), (placement) =>
    keptBy(view, placement, member, state, isReadyOn),
  );
  if (kept) return kept;

  const { graceMs } = deletionTerms(rules, stateMarkIn(state) as StateMark);
  if (view.now < scene.graceStart(member.name, name) + graceMs) return "its grace period runs";
  if (rules.settings.maxDeletions === undefined) {
    for (const [other, reason] of unread.surely) return `${other} is ${reason}`;
    if (wouldEmpty(view, member)) return "it would empty the cluster of declared copies";
  }
  const doomed = view.names.filter((other) =>
    rules.members.some((it) => isSurelyPrunable(view, it, other)),
  );
  const counted = new Set([name, ...scene.pruned, ...doomed]);
  if (counted.size <= budgetOf(rules)) return undefined;
  return `${[...counted].join(", ")} are more than the budget`;
}

/** Nothing is wanted on the member any more, and two or more declared copies would go. */
function wouldEmpty(view: Beliefs, member: Member): boolean {
  const declared = view.rules.namespaces.map(({ name }) => name);
  const mayBeWanted = (name: string): boolean =>
    view.mayBeFrozen(name) || view.placements(name).some((it) => termsOn(it, member.name));
  if ([...declared, ...view.names].some(mayBeWanted)) return false;
  return declared.filter((name) => isSurelyPrunable(view, member, name)).length >= 2;
}

/** It counts against the budget, whatever the engine may believe and whatever is in it. */
function isSurelyPrunable(view: Beliefs, member: Member, name: string): boolean {
  const { rules, now } = view;
  if (view.unread.possibly.has(member.name) || view.mayBeFrozen(name)) return false;
  const isPrunable = (state: Observed): boolean =>
    !state.terminating &&
    (expiryIn(state) ?? Infinity) > now &&
    !isPastExpiry(view, name) &&
    !isPaused(rules, member, state, state) &&
    view.placements(name).every((placement) => {
      const isReadyOn = (other: Member): boolean => isSurelyReady(view, placement, other, name);
      return !keptBy(view, placement, member, state, isReadyOn);
    }) &&
    deletionTerms(rules, stateMarkIn(state) as StateMark).deletion === "Always";
  return view.copies(member, name).every((state) => state && isPrunable(state));
}
