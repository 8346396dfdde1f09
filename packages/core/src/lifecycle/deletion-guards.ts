/** What stands between an unwanted copy and its deletion. The manual numbers the guards. */

import { describeOrigin } from "../diagnostics.ts";
import { keepMark } from "../kubernetes/keep-marks.ts";
import { trackingTool } from "../kubernetes/keys.ts";
import { isDeclared } from "../members.ts";
import type { Observed } from "../observed.ts";
import { DEFAULT_OWNER } from "../settings.ts";
import { formatTime } from "../time.ts";
import { listOf } from "../words.ts";
import { contentsGuard, freshContentsGuard } from "./contents-check.ts";
import { writeStateMark } from "./decide.ts";
import { leave, refOf, type Decision } from "./decision.ts";
import type { Marks } from "./marks.ts";
import type { Reason, Status } from "./reasons.ts";
import type { Situation } from "./situation.ts";
import { unwantedSince } from "./state-mark.ts";
import type { Step } from "./step.ts";
import { cautiousDeletion, type DeletionTerms } from "./terms.ts";

/** The situation of a copy of ours that might be deleted. */
export interface Candidate extends Situation {
  readonly observed: Observed;
  readonly marks: Marks;
}

/** For a copy that the inputs do not want where it is. */
export function prune(copy: Candidate): Step {
  const off = pruningGuard(copy);
  if (off) return off;
  const terms = deletionTerms(copy);
  const kept =
    provenanceGuard(copy) ??
    modeGuard(terms) ??
    useGuard(copy) ??
    verifiedGuard(copy) ??
    intentGuard(copy) ??
    replacementGuard(copy);
  const hold = pauseGuard(copy) ?? freezeGuard(copy);
  if (kept) {
    const step = hold ? kept : endingGracePeriod(kept, copy);
    return { ...step, restartsGracePeriod: hold?.restartsGracePeriod };
  }
  return (
    hold ??
    inputsGuard(copy) ??
    graceGuard(copy, terms) ??
    contentsGuard(copy, terms) ??
    counted(budgetGuard(copy) ?? freshContentsGuard(copy, terms) ?? deletion(copy, "prunable"))
  );
}

/** For a copy whose deletion a person has approved: no grace period, budget or proof of intent. */
export function pruneNow(copy: Candidate): Step {
  const terms = deletionTerms(copy);
  return (
    ownerGuard(copy) ??
    provenanceGuard(copy) ??
    modeGuard(terms) ??
    useGuard(copy) ??
    replacementGuard(copy) ??
    pauseGuard(copy) ??
    freezeGuard(copy) ??
    inputsGuard(copy) ??
    deletionIfEmpty(copy, terms, "delete-requested")
  );
}

/** For a copy that has expired: no grace period and no budget. */
export function pruneExpired(copy: Candidate, expiredAt: number): Step {
  const { operation } = copy;
  const asked = operation.type === "prune-expired";
  const terms = deletionTerms(copy);
  const step =
    (asked ? ownerGuard(copy) : pruningGuard(copy)) ??
    provenanceGuard(copy) ??
    modeGuard(terms) ??
    useGuard(copy) ??
    pauseGuard(copy) ??
    freezeGuard(copy) ??
    (asked && !operation.hasInputs ? undefined : inputsGuard(copy)) ??
    extensionGuard(copy) ??
    deletionIfEmpty(copy, terms, "expired");
  const expired = `It expired at ${formatTime(expiredAt)}.`;
  return { ...step, detail: step.detail ? `${expired} ${step.detail}` : expired };
}

/** For `remove`, which needs no inputs. `adopted` waives having created the copy. */
export function removeNow(copy: Candidate, adopted: boolean): Step {
  const terms = deletionTerms(copy);
  return (
    provenanceGuard(copy, adopted) ??
    modeGuard(terms) ??
    (pauseGuard(copy) && leave("paused")) ??
    freezeGuard(copy) ??
    deletionIfEmpty(copy, terms, "delete-requested")
  );
}

function deletionIfEmpty(copy: Candidate, terms: DeletionTerms, reason: Reason): Step {
  const hold = contentsGuard(copy, terms) ?? freshContentsGuard(copy, terms);
  return hold ? { ...hold, counted: undefined } : deletion(copy, reason);
}

function deletion({ observed }: Candidate, reason: Reason): Step {
  const tool = trackingTool(observed);
  const warning = tool && `${tool} tracks this namespace, and may create it again.`;
  return { action: "delete", reason, warning, write: { type: "delete", seen: refOf(observed) } };
}

function counted(step: Step): Step {
  return { ...step, counted: "copies" };
}

/** The more cautious of what the copy records and what its policies say now. */
function deletionTerms({ marks, placer }: Candidate): DeletionTerms {
  return placer
    .recordedPolicies(marks.state.policies)
    .reduce<DeletionTerms>(
      (terms, { lifeCycle }) => cautiousDeletion(terms, lifeCycle),
      marks.state,
    );
}

/** A kept copy loses its grace mark, so the period starts again, unless it only awaits its replacement. */
function endingGracePeriod(kept: Step, { observed, marks: { state } }: Candidate): Step {
  if (!state.unwanted || kept.reason === "replacement-not-ready") return kept;
  const write = writeStateMark(observed, { ...state, unwanted: undefined });
  return { ...kept, action: "update", write };
}

/** Guard 1. */
function pruningGuard(copy: Candidate): Decision | undefined {
  return copy.placer.config.prune ? ownerGuard(copy) : leave("orphaned");
}

function ownerGuard({ placer }: Candidate): Decision | undefined {
  return placer.config.owner === DEFAULT_OWNER ? leave("default-owner") : undefined;
}

/** Guard 2. */
function provenanceGuard(copy: Candidate, waivesOrigin = false): Decision | undefined {
  const { name, observed, marks, placer } = copy;
  const reservation = placer.config.reservation(name);
  if (reservation) return leave("reserved", `It is reserved by ${reservation}.`);
  const mark = keepMark(observed);
  if (mark) return leave("protected", `It has ${mark}.`);
  const declared = declaredKeepMark(copy);
  if (declared) return leave("protected", `The inputs give it ${declared}.`);
  if (waivesOrigin || marks.state.origin === "created") return undefined;
  const cloned = "Its marks were cloned or restored from another namespace or cluster.";
  return leave("adopted", marks.isClone ? cloned : undefined);
}

/** An unwanted copy is no longer written, so a mark that was declared since then is not on it. */
function declaredKeepMark({ placement, member }: Candidate): string | undefined {
  if (!placement) return undefined;
  const desired = placement.metadataOn(member);
  return keepMark(placement.namespace) ?? ("blocked" in desired ? undefined : keepMark(desired));
}

/** Guard 2: marks that name no namespace and no cluster could be a clone's. */
function verifiedGuard({ marks }: Candidate): Decision | undefined {
  return marks.copy ? undefined : leave("unverified");
}

/** Guard 3. */
function modeGuard({ deletion }: DeletionTerms): Decision | undefined {
  return deletion === "Never" ? leave("deletion-never") : undefined;
}

/** Guard 4: nothing among the inputs still deploys into it there. */
function useGuard({ member, observed, placer }: Candidate): Decision | undefined {
  const user = placer.userOf(observed, member);
  return user && leave("in-use", `${describeOrigin(user.origin)} uses it.`);
}

/** Guard 4: the user meant it to go, and did not just break a policy. */
function intentGuard({ placement, marks, member }: Candidate): Decision | undefined {
  if (!placement) return undefined;
  const { policies } = marks.state;
  const recordedClaims = placement.claims.filter(({ source }) =>
    policies.includes(source.policy.name),
  );
  if (recordedClaims.length === 0) {
    return wasOnlyImplied(placement.namespace, policies) ? undefined : leave("still-declared");
  }
  for (const { source, unknownClusters } of placement.claims) {
    if (unknownClusters.length === 0) continue;
    const detail = `Policy ${source.policy.name} names ${listOf(unknownClusters)}, which is no member.`;
    return leave("unknown-cluster", detail);
  }
  // A cluster that loses its MemberCluster loses its name and labels, and may live on as a context.
  if (!isDeclared(member) && placement.clusters().some(isDeclared)) {
    return leave("undeclared-cluster");
  }
  const goesNowhere = recordedClaims.some((claim) => claim.clusters().length === 0);
  return goesNowhere && !placement.waitingFor ? leave("no-replacement") : undefined;
}

/** Only another tool's object declared it on this cluster, and that object no longer does. */
function wasOnlyImplied({ implied }: { implied?: true }, policies: readonly string[]): boolean {
  // The name of a NamespacePolicy has no prefix.
  return implied === true && policies.every((policy) => policy.includes(":"));
}

/** Guard 4: where the namespace has moved, every wanted copy is ready. */
function replacementGuard({ name, placement, fleet }: Candidate): Step | undefined {
  if (!placement) return undefined;
  const { waitingFor } = placement;
  if (waitingFor) return leave("replacement-not-ready", `The pick waits for ${waitingFor}.`);
  const statusOn = (cluster: string): Status | undefined => fleet.statusOf(name, cluster);
  const wanted = placement.clusters().map((member) => member.name);
  const unready = wanted.filter((cluster) => statusOn(cluster) !== "ready");
  if (unready.length === 0) return undefined;
  const hold = leave("replacement-not-ready", `Not ready on ${listOf(unready)}.`);
  // Uncounted, a mass move would slip under the budget as its new copies came up one by one.
  return unready.every((cluster) => statusOn(cluster) === "pending") ? counted(hold) : hold;
}

/** A pause of its member, of a policy that placed it, or of any policy that selects it. */
function pauseGuard({ member, marks, observed, placement, placer }: Candidate): Step | undefined {
  const policies = [
    ...placer.recordedPolicies(marks.state.policies),
    ...placer.policiesSelecting(observed, member),
    ...(placement ? placer.policiesSelecting(placement.namespace, member) : []),
  ];
  const isPaused =
    member.paused ||
    policies.some(({ lifeCycle, pausedOn }) => lifeCycle.paused || pausedOn?.includes(member.name));
  return isPaused ? { ...leave("deletion-paused"), restartsGracePeriod: true } : undefined;
}

/** Guard 5: no invalid object could have wanted it. */
function freezeGuard({ freeze }: Candidate): Step | undefined {
  return (
    freeze && leave("inputs-incomplete", `${describeOrigin(freeze.invalid.origin)} is invalid.`)
  );
}

/** Guard 5. */
function inputsGuard({ fleet }: Candidate): Decision | undefined {
  if (!fleet.inputsComplete) return leave("inputs-incomplete");
  return fleet.declaresNamespaces ? undefined : leave("empty-inputs");
}

/** Without a declaration, only the copies tell of an extension, and an unread one may have it. */
function extensionGuard({ placement, fleet }: Candidate): Decision | undefined {
  if (placement || fleet.unread.length === 0) return undefined;
  if (fleet.isReading) return leave("under-review");
  return leave("expiry-unknown", `Not read: ${listOf(fleet.unread)}.`);
}

/** Guard 6. It starts the grace period, on the copy itself, where none runs yet. */
function graceGuard(copy: Candidate, { gracePeriodMs }: DeletionTerms): Step | undefined {
  const { observed, marks, notes, mode, time } = copy;
  if (gracePeriodMs === 0) return undefined;
  const since = unwantedSince(marks.state, observed.uid);
  const recordedMs = time.wall - (since ?? time.wall);
  // A running engine also sees one whole period itself, whatever the marks say.
  const seenMs = time.monotonic - (notes.unwantedSince ?? time.monotonic);
  const recheckInMs = gracePeriodMs - (mode.continuous ? Math.min(recordedMs, seenMs) : recordedMs);
  if (recheckInMs <= 0) return undefined;
  const dueAt = time.wall + recheckInMs;
  const detail = `Its grace period ends at ${formatTime(dueAt)}.`;
  const hold = counted({ ...leave("grace-period", detail), dueAt, recheckInMs });
  if (since !== undefined) return hold;
  const unwanted = { uid: observed.uid, since: time.wall };
  return {
    ...hold,
    action: "update",
    write: writeStateMark(observed, { ...marks.state, unwanted }),
  };
}

/** Guard 7. */
function budgetGuard({ name, member, fleet }: Candidate): Decision | undefined {
  return fleet.budgetHold("copies", name, member.name);
}
