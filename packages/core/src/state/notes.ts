/** When the notes on a copy have served their purpose. */

import { statusOf } from "../lifecycle/reasons.ts";
import { recentRepairs } from "../lifecycle/retry.ts";
import type { Situation } from "../lifecycle/situation.ts";
import type { Step } from "../lifecycle/step.ts";
import type { CopyRecord, ItemRecord } from "./records.ts";

/** The copy may be wanted otherwise now, so what went wrong before says nothing. */
export function forgetFailures(record: CopyRecord): void {
  for (const item of [record, ...(record.objects ?? [])]) {
    if (item.hasNotes)
      item.note({
        failure: undefined,
        repairs: undefined,
        driftedAt: undefined,
        dryRun: undefined,
      });
  }
}

export function updateNotes(
  record: CopyRecord,
  situation: Situation,
  step: Step | undefined,
): void {
  const { time, mode, observed, cluster, wanted } = situation;
  // What was heard of a cluster that we may not use waits until we may.
  if (cluster.unusable) return;
  const status = step && statusOf(step.reason);
  const isUnwanted = step?.unwanted && observed && !observed.terminating;
  const plannedChange = (mode.writes !== "real" && step?.startsWait) || undefined;
  if (record.hasNotes || isUnwanted || plannedChange) {
    const { unwantedSince = time.monotonic, contents, vanished, deletedUid } = record.notes;
    record.note({
      unwantedSince: isUnwanted && !step.restartsGracePeriod ? unwantedSince : undefined,
      contents: isUnwanted ? contents : undefined,
      vanished: wanted && vanished,
      deletedUid: situation.operation.type === "remove" ? deletedUid : undefined,
      plannedChange,
    });
  }

  const needsNothing =
    !step ||
    (!step.request &&
      (status === "ready" || status === "done" || status === "kept" || step.rollout !== undefined));
  for (const item of [record, ...(record.objects ?? [])]) {
    if (item.hasNotes && needsNothing) clear(item, situation, step);
  }
}

function clear(item: ItemRecord, { time }: Situation, step: Step | undefined): void {
  const { repairs } = item.notes;
  const isRecent = step && !step.unwanted && recentRepairs({ repairs }, time.monotonic) > 0;
  item.note({
    needsRead: undefined,
    watchedVersion: undefined,
    failure: undefined,
    driftedAt: undefined,
    knownAbsent: undefined,
    podSecurity: undefined,
    repairs: isRecent ? repairs : undefined,
  });
}
