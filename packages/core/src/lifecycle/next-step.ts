/** The one function that decides what happens next to a copy, for every command and the engine. */

import type { ObjectStep } from "../baselines/step.ts";
import { OWNER_LABEL } from "../kubernetes/keys.ts";
import { listOf } from "../words.ts";
import { release, remove } from "./by-name.ts";
import { converge } from "./converge.ts";
import { conditionsOf, leave } from "./decision.ts";
import { prune, pruneExpired, pruneNow } from "./deletion-guards.ts";
import { expiryOf, isPastDeclaredExpiry } from "./expiry.ts";
import { ourMarks } from "./marks.ts";
import { isKindRecorded, stateOf } from "./objects.ts";
import { repairBackoff, failureHold } from "./retry.ts";
import type { Notes, Situation } from "./situation.ts";
import { hasWrites, type Request, type Step } from "./step.ts";

/** Undefined where the namespace is none of our business on this cluster. */
export function nextStep(situation: Situation): Step | undefined {
  const step = intendedStep(situation);
  const { unusable } = situation.cluster;
  if (unusable)
    return step && { ...leave(unusable.reason, unusable.detail), unwanted: step.unwanted };
  const read = urgentRead(situation);
  // A deletion that may have landed still counts, and a copy that may be gone is not ready.
  if (read) return withRequest(situation, { ...step, ...leave("under-review"), request: read });
  return step && (step.request || hasWrites(step)) ? withRequest(situation, step) : step;
}

/** What the operation wants for the copy, past every guard and hold. */
function intendedStep(situation: Situation): Step | undefined {
  const { operation, isNamed, observed, cluster, placer } = situation;
  if (operation.type === "read") return undefined;
  if (operation.type !== "remove" && operation.type !== "release") return reconcile(situation);
  const isConcerned = isNamed || observed?.labels[OWNER_LABEL] === placer.config.owner;
  if (cluster.isHub || !isConcerned) return undefined;
  const step =
    operation.type === "remove"
      ? remove(situation, operation.adopted)
      : release(situation, operation);
  return { ...step, unwanted: true };
}

function reconcile(situation: Situation): Step | undefined {
  const { wanted, observed, cluster, time } = situation;
  if (cluster.isHub) {
    if (wanted && observed?.terminating) return leave("terminating", conditionsOf(observed));
    return wanted && leave(observed ? "on-hub" : "awaiting-creation");
  }
  const expiresAt = expiryOf(situation);
  if (expiresAt === undefined || expiresAt > time.wall) {
    const step = wanted ? wantedStep(situation) : unwantedStep(situation);
    // A copy that is absent or not ours stops being wanted at the declared time.
    const declared = situation.placement?.namespace.expiresAt;
    const changesAt = expiresAt ?? (isPastDeclaredExpiry(situation) ? undefined : declared);
    if (!step || changesAt === undefined) return step;
    return { ...step, recheckInMs: Math.min(step.recheckInMs ?? Infinity, changesAt - time.wall) };
  }
  return unwantedStep(situation, expiresAt);
}

function wantedStep(situation: Situation): Step | undefined {
  const { wanted, observed, ownership } = situation;
  if (isPastDeclaredExpiry(situation) && !ourMarks(ownership)) {
    return { ...leave("past-expiry"), unwanted: true };
  }
  if (observed?.terminating) return leave("terminating", conditionsOf(observed));
  return wanted && converge(situation, wanted);
}

function unwantedStep(situation: Situation, expiredAt?: number): Step | undefined {
  const { observed, operation } = situation;
  const marks = ourMarks(situation.ownership);
  if (!observed || !marks) return undefined;
  if (operation.type === "prune-expired" && expiredAt === undefined) return undefined;
  if (observed.terminating) return { ...leave("deleting", conditionsOf(observed)), unwanted: true };
  const copy = { ...situation, observed, marks };
  if (operation.type === "prune" && !situation.wanted) return { ...pruneNow(copy), unwanted: true };
  return {
    ...(expiredAt === undefined ? prune(copy) : pruneExpired(copy, expiredAt)),
    unwanted: true,
  };
}

/** Our record of the namespace, or of an object in it, may be wrong whether or not a write is due. */
function urgentRead({ name: namespace, notes, objects }: Situation): Request | undefined {
  if (notes.needsRead === "now") return { type: "get" };
  const object = objects.find((candidate) => candidate.notes.needsRead === "now");
  return object && { type: "get", object: { kind: object.kind, namespace, name: object.name } };
}

/** The step with the request to send, unless an earlier one has failed or keeps being undone. */
function withRequest(situation: Situation, step: Step): Step {
  const { notes } = situation;
  const failure = failureHold(notes, situation);
  if (failure && !notes.failure?.refused) return { ...withoutWrites(step), ...failure };

  // The namespace's own trouble does not stop the writes of its objects: access must still go.
  const isRepair = step.write && notes.driftedAt !== undefined && !notes.needsRead;
  const contest = isRepair ? repairBackoff(notes, situation, howUndone(step)) : undefined;
  const hold = step.write || step.request ? (failure ?? contest) : undefined;
  const rest = hold ? { ...step, ...hold, write: undefined, request: undefined } : step;
  const request = rest.request ?? nextRequest(situation, rest);
  // While the work queue retries, the entry says what went wrong.
  const retrying = notes.failure && notes.failure.retryAt === undefined && notes.failure.decision;
  return { ...rest, ...retrying, request };
}

function howUndone({ action, changes = [] }: Step): string {
  if (action === "create") return "deleting it";
  return `undoing ${listOf(changes.map(({ key }) => key)) || "our marks"}`;
}

function withoutWrites({ unwanted, counted }: Step): Partial<Step> {
  return { unwanted, counted };
}

function nextRequest(situation: Situation, { write, objects = [] }: Step): Request | undefined {
  const { name: namespace, notes, observed, operation, mode } = situation;
  const isDue = ({ dryRun }: Notes): boolean => mode.writes !== "report" && !dryRun;
  const own: Request | undefined =
    write && notes.needsRead ? { type: "get" } : write && isDue(notes) ? write : undefined;
  // The marks on the namespace are how its objects are found, so they come first and go last.
  if (own && operation.type !== "release") return own;

  for (const object of observed ? objects : []) {
    if (!object.write) continue;
    const objectNotes = stateOf(situation, object)?.notes ?? {};
    if (objectNotes.needsRead || mayExistUnlabelled(situation, object, objectNotes)) {
      return { type: "get", object: { kind: object.kind, namespace, name: object.name } };
    }
    const isAllowed = !object.deferred && isKindRecorded(situation, object.kind);
    if (isDue(objectNotes) && (isAllowed || mode.writes === "dry-run")) return object.write;
  }
  return own;
}

/** Lists show only objects with our label, so a read must show that the name is free. */
function mayExistUnlabelled(
  { notes, mode }: Situation,
  object: ObjectStep,
  objectNotes: Notes,
): boolean {
  if (object.action !== "create" || mode.offline || objectNotes.knownAbsent) return false;
  // Kubernetes gives every new namespace this account.
  return !notes.knownAbsent || (object.kind === "ServiceAccount" && object.name === "default");
}
