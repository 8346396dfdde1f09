import { explain, InputError, place, plan } from "namespread";
import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test, vi } from "vitest";
import { member, namespace, namespaces, outcomes, policy } from "../../core/test/builders.ts";
import { applied, ownerSettings, running, shop, staged } from "./rollout-fixtures.ts";
import { MINUTE, simulation } from "./simulation.ts";

const OWNER = "namespread.dev/owner";
const P = policy("p", { deletion: "IfEmpty", gracePeriod: "0s" });
const [X, Y] = [namespace("x"), namespace("y")];

const codes = ({ diagnostics }) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);

describe("the owner", () => {
  const [red, blue] = ["red", "blue"].map((name) => ownerSettings({}, name));

  test.each([
    ["the only OwnerSettings", [red], undefined, "red", []],
    ["the option, among several", [red, blue], "blue", "blue", []],
    ["the option, without settings", [red], "green", "green", ["warning settings-unused"]],
    ["the default, with several", [red, blue], undefined, "default", ["warning settings-unused"]],
    ["the default, with none", [], undefined, "default", []],
  ])("is %s", async (_, settings, owner, expected, diagnostics) => {
    const { apply, a } = simulation();
    expect(codes(await apply([X, P, ...settings], { owner }))).toEqual(diagnostics);
    expect(a.namespace("x").labels[OWNER]).toBe(expected);
  });

  test("that has no settings is told whose there are", () => {
    const { diagnostics } = plan([X, P, member("a"), red, blue]);
    expect(diagnostics[0].message).toMatch(/blue.*red, but none for the owner default\./);
  });

  test("of the inputs holds for ensure, remove and release too", async () => {
    const { ensure, remove, release, a } = simulation(["a"]);
    for (const given of [X, Y]) await ensure([P, red], given);
    expect(a.namespace("x").labels[OWNER]).toBe("red");
    expect(outcomes(await remove(["x"], { members: [red] }))["x@a"]).toMatch(/^delete/);
    expect(outcomes(await release(["y"], { members: [red] }))["y@a"]).toMatch(/^update/);
  });
});

describe("each setting acts as its option does", () => {
  const dropping = async (spec, before, after, options) => {
    const world = await applied([...before, P, ownerSettings({})], ["a"]);
    world.a.addObject("y", { group: "", kind: "ConfigMap", name: "ca-bundle" });
    const report = await world.apply([...after, P, ownerSettings(spec)], options);
    return { ...world, report };
  };
  const IGNORED = { prune: true, ignoreContents: ["ConfigMap/ca-bundle"] };

  test.each([
    [{}, "none orphaned"],
    [{ prune: true }, "none not-empty"],
    [IGNORED, "delete prunable"],
    [{ ...IGNORED, maxDeletions: 0 }, "none over-budget"],
    [{ ...IGNORED, exclude: ["y*"] }, "none reserved"],
  ])("%j", async (spec, outcome) => {
    const { report } = await dropping(spec, [X, Y], [X]);
    expect(outcomes(report)["y@a"]).toBe(outcome);
  });

  test("maxDeletions lifts the budget to just that many", async () => {
    const all = [X, Y, ...namespaces(29)];
    for (const maxDeletions of [29, 30]) {
      const { deletes } = await dropping({ ...IGNORED, maxDeletions }, all, [X]);
      expect(deletes()).toHaveLength(maxDeletions === 30 ? 30 : 0);
    }
  });

  test("an option wins, and the report names the setting that it overrides", async () => {
    const options = { prune: false, ignoreContents: IGNORED.ignoreContents, maxDeletions: 5 };
    const { report } = await dropping(IGNORED, [X, Y], [X], options);
    expect(outcomes(report)["y@a"]).toBe("none orphaned");
    expect(report.ok).toBe(true);
    expect(report.diagnostics).toMatchObject([
      {
        severity: "warning",
        code: "setting-overridden",
        field: "spec.prune",
        message: expect.stringContaining("`prune`"),
      },
    ]);
  });

  test("an option that is undefined overrides nothing", async () => {
    const { report, deletes } = await dropping(IGNORED, [X, Y], [X], { prune: undefined });
    expect(codes(report)).toEqual([]);
    expect(deletes()).toEqual(["y@a"]);
  });

  test("a fleet's own option overrides as a call's does, also in ensure", async () => {
    const { apply, ensure, labels } = await applied(shop("1", staged()), undefined, {
      rollout: {},
    });
    for (const report of [
      await ensure(shop("2", staged()), "shop"),
      await apply(shop("2", staged())),
    ])
      expect(codes(report)).toEqual(["warning setting-overridden"]);
    expect(labels()).toEqual(["2", "2", "2"]);
  });

  test("another owner's count for nothing", async () => {
    const { apply, sim } = await applied([X, Y, P], ["a"], { owner: "team" });
    await apply([X, P, ownerSettings({}), ownerSettings({ prune: true }, "other")]);
    assertNoWrites(sim);
  });

  test("in the pure functions too", () => {
    const inputs = [X, namespace("vendor-a"), member("a")];
    const settings = ownerSettings({ autoPropagate: {}, exclude: ["vendor-*"] });
    expect(place([...inputs, settings])).toMatchObject([
      { namespace: "vendor-a", clusters: [] },
      { namespace: "x", clusters: ["a"] },
    ]);
    expect(outcomes(plan([...inputs, settings]))).toEqual({ "x@a": "create missing" });
    expect(explain([...inputs, settings], "x").reason).toBe("auto-propagated");
    const off = plan([...inputs, settings], { autoPropagate: false });
    expect(off.entries).toEqual([]);
    expect(codes(off)).toContain("warning setting-overridden");
  });

  test("a misspelt one is refused with its place", () => {
    expect(() => plan([ownerSettings({ maxDeletion: 3 })])).toThrow(InputError);
    expect(() => plan([ownerSettings({ maxDeletion: 3 })])).toThrow("maxDeletions");
  });
});

describe("a running engine", () => {
  test("follows settings as they come, change and go", async () => {
    const { engine, clock, a, deletes } = await running([X, Y, P], ["a"], { owner: "team" });
    const after = (change) => clock.run(change).then(() => clock.advance(MINUTE));
    await after(engine.delete(Y));
    expect(deletes()).toEqual([]);
    await after(engine.put(ownerSettings({ prune: true })));
    expect(deletes()).toEqual(["y@a"]);

    await after(engine.put(ownerSettings({ prune: true, exclude: ["y"] })));
    await after(engine.put(Y));
    expect(a.namespace("y")).toBeUndefined();
    await after(engine.delete(ownerSettings({})));
    expect(a.namespace("y")).toBeDefined();
    await after(engine.delete(Y));
    expect(deletes()).toEqual(["y@a"]);
  });

  test("starts to auto-propagate when its settings say so", async () => {
    const { set, a } = await running([X, ownerSettings({})], ["a"]);
    expect(a.namespace("x")).toBeUndefined();
    await set([X, ownerSettings({ autoPropagate: {} })]);
    expect(a.namespace("x")).toBeDefined();
  });

  test("deletes nothing after its grace period once pruning is turned off", async () => {
    const graceful = policy("p", { deletion: "IfEmpty", gracePeriod: "10m" });
    const { set, clock, deletes } = await running([X, Y, graceful, ownerSettings({})], ["a"]);
    await set([X, graceful, ownerSettings({ prune: true })]);
    await clock.advance(5 * MINUTE);
    await set([X, graceful, ownerSettings({ prune: false })]);
    await clock.advance(60 * MINUTE);
    expect(deletes()).toEqual([]);
  });

  test("that is limited to a late stage reads the early ones once there are stages", async () => {
    const world = await applied(shop("1", ownerSettings({})));
    const only = { clusters: ["prod"] };
    const engine = await world.start({ only, inputs: shop("1", ownerSettings({})) });
    await engine.setInputs(shop("2", staged()));
    await world.advanceTo("02:00:00");
    expect(world.labels()).toEqual(["1", "1", "1"]);
    await world.apply(shop("2", staged()), { only: { clusters: ["dev", "qa"] }, wait: true });
    await world.advanceTo("02:41:00");
    expect(world.labels()).toEqual(["2", "2", "2"]);
  });

  test("never changes its owner, and says that the new settings are not its own", async () => {
    const logger = { debug() {}, info() {}, warn: vi.fn(), error: vi.fn() };
    const { start, clock, a, deletes } = simulation(["a"]);
    const engine = await start({ logger, inputs: [X, P, ownerSettings({}, "red")] });
    await clock.run(engine.whenConverged());
    await engine.setInputs([Y, P, ownerSettings({ prune: true }, "blue")]);
    await clock.advance(MINUTE);
    expect(engine.status().owner).toBe("red");
    expect(a.namespace("y").labels[OWNER]).toBe("red");
    expect(deletes()).toEqual([]);
    expect(logger.warn.mock.calls).toEqual([[expect.any(String), { code: "settings-unused" }]]);
  });

  test("takes its owner from all of its sources, however late one is", async () => {
    const { start, clock, a } = simulation(["a"]);
    const run = async (sink) => void clock.after(MINUTE, () => sink.setInputs([ownerSettings({})]));
    await start({ inputs: [X, P], source: { run } });
    await clock.advance(2 * MINUTE);
    expect(a.namespace("x").labels[OWNER]).toBe("team");
  });

  test.each([
    [undefined, "default", 1],
    ["other", "other", 0],
  ])("takes no owner from a hub, which may serve many: %s", async (owner, expected, warnings) => {
    const logger = { debug() {}, info() {}, warn: vi.fn(), error() {} };
    const { start, clock, a } = simulation(["a"]);
    const engine = await start({ logger, owner });
    await engine.setInputs([X, P, ownerSettings({})], { hubId: "hub" });
    await clock.run(engine.whenConverged());
    expect(a.namespace("x").labels[OWNER]).toBe(expected);
    expect(logger.warn).toHaveBeenCalledTimes(warnings);
  });

  test("writes nothing while its settings are invalid, and then goes on under the new ones", async () => {
    const { engine, clock, sim, labels } = await running(shop("1", staged()));
    await expect(engine.put(staged({ onWarning: "hold" }))).rejects.toThrow(InputError);
    await engine.put(namespace("shop", { v: "2" }));
    await clock.advance(60 * MINUTE);
    assertNoWrites(sim);
    await engine.put(staged());
    await clock.advance(MINUTE);
    expect(labels()).toEqual(["2", "1", "1"]);
  });
});
