/** Whether a member is the cluster that it should be, and may be written. */

import { addTo } from "../lists.ts";
import type { Unusable } from "../members.ts";
import type { Member } from "../model.ts";
import { listOf } from "../words.ts";

/** What reading a member has shown. */
export interface Identified {
  readonly member: Member;
  /** The UID of its `kube-system`. */
  readonly id: string | undefined;
  /** The member that most of our copies there record. */
  readonly recordedMember: string | undefined;
}

/** How long a member that has been read waits for the others before it is written. */
const WAIT_MS = { usually: 200, inDoubt: 2000 };

/**
 * Another member may be the same cluster, or show that the two are swapped. That is likelier for one
 * at the same address, and for one with no copy whose marks name it. `stillReading` are the
 * addresses of the members whose first read is under way.
 */
export function waitForOthersMs(
  { member, recordedMember }: Identified,
  address: unknown,
  stillReading: ReadonlySet<unknown>,
): number {
  if (stillReading.size === 0) return 0;
  const isShared = address !== undefined && stillReading.has(address);
  const isKnown = member.id !== undefined || recordedMember === member.name;
  return isKnown && !isShared ? WAIT_MS.usually : WAIT_MS.inDoubt;
}

/** The members that must not be written, by name. */
export function refusedMembers(
  clusters: readonly Identified[],
  isMember: (name: string) => boolean,
): Map<string, Unusable> {
  const refused = new Map<string, Unusable>();
  const namesById = new Map<string, string[]>();
  const pinned = new Set<string>();
  for (const { member, id } of clusters) {
    if (id === undefined) continue;
    if (id === member.id) pinned.add(member.name);
    if (id === (member.id ?? id)) addTo(namesById, id, member.name);
    else {
      const detail = `The kube-system of ${member.name} has the UID ${id}, but spec.id is ${member.id}.`;
      refused.set(member.name, { reason: "wrong-cluster", detail });
    }
  }
  const refuse = (names: readonly string[], why: Unusable): void => {
    for (const name of names) if (!refused.has(name)) refused.set(name, why);
  };
  for (const names of namesById.values()) {
    if (names.length < 2) continue;
    const detail = `${listOf(names.toSorted())} have the same kube-system UID.`;
    refuse(names, { reason: "duplicate-cluster", detail });
  }
  for (const { member, recordedMember: other } of clusters) {
    const { name } = member;
    if (other === undefined || other === name || !isMember(other)) continue;
    if (pinned.has(name) || refused.get(name)?.reason === "wrong-cluster") continue;
    const detail = `The copies on ${name} were placed on ${other}, so the two look swapped.`;
    refuse(
      [name, other].filter((it) => !pinned.has(it)),
      { reason: "swapped-cluster", detail },
    );
  }
  return refused;
}
