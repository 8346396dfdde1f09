import { InputError } from "namespread";
import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { member, namespace, namespaces, on, outcomes, policy } from "../../core/test/builders.ts";
import { applied, at, baseline, quota, running, staged } from "./rollout-fixtures.ts";

const EXPIRES = "namespread.dev/expires";
const EXPIRED = { expired: true };
const P = policy("p", { deletion: "IfEmpty", gracePeriod: "24h" });
const PRUNING = { owner: "team", prune: true };

const preview = (time, name = "pr", annotations = {}) =>
  namespace(name, {}, { [EXPIRES]: at(time), ...annotations });
const PR = preview("02:00:00");

/** It is 01:00, and `inputs` are on the clusters a and b. */
const previews = (inputs = [PR, P], defaults = { owner: "team" }) =>
  applied(inputs, ["a", "b"], defaults);
const expiries = async (get) => (await get()).copies.map(({ expiresAt }) => expiresAt);
const reasons = (report) => report.entries.map(({ reason }) => reason);

describe("a declared expiry", () => {
  test("is recorded in the marks, and the annotation is not copied", async () => {
    const { a, get, apply, sim } = await previews();
    expect(await expiries(get)).toEqual([at("02:00:00"), at("02:00:00")]);
    expect(a.namespace("pr").annotations).not.toHaveProperty([EXPIRES]);
    await apply([PR, P]);
    assertNoWrites(sim);
  });

  test("is recorded in UTC, and rounded up to a second", async () => {
    const { get } = await previews([
      namespace("pr", {}, { [EXPIRES]: "2030-01-01T05:00:00.1+02:00" }),
      P,
    ]);
    expect((await expiries(get))[0]).toBe(at("03:00:01"));
  });

  test("ends the copies at that very time, with no grace period", async () => {
    const { apply, plan, advanceTo, deletes } = await previews([PR, P], PRUNING);
    await advanceTo("01:59:59.999");
    expect(reasons(await apply([PR, P]))).toEqual(["in-sync", "in-sync"]);
    await advanceTo("02:00:00");
    for (const call of [plan, apply]) {
      const report = await call([PR, P]);
      expect(outcomes(report)).toEqual({ "pr@a": "delete expired", "pr@b": "delete expired" });
      expect(report.entries[0].message).toContain(`It expired at ${at("02:00:00")}.`);
    }
    expect(deletes()).toEqual(["pr@a", "pr@b"]);
  });

  test("lets no copy be created from that time on", async () => {
    const { apply, advanceTo, a, b } = await previews();
    await advanceTo("01:59:59.999");
    a.remove("pr");
    expect(outcomes(await apply([PR, P]))["pr@a"]).toBe("create missing");
    await advanceTo("02:00:00");
    b.remove("pr");
    const report = await apply([PR, P]);
    expect(outcomes(report)).toEqual({ "pr@a": "none orphaned", "pr@b": "none past-expiry" });
    expect(report.ok).toBe(true);
  });

  test("is never written once it is past, so a mistyped year deletes nothing", async () => {
    const { apply, get, sim, prune } = await previews([namespace("old"), PR, P], PRUNING);
    const mistyped = [preview("00:30:00", "old"), preview("01:00:00"), P];
    await apply(mistyped);
    await prune(mistyped, EXPIRED);
    assertNoWrites(sim);
    expect(await expiries(get)).toEqual([undefined, undefined, at("02:00:00"), at("02:00:00")]);
  });

  test.each([
    ["extended", preview("05:00:00"), at("05:00:00")],
    ["taken off", namespace("pr"), undefined],
  ])("that is %s saves a copy whose recorded time has passed", async (_, declared, recorded) => {
    const { apply, prune, advanceTo, get, deletes } = await previews([PR, P], PRUNING);
    await advanceTo("03:00:00");
    expect((await prune([declared, P], EXPIRED)).entries).toEqual([]);
    await apply([declared, P]);
    expect(deletes()).toEqual([]);
    expect(await expiries(get)).toEqual([recorded, recorded]);
  });

  test("can be brought forward", async () => {
    const { apply, get } = await previews();
    await apply([preview("01:30:00"), P]);
    expect((await expiries(get))[0]).toBe(at("01:30:00"));
  });

  test("does not keep a copy that is no longer declared from the usual prune", async () => {
    const { apply } = await previews([PR, P], PRUNING);
    expect(outcomes(await apply([namespace("other"), P]))["pr@a"]).toBe("update grace-period");
  });

  test.each([
    ["2030-01-31", "such as 2030-01-31T18:00:00Z"],
    ["2030-01-31T09:00:00", "such as 2030-01-31T09:00:00Z"],
    ["7d", "must be an RFC 3339 time"],
  ])("of %j is refused, with its place and an example", async (value, message) => {
    const { apply } = await previews();
    await expect(apply([namespace("pr", {}, { [EXPIRES]: value }), P])).rejects.toMatchObject({
      diagnostics: [
        { field: expect.stringContaining(EXPIRES), message: expect.stringContaining(message) },
      ],
    });
  });
});

describe("an engine", () => {
  const start = (inputs) => running(inputs, ["a", "b"], PRUNING);

  test("deletes at the time, outside the budget, and creates nothing again", async () => {
    const many = namespaces(50).map(({ metadata }) => preview("02:00:00", metadata.name));
    const { advanceTo, sim, engine, a } = await start([...many, P, baseline([quota(1)])]);
    await advanceTo("01:59:59.999");
    assertNoWrites(sim);
    await advanceTo("02:00:01");
    expect(sim.writes.map(({ operation }) => operation)).toEqual(Array(100).fill("delete"));
    await advanceTo("05:00:00");
    expect(sim.writes).toHaveLength(100);
    expect(a.namespace("ns-0")).toBeUndefined();
    expect(engine.status().converged).toBe(true);
  });

  test("follows an extension", async () => {
    const { set, advanceTo, writes } = await start([PR, P]);
    await set([preview("03:00:00"), P]);
    await advanceTo("05:00:00");
    expect(writes().slice(2).sort()).toEqual(["03:00:00 delete pr@a", "03:00:00 delete pr@b"]);
  });

  test("creates the namespace again when it is extended after its end", async () => {
    const { set, advanceTo, engine } = await start([PR, P]);
    await advanceTo("03:00:00");
    await set([preview("04:00:00"), P]);
    expect(engine.namespace("pr").ready).toBe(true);
  });

  test("does not wait for a rollout", async () => {
    const inputs = (v) => [namespace("pr", { v }, { [EXPIRES]: at("01:10:00") }), P, staged()];
    const { set, advanceTo, deletes } = await running(inputs("1"), undefined, PRUNING);
    await set(inputs("2"));
    await advanceTo("01:10:00");
    expect(deletes()).toEqual(["pr@dev", "pr@prod", "pr@qa"]);
  });

  test("deletes an expired copy once it is empty", async () => {
    const { advanceTo, a, deletes } = await start([PR, P]);
    const secret = { group: "", kind: "Secret", name: "mine" };
    a.addObject("pr", secret);
    await advanceTo("03:00:00");
    expect(deletes()).toEqual(["pr@b"]);
    a.removeObject("pr", secret);
    await advanceTo("05:00:00");
    expect(deletes()).toEqual(["pr@a", "pr@b"]);
  });

  test("deletes an unwanted copy when it expires, before its grace period ends", async () => {
    const { set, advanceTo, writes } = await start([PR, P]);
    await set([namespace("other"), P]);
    await advanceTo("05:00:00");
    expect(writes().slice(-2).sort()).toEqual(["02:00:00 delete pr@a", "02:00:00 delete pr@b"]);
  });
});

describe("an expired copy is kept", () => {
  const APPLICATION = {
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { name: "web" },
    spec: { destination: { name: "a", namespace: "pr" } },
  };
  const protect = { annotations: { "namespread.dev/protect": "true" } };

  test.each([
    ["protected", { edit: (a) => a.put("pr", protect) }],
    ["not-empty", { edit: (a) => a.addObject("pr", { group: "", kind: "Secret", name: "mine" }) }],
    ["deletion-never", { inputs: [PR, policy("p")] }],
    ["deletion-paused", { inputs: [PR, P, member("a", {}, { paused: true })] }],
    ["deletion-paused", { inputs: [PR, policy("p", { ...P.spec, paused: true })] }],
    ["in-use", { inputs: [PR, P, APPLICATION] }],
  ])("as %s, by apply and by prune", async (reason, { edit, inputs = [PR, P] }) => {
    const { apply, prune, advanceTo, a, deletes } = await previews([PR, P], PRUNING);
    edit?.(a);
    await advanceTo("02:00:00");
    for (const report of [await prune(inputs, EXPIRED), await apply(inputs)]) {
      expect(outcomes(report)["pr@a"]).toBe(`none ${reason}`);
      expect(report.ok).toBe(true);
    }
    expect(deletes()).not.toContain("pr@a");
  });

  test("where it was adopted", async () => {
    const { apply, prune, advanceTo, a } = await previews([P]);
    a.put("pr", {});
    await apply([PR, policy("p", { ...P.spec, adoption: "Always" })]);
    await advanceTo("02:00:00");
    expect(reasons(await prune([], EXPIRED))).toEqual(["adopted", "expired"]);
  });

  test("under the default owner", async () => {
    const { prune, advanceTo } = await previews([PR, P], {});
    await advanceTo("02:00:00");
    expect(reasons(await prune([], EXPIRED))).toEqual(["default-owner", "default-owner"]);
  });

  test("while the inputs are incomplete", async () => {
    const { engine, advanceTo, deletes, set } = await running([PR, P], ["a"], PRUNING);
    engine.markIncomplete(new Error("The database is down"));
    await advanceTo("03:00:00");
    expect(reasons(engine.namespace("pr"))).toEqual(["inputs-incomplete"]);
    await set([PR, P]);
    expect(deletes()).toEqual(["pr@a"]);
  });
});

describe("ensure with expiresIn", () => {
  const ensuring = async () => {
    const world = await previews([P]);
    const ensure = (options, rules = [P]) => world.ensure(rules, namespace("pr"), options);
    await ensure({ expiresIn: "1h" });
    return { ...world, ensure };
  };

  test.each([
    [{ expiresIn: "61m" }, at("02:01:00")],
    [{ expiresIn: "59m" }, at("02:00:00")],
    [{}, at("02:00:00")],
    [{ expiresIn: "59m", replace: true }, at("01:59:00")],
    [{ replace: true }, undefined],
  ])("only extends, unless it replaces: %j", async (options, expiry) => {
    const { ensure, get } = await ensuring();
    expect((await ensure(options)).ok).toBe(true);
    expect(await expiries(get)).toEqual([expiry, expiry]);
  });

  test("saves a copy that has expired and is still there", async () => {
    const { ensure, advanceTo, prune } = await ensuring();
    await advanceTo("03:00:00");
    expect((await ensure({ expiresIn: "1h" })).ok).toBe(true);
    expect((await prune([], EXPIRED)).entries).toEqual([]);
  });

  test.each(["0s", "-1h", "soon", "3", "", "9999999d"])("refuses %j", async (expiresIn) => {
    const { ensure, sim } = await ensuring();
    sim.clearLog();
    const error = await ensure({ expiresIn }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain("expiresIn");
    assertNoWrites(sim);
  });

  test("deletes nothing itself, and fails for a namespace that has expired", async () => {
    const { ensure, advanceTo, sim } = await previews([PR, P], PRUNING);
    await advanceTo("02:00:00");
    expect((await ensure([PR, P], "pr")).ok).toBe(false);
    assertNoWrites(sim);
  });
});

describe("prune of the expired", () => {
  test("needs no manifests and no pruning, and touches nothing else", async () => {
    const inputs = [PR, preview("03:00:00", "later"), namespace("lasting"), P];
    const { prune, advanceTo, writes, a } = await previews([...inputs, baseline([quota(1)])]);
    a.put("later", { labels: { drift: "yes" } });
    await advanceTo("01:59:59.999");
    expect(await prune([], EXPIRED)).toMatchObject({ ok: true, entries: [] });
    await advanceTo("02:00:00");
    const deleted = { "pr@a": "delete expired", "pr@b": "delete expired" };
    expect(outcomes(await prune([], EXPIRED, { dryRun: true }))).toEqual(deleted);
    expect(writes()).toEqual([]);
    expect(outcomes(await prune([], EXPIRED, { wait: true }))).toEqual(deleted);
    expect(writes().sort()).toEqual(["02:00:00 delete pr@a", "02:00:00 delete pr@b"]);
    expect(a.namespace("pr")).toBeUndefined();
  });

  test("with manifests, creates, changes and prunes nothing else", async () => {
    const { prune, advanceTo, writes } = await previews([PR, namespace("x"), namespace("y"), P]);
    await advanceTo("02:00:00");
    const inputs = [PR, namespace("x", { new: "label" }), namespace("z"), P];
    const report = await prune(inputs, EXPIRED, { prune: true });
    expect(Object.keys(outcomes(report))).toEqual(["pr@a", "pr@b"]);
    expect(writes().sort()).toEqual(["02:00:00 delete pr@a", "02:00:00 delete pr@b"]);
  });

  test("works with the rules that ensure was given, which declare no namespace", async () => {
    const { ensure, prune, advanceTo, deletes } = await previews([P]);
    await ensure([P], namespace("pr"), { expiresIn: "1h" });
    await advanceTo("02:00:00");
    await prune([P], EXPIRED);
    expect(deletes()).toEqual(["pr@a", "pr@b"]);
  });

  test("leaves another owner's alone", async () => {
    const { prune, advanceTo, sim } = await previews();
    await advanceTo("02:00:00");
    expect((await prune([], EXPIRED, { owner: "other" })).entries).toEqual([]);
    assertNoWrites(sim);
  });

  test("goes by the latest time on any copy, as after an extension that missed a member", async () => {
    const { ensure, prune, advanceTo, b, sim, deletes } = await previews();
    b.inject({ type: "outage" });
    await ensure([P], preview("04:00:00"));
    sim.heal();
    await advanceTo("03:59:59.999");
    await prune([], EXPIRED);
    await prune([], EXPIRED, { only: { clusters: ["b"] } });
    expect(deletes()).toEqual([]);
    await advanceTo("04:00:00");
    await prune([], EXPIRED);
    expect(deletes()).toEqual(["pr@a", "pr@b"]);
  });

  test("is held by an unread member without manifests, and not with them", async () => {
    const inputs = [PR, policy("p", { ...P.spec, ...on("a") })];
    const { prune, advanceTo, b, deletes } = await previews(inputs);
    await advanceTo("02:00:00");
    b.inject({ type: "outage" });
    const report = await prune([], EXPIRED);
    expect(outcomes(report)).toEqual({ "pr@a": "none expiry-unknown" });
    expect(report.entries[0].message).toContain("Not read: b.");
    expect(report.ok).toBe(false);
    await prune(inputs, EXPIRED);
    expect(deletes()).toEqual(["pr@a"]);
  });

  test("waits for a slow member, which may have the extension", async () => {
    const { ensure, prune, advanceTo, b, deletes } = await previews();
    await ensure([P], preview("04:00:00"), { only: { clusters: ["b"] } });
    await advanceTo("03:00:00");
    b.inject({ type: "latency", ms: 20_000 });
    expect((await prune([], EXPIRED)).entries).toEqual([]);
    expect(deletes()).toEqual([]);
  });

  test("does not delete a copy that is extended between its read and its delete", async () => {
    const { prune, advanceTo, a } = await applied([PR, P], ["a"], { owner: "team" });
    await advanceTo("02:00:00");
    const mark = a.namespace("pr").annotations["namespread.dev/copy"];
    const annotations = { "namespread.dev/copy": mark.replace(at("02:00:00"), at("09:00:00")) };
    a.inject({ type: "before-write", times: 1, run: () => a.put("pr", { annotations }) });
    await prune([], EXPIRED);
    expect(a.namespace("pr")).toMatchObject({ annotations });
    expect(a.namespace("pr").terminating).toBeFalsy();
  });
});
