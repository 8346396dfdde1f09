import { describe, expect, test } from "vitest";
import { follow, kindOf, virtualCluster } from "./support.ts";

const MANAGED = { "namespread.dev/managed": "true" };
const QUOTA = { kind: "ResourceQuota", namespace: "shop", name: "tenant" };
const SECRET = { kind: "Secret", namespace: "shop", name: "registry" };
const ACCOUNT = { kind: "ServiceAccount", namespace: "shop", name: "default" };
const pods = (count) => ({ spec: { hard: { pods: count } } });

function withShop() {
  const { cluster, clock } = virtualCluster();
  cluster.put("shop");
  return { cluster, clock };
}

const followObjects = async (cluster, kind) =>
  follow(
    { watch: (...args) => cluster.watchObjects(kind, ...args) },
    (await cluster.listObjects(kind)).cursor,
  );

test("contents lists the objects that the adapter wrote, with their versions", async () => {
  const { cluster } = withShop();
  const { version } = await cluster.createObject({ ...QUOTA, labels: MANAGED, body: pods(1) });
  expect((await cluster.contents("shop")).at(-1)).toEqual({
    group: "",
    kind: "ResourceQuota",
    name: "tenant",
    labels: MANAGED,
    annotations: {},
    version,
  });
  cluster.removeObject("shop", QUOTA);
  expect(await cluster.getObject(QUOTA)).toBeUndefined();
  cluster.addObject("shop", { group: "", kind: "Secret", name: "registry" });
  expect((await cluster.getObject(SECRET)).body).toEqual({ type: "Opaque" });
});

test("neither what was sent nor what was returned can change a stored object", async () => {
  const { cluster } = withShop();
  const body = pods("1");
  const created = await cluster.createObject({ ...QUOTA, body });
  body.spec.hard.pods = "2";
  expect(() => (created.body.spec.hard.pods = "3")).toThrow(TypeError);
  expect(cluster.object(QUOTA).body).toEqual(pods("1"));
});

test("each namespace has an account default of its own, which can be patched", async () => {
  const { cluster } = withShop();
  const account = await cluster.getObject(ACCOUNT);
  const body = { imagePullSecrets: [{ name: "registry" }] };
  const patched = await cluster.patchObject(account, { body });
  expect(patched).toMatchObject({ uid: account.uid, body });
  expect(patched.version).not.toBe(account.version);
  expect(await kindOf(cluster.createObject(ACCOUNT))).toBe("conflict");
  cluster.remove("shop");
  cluster.put("shop");
  expect(cluster.object(ACCOUNT).body).toEqual({});
  expect(cluster.object(ACCOUNT).uid).not.toBe(account.uid);
});

test("a watch of objects alone sees them go with their namespace", async () => {
  const { cluster, clock } = withShop();
  cluster.putObject({ ...QUOTA, labels: MANAGED });
  const watch = await followObjects(cluster, "ResourceQuota");
  cluster.terminate("shop");
  await clock.advance(60_000);
  expect(watch.events).toEqual(["delete tenant", "bookmark"]);
  watch.stop();
  expect(clock.pending).toBe(0);
});

test("an object with a finalizer is terminating until it is removed", async () => {
  const { cluster } = withShop();
  cluster.addObject("shop", { group: "", kind: "Secret", name: "registry", finalizers: ["a/b"] });
  await cluster.deleteObject(SECRET);
  expect(cluster.object(SECRET).terminating).toBe(true);
  cluster.removeObject("shop", SECRET);
  expect(cluster.objectsOfKind("Secret")).toEqual([]);
});

test("the log and onWrite name an object's kind and namespace", async () => {
  const { cluster } = withShop();
  const accepted = [];
  cluster.onWrite((write) => accepted.push(write));
  const before = cluster.putObject({ ...QUOTA, body: pods("1") });
  const after = await cluster.patchObject(before, { body: pods("2") });
  await cluster.deleteObject(after, { dryRun: true });
  await cluster.deleteObject(after);
  expect(cluster.writes).toMatchObject([
    { ...QUOTA, operation: "patch", sent: { body: pods("2") } },
    { ...QUOTA, operation: "delete" },
  ]);
  expect(accepted).toMatchObject([
    { ...QUOTA, by: "direct", operation: "create", before: undefined },
    { ...QUOTA, by: "adapter", operation: "patch", before, after },
    { ...QUOTA, by: "adapter", operation: "delete", after: undefined },
  ]);
});

test("changedBy names the last manager, and outlasts the adapter's writes", async () => {
  const { cluster } = withShop();
  const shop = cluster.put("shop", { labels: { a: "1" } }, { manager: "argocd" });
  const quota = cluster.putObject(QUOTA, { manager: "helm" });
  expect((await cluster.patch(shop, { labels: { a: "2" } })).changedBy).toBe("argocd");
  expect((await cluster.patchObject(quota, { body: pods("1") })).changedBy).toBe("helm");
});

describe("a fault", () => {
  test.each([
    [{}, ["denied", "denied", "denied"]],
    [{ namespace: "shop" }, ["denied", "denied", "denied"]],
    [{ namespace: "tenant" }, ["ok", "ok", "ok"]],
    [{ kind: "Namespace" }, ["denied", "ok", "ok"]],
    [{ kind: "Secret" }, ["ok", "ok", "denied"]],
    [{ name: "tenant" }, ["ok", "denied", "ok"]],
  ])("is narrowed by %j", async (scope, outcomes) => {
    const { cluster } = withShop();
    cluster.inject({ type: "forbidden", ...scope });
    const calls = [cluster.get("shop"), cluster.getObject(QUOTA), cluster.getObject(SECRET)];
    expect(await Promise.all(calls.map(kindOf))).toEqual(outcomes);
  });

  test("refuses a kind that does not exist", () => {
    expect(() => withShop().cluster.inject({ type: "outage", kind: "secret" })).toThrow(
      'Unknown kind "secret"',
    );
  });

  test("can quote the object that it refuses", async () => {
    const { cluster } = withShop();
    cluster.inject({ type: "admission", quote: true });
    const body = { data: { token: "c2VjcmV0" } };
    await expect(cluster.createObject({ ...SECRET, body })).rejects.toThrow("c2VjcmV0");
  });

  test("cuts the watches of its kind only", async () => {
    const { cluster, clock } = withShop();
    const watches = [await follow(cluster), await followObjects(cluster, "Role")];
    await clock.advance(0);
    cluster.inject({ type: "drop-watch", kind: "Role" });
    await clock.advance(0);
    expect(watches.map(({ error }) => error?.kind)).toEqual([undefined, "unavailable"]);
  });

  test("rewrites a body, and keeps a deleted object until it is lifted", async () => {
    const { cluster } = withShop();
    cluster.inject({ type: "rewrite", kind: "ResourceQuota", body: pods("9") });
    const lift = cluster.inject({ type: "stuck-deletion" });
    await cluster.deleteObject(await cluster.createObject({ ...QUOTA, body: pods("1") }));
    expect(cluster.object(QUOTA)).toMatchObject({ body: pods("9"), terminating: true });
    lift();
    expect(cluster.object(QUOTA)).toBeUndefined();
  });
});

describe("a rival", () => {
  const BINDING = { kind: "RoleBinding", namespace: "shop", name: "team" };
  const body = { roleRef: { kind: "ClusterRole", name: "edit" } };

  test("takes an object's name", async () => {
    const { cluster } = withShop();
    cluster.addRival({ action: "create", kind: "RoleBinding", manager: "helm" });
    expect(await kindOf(cluster.createObject({ ...BINDING, body }))).toBe("conflict");
    expect(cluster.object(BINDING).changedBy).toBe("helm");
  });

  test.each([
    ["relabel", "conflict"],
    ["recreate", "conflict"],
    ["terminate", "conflict"],
    ["delete", "not-found"],
  ])("that does %s makes the deletion of an object fail with %s", async (action, kind) => {
    const { cluster } = withShop();
    const binding = cluster.putObject({ ...BINDING, body });
    cluster.addRival({ action, kind: "RoleBinding" });
    expect(await kindOf(cluster.deleteObject(binding))).toBe(kind);
  });

  test("reverts a body", async () => {
    const { cluster, clock } = withShop();
    cluster.addRival({ action: "revert", kind: "ResourceQuota", body: pods("9") });
    await cluster.createObject({ ...QUOTA, body: pods("1") });
    await clock.advance(100);
    expect(cluster.object(QUOTA).body).toEqual(pods("9"));
  });

  test("without a kind leaves objects alone", async () => {
    const { cluster } = withShop();
    cluster.addRival({ action: "create" });
    await cluster.createObject(QUOTA);
    expect(cluster.names()).not.toContain("tenant");
  });
});
