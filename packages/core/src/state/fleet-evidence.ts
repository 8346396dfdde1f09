import { leave, type Decision } from "../lifecycle/decision.ts";
import { statusOf, type Status } from "../lifecycle/reasons.ts";
import type { Evidence, RunMode, StageProgress } from "../lifecycle/situation.ts";
import type { BudgetName } from "../lifecycle/step.ts";
import { ceilToSecond, type Time } from "../time.ts";
import type { Backlog } from "./backlog.ts";
import type { Budgets } from "./budget-tally.ts";
import type { ClusterRecords } from "./cluster-records.ts";
import type { DesiredState } from "./desired-state.ts";
import type { MemberSet } from "./member-set.ts";

export interface EvidenceSources {
  readonly desired: DesiredState;
  readonly members: MemberSet;
  readonly budgets: Budgets;
  readonly backlog: Backlog;
  readonly mode: RunMode;
  readonly time: () => Time;
}

/** Answers the rules' questions about other copies from the records. It changes nothing. */
export class FleetEvidence implements Evidence {
  inputsComplete = true;
  readonly #from: EvidenceSources;

  constructor(sources: EvidenceSources) {
    this.#from = sources;
  }

  get declaresNamespaces(): boolean {
    return this.#from.desired.declaredCount > 0;
  }

  get unread(): readonly string[] {
    return this.#from.members.unread;
  }

  get isReading(): boolean {
    return this.#from.members.reading.length > 0;
  }

  statusOf(namespace: string, name: string): Status | undefined {
    const { members, backlog, mode } = this.#from;
    const cluster = members.get(name);
    if (!cluster || !members.isRead(name) || cluster.failure || backlog.isSweeping(cluster))
      return undefined;
    const { reason, isInScope } = cluster.get(namespace)?.status ?? {};
    const status = reason && statusOf(reason);
    // A plan counts on its own writes, so that it shows both halves of a move.
    const isPlanned = mode.writes !== "real" && isInScope && reason !== "under-review";
    return status === "pending" && isPlanned ? "ready" : status;
  }

  hasAutoPropagatedCopy(namespace: string): boolean {
    return (this.#from.desired.get(namespace)?.autoPropagatedCopies ?? 0) > 0;
  }

  latestExpiry(namespace: string): number | undefined {
    let latest: number | undefined;
    for (const cluster of this.#from.members.values()) {
      const { isOurs, expiresAt = Infinity } = cluster.get(namespace)?.summary ?? {};
      if (isOurs) latest = Math.max(latest ?? expiresAt, expiresAt);
    }
    return latest;
  }

  stageProgress(namespace: string, stage: number): StageProgress {
    const { desired, members, time } = this.#from;
    const placement = desired.get(namespace)?.placement;
    let changedAt = -Infinity;
    for (const member of desired.placer.stages.membersOf(stage)) {
      const record = members.get(member.name)?.get(namespace);
      const status = this.statusOf(namespace, member.name);
      if (!(status ? record?.status?.isWanted : placement?.termsOn(member))) continue;
      if (status !== "ready") return { notReadyOn: member.name };
      const at = record?.notes.plannedChange
        ? ceilToSecond(time().wall)
        : record?.summary?.changedAt;
      changedAt = Math.max(changedAt, at ?? -Infinity);
    }
    return { changedAt };
  }

  budgetHold(budget: BudgetName, namespace: string, name: string): Decision | undefined {
    const { budgets, members, desired, time } = this.#from;
    const hold = budgets[budget].holdOn(
      members.get(name) as ClusterRecords,
      namespace,
      time().monotonic,
    );
    // A namespace that is yet to be placed again may put more up for deletion.
    return hold ?? (desired.staleCount > 0 ? leave("under-review") : undefined);
  }
}
