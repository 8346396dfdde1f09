import { FifoSet } from "../fifo-set.ts";
import type { Evidence } from "../lifecycle/situation.ts";
import type { Step } from "../lifecycle/step.ts";
import type { Stages } from "../placement/stages.ts";
import type { CopyKey } from "./backlog.ts";
import type { ClusterRecords } from "./cluster-records.ts";

/**
 * The copies whose step depends on the other copies of their namespace, or on the inputs as a
 * whole: unwanted ones, those that keep unwanted objects, and those that wait for either.
 */
export class Dependents {
  readonly #byNamespace = new Map<string, Set<ClusterRecords>>();
  readonly #woken = new FifoSet<string>();

  get woken(): number {
    return this.#woken.size;
  }

  track(cluster: ClusterRecords, name: string, step: Step | undefined): void {
    const depends =
      step?.unwanted ??
      (step?.reason === "rollout-waiting" ||
        step?.reason === "awaiting-inputs" ||
        step?.objects?.some(({ baseline }) => baseline === undefined));
    const clusters = this.#byNamespace.get(name);
    if (depends) this.#byNamespace.set(name, (clusters ?? new Set()).add(cluster));
    else if (clusters?.delete(cluster) && clusters.size === 0) this.#byNamespace.delete(name);
  }

  *all(): Iterable<CopyKey> {
    for (const [name, clusters] of this.#byNamespace)
      for (const cluster of clusters) yield [cluster, name];
  }

  wake(name: string): void {
    if (this.#byNamespace.has(name)) this.#woken.add(name);
  }

  wakeAll(): void {
    for (const name of this.#byNamespace.keys()) this.#woken.add(name);
  }

  /** The copies of one woken namespace that may have another step now. */
  nextWoken(stages: Stages, evidence: Evidence): CopyKey[] {
    const name = this.#woken.shift();
    if (name === undefined) return [];
    // Those behind a stage that is not ready go on waiting, which spares deciding each of them.
    let readyStages = 0;
    while (readyStages < stages.count && "changedAt" in evidence.stageProgress(name, readyStages)) {
      readyStages++;
    }
    const stillWaits = (cluster: ClusterRecords): boolean =>
      cluster.get(name)?.status?.reason === "rollout-waiting" &&
      stages.indexOf(cluster) > readyStages;
    return [...(this.#byNamespace.get(name) ?? [])]
      .filter((cluster) => !stillWaits(cluster))
      .map((cluster) => [cluster, name]);
  }
}
