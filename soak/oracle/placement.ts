/** The placement rules once more, as plainly and slowly as can be, sharing no code with the product. */

import type { LifeCycle, Member, Namespace, Policy } from "../history.ts";
import { isReserved, matches, millisecondsOf, named, selects, type Rules } from "./rules.ts";

/** What may be known of one namespace and its copies. */
export interface Evidence {
  /** The members that hold a copy of ours. */
  readonly holders: readonly string[];
  readonly unread: readonly string[];
  /** A copy records a policy, or the engine has seen one claim it. */
  readonly wasClaimed: boolean;
  readonly isAutoPropagated: boolean;
}

/** The clusters that a policy selects, and those it takes. Auto-propagation has no name. */
interface Claim {
  readonly policy: Policy;
  readonly selected: readonly Member[];
  readonly clusters: readonly Member[];
}

export type Placement = readonly Claim[];

export interface Terms extends Required<Omit<LifeCycle, "gracePeriod">> {
  readonly policies: readonly string[];
  readonly graceMs: number;
}

/** Every placement that the rules allow. There are several where a pick's hash decides. */
export function placements(rules: Rules, name: string, evidence: Evidence): Placement[] {
  const namespace = named(rules.namespaces, name);
  if (!namespace) return [[]];
  const claiming = claimants(rules, namespace);
  const policies = claiming.length > 0 ? claiming : autoPropagation(rules, namespace, evidence);
  let found: Placement[] = [[]];
  // Picks come last, and count the clusters of the claims before them as holders.
  for (const policy of policies.toSorted((a, b) => Number(!!a.pick) - Number(!!b.pick))) {
    const selected = rules.members.filter((member) => selects(policy, member, namespace));
    found = found.flatMap((earlier) => {
      const taken = policy.pick ? earlier.flatMap(({ clusters }) => clusters) : [];
      const holders = [...evidence.holders, ...taken.map((member) => member.name)];
      const options = choices(policy, selected, { ...evidence, holders });
      // It may wait for a member that was never valid, and so has no known labels, or for an
      // earlier pick, whose clusters it counts.
      const isAwaited = (member: string): boolean =>
        !named(rules.members, member) ||
        earlier.some((claim) => claim.policy.pick && named(claim.selected, member));
      if (evidence.unread.some(isAwaited)) {
        const unread = selected.map((member) => member.name);
        options.push(...choices(policy, selected, { ...evidence, holders, unread }));
      }
      return options.map((clusters) => [...earlier, { policy, selected, clusters }]);
    });
  }
  return found;
}

export function termsOn(placement: Placement, cluster: string): Terms | undefined {
  const covering = placement.filter(({ clusters }) => named(clusters, cluster));
  if (covering.length === 0) return undefined;
  // A claim that takes the copy up once it exists is recorded from the start.
  const selecting = placement.filter(({ selected }) => named(selected, cluster));
  const { policies, deletion, graceMs } = mostCautious(selecting.map(({ policy }) => policy));
  return { ...mostCautious(covering.map(({ policy }) => policy)), policies, deletion, graceMs };
}

export function mostCautious(cycles: readonly (LifeCycle & { readonly name?: string })[]): Terms {
  const first = <const Mode>(order: readonly Mode[], of: (cycle: LifeCycle) => Mode): Mode =>
    order.find((mode) => cycles.some((cycle) => of(cycle) === mode)) as Mode;
  return {
    policies: cycles.flatMap(({ name }) => name || []).sort(),
    creation: first(["Never", "IfMissing"], ({ creation = "IfMissing" }) => creation),
    adoption: first(["Never", "IfCompatible", "Always"], ({ adoption = "Never" }) => adoption),
    deletion: first(["Never", "IfEmpty", "Always"], ({ deletion = "Never" }) => deletion),
    graceMs: Math.max(...cycles.map(({ gracePeriod = "10m" }) => millisecondsOf(gracePeriod))),
    paused: cycles.some(({ paused }) => paused),
  };
}

/** Every way to take one item from each list. */
export function combinations<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  return lists.reduce<Item[][]>(
    (heads, list) => heads.flatMap((head) => list.map((item) => [...head, item])),
    [[]],
  );
}

export function claimants({ policies }: Rules, namespace: Namespace): Policy[] {
  const { name } = namespace;
  const matching = policies
    .filter((policy) => matches(policy.namespaces, namespace))
    .filter(({ allowReserved }) => !isReserved(name) || allowReserved?.includes(name));
  const highest = Math.max(...matching.map(({ priority = 0 }) => priority));
  return matching.filter(({ priority = 0 }) => priority === highest);
}

function autoPropagation({ settings }: Rules, namespace: Namespace, evidence: Evidence): Policy[] {
  const { autoPropagate } = settings;
  const { name, labels = {} } = namespace;
  const skipped = "namespread.dev/skip-auto-propagation" in labels;
  if (!autoPropagate || isReserved(name) || skipped || evidence.wasClaimed) return [];
  if (evidence.unread.length > 0 && !evidence.isAutoPropagated) return [];
  return [{ kind: "NamespacePolicy", name: "", namespaces: {}, clusters: {}, ...autoPropagate }];
}

function choices(policy: Policy, selected: Member[], { holders, unread }: Evidence): Member[][] {
  const { pick, tolerations = [] } = policy;
  const holds = ({ name }: Member): boolean => holders.includes(name);
  const tolerates = ({ taints = [] }: Member): boolean =>
    policy.name === "" || taints.every((taint) => tolerations.some(({ key }) => key === taint.key));
  const eligible = selected.filter((member) => holds(member) || tolerates(member));
  if (!pick) return [eligible];

  const kept = eligible.filter(holds);
  // A tainted cluster is eligible if it holds a copy, which only reading it tells.
  if (kept.length >= pick.count || selected.some(({ name }) => unread.includes(name)))
    return [kept];
  const full = combinations(eligible.map((member) => (holds(member) ? [[member]] : [[member], []])))
    .map((parts) => parts.flat())
    .filter((picked) => picked.length === Math.min(pick.count, eligible.length));
  const spread = (picked: Member[]): number =>
    new Set(picked.flatMap(({ labels }) => labels?.[pick.spreadBy ?? ""] ?? [])).size;
  return full.filter((picked) => spread(picked) === Math.max(...full.map(spread)));
}
