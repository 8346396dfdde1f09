/** When a copy has expired. It goes by the time that we wrote on it, and by the declared one. */

import { ceilToSecond } from "../time.ts";
import { isAdditive } from "./decide.ts";
import { ourMarks } from "./marks.ts";
import type { Situation } from "./situation.ts";

/** Past its declared expiry, a namespace gets no new copy. */
export function isPastDeclaredExpiry({ placement, time }: Situation): boolean {
  return (placement?.namespace.expiresAt ?? Infinity) <= time.wall;
}

/** When the copy expires, or did. Undefined where it has no expiry. */
export function expiryOf(situation: Situation): number | undefined {
  const { name, placement, fleet, time } = situation;
  const recorded = ourMarks(situation.ownership)?.copy?.expiresAt;
  // A declaration without an expiry keeps the namespace for good.
  const declared = placement ? placement.namespace.expiresAt : -Infinity;
  if (recorded === undefined || declared === undefined) return undefined;
  const own = Math.max(recorded, declared);
  if (own > time.wall) return own;
  // An extension, or the removal of the expiry, may have reached only some of the copies.
  const latest = fleet.latestExpiry(name) ?? own;
  if (latest < Infinity) return Math.max(own, latest);
  // Another copy has no expiry. If the namespace is declared, that copy just missed the write.
  // If not, the expiry may have been taken off, so this copy stays.
  return placement ? own : undefined;
}

/** The expiry to record on a wanted copy. */
export function expiryToRecord(situation: Situation): number | undefined {
  const recorded = ourMarks(situation.ownership)?.copy?.expiresAt;
  const declared = situation.placement?.namespace.expiresAt;
  // A time already past is never written, so that a mistyped year deletes nothing.
  if (isPastDeclaredExpiry(situation)) return recorded;
  const wanted = declared === undefined ? undefined : ceilToSecond(declared);
  if (!isAdditive(situation) || recorded === undefined) return wanted;
  return Math.max(recorded, wanted ?? recorded);
}
