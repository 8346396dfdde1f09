/** What is on the members, from the marks alone. It needs no inputs. */

import type { Diagnostic } from "./diagnostics.ts";
import { formatDuration } from "./duration.ts";
import { keepMark } from "./kubernetes/keep-marks.ts";
import { OWNER_LABEL } from "./kubernetes/keys.ts";
import { ownership, type Marks } from "./lifecycle/marks.ts";
import { unwantedSince } from "./lifecycle/state-mark.ts";
import type { Deletion, ObjectKind } from "./model.ts";
import type { Observed } from "./observed.ts";
import type { ClusterRecords } from "./state/cluster-records.ts";
import type { FleetState } from "./state/fleet-state.ts";
import { memberDiagnostics } from "./state/views.ts";
import { compareText } from "./string-map.ts";
import { formatTime } from "./time.ts";

/** One copy, as its marks describe it. Times are in RFC 3339. */
export interface MarkedCopy {
  readonly namespace: string;
  readonly cluster: string;
  /** Absent for a namespace that was asked for by name and has no owner. */
  readonly owner?: string;
  /** `cloned`: its marks were made for another namespace or cluster, so it counts as adopted. */
  readonly origin?: "created" | "adopted" | "cloned";
  /** Those that placed it; empty for auto-propagation. */
  readonly policies?: readonly string[];
  readonly deletion?: Deletion;
  readonly gracePeriod?: string;
  /** When its grace period ends, if one is running. */
  readonly dueAt?: string;
  readonly expiresAt?: string;
  /** The label or annotation that keeps it from deletion. */
  readonly protectedBy?: string;
  /** The kinds of object that baselines have put into it. */
  readonly kinds?: readonly ObjectKind[];
  /** With stages: the desired state that it last got, and when. Equal states have equal digests. */
  readonly rollout?: { readonly digest: string; readonly changedAt: string };
  readonly terminating?: true;
  /** Why its marks cannot be read. */
  readonly problem?: string;
}

/** The copies on the members. */
export interface Inventory {
  /** Every member was read, and every namespace that was asked for was found. */
  readonly ok: boolean;
  /** By namespace, then by cluster. */
  readonly copies: readonly MarkedCopy[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The named namespaces or else all with an owner; with `owner`, only that owner's. */
export function inventoryOf(state: FleetState, owner: string | undefined): Inventory {
  const { names } = state.scope;
  const copies: MarkedCopy[] = [];
  for (const cluster of state.members.values()) {
    if (!state.placer.config.actsOnCluster(cluster.name)) continue;
    for (const name of cluster.names()) {
      const observed = state.scope.includesNamespace(name, state)
        ? cluster.observed(name)
        : undefined;
      const label = observed?.labels[OWNER_LABEL];
      const isListed = names !== undefined || (label !== undefined && label === (owner ?? label));
      if (observed && isListed) copies.push(describe(cluster, observed, label));
    }
  }
  copies.sort((a, b) => compareText(a.namespace, b.namespace) || compareText(a.cluster, b.cluster));
  const found = new Set(copies.map(({ namespace }) => namespace));
  const missing = [...(names ?? [])].filter((name) => !found.has(name));
  const diagnostics = [...memberDiagnostics(state), ...missing.map(notFound)];
  return { ok: diagnostics.every(({ severity }) => severity !== "error"), copies, diagnostics };
}

function describe(
  cluster: ClusterRecords,
  observed: Observed,
  owner: string | undefined,
): MarkedCopy {
  const owned = ownership(observed, owner ?? "", cluster.id);
  const copy: MarkedCopy = {
    namespace: observed.name,
    cluster: cluster.name,
    owner,
    ...(owned.by === "us" && describeMarks(owned.marks, observed.uid)),
    protectedBy: keepMark(observed),
    terminating: observed.terminating && true,
    problem: owned.by === "unreadable" ? owned.problem : undefined,
  };
  const present = Object.entries(copy).filter(([, value]) => value !== undefined);
  return Object.fromEntries(present) as unknown as MarkedCopy;
}

function describeMarks({ state, copy, isClone }: Marks, uid: string): Partial<MarkedCopy> {
  const since = unwantedSince(state, uid);
  const { kinds, rollout, expiresAt } = copy ?? {};
  return {
    origin: isClone ? "cloned" : state.origin,
    policies: state.policies,
    deletion: state.deletion,
    gracePeriod: formatDuration(state.gracePeriodMs),
    dueAt: since === undefined ? undefined : formatTime(since + state.gracePeriodMs),
    expiresAt: expiresAt === undefined ? undefined : formatTime(expiresAt),
    kinds,
    rollout: rollout && { digest: rollout.digest, changedAt: formatTime(rollout.changedAt) },
  };
}

function notFound(namespace: string): Diagnostic {
  const message = `No member that was read has a namespace ${namespace}. Check the name, or ask \`explain\` why.`;
  return { severity: "error", code: "not-found", namespace, message };
}
