import { FifoSet } from "../fifo-set.ts";
import type { ClusterRecords } from "./cluster-records.ts";

export type CopyKey = readonly [cluster: ClusterRecords, namespace: string];

/** The copies that are to be decided again: whole clusters, and single ones. */
export class Backlog {
  /** How far the sweep of each cluster has come. */
  readonly #sweeps = new Map<ClusterRecords, Iterator<string, undefined>>();
  readonly #copies = new FifoSet<CopyKey>();

  get isEmpty(): boolean {
    return this.#sweeps.size + this.#copies.size === 0;
  }

  get hasSweeps(): boolean {
    return this.#sweeps.size > 0;
  }

  isSweeping(cluster: ClusterRecords): boolean {
    return this.#sweeps.has(cluster);
  }

  addCluster(cluster: ClusterRecords): void {
    this.#sweeps.set(cluster, cluster.names());
  }

  addCopies(copies: Iterable<CopyKey>): void {
    for (const copy of copies) this.#copies.add(copy);
  }

  /** Undefined also where a sweep has just ended. */
  shift(): CopyKey | undefined {
    for (const [cluster, names] of this.#sweeps) {
      const { value: name } = names.next();
      if (name === undefined) this.#sweeps.delete(cluster);
      return name === undefined ? undefined : [cluster, name];
    }
    return this.#copies.shift();
  }
}
