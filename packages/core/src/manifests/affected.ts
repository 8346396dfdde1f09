/** What an object could affect. It is read from the raw object, which may be invalid elsewhere. */

import { NAME_LABEL } from "../kubernetes/keys.ts";
import { namespaceNameProblem } from "../kubernetes/syntax.ts";
import type { SecretRef, Target } from "../model.ts";
import { IN_CLUSTER } from "../peers/argocd/cluster-secret.ts";
import { policyName as applicationPolicyName } from "../peers/argocd/destination.ts";
import { workspaceOf } from "../peers/fleet/workspaces.ts";
import { normalServer } from "../peers/inventory.ts";
import { listIn } from "../peers/reading.ts";
import { labelRequirements } from "../placement/target.ts";
import { valueOf } from "../string-map.ts";
import { labelSelector } from "./fields.ts";
import type { Identity } from "./format.ts";
import { namespacePolicySchema } from "./native/schemas.ts";
import { nearest } from "./problem.ts";
import { keepSecret, openSecret } from "./secret.ts";
import { fieldsOf, textOf, type Fields } from "./values.ts";

export interface Affected {
  /** The namespaces that any of these selects. */
  readonly namespaces?: readonly Target[];
  readonly member?: string;
  /** The Secrets with the member's credentials. */
  readonly secrets?: readonly SecretRef[];
  /** The name under which copies record it. */
  readonly policy?: string;
}

const ALL: readonly Target[] = [{}];

export const EVERYTHING: Affected = { namespaces: ALL };

const namespaceTarget = namespacePolicySchema.shape.spec.shape.namespaces;

/** By kind alone, so that an object with a mistyped `apiVersion` is found too. */
const BY_KIND: Readonly<Record<string, (id: Identity, spec: Fields, object: Fields) => Affected>> =
  {
    Namespace: ({ name }) => ({ namespaces: named(name) }),
    NamespacePolicy: ({ name }, spec) => ({ namespaces: selectedByUs(spec), policy: name }),
    NamespaceOverlay: (_id, spec) => ({ namespaces: selectedByUs(spec) }),
    NamespaceBaseline: (_id, spec) => ({ namespaces: selectedByUs(spec) }),
    MemberCluster: cluster,
    Cluster: cluster,
    ClusterProfile: cluster,
    Secret: (_id, _spec, object) => argoCluster(object),
    ClusterPropagationPolicy: ({ name }, spec) => ({
      namespaces: selectedByPeer(spec["resourceSelectors"]),
      policy: `karmada:${name}`,
    }),
    PropagationPolicy: (_id, spec) => ({ namespaces: selectedByPeer(spec["resourceSelectors"]) }),
    ClusterOverridePolicy: (_id, spec) => ({
      namespaces: selectedByPeer(spec["resourceSelectors"]),
    }),
    ClusterResourcePlacement: ({ name }, spec) => ({
      namespaces: selectedByPeer(spec["resourceSelectors"]),
      policy: `kubefleet:${name}`,
    }),
    ClusterResourceOverride: (_id, spec) => ({
      namespaces: selectedByPeer(spec["clusterResourceSelectors"]),
    }),
    Application: (id, spec) => ({
      namespaces: named(fieldsOf(spec["destination"])["namespace"]),
      policy: applicationPolicyName(id),
    }),
    Bundle: ({ namespace, name }, spec) => ({
      namespaces: bundleNamespaces(spec),
      policy: `fleet:${workspaceOf(namespace)}/${name}`,
    }),
  };

/** `id` has the kind that was meant, where the object's own is misspelt. */
export function affectedBy(id: Identity, object: Fields): Affected {
  return valueOf(BY_KIND, id.kind)?.(id, fieldsOf(object["spec"]), object) ?? EVERYTHING;
}

/** A name that no namespace can have selects none. Without a name, any could be meant. */
export function named(name: unknown): readonly Target[] {
  if (typeof name !== "string" || name === "") return ALL;
  return namespaceNameProblem(name) ? [] : [{ names: [name] }];
}

function selectedByUs(spec: Fields): readonly Target[] {
  return [namespaceTarget.safeParse(spec["namespaces"]).data ?? {}];
}

/** Karmada's and KubeFleet's selectors. One that cannot be read counts as the widest. */
function selectedByPeer(given: unknown): readonly Target[] {
  const selectors = listIn(given).map(fieldsOf);
  if (selectors.length === 0) return ALL;
  return selectors.flatMap(({ kind, name, labelSelector: labels }) => {
    if (textOf(kind) && kind !== "ns" && !nearest(textOf(kind), ["Namespace"])) return [];
    if (name) return named(name);
    const requirements = labelRequirements({ selector: labelSelector.safeParse(labels).data });
    // A namespace from a file lacks this label, and would not be selected.
    const matchExpressions = requirements.filter(({ key }) => key !== NAME_LABEL);
    return matchExpressions.length > 0 ? [{ selector: { matchExpressions } }] : ALL;
  });
}

function bundleNamespaces(spec: Fields): readonly Target[] {
  const parts = [spec, spec["targets"], spec["targetCustomizations"]].flat().map(fieldsOf);
  const names = parts
    .flatMap((part) => [part["namespace"], part["defaultNamespace"], part["targetNamespace"]])
    .filter(Boolean);
  return names.length > 0 ? [...new Set(names)].flatMap(named) : ALL;
}

function cluster({ group, namespace, name }: Identity, spec: Fields): Affected {
  if (name === "") return EVERYTHING;
  const reference = fieldsOf(spec["secretRef"]);
  const secret =
    group === "cluster.x-k8s.io"
      ? { namespace, name: `${name}-kubeconfig` }
      : { namespace: textOf(reference["namespace"]), name: textOf(reference["name"]) };
  return { member: name, secrets: secret.name ? [secret] : [] };
}

function argoCluster(secret: Fields): Affected {
  const valueAt = (key: string): string => {
    const opened = openSecret(keepSecret(secret), key);
    return typeof opened === "function" ? opened().trim() : "";
  };
  const isLocal = normalServer(valueAt("server")) === IN_CLUSTER.server;
  const member =
    valueAt("name") || (isLocal ? IN_CLUSTER.name : textOf(fieldsOf(secret["metadata"])["name"]));
  return member ? { member } : EVERYTHING;
}
