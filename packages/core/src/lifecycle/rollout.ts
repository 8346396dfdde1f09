/** Holds a change until the earlier stages have had it, or until it would break no running pod. */

import { digestInput } from "../baselines/desired.ts";
import type { ObjectStep } from "../baselines/step.ts";
import { digest, longDigest } from "../digest.ts";
import { memoize } from "../memoize.ts";
import { METADATA_FIELDS } from "../model.ts";
import type { Wanted } from "../placement/placement.ts";
import { sortKeys } from "../string-map.ts";
import { formatTime } from "../time.ts";
import { asSentence } from "../words.ts";
import { isAdditive } from "./decide.ts";
import { leave } from "./decision.ts";
import { ourMarks } from "./marks.ts";
import type { Situation } from "./situation.ts";
import type { Step } from "./step.ts";

const ENFORCEMENT_LABEL = /^pod-security\.kubernetes\.io\/enforce(?:-version)?$/;

/** How long the server's word on the running pods counts. No watch tells of them. */
const POD_CHECK_MS = 15_000;

/** Of what a rollout counts as a change: keys and objects, but no life cycle, expiry or Secret. */
const desiredDigest = memoize(({ metadata, objects = [] }: Wanted): string | undefined => {
  if ("blocked" in metadata || "blocked" in objects) return undefined;
  const keys = JSON.stringify([sortKeys(metadata.labels), sortKeys(metadata.annotations)]);
  return longDigest(keys + digestInput(objects));
});

/**
 * `ensure` without `replace` leaves in place what the desired state drops. It then records another
 * digest, so that dropping those things later passes the stages as a change, and not as drift.
 */
export function digestToRecord(
  situation: Situation,
  wanted: Wanted,
  objects: readonly ObjectStep[],
): string | undefined {
  const whole = desiredDigest(wanted);
  const { metadata } = wanted;
  const marks = ourMarks(situation.ownership);
  if (!isAdditive(situation) || !marks || !whole || "blocked" in metadata) return whole;
  if (whole === marks.copy?.rollout?.digest) return whole;
  const leavesKeys = METADATA_FIELDS.some((field) =>
    Object.keys(marks.state.written[field]).some((key) => !Object.hasOwn(metadata[field], key)),
  );
  const leavesObjects = objects.some(({ reason }) => reason === "not-requested");
  return leavesKeys || leavesObjects ? longDigest(whole) : whole;
}

/** For a change to an existing copy. */
export function stageHold({ name, member, placer, fleet, time }: Situation): Step | undefined {
  const index = placer.stages.indexOf(member);
  const { name: stage, paused } = placer.stages.at(index);
  if (paused) {
    return { ...leave("rollout-paused", `Its stage ${stage} is paused.`), rollout: { stage } };
  }
  let last: { waitsFor: string; until: number } | undefined;
  for (let earlier = 0; earlier < index; earlier++) {
    const { name: waitsFor, waitMs } = placer.stages.at(earlier);
    const progress = fleet.stageProgress(name, earlier);
    if ("notReadyOn" in progress) {
      const detail = `It waits for the stage ${waitsFor}, where ${progress.notReadyOn} is not ready.`;
      return { ...leave("rollout-waiting", detail), rollout: { stage, waitsFor } };
    }
    const until = progress.changedAt + waitMs;
    if (waitMs > 0 && until > (last?.until ?? time.wall)) last = { waitsFor, until };
  }
  if (!last) return undefined;
  const detail = `It waits for the stage ${last.waitsFor} until ${formatTime(last.until)}.`;
  return {
    ...leave("rollout-waiting", detail),
    rollout: { stage, ...last },
    recheckInMs: last.until - time.wall,
  };
}

/** Under `onWarning: Hold`, a change of Pod Security enforcement is first sent as a dry run. */
export function podSecurityHold(
  situation: Situation,
  { write, changes = [] }: Step,
): Step | undefined {
  const { placer, mode, notes, time } = situation;
  if (!placer.config.holdsOnWarning || write?.type !== "patch" || mode.writes === "report") {
    return undefined;
  }
  const written = ourMarks(situation.ownership)?.copy?.digests.labels;
  const enforcement = changes.filter(
    // Putting back the value that we wrote is drift repair, which never waits.
    ({ field, key, to }) =>
      field === "labels" && ENFORCEMENT_LABEL.test(key) && digest(to ?? "") !== written?.[key],
  );
  if (enforcement.length === 0) return undefined;

  const id = JSON.stringify(enforcement);
  const check = notes.podSecurity?.id === id ? notes.podSecurity : undefined;
  const validForMs = check ? check.answeredAt + POD_CHECK_MS - time.monotonic : 0;
  const request = validForMs > 0 ? undefined : ({ type: "check-pod-security", write, id } as const);
  if (!check?.warnings.some((warning) => warning.includes("PodSecurity"))) {
    return request && { ...leave("under-review"), request };
  }
  const detail = check.warnings.map(asSentence).join(" ");
  return {
    ...leave("pod-security", detail),
    request,
    recheckInMs: request ? undefined : validForMs,
  };
}
