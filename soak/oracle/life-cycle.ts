/** The life-cycle table and the deletion guards, apart from the grace period and the budget. */

import type { Metadata, Observed } from "namespread";
import type { Member } from "../history.ts";
import { desiredOf } from "./desired.ts";
import {
  expiryIn,
  hasKeepMark,
  isClone,
  isNobodys,
  keysOf,
  ourMarks,
  records,
  shows,
  type Key,
  type State,
  type StateMark,
} from "./marks.ts";
import { isInSync } from "./objects.ts";
import { mostCautious, termsOn, type Placement, type Terms } from "./placement.ts";
import { covers, isFrozen, isReserved, named, type Rules, type Subject } from "./rules.ts";
import { isHub, type View } from "./view.ts";

export function mayAdopt(state: Observed, { adoption }: Terms, desired: Metadata): boolean {
  const agrees = ({ field, key, value }: Key): boolean => (state[field][key] ?? value) === value;
  if (!isNobodys(state) || adoption === "Never") return false;
  return adoption === "Always" || keysOf(desired).every(agrees);
}

/** Whether a wanted copy is ready in this state, with `some` or `every` state of its objects. */
export function isReady(
  view: View,
  member: Member,
  terms: Terms,
  state: State,
  objectStates: "some" | "every" = "some",
): boolean {
  if (!state || state.terminating) return false;
  if (isHub(view, member)) return true;
  const desired = desiredOf(view.rules, state.name, member);
  if (isNobodys(state)) {
    return terms.creation === "Never" && terms.adoption === "Never" && !desired?.objects.length;
  }
  const marks = ourMarks(view.rules, state);
  if (!desired || !marks || !shows(state, desired) || !records(marks, terms)) return false;
  return desired.objects.every((wanted) => {
    const states = view.objects(member, { ...wanted, namespace: state.name });
    return states[objectStates]((object) => isInSync(object, wanted, state.uid));
  });
}

/** The more cautious of what the marks record and what their policies say now. */
export function deletionTerms({ policies, settings }: Rules, marks: StateMark): Terms {
  const current =
    marks.policies.length === 0
      ? [settings.autoPropagate]
      : marks.policies.map((name) => named(policies, name));
  return mostCautious([marks, ...current.filter((cycle) => cycle !== undefined)]);
}

/** Whether a pause holds a copy's deletion. A policy selects `subject`: by default its declaration. */
export function isPaused(
  rules: Rules,
  member: Member,
  state: Observed,
  subject: Subject = named(rules.namespaces, state.name) ?? state,
): boolean {
  const marks = ourMarks(rules, state);
  if (member.paused || (marks && deletionTerms(rules, marks).paused)) return true;
  return rules.policies.some((policy) => policy.paused && covers(policy, member, subject));
}

/** What keeps even an expired copy: guards 1, 2, 3 and 5, a pause, or an invalid object. */
export function guardOn(view: View, member: Member, state: Observed): string | undefined {
  const { rules } = view;
  const { settings, namespaces } = rules;
  const marks = ourMarks(rules, state);
  if (isHub(view, member)) return "it is on the hub";
  if (!settings.prune || !settings.owner) return "pruning is off";
  if (marks?.origin !== "created") return "it is not marked as created by us";
  if (isClone(state, view.clusterOf(member)?.clusterId)) return "it is a clone";
  if (isReserved(state.name)) return "it is reserved";
  if ([state, named(namespaces, state.name) ?? {}].some(hasKeepMark)) return "it has a keep mark";
  if (deletionTerms(rules, marks).deletion === "Never") return "its deletion mode is Never";
  if (isPaused(rules, member, state)) return "it is paused";
  if (isFrozen(rules, state, member.name)) return "it is frozen";
  return namespaces.every(({ name }) => isReserved(name)) ? "no namespace is declared" : undefined;
}

/** What keeps a copy that has not expired: `guardOn`, and guard 4. */
export function keptBy(
  view: View,
  placement: Placement,
  member: Member,
  state: Observed,
  isReadyOn: (member: Member, terms: Terms) => boolean,
): string | undefined {
  const { namespaces, members } = view.rules;
  if (termsOn(placement, member.name)) return "it is wanted";
  const guard = guardOn(view, member, state);
  if (guard || !named(namespaces, state.name)) return guard;

  const { policies } = ourMarks(view.rules, state) as StateMark;
  const movers = placement.filter(({ policy }) => policies.includes(policy.name));
  if (movers.length === 0) return "no recorded policy claims it";
  if (movers.some(({ clusters }) => clusters.length === 0)) return "its policy selects no cluster";
  const mentioned = placement.flatMap(({ policy }) => policy.clusters.names ?? []);
  if (mentioned.some((name) => !named(members, name))) return "a policy names an unknown cluster";
  const unready = members.find((other) => {
    const terms = termsOn(placement, other.name);
    return terms && !isReadyOn(other, terms);
  });
  return unready && `its replacement on ${unready.name} is not ready`;
}

export function isPastExpiry({ rules, now }: View, name: string): boolean {
  return (named(rules.namespaces, name)?.expiresAt ?? Infinity) <= now;
}

/** The time on it has passed, and so has the declared one. A declaration without one has none. */
export function hasExpired(view: View, state: Observed): boolean {
  const isDeclared = named(view.rules.namespaces, state.name) !== undefined;
  const hasPassed = (expiryIn(state) ?? Infinity) <= view.now;
  return hasPassed && (!isDeclared || isPastExpiry(view, state.name));
}

/** No history owns the sixty namespaces past which the budget grows. */
export const budgetOf = ({ settings }: Rules): number => settings.maxDeletions ?? 5;
