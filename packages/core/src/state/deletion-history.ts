import { BUDGET_WINDOW_MS } from "../lifecycle/budget.ts";
import type { BudgetName } from "../lifecycle/step.ts";

/** When each namespace was last deleted, the oldest first. */
type Times = Map<string, number>;

export type DeletionHistories = Readonly<Record<BudgetName, DeletionHistory>>;

export function newHistories(): DeletionHistories {
  return { copies: new DeletionHistory(), objects: new DeletionHistory() };
}

const NONE: ReadonlyMap<string, number> = new Map();

/** What this process deleted within the budget's window. The budget bounds its size. */
export class DeletionHistory {
  /** The whole fleet's are under undefined. */
  readonly #byCluster = new Map<string | undefined, Times>();

  on(cluster: string | undefined): ReadonlyMap<string, number> {
    return this.#byCluster.get(cluster) ?? NONE;
  }

  /** When the oldest stops counting. */
  get nextExpiry(): number {
    const [oldest = Infinity] = this.on(undefined).values();
    return oldest + BUDGET_WINDOW_MS;
  }

  /** Returns how to take it back, for a delete that was refused. */
  add(cluster: string | undefined, namespace: string, now: number): () => void {
    const isFirst = !this.on(cluster).has(namespace);
    for (const key of [cluster, undefined]) {
      const times = this.#byCluster.get(key) ?? new Map<string, number>();
      times.delete(namespace);
      this.#byCluster.set(key, times.set(namespace, now));
    }
    return () => {
      if (!isFirst) return;
      this.#byCluster.get(cluster)?.delete(namespace);
      const elsewhere = [...this.#byCluster].some(([key, times]) => key && times.has(namespace));
      if (!elsewhere) this.#byCluster.get(undefined)?.delete(namespace);
    };
  }

  expire(now: number): void {
    if (now < this.nextExpiry) return;
    for (const [key, times] of this.#byCluster) {
      for (const [namespace, at] of times) {
        if (now - at < BUDGET_WINDOW_MS) break;
        times.delete(namespace);
      }
      if (times.size === 0) this.#byCluster.delete(key);
    }
  }
}
