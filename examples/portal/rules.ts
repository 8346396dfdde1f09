import type { Manifest, NamespaceBaselineManifest, NamespaceManifest } from "namespread";

/** How many pods each plan allows. */
export const PLANS = { free: "5", paid: "100" };

export interface Tenant {
  readonly plan: keyof typeof PLANS;
  readonly region: string;
}

const apiVersion = "namespread.dev/v1alpha1";

/** A tenant is on the clusters of its region, with the quota of its plan and closed to others. */
export const RULES: readonly Manifest[] = [
  { apiVersion, kind: "OwnerSettings", metadata: { name: "portal" }, spec: { prune: true } },
  {
    apiVersion,
    kind: "NamespacePolicy",
    metadata: { name: "by-region" },
    spec: {
      namespaces: {},
      clusters: { sameLabels: ["region"] },
      // After a move, the old copy goes once the new one is ready and the tenant has emptied it.
      deletion: "IfEmpty",
      gracePeriod: "0s",
    },
  },
  ...Object.entries(PLANS).map(([plan, pods]) => baselineOf(plan, pods)),
];

export function namespaceOf(name: string, { plan, region }: Tenant): NamespaceManifest {
  return { apiVersion: "v1", kind: "Namespace", metadata: { name, labels: { plan, region } } };
}

function baselineOf(plan: string, pods: string): NamespaceBaselineManifest {
  const metadata = { name: "tenant" };
  return {
    apiVersion,
    kind: "NamespaceBaseline",
    metadata: { name: plan },
    spec: {
      namespaces: { selector: { matchLabels: { plan } } },
      clusters: {},
      objects: [
        { apiVersion: "v1", kind: "ResourceQuota", metadata, spec: { hard: { pods } } },
        {
          apiVersion: "networking.k8s.io/v1",
          kind: "NetworkPolicy",
          metadata,
          spec: { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] },
        },
      ],
    },
  };
}
