import { InputError, plan } from "namespread";
import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { member, namespace, on, outcomes, overlay, policy } from "../../core/test/builders.ts";
import {
  applied,
  at,
  baseline,
  CANARY,
  copyMarkOf,
  ownerSettings,
  quota,
  running,
  shop,
  staged,
  STAGING,
} from "./rollout-fixtures.ts";
import { MINUTE } from "./simulation.ts";

const [V1, V2, V3] = ["1", "2", "3"].map((v) => shop(v, staged()));
const IN_ORDER = ["01:00:00 patch shop@dev", "01:30:00 patch shop@qa", "01:40:00 patch shop@prod"];

const entryOn = ({ entries }, cluster) => [...entries].find((it) => it.cluster === cluster);

describe("a change passes the stages in order, with one write a copy", () => {
  test("by one apply after another, each of which goes on at the very end of a wait", async () => {
    const { apply, advanceTo, labels, writes } = await applied(V1);
    for (const [time, values] of [
      ["01:00:00", ["2", "1", "1"]],
      ["01:29:59.999", ["2", "1", "1"]],
      ["01:30:00", ["2", "2", "1"]],
      ["01:39:59.999", ["2", "2", "1"]],
      ["01:40:00", ["2", "2", "2"]],
    ]) {
      await advanceTo(time);
      const { ok } = await apply(V2);
      expect({ time, values: labels(), ok }).toEqual({ time, values, ok: time === "01:40:00" });
    }
    expect(writes()).toEqual(IN_ORDER);
  });

  test("by an engine", async () => {
    const { set, engine, clock, writes } = await running(V1);
    await set(V2);
    await clock.run(engine.whenConverged());
    expect(writes()).toEqual(IN_ORDER);
  });

  test("by an engine that is replaced in the middle of each wait", async () => {
    const { start, clock, advanceTo, writes } = await applied(V1);
    for (const end of ["01:15:00", "01:35:00", "02:00:00"]) {
      const engine = await start({ inputs: V2 });
      await advanceTo(end);
      await clock.run(engine.stop());
    }
    expect(writes()).toEqual(IN_ORDER);
  });

  test("by an apply that waits", async () => {
    const { apply, sim } = await applied(V1);
    const report = await apply(V2, { wait: true });
    expect(report.ok).toBe(true);
    expect(Object.values(outcomes(report))).toEqual(Array(3).fill("update outdated"));
    const [dev, qa, prod] = sim.writes;
    expect(sim.writes.map(({ cluster }) => cluster)).toEqual(["dev", "qa", "prod"]);
    expect(Math.floor((qa.time - dev.time) / MINUTE)).toBe(30);
    expect(Math.floor((prod.time - qa.time) / MINUTE)).toBe(10);
  });

  test("by an ensure that waits", async () => {
    const { ensure, labels, clock } = await applied(V1);
    expect(outcomes(await ensure(V2, "shop"))["shop@qa"]).toBe("none rollout-waiting");
    expect((await ensure(V2, "shop", { wait: true })).ok).toBe(true);
    expect(labels()).toEqual(["2", "2", "2"]);
    expect(clock.now()).toBeGreaterThanOrEqual(Date.parse(at("01:40:00")));
  });

  test("by one apply where no stage has a wait, each stage after the last has answered", async () => {
    const rollout = staged({
      stages: [CANARY, STAGING].map(({ name, clusters }) => ({ name, clusters })),
    });
    const { apply, sim, dev, qa, writes } = await applied(shop("1", rollout));
    for (const slow of [dev, qa]) slow.inject({ type: "latency", ms: 1500, operations: ["patch"] });
    expect((await apply(shop("2", rollout))).ok).toBe(true);
    expect(writes()).toHaveLength(3);
    expect(sim.writes.map(({ time }) => time - sim.writes[0].time)).toEqual([0, 1500, 3000]);
  });
});

describe("the wait of a stage", () => {
  test("is never cut short by the marks, which hold whole seconds", async () => {
    const { apply, advanceTo } = await applied(V1);
    await advanceTo("01:00:00.001");
    expect(entryOn(await apply(V2), "qa").rollout.until).toBe(at("01:30:01"));
  });

  test("counts from the last of its clusters", async () => {
    const { apply, advanceTo, dev2, sim } = await applied(V1, ["dev1", "dev2", "dev3", "qa"]);
    dev2.inject({ type: "forbidden", operations: ["patch"] });
    expect(entryOn(await apply(V2), "qa").message).toContain("canary, where dev2 is not ready");
    sim.heal();
    await advanceTo("01:20:00");
    expect(entryOn(await apply(V2), "qa").rollout.until).toBe(at("01:50:00"));
  });

  test("counts from when the objects of a change are there too", async () => {
    const sized = (pods) => shop("1", staged(), baseline([quota(pods)]));
    const { apply, advanceTo, dev, sim, pods } = await applied(sized(1));
    dev.inject({ type: "admission", kind: "ResourceQuota" });
    await apply(sized(2));
    sim.heal();
    await advanceTo("02:00:00");
    expect(entryOn(await apply(sized(2)), "qa").rollout.until).toBe(at("02:30:00"));
    expect(pods()).toEqual(["2", "1", "1"]);
    await apply(sized(2), { wait: true });
    expect(pods()).toEqual(["2", "2", "2"]);
  });

  test("starts again with a second change, and later stages never get the first", async () => {
    const { set, advanceTo, writes, labels } = await running(V1);
    await set(V2);
    await advanceTo("01:20:00");
    await set(V3);
    await advanceTo("03:00:00");
    expect(writes().slice(2)).toEqual(["01:50:00 patch shop@qa", "02:00:00 patch shop@prod"]);
    expect(labels()).toEqual(["3", "3", "3"]);
  });

  test("does not start again when drift is repaired", async () => {
    const { set, advanceTo, dev, labels } = await running(V1);
    await set(V2);
    await advanceTo("01:20:00");
    dev.put("shop", { labels: { v: "edited" } });
    await advanceTo("01:30:00");
    expect(labels()).toEqual(["2", "2", "1"]);
  });

  test("holds every later stage, also past a stage that has no copy", async () => {
    const inputs = (v) => [namespace("shop", { v }), policy("p", on("dev", "prod")), staged()];
    const { apply } = await applied(inputs("1"));
    expect(entryOn(await apply(inputs("2")), "prod").rollout).toEqual({
      stage: "(rest)",
      waitsFor: "canary",
      until: at("01:30:00"),
    });
  });

  test("that ends last is the one that is reported", async () => {
    const { apply, advanceTo } = await applied(V1);
    await apply(V2);
    await advanceTo("01:30:00");
    await apply(V2);
    const withWait = (wait) => shop("2", staged({ stages: [{ ...CANARY, wait }, STAGING] }));
    expect(entryOn(await apply(withWait("41m")), "prod").rollout).toMatchObject({
      waitsFor: "canary",
      until: at("01:41:00"),
    });
    expect(entryOn(await apply(withWait("39m")), "prod").rollout).toMatchObject({
      waitsFor: "staging",
      until: at("01:40:00"),
    });
  });

  test("is over at once when it is shortened in a running engine", async () => {
    const { set, advanceTo, labels } = await running(V1);
    await set(V2);
    await advanceTo("01:05:00");
    await set(shop("2", staged({ stages: [{ ...CANARY, wait: "5m" }, STAGING] })));
    expect(labels()).toEqual(["2", "2", "1"]);
  });

  test("is not needed for a change that only a later stage has", async () => {
    const { apply, writes } = await applied(V1);
    await apply([...V1, overlay("o", { ...on("prod"), labels: { extra: "yes" } })]);
    expect(writes()).toEqual(["01:00:00 patch shop@prod"]);
  });

  test("is each namespace's own", async () => {
    const inputs = (v, other) => shop(v, staged(), namespace("blog", { v: other }));
    const { set, advanceTo, writes } = await running(inputs("1", "1"));
    await set(inputs("2", "1"));
    await advanceTo("01:20:00");
    await set(inputs("2", "2"));
    await advanceTo("03:00:00");
    expect(writes().filter((write) => write.endsWith("@prod"))).toEqual([
      "01:40:00 patch shop@prod",
      "02:00:00 patch blog@prod",
    ]);
  });
});

describe("reverting the inputs", () => {
  test("restores the canary at once, and writes nothing to the stages that never had the change", async () => {
    const { set, advanceTo, writes, labels, engine } = await running(V1);
    await set(V2);
    await advanceTo("01:10:00");
    await set(V1);
    expect(engine.status().converged).toBe(true);
    await advanceTo("03:00:00");
    expect(writes()).toEqual(["01:00:00 patch shop@dev", "01:10:00 patch shop@dev"]);
    expect(labels()).toEqual(["1", "1", "1"]);
  });

  test("is a change like any other for a stage that had it", async () => {
    const { set, advanceTo, writes } = await running(V1);
    await set(V2);
    await advanceTo("01:35:00");
    await set(V1);
    await advanceTo("03:00:00");
    expect(writes().slice(2)).toEqual(["01:35:00 patch shop@dev", "02:05:00 patch shop@qa"]);
  });

  test("undoes a change that the canary took only in part", async () => {
    const inputs = (v) => shop(v, staged(), baseline([quota(v)]));
    const { apply, dev, sim, labels, pods } = await applied(inputs("1"));
    dev.inject({ type: "admission", kind: "ResourceQuota" });
    await apply(inputs("2"));
    sim.heal();
    expect((await apply(inputs("1"))).ok).toBe(true);
    expect([...labels(), ...pods()]).toEqual(Array(6).fill("1"));
    expect(sim.writes.filter(({ cluster }) => cluster !== "dev")).toEqual([]);
  });
});

describe("a canary in trouble", () => {
  const withBlog = (v) => [
    namespace("shop", { v }),
    namespace("blog", { v }),
    policy("shop", { namespaces: { names: ["shop"] } }),
    policy("blog", { namespaces: { names: ["blog"] }, ...on("prod") }),
    staged(),
  ];

  test("holds the later stages for the namespaces that it has, and is named", async () => {
    const { apply, dev } = await applied(withBlog("1"));
    dev.inject({ type: "outage" });
    const report = await apply(withBlog("2"));
    expect(outcomes(report)).toEqual({
      "blog@prod": "update outdated",
      "shop@dev": "none cluster-unread",
      "shop@qa": "none rollout-waiting",
      "shop@prod": "none rollout-waiting",
    });
    const { message, rollout } = entryOn(report, "qa");
    expect(message).toMatch(/^It waits for the stage canary, where dev is not ready\. /);
    expect(rollout).toEqual({ stage: "staging", waitsFor: "canary" });
  });

  test("holds them when it dies during its wait, until it is back", async () => {
    const { set, advanceTo, dev, sim, labels, clock, engine } = await running(V1);
    await set(V2);
    await advanceTo("01:10:00");
    dev.inject({ type: "outage" });
    await advanceTo("03:00:00");
    expect(labels()).toEqual(["2", "1", "1"]);
    sim.heal();
    await clock.run(engine.whenConverged());
    expect(labels()).toEqual(["2", "2", "2"]);
  });

  test("holds them for an apply that waits, too", async () => {
    const { apply, clock, dev, sim, labels } = await applied(V1);
    clock.after(10 * MINUTE, () => dev.inject({ type: "outage" }));
    let before;
    clock.after(60 * MINUTE, () => ((before = labels()), sim.heal()));
    expect((await apply(V2, { wait: true })).ok).toBe(true);
    expect(before).toEqual(["2", "1", "1"]);
    expect(labels()).toEqual(["2", "2", "2"]);
  });

  test("is passed by taking it out of its stage", async () => {
    const { set, advanceTo, dev, labels } = await running(V1);
    dev.inject({ type: "outage" });
    await set(V2);
    await advanceTo("02:00:00");
    await set(shop("2", staged({ stages: [STAGING] })));
    await advanceTo("02:10:00");
    expect(labels()).toEqual(["1", "2", "2"]);
  });

  test("does not count as ready on the old state while its write hangs", async () => {
    const { set, advanceTo, dev, labels, engine } = await running(V1);
    dev.inject({ type: "hang", operations: ["patch"] });
    await set(V2);
    await advanceTo("05:00:00");
    expect(labels()).toEqual(["1", "1", "1"]);
    expect(entryOn(engine.namespace("shop"), "prod").status).toBe("waiting");
  });

  test("holds them while it is slow to be read after a restart", async () => {
    const { start, advanceTo, dev, writes } = await applied(V1);
    dev.inject({ type: "latency", ms: MINUTE, operations: ["list"], times: 1 });
    await start({ inputs: V2 });
    await advanceTo("02:00:00");
    expect(writes()).toEqual([
      "01:01:00 patch shop@dev",
      "01:31:00 patch shop@qa",
      "01:41:00 patch shop@prod",
    ]);
  });

  test("holds them while it is paused", async () => {
    const { apply } = await applied(V1);
    expect(outcomes(await apply([...V2, member("dev", {}, { paused: true })]))).toEqual({
      "shop@dev": "none paused",
      "shop@qa": "none rollout-waiting",
      "shop@prod": "none rollout-waiting",
    });
  });
});

test("a run that is limited to a late stage does not skip the early ones", async () => {
  const { apply, plan, sim } = await applied(V1);
  for (const call of [plan, apply]) {
    const report = await call(V2, { only: { clusters: ["prod"] } });
    expect(outcomes(report)).toEqual({ "shop@prod": "none rollout-waiting" });
  }
  assertNoWrites(sim);
});

test.each([
  ["key", [namespace("shop"), policy("p"), staged(), baseline([quota(1)])]],
  ["object", V1],
])("the %s that an ensure left in place is still dropped stage by stage", async (_, next) => {
  const { ensure, apply, advanceTo, sim } = await applied([...V1, baseline([quota(1)])]);
  await ensure(next, "shop");
  await advanceTo("02:00:00");
  sim.clearLog();
  await ensure(next, "shop");
  assertNoWrites(sim);
  await apply(next, { prune: true });
  expect(new Set(sim.writes.map(({ cluster }) => cluster))).toEqual(new Set(["dev"]));
});

test("a rollout finishes though one member joins and another leaves during a wait", async () => {
  const names = ["dev1", "dev2", "qa1", "qa2", "prod"];
  const inputs = (v, without) => [
    ...shop(v, staged()),
    ...names.filter((name) => name !== without).map((name) => member(name)),
  ];
  const { options, start, advanceTo, labels, qa2 } = await applied(V1, names);
  qa2.remove("shop");
  const adapters = ({ name }) => options.adapters[name];
  const engine = await start({ adapters, inputs: inputs("2", "qa2") });
  await advanceTo("01:10:00");
  await engine.setInputs(inputs("2", "dev2"));
  await advanceTo("01:40:00");
  expect(labels()).toEqual(Array(5).fill("2"));
  expect(engine.status().clusters.map(({ cluster }) => cluster)).not.toContain("dev2");
});

describe("a paused stage", () => {
  const paused = (v) => shop(v, staged({ stages: [CANARY, { ...STAGING, paused: true }] }));

  test("takes no change and holds those after it, until it is unpaused", async () => {
    const { set, advanceTo, engine, writes } = await running(V1);
    await set(paused("2"));
    await advanceTo("02:00:00");
    expect([...engine.problems()]).toMatchObject([
      { cluster: "prod", reason: "rollout-waiting", rollout: { waitsFor: "staging" } },
      { cluster: "qa", reason: "rollout-paused", status: "waiting", rollout: { stage: "staging" } },
    ]);
    expect(entryOn(engine.namespace("shop"), "qa").message).toMatch(/^Its stage staging is paused/);
    await set(V2);
    await advanceTo("03:00:00");
    expect(writes().slice(1)).toEqual(["02:00:00 patch shop@qa", "02:10:00 patch shop@prod"]);
  });

  test("still gets new copies and repairs", async () => {
    const { apply, qa, labels } = await applied(V1);
    qa.put("shop", { labels: { v: "edited" } });
    expect((await apply([...paused("1"), namespace("blog")])).ok).toBe(true);
    expect(labels()).toEqual(["1", "1", "1"]);
    expect(qa.namespace("blog")).toBeDefined();
  });
});

describe("turning stages on and off", () => {
  const OFF = shop("1", ownerSettings({}), baseline([quota(1)]));
  const ON = shop("1", staged(), baseline([quota(1)]));

  test("costs one write of the marks for each copy, and off leaves no trace", async () => {
    const { apply, sim, prod } = await applied(OFF);
    const { labels, annotations } = prod.namespace("shop");
    expect(copyMarkOf(prod.namespace("shop"))).not.toHaveProperty("rollout");
    for (const inputs of [ON, OFF]) {
      sim.clearLog();
      expect((await apply(inputs)).ok).toBe(true);
      await apply(inputs);
      expect(sim.writes.map(({ sent }) => Object.keys(sent.annotations))).toEqual(
        Array(3).fill(["namespread.dev/copy"]),
      );
      expect(prod.namespace("shop").labels).toEqual(labels);
    }
    expect(prod.namespace("shop").annotations).toEqual(annotations);
  });

  test("on, together with a change, stages that change", async () => {
    const { set, advanceTo, writes } = await running(shop("1", ownerSettings({})));
    await set(V2);
    await advanceTo("03:00:00");
    expect(writes()).toEqual(IN_ORDER);
  });

  test("off lets a held change go at once", async () => {
    const { set, labels } = await running(V1);
    await set(V2);
    await set(shop("2", ownerSettings({})));
    expect(labels()).toEqual(["2", "2", "2"]);
  });

  test("an ensure that knows of no stages keeps their marks", async () => {
    const { ensure, sim } = await applied(V1);
    await ensure(shop("1"), "shop", { owner: "team" });
    assertNoWrites(sim);
  });
});

describe("where a change is", () => {
  const WAITING = {
    cluster: "qa",
    action: "none",
    status: "waiting",
    reason: "rollout-waiting",
    message: expect.stringContaining(`It waits for the stage canary until ${at("01:30:00")}.`),
    changes: [{ field: "labels", key: "v", from: "1", to: "2" }],
    rollout: { stage: "staging", waitsFor: "canary", until: at("01:30:00") },
  };

  test("shows alike in a plan, a server's plan, an explanation and the apply that follows", async () => {
    const { plan, explain, apply, sim } = await applied(V1);
    const previews = [await plan(V2), await plan(V2, { server: true }), await explain(V2, "shop")];
    assertNoWrites(sim);
    for (const report of [...previews, await apply(V2)]) {
      expect(entryOn(report, "dev").action).toBe("update");
      expect(entryOn(report, "qa")).toMatchObject(WAITING);
      expect(entryOn(report, "prod").rollout).toEqual({ stage: "(rest)", waitsFor: "staging" });
    }
  });

  test("shows in the pure plan, by its `now`", async () => {
    const { apply, sim } = await applied(V1);
    await apply(V2);
    const listed = sim.clusters.map(async (cluster) => [cluster.name, await cluster.list()]);
    const clusters = Object.fromEntries(await Promise.all(listed));
    const end = Date.parse(at("01:30:00"));
    expect(entryOn(plan(V2, { clusters }), "qa")).toMatchObject(WAITING);
    expect(entryOn(plan(V2, { clusters, now: end - 1 }), "qa")).toMatchObject(WAITING);
    expect(entryOn(plan(V2, { clusters, now: end }), "qa").action).toBe("update");
  });

  test("shows in an engine's status", async () => {
    const { set, engine } = await running(V1);
    await set(V2);
    expect(engine.status()).toMatchObject({
      converged: false,
      copies: { ready: 1, waiting: 2 },
      reasons: { "rollout-waiting": 2 },
    });
    for (const view of [engine.namespace("shop"), engine.explain("shop")])
      expect(entryOn(view, "qa")).toMatchObject(WAITING);
  });

  test("shows in get, from the marks alone", async () => {
    const { apply, get } = await applied(V1);
    await apply(V2);
    const [dev, prod, qa] = (await get()).copies.map(({ rollout }) => rollout);
    expect(dev.changedAt).toBe(at("01:00:00"));
    expect(qa.digest).toBe(prod.digest);
    expect(qa.digest).not.toBe(dev.digest);
  });
});

describe("stages in the inputs", () => {
  test("a cluster is in the first that selects it", async () => {
    const rollout = staged({ stages: [CANARY, { name: "all", clusters: {} }] });
    const { apply, labels } = await applied(shop("1", rollout));
    expect(entryOn(await apply(shop("2", rollout)), "prod").rollout.stage).toBe("all");
    expect(labels()).toEqual(["2", "1", "1"]);
  });

  test("one that selects no member is a warning, and holds nothing", async () => {
    const { apply } = await applied(V1, ["qa", "prod"]);
    const report = await apply(V2);
    expect(entryOn(report, "qa").action).toBe("update");
    expect(report.diagnostics).toMatchObject([
      { severity: "warning", message: expect.stringContaining("canary") },
    ]);
  });

  test.each(["30", "soon", "-5m"])("a wait of %j is an error with its place", async (wait) => {
    const { apply } = await applied(V1);
    const error = await apply(shop("2", staged({ stages: [{ ...CANARY, wait }] }))).catch((e) => e);
    expect(error).toBeInstanceOf(InputError);
    expect(error.diagnostics).toMatchObject([{ field: "spec.rollout.stages[0].wait" }]);
  });
});
