/** Which members count as unread. */

import type { Member } from "../history.ts";
import { copyMarkIn, isClone, ourMarks, type State } from "./marks.ts";
import { named } from "./rules.ts";
import type { View } from "./view.ts";

export interface Unread {
  /** In every state of the view, each with the reason. */
  readonly surely: ReadonlyMap<string, string>;
  /** In some state of the view. It includes the former. */
  readonly possibly: ReadonlySet<string>;
}

export function unreadIn(view: View): Unread {
  const { members, invalid } = view.rules;
  const surely = new Map<string, string>();
  const possibly = new Set<string>();
  const note = (name: string, reason: string, isSure: boolean): void => {
    possibly.add(name);
    if (isSure) surely.set(name, reason);
  };
  const invalidMembers = invalid.filter((input) => input.kind === "MemberCluster");
  for (const member of members) {
    const { name, pinnedTo } = member;
    const cluster = view.clusterOf(member);
    if (!cluster || view.isInDoubt(member)) note(name, "unread", !cluster);
    if (!cluster) continue;
    const isClear = (it: Member): boolean =>
      !view.isInDoubt(it) &&
      !named(invalid, it.name) &&
      (it.pinnedTo === undefined || it.pinnedTo === view.clusterOf(it)?.name);
    if (pinnedTo && pinnedTo !== cluster.name) note(name, "not its pinned cluster", true);
    for (const other of [...members, ...invalidMembers].filter((it) => it.name !== name)) {
      if (named(members, other.name) && view.clusterOf(other) === cluster) {
        note(name, "a duplicate", isClear(member) && isClear(other));
      }
      const { least, most } = pinnedTo ? NONE : majority(view, member, other.name);
      if (most <= 0) continue;
      const isSure = least > 0 && isClear(member) && !named(invalid, other.name);
      note(name, "swapped", isSure);
      note(other.name, "swapped", isSure && !other.pinnedTo);
    }
  }
  for (const { name } of invalidMembers) if (!surely.has(name)) note(name, "invalid", true);
  return { surely, possibly };
}

const NONE = { least: 0, most: 0 };

/** By how many our copies on `member` that were written under `otherName` outnumber the rest. */
function majority(view: View, member: Member, otherName: string): typeof NONE {
  const clusterId = view.clusterOf(member)?.clusterId;
  // The design does not say whether clones and terminating copies count.
  const votes = (state: State): number[] => {
    if (!state || !ourMarks(view.rules, state)) return [0];
    if (isClone(state, clusterId)) return [0, -1];
    const vote = copyMarkIn(state)?.member === otherName ? 1 : -1;
    return state.terminating ? [0, vote] : [vote];
  };
  let { least, most } = NONE;
  for (const name of view.names) {
    const possible = view.copies(member, name).flatMap(votes);
    least += Math.min(...possible);
    most += Math.max(...possible);
  }
  return { least, most };
}
