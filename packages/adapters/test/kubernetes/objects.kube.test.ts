import { inspect } from "node:util";
import { startRealFleet } from "namespread/testkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { KubernetesAdapter, loadKubeconfig } from "../../src/index.ts";
import { closing, failure } from "./mocks.ts";

const BARE = { labels: {}, annotations: {} };
const OURS = { ...BARE, labels: { "namespread.dev/managed": "true" } };
let fleet, cluster, adapter;

beforeAll(async () => {
  fleet = await startRealFleet({ clusters: ["eu"] });
  cluster = fleet.cluster("eu");
  adapter = new KubernetesAdapter((await loadKubeconfig(fleet.kubeconfig)).connect("eu"));
  for (const name of ["shop", "blog"]) await adapter.create(name, BARE);
});
afterAll(async () => {
  await adapter?.close();
  await fleet?.stop();
});

const object = (kind, name, body = {}, namespace = "shop") => ({
  kind,
  namespace,
  name,
  ...OURS,
  body,
});
const kindOf = async (promise) => (await failure(promise)).kind;

test.each([
  ["ResourceQuota", { spec: { hard: { pods: "1" } } }],
  ["LimitRange", { spec: { limits: [{ type: "Pod", max: { cpu: "1" } }] } }],
  ["NetworkPolicy", { spec: { podSelector: {}, policyTypes: ["Ingress"] } }],
  ["Role", { rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }] }],
  ["RoleBinding", { roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name: "r" } }],
  ["ServiceAccount", { imagePullSecrets: [{ name: "registry" }] }],
  ["ConfigMap", { data: { a: "1" } }],
  ["Secret", { data: { a: btoa("1") }, type: "Opaque" }],
])("a %s is written only under its UID and version", async (kind, body) => {
  const wanted = object(kind, "one", body);
  await adapter.createObject(wanted, { dryRun: true });
  expect(await adapter.getObject(wanted)).toBeUndefined();
  const old = await adapter.createObject(wanted);
  expect(old).toEqual({ ...wanted, uid: expect.any(String), version: expect.any(String) });
  expect(await kindOf(adapter.createObject(wanted))).toBe("conflict");

  const patch = { labels: {}, annotations: { a: "1" }, body: {} };
  const now = await adapter.patchObject(old, patch);
  for (const stale of [old, { ...now, uid: "another" }]) {
    expect(await kindOf(adapter.patchObject(stale, patch))).toBe("conflict");
    expect(await kindOf(adapter.deleteObject(stale))).toBe("conflict");
  }
  await adapter.deleteObject(now, { dryRun: true });
  expect((await adapter.listObjects(kind)).items).toEqual([now]);

  await adapter.deleteObject(now);
  expect(await kindOf(adapter.patchObject(now, patch))).toBe("not-found");
  expect(await kindOf(adapter.deleteObject(now))).toBe("not-found");
});

test("an unknown field is refused, before a name that is taken", async () => {
  const seen = await adapter.createObject(object("ConfigMap", "strict"));
  const body = { dtaa: { a: "1" } };
  for (const write of [
    () => adapter.createObject(object("ConfigMap", "strict", body)),
    () => adapter.patchObject(seen, { ...BARE, body }),
  ]) {
    expect(await failure(write())).toMatchObject({
      kind: "invalid",
      message: expect.stringContaining('unknown field "dtaa"'),
    });
  }
});

test("a missing and a terminating namespace are both not found", async () => {
  await adapter.delete(await adapter.create("ending", BARE));
  expect(await adapter.getObject(object("Secret", "a", {}, "absent"))).toBeUndefined();
  for (const namespace of ["absent", "ending"]) {
    const create = () =>
      adapter.createObject(object("Secret", "a", {}, namespace), { dryRun: true });
    await vi.waitFor(async () => expect(await kindOf(create())).toBe("not-found"), 10_000);
  }
});

test("lists and watches follow our label, and tell who changed an object", async () => {
  await adapter.createObject({ ...object("ServiceAccount", "theirs"), ...BARE });
  await adapter.createObject(object("ServiceAccount", "ours"));
  await adapter.createObject(object("ServiceAccount", "ours", {}, "blog"));
  const { items, cursor } = await adapter.listObjects("ServiceAccount");
  expect(items.map(({ namespace }) => namespace)).toEqual(["blog", "shop"]);
  const inBlog = await adapter.listObjects("ServiceAccount", { namespace: "blog" });
  expect(inBlog.items).toEqual([items[0]]);

  await cluster.kubectl(["-n", "blog", "annotate", "sa", "ours", "a=1"]);
  await cluster.kubectl(["-n", "shop", "label", "sa", "ours", "namespread.dev/managed-"]);
  const changes = [];
  for await (const change of adapter.watchObjects("ServiceAccount", cursor)) {
    if (change.type !== "bookmark") changes.push(change);
    if (change.type === "delete") break;
  }
  expect(changes).toMatchObject([
    { type: "put", item: { namespace: "blog", changedBy: "kubectl-annotate" } },
    { type: "delete", item: { kind: "ServiceAccount", namespace: "shop", name: "ours" } },
  ]);
});

test("a Secret's values show in its body alone, and its refusals still give a cause", async () => {
  const metadata = { name: "applied", namespace: "shop" };
  const data = { a: btoa("hunter2") };
  const manifest = { apiVersion: "v1", kind: "Secret", metadata, data };
  await cluster.kubectl(["apply", "-f", "-"], JSON.stringify(manifest));
  const seen = await adapter.getObject(object("Secret", "applied"));
  expect(seen.annotations).toEqual({});

  const kubeconfig = await loadKubeconfig(cluster.kubeconfigFor(cluster.tokens.nobody));
  const nobody = new KubernetesAdapter(closing(kubeconfig.connect("eu")));
  const patch = (body) => adapter.patchObject(seen, { ...BARE, body });
  const create = (body, by = adapter) => by.createObject(object("Secret", "new", body));
  for (const [write, cause] of [
    [() => patch({ dtaa: data }), /unknown field/],
    [() => patch({ data: { b: "hunter2!" } }), /illegal base64/],
    [() => patch({ type: "example.com/other" }), /type: Invalid value: field is immutable/],
    [() => create({ data, type: "kubernetes.io/tls" }), /data\[tls.crt\]: Required value/],
    [() => create({ data }, nobody), /User "nobody" cannot create resource "secrets"/],
  ]) {
    const error = await failure(write());
    expect(error.message).toMatch(cause);
    expect(inspect(error)).not.toMatch(/hunter2|aHVudGVy/);
  }
});
