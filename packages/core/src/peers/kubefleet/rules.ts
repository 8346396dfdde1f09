/** Turns placements and overrides into policies and overlays. */

import { at, describeOrigin } from "../../diagnostics.ts";
import type { Context } from "../../manifests/format.ts";
import { printable } from "../../manifests/problem.ts";
import type { Member, Origin, Overlay, Policy, Target } from "../../model.ts";
import { compileTarget } from "../../placement/target.ts";
import { valueOf } from "../../string-map.ts";
import { withhold } from "../withholding.ts";
import type { Override } from "./override.ts";
import type { Placement } from "./placement.ts";
import { cannotRank } from "./scheduling.ts";

export type Named<Value> = Value & { readonly name: string; readonly origin: Origin };

type ByName<Value> = ReadonlyMap<string, Named<Value>>;

/** A pick takes one cluster from each group and then any, so only a few more keep to `maxSkew`. */
export function checkSkew(
  { pick, maxSkew, clusters, origin }: Named<Placement>,
  members: readonly Member[],
  context: Context,
): void {
  if (!pick?.spreadBy || !("label" in pick.spreadBy) || maxSkew === undefined) return;
  const { label } = pick.spreadBy;
  const mismatch = compileTarget(clusters);
  const groups = new Set(
    members.flatMap((it) => (mismatch(it) ? [] : (valueOf(it.labels, label) ?? []))),
  );
  if (groups.size <= 1 || pick.count <= groups.size + maxSkew) return;
  context.report({
    severity: "error",
    code: "unsupported-field",
    ...at(origin),
    field: "spec.policy.topologySpreadConstraints[0]",
    message: cannotRank(`how many of the ${pick.count} each of ${groups.size} groups has`),
  });
}

/** KubeFleet allows one override for each object. */
export function byNamespace(
  overrides: readonly Named<Override>[],
  placements: ByName<Placement>,
  context: Context,
): ByName<Override> {
  const found = new Map<string, Named<Override>>();
  for (const override of overrides) {
    const { placement, namespaces, origin } = override;
    if (placement !== undefined && !placements.has(placement)) {
      context.report({
        severity: "warning",
        code: "missing-dependency",
        ...at(origin),
        field: "spec.placement.name",
        message: `has no effect, since no ClusterResourcePlacement ${printable(placement)} of namespaces is among the inputs: add it`,
      });
      continue;
    }
    for (const namespace of namespaces) {
      const first = found.get(namespace) ?? override;
      found.set(namespace, first);
      if (first === override) continue;
      context.report({
        severity: "error",
        code: "invalid-value",
        ...at(origin),
        field: "spec.clusterResourceSelectors",
        message: `selects ${printable(namespace)}, as ${describeOrigin(first.origin)} does: merge the two`,
      });
    }
  }
  return found;
}

/** A namespace that an override deletes from some clusters gets a policy of its own. */
export function toPolicies(
  placement: Named<Placement>,
  deleting: ByName<Override>,
  context: Context,
): Policy[] {
  const { selections, missed, clusters, tolerations, pick, lifeCycle, origin } = placement;
  const name = `kubefleet:${placement.name}`;
  const policy = (namespaces: Target, target: Target): Policy => ({
    name,
    namespaces,
    clusters: [target],
    tolerations,
    pick,
    allowReserved: [],
    priority: 0,
    lifeCycle,
    origin,
  });
  const policies = selections.flatMap((selection) => {
    const narrowed = [...(selection.names ?? deleting.keys())].flatMap((namespace) => {
      const override = deleting.get(namespace);
      return override && (override.placement ?? placement.name) === placement.name
        ? { namespace, override }
        : [];
    });
    if (pick && narrowed[0]) {
      context.report({
        severity: "error",
        code: "unsupported-field",
        ...at(origin),
        field: "spec.policy.placementType",
        message: `may pick clusters from which ${describeOrigin(narrowed[0].override.origin)} deletes its namespace: leave them out with the placement's affinity instead`,
      });
    }
    const exclude = [...(selection.exclude ?? []), ...narrowed.map(({ namespace }) => namespace)];
    return [
      policy({ ...selection, exclude }, clusters),
      ...narrowed.map(({ namespace, override }) =>
        policy({ ...selection, names: [namespace] }, { ...clusters, noneOf: override.deletedFrom }),
      ),
    ];
  });
  return [...policies, ...withhold(name, missed, origin)];
}

export function toOverlay(
  namespace: string,
  { name, placement: placementName, rules, origin }: Named<Override>,
  placements: ByName<Placement>,
): Overlay | undefined {
  if (rules.length === 0) return undefined;
  const placement = placementName === undefined ? undefined : placements.get(placementName);
  return {
    name: `kubefleet:${name}`,
    namespaces: { names: [namespace], anyOf: placement?.selections },
    // Below zero, so that a NamespaceOverlay has the last word.
    priority: -1,
    rules: rules.map(({ clusters, edits }) => ({
      clusters: { ...clusters, allOf: placement && [placement.clusters] },
      edits,
    })),
    origin,
  };
}
