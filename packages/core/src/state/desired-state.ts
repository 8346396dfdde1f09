import { FifoSet } from "../fifo-set.ts";
import type { Marks } from "../lifecycle/marks.ts";
import type { Freeze } from "../lifecycle/situation.ts";
import type { DeclaredNamespace, Member } from "../model.ts";
import type { Observed } from "../observed.ts";
import type { KnownCopies } from "../placement/claim.ts";
import { affectedBy, touchedClusters } from "../placement/difference.ts";
import type { Placement } from "../placement/placement.ts";
import type { Placer } from "../placement/placer.ts";
import type { MarksSummary } from "./records.ts";

/** What placing a namespace asks of the clusters. */
export interface CopyLookup {
  holds(namespace: string, cluster: string): boolean;
  isRead(cluster: string): boolean;
}

/** One namespace that is declared, or of which some copy has marks. */
export class NamespaceRecord implements KnownCopies {
  readonly name: string;
  declared: DeclaredNamespace | undefined;
  placement: Placement | undefined;
  freeze: Freeze | undefined;
  /** Our copies, those of them that were auto-propagated, and anyone's that record a policy. */
  ownCopies = 0;
  autoPropagatedCopies = 0;
  policyCopies = 0;
  /** This process has seen a policy claim it. */
  sawClaim = false;
  /** The rules changed before it was placed by valid ones, so its placement is older than those. */
  missedChange = false;
  /** While it is stale: the members that have changed since it was placed. */
  changedMembers: readonly string[] = NO_MEMBERS;
  readonly #clusters: CopyLookup;

  constructor(name: string, clusters: CopyLookup) {
    this.name = name;
    this.#clusters = clusters;
  }

  get wasClaimed(): boolean {
    return this.sawClaim || this.policyCopies > 0;
  }

  holds(cluster: string): boolean {
    return this.#clusters.holds(this.name, cluster);
  }

  isRead(cluster: string): boolean {
    return this.#clusters.isRead(cluster);
  }
}

/** The clusters on which a namespace may now be wanted otherwise than before. */
export interface Placed {
  readonly name: string;
  readonly clusters: ReadonlySet<string>;
  readonly isUrgent: boolean;
  /** A freeze has kept its desired state as it was. */
  readonly isUnchanged: boolean;
}

const MAX_URGENT = 64;
const NO_MEMBERS: readonly string[] = [];

/**
 * The placement of every namespace. A change only marks placements as stale, and each is placed
 * again by itself, so that a large change can be worked off a little at a time.
 */
export class DesiredState {
  placer: Placer;
  /** The distinct namespaces of which we have a copy. */
  owned = 0;
  /** The declared namespaces that are not reserved. */
  declaredCount = 0;
  /** The namespaces whose pick waits for a cluster to be read. */
  readonly waitingPicks = new Set<NamespaceRecord>();
  readonly #clusters: CopyLookup;
  readonly #namespaces = new Map<string, NamespaceRecord>();
  readonly #stale = new FifoSet<NamespaceRecord>();
  /** The stale ones that go first. */
  readonly #urgent = new FifoSet<NamespaceRecord>();
  /** The rules that came with the last change to the namespaces. */
  #declaredUnder: Placer;

  constructor(placer: Placer, clusters: CopyLookup) {
    this.placer = this.#declaredUnder = placer;
    this.#clusters = clusters;
  }

  get staleCount(): number {
    return this.#stale.size;
  }

  get(name: string): NamespaceRecord | undefined {
    return this.#namespaces.get(name);
  }

  /** What is known of a namespace's copies, whether or not it is declared. */
  copiesOf(name: string): KnownCopies {
    return this.get(name) ?? new NamespaceRecord(name, this.#clusters);
  }

  /** The invalid object that could affect a copy, if there is one. */
  freezeOf(name: string, member: Member, observed?: Observed, marks?: Marks): Freeze | undefined {
    const { freezes } = this.placer;
    if (freezes.all.length === 0) return undefined;
    const { freeze, declared } = this.get(name) ?? {};
    const ofCopy =
      freezes.ofPolicies(marks?.state.policies ?? []) ??
      freezes.ofNamespace(declared ? undefined : observed);
    if (freeze || ofCopy)
      return freeze ?? (ofCopy && { invalid: ofCopy, hasLastValidInputs: false });
    // A member that was never valid is not even read.
    const invalid = freezes.ofMember(member.name);
    return invalid && { invalid, hasLastValidInputs: true };
  }

  isStale(name: string): boolean {
    return this.#stale.size > 0 && this.#stale.has(this.get(name) as NamespaceRecord);
  }

  /** Follows `setPlacer` where the rules have changed too. */
  declare(namespaces: ReadonlyMap<string, DeclaredNamespace | undefined>, isUrgent: boolean): void {
    for (const [name, declared] of namespaces) {
      const namespace = this.#getOrAdd(name);
      if (isUrgent && this.#urgent.size < MAX_URGENT) this.#urgent.add(namespace);
      this.#noteClaim(namespace, this.#declaredUnder);
      this.declaredCount += this.#counts(declared) - this.#counts(namespace.declared);
      namespace.declared = declared;
      this.#stale.add(namespace);
    }
    this.#declaredUnder = this.placer;
  }

  /** `changedMembers` have joined, or are no longer what they were. */
  setPlacer(placer: Placer, changedMembers: readonly string[]): void {
    const affects = affectedBy(this.placer, placer);
    const before = this.placer;
    this.placer = placer;
    this.declaredCount = 0;
    for (const namespace of this.#namespaces.values()) {
      const { declared, freeze } = namespace;
      namespace.missedChange ||=
        this.#stale.has(namespace) && !before.freezes.ofNamespace(declared);
      this.#noteClaim(namespace, before);
      this.declaredCount += this.#counts(declared);
      if (!freeze && !(declared && (changedMembers.length > 0 || affects(declared)))) continue;
      const earlier = namespace.changedMembers;
      namespace.changedMembers =
        earlier.length === 0 ? changedMembers : [...new Set([...earlier, ...changedMembers])];
      this.#stale.add(namespace);
    }
  }

  /** The clusters that have been read are not the same as before. */
  onReadClustersChanged(): void {
    for (const namespace of this.waitingPicks) {
      const { waitingFor = "" } = namespace.placement ?? {};
      if (this.#clusters.isRead(waitingFor)) this.#stale.add(namespace);
    }
  }

  /** A cluster that was read counts as unread now, so no pick may add a copy. */
  onClusterUnread(member: Member): void {
    for (const namespace of this.#namespaces.values()) {
      if (namespace.placement?.isMovedBy(member, false)) this.#stale.add(namespace);
    }
  }

  /** A cluster has come to hold a copy of ours, or has ceased to. */
  onPresenceChanged(name: string, member: Member, holds: boolean): void {
    const namespace = this.get(name);
    if (namespace?.placement?.isMovedBy(member, holds)) this.#stale.add(namespace);
  }

  /** A copy's marks came, went or changed. */
  onMarksChanged(name: string, before?: MarksSummary, after?: MarksSummary): void {
    const namespace = this.#getOrAdd(name);
    const { ownCopies, wasClaimed, placement } = namespace;
    const change = (flag: "isOurs" | "isAutoPropagated" | "recordsPolicy"): number =>
      Number(after?.[flag] ?? false) - Number(before?.[flag] ?? false);
    namespace.ownCopies += change("isOurs");
    namespace.autoPropagatedCopies += change("isAutoPropagated");
    namespace.policyCopies += change("recordsPolicy");
    this.owned += Math.sign(namespace.ownCopies) - Math.sign(ownCopies);
    if (placement && placement.reason !== "claimed" && namespace.wasClaimed !== wasClaimed) {
      this.#stale.add(namespace);
    }
    this.#dropIfUnknown(namespace);
  }

  /** Places again the stale namespace that is most urgent, or has waited longest. */
  placeNext(): Placed | undefined {
    if (this.#stale.size === 0) return undefined;
    const [mostUrgent] = this.#urgent;
    return this.#refresh(mostUrgent ?? (this.#stale.shift() as NamespaceRecord));
  }

  placeIfStale(name: string): Placed | undefined {
    return this.isStale(name) ? this.#refresh(this.get(name) as NamespaceRecord) : undefined;
  }

  #refresh(namespace: NamespaceRecord): Placed {
    this.#stale.delete(namespace);
    const { placement: before, freeze: oldFreeze, changedMembers } = namespace;
    this.#place(namespace);
    const { placement: after, freeze } = namespace;
    const clusters = touchedClusters(freeze || oldFreeze ? undefined : before, after);
    if (freeze || oldFreeze)
      for (const cluster of touchedClusters(before, undefined)) clusters.add(cluster);
    for (const cluster of changedMembers) clusters.add(cluster);
    namespace.changedMembers = NO_MEMBERS;
    const isUrgent = this.#urgent.delete(namespace);
    this.#dropIfUnknown(namespace);
    return {
      name: namespace.name,
      clusters,
      isUrgent,
      isUnchanged: after === before && changedMembers.length === 0,
    };
  }

  #place(namespace: NamespaceRecord): void {
    const { declared, placement: before, freeze } = namespace;
    const { freezes } = this.placer;
    const invalid = freezes.ofNamespace(declared ?? before?.namespace);
    const hasLastValidInputs =
      !namespace.missedChange && (freeze?.hasLastValidInputs ?? before !== undefined);
    namespace.missedChange = false;
    namespace.freeze = invalid && { invalid, hasLastValidInputs };
    // A frozen namespace keeps its last valid placement, against which drift is repaired.
    if (invalid && hasLastValidInputs) return;

    const placement = (namespace.placement = declared && this.placer.place(declared, namespace));
    namespace.sawClaim = placement !== undefined && (namespace.sawClaim || placement.isClaimed);
    if (placement?.waitingFor) this.waitingPicks.add(namespace);
    else this.waitingPicks.delete(namespace);
  }

  /** A claim forbids auto-propagation even if the inputs change again before it is placed. */
  #noteClaim(namespace: NamespaceRecord, placer: Placer): void {
    const { declared, sawClaim } = namespace;
    if (!declared || sawClaim || !placer.config.autoPropagate) return;
    if (this.#stale.has(namespace))
      namespace.sawClaim = placer.place(declared, namespace).isClaimed;
  }

  #counts(declared: DeclaredNamespace | undefined): number {
    return declared && !this.placer.config.reservation(declared.name) ? 1 : 0;
  }

  #getOrAdd(name: string): NamespaceRecord {
    let namespace = this.#namespaces.get(name);
    if (!namespace)
      this.#namespaces.set(name, (namespace = new NamespaceRecord(name, this.#clusters)));
    return namespace;
  }

  #dropIfUnknown(namespace: NamespaceRecord): void {
    const { name, declared, placement, ownCopies, policyCopies } = namespace;
    const isKnown =
      declared ?? placement ?? (ownCopies + policyCopies > 0 || this.#stale.has(namespace));
    if (!isKnown) this.#namespaces.delete(name);
  }
}
