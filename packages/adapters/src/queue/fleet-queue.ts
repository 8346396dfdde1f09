import { checked } from "#core";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { Clock } from "../clock.ts";
import { Yielder } from "./yielder.ts";
import { ClusterQueue, type SharedLimits } from "./cluster-queue.ts";

/** How hard the clusters may be pressed. */
export interface Limits {
  /** Writes a second on each cluster; 0 for no limit. Default: 500. */
  readonly qps?: number;
  /** Calls in flight on each cluster. Default: 16. */
  readonly concurrency?: number;
  /** Calls in flight across the fleet, watches aside. Default: 1024. */
  readonly fleetConcurrency?: number;
}

/** The queues of all clusters, under one bound on what is in flight. */
export class FleetQueue implements SharedLimits {
  readonly clock: Clock;
  readonly limits: Required<Limits>;
  readonly yielder: Yielder;
  busyClusters = 0;
  readonly #inFlight: PQueue;
  readonly #clusters = new Map<string, ClusterQueue>();
  /** A cluster that leaves and comes straight back is still under its old limits. */
  readonly #dropped = new LRUCache<string, ClusterQueue>({ max: 16 });

  constructor({ qps = 500, concurrency = 16, fleetConcurrency = 1024 }: Limits, clock: Clock) {
    checked((check) => {
      if (!(Number.isFinite(qps) && qps >= 0)) check("qps", qps, "must be a number, 0 or more");
      for (const [field, value] of Object.entries({ concurrency, fleetConcurrency })) {
        if (!(Number.isInteger(value) && value > 0)) check(field, value, "must be 1 or more");
      }
    });
    this.clock = clock;
    this.limits = { qps, concurrency, fleetConcurrency };
    this.yielder = new Yielder(clock);
    this.#inFlight = new PQueue({ concurrency: fleetConcurrency });
  }

  /** What one cluster may have in flight: an equal part of the bound, so hung clusters cannot fill it. */
  get share(): number {
    const { concurrency, fleetConcurrency } = this.limits;
    const equalPart = Math.floor(fleetConcurrency / (this.busyClusters + 1));
    return Math.max(1, Math.min(concurrency, equalPart));
  }

  forCluster(cluster: string): ClusterQueue {
    const queue =
      this.#clusters.get(cluster) ?? this.#dropped.get(cluster) ?? new ClusterQueue(this);
    this.#clusters.set(cluster, queue);
    return queue;
  }

  dropCluster(cluster: string): void {
    this.#dropped.set(cluster, this.#clusters.get(cluster));
    this.#clusters.delete(cluster);
  }

  run(turn: () => Promise<void>, goesFirst: boolean): void {
    void this.#inFlight.add(turn, { priority: Number(goesFirst) });
  }
}
