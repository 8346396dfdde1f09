/** Creates and patches of namespaces. */

import { isDeepStrictEqual } from "node:util";
import type { Metadata, MetadataPatch, Observed, Ref } from "namespread";
import type { Member } from "../history.ts";
import { desiredOf, type Desired } from "../oracle/desired.ts";
import { deletionTerms, isPastExpiry, mayAdopt } from "../oracle/life-cycle.ts";
import {
  copyMarkIn,
  expiryIn,
  isClone,
  keysOf,
  namesMember,
  ourMarks,
  records,
  shows,
  stateMarkIn,
  type Key,
  type StateMark,
} from "../oracle/marks.ts";
import { patched } from "../oracle/objects.ts";
import { termsOn, type Placement, type Terms } from "../oracle/placement.ts";
import { isFrozen, named } from "../oracle/rules.ts";
import type { Beliefs } from "./fleet-view.ts";
import { describeKeys } from "./keys.ts";
import { checkChange } from "./rollout.ts";
import { unlessAny, violationOf, type Violation } from "./violation.ts";

/** A patch, with the version that it names and what it would make of that. */
interface Patch {
  readonly before: Observed;
  readonly sent: MetadataPatch;
  readonly after: Observed;
}

/** Invariant 2. */
export function checkCreate(
  view: Beliefs,
  member: Member,
  name: string,
  sent: Metadata,
): Violation | undefined {
  const { rules, scene } = view;
  const wrong = (detail: string) => violationOf(2, detail);
  if (!view.copies(member, name).includes(undefined)) return wrong("it is known to exist");
  if (isPastExpiry(view, name)) return wrong("it is past its expiry");
  return unlessAny(view.placements(name), (placement) => {
    const terms = termsOn(placement, member.name);
    if (terms?.creation !== "IfMissing") return wrong("it is not to be created there");
    if (terms.paused) return wrong("its policy is paused");
    const desired = desiredOf(rules, name, member);
    const marks = stateMarkIn(sent);
    if (!desired || !shows(sent, desired) || keysOf(sent).length > keysOf(desired).length) {
      return wrong("its keys are not the wanted ones");
    }
    if (!marks || !records(marks, terms)) return wrong("its marks record other terms");
    if (terms.policies.length === 0 && view.unread.surely.size > 0) {
      scene.count("auto-propagation goes on beside an unread member");
    }
    noteWrite(view, sent, desired, true);
    return checkCopyMark(view, member, name, undefined, sent);
  });
}

/** Invariants 3 and 9, and 1 and 10 as far as a deletion will rest on the marks. */
export function checkPatch(
  view: Beliefs,
  member: Member,
  seen: Ref,
  sent: MetadataPatch,
): Violation | undefined {
  const { truth } = view.scene;
  const { name: cluster, clusterId } = view.clusterOf(member) ?? { name: "" };
  const before = truth.at(cluster, seen.name, seen.version);
  if (!before || before.uid !== seen.uid) return violationOf(3, "it has no precondition");
  const after = patched(before, sent) as Observed;
  const saysCreated = stateMarkIn(after)?.origin === "created" && !isClone(after, clusterId);
  if (saysCreated && !truth.created.has(before.uid)) {
    return violationOf(1, "it marks as created what we did not create");
  }
  const patch = { before, sent, after };
  return unlessAny(view.placements(seen.name), (placement) => {
    const terms = termsOn(placement, member.name);
    const desired = terms && desiredOf(view.rules, seen.name, member);
    const ours = ourMarks(view.rules, before);
    if (!ourMarks(view.rules, after) || !(ours || (desired && mayAdopt(before, terms, desired)))) {
      return violationOf(3, "the namespace is not ours, and not to be adopted");
    }
    if ((terms ?? deletionTerms(view.rules, ours as StateMark)).paused) {
      return violationOf(3, "its policy is paused");
    }
    return desired
      ? checkUpdate(view, placement, member, patch, desired)
      : checkMarksOnly(view, patch, terms);
  });
}

/** A copy that is unwanted or blocked may only have its grace period started or stopped. */
function checkMarksOnly(view: Beliefs, patch: Patch, terms?: Terms): Violation | undefined {
  const { before, sent, after } = patch;
  const keys = keysOf(sent);
  if (keys.length > 0) return violationOf(3, `it writes {${describeKeys(keys)}}, and none is due`);
  if (expiryIn(before) !== expiryIn(after)) return violationOf(10, "it changes the expiry");
  const startsGrace = stateMarkIn(after)?.unwanted && !stateMarkIn(before)?.unwanted;
  if (startsGrace && isFrozen(view.rules, before)) return violationOf(1, "it is frozen");
  const isTrue =
    keepsTerms(before, after) || (terms && records(stateMarkIn(after) as StateMark, terms));
  return violationOf(1, !isTrue && "its marks record other terms");
}

function checkUpdate(
  view: Beliefs,
  placement: Placement,
  member: Member,
  patch: Patch,
  desired: Desired,
): Violation | undefined {
  const { rules, scene } = view;
  const { before, sent, after } = patch;
  const { name } = before;
  const keys = keysOf(sent);
  const due = scene.logs.keys.due(before, desired);
  const isNew = !ourMarks(rules, before) || isClone(before, view.clusterOf(member)?.clusterId);
  const last = scene.logs.keys.get(before)?.desired;
  const isRepair = ({ field, key, value }: Key): boolean => last?.[field][key] === value;
  const isGone = ({ field, key }: Key): boolean =>
    !(key in before[field]) && last?.[field][key] !== undefined;

  // While a rollout holds a change, a patch may leave out what is due.
  const mayHold = rules.stages.length > 0;
  const isWhole = describeKeys(keys) === describeKeys(due);
  const isPart = keys.every((key) => due.some((it) => describeKeys([it]) === describeKeys([key])));
  if (!isWhole && !(mayHold && isPart)) {
    return violationOf(3, `it writes {${describeKeys(keys)}} where {${describeKeys(due)}} is due`);
  }
  const terms = termsOn(placement, member.name) as Terms;
  if (!records(stateMarkIn(after) as StateMark, terms)) {
    return violationOf(1, "its marks record other terms");
  }
  if (!ourMarks(rules, before) && isFrozen(rules, before, member.name)) {
    return violationOf(3, "it is frozen, and is adopted");
  }
  const isChange = keys.some((key) => !isRepair(key) && !isGone(key));
  const early = isChange && !isNew && checkChange(view, placement, member, name);
  if (early) return early;

  if (isNew && ourMarks(rules, before)) scene.count("a wanted clone is adopted");
  if (scene.logs.keys.hasYielded(before, desired)) scene.count("a dropped key stays theirs");
  if (isWhole && (!mayHold || isNew || isChange || recordsNewValues(patch))) {
    noteWrite(view, sent, desired, isNew || isChange);
  } else scene.logs.keys.sending(sent, undefined);
  return checkCopyMark(view, member, name, before, after);
}

function checkCopyMark(
  view: Beliefs,
  member: Member,
  name: string,
  before: Metadata | undefined,
  after: Metadata,
): Violation | undefined {
  const mark = copyMarkIn(after);
  const isHere = mark?.name === name && mark.cluster === view.clusterOf(member)?.clusterId;
  if (!isHere || !namesMember(mark, member)) return violationOf(1, "its marks name another copy");
  if (before && copyMarkIn(before)?.cluster === mark.cluster) {
    if (copyMarkIn(before)?.member !== mark.member) view.scene.count("a new name is recorded");
  }
  const written = expiryIn(after);
  const isRight = isPastExpiry(view, name)
    ? written === undefined || written === expiryIn(before)
    : written === named(view.rules.namespaces, name)?.expiresAt;
  return violationOf(10, !isRight && `its marks record the expiry ${mark.expires}`);
}

function noteWrite(view: Beliefs, sent: MetadataPatch, desired: Desired, isChange: boolean): void {
  const { truth, logs } = view.scene;
  const isStaged = view.rules.stages.length > 0;
  logs.keys.sending(sent, desired);
  truth.whenLands(sent.labels, (before, after) => {
    const { uid } = after as Observed;
    const [was, is] = [before, after].map((state) => copyMarkIn(state)?.rollout?.digest);
    const isWhole = !isStaged || (Boolean(is) && was !== is);
    if (isWhole || isChange) logs.changes.expect(uid, desired, isWhole);
    if (isChange) logs.changes.changed(uid, desired, view.now);
  });
}

function recordsNewValues({ before, after }: Patch): boolean {
  const [was, is] = [before, after].map((state) => {
    const { labels, annotations, rollout } = copyMarkIn(state) ?? {};
    return [labels, annotations, rollout?.digest];
  });
  return !isDeepStrictEqual(was, is);
}

function keepsTerms(before: Observed, after: Observed): boolean {
  const [was, is] = [before, after].map((state) => {
    const { policies, deletion, gracePeriod } = stateMarkIn(state) ?? {};
    return [policies, deletion, gracePeriod];
  });
  return isDeepStrictEqual(was, is);
}
