import type { ObjectEntry } from "./baselines/object-entry.ts";
import type { Diagnostic } from "./diagnostics.ts";
import type { CopyId } from "./lifecycle/budget.ts";
import type { Action, Decision, KeyChange } from "./lifecycle/decision.ts";
import { NO_KEYS } from "./lifecycle/key-diff.ts";
import { REASONS, type Reason, type Status } from "./lifecycle/reasons.ts";
import type { Metadata } from "./model.ts";
import type { Wanted } from "./placement/placement.ts";
import { compareText } from "./string-map.ts";

/** One copy. `labels` and `annotations` are the wanted ones, without our marks. */
export interface Entry extends CopyId, Metadata {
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

export function isTrouble(status: Status): boolean {
  return status === "failed" || status === "conflict" || status === "waiting";
}

export function entryOf(copy: CopyId, decision: Decision, wanted?: Wanted): Entry {
  const { action, reason, detail, warning, changes = NONE } = decision;
  const [status, sentence] = REASONS[reason];
  const { labels, annotations } = !wanted || "blocked" in wanted.look ? NO_KEYS : wanted.look;
  const entry: Entry = {
    cluster: copy.cluster,
    namespace: copy.namespace,
    action,
    reason,
    status,
    message: detail ? `${detail} ${sentence}` : sentence,
    policies: wanted?.terms.policies ?? NONE,
    changes,
    labels,
    annotations,
  };
  return warning ? withWarnings(entry, [warning]) : entry;
}

export function withWarnings(entry: Entry, warnings: readonly string[]): Entry {
  if (warnings.length === 0) return entry;
  return { ...entry, warnings: [...(entry.warnings ?? []), ...warnings] };
}

/** The entry, for a write that came to this end. */
export function withOutcome(entry: Entry, outcome: Decision): Entry {
  const { reason, status, message } = entryOf(entry, outcome);
  return { ...entry, reason, status, message };
}

/** The entry once its write has been made. */
export function carriedOut(entry: Entry): Entry {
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
