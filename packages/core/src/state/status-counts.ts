import { statusOf, type Reason, type Status } from "../lifecycle/reasons.ts";
import type { CopyStatus } from "./records.ts";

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

  /** One copy has another status. Those that are not in scope do not count. */
  move(from: CopyStatus | undefined, to: CopyStatus | undefined): void {
    if (from?.isInScope) this.add(from, -1);
    if (to?.isInScope) this.add(to, 1);
  }

  add({ reason, isWanted }: CopyStatus, step: 1 | -1): void {
    this.#reasons.set(reason, this.of(reason) + step);
    this.total += step;
    if (isWanted) this.#wanted += step;
  }
}

/** The whole fleet's counts, and for each policy those of the copies that it wants or that are kept. */
export class FleetCounts extends StatusCounts {
  readonly byPolicy = new Map<string, StatusCounts>();

  override add(status: CopyStatus, step: 1 | -1): void {
    super.add(status, step);
    if (!status.isWanted && statusOf(status.reason) !== "kept") return;
    for (const policy of status.policies) {
      let counts = this.byPolicy.get(policy);
      if (!counts) this.byPolicy.set(policy, (counts = new StatusCounts()));
      counts.add(status, step);
      if (counts.total === 0) this.byPolicy.delete(policy);
    }
  }
}
