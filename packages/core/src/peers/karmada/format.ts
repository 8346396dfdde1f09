import { at } from "../../diagnostics.ts";
import type { Context, Format } from "../../manifests/format.ts";
import { printable } from "../../manifests/problem.ts";
import type { Checked } from "../../manifests/validate.ts";
import { fieldsOf, type Fields } from "../../manifests/values.ts";
import type { Origin, Policy, Target } from "../../model.ts";
import { listOf } from "../../words.ts";
import { intendedNamespaces } from "../namespace-selector.ts";
import { Notes, reportWarnings, type Noted } from "../reading.ts";
import { withhold } from "../withholding.ts";
import { readCluster, translateCluster, type KarmadaCluster } from "./cluster.ts";
import { readOverride, type Override } from "./override.ts";
import { readPropagation, type Propagation } from "./propagation.ts";
import {
  aimsAtNamespaces,
  missedNamespaces,
  nearMissesOf,
  selectorsOf,
  selectsNamespaces,
} from "./selectors.ts";

interface Karmada extends Partial<Override> {
  readonly cluster?: KarmadaCluster;
  readonly propagation?: Propagation;
  /** The namespaces that it was meant to place, and does not. */
  readonly missed?: readonly Target[];
}

const POLICY = { group: "policy.karmada.io", clusterScoped: true };

const concerns = (policy: Fields): boolean => selectorsOf(policy).some(aimsAtNamespaces);

function readClusterPolicy(policy: Fields): Checked<Noted<Karmada>> {
  const read = selectorsOf(policy).some(selectsNamespaces)
    ? readPropagation(policy)
    : { value: { warnings: nearMissesOf(policy) } };
  return read.value ? { value: { ...read.value, missed: missedNamespaces(policy) } } : read;
}

/** Without a name or labels, a namespaced policy can only mean the namespace that it lives in. */
function namespacesMeantBy(policy: Fields): Target[] {
  const { namespace } = fieldsOf(policy["metadata"]);
  return selectorsOf(policy)
    .filter(aimsAtNamespaces)
    .map((selector): Fields => ({ namespace, ...selector }))
    .filter((selector) => selector["name"] || selector["labelSelector"] || selector["namespace"])
    .map(intendedNamespaces);
}

function readNamespacedPolicy(policy: Fields): Checked<Noted<Karmada>> {
  const notes = new Notes(["kind"]);
  notes.ineffective("cannot place a Namespace: write ClusterPropagationPolicy");
  return { value: { missed: namespacesMeantBy(policy), warnings: notes.warnings } };
}

export const karmadaFormat: Format<Noted<Karmada>> = {
  kinds: [
    { group: "cluster.karmada.io", kind: "Cluster", clusterScoped: true, read: readCluster },
    { ...POLICY, kind: "ClusterPropagationPolicy", concerns, read: readClusterPolicy },
    {
      ...POLICY,
      clusterScoped: false,
      kind: "PropagationPolicy",
      concerns,
      read: readNamespacedPolicy,
    },
    { ...POLICY, kind: "ClusterOverridePolicy", read: readOverride },
  ],
  translate(objects, context) {
    reportWarnings(objects, context);
    const overrides = new Set(
      objects.filter(({ value }) => value.overlays).map(({ id }) => id.name),
    );
    return {
      members: objects.flatMap(({ value: { cluster }, origin }) =>
        cluster ? translateCluster(cluster, origin, context) : [],
      ),
      policies: objects.flatMap(({ id, value: { propagation, missed = [] }, origin }) => [
        ...(propagation ? toPolicies(propagation, origin, overrides, context) : []),
        ...withhold(`karmada:${printable(id.name)}`, missed, origin),
      ]),
      overlays: objects.flatMap(({ value: { overlays = [] }, origin }) =>
        overlays.map((overlay) => ({ ...overlay, origin })),
      ),
    };
  },
};

/** One that awaits an override still claims its namespaces, so that nothing else spreads them. */
function toPolicies(
  { policies, dependentOverrides }: Propagation,
  origin: Origin,
  overrides: ReadonlySet<string>,
  context: Context,
): Policy[] {
  const missing = dependentOverrides.filter((name) => !overrides.has(name));
  if (missing.length === 0) return policies.map((policy) => ({ ...policy, origin }));
  context.report({
    severity: "warning",
    code: "missing-dependency",
    ...at(origin),
    field: "spec.dependentOverrides",
    message: `nothing is placed without the ClusterOverridePolicy ${printable(listOf(missing))}: add it to the inputs`,
  });
  return policies.map((policy) => ({ ...policy, clusters: [], origin }));
}
