/** What the status of a NamespacePolicy or MemberCluster says. */

import { describeDiagnostic, InputError, type Diagnostic, type Entry } from "namespread";
import type { ClusterStatus } from "../engine/status.ts";
import { printable } from "../kubernetes/failures.ts";
import type { Counts } from "namespread";

export type Failure = Pick<Entry, "cluster" | "namespace" | "reason" | "message">;

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message: string;
  readonly observedGeneration?: number;
  readonly lastTransitionTime: string;
}

export interface ObjectStatus {
  /** Whose engine wrote it. */
  readonly owner?: string;
  readonly observedGeneration?: number;
  readonly conditions?: readonly Condition[];
  readonly copies?: Partial<Counts>;
  readonly failures?: readonly Failure[];
}

/** How an object is doing. Only the reason `Ready` makes it so. */
export interface Readiness {
  readonly reason: string;
  readonly message: string;
  readonly copies?: Partial<Counts>;
  readonly failures?: readonly Failure[];
}

/** Worst first. */
const UNREADY = [
  ["failed", "CopiesFailed"],
  ["conflict", "CopiesInConflict"],
  ["waiting", "CopiesWaiting"],
  ["pending", "CopiesPending"],
] as const;

const HUB_REASONS: Readonly<Record<string, string>> = {
  "hub-not-installed": "HubNotInstalled",
  "hub-uninstalling": "HubUninstalling",
  "hub-refilling": "HubRefilling",
  "hub-replaced": "HubReplaced",
};

function ofCopies(copies: Omit<Counts, "kept" | "done">): Readiness {
  const [, reason = "Ready"] = UNREADY.find(([status]) => copies[status] > 0) ?? [];
  return {
    reason,
    message: `${copies.ready} of ${copies.wanted} wanted copies are ready.`,
    copies,
  };
}

/**
 * `advice` is what the engine has to say about the policy, or about the picks that it makes. `away`
 * is a cluster that it wants copies on, and that is not connected. A kept copy has no policy.
 */
export function ofPolicy(
  { kept: _kept, done: _done, ...copies }: Counts,
  advice: Diagnostic | undefined,
  away: ClusterStatus | undefined,
): Readiness {
  if (advice) {
    const reason = advice.code === "pick-pending" ? "PickPending" : "UnknownCluster";
    return { reason, message: advice.message, copies };
  }
  const readiness = ofCopies(copies);
  if (!away || readiness.reason !== "Ready") return readiness;
  const message = `Its copies on ${away.cluster} cannot be checked: the cluster is ${away.state}.`;
  return { reason: "ClusterNotConnected", message, copies };
}

export function ofMember(cluster: ClusterStatus, secretProblem: string | undefined): Readiness {
  const { state, secretIsBroken, message = "It is being read." } = cluster;
  const { done: _done, ...copies } = cluster.copies;
  if (secretProblem || secretIsBroken) {
    return { reason: "NoCredentials", message: secretProblem ?? message, copies };
  }
  if (state === "connected") return ofCopies(copies);
  const reason = {
    reading: "Reading",
    unreachable: "Unreachable",
    duplicate: "Duplicate",
    refused: "Refused",
  }[state];
  return { reason, message, copies };
}

export function ofInvalid(errors: readonly Diagnostic[]): Readiness {
  const faults = errors.map((error) => describeDiagnostic({ ...error, object: "" }));
  return { reason: "Invalid", message: faults.join("; ") };
}

/** The inputs do not count, through no fault of this object. */
export function ofStalled(cause: Error): Readiness {
  const { message } = cause;
  if (!(cause instanceof InputError)) return { reason: "InputsUnreadable", message };
  const reason = HUB_REASONS[cause.diagnostics[0]?.code ?? ""];
  if (reason) return { reason, message };
  return { reason: "InputsInvalid", message: `Another object is invalid: ${message}` };
}

/** Keeps the conditions of others, and the time of ours unless its status turns. */
export function statusFor(
  { reason, message, copies, failures }: Readiness,
  observedGeneration: number | undefined,
  current: ObjectStatus | undefined,
  now: number,
): ObjectStatus {
  const status = reason === "Ready" ? "True" : "False";
  const conditions = current?.conditions ?? [];
  const before = conditions.find(({ type }) => type === "Ready");
  const ready: Condition = {
    type: "Ready",
    status,
    reason,
    message: printable(message),
    observedGeneration,
    lastTransitionTime:
      before?.status === status
        ? before.lastTransitionTime
        : new Date(now).toISOString().replace(/\.\d+/, ""),
  };
  return {
    observedGeneration,
    conditions: before
      ? conditions.with(conditions.indexOf(before), ready)
      : [...conditions, ready],
    ...(copies && { copies }),
    ...(failures && { failures }),
  };
}
