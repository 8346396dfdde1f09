/** The objects that baselines list and others write, each as an API server stores it. */

import type { ObjectBody, ObjectKind } from "namespread";

export interface Listed {
  readonly kind: ObjectKind;
  readonly name: string;
  readonly body: ObjectBody;
}

/** Every Secret's value begins so. It has nine bytes, so its base64 begins every encoded value. */
export const SECRET_PREFIX = "s3cr3t-v-";

/** The Secret among the inputs that baselines include. */
export const SOURCE_SECRET = { namespace: "platform", name: "pull" } as const;

export const USER_OBJECT = { group: "apps", kind: "Deployment", name: "shop" } as const;

export const secretBody = (revision: number): ObjectBody => ({
  type: "Opaque",
  data: { token: btoa(SECRET_PREFIX + revision) },
});

const apiGroup = "rbac.authorization.k8s.io";

export const subjects = (...names: string[]): object[] =>
  names.map((name) => ({ kind: "User", apiGroup, name }));

const quota = (pods: string): Listed => ({
  kind: "ResourceQuota",
  name: "quota",
  body: { spec: { hard: { pods } } },
});

const limits = (cpu: string): Listed => ({
  kind: "LimitRange",
  name: "limits",
  body: { spec: { limits: [{ type: "Pod", max: { cpu } }] } },
});

const deny = (name: string, ...policyTypes: string[]): Listed => ({
  kind: "NetworkPolicy",
  name,
  body: { spec: { podSelector: {}, policyTypes } },
});

const role = (...verbs: string[]): Listed => ({
  kind: "Role",
  name: "reader",
  body: { rules: [{ apiGroups: [""], resources: ["pods"], verbs }] },
});

const binding = (kind: string, name: string, ...users: string[]): Listed => ({
  kind: "RoleBinding",
  name: "team",
  body: { roleRef: { apiGroup, kind, name }, subjects: subjects(...users) },
});

const config = (data: object): Listed => ({ kind: "ConfigMap", name: "config", body: { data } });

const secret = (revision: number): Listed => ({
  kind: "Secret",
  name: "key",
  body: secretBody(revision),
});

export const SAMPLES = {
  "quota-5": quota("5"),
  "quota-9": quota("9"),
  "quota-tier": quota("$(namespace.labels.tier)"),
  "limits-1": limits("1"),
  "limits-2": limits("2"),
  "deny-in": deny("deny", "Ingress"),
  "deny-both": deny("deny", "Ingress", "Egress"),
  "deny-out": deny("deny-out", "Egress"),
  "role-get": role("get"),
  "role-list": role("get", "list"),
  "view-ann": binding("ClusterRole", "view", "ann"),
  "view-bob": binding("ClusterRole", "view", "bob"),
  "view-both": binding("ClusterRole", "view", "ann", "bob"),
  "reader-ann": binding("Role", "reader", "ann"),
  "config-a": config({ a: "1" }),
  "config-ab": config({ a: "2", b: "1" }),
  "secret-1": secret(1),
  "secret-2": secret(2),
} as const;

export type Sample = keyof typeof SAMPLES;
