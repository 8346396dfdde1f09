import type { Member } from "../history.ts";
import { desiredOf } from "../oracle/desired.ts";
import { hasExpired, isPastExpiry, isReady } from "../oracle/life-cycle.ts";
import { copyMarkIn, ourMarks, type State } from "../oracle/marks.ts";
import type { Placement } from "../oracle/placement.ts";
import { earlierCopies, stageOf, type EarlierCopy } from "../oracle/stages.ts";
import type { Beliefs } from "./fleet-view.ts";
import { unlessAny, violationOf, type Violation } from "./violation.ts";

/** The marks hold whole milliseconds. */
const ROUNDING_MS = 1;

/** Invariant 9, for a write that brings a change to a copy. */
export function checkChange(
  view: Beliefs,
  placement: Placement,
  member: Member,
  name: string,
): Violation | undefined {
  if (stageOf(view.rules, member)?.paused) return violationOf(9, "its stage is paused");
  for (const earlier of earlierCopies(view.rules, placement, member)) {
    const unread = view.unread.surely.get(earlier.member.name);
    const objection = unread
      ? `is ${unread}`
      : unlessAny(view.copies(earlier.member, name), (state) => lacks(view, earlier, name, state));
    if (objection) return violationOf(9, `${earlier.member.name}, an earlier stage, ${objection}`);
    if (earlier.waitMs > 0) view.scene.count("a change follows a stage's wait");
  }
  return undefined;
}

function lacks(
  view: Beliefs,
  earlier: EarlierCopy,
  name: string,
  state: State,
): string | undefined {
  const { member, terms, waitMs } = earlier;
  const isLive = state && !state.terminating;
  // Past the expiry, only a copy of ours that has not expired is still wanted.
  const isWanted = isLive && ourMarks(view.rules, state) && !hasExpired(view, state);
  if (isPastExpiry(view, name) && !isWanted) return undefined;
  if (!isLive) return "has no copy";
  if (!isReady(view, member, terms, state)) return "is not ready";
  const desired = desiredOf(view.rules, name, member);
  const written = desired ? view.scene.logs.changes.changedAt(state.uid, desired) : -Infinity;
  const recorded = Date.parse(copyMarkIn(state)?.rollout?.changed ?? "") || -Infinity;
  const ageMs = view.now - Math.max(written, recorded);
  return waitMs > 0 && ageMs + ROUNDING_MS < waitMs
    ? `has had the change for only ${ageMs} ms`
    : undefined;
}
