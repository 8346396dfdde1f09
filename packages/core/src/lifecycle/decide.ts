/** The life-cycle table: what to write to a wanted namespace itself. It never deletes. */

import { formatDuration } from "../duration.ts";
import {
  COPY_ANNOTATION,
  OWNER_LABEL,
  STATE_ANNOTATION,
  trackingTool,
} from "../kubernetes/keys.ts";
import { annotationsSizeProblem } from "../kubernetes/syntax.ts";
import { isDeclared } from "../members.ts";
import { memoize } from "../memoize.ts";
import type { Blocked, Metadata } from "../model.ts";
import type { Observed } from "../observed.ts";
import type { Wanted } from "../placement/placement.ts";
import { listOf } from "../words.ts";
import { formatCopyMark, type CopyMark } from "./copy-mark.ts";
import { leave, refOf, type Decision, type KeyChange } from "./decision.ts";
import { diffKeys, NO_KEYS, patchOf, type DiffScope, type KeyDiff } from "./key-diff.ts";
import { ourMarks, type Marks, type Ownership } from "./marks.ts";
import type { Situation } from "./situation.ts";
import { formatStateMark, type StateMark } from "./state-mark.ts";
import type { NamespaceWrite, Step } from "./step.ts";
import { cautiousDeletion, uniteNames, type DeletionTerms, type Terms } from "./terms.ts";

/** What baselines, rollout and expiry want the copy mark to record. */
export type Progress = Pick<CopyMark, "kinds" | "rollout" | "expiresAt">;

type RecordedTerms = Pick<StateMark, "policies" | "deletion" | "gracePeriodMs">;

export const IN_SYNC = leave("in-sync");

export function decide(
  situation: Situation,
  wanted: Wanted,
  progress: Progress,
  scope: DiffScope,
): Step {
  const { observed, ownership } = situation;
  if (!observed || !ownership) return decideAbsent(situation, wanted, progress);
  if (ownership.by === "nobody") return decideUnowned(situation, wanted, progress, observed);
  if (ownership.by !== "us") return foreign(ownership);
  return decideOurs(situation, wanted, progress, observed, ownership.marks, scope);
}

/** Why a namespace that has marks is not ours to write. */
export function foreign(owned: Extract<Ownership, { by: "other" | "unreadable" }>): Decision {
  if (owned.by === "unreadable") return leave("unreadable-marks", owned.problem);
  return leave("other-owner", `It belongs to the owner ${JSON.stringify(owned.owner)}.`);
}

/** A write of the state annotation alone. */
export function writeStateMark(observed: Observed, state: StateMark): NamespaceWrite {
  const annotations = { [STATE_ANNOTATION]: formatStateMark(state) };
  return { type: "patch", seen: refOf(observed), patch: { labels: {}, annotations } };
}

/** For a wanted copy whose other writes cannot be worked out: its grace period must still end. */
export function endOfGracePeriod({ observed, ownership }: Situation): Step | undefined {
  const state = ourMarks(ownership)?.state;
  if (!observed || !state?.unwanted) return undefined;
  const write = writeStateMark(observed, { ...state, unwanted: undefined });
  return { action: "update", reason: "wanted-again", write };
}

/** The same on every cluster that wants a namespace alike. */
const newCopy = memoize(({ terms, metadata }: Wanted) => {
  const diff = diffKeys(metadata as Metadata, NO_KEYS);
  return { diff, state: stateText(terms, "created", diff) };
});

function decideAbsent(situation: Situation, wanted: Wanted, progress: Progress): Step {
  const { terms, metadata: desired } = wanted;
  if (terms.creation === "Never") return leave("awaiting-creation", "It does not exist yet.");
  if ("blocked" in desired) return leave("blocked", desired.blocked);
  const { diff, state } = newCopy(wanted);
  const metadata = {
    labels: { ...desired.labels, [OWNER_LABEL]: situation.placer.config.owner },
    annotations: {
      ...desired.annotations,
      [STATE_ANNOTATION]: state,
      [COPY_ANNOTATION]: copyText(situation, diff, progress),
    },
  };
  const write = { type: "create", name: situation.name, metadata } as const;
  return (
    tooLarge(metadata) ?? { action: "create", reason: "missing", changes: diff.changes, write }
  );
}

function decideOurs(
  situation: Situation,
  { terms, metadata: desired }: Wanted,
  progress: Progress,
  observed: Observed,
  marks: Marks,
  scope: DiffScope,
): Step {
  const { state } = marks;
  if ("blocked" in desired) return endOfGracePeriod(situation) ?? leave("blocked", desired.blocked);
  const diff = diffKeys(desired, observed, marks, scope);
  const recorded = isAdditive(situation) ? recordedBeside(state, terms) : terms;
  const annotations = {
    [STATE_ANNOTATION]: stateText(recorded, state.origin, diff),
    [COPY_ANNOTATION]: copyText(situation, diff, progress),
  };
  const isCurrent = (key: keyof typeof annotations): boolean =>
    annotations[key] === observed.annotations[key];
  const update = (reason: Decision["reason"], changes: readonly KeyChange[] = []): Step =>
    patch(observed, { action: "update", reason, changes }, diff, { labels: {}, annotations });

  if (diff.changes.length > 0) {
    return update("outdated", [...diff.changes, ...lifeCycleChanges(state, recorded)]);
  }
  if (!isCurrent(STATE_ANNOTATION)) {
    const reason = state.unwanted ? "wanted-again" : "marks-outdated";
    return update(reason, lifeCycleChanges(state, recorded));
  }
  if (isCurrent(COPY_ANNOTATION)) return IN_SYNC;
  if (hasOtherProgress(marks.copy ?? {}, progress)) return update("marks-outdated");
  // Marks of release 0.1.0 are completed for a deletion's sake, so not where there can be none.
  return !marks.copy && recorded.deletion === "Never" ? IN_SYNC : update("marks-incomplete");
}

function decideUnowned(
  situation: Situation,
  { terms, metadata: desired, objects }: Wanted,
  progress: Progress,
  observed: Observed,
): Step {
  if (terms.adoption === "Never") {
    return terms.creation === "Never" && !objects ? present(desired, observed) : leave("unowned");
  }
  if ("blocked" in desired) return leave("blocked", desired.blocked);
  const diff = diffKeys(desired, observed);
  const { changes } = diff;
  const tool = trackingTool(observed);
  if (terms.adoption === "IfCompatible") {
    if (tool) return leave("tracked-elsewhere", `${tool} tracks it.`);
    const clashes = changes.filter(({ from }) => from !== null);
    if (clashes.length > 0) {
      const detail = `Adopting it would change ${listOf(clashes.map(({ key }) => key))}.`;
      return { ...leave("incompatible", detail), changes: clashes };
    }
  }
  const warning = tool && `${tool} also tracks this namespace, and may change or delete it.`;
  return patch(observed, { action: "adopt", reason: "adoptable", changes, warning }, diff, {
    labels: { [OWNER_LABEL]: situation.placer.config.owner },
    annotations: {
      [STATE_ANNOTATION]: stateText(terms, "adopted", diff),
      [COPY_ANNOTATION]: copyText(situation, diff, progress),
    },
  });
}

function present(desired: Metadata | Blocked, observed: Observed): Decision {
  const unmet = "blocked" in desired ? [] : diffKeys(desired, observed).changes;
  if (unmet.length === 0) return leave("present");
  const warning = `Not in force, since the policy does not adopt it: ${listOf(unmet.map(({ key }) => key))}.`;
  return { ...leave("present"), warning };
}

/** One patch for the keys that differ and the marks that do. */
function patch(observed: Observed, decision: Decision, diff: KeyDiff, marks: Metadata): Step {
  const keys = patchOf(diff.changes);
  Object.assign(keys.labels, marks.labels);
  for (const [key, text] of Object.entries(marks.annotations)) {
    if (text !== observed.annotations[key]) keys.annotations[key] = text;
  }
  const annotations = { ...observed.annotations };
  for (const [key, value] of Object.entries(keys.annotations)) {
    if (value === null) delete annotations[key];
    else annotations[key] = value;
  }
  const write = { type: "patch", seen: refOf(observed), patch: keys } as const;
  return tooLarge({ annotations }) ?? { ...decision, write };
}

function stateText(recorded: RecordedTerms, origin: StateMark["origin"], diff: KeyDiff): string {
  const { policies, deletion, gracePeriodMs } = recorded;
  return formatStateMark({ origin, policies, written: diff.written, deletion, gracePeriodMs });
}

function copyText(situation: Situation, { digests }: KeyDiff, progress: Progress): string {
  const { name, member, cluster } = situation;
  const marks = ourMarks(situation.ownership);
  // A caller with only a part of the inputs may know the member by another name, or not its taints.
  const kept = isAdditive(situation) && !marks?.isClone ? marks?.copy : undefined;
  const hasTaints = isDeclared(member) ? member.taints.length > 0 : cluster.hadTaints;
  return formatCopyMark({
    name,
    cluster: cluster.id ?? marks?.copy?.cluster ?? "",
    member: kept?.member ?? member.name,
    tainted: kept ? kept.tainted : hasTaints || undefined,
    digests,
    ...progress,
  });
}

function hasOtherProgress(
  recorded: Progress,
  { kinds = [], rollout, expiresAt }: Progress,
): boolean {
  return (
    kinds.join() !== (recorded.kinds ?? []).join() ||
    rollout?.digest !== recorded.rollout?.digest ||
    expiresAt !== recorded.expiresAt
  );
}

export function isAdditive({ operation }: Situation): boolean {
  return operation.type === "ensure" && !operation.replace;
}

/** Policies that this caller does not know keep their place and their say on deletion. */
function recordedBeside(state: StateMark, terms: Terms): RecordedTerms {
  const policies = uniteNames(state.policies, terms.policies);
  if (policies.length === terms.policies.length) return terms;
  return { policies, ...cautiousDeletion(state, terms) };
}

function lifeCycleChanges(before: DeletionTerms, after: DeletionTerms): KeyChange[] {
  const settings = [
    ["deletion", before.deletion, after.deletion],
    ["gracePeriod", formatDuration(before.gracePeriodMs), formatDuration(after.gracePeriodMs)],
  ] as const;
  return settings
    .filter(([, from, to]) => from !== to)
    .map(([key, from, to]) => ({ field: "lifecycle", key, from, to }));
}

function tooLarge({ annotations }: Pick<Metadata, "annotations">): Decision | undefined {
  const problem = annotationsSizeProblem(annotations);
  return problem ? leave("too-large", `With our marks, its annotations ${problem}.`) : undefined;
}
