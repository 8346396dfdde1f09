import type { ObjectEntry } from "./baselines/object-entry.ts";
import type { Diagnostic } from "./diagnostics.ts";
import type { Action, Decision, KeyChange } from "./lifecycle/decision.ts";
import { NO_KEYS } from "./lifecycle/key-diff.ts";
import { isTrouble, messageOf, statusOf, type Reason, type Status } from "./lifecycle/reasons.ts";
import type { Metadata } from "./model.ts";
import { ourMarks } from "./lifecycle/marks.ts";
import type { Situation } from "./lifecycle/situation.ts";
import type { Step } from "./lifecycle/step.ts";
import type { ObjectStep } from "./baselines/step.ts";
import { formatTime } from "./time.ts";
import { compareText } from "./string-map.ts";

/** One copy. `labels` and `annotations` are the wanted ones, without our marks. */
export interface Entry extends Metadata {
  readonly cluster: string;
  readonly namespace: string;
  /** What is to be done, or was done. */
  readonly action: Action;
  readonly reason: Reason;
  readonly status: Status;
  readonly message: string;
  /** The policies that want it there. */
  readonly policies: readonly string[];
  readonly changes: readonly KeyChange[];
  /** Ours and the server's. */
  readonly warnings?: readonly string[];
  /** What baselines put into it, if any do or did. */
  readonly objects?: readonly ObjectEntry[];
  /** Of a copy that is not wanted: the policies that placed it. */
  readonly placedBy?: readonly string[];
  /** Of a copy on its way to deletion: when that is due, in RFC 3339. */
  readonly dueAt?: string;
  /** Of a change that a rollout holds. */
  readonly rollout?: {
    /** The stage of this copy. */
    readonly stage: string;
    /** The earlier stage that it waits for. */
    readonly waitsFor?: string;
    /** When that wait ends, in RFC 3339, once that is known. */
    readonly until?: string;
  };
}

/** A plan, or what came of carrying one out. */
export interface Report {
  /** No copy failed, is in conflict or is waiting, and no diagnostic is an error. */
  readonly ok: boolean;
  /** By namespace, then by cluster. */
  readonly entries: readonly Entry[];
  readonly diagnostics: readonly Diagnostic[];
}

const NONE: readonly never[] = [];

/** The line of a report for one copy's step. It holds no write, and so no Secret. */
export function entryOf(situation: Situation, step: Step): Entry {
  const { action, reason, warning, changes = NONE, objects, dueAt, rollout, unwanted } = step;
  const wanted = unwanted ? undefined : situation.wanted;
  const { labels, annotations } =
    !wanted || "blocked" in wanted.metadata ? NO_KEYS : wanted.metadata;
  const entry: Entry = {
    cluster: situation.member.name,
    namespace: situation.name,
    action,
    reason,
    status: statusOf(reason),
    message: messageOf(step),
    policies: wanted?.terms.policies ?? NONE,
    changes,
    labels,
    annotations,
  };
  const placedBy = unwanted && ourMarks(situation.ownership)?.state.policies;
  if (!warning && !objects && !placedBy && !rollout) return entry;
  const { until, ...stages } = rollout ?? { stage: "" };
  return {
    ...entry,
    ...(warning && { warnings: [warning] }),
    ...(objects && { objects: objects.map(objectEntryOf) }),
    ...(placedBy && { placedBy }),
    ...(dueAt !== undefined && { dueAt: formatTime(dueAt) }),
    ...(rollout && {
      rollout: until === undefined ? stages : { ...stages, until: formatTime(until) },
    }),
  };
}

export function objectEntryOf(step: ObjectStep): ObjectEntry {
  const { write: _write, deferred: _deferred, countsForBudget: _counts, ...entry } = step;
  return entry;
}

export function withWarnings(entry: Entry, warnings: readonly string[]): Entry {
  if (warnings.length === 0) return entry;
  return { ...entry, warnings: [...new Set([...(entry.warnings ?? []), ...warnings])] };
}

/** The entry, for a write that came to this end. */
export function withOutcome(entry: Entry, outcome: Decision): Entry {
  const { reason } = outcome;
  return { ...entry, reason, status: statusOf(reason), message: messageOf(outcome) };
}

/** The entry of a copy or an object, once its write has been made. */
export function carriedOut<Written extends Entry | ObjectEntry>(entry: Written): Written {
  if (entry.status !== "pending") return entry;
  const ends = entry.action === "delete" || entry.reason === "release-requested";
  return { ...entry, status: ends ? "done" : "ready" };
}

export function reportOf(entries: Entry[], diagnostics: readonly Diagnostic[]): Report {
  entries.sort(
    (a, b) => compareText(a.namespace, b.namespace) || compareText(a.cluster, b.cluster),
  );
  const ok =
    !entries.some(({ status }) => isTrouble(status)) &&
    !diagnostics.some(({ severity }) => severity === "error");
  return { ok, entries, diagnostics };
}
