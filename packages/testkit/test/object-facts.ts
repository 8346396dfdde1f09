import { expect } from "vitest";
import { kindOf } from "./support.ts";

const RBAC = "rbac.authorization.k8s.io";
const NO_KEYS = { labels: {}, annotations: {} };
const DRY_RUN = { dryRun: true };

const object = (kind, body, name = "fact", namespace = "default") => ({
  kind,
  namespace,
  name,
  ...NO_KEYS,
  body,
});
const hard = (resources) => ({ spec: { hard: resources } });
const limits = (...items) => ({ spec: { limits: items } });
const ingress = (rule) => ({ spec: { ingress: [rule] } });
const roleRef = { kind: "Role", name: "reader" };
const storedRoleRef = { apiGroup: RBAC, ...roleRef };

/** Each as it is sent and as it is stored. */
const QUANTITIES = `
  1000m:1 0.5:500m .5:500m 1.0:1 1.50:1500m 1000:1k 1500:1500 1000k:1M 2000M:2G 0.0001:1m 100u:1m
  0:0 0m:0 0Gi:0 1024Mi:1Gi 0.5Gi:512Mi 1.5Gi:1536Mi 1.0Gi:1Gi 1000Mi:1000Mi 1536Ki:1536Ki 0.5Ki:512
  0.1Gi:107374182400m 1.1Ki:1126400m 1.953125Ki:2k 8Ei:9223372036854775807 1024:1024
  1e9:1e9 1E3:1E3 1e+3:1e+3 1e-3:1e-3 100e3:100e3 1.5e3:1500 12e2:1200 1e4:10e3
  +1:+1 01:01 1.:1. 1.500:1.500 1.234:1.234 +1Ki:+1Ki Gi:0`
  .trim()
  .split(/\s+/)
  .map((pair) => pair.split(":"));

/** A kind, a body, and what is stored. */
const ACCEPTED = [
  ...[...QUANTITIES, [1000, "1k"], [0.25, "250m"], [" 1 ", "1"], [null, "0"]].map(
    ([cpu, stored]) => ["ResourceQuota", hard({ cpu }), hard({ cpu: stored })],
  ),
  ["ResourceQuota", {}, { spec: {} }],
  ["ResourceQuota", { spec: { hard: {}, scopes: [] } }, { spec: {} }],
  ["ResourceQuota", hard({ "count/jobs.batch": 2 }), hard({ "count/jobs.batch": "2" })],
  ["LimitRange", limits(), { spec: { limits: null } }],
  [
    "LimitRange",
    limits({ type: "Container", max: { cpu: 2 }, min: { cpu: 1, memory: "1024Mi" } }),
    limits({
      type: "Container",
      max: { cpu: "2" },
      min: { cpu: "1", memory: "1Gi" },
      default: { cpu: "2" },
      defaultRequest: { cpu: "2", memory: "1Gi" },
    }),
  ],
  [
    "LimitRange",
    limits({ type: "Pod", max: { cpu: 2 } }),
    limits({ type: "Pod", max: { cpu: "2" } }),
  ],
  [
    "NetworkPolicy",
    { spec: { podSelector: { matchLabels: {} }, ingress: [], egress: [] } },
    { spec: { podSelector: {}, policyTypes: ["Ingress"] } },
  ],
  [
    "NetworkPolicy",
    { spec: { ingress: [{ from: [] }], egress: [{ ports: [{ port: 53 }, { port: "dns" }] }] } },
    {
      spec: {
        podSelector: {},
        ingress: [{}],
        egress: [{ ports: [53, "dns"].map((port) => ({ protocol: "TCP", port })) }],
        policyTypes: ["Ingress", "Egress"],
      },
    },
  ],
  ["Role", { rules: [] }, { rules: null }],
  [
    "Role",
    { rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"], resourceNames: [] }] },
    { rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }] },
  ],
  ["RoleBinding", { roleRef, subjects: [] }, { roleRef: storedRoleRef }],
  [
    "RoleBinding",
    {
      roleRef,
      subjects: ["User", "Group", "ServiceAccount"].map((kind) => ({
        kind,
        name: "a",
        apiGroup: "",
      })),
    },
    {
      roleRef: storedRoleRef,
      subjects: [
        { kind: "User", name: "a", apiGroup: RBAC },
        { kind: "Group", name: "a", apiGroup: RBAC },
        { kind: "ServiceAccount", name: "a" },
      ],
    },
  ],
  [
    "ServiceAccount",
    { secrets: [{ name: "a", namespace: "b" }], imagePullSecrets: [] },
    { secrets: [{ name: "a" }] },
  ],
  ["ConfigMap", { data: {}, immutable: false }, { immutable: false }],
  ["ConfigMap", { data: { a: null, b: "" } }, { data: { a: "", b: "" } }],
  ["Secret", {}, { type: "Opaque" }],
  [
    "Secret",
    { data: { a: "YQ==", b: "YQ\n==" }, stringData: { a: "b" } },
    { type: "Opaque", data: { a: "Yg==", b: "YQ==" } },
  ],
];

const REFUSED = [
  ...["1.5", "-1", "x", "1GB", "", true].map((pods) => ["ResourceQuota", hard({ pods })]),
  ["ResourceQuota", hard({ podz: 1 })],
  ["ResourceQuota", { spec: { hrd: {} } }],
  ["ResourceQuota", { spec: { scopes: ["Sometimes"] } }],
  ["LimitRange", limits({ type: "Container", min: { cpu: 2 }, max: { cpu: 1 } })],
  ["LimitRange", limits({ type: "Container", default: { cpu: 1 }, defaultRequest: { cpu: 2 } })],
  ["LimitRange", limits({ type: "Pod", default: { cpu: 1 } })],
  ["LimitRange", limits({ type: "Pod" }, { type: "Pod" })],
  ["LimitRange", limits({ type: "container" })],
  ["LimitRange", limits({ type: "PersistentVolumeClaim" })],
  ["NetworkPolicy", { spec: { policyTypes: ["ingress"] } }],
  [
    "NetworkPolicy",
    { spec: { podSelector: { matchExpressions: [{ key: "a", operator: "In" }] } } },
  ],
  ["NetworkPolicy", ingress({ to: [] })],
  ["NetworkPolicy", ingress({ from: [{}] })],
  ["NetworkPolicy", ingress({ from: [{ ipBlock: { cidr: "10.0.0.0" } }] })],
  ["NetworkPolicy", ingress({ from: [{ ipBlock: { cidr: "10.0.0.0/8" }, podSelector: {} }] })],
  ...[{ port: "80" }, { port: 70_000 }, { port: 80, endPort: 79 }, { protocol: "tcp" }].map(
    (port) => ["NetworkPolicy", ingress({ ports: [port] })],
  ),
  ["Role", { rules: [{ resources: ["pods"], verbs: ["get"] }] }],
  ["Role", { rules: [{ nonResourceURLs: ["/"], verbs: ["get"] }] }],
  ["RoleBinding", {}],
  ["RoleBinding", { roleRef, subjects: [{ kind: "user", name: "a" }] }],
  ["RoleBinding", { roleRef, subjects: [{ kind: "ServiceAccount", name: "a", apiGroup: RBAC }] }],
  ["ServiceAccount", { automountServiceAccountToken: "false" }],
  ["ConfigMap", { data: { a: 1 } }],
  ["ConfigMap", { data: { "a b": "1" } }],
  ["ConfigMap", { data: { a: "1" }, binaryData: { a: "YQ==" } }],
  ["ConfigMap", { data: { a: "x".repeat(1024 * 1024 + 1) } }],
  ["Secret", { data: { a: "YQ" } }],
  ["Secret", { type: "kubernetes.io/tls" }],
  ["Secret", { type: "kubernetes.io/dockerconfigjson", stringData: { ".dockerconfigjson": "x" } }],
];

/** A kind, a body, a patch of it, and the outcome. */
const PATCHES = [
  ["RoleBinding", { roleRef }, { roleRef: { name: "other" } }, "invalid"],
  ["RoleBinding", { roleRef }, { roleRef, subjects: [{ kind: "User", name: "a" }] }, "ok"],
  ["ResourceQuota", { spec: { scopes: ["BestEffort"] } }, { spec: { scopes: null } }, "invalid"],
  ["ResourceQuota", hard({ cpu: "1" }), hard({ cpu: "1000m" }), "unchanged"],
  ["NetworkPolicy", {}, { spec: { policyTypes: null } }, "unchanged"],
  ["Secret", {}, { type: "example.com/other" }, "invalid"],
  ["Secret", { immutable: true }, { stringData: { a: "1" } }, "invalid"],
  ["ConfigMap", { immutable: true }, { data: { a: "1" } }, "invalid"],
  ["ConfigMap", { immutable: true }, { immutable: false }, "invalid"],
  ["ConfigMap", {}, { immutable: true, data: { a: "1" } }, "ok"],
  ["ConfigMap", {}, { dta: {} }, "invalid"],
  ["ConfigMap", {}, { dta: null }, "unchanged"],
];

const describe = (...row) => JSON.stringify(row).slice(0, 200);

/** What an API server does with objects. Each check takes an adapter, and a way to add a pod. */
export const OBJECT_FACTS = {
  async "bodies are normalised and defaulted"(adapter) {
    for (const [index, [kind, sent, stored]] of ACCEPTED.entries()) {
      const created = await adapter.createObject(object(kind, sent, `accepted-${index}`));
      expect.soft(created.body, describe(kind, sent)).toEqual(stored);
      await adapter.deleteObject(created);
    }
  },

  async "bad bodies and names are invalid"(adapter) {
    for (const [kind, body, name] of [...REFUSED, ["ConfigMap", {}, "system:a"]]) {
      const outcome = await kindOf(adapter.createObject(object(kind, body, name), DRY_RUN));
      expect.soft(outcome, describe(kind, body)).toBe("invalid");
    }
  },

  async "a role's name may have capitals and colons"(adapter) {
    const created = await adapter.createObject(object("Role", {}, "system:A b"));
    expect(await adapter.getObject(created)).toEqual(created);
  },

  async "immutable fields are refused, and a patch that changes nothing keeps the version"(
    adapter,
  ) {
    for (const [index, [kind, body, patch, expected]] of PATCHES.entries()) {
      const created = await adapter.createObject(object(kind, body, `patched-${index}`));
      const outcome = await adapter.patchObject(created, { ...NO_KEYS, body: patch }).then(
        ({ version }) => (version === created.version ? "unchanged" : "ok"),
        (error) => error.kind,
      );
      expect.soft(outcome, describe(kind, body, patch)).toBe(expected);
      await adapter.deleteObject(await adapter.getObject(created));
    }
  },

  async "a taken name is reported only after every other check"(adapter) {
    const create = (body, namespace?) =>
      kindOf(adapter.createObject(object("RoleBinding", body, "taken", namespace), DRY_RUN));
    await adapter.createObject(object("RoleBinding", { roleRef }, "taken"));
    expect(await create({ roleRef })).toBe("conflict");
    expect(await create({})).toBe("invalid");
    expect(await create({ roleRef }, "missing")).toBe("not-found");
  },

  async "a stricter Pod Security level is accepted, with warnings that name pods"(adapter, addPod) {
    let namespace = await adapter.create("pods", NO_KEYS);
    for (const name of ["web", "api", "job"]) await addPod("pods", name, "restricted");
    await addPod("pods", "root", "baseline");
    async function warningsOf(key, value, options = {}) {
      const warnings = [];
      const labels = { [`pod-security.kubernetes.io/${key}`]: value };
      const onWarning = (warning) => warnings.push(warning);
      namespace = await adapter.patch(namespace, { ...NO_KEYS, labels }, { ...options, onWarning });
      return warnings;
    }
    const heading = (policy) =>
      `existing pods in namespace "pods" violate the new PodSecurity enforce level "${policy}"`;
    const checks =
      "allowPrivilegeEscalation != false, unrestricted capabilities, runAsNonRoot != true, seccompProfile";
    const restricted = [
      heading("restricted:latest"),
      `api (and 2 other pods): ${checks}`,
      `root: privileged, ${checks}`,
    ];
    expect(await warningsOf("enforce", "restricted", DRY_RUN)).toEqual(restricted);
    expect(await warningsOf("warn", "restricted")).toEqual([]);
    expect(await warningsOf("enforce", "restricted")).toEqual(restricted);
    expect(await warningsOf("enforce", "baseline")).toEqual([]);
    expect(await warningsOf("enforce-version", "v1.30")).toEqual([
      heading("baseline:v1.30"),
      "root: privileged",
    ]);
  },
};
