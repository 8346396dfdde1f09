import { hash, mix } from "../digest.ts";
import type { Member, PickRule } from "../model.ts";
import { compareText, valueOf } from "../string-map.ts";

/** Whether there are enough eligible clusters to pick from. */
export function canPick(rule: PickRule | undefined, eligible: readonly Member[]): boolean {
  if (eligible.length < Math.max(1, rule?.minCount ?? 1)) return false;
  if (!rule?.minGroups) return true;
  return groupsOf(rule, eligible).size >= rule.minGroups && leavesRoom(rule, eligible)([]);
}

/** Tells whether these groups, with the largest others that may join them, hold `minCount`. */
function leavesRoom(
  rule: PickRule,
  eligible: readonly Member[],
): (groups: Iterable<string>) => boolean {
  const { minCount = 1, maxGroups } = rule;
  if (maxGroups === undefined) return () => true;
  const sizes = new Map<string | undefined, number>();
  for (const member of eligible) {
    const group = groupOf(rule, member);
    sizes.set(group, (sizes.get(group) ?? 0) + 1);
  }
  const bySize = [...sizes].sort(([, a], [, b]) => b - a).map(([group]) => group);
  return (groups) => {
    const best = [...new Set([...groups, ...bySize])].slice(0, maxGroups);
    return best.reduce((sum, group) => sum + (sizes.get(group) ?? 0), 0) >= minCount;
  };
}

/**
 * Adds to the clusters that hold the namespace until there are `count`. Any part of the result,
 * taken as `kept`, gives the same result again, so a run that is cut short picks no others.
 */
export function pick(
  rule: PickRule,
  namespace: string,
  eligible: readonly Member[],
  kept: readonly Member[],
): Member[] {
  const picked = new Set(kept);
  const groups = groupsOf(rule, kept);
  const maxGroups = rule.maxGroups ?? Infinity;
  const candidates = rank(namespace, eligible);
  const fill = (accepts: (group: string | undefined) => boolean): void => {
    for (const member of candidates) {
      if (picked.size >= rule.count) return;
      const group = groupOf(rule, member);
      if (!accepts(group)) continue;
      picked.add(member);
      if (group !== undefined) groups.add(group);
    }
  };
  const fits = leavesRoom(rule, eligible);
  const mayOpen = (group: string): boolean => groups.size < maxGroups && fits([...groups, group]);
  fill((group) => group !== undefined && !groups.has(group) && mayOpen(group));
  fill((group) => group === undefined || groups.has(group));
  return [...picked].sort((a, b) => compareText(a.name, b.name));
}

/** Rendezvous hashing: each namespace has its own order, which other clusters do not disturb. */
function rank(namespace: string, members: readonly Member[]): Member[] {
  const seed = hash(`${namespace}/`);
  // The score and the position in one number, which sorts natively and breaks ties by name.
  const keys = new Float64Array(members.length);
  members.forEach(({ name }, at) => (keys[at] = (mix(hash(name, seed)) >>> 0) * keys.length + at));
  const ranked: Member[] = [];
  for (const key of keys.sort()) ranked.push(members[key % keys.length] as Member);
  return ranked;
}

function groupOf({ spreadBy }: PickRule, member: Member): string | undefined {
  if (!spreadBy) return undefined;
  if ("label" in spreadBy) return valueOf(member.labels, spreadBy.label);
  return valueOf(member.fields ?? {}, spreadBy.field)?.[0];
}

function groupsOf(rule: PickRule, members: readonly Member[]): Set<string> {
  return new Set(members.flatMap((member) => groupOf(rule, member) ?? []));
}
