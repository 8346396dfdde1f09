const apiVersion = "namespread.dev/v1alpha1";

export const baseline = (name: string, spec: object = {}) => ({
  apiVersion,
  kind: "NamespaceBaseline",
  metadata: { name },
  spec: { namespaces: {}, clusters: {}, ...spec },
});

export const settings = (name: string, spec: object = {}) => ({
  apiVersion,
  kind: "OwnerSettings",
  metadata: { name },
  spec,
});

const ofKind =
  (version: string, kind: string) =>
  (name: string, body: object = {}, metadata: object = {}) => ({
    apiVersion: version,
    kind,
    metadata: { name, ...metadata },
    ...body,
  });

export const quota = ofKind("v1", "ResourceQuota");
export const limits = ofKind("v1", "LimitRange");
export const networkPolicy = ofKind("networking.k8s.io/v1", "NetworkPolicy");
export const role = ofKind("rbac.authorization.k8s.io/v1", "Role");
export const roleBinding = ofKind("rbac.authorization.k8s.io/v1", "RoleBinding");
export const account = ofKind("v1", "ServiceAccount");
export const configMap = ofKind("v1", "ConfigMap");
export const secret = ofKind("v1", "Secret");

export const binding = (name: string, users: string[], clusterRole = "edit") =>
  roleBinding(name, {
    roleRef: { kind: "ClusterRole", name: clusterRole },
    subjects: users.map((user) => ({ kind: "User", name: user })),
  });

export const QUOTA = quota("tenant", { spec: { hard: { pods: 10, "requests.cpu": "1000m" } } });
export const DENY = networkPolicy("deny", { spec: { podSelector: {}, ingress: [] } });
