import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { binding, configMap, DENY, QUOTA, quota } from "../../../core/test/baselines/samples.ts";
import { MINUTE } from "../simulation.ts";
import {
  applied,
  id,
  objectOutcomes,
  oneCluster,
  running,
  shopWith,
  STANDARD,
  takeWrites,
  tenants,
  usersOf,
} from "./tenants.ts";

const POLICY = id("NetworkPolicy/deny");
const OPEN = { spec: { ingress: [{}] } };
const subjects = (...names) => ({ subjects: names.map((name) => ({ kind: "User", name })) });
const open = (a) => a.putObject({ ...POLICY, body: OPEN }, { manager: "kubectl-edit" });

const DRIFTS = [
  ["an opened default-deny", open, "patch NetworkPolicy/deny"],
  [
    "an added subject",
    (a) => a.putObject({ ...id("RoleBinding/team"), body: subjects("ann", "bob", "eve") }),
    "patch RoleBinding/team",
  ],
  [
    "a deleted quota",
    (a) => a.removeObject("shop", id("ResourceQuota/tenant")),
    "create ResourceQuota/tenant",
  ],
  [
    "a policy that was opened and lost our label",
    (a) => a.putObject({ ...POLICY, labels: { "namespread.dev/managed": null }, body: OPEN }),
    "patch NetworkPolicy/deny",
  ],
];

const contents = (a) =>
  ["ResourceQuota", "NetworkPolicy", "RoleBinding"].flatMap((kind) =>
    a.objectsOfKind(kind, "shop").map(({ labels, body }) => ({ labels, body })),
  );

describe.each(DRIFTS)("%s", (_, meddle, repair) => {
  test("is undone by apply, with one write", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    const before = contents(a);
    meddle(a);
    await apply(shopWith(STANDARD));
    expect(takeWrites(a)).toEqual([repair]);
    expect(contents(a)).toEqual(before);
  });

  test("is undone by an engine, with one write", async () => {
    const { a, settle, heard } = await running(shopWith(STANDARD));
    const before = contents(a);
    meddle(a);
    await settle(100);
    expect(takeWrites(a)).toEqual([repair]);
    expect(contents(a)).toEqual(before);
    expect(heard("repaired")).toHaveLength(1);
  });

  test("is undone by an engine whose watch missed it", async () => {
    const world = oneCluster();
    world.a.inject({ type: "silent-watch" });
    const { a, settle } = await running(shopWith(STANDARD), {}, world);
    const before = contents(a);
    meddle(a);
    await settle(11 * MINUTE);
    expect(takeWrites(a)).toEqual([repair]);
    expect(contents(a)).toEqual(before);
  });

  test("is undone while its baseline is invalid", async () => {
    const { a, engine, settle } = await running(shopWith(STANDARD));
    await expect(
      engine.put(tenants([quota("tenant", { spec: { hard: { pods: "ten" } } })])),
    ).rejects.toThrow("ten");
    await settle();
    meddle(a);
    await settle();
    expect(takeWrites(a)).toEqual([repair]);
  });
});

test("a repair names who made the change", async () => {
  const { a, settle, heard } = await running(shopWith(STANDARD));
  open(a);
  await settle();
  expect(heard("repaired")).toMatchObject([[{ objects: [{ name: "deny" }] }, "kubectl-edit"]]);
});

test("a namespace that is deleted comes back with its objects, the binding last", async () => {
  const { a, settle } = await running(shopWith(STANDARD));
  a.terminate("shop");
  await settle(MINUTE);
  expect(takeWrites(a)).toEqual([
    "create shop",
    "create ResourceQuota/tenant",
    "create NetworkPolicy/deny",
    "create RoleBinding/team",
  ]);
});

test("an engine at rest writes nothing, and neither does the next one", async () => {
  const first = await running(shopWith(STANDARD));
  await first.settle(30 * MINUTE);
  assertNoWrites(first.a);
  await first.clock.run(first.engine.stop());
  const { firstRequests } = await running(shopWith(STANDARD), {}, first);
  expect(firstRequests.filter(({ sent }) => sent)).toEqual([]);
});

test("of a ConfigMap we own just the entries that we wrote", async () => {
  const settings = (data) => shopWith([configMap("settings", { data })]);
  const { a, change, settle } = await running(settings({ kept: "1", dropped: "2" }));
  const SETTINGS = id("ConfigMap/settings");
  a.putObject({ ...SETTINGS, labels: { theirs: "x" }, body: { data: { theirs: "3" } } });
  await settle();
  assertNoWrites(a);
  a.putObject({ ...SETTINGS, body: { data: { kept: "edited" } } });
  await change(settings({ kept: "1" }));
  expect(a.object(SETTINGS).body.data).toEqual({ kept: "1", theirs: "3" });
  expect(a.object(SETTINGS).labels.theirs).toBe("x");
});

test("an update carries the version that was judged, so a rival's key survives", async () => {
  const settings = (value) => shopWith([configMap("settings", { data: { ours: value } })]);
  const { a, apply } = await applied(settings("1"));
  a.addRival({ action: "relabel", kind: "ConfigMap", body: { data: { theirs: "3" } }, times: 1 });
  await apply(settings("2"));
  expect(takeWrites(a)).toEqual(["patch ConfigMap/settings: conflict", "patch ConfigMap/settings"]);
  expect(a.object(id("ConfigMap/settings")).body.data).toEqual({ ours: "2", theirs: "3" });
});

describe("a contested object", () => {
  async function contested() {
    const world = await running(shopWith(STANDARD));
    const lift = world.a.addRival({ action: "revert", kind: "NetworkPolicy", body: OPEN });
    open(world.a);
    await world.settle(10 * MINUTE);
    return { ...world, lift };
  }

  test("is reported, repaired less and less often, and shut once the rival stops", async () => {
    const { a, engine, heard, lift, settle } = await contested();
    expect(a.writes.length).toBeLessThan(15);
    expect(heard("contested").length).toBeGreaterThan(0);
    expect(objectOutcomes([...engine.problems()][0])["NetworkPolicy/deny"]).toMatch(/contested$/);
    lift();
    await settle(6 * MINUTE);
    expect(a.object(POLICY).body.spec.ingress).toBeUndefined();
    expect([...engine.problems()]).toEqual([]);
  });

  test("delays neither the repair of another object nor a revocation", async () => {
    const { a, settle, change } = await contested();
    a.removeObject("shop", id("ResourceQuota/tenant"));
    await settle(100);
    expect(a.object(id("ResourceQuota/tenant"))).toBeDefined();
    await change(shopWith([QUOTA, DENY, binding("team", ["ann"])]));
    expect(usersOf(a)).toEqual(["ann"]);
  });

  test("that a webhook rewrites ends an apply, and no access is granted", async () => {
    const { a, apply } = oneCluster();
    a.inject({
      type: "rewrite",
      kind: "NetworkPolicy",
      body: { spec: { podSelector: {}, ingress: [{}] } },
    });
    const { ok, entries } = await apply(shopWith(STANDARD));
    expect([ok, usersOf(a)]).toEqual([false, undefined]);
    expect(entries[0].objects[1]).toMatchObject({ name: "deny", reason: "contested" });
    expect(a.writes.length).toBeLessThan(6);
  });

  test("that a webhook rewrites lets no access through an engine's retries either", async () => {
    const world = oneCluster();
    world.a.inject({
      type: "rewrite",
      kind: "NetworkPolicy",
      body: { spec: { podSelector: {}, ingress: [{}] } },
    });
    const { a, settle } = await running(shopWith(STANDARD), {}, world);
    await settle(30 * MINUTE);
    expect(usersOf(a)).toBeUndefined();
    expect(a.writes.length).toBeLessThan(20);
  });
});
