/** Guard 8: when the contents of a namespace are checked, and what a check counts for. */

import { isOnlyOurs } from "../baselines/inventory.ts";
import { objectKindOf } from "../baselines/read.ts";
import type { ObjectRef } from "../observed.ts";
import { leave } from "./decision.ts";
import { emptinessGuard, isUsersObject, type Contents } from "./emptiness.ts";
import { ourMarks } from "./marks.ts";
import { kindsHold, stateOf } from "./objects.ts";
import type { ContentsCheck, Situation } from "./situation.ts";
import type { Step } from "./step.ts";
import type { DeletionTerms } from "./terms.ts";

/** The longest that may pass between the start of a check and the deletion. */
const FRESH_MS = 5000;
/** This many checks in a row may find it empty and come too late. */
const MAX_LATE_CHECKS = 3;
const FIRST_RECHECK_MS = 10_000;
const MAX_RECHECK_MS = 300_000;

/** It comes before the budget, which leaves out what is not empty. */
export function contentsGuard(situation: Situation, { deletion }: DeletionTerms): Step | undefined {
  if (deletion !== "IfEmpty") return undefined;
  const { contents } = situation.notes;
  if (contents) return contents.hold && untilNextCheck(situation, contents, contents.hold);
  const unknown = situation.mode.offline
    ? leave("contents-unknown", "Its contents were not checked.")
    : check(situation, leave("under-review"));
  return { ...unknown, counted: "copies" };
}

/** The last thing before a deletion is a check that has only just found the namespace empty. */
export function freshContentsGuard(
  situation: Situation,
  { deletion }: DeletionTerms,
): Step | undefined {
  const { notes, mode, time } = situation;
  const { contents } = notes;
  if (deletion !== "IfEmpty" || !contents || mode.writes !== "real") return undefined;
  if (time.monotonic - contents.startedAt <= FRESH_MS) return undefined;
  if (contents.emptyCount < MAX_LATE_CHECKS) return check(situation, leave("under-review"));
  const detail = `Its contents were checked ${contents.emptyCount} times, and each check was over ${FRESH_MS / 1000} s old before the deletion could be sent.`;
  return untilNextCheck(situation, contents, leave("contents-unknown", detail));
}

/** What to note of a check that has been answered. */
export function checkedContents(
  situation: Situation,
  found: Contents,
  startedAt: number,
): ContentsCheck {
  const others = "failure" in found ? found : found.filter((object) => !isOurs(situation, object));
  const hold = emptinessGuard(others, situation.placer.config);
  const { count = 0, emptyCount = 0 } = situation.notes.contents ?? {};
  return { hold, startedAt, count: count + 1, emptyCount: hold ? 0 : emptyCount + 1 };
}

/** No watch tells of a namespace's contents, so an engine checks again, less and less often. */
function untilNextCheck(situation: Situation, last: ContentsCheck, hold: Step): Step {
  if (!situation.mode.continuous) return hold;
  const delayMs = Math.min(MAX_RECHECK_MS, FIRST_RECHECK_MS * 2 ** (last.count - 1));
  const recheckInMs = last.startedAt + delayMs - situation.time.monotonic;
  return recheckInMs > 0 ? { ...hold, recheckInMs } : check(situation, hold);
}

function check(situation: Situation, meanwhile: Step): Step {
  const unlisted = kindsHold(situation, ourMarks(situation.ownership)?.copy?.kinds);
  if (unlisted?.reason === "objects-unread") return { ...unlisted, reason: "contents-unknown" };
  const stopAt = (object: ObjectRef): boolean =>
    !isOurs(situation, object) && isUsersObject(object, situation.placer.config);
  return unlisted ?? { ...meanwhile, request: { type: "check-contents", stopAt } };
}

/** A baseline created it, and this very version holds nobody else's data. */
function isOurs(
  situation: Situation,
  { group, kind: kindName, name, version }: ObjectRef,
): boolean {
  const kind = objectKindOf({ group, kind: kindName });
  const object = kind && stateOf(situation, { kind, name })?.observed;
  const copyUid = situation.observed?.uid;
  return !!object && !!copyUid && object.version === version && isOnlyOurs(object, copyUid);
}
