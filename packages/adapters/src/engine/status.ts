import {
  entriesOfNamespace,
  placementAdvice,
  policyAdvice,
  StatusCounts,
  type Counts,
  type FleetState,
  type ReasonCounts,
} from "#core";
import type { Diagnostic, Entry } from "namespread";
import type { ClusterHealth } from "../reconcile/cluster-worker.ts";
import type { Reconciler } from "../reconcile/reconciler.ts";

/** A set of copies, counted by status and by reason. */
export interface CopyCounts {
  readonly copies: Counts;
  readonly reasons: ReasonCounts;
}

/** One member, and its copies. */
export interface ClusterStatus extends ClusterHealth, CopyCounts {
  /** The copies that are queued, running or waiting for a retry. */
  readonly queued: number;
  /** It is unreachable because the kubeconfig in its Secret is broken or refused. */
  readonly secretIsBroken?: true;
}

/** The copies that a policy wants, and the kept ones that it placed. */
export interface PolicyStatus extends CopyCounts {
  readonly policy: string;
}

/** The engine at one moment. It counts only the copies and clusters that the engine acts on. */
export interface EngineStatus extends CopyCounts {
  /** That of the options, or of the first inputs' `OwnerSettings`. */
  readonly owner: string;
  readonly paused: boolean;
  readonly converged: boolean;
  /** Every change and every first read has been taken in, so the counts are whole. */
  readonly counted: boolean;
  /** Why the inputs are incomplete. Absent while they are complete. */
  readonly inputError?: Error;
  /** The errors of the invalid objects that were set aside. Each freezes what it could affect. */
  readonly invalid: readonly Diagnostic[];
  readonly clusters: readonly ClusterStatus[];
  readonly policies: readonly PolicyStatus[];
  /** Policies that name unknown clusters, empty stages, and picks that wait for an unread cluster. */
  readonly diagnostics: readonly Diagnostic[];
}

/** One namespace at one moment. */
export interface NamespaceStatus {
  readonly name: string;
  /** Whether the inputs declare it. */
  readonly declared: boolean;
  /** It is wanted on some cluster, and is ready on every one that wants it. */
  readonly ready: boolean;
  /** Each copy that is wanted or ours. */
  readonly entries: readonly Entry[];
}

export function fleetStatus({
  state,
  workers,
}: Reconciler): Omit<EngineStatus, "paused" | "converged" | "counted"> {
  const { placer, counts } = state;
  const policies = new Set(placer.policies.map(({ policy }) => policy.name));
  return {
    owner: placer.config.owner,
    ...countsOf(counts),
    invalid: placer.freezes.all.flatMap(({ errors }) => errors),
    clusters: [...workers.values()]
      .filter(({ records }) => placer.config.actsOnCluster(records.name))
      .map(({ health, records, queue, secretIsBroken }) => ({
        ...health,
        ...countsOf(records.counts),
        queued: queue.size,
        ...(secretIsBroken && { secretIsBroken }),
      })),
    policies: [...policies].map((policy) => ({ policy, ...countsOf(counts.byPolicy.get(policy)) })),
    diagnostics: [...policyAdvice(placer), ...waitingPicks(state)],
  };
}

export function namespaceStatus(state: FleetState, name: string): NamespaceStatus {
  const declared = state.desired.get(name)?.declared !== undefined;
  return { name, declared, ready: isReady(state, name), entries: entriesOfNamespace(state, name) };
}

/** On one cluster or, without one, on every cluster that wants it and that the engine acts on. */
export function isReady(
  { desired, evidence, placer }: FleetState,
  name: string,
  cluster?: string,
): boolean {
  if (desired.isStale(name)) return false;
  if (cluster !== undefined) return evidence.statusOf(name, cluster) === "ready";
  const placement = desired.get(name)?.placement;
  if (!placement || placement.waitingFor) return false;
  const wanted = placement.clusters().filter((it) => placer.config.actsOnCluster(it.name));
  return wanted.length > 0 && wanted.every((it) => evidence.statusOf(name, it.name) === "ready");
}

/** It is not declared, and every member is known to have no copy of ours. */
export function isGone({ desired, members }: FleetState, name: string): boolean {
  if (desired.get(name)?.declared || members.unread.length > 0) return false;
  return ![...members.values()].some((cluster) => cluster.holds(name));
}

export function policiesOn({ members }: FleetState, name: string): Set<string> {
  const cluster = members.get(name);
  const statuses = new Set([...(cluster?.names() ?? [])].map((it) => cluster?.get(it)?.status));
  return new Set([...statuses].flatMap((status) => (status?.isWanted ? status.policies : [])));
}

/** No object is invalid, every member is connected, every wanted copy is ready, and no request is due. */
export function isConverged(reconciler: Reconciler): boolean {
  const { state, workers } = reconciler;
  const { pending, waiting, conflict, failed } = state.counts.copies;
  if (
    pending + waiting + conflict + failed + state.placer.freezes.all.length > 0 ||
    !reconciler.isIdle
  )
    return false;
  for (const [name, { health }] of workers) {
    if (health.state !== "connected" && state.placer.config.actsOnCluster(name)) return false;
  }
  return waitingPicks(state).length === 0;
}

function waitingPicks({ desired, placer: { config } }: FleetState): Diagnostic[] {
  return [...desired.waitingPicks].flatMap(({ name, placement }) =>
    placement && config.actsOnNamespace(name) ? placementAdvice(placement, config) : [],
  );
}

function countsOf({ copies, reasons }: StatusCounts = new StatusCounts()): CopyCounts {
  return { copies, reasons };
}
