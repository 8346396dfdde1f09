/** How a call with `wait` waits. It has no watches, so it reads the members again. */

import { entriesOf, isTrouble, statusOf, type FleetState } from "#core";
import type { Entry, Reason } from "namespread";
import { sleep, timeOf, type Clock } from "../clock.ts";
import type { ClusterWorker } from "../reconcile/cluster-worker.ts";
import type { Reconciler } from "../reconcile/reconciler.ts";

export interface Wait {
  /** The call keeps on while a copy has one of these. */
  readonly reasons: readonly Reason[];
  readonly clock: Clock;
  readonly signal: AbortSignal;
}

const POLL = { firstMs: 500, maxMs: 5000 };

/** Waits a while, and reads again the members on which a copy is awaited. False if none is. */
export async function pollAwaited(
  reconciler: Reconciler,
  { reasons, clock, signal }: Wait,
  round: number,
): Promise<boolean> {
  const { state } = reconciler;
  const workers = [...reconciler.workers.values()].filter(({ records }) => records.isRead);
  const awaits = ({ records }: ClusterWorker): boolean =>
    !records.failure &&
    reasons.some((reason) => reason !== "rollout-waiting" && records.counts.of(reason) > 0);
  const pollMs = Math.min(POLL.maxMs, POLL.firstMs * 1.2 ** round);
  let ms = workers.some(awaits) ? pollMs : Infinity;
  for (const { rollout } of nextInRollout(state, reasons)) {
    const leftMs = rollout?.until ? Date.parse(rollout.until) - timeOf(clock).wall : pollMs;
    // A read shortly before the end finds a canary that has died meanwhile.
    ms = Math.min(ms, leftMs > POLL.maxMs ? leftMs - POLL.maxMs : leftMs);
  }
  if (ms === Infinity) return false;
  await sleep(clock, ms, signal);
  // A rollout goes on only if the earlier stages are still ready.
  const polled = state.placer.stages.exist ? workers : workers.filter(awaits);
  const byName = state.scope.operation.type === "ensure";
  await Promise.all(polled.map(({ reader }) => reader.readAgain(byName)));
  reconciler.changed();
  return true;
}

/**
 * The held changes that are next in turn. One behind a failed or paused copy is not, since this
 * call will not get past that copy; nor is one behind another held change.
 */
function nextInRollout(state: FleetState, reasons: readonly Reason[]): Entry[] {
  if (!reasons.includes("rollout-waiting")) return [];
  const { stages } = state.placer;
  const members = [...state.members.values()];
  const isNext = ({ namespace, cluster }: Entry): boolean =>
    members.every((member) => {
      const { isWanted, reason } = member.get(namespace)?.status ?? {};
      const isEarlier = stages.indexOf(member) < stages.indexOf({ name: cluster });
      return !(isEarlier && isWanted && reason && isTrouble(statusOf(reason)));
    });
  return [...entriesOf(state, (reason) => reason === "rollout-waiting")].filter(isNext);
}
