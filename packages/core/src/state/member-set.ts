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
  #unread: ReadonlySet<string> = new Set();
  /** A context that outlives its MemberCluster is the same cluster under another name. */
  readonly #taintedIds = new Set<string>();

  isRead(name: string): boolean {
    return this.has(name) && !this.#unread.has(name);
  }

  /** Checks the members against one another. Returns those whose copies must be decided again. */
  review({ roster, freezes }: Placer, hubId: string | undefined): ClusterRecords[] {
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
    return changed;
  }
}
