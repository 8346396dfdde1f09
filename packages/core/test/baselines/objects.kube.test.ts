import fc from "fast-check";
import { KubernetesAdapter, loadKubeconfig } from "namespread/adapters";
import { startRealFleet } from "namespread/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { decideObjects, OBJECT_KINDS, type ObjectWrite } from "#core";
import { desire, nextWrite, situation } from "./copy.ts";
import {
  account,
  binding,
  configMap,
  DENY,
  limits,
  networkPolicy,
  QUOTA,
  quota,
  role,
  roleBinding,
  secret,
} from "./samples.ts";

let fleet, adapter;
let copies = 0;

beforeAll(async () => {
  fleet = await startRealFleet({ clusters: ["eu"] });
  adapter = new KubernetesAdapter((await loadKubeconfig(fleet.kubeconfig)).connect("eu"));
});
afterAll(async () => {
  await adapter?.close();
  await fleet?.stop();
});

async function send(write: ObjectWrite): Promise<unknown> {
  if (write.type === "create-object") return adapter.createObject(write.object);
  if (write.type === "patch-object") return adapter.patchObject(write.seen, write.patch);
  if (write.type === "replace-object") {
    await expect(adapter.createObject(write.object, { dryRun: true })).rejects.toMatchObject({
      kind: "conflict",
    });
  }
  return adapter.deleteObject(write.seen);
}

async function newCopy() {
  const { name: namespace, uid: copyUid } = await adapter.create(`copy-${copies++}`, {
    labels: {},
    annotations: {},
  });
  /** Brings one object to this manifest, and returns the writes that it took. */
  async function apply(manifest): Promise<string[]> {
    const id = { kind: manifest.kind, namespace, name: manifest.metadata.name };
    const sent: string[] = [];
    while (sent.length < 4) {
      const observed = [(await adapter.getObject(id)) ?? []].flat();
      const steps = decideObjects(
        situation({ namespace, copyUid, observed, desired: desire(manifest) }),
      );
      const write = nextWrite(steps);
      if (!write) {
        expect(steps).toMatchObject([{ status: "ready" }]);
        break;
      }
      await send(write);
      sent.push(write.type.replace("-object", ""));
    }
    return sent;
  }
  return { namespace, apply };
}

const container = (limit: object) =>
  limits("l", { spec: { limits: [{ type: "Container", ...limit }] } });
const policy = (spec: object) => networkPolicy("deny", { spec });
const READ_PODS = { apiGroups: [""], resources: ["pods"], verbs: ["get"] };

/** Each body is created, and then each is changed into the next. */
const BODIES = {
  ResourceQuota: [
    QUOTA,
    quota("tenant", { spec: { hard: { memory: "0.5Gi", cpu: 0.5, "requests.storage": "1e9" } } }),
    quota("tenant", {
      spec: {
        hard: { "count/jobs.batch": 1e9, cpu: "0.0001" },
        scopeSelector: {
          matchExpressions: [{ scopeName: "PriorityClass", operator: "Exists", values: [] }],
        },
      },
    }),
    quota("tenant"),
  ],
  LimitRange: [
    container({ max: { cpu: "2000m", memory: "1024Mi" }, min: { cpu: 0.1 } }),
    container({ min: { memory: "0.5Mi" }, default: { cpu: 1 }, maxLimitRequestRatio: { cpu: 4 } }),
    limits("l", {
      spec: {
        limits: [
          { type: "Pod", max: { cpu: 1 } },
          { type: "PersistentVolumeClaim", min: { storage: "1.5Gi" } },
        ],
      },
    }),
    limits("l", { spec: { limits: [] } }),
  ],
  NetworkPolicy: [
    DENY,
    policy({ podSelector: { matchLabels: { app: "" } }, egress: [{}] }),
    policy({ podSelector: { matchLabels: null }, policyTypes: ["Egress", "Ingress"], egress: [] }),
    policy({
      ingress: [
        { from: [], ports: [{ port: "80", endPort: 90 }, { port: "dns", protocol: "UDP" }, {}] },
        { from: [{ podSelector: {} }, { namespaceSelector: { matchLabels: {} } }] },
        { from: [{ ipBlock: { cidr: "10.0.0.0/8", except: [] } }], ports: [] },
      ],
    }),
  ],
  Role: [role("a:b", { rules: [{ ...READ_PODS, resourceNames: [] }] }), role("a:b", { rules: [] })],
  RoleBinding: [
    binding("team", ["ann"]),
    roleBinding("team", {
      roleRef: { apiGroup: "", kind: "ClusterRole", name: "edit" },
      subjects: [
        { kind: "Group", name: "g", namespace: "" },
        { kind: "ServiceAccount", name: "app", apiGroup: "" },
      ],
    }),
    binding("team", []),
  ],
  ServiceAccount: [
    account("default", { imagePullSecrets: [{ name: "a" }], automountServiceAccountToken: false }),
    account("default", {
      imagePullSecrets: [{ name: "b" }],
      secrets: [{ name: "c", namespace: "other" }],
    }),
    account("default", { imagePullSecrets: [] }),
  ],
  ConfigMap: [
    configMap(
      "c",
      { data: { a: "", constructor: "日本\n" }, immutable: false },
      { labels: { a: "b" } },
    ),
    configMap("c", { binaryData: { a: "/w==", empty: "" } }, { annotations: { a: "" } }),
    configMap("c", { data: {} }),
  ],
  Secret: [
    secret("s", { stringData: { a: "pässword", empty: "" }, data: { a: "eA==" } }),
    secret("s", { type: "", data: { b: "eHh4\neB==\n" } }),
    secret("s"),
  ],
};

test.each(Object.entries(BODIES))(
  "each %s takes one write, new or changed",
  async (_kind, bodies) => {
    for (const [index, body] of bodies.entries()) {
      const { apply } = await newCopy();
      expect(await apply(body)).toEqual(["create"]);
      expect(await apply(bodies[(index + 1) % bodies.length])).toEqual(["patch"]);
    }
  },
);

test.each([
  [binding("b", ["ann"]), binding("b", ["ann"], "view")],
  [
    configMap("c", { data: { a: "1" }, immutable: true }),
    configMap("c", { data: { a: "2" }, immutable: true }),
  ],
  [configMap("c", { immutable: true }), configMap("c")],
  [secret("s"), secret("s", { type: "example.com/other" })],
  [quota("q"), quota("q", { spec: { scopes: ["Terminating", "BestEffort"] } })],
])("a change to an immutable field replaces the object (%#)", async (before, after) => {
  const { apply } = await newCopy();
  await apply(before);
  expect(await apply(after)).toEqual(["replace", "create"]);
});

test("a default-deny policy that someone opens is shut with one write", async () => {
  const { namespace, apply } = await newCopy();
  await apply(DENY);
  const id = { kind: "NetworkPolicy", namespace, name: "deny" };
  const shut = await adapter.getObject(id);
  const spec = { ingress: [{}], podSelector: { matchLabels: { app: "none" } } };
  await adapter.patchObject(shut, { labels: {}, annotations: {}, body: { spec } });
  expect(await apply(DENY)).toEqual(["patch"]);
  expect((await adapter.getObject(id)).body).toEqual(shut.body);
});

test("quantities mean to us what they mean to the server, which stores ours unchanged", async () => {
  const quantity = fc
    .tuple(
      fc.constantFrom("0", "1", "+7", "10", "1000", "1024", "1536", "2048", "007"),
      fc.constantFrom("", "", ".", ".5", ".500", ".001", ".0001", ".953125"),
      fc.constantFrom("", "n", "u", "m", "k", "M", "T", "Ki", "Mi", "Gi", "e0", "e4", "E9", "e-2"),
    )
    .map((parts) => parts.join(""));
  const written = fc.sample(quantity, { seed: 1, numRuns: 1500 });
  const hard = Object.fromEntries(written.map((it, index) => [`hugepages-${index}`, it]));
  const { namespace } = await newCopy();
  const stored = async (name: string, body: object) =>
    (
      await adapter.createObject({
        kind: "ResourceQuota",
        namespace,
        name,
        labels: {},
        annotations: {},
        body,
      })
    ).body;
  const { normalize } = OBJECT_KINDS.ResourceQuota;
  const ours = normalize({ spec: { hard } });
  expect(await stored("ours", ours)).toEqual(ours);
  expect(normalize(await stored("raw", { spec: { hard } }))).toEqual(ours);
});
