/** What holds the writes of objects, and what must not. */

import { once } from "node:events";
import { VirtualClock, assertConverged, assertNoWrites, simulateFleet } from "namespread/testkit";
import { Engine } from "namespread/adapters";
import { describe, expect, test } from "vitest";
import { account, binding, DENY, QUOTA, quota } from "../../../core/test/baselines/samples.ts";
import { namespace, namespaces, outcomes, policy } from "../../../core/test/builders.ts";
import { MINUTE } from "../simulation.ts";
import {
  applied,
  id,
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

const ANN = binding("team", ["ann"]);
const INVALID = tenants([quota("tenant", { spec: { hard: { pods: "ten" } } })]);

test("a paused policy holds every write of an object, and the report shows what differs", async () => {
  const { a, apply } = await applied(shopWith(STANDARD));
  const { entries } = await apply(shopWith([DENY, ANN], { paused: true }), PRUNE);
  expect(entries).toMatchObject([{ reason: "paused" }]);
  expect(entries[0].objects).toContainEqual(
    expect.objectContaining({
      name: "team",
      status: "waiting",
      changes: [expect.objectContaining({ path: "subjects" })],
    }),
  );
  assertNoWrites(a);
});

test("an engine that starts on an invalid baseline removes nothing, even after drift", async () => {
  const world = await applied(shopWith(STANDARD));
  const source = {
    async run(sink, { signal }) {
      await sink.setInputs([SHOP, policy("p"), INVALID]);
      await once(signal, "abort");
    },
  };
  const { a, engine, settle } = await running(undefined, { source, ...PRUNE }, world);
  expect(engine.status().invalid).toHaveLength(1);
  a.putObject({ ...id("NetworkPolicy/deny"), labels: { edited: "yes" } });
  a.put("shop", { labels: { tier: "edited" } });
  await settle(10 * MINUTE);
  expect(
    ["ResourceQuota", "NetworkPolicy", "RoleBinding"].map((kind) => a.objectsOfKind(kind).length),
  ).toEqual([1, 1, 1]);
  assertNoWrites(a);
});

test("drift under a freeze lets through no change that the freeze holds", async () => {
  const { a, engine, settle } = await running(shopWith(STANDARD), PRUNE);
  await expect(
    engine.put({ ...policy("other"), spec: { namespaces: {}, clusters: "all" } }),
  ).rejects.toThrow("clusters");
  await engine.put(tenants([DENY, binding("team", ["ann", "bob", "eve"])]));
  await settle();
  assertNoWrites(a);
  a.removeObject("shop", id("NetworkPolicy/deny"));
  await settle();
  expect(usersOf(a)).toEqual(["ann", "bob"]);
  expect(a.object(id("ResourceQuota/tenant"))).toBeDefined();
});

describe("a namespace whose own write is refused", () => {
  test("still loses a subject", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    a.inject({ type: "admission", kind: "Namespace" });
    const report = await apply([
      namespace("shop", { tier: "other" }),
      policy("p"),
      tenants([QUOTA, DENY, ANN]),
    ]);
    expect([report.ok, usersOf(a)]).toEqual([false, ["ann"]]);
  });

  test("gets no object of a kind that its marks do not list, and so no new access", async () => {
    const { a, apply } = await applied(shopWith([ANN]));
    a.inject({ type: "admission", kind: "Namespace" });
    const { entries } = await apply(shopWith([QUOTA, TEAM]));
    expect(entries).toMatchObject([{ status: "failed" }]);
    expect([a.objectsOfKind("ResourceQuota"), usersOf(a)]).toEqual([[], ["ann"]]);
  });
});

test("rights that an engine loses later fail just the copies that need them", async () => {
  const rules = [policy("p"), tenants(STANDARD, { namespaces: { names: ["shop"] } })];
  const { a, engine, settle, change } = await running([SHOP, ...rules]);
  a.inject({ type: "forbidden", kind: "ResourceQuota" });
  await settle(6 * MINUTE);
  await change([
    SHOP,
    namespace("plain"),
    policy("p"),
    tenants([QUOTA, DENY, ANN], { namespaces: { names: ["shop"] } }),
  ]);
  expect([a.namespace("plain")?.name, usersOf(a)]).toEqual(["plain", ["ann"]]);
  expect(outcomes({ entries: engine.problems() })).toEqual({ "shop@a": "none objects-unread" });
  expect(engine.status().clusters).toMatchObject([{ state: "connected" }]);

  a.removeObject("shop", id("ResourceQuota/tenant"));
  a.heal();
  await settle(MINUTE);
  expect([a.objectsOfKind("ResourceQuota").length, [...engine.problems()]]).toEqual([1, []]);
});

test("the account default is joined when Kubernetes creates it just before we do", async () => {
  const { a, apply } = await applied(shopWith([]));
  a.removeObject("shop", id("ServiceAccount/default"));
  a.addRival({ action: "create", kind: "ServiceAccount", body: {} });
  const { ok } = await apply(
    shopWith([account("default", { imagePullSecrets: [{ name: "registry" }] })]),
  );
  expect([ok, takeWrites(a).at(-1)]).toEqual([true, "patch ServiceAccount/default"]);
});

test("an engine removes a namespace that holds just its baseline", async () => {
  const { clock, engine } = await running(shopWith(STANDARD, { deletion: "IfEmpty" }));
  await engine.delete(SHOP);
  expect(outcomes(await clock.run(engine.remove("shop")))).toEqual({
    "shop@a": "delete delete-requested",
  });
});

test.each([1, 2, 3, 4, 5])(
  "under chaos %i no binding precedes its guardrails, and an engine converges",
  async (seed) => {
    const clock = new VirtualClock({ seed });
    const sim = simulateFleet(2, { clock });
    const early = [];
    sim.onWrite(({ cluster, kind, namespace, operation }) => {
      if (kind !== "RoleBinding" || operation !== "create") return;
      const has = (object) => sim.cluster(cluster).object(id(object, namespace));
      if (!has("ResourceQuota/tenant") || !has("NetworkPolicy/deny")) early.push(namespace);
    });
    sim.injectChaos({ probability: 0.1 });
    const version = (objects) => [...sim.members, ...namespaces(10), policy("p"), tenants(objects)];
    const engine = new Engine({ adapters: sim.adapters, clock, inputs: version(STANDARD) });
    await engine.start();
    await clock.advance(MINUTE);
    const last = version([QUOTA, DENY, binding("team", ["eve"], "view")]);
    await engine.setInputs(last);
    await clock.advance(MINUTE);
    sim.heal();
    await clock.advance(11 * MINUTE);
    await clock.run(engine.stop());
    expect(early).toEqual([]);
    assertConverged(sim, last);
  },
);
