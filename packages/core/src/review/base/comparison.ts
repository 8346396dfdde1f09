/** New inputs on a fleet that has converged on a base: where they place, and which copies differ. */

import { same } from "../../manifests/values.ts";
import type { DeclaredNamespace, Member } from "../../model.ts";
import type { KnownCopies } from "../../placement/claim.ts";
import { affectedBy, touchedClusters } from "../../placement/difference.ts";
import type { Placement } from "../../placement/placement.ts";
import type { Placer } from "../../placement/placer.ts";
import type { ConvergedFleet } from "./converged-fleet.ts";

export class Comparison {
  readonly base: ConvergedFleet;
  readonly placer: Placer;
  readonly namespaces: ReadonlyMap<string, DeclaredNamespace>;
  /** The members of the base whose clusters are members no longer. */
  readonly dropped: readonly Member[];
  /** By the name of each member: the same cluster's member in the base. */
  readonly #earlier = new Map<string, Member>();
  readonly #placements = new Map<string, Placement | undefined>();
  readonly #changedMembers: readonly Member[];

  constructor(base: ConvergedFleet, placer: Placer, namespaces: readonly DeclaredNamespace[]) {
    this.base = base;
    this.placer = placer;
    this.namespaces = new Map(namespaces.map((namespace) => [namespace.name, namespace]));
    const { roster } = base.placer;
    const left = new Set([...roster.values()].filter(({ name }) => !placer.roster.has(name)));
    const members = [...placer.roster.values()];
    for (const member of members) {
      const earlier = roster.get(member.name) ?? [...left].find((it) => isSameCluster(it, member));
      if (!earlier) continue;
      this.#earlier.set(member.name, earlier);
      left.delete(earlier);
    }
    this.dropped = [...left];
    this.#changedMembers = members.filter(
      (member) => member !== this.earlier(member) || this.#marksDiffer(member),
    );
  }

  earlier({ name }: Pick<Member, "name">): Member | undefined {
    return this.#earlier.get(name);
  }

  /** Whether this member has a copy that is ours under the new inputs. */
  holds(namespace: string, cluster: string): boolean {
    const earlier = this.#earlier.get(cluster);
    const isOurs = this.placer.config.owner === this.base.placer.config.owner;
    return isOurs && earlier !== undefined && this.base.holds(namespace, earlier);
  }

  /** Whether any member has a copy that was placed for this reason. */
  hasCopy(namespace: string, reason: Placement["reason"]): boolean {
    if (this.base.placementOf(namespace)?.reason !== reason) return false;
    for (const earlier of this.#earlier.values())
      if (this.base.holds(namespace, earlier)) return true;
    return false;
  }

  placementOf(name: string): Placement | undefined {
    if (!this.#placements.has(name)) {
      const declared = this.namespaces.get(name);
      this.#placements.set(name, declared && this.placer.place(declared, this.#copiesOf(name)));
    }
    return this.#placements.get(name);
  }

  /** The namespaces that were added, removed or edited, or that a changed rule selects. */
  *affectedNamespaces(): Iterable<string> {
    const affects = affectedBy(this.base.placer, this.placer);
    for (const [name, declared] of this.namespaces) {
      if (declared !== this.base.namespaces.get(name) || affects(declared)) yield name;
    }
    for (const name of this.base.namespaces.keys()) if (!this.namespaces.has(name)) yield name;
  }

  /** The members on which the copy may differ from what the base left there. */
  touchedMembers(name: string): Member[] {
    const [before, after] = [this.base.placementOf(name), this.placementOf(name)];
    const clusters = touchedClusters(before, after);
    for (const member of this.#changedMembers) clusters.add(member.name);
    const isEdited = before?.namespace !== after?.namespace;
    return [...clusters]
      .flatMap((cluster) => this.placer.roster.get(cluster) ?? [])
      .filter((member) => {
        const earlier = this.earlier(member);
        const [was, is] = [earlier && before?.wantedOn(earlier), after?.wantedOn(member)];
        return (was ?? is) && (isEdited || this.#marksDiffer(member) || !same(was, is));
      });
  }

  /** Whether even a copy that is wanted as before must record something else. */
  #marksDiffer(member: Member): boolean {
    const earlier = this.earlier(member);
    const [before, after] = [this.base.placer, this.placer];
    return (
      earlier?.name !== member.name ||
      earlier.taints.length > 0 !== member.taints.length > 0 ||
      before.config.owner !== after.config.owner ||
      before.stages.exist !== after.stages.exist
    );
  }

  #copiesOf(name: string): KnownCopies {
    const wasClaimed = (): boolean => this.hasCopy(name, "claimed");
    return {
      holds: (cluster) => this.holds(name, cluster),
      isRead: () => true,
      get wasClaimed() {
        return wasClaimed();
      },
    };
  }
}

/** For members of different names. */
function isSameCluster(a: Member, b: Member): boolean {
  if (a.id !== undefined && b.id !== undefined) return a.id === b.id;
  if (a.secret ?? b.secret) return same(a.secret, b.secret);
  return a.context !== undefined && a.context === b.context;
}
