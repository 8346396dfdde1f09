/** What baselines cost, and what happens where a cluster does not let us handle objects. */

import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test, vi } from "vitest";
import { binding, DENY, QUOTA, quota, secret } from "../../../core/test/baselines/samples.ts";
import { namespace, namespaces, outcomes, policy } from "../../../core/test/builders.ts";
import { MINUTE, simulation } from "../simulation.ts";
import {
  applied,
  id,
  oneCluster,
  running,
  SHOP,
  shopWith,
  STANDARD,
  takeWrites,
  TEAM,
  tenants,
  usersOf,
} from "./tenants.ts";

const TOKEN = secret("token", { stringData: { key: "value" } });
const ONLY_SHOP = { namespaces: { names: ["shop"] } };
const MIXED = [SHOP, namespace("plain"), policy("p"), tenants(STANDARD, ONLY_SHOP)];

const objectReads = (requests) =>
  requests
    .filter(({ kind, sent }) => kind && !sent)
    .map(({ operation, kind, cluster }) => `${operation} ${kind} on ${cluster}`)
    .sort();

describe("cost", () => {
  test("one list and one watch for each kind in use on each cluster", async () => {
    const inputs = [
      ...namespaces(30),
      policy("p"),
      tenants([QUOTA, TEAM], { clusters: { names: ["a", "b"] } }),
    ];
    const { firstRequests, sim, apply } = await running(
      inputs,
      {},
      simulation(["a", "b", "c"], { owner: "platform" }),
    );
    const lists = [
      "ResourceQuota on a",
      "ResourceQuota on b",
      "RoleBinding on a",
      "RoleBinding on b",
    ];
    const each = (operation) => lists.map((list) => `${operation} ${list}`);
    expect(objectReads(firstRequests)).toEqual([...each("list"), ...each("watch")]);
    await apply(inputs);
    expect(objectReads(sim.requests)).toEqual(each("list"));
  });

  test("a fleet without baselines is never asked for objects", async () => {
    const inputs = [...shopWith([]), quota("ignored", { spec: {} }, { namespace: "shop" })];
    const { sim, firstRequests, settle, plan, apply, ensure, release } = await running(inputs);
    await settle(11 * MINUTE);
    await plan(inputs, { server: true });
    await apply(inputs);
    await ensure(inputs, "shop");
    await release(["shop"]);
    expect([...firstRequests, ...sim.requests].filter(({ kind }) => kind)).toEqual([]);
  });

  test("an engine stops watching a kind that is no longer in use", async () => {
    const { a, change, settle } = await running(shopWith([QUOTA, TEAM]));
    await change(shopWith([QUOTA]));
    await settle(6 * MINUTE);
    a.clearLog();
    await settle(11 * MINUTE);
    expect(new Set(a.requests.flatMap(({ kind }) => kind ?? []))).toEqual(
      new Set(["ResourceQuota"]),
    );
  });

  test("20,000 unrelated Secrets are not fetched", async () => {
    const { a, apply } = await applied(shopWith([TOKEN]));
    for (let index = 0; index < 20_000; index++)
      a.addObject("shop", { group: "", kind: "Secret", name: `theirs-${index}` });
    const listObjects = vi.spyOn(a, "listObjects");
    await apply(shopWith([TOKEN]));
    expect(objectReads(a.requests)).toEqual(["list Secret on a"]);
    expect(listObjects.mock.settledResults[0].value.items).toHaveLength(1);
  });

  test("a member that missed 1,000 changes gets one write for each object", async () => {
    const version = (count) => [
      quota("tenant", { spec: { hard: { pods: count } } }),
      binding("team", [`user-${count}`]),
    ];
    const { a, engine, settle } = await running(shopWith(version(0)));
    const lift = a.inject({ type: "outage" });
    for (let count = 1; count <= 1000; count++) {
      await engine.put(tenants([version(count)[0], binding("team", ["user-0", `user-${count}`])]));
      await settle(100);
    }
    lift();
    a.clearLog();
    await settle(2 * MINUTE);
    expect(takeWrites(a)).toEqual(["patch ResourceQuota/tenant", "patch RoleBinding/team"]);
    expect(usersOf(a)).toEqual(["user-0", "user-1000"]);
  });
});

/** The methods that an adapter had before there were baselines. */
function withoutObjectMethods(cluster) {
  const methods = ["list", "get", "create", "patch", "delete", "watch", "contents"];
  return Object.fromEntries(methods.map((name) => [name, cluster[name].bind(cluster)]));
}

function withoutRights(cluster) {
  for (const kind of ["ResourceQuota", "NetworkPolicy", "RoleBinding"])
    cluster.inject({ type: "forbidden", kind });
  return cluster;
}

describe.each([
  ["an adapter without the methods", withoutObjectMethods],
  ["a member without the rights", withoutRights],
])("%s", (_, restrict) => {
  const OUTCOMES = {
    "plain@a": "create missing",
    "plain@b": "create missing",
    "shop@a": "none objects-unread",
    "shop@b": "create missing",
  };
  function restricted() {
    const world = simulation(["a", "b"], { owner: "platform" });
    world.options.adapters = { a: restrict(world.a), b: world.b };
    return world;
  }

  test("fails just the copy that needs objects, which is not created open", async () => {
    const { a, plan, apply } = restricted();
    expect(outcomes(await plan(MIXED))).toEqual(OUTCOMES);
    expect(outcomes(await apply(MIXED))).toEqual(OUTCOMES);
    expect(takeWrites(a)).toEqual(["create plain"]);
  });

  test("leaves an engine's member connected, and is not asked over and over", async () => {
    const { a, engine, settle } = await running(MIXED, {}, restricted());
    await settle(10 * MINUTE);
    expect(outcomes({ entries: engine.problems() })).toEqual({ "shop@a": "none objects-unread" });
    expect(engine.status().clusters).toMatchObject([
      { state: "connected" },
      { state: "connected" },
    ]);
    expect(a.requests.length).toBeLessThan(150);
  });
});

test("an engine goes on once the rights are granted", async () => {
  const world = oneCluster();
  withoutRights(world.a);
  const { a, engine, settle } = await running(MIXED, {}, world);
  a.heal();
  await settle(MINUTE);
  expect([usersOf(a), [...engine.problems()]]).toEqual([["ann", "bob"], []]);
});

test("an adapter that cannot watch objects is polled", async () => {
  const world = oneCluster();
  world.a.watchObjects = undefined;
  const { a, settle } = await running(shopWith(STANDARD), {}, world);
  a.removeObject("shop", id("ResourceQuota/tenant"));
  await settle(21_000);
  expect(takeWrites(a)).toEqual(["create ResourceQuota/tenant"]);
});

describe("a kind that we may not list", () => {
  test("holds neither a revocation nor a repair of the other kinds", async () => {
    const { a, engine, change, settle } = await running(shopWith(STANDARD));
    a.inject({ type: "forbidden", kind: "Secret" });
    await change(shopWith([QUOTA, DENY, TOKEN, binding("team", ["ann"])]));
    a.removeObject("shop", id("NetworkPolicy/deny"));
    await settle();
    expect(takeWrites(a)).toEqual(["patch RoleBinding/team", "create NetworkPolicy/deny"]);
    expect([...engine.problems()]).toMatchObject([{ status: "failed", reason: "objects-unread" }]);

    await change(shopWith(STANDARD));
    expect([...engine.problems()]).toEqual([]);
  });

  test("holds new access if it is a guardrail", async () => {
    const { a, apply } = await applied(shopWith([DENY]));
    a.inject({ type: "forbidden", kind: "ResourceQuota" });
    expect((await apply(shopWith(STANDARD))).ok).toBe(false);
    expect(usersOf(a)).toBeUndefined();
  });

  test("stays in the copy's marks, so that its objects are still removed later", async () => {
    const { a, apply } = await applied(shopWith([DENY, TEAM]));
    const lift = a.inject({ type: "forbidden", kind: "RoleBinding" });
    expect(outcomes(await apply(shopWith([DENY])))).toEqual({ "shop@a": "none objects-unread" });
    assertNoWrites(a);
    lift();
    await apply(shopWith([DENY]));
    expect(usersOf(a)).toBeUndefined();
  });
});

test("a member that we may read but not write fails each object, and grants nothing", async () => {
  const { a, apply } = oneCluster();
  for (const kind of ["ResourceQuota", "NetworkPolicy"])
    a.inject({ type: "forbidden", kind, operations: ["create"] });
  const { entries } = await apply(MIXED);
  expect(entries).toMatchObject([{ status: "ready" }, { status: "failed" }]);
  expect(entries[1].objects.map(({ reason }) => reason)).toEqual([
    "denied",
    "denied",
    "awaiting-guardrails",
  ]);
});

test("an object that we may not get fails alone, and access still goes", async () => {
  const { a, apply } = await applied(shopWith(STANDARD));
  a.inject({ type: "forbidden", kind: "Secret", operations: ["get"] });
  const { entries } = await apply(shopWith([QUOTA, DENY, TOKEN]));
  expect([entries[0].status, usersOf(a)]).toEqual(["failed", undefined]);
});
