import { policy } from "../builders.ts";

const RBAC = "rbac.authorization.k8s.io";

export const baseline = (name: string, objects: object[], spec: object = {}) => ({
  ...policy(name, { objects, ...spec }),
  kind: "NamespaceBaseline",
});

export const ownerSettings = (spec: object, name = "platform") => ({
  ...policy(name),
  kind: "OwnerSettings",
  spec,
});

export const object = (kind: string, name: string, fields: object) => ({
  apiVersion: kind === "RoleBinding" ? `${RBAC}/v1` : "v1",
  kind,
  metadata: { name },
  ...fields,
});

export const quota = (pods: string) =>
  object("ResourceQuota", "tenant", { spec: { hard: { pods } } });

export const binding = (role: string, ...groups: string[]) =>
  object("RoleBinding", "team", {
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: role },
    subjects: groups.map((name) => ({ apiGroup: RBAC, kind: "Group", name })),
  });
