/** Whose a copy's marks are: clones, restores, renamed and swapped members, and pinned identities. */

import { describe, expect, test } from "vitest";
import { member, namespace, namespaces, on, outcomes } from "../../../core/test/builders.ts";
import { marksOf, MINUTE } from "../simulation.ts";
import { COPY, deleting, errorsOf, KEEP, only, restore, SHOP, world } from "./world.ts";

const copyMarkOf = ({ annotations }) => JSON.parse(annotations[COPY]);

test("a new copy's marks name the namespace, the cluster and the member", async () => {
  const { a, apply } = world(["a"]);
  await apply([SHOP, deleting()]);
  expect(copyMarkOf(a.namespace("shop"))).toMatchObject({
    name: "shop",
    cluster: a.clusterId,
    member: "a",
  });
});

describe.each([
  ["cloned under another name", "shop-debug", "a"],
  ["restored on another member", "shop", "b"],
])("a namespace that is %s", (_, name, cluster) => {
  const inputs = [KEEP, SHOP, deleting(on("a"))];
  const id = `${name}@${cluster}`;

  async function cloned() {
    const fleet = world();
    await fleet.apply(inputs);
    restore(fleet.a.namespace("shop"), fleet.sim.cluster(cluster), name);
    fleet.sim.clearLog();
    return fleet;
  }

  test("is kept, and deleted only by remove with adopted", async () => {
    const { apply, prune, remove, writes, deletes } = await cloned();
    const report = await apply(inputs);
    expect(writes()).toEqual([]);
    expect(outcomes(report)[id]).toBe("none adopted");
    expect(outcomes(await prune(inputs, [name]))[id]).toBe("none adopted");
    const there = { only: { clusters: [cluster] } };
    expect(outcomes(await remove([name], there))[id]).toBe("none adopted");
    await remove([name], { ...there, adopted: true });
    expect(deletes()).toEqual([id]);
  });

  test("is kept by a running engine", async () => {
    const { a, sim, start, clock, deletes } = world();
    await start({ inputs });
    restore(a.namespace("shop"), sim.cluster(cluster), name);
    await clock.advance(20 * MINUTE);
    expect(deletes()).toEqual([]);
  });

  test("is kept up where it is wanted, and still kept afterwards", async () => {
    const { sim, apply, deletes } = await cloned();
    const wanted = namespace(name, { tier: "gold" });
    const others = inputs.filter(({ metadata }) => metadata.name !== name);
    await apply([...others, wanted, deleting({ ...only(name), ...on(cluster) }, "q")]);
    const copy = sim.cluster(cluster).namespace(name);
    expect([copy.labels.tier, marksOf(copy).origin]).toEqual(["gold", "adopted"]);
    await apply([KEEP, deleting()]);
    expect(deletes()).not.toContain(id);
  });
});

test.each(["a", "b"])("a restore elsewhere does not take a pick away from %s", async (home) => {
  const { sim, apply, deletes } = world();
  await apply([KEEP, SHOP, deleting(on(home))]);
  restore(sim.cluster(home).namespace("shop"), sim.cluster(home === "a" ? "b" : "a"));
  await apply([KEEP, SHOP, deleting({ pick: { count: 1 } })]);
  expect(deletes()).toEqual([]);
});

test("a whole cluster that is restored into a new one loses nothing", async () => {
  const { a, b, apply, options, deletes } = world();
  options.adapters = { prod: a };
  await apply([KEEP, SHOP, deleting()]);
  for (const name of ["keep", "shop"]) restore(a.namespace(name), b);
  options.adapters = { prod: b };
  const report = await apply([KEEP, deleting()]);
  expect(deletes()).toEqual([]);
  expect([report.ok, outcomes(report)["shop@prod"]]).toEqual([true, "none adopted"]);
});

describe("a renamed member", () => {
  test.each(["apply", "an engine"])("has its new name recorded by %s", async (who) => {
    const { a, apply, start, options, sim, writes } = world(["a"]);
    await apply([KEEP, SHOP, namespace("old"), deleting()]);
    options.adapters = { renamed: a };
    sim.clearLog();
    const inputs = [KEEP, SHOP, deleting()];
    await (who === "apply" ? apply(inputs) : start({ inputs }));
    expect(writes()).toEqual(["delete old@a", "patch keep@a", "patch shop@a"]);
    expect(copyMarkOf(a.namespace("shop")).member).toBe("renamed");
    expect(marksOf(a.namespace("shop")).origin).toBe("created");
  });

  test("may pass its old name on to another cluster afterwards", async () => {
    const { a, b, apply, options, where } = world();
    const inputs = [KEEP, SHOP, deleting()];
    for (const adapters of [{ prod: a }, { old: a }, { old: a, prod: b }]) {
      options.adapters = adapters;
      expect((await apply(inputs)).ok).toBe(true);
    }
    expect(where("shop")).toEqual(["a", "b"]);
  });

  test("looks swapped if its name is passed on in the same step", async () => {
    const { a, b, apply, options, sim, writes } = world();
    options.adapters = { prod: a };
    await apply([KEEP, SHOP, deleting()]);
    sim.clearLog();
    options.adapters = { old: a, prod: b };
    expect(errorsOf(await apply([KEEP, SHOP, deleting()]))).toContain("swapped");
    expect(writes()).toEqual([]);
  });
});

describe("two members whose clusters are swapped", () => {
  const inputs = [
    SHOP,
    namespace("lab"),
    deleting({ ...only("shop"), ...on("prod") }),
    deleting({ ...only("lab"), ...on("dev") }, "q"),
  ];

  async function swapped(given = inputs) {
    const fleet = world(["a", "b", "c"]);
    const [a, b, c] = fleet.sim.clusters;
    fleet.options.adapters = { prod: a, dev: b, other: c };
    await fleet.apply(given);
    fleet.options.adapters = { prod: b, dev: a, other: c };
    fleet.sim.clearLog();
    return fleet;
  }

  test("get no write, and an error names both", async () => {
    const { apply, plan, writes } = await swapped();
    const report = await apply(inputs);
    expect(writes()).toEqual([]);
    expect(report.ok).toBe(false);
    expect(errorsOf(report)).toMatch(/prod.*dev|dev.*prod/);
    expect(outcomes(await plan(inputs))).toEqual(outcomes(report));
  });

  test.each([
    ["an engine", ({ start }) => start({ inputs })],
    ["prune", ({ prune }) => prune(inputs, ["shop", "lab"])],
    ["ensure", ({ ensure }) => ensure(inputs, "shop")],
    ["an apply to one of them", ({ apply }) => apply(inputs, { only: { clusters: ["prod"] } })],
  ])("get no write from %s", async (_, act) => {
    const fleet = await swapped();
    await act(fleet);
    expect(fleet.writes()).toEqual([]);
  });

  test.each(["a", "b"])("get no write where only one has copies, and %s is slow", async (slow) => {
    const given = [SHOP, deleting(on("prod"))];
    const { apply, sim, writes } = await swapped(given);
    sim.cluster(slow).inject({ type: "latency", ms: 100 });
    await apply(given);
    expect(writes()).toEqual([]);
  });

  test("stop no other member", async () => {
    const { apply, writes } = await swapped();
    await apply([...inputs, KEEP, deleting(only("keep"), "r")]);
    expect(writes()).toEqual(["create keep@c"]);
  });

  test("are written once spec.id says that it is meant", async () => {
    const { a, b, apply, where } = await swapped();
    const pins = [member("prod", {}, { id: b.clusterId }), member("dev", {}, { id: a.clusterId })];
    expect((await apply([...inputs, ...pins])).ok).toBe(true);
    expect([where("shop"), where("lab")]).toEqual([["b"], ["a"]]);
  });
});

test("one copy that names another member is no sign of a swap", async () => {
  const { a, apply } = world();
  const inputs = [...namespaces(3), deleting()];
  await apply(inputs);
  const mark = { ...copyMarkOf(a.namespace("ns-0")), member: "b" };
  a.put("ns-0", { annotations: { [COPY]: JSON.stringify(mark) } });
  expect((await apply(inputs)).ok).toBe(true);
  expect(copyMarkOf(a.namespace("ns-0")).member).toBe("a");
});

describe("spec.id", () => {
  test.each([
    ["apply", ({ apply }, inputs) => apply(inputs)],
    ["ensure", ({ ensure }, inputs) => ensure(inputs, "shop")],
    ["an engine", ({ start }, inputs) => start({ inputs })],
  ])("keeps %s off a member that is another cluster, and off no other", async (_, act) => {
    const fleet = world();
    const pins = [member("a", {}, { id: "other" }), member("b", {}, { id: fleet.b.clusterId })];
    await act(fleet, [...pins, SHOP, deleting()]);
    expect(fleet.writes()).toEqual(["create shop@b"]);
  });

  test("keeps remove and release off it too, and the error gives both identities", async () => {
    const { a, apply, remove, release, sim, writes } = world(["a"]);
    await apply([SHOP, deleting()]);
    sim.clearLog();
    const members = [member("a", {}, { id: "expected" })];
    for (const report of [
      await remove(["shop"], { members }),
      await release(["shop"], { members }),
    ])
      expect(errorsOf(report)).toMatch(new RegExp(`${a.clusterId}.*expected`));
    expect(writes()).toEqual([]);
  });

  test("is written by import", async () => {
    const { a, importFleet } = world(["a"]);
    a.put("shop");
    const { manifests } = await importFleet();
    expect(manifests.find(({ kind }) => kind === "MemberCluster").spec.id).toBe(a.clusterId);
  });
});

describe("an address that leads to another cluster after a reconnect", () => {
  const inputs = (spec: object) => [
    member("prod", {}, spec),
    member("dev"),
    SHOP,
    namespace("lab"),
    deleting({ ...only("shop", "blog"), ...on("prod") }),
    deleting({ ...only("lab"), ...on("dev") }, "q"),
  ];

  test.each([
    ["another member's", "b", () => ({})],
    ["one that spec.id rules out", "c", ({ a }) => ({ id: a.clusterId })],
  ])("gets no write: %s", async (_, next, spec) => {
    const fleet = world(["a", "b", "c"]);
    const { a, b, sim, clock } = fleet;
    let target = a;
    const prod = Object.fromEntries(
      ["list", "get", "watch", "create", "patch", "delete"].map((method) => [
        method,
        (...args) => target[method](...args),
      ]),
    );
    const engine = await fleet.start({ adapters: { prod, dev: b }, inputs: inputs(spec(fleet)) });
    sim.clearLog();
    target = sim.cluster(next);
    a.inject({ type: "outage" });
    await clock.advance(MINUTE);
    await fleet.settle(engine.put(namespace("blog")));
    expect(fleet.writes()).toEqual([]);
    expect(engine.status().converged).toBe(false);
  });
});

describe("a copy with the marks of release 0.1.0 alone", () => {
  async function placedByOldRelease(spec = {}) {
    const fleet = world(["a"]);
    await fleet.apply([KEEP, SHOP, deleting(spec)]);
    fleet.a.put("shop", { annotations: { [COPY]: null } });
    fleet.sim.clearLog();
    return fleet;
  }

  test.each(["IfEmpty", "Always"])("is completed at once with deletion: %s", async (deletion) => {
    const { apply, writes, deletes } = await placedByOldRelease({ deletion });
    await apply([KEEP, SHOP, deleting({ deletion })]);
    expect(writes()).toEqual(["patch shop@a"]);
    await apply([KEEP, deleting({ deletion })]);
    expect(deletes()).toEqual(["shop@a"]);
  });

  test("is completed only with its next real write with deletion: Never", async () => {
    const rule = deleting({ deletion: "Never" });
    const { a, apply, writes } = await placedByOldRelease({ deletion: "Never" });
    await apply([KEEP, SHOP, rule]);
    expect(writes()).toEqual([]);
    await apply([KEEP, namespace("shop", { tier: "gold" }), rule]);
    expect([writes(), copyMarkOf(a.namespace("shop")).name]).toEqual([["patch shop@a"], "shop"]);
  });

  test.each([
    ["prune", ({ prune }) => prune([KEEP, deleting()], ["shop"])],
    ["remove", ({ remove }) => remove(["shop"])],
  ])("is not pruned once it is unwanted, and %s deletes it by name", async (_, act) => {
    const fleet = await placedByOldRelease();
    const report = await fleet.apply([KEEP, deleting()]);
    await fleet.start({ inputs: [KEEP, deleting()] });
    expect([fleet.writes(), outcomes(report)["shop@a"]]).toEqual([[], "none unverified"]);
    await act(fleet);
    expect(fleet.deletes()).toEqual(["shop@a"]);
  });
});
