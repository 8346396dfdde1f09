import { statusOf, type Reason, type Status } from "../lifecycle/reasons.ts";

/** How many copies have each status. `wanted` is all of them that the inputs want. */
export type Counts = Readonly<Record<Status | "wanted", number>>;

/** How many copies have each reason. A reason that none has is left out. */
export type ReasonCounts = Readonly<Partial<Record<Reason, number>>>;

/** Follows each change, so that reading the counts never walks the copies. */
export class StatusCounts {
  readonly #reasons = new Map<Reason, number>();
  #wanted = 0;
  total = 0;

  get reasons(): ReasonCounts {
    return Object.fromEntries([...this.#reasons].filter(([, count]) => count > 0));
  }

  get copies(): Counts {
    const counts = { ready: 0, pending: 0, waiting: 0, conflict: 0, failed: 0, kept: 0, done: 0 };
    for (const [reason, count] of this.#reasons) counts[statusOf(reason)] += count;
    return { wanted: this.#wanted, ...counts };
  }

  of(reason: Reason): number {
    return this.#reasons.get(reason) ?? 0;
  }

  add({ reason, isWanted }: { reason: Reason; isWanted: boolean }, step: 1 | -1): void {
    this.#reasons.set(reason, this.of(reason) + step);
    this.total += step;
    if (isWanted) this.#wanted += step;
  }
}
