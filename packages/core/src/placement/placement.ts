import type { DesiredObject } from "../baselines/desired-object.ts";
import { desiredObjects, type CompiledBaseline } from "../baselines/desired.ts";
import { alsoRecording, uniteTerms, type Terms } from "../lifecycle/terms.ts";
import { memoize } from "../memoize.ts";
import type { Blocked, DeclaredNamespace, Member, Metadata } from "../model.ts";
import { compareText } from "../string-map.ts";
import { byCluster, type ByCluster } from "./by-cluster.ts";
import type { Claim } from "./claim.ts";
import { choosesAmongClusters } from "./compiled-policy.ts";
import {
  applyOverlays,
  withoutLocalKeys,
  type CompiledOverlay,
  type EditListener,
} from "./overlays.ts";

/** Why a namespace goes where it goes, or nowhere. */
export type PlacementReason =
  | "claimed"
  | "auto-propagated"
  | "reserved"
  | "unclaimed"
  | "skipped"
  | "withheld"
  | "previously-claimed";

/** The desired state of one copy. */
export interface Wanted {
  readonly terms: Terms;
  readonly metadata: Metadata | Blocked;
  /** Undefined where no baseline selects the copy. */
  readonly objects: readonly DesiredObject[] | Blocked | undefined;
}

/** Namespaces that match the same overlays share one list of them, and so one index. */
const overlaysByCluster = memoize((overlays: readonly CompiledOverlay[]) =>
  byCluster(overlays, ({ rules }) => rules.map(({ selector }) => selector)),
);

/**
 * Where one namespace is wanted, and its desired state there. It stores nothing for each copy, and
 * works the answer out when asked, so that a million copies take no memory here.
 */
export class Placement {
  readonly namespace: DeclaredNamespace;
  readonly reason: PlacementReason;
  readonly claims: readonly Claim[];
  readonly overlays: readonly CompiledOverlay[];
  readonly baselines: readonly CompiledBaseline[];
  #base: Metadata | undefined;
  #wanted: Wanted | undefined;
  #claimsOn: ByCluster<Claim> | undefined;

  constructor(
    namespace: DeclaredNamespace,
    reason: PlacementReason,
    claims: readonly Claim[] = [],
    overlays: readonly CompiledOverlay[] = [],
    baselines: readonly CompiledBaseline[] = [],
  ) {
    this.namespace = namespace;
    this.reason = reason;
    this.claims = claims;
    this.overlays = overlays;
    this.baselines = baselines;
  }

  /** An unread cluster that holds up a pick. */
  get waitingFor(): string | undefined {
    return this.claims.find((claim) => claim.waitingFor)?.waitingFor;
  }

  /** Whether a policy places it. One that only awaits the namespace does not. */
  get isClaimed(): boolean {
    return (
      this.reason === "claimed" && this.claims.some(({ source }) => source.policy.role !== "awaits")
    );
  }

  /** The names of the policies that claim it. */
  get policies(): string[] {
    return [...new Set(this.claims.map(({ source }) => source.policy.name))].filter(Boolean);
  }

  /** Whether a copy that has come to this cluster, or left it, can change what others want. */
  isMovedBy(member: Member, holds: boolean): boolean {
    const { claims } = this;
    if (!claims.some(({ source }) => choosesAmongClusters(source.policy))) return false;
    // A lone claim has already counted on the copies that it asks for.
    const foreseen = claims.length === 1 && member.taints.length === 0 && claims[0]?.covers(member);
    return !(holds && foreseen);
  }

  /** The clusters that want it, by name. */
  clusters(): Member[] {
    const [only, second] = this.claims;
    if (!second) return only?.clusters() ?? [];
    const members = new Set(this.claims.flatMap((claim) => claim.clusters()));
    return [...members].sort((a, b) => compareText(a.name, b.name));
  }

  termsOn(member: Member): Terms | undefined {
    const placing: Terms[] = [];
    const awaiting: Terms[] = [];
    this.#claimsOn ??= byCluster(this.claims, ({ source }) => source.alternatives);
    const claims = this.#claimsOn?.(member.name) ?? this.claims;
    for (const claim of claims) {
      if (!claim.covers(member)) continue;
      const own = claim.source.termsOn(member.name);
      (claim.source.policy.role === "awaits" ? awaiting : placing).push(own);
    }
    let terms = unite(placing) ?? unite(awaiting);
    if (terms && claims.length > 1) {
      // A claim that takes the copy up once it exists is recorded at once, to spare a second write.
      for (const claim of claims) {
        if (claim.covers(member) || !claim.selects(member)) continue;
        terms = alsoRecording(terms, claim.source.termsOn(member.name));
      }
    }
    const { adoption } = this.namespace;
    return terms && adoption ? { ...terms, adoption } : terms;
  }

  metadataOn(cluster: Member, onEdit?: EditListener): Metadata | Blocked {
    this.#base ??= withoutLocalKeys(this.namespace);
    const overlays = overlaysByCluster(this.overlays)?.(cluster.name) ?? this.overlays;
    return applyOverlays(this.#base, overlays, { namespace: this.namespace, cluster }, onEdit);
  }

  wantedOn(member: Member): Wanted | undefined {
    const terms = this.termsOn(member);
    if (!terms) return undefined;
    const metadata = this.metadataOn(member);
    const objects =
      this.baselines.length > 0
        ? desiredObjects(this.baselines, this.namespace, member)
        : undefined;
    // Most copies of a namespace are wanted alike, and then share what is worked out from that.
    const last = this.#wanted;
    if (last?.terms === terms && last.metadata === metadata && last.objects === objects)
      return last;
    return (this.#wanted = { terms, metadata, objects });
  }
}

/** By halves: one by one, the names of a thousand applications would be sorted a thousand times. */
function unite(terms: readonly Terms[]): Terms | undefined {
  if (terms.length < 2) return terms[0];
  const half = terms.length >> 1;
  return uniteTerms(unite(terms.slice(0, half)) as Terms, unite(terms.slice(half)) as Terms);
}
