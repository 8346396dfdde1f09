import { addTo } from "#core";
import type { MemberClusterManifest, StringMap } from "namespread";
import { systemClock, type Clock } from "namespread/adapters";
import type { SimulationOptions } from "./api-server.ts";
import { CHAOS_FAULTS, CHAOS_RIVALS, type ChaosOptions } from "./chaos.ts";
import { SimulatedCluster } from "./cluster.ts";
import type { Fault } from "./faults.ts";
import type { AcceptedWrite, SimulatedRequest } from "./request-log.ts";
import type { Rival } from "./rivals.ts";
import { SYSTEM_NAMESPACES } from "./namespace-store.ts";

/** How the clusters of `simulateFleet` behave. */
export interface FleetSimulationOptions extends SimulationOptions {
  /** Labels for each cluster, counted from 0. Labels given by name win. */
  readonly labels?: (index: number) => StringMap;
}

/** The clusters that hold each namespace. */
export type FleetPlacement = Readonly<Record<string, readonly string[]>>;

/** Simulated clusters on one clock. Made by `simulateFleet`. */
export class SimulatedFleet {
  readonly clock: Clock;
  readonly clusters: readonly SimulatedCluster[];
  readonly adapters: Readonly<Record<string, SimulatedCluster>>;
  readonly members: readonly MemberClusterManifest[];

  constructor(members: readonly MemberClusterManifest[], options: SimulationOptions) {
    this.clock = options.clock ?? systemClock;
    this.members = members;
    this.clusters = members.map(({ metadata }) => new SimulatedCluster(metadata.name, options));
    this.adapters = Object.fromEntries(this.clusters.map((cluster) => [cluster.name, cluster]));
    const duplicate = this.clusters.find((cluster) => this.adapters[cluster.name] !== cluster);
    if (duplicate) throw new Error(`Two clusters are named "${duplicate.name}"`);
  }

  cluster(name: string): SimulatedCluster {
    if (Object.hasOwn(this.adapters, name)) return this.adapters[name]!;
    const some = this.clusters.slice(0, 5).map((cluster) => cluster.name);
    throw new Error(`The fleet has no cluster "${name}"; its first are: ${some.join(", ")}`);
  }

  /** Every cluster's requests, by time and then by cluster. */
  get requests(): readonly SimulatedRequest[] {
    return byTime(this.clusters.flatMap((cluster) => cluster.requests));
  }

  /** Every cluster's writes, by time and then by cluster. */
  get writes(): readonly SimulatedRequest[] {
    return byTime(this.clusters.flatMap((cluster) => cluster.writes));
  }

  clearLog(): void {
    for (const cluster of this.clusters) cluster.clearLog();
  }

  /** Each namespace with its clusters, sorted. System and terminating namespaces are left out. */
  placement(): FleetPlacement {
    const holders = new Map<string, string[]>();
    for (const cluster of Object.keys(this.adapters)
      .sort()
      .map((name) => this.cluster(name))) {
      for (const name of cluster.names()) {
        if (SYSTEM_NAMESPACES.includes(name) || cluster.namespace(name)?.terminating) continue;
        addTo(holders, name, cluster.name);
      }
    }
    return Object.fromEntries([...holders.keys()].sort().map((name) => [name, holders.get(name)!]));
  }

  onWrite(listener: (write: AcceptedWrite) => void): () => void {
    return undoAll(this.clusters.map((cluster) => cluster.onWrite(listener)));
  }

  /** On every cluster, each with `times` of its own. Returns how to lift it. */
  inject(fault: Fault): () => void {
    return undoAll(this.clusters.map((cluster) => cluster.inject(fault)));
  }

  addRival(rival: Rival): () => void {
    return undoAll(this.clusters.map((cluster) => cluster.addRival(rival)));
  }

  /** A seeded mix of faults on every cluster. Returns how to lift them. */
  injectChaos({ probability = 0.02, rivals = false }: ChaosOptions = {}): () => void {
    return undoAll([
      ...CHAOS_FAULTS.map((fault) => this.inject({ ...fault, probability })),
      ...(rivals ? CHAOS_RIVALS : []).map((rival) => this.addRival({ ...rival, probability })),
    ]);
  }

  heal(): void {
    for (const cluster of this.clusters) cluster.heal();
  }
}

/** A fleet from a count (`cluster-1`, `cluster-2`, ...), from names, or from labels by name. */
export function simulateFleet(
  clusters: number | readonly string[] | Readonly<Record<string, StringMap>>,
  options: FleetSimulationOptions = {},
): SimulatedFleet {
  const members = labelsByName(clusters).map(([name, labels], index): MemberClusterManifest => ({
    apiVersion: "namespread.dev/v1alpha1",
    kind: "MemberCluster",
    metadata: { name, labels: { ...options.labels?.(index), ...labels } },
  }));
  return new SimulatedFleet(members, options);
}

function labelsByName(clusters: Parameters<typeof simulateFleet>[0]): [string, StringMap][] {
  if (typeof clusters === "number") {
    if (!(Number.isInteger(clusters) && clusters >= 0)) {
      throw new RangeError(`A count of clusters is a whole number, 0 or more, and not ${clusters}`);
    }
    return Array.from({ length: clusters }, (_, index) => [`cluster-${index + 1}`, {}]);
  }
  return Array.isArray(clusters) ? clusters.map((name) => [name, {}]) : Object.entries(clusters);
}

const byTime = (requests: SimulatedRequest[]): SimulatedRequest[] =>
  requests.sort((a, b) => a.time - b.time);

const undoAll = (undos: readonly (() => void)[]) => (): void => {
  for (const undo of undos) undo();
};
