/** Which policies claim a namespace, and which overlays and baselines apply to it. */

import { CompiledBaseline } from "../baselines/desired.ts";
import { SKIP_LABELS } from "../kubernetes/keys.ts";
import { addTo } from "../lists.ts";
import type { DeclaredNamespace, Member, ObjectKind, Policy, Rules } from "../model.ts";
import type { Config } from "../settings.ts";
import { compareText, valueOf } from "../string-map.ts";
import { Claim, type KnownCopies } from "./claim.ts";
import type { Roster } from "./cluster-selector.ts";
import { autoPropagationPolicy, choosesAmongClusters, CompiledPolicy } from "./compiled-policy.ts";
import { CompiledOverlay } from "./overlays.ts";
import { Placement, type PlacementReason } from "./placement.ts";
import { Freezes } from "./freezes.ts";
import { Stages } from "./stages.ts";
import { TargetIndex } from "./target-index.ts";
import type { Subject } from "./target.ts";

/** Places namespaces, one at a time, under one set of rules. */
export class Placer {
  readonly config: Config;
  readonly roster: Roster;
  /** By name. */
  readonly policies: readonly CompiledPolicy[];
  /** In the order in which they apply. */
  readonly overlays: readonly CompiledOverlay[];
  readonly baselines: readonly CompiledBaseline[];
  /** The kinds of object that any baseline lists or includes. */
  readonly baselineKinds: ReadonlySet<ObjectKind>;
  readonly stages: Stages;
  readonly freezes: Freezes;
  readonly #baselineIndex: TargetIndex<CompiledBaseline>;
  readonly #policyIndex: TargetIndex<CompiledPolicy>;
  readonly #overlayIndex: TargetIndex<CompiledOverlay>;
  readonly #autoPropagation: CompiledPolicy | undefined;
  #policiesByName: Map<string, Policy[]> | undefined;

  /** What `previous` compiled is kept for each object that is still the same object. */
  constructor(rules: Rules, config: Config, previous?: Placer) {
    const { members, policies, overlays, baselines, invalid } = rules;
    const sameRoster =
      previous?.roster.size === members.length &&
      members.every((member) => previous.roster.get(member.name) === member);
    const reusable = sameRoster ? previous : undefined;
    const roster =
      reusable?.roster ?? new Map(members.toSorted(byName).map((member) => [member.name, member]));
    const oldPolicies = new Map(reusable?.policies.map((old) => [old.policy, old]));
    const oldOverlays = new Map(reusable?.overlays.map((old) => [old.overlay, old]));
    const oldBaselines = new Map(reusable?.baselines.map((old) => [old.baseline, old]));

    this.config = config;
    this.roster = roster;
    this.policies = policies
      .toSorted(byName)
      .map((policy) => oldPolicies.get(policy) ?? new CompiledPolicy(policy, roster));
    this.overlays = overlays
      .toSorted((a, b) => a.priority - b.priority || byName(a, b))
      .map((overlay) => oldOverlays.get(overlay) ?? new CompiledOverlay(overlay, roster));
    this.baselines = baselines
      .toSorted(byName)
      .map((baseline) => oldBaselines.get(baseline) ?? new CompiledBaseline(baseline, roster));
    this.baselineKinds = new Set(
      baselines.flatMap(({ objects, include }) => [...objects, ...include].map(({ kind }) => kind)),
    );
    this.stages = new Stages(config.stages, roster);
    this.freezes = new Freezes(invalid);
    this.#baselineIndex = new TargetIndex(this.baselines);
    this.#policyIndex = new TargetIndex(this.policies);
    this.#overlayIndex = new TargetIndex(this.overlays);

    const auto =
      (previous?.config === config ? previous.#autoPropagation?.policy : undefined) ??
      (config.autoPropagate && autoPropagationPolicy(config.autoPropagate));
    this.#autoPropagation = auto && new CompiledPolicy(auto, roster);
  }

  /** Whether what is done on one cluster can depend on what stands on another. */
  get needsWholeFleet(): boolean {
    const { prune, autoPropagate } = this.config;
    if (prune || autoPropagate || this.stages.exist) return true;
    return this.policies.some(({ policy }) => choosesAmongClusters(policy));
  }

  place(namespace: DeclaredNamespace, copies: KnownCopies): Placement {
    const reserved = this.config.reservation(namespace.name) !== undefined;
    const selecting = this.#policyIndex.matching(namespace);
    const matching = selecting.filter(
      ({ policy }) => places(policy) && mayClaim(policy, namespace),
    );
    const allowed = reserved
      ? matching.filter(({ policy }) => policy.allowReserved.includes(namespace.name))
      : matching;
    const placed = (reason: "claimed" | "auto-propagated", by: CompiledPolicy[]): Placement => {
      const claims = this.#claims(by, namespace, copies);
      const overlays = this.#overlayIndex.matching(namespace);
      const baselines = this.#baselineIndex.matching(namespace);
      return new Placement(namespace, reason, claims, overlays, baselines);
    };

    const placing = allowed.filter(({ policy }) => policy.role !== "awaits");
    const awaiting = allowed.filter(({ policy }) => policy.role === "awaits");
    const unplaced = (reason: PlacementReason): Placement =>
      awaiting.length > 0 ? placed("claimed", awaiting) : new Placement(namespace, reason);

    if (placing.length > 0) return placed("claimed", [...claimants(placing), ...awaiting]);
    if (reserved) return unplaced("reserved");
    if (!this.#autoPropagation || namespace.implied) return unplaced("unclaimed");
    if (skipLabel(namespace)) return unplaced("skipped");
    if (selecting.some(({ policy }) => policy.role === "withholds")) return unplaced("withheld");
    if (copies.wasClaimed || namespace.formerPolicy) return unplaced("previously-claimed");
    return placed("auto-propagated", [this.#autoPropagation]);
  }

  /** The names of the clusters whose state can bear on a namespace, before any has been read. */
  candidatesFor(namespace: DeclaredNamespace): Set<string> {
    const { claims } = this.place(namespace, {
      holds: () => false,
      isRead: () => false,
      wasClaimed: false,
    });
    const selectors = claims.flatMap(({ source }) => source.alternatives);
    return new Set(selectors.flatMap((selector) => [...selector.select(namespace).keys()]));
  }

  /** An object that uses the namespace on this cluster, whether or not it is declared. */
  userOf(namespace: Subject, member: Member): Policy | undefined {
    return this.policiesSelecting(namespace, member).find(({ role }) => role);
  }

  /** The policies that select this namespace and this cluster, whether or not they claim it. */
  policiesSelecting(namespace: Subject, member: Member): Policy[] {
    return this.#policyIndex
      .matching(namespace)
      .filter(({ alternatives }) => alternatives.some((it) => !it.mismatch(member, namespace)))
      .map(({ policy }) => policy);
  }

  /**
   * A pick counts the copies that the other claims are about to make as held, or what it picks
   * would depend on which cluster happened to be written first.
   */
  #claims(
    sources: readonly CompiledPolicy[],
    namespace: DeclaredNamespace,
    copies: KnownCopies,
  ): Claim[] {
    const { roster } = this;
    const chooses = ({ policy }: CompiledPolicy): boolean => choosesAmongClusters(policy);
    const claims = sources
      .filter((source) => !chooses(source))
      .map((source) => new Claim(source, namespace, copies));
    for (const source of sources.filter(chooses)) {
      const earlier = [...claims];
      const holds = (cluster: string): boolean =>
        copies.holds(cluster) ||
        earlier.some((claim) => claim.covers(roster.get(cluster) as Member));
      claims.push(
        new Claim(source, namespace, { holds, isRead: (cluster) => copies.isRead(cluster) }),
      );
    }
    return claims;
  }

  /** The policies that a copy's marks name and that still exist; for none, auto-propagation. */
  recordedPolicies(names: readonly string[]): Policy[] {
    if (names.length === 0) return this.#autoPropagation ? [this.#autoPropagation.policy] : [];
    if (!this.#policiesByName) {
      this.#policiesByName = new Map();
      for (const { policy } of this.policies) {
        if (policy.role !== "withholds") addTo(this.#policiesByName, policy.name, policy);
      }
    }
    return names.flatMap((name) => this.#policiesByName?.get(name) ?? []);
  }
}

/** The label that holds a namespace back from auto-propagation, if it has one. */
export function skipLabel({ labels }: DeclaredNamespace): string | undefined {
  return SKIP_LABELS.find((key) => (valueOf(labels, key)?.toLowerCase() ?? "false") !== "false");
}

export function places({ role }: Policy): boolean {
  return role !== "uses" && role !== "withholds";
}

/** A wide policy must not spread what one application asked for on one cluster. */
export function mayClaim({ namespaces }: Policy, { name, implied }: DeclaredNamespace): boolean {
  return !implied || namespaces.names?.includes(name) === true;
}

/** Karmada's priorities mean nothing to an application or a bundle, which has none of its own. */
export function areRivals(a: Policy, b: Policy): boolean {
  return !(a.role && b.specificity !== undefined) && !(b.role && a.specificity !== undefined);
}

/** `matching` is in the order of names, which breaks a tie in specificity. */
function claimants(matching: readonly CompiledPolicy[]): CompiledPolicy[] {
  const ranked = matching.map(({ policy }) => policy).sort((a, b) => b.priority - a.priority);
  // Whatever is outranked at all is outranked by one of these.
  const leaders = [
    ranked.find(({ role }) => !role),
    ranked.find(({ specificity }) => specificity === undefined),
  ].filter((policy) => policy !== undefined);
  const highest = matching.filter(
    ({ policy }) =>
      !leaders.some((top) => top.priority > policy.priority && areRivals(top, policy)),
  );
  let winner: Policy | undefined;
  for (const { policy } of highest) {
    if ((policy.specificity ?? -Infinity) > (winner?.specificity ?? -Infinity)) winner = policy;
  }
  return highest.filter(({ policy }) => policy.specificity === undefined || policy === winner);
}

function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return compareText(a.name, b.name);
}
