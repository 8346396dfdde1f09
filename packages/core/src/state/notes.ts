/** When the notes on a copy have served their purpose. */

import { statusOf } from "../lifecycle/reasons.ts";
import { recentRepairs } from "../lifecycle/retry.ts";
import type { Situation } from "../lifecycle/situation.ts";
import type { Step } from "../lifecycle/step.ts";
import type { CopyRecord } from "./records.ts";

/** The copy may be wanted otherwise now, so what went wrong before says nothing. */
export function noteDesiredChange(record: CopyRecord): void {
  record.wasReady = false;
  for (const item of record.itemsWithNotes()) {
    item.note({ failure: undefined, repairs: undefined, driftedAt: undefined, dryRun: undefined });
  }
}

export function updateNotes(
  record: CopyRecord,
  situation: Situation,
  step: Step | undefined,
): void {
  // What was heard of a cluster that we may not use waits until we may.
  if (situation.cluster.unusable) return;
  record.wasReady ||= step !== undefined && statusOf(step.reason) === "ready";
  updateProgress(record, situation, step);
  if (step && hasWorkLeft(step)) return;
  for (const item of record.itemsWithNotes()) {
    const { repairs } = item.notes;
    const isRecent =
      step && !step.unwanted && recentRepairs({ repairs }, situation.time.monotonic) > 0;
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
}

/** The notes on a deletion or a planned change last only while that is under way. */
function updateProgress(record: CopyRecord, situation: Situation, step: Step | undefined): void {
  const { time, mode, observed, wanted, operation } = situation;
  const isUnwanted = step?.unwanted && observed && !observed.terminating;
  const plannedChange = mode.writes === "real" ? undefined : step?.startsWait;
  if (!record.hasNotes && !isUnwanted && !plannedChange) return;
  const { unwantedSince = time.monotonic, contents, vanished, deletedUid } = record.notes;
  record.note({
    unwantedSince: isUnwanted && !step.restartsGracePeriod ? unwantedSince : undefined,
    contents: isUnwanted ? contents : undefined,
    vanished: wanted && vanished,
    deletedUid: operation.type === "remove" ? deletedUid : undefined,
    plannedChange,
  });
}

/** A change that waits for its stage is no work yet. */
function hasWorkLeft({ request, reason, rollout }: Step): boolean {
  const status = statusOf(reason);
  return (
    request !== undefined ||
    !(rollout || status === "ready" || status === "done" || status === "kept")
  );
}
