import { refusedMembers } from "../lifecycle/member-checks.ts";
import { invalidMember, isDeclared } from "../members.ts";
import type { Placer } from "../placement/placer.ts";
import type { ClusterRecords } from "./cluster-records.ts";

/** The members that a run reads, and which of them can be relied on. */
export class MemberSet extends Map<string, ClusterRecords> {
  /** The members whose copies are unknown: not read, invalid, or not the cluster that they should be. */
  unread: readonly string[] = [];
  /** Those whose first read has neither finished nor failed. */
  reading: readonly ClusterRecords[] = [];
  /** The identity of the cluster that the inputs come from. */
  hubId: string | undefined;
  #unread: ReadonlySet<string> = new Set();
  /** A context that outlives its MemberCluster is the same cluster under another name. */
  readonly #taintedIds = new Set<string>();

  /** Every first read has ended, and no list is being taken in. */
  get haveFirstReadsEnded(): boolean {
    if (this.reading.length > 0) return false;
    for (const { listsUnderWay } of this.values()) if (listsUnderWay > 0) return false;
    return true;
  }

  holds(namespace: string, cluster: string): boolean {
    return this.get(cluster)?.holds(namespace) ?? false;
  }

  isRead(name: string): boolean {
    return this.has(name) && !this.#unread.has(name);
  }

  /**
   * Checks the members against one another. The copies on those that `changed` must be decided
   * again. `hasEndedReading`: the last member has now been read, or has failed.
   */
  review({ roster, freezes }: Placer): { changed: ClusterRecords[]; hasEndedReading: boolean } {
    const { hubId, unread: wasUnread, reading: wasReading } = this;
    const clusters = [...this.values()];
    const refused = refusedMembers(
      clusters.filter(({ isRead }) => isRead),
      (name) => roster.has(name),
    );
    for (const { id, member } of clusters) {
      if (id === undefined || !isDeclared(member)) continue;
      if (member.taints.length > 0) this.#taintedIds.add(id);
      else this.#taintedIds.delete(id);
    }
    const changed = clusters.filter((cluster) => {
      const { name, id, refusal, isHub, wasDeclaredWithTaints } = cluster;
      const invalid = freezes.ofMember(name);
      cluster.wasValid ||= !invalid;
      cluster.refusal = invalid && !cluster.wasValid ? invalidMember(invalid) : refused.get(name);
      cluster.isHub = id !== undefined && id === hubId;
      cluster.wasDeclaredWithTaints = id !== undefined && this.#taintedIds.has(id);
      return (
        cluster.refusal?.detail !== refusal?.detail ||
        cluster.isHub !== isHub ||
        cluster.wasDeclaredWithTaints !== wasDeclaredWithTaints
      );
    });
    this.reading = clusters.filter(({ isReading }) => isReading);
    this.unread = clusters
      .filter(({ name, isRead, refusal }) => !isRead || refusal || freezes.ofMember(name))
      .map(({ name }) => name);
    this.#unread = new Set(this.unread);
    const hasEndedReading =
      (wasUnread.length > 0 && this.unread.length === 0) ||
      (wasReading.length > 0 && this.reading.length === 0);
    return { changed, hasEndedReading };
  }
}
