/** The four objects that make a namespace ready for a tenant. */

import type { BaselineObjectManifest, NamespaceBaselineManifest } from "namespread";

const RBAC = "rbac.authorization.k8s.io";
const metadata = { name: "tenant" };

/** With the resource of each. The binding is last, since it must wait for the others. */
export function objectsFor(team: string): [resource: string, object: BaselineObjectManifest][] {
  const quota = { hard: { pods: "50", "requests.cpu": "20", "requests.memory": "64Gi" } };
  const limits = [
    {
      type: "Container",
      default: { cpu: "500m", memory: "512Mi" },
      defaultRequest: { cpu: "100m", memory: "128Mi" },
    },
  ];
  const sameNamespace = {
    podSelector: {},
    policyTypes: ["Ingress"],
    ingress: [{ from: [{ podSelector: {} }] }],
  };
  return [
    ["resourcequotas", { apiVersion: "v1", kind: "ResourceQuota", metadata, spec: quota }],
    ["limitranges", { apiVersion: "v1", kind: "LimitRange", metadata, spec: { limits } }],
    [
      "networkpolicies",
      { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy", metadata, spec: sameNamespace },
    ],
    [
      "rolebindings",
      {
        apiVersion: `${RBAC}/v1`,
        kind: "RoleBinding",
        metadata,
        roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "edit" },
        subjects: [{ apiGroup: RBAC, kind: "Group", name: team }],
      },
    ],
  ];
}

/** For every namespace with the label `team`. The binding differs by team. */
export const BASELINE: NamespaceBaselineManifest = {
  apiVersion: "namespread.dev/v1alpha1",
  kind: "NamespaceBaseline",
  metadata: { name: "tenants" },
  spec: {
    namespaces: { selector: { matchExpressions: [{ key: "team", operator: "Exists" }] } },
    clusters: {},
    objects: objectsFor("$(namespace.labels.team)").map(([, object]) => object),
  },
};
