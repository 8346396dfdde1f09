/** Keeps the identity of rules that did not change, since placement caches by identity. */

import { addTo } from "../../lists.ts";
import type { Rules } from "../../model.ts";
import { same } from "../values.ts";

export const NO_RULES: Rules = {
  members: [],
  policies: [],
  overlays: [],
  baselines: [],
  ownerSettings: [],
  invalid: [],
};

/** Whatever is equal to its counterpart in `previous` is that very object. */
export function reuseRules(rules: Rules, previous: Rules): Rules {
  const next: Rules = {
    members: reuse(rules.members, previous.members),
    policies: reuse(rules.policies, previous.policies),
    overlays: reuse(rules.overlays, previous.overlays),
    baselines: reuse(rules.baselines, previous.baselines),
    ownerSettings: reuse(rules.ownerSettings, previous.ownerSettings),
    invalid: same(rules.invalid, previous.invalid) ? previous.invalid : rules.invalid,
  };
  return sharesLists(next, previous) ? previous : next;
}

export function sharesLists(a: Rules, b: Rules): boolean {
  return (Object.keys(NO_RULES) as (keyof Rules)[]).every((list) => a[list] === b[list]);
}

function reuse<Item extends { readonly name: string }>(
  items: readonly Item[],
  previous: readonly Item[],
): readonly Item[] {
  if (items === previous) return previous;
  const known = new Map<string, Item[]>();
  for (const item of previous) addTo(known, item.name, item);
  const kept = items.map((item) => known.get(item.name)?.find((old) => same(old, item)) ?? item);
  return same(kept, previous) ? previous : kept;
}
