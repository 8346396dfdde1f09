import { Fleet } from "namespread/adapters";
import { assertConverged, assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import {
  account,
  baseline,
  binding,
  configMap,
  DENY,
  limits,
  QUOTA,
  quota,
  role,
  roleBinding,
  secret,
} from "../../../core/test/baselines/samples.ts";
import { namespace, outcomes, policy } from "../../../core/test/builders.ts";
import { simulation } from "../simulation.ts";
import {
  applied,
  id,
  objectOutcomes,
  oneCluster,
  PRUNE,
  running,
  SHOP,
  shopWith,
  STANDARD,
  takeWrites,
  TEAM,
  tenants,
  usersOf,
} from "./tenants.ts";

const pods = (count, name = "tenant", metadata = {}) =>
  quota(name, { spec: { hard: { pods: count } } }, metadata);
const READER = role("reader", {
  rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }],
});
const READERS = roleBinding("readers", {
  roleRef: { kind: "Role", name: "reader" },
  subjects: [{ kind: "Group", name: "support" }],
});

describe("order", () => {
  test("a new copy takes one write for each object, with bindings last, and then none", async () => {
    const { sim, apply } = oneCluster();
    const inputs = shopWith([
      READERS,
      READER,
      secret("token", { stringData: { key: "value" } }),
      configMap("settings", { data: { key: "value" } }),
      account("deployer"),
      limits("defaults", { spec: { limits: [{ type: "Container", max: { memory: "0.5Gi" } }] } }),
      DENY,
      QUOTA,
    ]);
    const report = await apply(inputs);
    expect(report.entries).toMatchObject([{ action: "create", status: "ready" }]);
    expect(report.entries[0].objects).toMatchObject(
      Array.from({ length: 8 }, () => ({ action: "create", status: "ready", baseline: "tenants" })),
    );
    expect(sim.requests.filter(({ operation }) => operation === "get")).toEqual([]);
    const writes = takeWrites(sim);
    expect(writes).toHaveLength(9);
    expect([writes[0], writes[8]]).toEqual(["create shop", "create RoleBinding/readers"]);

    expect(outcomes(await apply(inputs))).toEqual({ "shop@a": "none in-sync" });
    assertNoWrites(sim);
    assertConverged(sim, inputs, { owner: "platform" });
  });

  test("a refused guardrail keeps access shut, and fails that copy alone", async () => {
    const { a, b, apply } = simulation();
    const lift = a.inject({ type: "admission", kind: "ResourceQuota" });
    const report = await apply(shopWith(STANDARD));
    expect(report.ok).toBe(false);
    expect(report.entries.map(({ status }) => status)).toEqual(["failed", "ready"]);
    expect(objectOutcomes(report.entries[0])).toEqual({
      "ResourceQuota/tenant": "create denied",
      "NetworkPolicy/deny": "create missing",
      "RoleBinding/team": "none awaiting-guardrails",
    });
    expect([usersOf(a), usersOf(b)]).toEqual([undefined, ["ann", "bob"]]);

    lift();
    a.clearLog();
    expect((await apply(shopWith(STANDARD))).ok).toBe(true);
    expect(takeWrites(a)).toEqual(["create ResourceQuota/tenant", "create RoleBinding/team"]);
  });

  test("a subject goes at once, and a new one waits for a refused guardrail", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    a.inject({ type: "admission", kind: "ResourceQuota" });
    await apply(shopWith([pods(5), DENY, binding("team", ["ann", "eve"])]));
    expect(takeWrites(a)[0]).toBe("patch RoleBinding/team");
    expect(usersOf(a)).toEqual(["ann"]);
  });

  test("a binding goes first, and other removals last", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    await apply(shopWith([pods(5, "small"), DENY, binding("others", ["eve"])]), PRUNE);
    expect(takeWrites(a)).toEqual([
      "delete RoleBinding/team",
      "create ResourceQuota/small",
      "create RoleBinding/others",
      "delete ResourceQuota/tenant",
    ]);
  });

  test("whenReady waits for the last object", async () => {
    const { a, clock, engine } = await running([policy("p"), tenants(STANDARD)]);
    a.inject({ type: "latency", ms: 2000, operations: ["create"] });
    await engine.put(SHOP);
    await clock.run(engine.whenReady("shop"));
    expect(usersOf(a)).toEqual(["ann", "bob"]);
  });

  test.each(["apply", "ensure"])("%s with wait outlasts a terminating guardrail", async (call) => {
    const world = await applied(shopWith([DENY]));
    const { a, clock } = world;
    const lift = a.inject({ type: "stuck-deletion", kind: "NetworkPolicy" });
    await clock.run(a.deleteObject(a.object(id("NetworkPolicy/deny"))));
    a.clearLog();
    clock.after(20_000, lift);
    const name = call === "ensure" ? ["shop"] : [];
    const report = await world[call](shopWith([DENY, TEAM]), ...name, { wait: true });
    expect(report.entries).toMatchObject([{ status: "ready" }]);
    expect(takeWrites(a).slice(-2)).toEqual([
      "create NetworkPolicy/deny",
      "create RoleBinding/team",
    ]);
  });

  test("a create whose answer is lost is not sent twice", async () => {
    const { a, apply } = oneCluster();
    a.inject({ type: "lost-reply" });
    const { entries } = await apply(shopWith(STANDARD));
    expect(entries).toMatchObject([{ action: "create", status: "ready" }]);
    expect(entries[0].objects.map(({ action }) => action)).toEqual(["create", "create", "create"]);
    expect(a.writes).toHaveLength(4);
  });
});

describe("which objects a copy gets", () => {
  const QUOTAS = { apiVersion: "v1", kind: "ResourceQuota" };
  const podsIn = (cluster) => cluster.object(id("ResourceQuota/tenant")).body.spec.hard.pods;

  test("priority, a listed object, a shared source and the namespace's own win in that order", async () => {
    const { a, apply, explain } = oneCluster();
    const sources = [
      pods(1, "tenant", { namespace: "shop" }),
      pods(2, "tenant", { namespace: "platform" }),
    ];
    const baselines = [
      baseline("z-own", { include: [QUOTAS] }),
      baseline("y-shared", { include: [{ ...QUOTAS, fromNamespace: "platform" }] }),
      baseline("w-listed", { objects: [pods(3)] }),
      baseline("x-listed", { objects: [pods(4)] }),
      baseline("a-priority", { priority: 1, objects: [pods(5)] }),
    ];
    for (const [index, { metadata }] of baselines.entries()) {
      const inputs = [...shopWith([]), ...sources, ...baselines.slice(0, index + 1)];
      await apply(inputs);
      expect(podsIn(a)).toBe(String(index + 1));
      const { clusters, entries } = await explain(inputs, "shop");
      expect(clusters[0].objects).toMatchObject([{ name: "tenant", baseline: metadata.name }]);
      expect(entries[0].objects).toMatchObject([{ status: "ready", baseline: metadata.name }]);
    }
  });

  test("a baseline places nothing, and selects among the clusters", async () => {
    const { sim, a, b, apply } = simulation();
    const onA = tenants(STANDARD, { clusters: { names: ["a"] } });
    await apply([SHOP, onA]);
    assertNoWrites(sim);
    await apply([SHOP, policy("p"), onA]);
    expect([takeWrites(a).length, takeWrites(b).length]).toEqual([4, 1]);
  });

  test("a missing reference blocks that copy, and removes nothing", async () => {
    const rules = [policy("p"), tenants([pods("$(namespace.annotations.example.com/pods)"), TEAM])];
    const sized = (name) => namespace(name, {}, { "example.com/pods": "7" });
    const { a, apply } = await applied([...rules, sized("shop")]);
    expect(podsIn(a)).toBe("7");
    const report = await apply([...rules, SHOP, namespace("new"), sized("fine")], PRUNE);
    expect(outcomes(report)).toEqual({
      "fine@a": "create missing",
      "new@a": "none blocked",
      "shop@a": "none blocked",
    });
    expect(a.writes.filter(({ name, namespace = name }) => namespace !== "fine")).toEqual([]);
  });

  test("a missing exact name blocks the copy, and removes nothing", async () => {
    const inputs = [
      SHOP,
      policy("p"),
      baseline("b", { include: [{ ...QUOTAS, names: ["tenant"] }] }),
    ];
    const { a, apply } = await applied([...inputs, pods(1, "tenant", { namespace: "shop" })]);
    expect(outcomes(await apply(inputs, PRUNE))).toEqual({ "shop@a": "none blocked" });
    assertNoWrites(a);
  });

  test("an included object loses what its server added, and is no template", async () => {
    const { a, apply } = oneCluster();
    const exported = configMap(
      "settings",
      { data: { text: "$(cluster.name)" } },
      {
        namespace: "shop",
        uid: "1234",
        resourceVersion: "9",
        ownerReferences: [{ apiVersion: "v1", kind: "Pod", name: "web", uid: "1" }],
        annotations: { "kubectl.kubernetes.io/last-applied-configuration": "{}" },
      },
    );
    const platforms = configMap(
      "kube-root-ca.crt",
      { data: { "ca.crt": "other" } },
      { namespace: "shop" },
    );
    const inputs = [...shopWith([]), exported, platforms];
    await apply(inputs);
    expect(takeWrites(a)).toEqual(["create shop"]);
    await apply([...inputs, baseline("b", { include: [{ apiVersion: "v1", kind: "ConfigMap" }] })]);
    expect(takeWrites(a)).toEqual(["patch shop", "create ConfigMap/settings"]);
    const { body, annotations } = a.object(id("ConfigMap/settings"));
    expect(body).toEqual({ data: { text: "$(cluster.name)" } });
    expect(Object.keys(annotations)).toEqual(["namespread.dev/object"]);
  });

  test.each([
    ["a workload", { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" } }],
    ["a bad quantity", pods("ten")],
    ["an unknown field", quota("tenant", { spec: { hrad: {} } })],
  ])("%s is refused before any request", async (_, object) => {
    const { sim, apply } = oneCluster();
    await expect(apply(shopWith([object]))).rejects.toMatchObject({ name: "InputError" });
    expect(sim.requests).toEqual([]);
  });
});

describe("an immutable field", () => {
  const VIEWERS = [QUOTA, DENY, binding("team", ["ann", "bob"], "view")];

  test("replaces the object, after a dry run", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    const { entries } = await apply(shopWith(VIEWERS));
    expect(entries).toMatchObject([{ action: "update", status: "ready" }]);
    expect(objectOutcomes(entries[0])["RoleBinding/team"]).toBe("replace replaced");
    expect(a.requests.find(({ dryRun }) => dryRun)).toMatchObject({ operation: "create" });
    expect(takeWrites(a)).toEqual(["delete RoleBinding/team", "create RoleBinding/team"]);
    expect(a.object(id("RoleBinding/team")).body.roleRef.name).toBe("view");
  });

  test("a role that we may not bind leaves the old binding, and fails the copy", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    const before = a.object(id("RoleBinding/team"));
    a.inject({ type: "forbidden", kind: "RoleBinding", operations: ["create"] });
    const { entries } = await apply(shopWith(VIEWERS));
    expect(entries).toMatchObject([{ status: "failed" }]);
    expect(objectOutcomes(entries[0])["RoleBinding/team"]).toBe("replace denied");
    expect(a.object(id("RoleBinding/team"))).toEqual(before);
  });

  test("a subject still goes from a binding whose replacement was refused", async () => {
    const { a, change } = await running(shopWith(STANDARD));
    a.inject({ type: "forbidden", kind: "RoleBinding", operations: ["create"] });
    await change(shopWith(VIEWERS));
    await change(shopWith([QUOTA, DENY, binding("team", ["ann"], "view")]));
    expect(usersOf(a)).toEqual(["ann"]);
  });
});

describe("ensure", () => {
  const RULES = [policy("p"), tenants(STANDARD)];

  test("delivers the objects, and reads just its own namespace", async () => {
    const { a, ensure } = oneCluster();
    expect((await ensure(RULES, SHOP, { dryRun: true })).entries[0].objects).toHaveLength(3);
    assertNoWrites(a);
    expect((await ensure(RULES, SHOP)).entries).toMatchObject([{ status: "ready" }]);
    const lists = a.requests.filter(({ operation, kind }) => operation === "list" && kind);
    expect(new Set(lists.map(({ namespace }) => namespace))).toEqual(new Set(["shop"]));
    expect(takeWrites(a)).toHaveLength(4);
    await ensure(RULES, SHOP);
    assertNoWrites(a);
  });

  test("removes objects only with replace", async () => {
    const { a, ensure } = await applied(shopWith(STANDARD));
    const fewer = [policy("p"), tenants([DENY])];
    const { ok, entries } = await ensure(fewer, SHOP);
    expect(ok).toBe(true);
    expect(objectOutcomes(entries[0])).toMatchObject({ "RoleBinding/team": "none not-requested" });
    await ensure([policy("p")], SHOP);
    assertNoWrites(a);

    await ensure(fewer, SHOP, { replace: true });
    expect(takeWrites(a)).toEqual([
      "delete RoleBinding/team",
      "delete ResourceQuota/tenant",
      "patch shop",
    ]);
  });

  test("two callers at once both succeed, with one of each object", async () => {
    const { a, clock, options } = oneCluster();
    a.inject({ type: "latency", ms: [5, 50] });
    const reports = await clock.run(
      Promise.all([1, 2].map(() => new Fleet(options).ensure(RULES, SHOP))),
    );
    expect(reports.map(({ entries }) => entries[0].status)).toEqual(["ready", "ready"]);
    expect(a.writes.filter(({ outcome }) => outcome === "ok")).toHaveLength(4);
  });
});
