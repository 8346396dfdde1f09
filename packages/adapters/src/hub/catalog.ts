/** Which collections of a hub hold the inputs. */

import { checked, namespaceNameProblem, OBJECT_KINDS, OUR_GROUP, OUR_KINDS } from "#core";
import type { ObjectKind } from "namespread";
import { pathSegment, type Query } from "../kubernetes/client.ts";

/** Another tool whose objects can be read from a hub. */
export type HubFormatName =
  | "karmada"
  | "fleet"
  | "kubefleet"
  | "argocd"
  | "cluster-api"
  | "cluster-profile";

/** Another tool's objects: in its usual namespace, in `NAME:NAMESPACE`, or in all with `NAME:*`. */
export type HubFormat = HubFormatName | `${HubFormatName}:${string}`;

export interface Collection {
  readonly group: string;
  /** Tried in turn. */
  readonly versions: readonly string[];
  readonly kind: string;
  readonly plural: string;
  readonly namespace?: string;
  readonly query?: Query;
  /** The format that asked for it. */
  readonly format?: string;
  /** What serves it. Only a CRD can be deleted with its objects, and only `kubernetes` is never absent. */
  readonly servedBy: "kubernetes" | "aggregation" | "crd";
  /** Too large to be read again for each change, so its watch is trusted. */
  readonly bulky?: true;
  /** It counts as empty for as long as it has never been installed. */
  readonly optional?: boolean;
  /** The role of 0.1.0 may read neither it nor its CRD, so discovery says whether it is served. */
  readonly needsDiscovery?: true;
}

const ARGO_CD_SECRET_TYPE = "argocd.argoproj.io/secret-type";

const CORE = { group: "", versions: ["v1"], servedBy: "kubernetes" } as const;
const SECRETS: Collection = { ...CORE, kind: "Secret", plural: "secrets" };
export const NAMESPACES: Collection = { ...CORE, kind: "Namespace", plural: "namespaces" };

const custom = (
  group: string,
  kind: string,
  plural: string,
  versions: readonly string[] = ["v1alpha1"],
): Collection => ({ group, versions, kind, plural, servedBy: "crd" });

/** The kinds that every release has installed. */
const BASIC_KINDS = new Set(["MemberCluster", "NamespacePolicy", "NamespaceOverlay"]);

/** KubeFleet stores v1beta1, so that version lacks no field. */
const kubeFleet = (group: string, kind: string, plural: string): Collection =>
  custom(`${group}.kubernetes-fleet.io`, kind, plural, ["v1beta1", "v1", "v1alpha1"]);

/**
 * `home` is the one namespace that is read by default: whoever can create these objects registers
 * clusters and places namespaces, and a tenant can do so in its own. Without it, cluster-scoped.
 */
const FORMATS: Readonly<Record<HubFormatName, { home?: string; collections: Collection[] }>> = {
  karmada: {
    collections: [
      custom("policy.karmada.io", "ClusterPropagationPolicy", "clusterpropagationpolicies"),
      custom("policy.karmada.io", "ClusterOverridePolicy", "clusteroverridepolicies"),
      { ...custom("cluster.karmada.io", "Cluster", "clusters"), servedBy: "aggregation" },
    ],
  },
  fleet: {
    home: "fleet-default",
    collections: [
      { ...custom("fleet.cattle.io", "Bundle", "bundles"), bulky: true },
      custom("fleet.cattle.io", "Cluster", "clusters"),
      custom("fleet.cattle.io", "ClusterGroup", "clustergroups"),
      // Not every release of Fleet has these.
      { ...custom("fleet.cattle.io", "Policy", "policies"), optional: true },
      {
        ...custom("fleet.cattle.io", "BundleNamespaceMapping", "bundlenamespacemappings"),
        optional: true,
      },
    ],
  },
  kubefleet: {
    collections: [
      kubeFleet("placement", "ClusterResourcePlacement", "clusterresourceplacements"),
      kubeFleet("placement", "ClusterResourceOverride", "clusterresourceoverrides"),
      kubeFleet("cluster", "MemberCluster", "memberclusters"),
    ],
  },
  argocd: {
    home: "argocd",
    collections: [
      { ...custom("argoproj.io", "Application", "applications"), bulky: true },
      { ...SECRETS, query: { labelSelector: `${ARGO_CD_SECRET_TYPE}=cluster` } },
    ],
  },
  "cluster-api": {
    home: "default",
    collections: [custom("cluster.x-k8s.io", "Cluster", "clusters", ["v1beta2", "v1beta1"])],
  },
  "cluster-profile": {
    home: "default",
    collections: [
      custom("multicluster.x-k8s.io", "ClusterProfile", "clusterprofiles", [
        "v1alpha2",
        "v1alpha1",
      ]),
    ],
  },
};

/** Every collection but the namespaces and what the rules refer to. Throws an `InputError`. */
export function ruleCollections(formats: readonly string[] = []): Collection[] {
  const peers = checked((check) =>
    [...new Set(formats)].flatMap((format) => {
      const [name = "", scope] = format.split(/:(.*)/s);
      const problem = formatProblem(name, scope);
      check("formats", format, problem);
      if (problem) return [];
      const { home, collections } = FORMATS[name as HubFormatName];
      const namespace = scope === "*" ? undefined : (scope ?? home);
      return collections.map((collection) => ({ ...collection, namespace, format: name }));
    }),
  );
  const ours = OUR_KINDS.map(({ kind, plural }): Collection => ({
    ...custom(OUR_GROUP, kind, plural),
    ...(BASIC_KINDS.has(kind)
      ? { optional: peers.length > 0 }
      : { optional: true, needsDiscovery: true }),
  }));
  return [...ours, ...peers];
}

function formatProblem(name: string, scope: string | undefined): string | undefined {
  if (!Object.hasOwn(FORMATS, name)) return `must be one of ${Object.keys(FORMATS).join(", ")}`;
  if (scope === undefined || scope === "*") return undefined;
  if (!FORMATS[name as HubFormatName].home) return "takes no namespace: its objects have none";
  return namespaceNameProblem(scope) && "must have a namespace's name or * after the colon";
}

/**
 * The Secrets of one name, which RBAC can grant by that name. Argo CD's cluster Secrets are left
 * out: among the inputs one declares a member, which only the format `argocd` may do.
 */
export function secretCollection(namespace: string | undefined, name: string): Collection {
  const labelSelector = `${ARGO_CD_SECRET_TYPE}!=cluster`;
  return {
    ...SECRETS,
    namespace,
    query: { fieldSelector: `metadata.name=${name}`, labelSelector },
  };
}

/** The objects of a kind that a baseline can include. */
export function objectCollection(namespace: string | undefined, kind: ObjectKind): Collection {
  const { group, plural } = OBJECT_KINDS[kind];
  return { ...CORE, group, kind, plural, namespace };
}

export function apiVersionOf({ group }: Collection, version: string): string {
  return group ? `${group}/${version}` : version;
}

export function pathOf({ group, namespace, plural }: Collection, apiVersion: string): string {
  const scope = namespace === undefined ? "" : `/namespaces/${pathSegment(namespace)}`;
  return `/${group ? "apis" : "api"}/${apiVersion}${scope}/${plural}`;
}

export function resourceName({ group, plural }: Collection): string {
  return group ? `${plural}.${group}` : plural;
}
