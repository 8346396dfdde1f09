/** Which namespace a bundle has on which clusters, and what it sets on it there. */

import { addTo } from "../../lists.ts";
import type { OverlayRule, Target } from "../../model.ts";
import type { Bundle, BundleTarget, Criteria, Options } from "./bundle.ts";

export interface Deployment {
  readonly namespace: string;
  readonly clusters: Target;
  readonly rules: readonly OverlayRule[];
}

interface Placed {
  readonly where: Target;
}

type Layer = BundleTarget & Placed;

export function deploymentsOf(
  bundle: Bundle,
  toTarget: (criteria: Criteria) => Target,
): Deployment[] {
  const toLayer = (target: BundleTarget): Layer => ({
    ...target,
    where: toTarget(target.criteria),
  });
  const targets = firstMatch(bundle.targets.map(toLayer));
  const matching = bundle.customizations.map(toLayer);
  const customizations = bundle.allMatches ? matching.toReversed() : firstMatch(matching);
  const deployed: Target = {
    anyOf: targets.filter(({ doNotDeploy }) => !doNotDeploy).map(({ where }) => where),
    noneOf: customizations.filter(({ doNotDeploy }) => doNotDeploy).map(({ where }) => where),
    allOf: bundle.allowLists
      .filter((list) => list.length > 0)
      .map((list) => ({ anyOf: list.map(toTarget) })),
  };

  // The strongest first: any `namespace` beats every `defaultNamespace`, and the first offer holds.
  const layersWith = (middle: readonly Layer[]): (Options & Placed)[] => [
    ...customizations,
    ...middle,
    { ...bundle, where: {} },
  ];
  const layers = layersWith(targets);
  // Under FirstMatch a customization replaces its target's namespace, even if it has none.
  const customized: Target = { anyOf: matching.map(({ where }) => where) };
  const naming = bundle.allMatches
    ? layers
    : layersWith(targets.map((target) => without(target, [customized])));
  const choices = (["namespace", "defaultNamespace"] as const).flatMap((field) =>
    naming.flatMap(({ where, [field]: name }) => (name ? { where, name } : [])),
  );
  const byNamespace = new Map<string, Target[]>();
  for (const { name, where } of firstMatch(choices)) addTo(byNamespace, name, where);

  return [...byNamespace].map(([namespace, anyOf]) => {
    // Where every target is by name, so is the whole, and no other cluster needs to be checked.
    const named = anyOf.every((where) => where.names);
    const names = named ? new Set(anyOf.flatMap((where) => where.names ?? [])) : undefined;
    const reaches = (name: string): boolean => names?.has(name) ?? true;
    const otherwise = "no target with this namespace has it as clusterName";
    const clusters = { names: names && [...names], otherwise, allOf: [{ anyOf }, deployed] };
    const rules = layers
      .filter(({ where, edits }) => edits.length > 0 && (where.names?.some(reaches) ?? true))
      .map(({ where, edits }) => ({
        clusters: { names: where.names, allOf: [where, clusters] },
        edits,
      }));
    return { namespace, clusters, rules };
  });
}

/**
 * Narrows each item to the clusters that no earlier one has. Two that name different clusters
 * cannot overlap, which keeps a bundle with a target for each cluster linear.
 */
function firstMatch<Item extends Placed>(items: readonly Item[]): Item[] {
  const all: Target[] = [];
  const unnamed: Target[] = [];
  const byName = new Map<string, Target[]>();
  const narrowed: Item[] = [];
  for (const item of items) {
    const { where } = item;
    const { names } = where;
    const earlier = names ? [...unnamed, ...names.flatMap((name) => byName.get(name) ?? [])] : all;
    narrowed.push(without(item, earlier));
    // One without conditions leaves nothing for the rest.
    if (Object.keys(where).length === 0) break;
    all.push(where);
    if (!names) unnamed.push(where);
    for (const name of names ?? []) addTo(byName, name, where);
  }
  return narrowed;
}

function without<Item extends Placed>(item: Item, others: readonly Target[]): Item {
  if (others.length === 0) return item;
  const { where } = item;
  return { ...item, where: { ...where, noneOf: [...(where.noneOf ?? []), ...others] } };
}
