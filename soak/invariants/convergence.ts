/** Invariant 4: what is still to be done, going by the clusters themselves. */

import type { ObjectRef, Observed, ObservedObject } from "namespread";
import type { Member } from "../history.ts";
import { desiredOf, labelOf, type Desired } from "../oracle/desired.ts";
import {
  budgetOf,
  deletionTerms,
  guardOn,
  hasExpired,
  isPastExpiry,
  isPaused,
  keptBy,
  mayAdopt,
} from "../oracle/life-cycle.ts";
import {
  copyMarkIn,
  expiryIn,
  namesMember,
  ourMarks,
  records,
  shows,
  type StateMark,
} from "../oracle/marks.ts";
import {
  entriesOf,
  isInSync,
  MANAGED,
  mayAdoptObject,
  needsReplacing,
  ourObjectMark,
  restricts,
  subjectsOf,
} from "../oracle/objects.ts";
import { termsOn, type Placement, type Terms } from "../oracle/placement.ts";
import { named } from "../oracle/rules.ts";
import { isHub } from "../oracle/view.ts";
import type { Listed } from "../samples.ts";
import { FleetView } from "./fleet-view.ts";
import { isSurelyReady, mayHoldChange } from "./readiness.ts";
import type { Scene } from "./scene.ts";
import { unlessAny } from "./violation.ts";

/** The namespaces that may count against a budget though their deletions are done. */
export interface DeletionsSent {
  readonly copies: ReadonlySet<string>;
  readonly objects: ReadonlySet<string>;
}

/** What the platform puts into every namespace. */
export const isPlatforms = ({ name }: ObjectRef): boolean =>
  name === "default" || name === "kube-root-ca.crt";

/** The first thing that is still to be done. Without `sent`, deletions may take longer. */
export function workLeft(scene: Scene, sent?: DeletionsSent): string | undefined {
  const view = new FleetView(scene);
  const { rules } = view;
  const names = new Set([...rules.namespaces.map(({ name }) => name), ...view.names]);
  const members = rules.members.filter(
    (member) => !view.unread.possibly.has(member.name) && !member.paused && !isHub(view, member),
  );
  const prunes = sent && fits(view, sent.copies, (member, name) => isOrphan(view, member, name));
  const prunesObjects =
    sent && fits(view, sent.objects, (member, name) => unwantedIn(view, member, name).length > 0);

  for (const name of names) {
    if (view.mayBeFrozen(name)) continue;
    const left = unlessAny(view.placements(name), (placement) => {
      for (const member of members) {
        const mayPrune = prunes === true && !mayEmpty(view, member, sent?.copies);
        const due =
          (sent && deleteDue(view, placement, member, name, mayPrune)) ??
          writeDue(view, placement, member, name, prunesObjects === true);
        if (due) return `${name} on ${member.name} ${due}`;
      }
      return undefined;
    });
    if (left) return left;
  }
  return undefined;
}

/** Whether all that could count against a budget fits it. */
function fits(
  view: FleetView,
  sent: ReadonlySet<string>,
  counts: (member: Member, name: string) => boolean,
): boolean {
  const { members, settings } = view.rules;
  if (settings.maxDeletions === undefined && view.unread.possibly.size > 0) return false;
  const counted = view.names.filter((name) => members.some((member) => counts(member, name)));
  return new Set([...counted, ...sent]).size <= budgetOf(view.rules);
}

function isOrphan(view: FleetView, member: Member, name: string): boolean {
  if (!ourMarks(view.rules, view.copies(member, name)[0])) return false;
  return view.placements(name).some((placement) => !termsOn(placement, member.name));
}

/** Whether pruning could take the last of two or more declared copies off the member. */
function mayEmpty(view: FleetView, member: Member, sent: Iterable<string> = []): boolean {
  const { rules } = view;
  if (rules.settings.maxDeletions !== undefined) return false;
  const ours = view.names.filter((name) => ourMarks(rules, view.copies(member, name)[0]));
  const declared = [...new Set([...ours, ...sent])].filter((name) => named(rules.namespaces, name));
  const mayBeUnwanted = (name: string): boolean =>
    isOrphan(view, member, name) || isPastExpiry(view, name) || view.mayBeFrozen(name);
  return declared.length >= 2 && ours.every(mayBeUnwanted);
}

function deleteDue(
  view: FleetView,
  placement: Placement,
  member: Member,
  name: string,
  mayPrune: boolean,
): string | undefined {
  const { rules, scene } = view;
  const [state] = view.copies(member, name);
  if (!state || guardOn(view, member, state) || isPaused(rules, member, state, state)) return;
  const isDeclared = named(rules.namespaces, name) !== undefined;
  const isReadyOn = (other: Member): boolean => isSurelyReady(view, placement, other, name);
  // The latest expiry counts, on whichever copy it is.
  const copies = rules.members.flatMap((other) => view.copies(other, name));
  const isExtended = copies.some((copy) => (expiryIn(copy) ?? 0) > view.now);
  const isExpired = isDeclared && !isExtended && hasExpired(view, state);
  // An unread member may have the only copy that tells of an extension.
  if (!isDeclared && hasExpired(view, state) && view.unread.possibly.size > 0) return;
  if (!isExpired && (!mayPrune || keptBy(view, placement, member, state, isReadyOn))) return;

  const cluster = scene.truth.fleet.cluster(scene.routeOf(member.name));
  const ours = objectsIn(view, member, name).filter(
    (object) => object.labels[MANAGED] && scene.logs.entries.isOnlyOurs(object, state.uid),
  );
  const isEmpty = cluster.objects(name).filter((it) => !isPlatforms(it)).length === ours.length;
  const { deletion } = deletionTerms(rules, ourMarks(rules, state) as StateMark);
  if (deletion === "IfEmpty" && !isEmpty) return undefined;
  return isExpired ? "has expired, and is not pruned" : "is not pruned";
}

function writeDue(
  view: FleetView,
  placement: Placement,
  member: Member,
  name: string,
  prunesObjects: boolean,
): string | undefined {
  const { rules, scene } = view;
  const terms = termsOn(placement, member.name);
  const desired = terms && desiredOf(rules, name, member);
  if (!desired || terms.paused || isPastExpiry(view, name)) return undefined;
  const [state] = view.copies(member, name);
  if (!state) return terms.creation === "Never" ? undefined : "is missing";
  const marks = ourMarks(rules, state);
  if (!marks) return mayAdopt(state, terms, desired) ? "is not adopted" : undefined;
  if (expiryIn(state) !== named(rules.namespaces, name)?.expiresAt) return "has another expiry";
  const copy = { view, member, terms, state, desired };
  if (mayHoldChange(view, placement, member, name)) return urgentObjectDue(copy);
  if (!shows(state, desired)) return "lacks a wanted value";
  if (!records(marks, terms) || !namesMember(copyMarkIn(state), member))
    return "has outdated marks";
  const [dropped] = scene.logs.keys.dropped(state, desired);
  if (dropped) return `still has our key ${dropped.key}`;
  return urgentObjectDue(copy) ?? objectDue(copy, prunesObjects);
}

interface WantedCopy {
  readonly view: FleetView;
  readonly member: Member;
  readonly terms: Terms;
  readonly state: Observed;
  readonly desired: Desired;
}

/** What no rollout holds: a Secret, and taking access away. */
function urgentObjectDue(copy: WantedCopy): string | undefined {
  const { view, member, state, desired } = copy;
  const secrets = desired.objects.filter(({ kind }) => kind === "Secret");
  const secret = secrets.find((wanted) => standingOf(copy, wanted) === "due");
  if (secret) return `lacks ${labelOf(secret)}`;
  for (const object of objectsIn(view, member, state.name)) {
    if (object.kind !== "RoleBinding" || !isSeenAsOurs(object, state)) continue;
    const wanted = desired.objects.find((it) => labelOf(it) === labelOf(object));
    const isWanted = (subject: string): boolean => subjectsOf(wanted?.body ?? {}).includes(subject);
    if (!wanted || !subjectsOf(object.body).every(isWanted)) return "still grants revoked access";
  }
  return undefined;
}

function objectDue(copy: WantedCopy, prunesObjects: boolean): string | undefined {
  const { view, member, state, desired } = copy;
  const { prune, owner } = view.rules.settings;
  const conflicts = desired.objects.filter((wanted) => standingOf(copy, wanted) === "conflict");
  const holdsBindings = conflicts.some((it) => restricts(it) || it.kind === "Role");
  for (const wanted of desired.objects) {
    if (wanted.kind === "RoleBinding" && holdsBindings) continue;
    if (standingOf(copy, wanted) === "due") return `lacks ${labelOf(wanted)} as it is wanted`;
  }
  if (!prunesObjects || conflicts.length > 0) return undefined;
  const left = unwantedIn(view, member, state.name).find(
    (object) =>
      (object.kind === "Secret" || (prune && owner)) &&
      view.scene.logs.entries.isOnlyOurs(object, state.uid),
  );
  return left && `still has ${labelOf(left)}`;
}

function standingOf(copy: WantedCopy, wanted: Listed): "ready" | "due" | "conflict" {
  const { view, member, state, terms } = copy;
  const [object] = view.objects(member, { ...wanted, namespace: state.name });
  if (!object) return "due";
  const mark = ourObjectMark(object, state.uid);
  if (object.terminating || (!mark && !mayAdoptObject(object, wanted, terms))) return "conflict";
  if (needsReplacing(object, wanted)) return mark?.origin === "created" ? "due" : "conflict";
  const ours = view.scene.logs.entries.get(object) ?? [];
  const isDropped = (key: string): boolean =>
    key in entriesOf(object.body) && !(key in entriesOf(wanted.body));
  const keepsDropped = mark?.origin === "created" && ours.some(isDropped);
  return isInSync(object, wanted, state.uid) && !keepsDropped ? "ready" : "due";
}

/** Our objects in a declared namespace that no baseline wants there. */
function unwantedIn(view: FleetView, member: Member, name: string): ObservedObject[] {
  const [state] = view.copies(member, name);
  if (!state || !named(view.rules.namespaces, name)) return [];
  const wanted = desiredOf(view.rules, name, member)?.objects.map(labelOf) ?? [];
  return objectsIn(view, member, name).filter(
    (object) => isSeenAsOurs(object, state) && !wanted.includes(labelOf(object)),
  );
}

/** Without our label, an object that no baseline names cannot be found. */
const isSeenAsOurs = (object: ObservedObject, { uid }: Observed): boolean =>
  Boolean(object.labels[MANAGED] && ourObjectMark(object, uid) && !object.terminating);

function objectsIn(view: FleetView, member: Member, name: string): ObservedObject[] {
  return [...view.scene.truth.objectIds.values()]
    .filter(({ namespace }) => namespace === name)
    .flatMap((id) => view.objects(member, id)[0] ?? []);
}
