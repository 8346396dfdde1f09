/** Writes of objects: invariants 6 and 7, and 1, 2 and 9 as they apply to objects. */

import { isDeepStrictEqual } from "node:util";
import type {
  NewObject,
  ObjectBody,
  ObjectId,
  ObjectPatch,
  ObjectVersion,
  Observed,
  ObservedObject,
} from "namespread";
import type { Member } from "../history.ts";
import { desiredOf, labelOf, type Desired } from "../oracle/desired.ts";
import { budgetOf } from "../oracle/life-cycle.ts";
import { copyMarkIn, ourMarks } from "../oracle/marks.ts";
import {
  entriesOf,
  hasBody,
  isShared,
  MANAGED,
  mayAdoptObject,
  needsReplacing,
  OBJECT_MARK,
  objectMarkIn,
  ourObjectMark,
  patched,
  restricts,
  subjectsOf,
  type ObjectState,
} from "../oracle/objects.ts";
import { termsOn, type Placement, type Terms } from "../oracle/placement.ts";
import { isFrozen } from "../oracle/rules.ts";
import type { Listed } from "../samples.ts";
import { keyOf } from "../truth.ts";
import type { Beliefs } from "./fleet-view.ts";
import { checkChange } from "./rollout.ts";
import { unlessAny, violationOf, type Violation } from "./violation.ts";

/** One way in which the engine may see the copy that an object is in. */
interface Context {
  readonly view: Beliefs;
  readonly member: Member;
  readonly placement: Placement;
  readonly terms: Terms;
  readonly copy: Observed;
  readonly desired: Desired;
  readonly label: string;
  readonly wanted: Listed | undefined;
}

type Verdict = Violation | undefined;

export function checkCreateObject(view: Beliefs, member: Member, sent: NewObject): Verdict {
  view.scene.logs.entries.sending(sent);
  return inAnyContext(view, member, sent, (context) => {
    const { wanted, copy, label } = context;
    if (!wanted || !isDeepStrictEqual(sent.body, wanted.body)) {
      return violationOf(2, "no baseline wants it so");
    }
    if (objectMarkIn(sent)?.copy !== copy.uid)
      return violationOf(7, "it is marked for another copy");
    const isGone = view.scene.logs.changes.objectsOf(copy.uid).has(label);
    return (
      (sent.kind === "RoleBinding" ? checkGuardrails(context) : undefined) ??
      checkDelivery(context, sent.labels, !isGone && sent.kind !== "Secret")
    );
  });
}

export function checkPatchObject(
  view: Beliefs,
  member: Member,
  seen: ObjectVersion,
  sent: ObjectPatch,
): Verdict {
  const { truth, logs } = view.scene;
  const wrong = (detail: string) => violationOf(7, detail);
  const before = versionNamed(view, member, seen);
  if (!before) return wrong("it has no precondition");
  const after = patched(before, sent) as ObservedObject;
  if (objectMarkIn(sent)?.origin === "created" && !truth.created.has(before.uid)) {
    return wrong("it marks as created what we did not create");
  }
  const keys = Object.keys({ ...sent.labels, ...sent.annotations });
  const foreignKey = keys.find((key) => key !== MANAGED && key !== OBJECT_MARK);
  if (foreignKey) return wrong(`it writes ${foreignKey}, which is not ours`);
  const lost = logs.entries.theirs(before).find((key) => !(key in entriesOf(after.body)));
  if (lost) return wrong(`it removes the entry ${lost}, which is not ours`);
  logs.entries.sending(sent);

  return inAnyContext(view, member, seen, (context) => {
    const { wanted, copy, terms, label } = context;
    if (!ourObjectMark(before, copy.uid)) {
      if (!wanted || !mayAdoptObject(before, wanted, terms)) {
        return wrong("it is not ours, and not to be adopted");
      }
      view.scene.count(
        objectMarkIn(before) ? "a restored object is adopted" : "an object is adopted",
      );
    }
    if (isRevocation(before, after, wanted)) {
      view.scene.count("a subject is taken away");
      return undefined;
    }
    if (!wanted) return checkLettingGo(context, before, after, sent);
    const written = Object.entries(entriesOf(sent.body)).filter(([, value]) => value !== null);
    if (!hasBody(after.body, wanted) || written.some(([key]) => !(key in entriesOf(wanted.body)))) {
      return wrong("it writes what no baseline wants");
    }
    const given = logs.changes.objectsOf(copy.uid);
    const isRepair = given.has(label) && isDeepStrictEqual(given.get(label) ?? wanted, wanted);
    const isChange = !isRepair && !isDeepStrictEqual(before.body, after.body);
    const grants = subjectsOf(after.body).some((it) => !subjectsOf(before.body).includes(it));
    return (
      (grants ? checkGuardrails(context) : undefined) ??
      checkDelivery(context, sent.labels, isChange && seen.kind !== "Secret")
    );
  });
}

export function checkDeleteObject(view: Beliefs, member: Member, seen: ObjectVersion): Verdict {
  const { scene } = view;
  const wrong = (detail: string) => violationOf(7, detail);
  const object = versionNamed(view, member, seen);
  if (!object) return wrong("it has no precondition");
  return inAnyContext(view, member, seen, (context) => {
    const { wanted, copy } = context;
    if (!ourObjectMark(object, copy.uid)) return wrong("it is not ours");
    const isRevoked = object.kind === "RoleBinding" && !wanted;
    if (!isRevoked && !scene.logs.entries.isOnlyOurs(object, copy.uid)) {
      return wrong("we did not create it, or it holds another writer's entries");
    }
    if (wanted) {
      if (!needsReplacing(object, wanted)) return violationOf(1, "it is wanted");
      if (!scene.knowledgeOf(member.name).tried.has(keyOf(seen))) {
        return violationOf(1, "no dry run has shown that its replacement would be accepted");
      }
    }
    scene.count(
      wanted
        ? "an object is replaced"
        : `an unwanted ${object.kind === "RoleBinding" ? "binding" : "object"} is deleted`,
    );
    if (wanted) return undefined;
    return (
      checkRemoval(context, object, seen) ?? (isRevoked ? undefined : checkBudget(context, object))
    );
  });
}

/** Objects are written only into wanted copies of ours. */
function inAnyContext(
  view: Beliefs,
  member: Member,
  id: ObjectId,
  check: (context: Context) => Verdict,
): Verdict {
  const { rules } = view;
  const label = labelOf(id);
  const copies = view.copies(member, id.namespace).filter((state) => ourMarks(rules, state));
  if (copies.length === 0) return violationOf(7, "its namespace is not ours");
  const placements = view.placements(id.namespace).filter((it) => termsOn(it, member.name));
  if (placements.length === 0) return violationOf(2, "its namespace is not wanted there");
  const desired = desiredOf(rules, id.namespace, member);
  if (!desired) return violationOf(2, "its namespace is blocked");
  const wanted = desired.objects.find((object) => labelOf(object) === label);
  return unlessAny(placements, (placement) => {
    const terms = termsOn(placement, member.name) as Terms;
    if (terms.paused) return violationOf(2, "its policy is paused");
    return unlessAny(copies.toReversed() as Observed[], (copy) =>
      check({ view, member, placement, terms, copy, desired, label, wanted }),
    );
  });
}

function versionNamed(view: Beliefs, member: Member, seen: ObjectVersion) {
  const { cluster } = view.scene.knowledgeOf(member.name);
  const object = view.scene.truth.at(cluster, seen, seen.version);
  return object?.uid === seen.uid ? object : undefined;
}

/** Invariant 6. While a rollout holds a change, the guardrails are those that the copy was given. */
function checkGuardrails({ view, member, copy, desired }: Context): Verdict {
  const given = view.scene.logs.changes.objectsOf(copy.uid);
  const mayHold = view.rules.stages.length > 0;
  for (const guardrail of desired.objects.filter(restricts)) {
    const label = labelOf(guardrail);
    if (mayHold && !given.has(label)) continue;
    const versions = [guardrail, (mayHold && given.get(label)) || guardrail];
    const states = view.objects(member, { ...guardrail, namespace: copy.name });
    // One with the marks of another copy went with that copy.
    const isInForce = (state: ObjectState): boolean =>
      state !== undefined &&
      !state.terminating &&
      (objectMarkIn(state)?.copy ?? copy.uid) === copy.uid &&
      versions.some((it) => hasBody(state.body, it));
    if (!states.some(isInForce)) {
      return violationOf(6, `${label} is not in place`);
    }
    view.scene.count("a binding follows a guardrail");
  }
  return undefined;
}

/** For a write that makes an object as it is wanted. */
function checkDelivery(context: Context, write: object, isChange: boolean): Verdict {
  const { view, copy, label, wanted } = context;
  const given = view.scene.logs.changes.objectsOf(copy.uid);
  if (wanted?.kind === "Secret") view.scene.count("a Secret is written");
  view.scene.truth.whenLands(write, () => given.set(label, wanted));
  return isChange ? checkStage(context, write) : undefined;
}

function checkStage({ view, placement, member, copy, desired }: Context, write: object): Verdict {
  const { truth, logs } = view.scene;
  truth.whenLands(write, () => logs.changes.changed(copy.uid, desired, view.now));
  const isNew = !copyMarkIn(copy)?.rollout;
  return isNew ? undefined : checkChange(view, placement, member, copy.name);
}

/** It takes away subjects that are not wanted, and does nothing else. */
function isRevocation(before: ObservedObject, after: ObservedObject, wanted?: Listed): boolean {
  const [was, is] = [subjectsOf(before.body), subjectsOf(after.body)];
  const stay = was.filter((name) => subjectsOf(wanted?.body ?? {}).includes(name));
  return (
    is.length < was.length &&
    is.every((it) => was.includes(it)) &&
    stay.every((it) => is.includes(it))
  );
}

/** An unwanted object that holds others' entries too loses just ours. */
function checkLettingGo(
  context: Context,
  before: ObservedObject,
  after: ObservedObject,
  sent: ObjectPatch,
): Verdict {
  const others = (body: ObjectBody): ObjectBody => ({ ...body, data: undefined });
  const onlyRemoves = Object.values(entriesOf(sent.body)).every((value) => value === null);
  if (!onlyRemoves || !isDeepStrictEqual(others(before.body), others(after.body))) {
    return violationOf(7, "it writes what no baseline wants");
  }
  if (!isShared(before.kind) || isDeepStrictEqual(before.body, after.body)) return undefined;
  context.view.scene.count("a shared object loses only our entries");
  return checkRemoval(context, before, sent.labels);
}

function checkRemoval(context: Context, { kind }: ObservedObject, write: object): Verdict {
  const { rules, scene } = context.view;
  if (!scene.complete) return violationOf(1, "the inputs are incomplete");
  if (isFrozen(rules, context.copy, context.member.name)) return violationOf(1, "it is frozen");
  if (kind === "RoleBinding" || kind === "Secret") return undefined;
  if (!rules.settings.prune || !rules.settings.owner) return violationOf(1, "pruning is off");
  return checkStage(context, write);
}

function checkBudget({ view }: Context, { namespace }: ObservedObject): Verdict {
  const counted = new Set([namespace, ...view.scene.objectsPruned]);
  const isOver = counted.size > budgetOf(view.rules);
  return violationOf(1, isOver && `${[...counted].join(", ")} are more than the budget`);
}
