/** The engine's calls about one namespace, as a tenant portal makes them. */

import { InputError } from "namespread";
import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { namespace, on, outcomes, policy } from "../../core/test/builders.ts";
import { applied, at, baseline, quota, running, shop, staged } from "./rollout-fixtures.ts";
import { MINUTE } from "./simulation.ts";

const P = policy("p", { deletion: "IfEmpty", gracePeriod: "24h" });
const [X, Y] = [namespace("x"), namespace("y")];
const SECRET = { group: "", kind: "Secret", name: "mine" };

const start = (inputs = [X, Y, P], options = {}) =>
  running(inputs, ["a", "b"], { owner: "team", ...options });

/** Whether the promise has resolved by now. */
function tracked(promise) {
  const state = { done: false };
  void promise.then(() => (state.done = true));
  return state;
}

describe("remove", () => {
  test.each([false, true])("undeclares and deletes at once, with prune: %s", async (prune) => {
    const { engine, clock, writes, a } = await start([X, Y, P, baseline([quota(1)])], { prune });
    const report = await clock.run(engine.remove("x"));
    expect(report.ok).toBe(true);
    expect(report.entries).toMatchObject([
      { cluster: "a", action: "delete", status: "done" },
      { cluster: "b", action: "delete", status: "done" },
    ]);
    await clock.run(engine.whenGone("x"));
    expect(a.namespace("x")).toBeUndefined();
    await clock.advance(60 * MINUTE);
    expect(writes().sort()).toEqual(["01:00:00 delete x@a", "01:00:00 delete x@b"]);
    expect(engine.namespace("x")).toEqual({
      name: "x",
      declared: false,
      ready: false,
      entries: [],
    });
  });

  test("deletes the last namespace too", async () => {
    const { engine, clock, deletes } = await start([X, P]);
    await clock.run(engine.remove("x"));
    expect(deletes()).toEqual(["x@a", "x@b"]);
  });

  test("of a namespace that is gone is a success", async () => {
    const { engine, clock } = await start();
    expect(await clock.run(engine.remove("z"))).toMatchObject({ ok: true, entries: [] });
  });

  test("fails for a copy that a guard keeps, and deletes it once the guard lets go", async () => {
    const { engine, clock, a, deletes } = await start();
    a.addObject("x", SECRET);
    const report = await clock.run(engine.remove("x"));
    expect(report.ok).toBe(false);
    expect(outcomes(report)["x@a"]).toBe("none not-empty");
    const gone = tracked(engine.whenGone("x"));
    await clock.advance(60 * MINUTE);
    expect([gone.done, deletes()]).toEqual([false, ["x@b"]]);
    a.removeObject("x", SECRET);
    await clock.advance(60 * MINUTE);
    expect([gone.done, deletes()]).toEqual([true, ["x@a", "x@b"]]);
  });

  test("deletes an adopted copy only with `adopted`", async () => {
    const { engine, clock, a, set } = await start([Y, P]);
    a.put("x", {});
    await set([X, Y, policy("p", { ...P.spec, adoption: "Always", ...on("a") })]);
    await clock.run(engine.whenReady("x"));
    expect(outcomes(await clock.run(engine.remove("x")))).toEqual({ "x@a": "none adopted" });
    expect((await clock.run(engine.remove("x", { adopted: true }))).ok).toBe(true);
  });

  test("fails for a member that is down, and catches up when it is back", async () => {
    const { engine, clock, b, sim, deletes } = await start();
    b.inject({ type: "outage" });
    await clock.advance(MINUTE);
    const report = await clock.run(engine.remove("x"));
    expect(report.ok).toBe(false);
    expect(deletes()).toContain("x@a");
    const gone = tracked(engine.whenGone("x"));
    await clock.advance(10 * MINUTE);
    expect(gone.done).toBe(false);
    sim.heal();
    await clock.advance(10 * MINUTE);
    expect([gone.done, b.namespace("x")]).toEqual([true, undefined]);
  });

  test("is called off by declaring the namespace again", async () => {
    const { engine, clock, a, deletes } = await start();
    a.addObject("x", SECRET);
    await clock.run(engine.remove("x"));
    await engine.put(X);
    a.removeObject("x", SECRET);
    await clock.run(engine.whenReady("x"));
    await engine.delete(X);
    await clock.advance(60 * MINUTE);
    expect(deletes()).toEqual(["x@b"]);
  });

  test("right after a put leaves nothing, though the creates are under way", async () => {
    const { engine, clock, a, b } = await start([Y, P]);
    a.inject({ type: "latency", ms: 2000, operations: ["create"] });
    await engine.put(X);
    await clock.advance(1000);
    expect((await clock.run(engine.remove("x"))).ok).toBe(true);
    await clock.run(engine.whenGone("x"));
    await clock.advance(10 * MINUTE);
    expect([a.namespace("x"), b.namespace("x")]).toEqual([undefined, undefined]);
  });

  test("right after the start waits for the members to be read", async () => {
    const { start, clock, b, deletes } = await applied([X, Y, P], ["a", "b"], { owner: "team" });
    b.inject({ type: "latency", ms: 5000, operations: ["list"] });
    const engine = await start({ inputs: [Y, P] });
    expect((await clock.run(engine.remove("x"))).ok).toBe(true);
    expect(deletes()).toEqual(["x@a", "x@b"]);
  });

  test("is refused while a source declares the namespace, and works once none does", async () => {
    const { start, clock, sim, deletes } = await applied([X, Y, P], ["a"], { owner: "team" });
    let sink;
    const engine = await start({ source: { run: (given) => (sink = given).setInputs([X, Y, P]) } });
    await expect(clock.run(engine.remove("x"))).rejects.toMatchObject({
      diagnostics: [{ code: "still-declared", namespace: "x" }],
    });
    assertNoWrites(sim);
    await sink.delete(X);
    await clock.run(engine.remove("x"));
    expect(deletes()).toEqual(["x@a"]);
  });

  test("refuses a bad name or option, and changes nothing", async () => {
    const { engine } = await start();
    await expect(engine.remove("Not A Name")).rejects.toThrow(InputError);
    await expect(engine.remove("x", { adopt: true })).rejects.toThrow("adopted");
    await expect(engine.remove("x", { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
    expect(engine.namespace("x").declared).toBe(true);
  });

  test("does not delete a namespace that someone else makes under that name later", async () => {
    const { engine, clock, a, deletes } = await start();
    await clock.run(engine.remove("x"));
    await clock.run(engine.whenGone("x"));
    a.put("x", {});
    await clock.advance(60 * MINUTE);
    expect(deletes()).toEqual(["x@a", "x@b"]);
    expect(engine.status().converged).toBe(true);
  });
});

describe("whenGone", () => {
  test("waits while the namespace is declared, kept or terminating", async () => {
    const { engine, clock, a, sim } = await start();
    a.inject({ type: "stuck-deletion" });
    const gone = tracked(engine.whenGone("x"));
    for (const step of [
      async () => {},
      () => engine.delete(X),
      () => clock.run(engine.remove("x")),
    ]) {
      await step();
      await clock.advance(10 * MINUTE);
      expect(gone.done).toBe(false);
    }
    sim.heal();
    await clock.advance(MINUTE);
    expect(gone.done).toBe(true);
  });

  test("waits for a member that was never read, which may have a copy", async () => {
    const { start, clock, b, sim } = await applied([Y, P], ["a", "b"]);
    b.inject({ type: "outage" });
    const gone = tracked((await start({ inputs: [Y, P] })).whenGone("x"));
    await clock.advance(10 * MINUTE);
    expect(gone.done).toBe(false);
    sim.heal();
    await clock.advance(10 * MINUTE);
    expect(gone.done).toBe(true);
  });

  test("rejects when its signal aborts, or the engine stops", async () => {
    const { engine, clock } = await start();
    await expect(engine.whenGone("x", { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
    const waiting = expect(engine.whenGone("x")).rejects.toThrow("stopped");
    await clock.run(engine.stop());
    await waiting;
  });
});

describe("whenReady of a name", () => {
  test("waits for every cluster, and for the objects there", async () => {
    const { engine, clock, b, pods } = await start([Y, P, baseline([quota(1)])]);
    b.inject({ type: "latency", ms: MINUTE, kind: "ResourceQuota", operations: ["create"] });
    void engine.put(X);
    await clock.run(engine.whenReady("x"));
    expect(pods("x")).toEqual(["1", "1"]);
  });

  test("does not take the old state for the new one", async () => {
    const { engine, clock, labels } = await running(shop("1", staged()));
    void engine.put(namespace("shop", { v: "2" }));
    await clock.run(engine.whenReady("shop"));
    expect(labels()).toEqual(["2", "2", "2"]);
  });

  test("does not resolve for a namespace that goes nowhere", async () => {
    const { engine, clock } = await start([X]);
    const ready = ["x", "undeclared"].map((name) => tracked(engine.whenReady(name)));
    await clock.advance(MINUTE);
    expect(ready).toEqual([{ done: false }, { done: false }]);
  });
});

test("explain gives the error of an edit that was set aside, for that namespace alone", async () => {
  const { engine, clock } = await start();
  await expect(engine.put(namespace("x", { "no good": "" }))).rejects.toThrow(InputError);
  await clock.advance(MINUTE);
  expect(engine.explain("x")).toMatchObject({
    ok: false,
    diagnostics: [{ field: expect.stringContaining("no good") }],
  });
  expect(engine.explain("y").ok).toBe(true);
});

test("a put under a name that no namespace can have is refused, and leaves no trace", async () => {
  const { engine, clock } = await start();
  await expect(engine.put(namespace("Acme Inc"))).rejects.toThrow(InputError);
  await clock.advance(MINUTE);
  expect(engine.status()).toMatchObject({ converged: true, invalid: [] });
});

test("namespace and explain tell of one namespace, and send no request", async () => {
  const inputs = [X, Y, policy("p", on("a")), baseline([quota(1)])];
  const { engine, sim, explain } = await start(inputs);
  sim.clearLog();
  expect(engine.namespace("x")).toMatchObject({
    name: "x",
    declared: true,
    ready: true,
    entries: [{ cluster: "a", status: "ready", objects: [{ name: "quota", status: "ready" }] }],
  });
  const explanation = engine.explain("x");
  expect(engine.explain("z").reason).toBe("undeclared");
  expect(sim.requests).toEqual([]);
  expect(explanation).toEqual(await explain(inputs, "x"));
});

describe("changed", () => {
  /** Keeps a copy of what `namespace` returns by the event alone, as a portal's cache would. */
  function follow(engine, name) {
    const seen = { last: engine.namespace(name), names: new Set() };
    engine.on("changed", (changed) => {
      seen.names.add(changed);
      if (changed === name) seen.last = engine.namespace(name);
    });
    return seen;
  }

  test("follows a namespace through its life, and names no other", async () => {
    const { engine, clock, a } = await start([Y, P]);
    const seen = follow(engine, "x");
    for (const step of [
      () => engine.put(X),
      () => engine.put(namespace("x", { plan: "paid" })),
      () => a.put("x", { labels: { "namespread.dev/owner": "other" } }),
      () => a.put("x", { labels: { "namespread.dev/owner": "team" } }),
      () => engine.delete(X),
      () => clock.run(engine.remove("x")),
    ]) {
      const before = seen.last;
      await step();
      await clock.advance(MINUTE);
      expect(seen.last).toEqual(engine.namespace("x"));
      expect(seen.last).not.toEqual(before);
    }
    expect([...seen.names]).toEqual(["x"]);
  });

  test("comes when a cluster of the namespace goes down, and when it is back", async () => {
    const { engine, clock, b, sim } = await start();
    const seen = follow(engine, "x");
    b.inject({ type: "outage" });
    await clock.advance(MINUTE);
    expect(seen.last.ready).toBe(false);
    sim.heal();
    await clock.advance(10 * MINUTE);
    expect(seen.last.ready).toBe(true);
  });

  test("comes when the end of a wait becomes known", async () => {
    const { engine, set, dev, clock } = await running(shop("1", staged()));
    const seen = follow(engine, "shop");
    dev.inject({ type: "latency", ms: MINUTE, operations: ["patch"] });
    await set(shop("2", staged()));
    await clock.advance(2 * MINUTE);
    expect(seen.last.entries.at(-1).rollout.until).toBe(at("01:30:00"));
  });

  test("does not come while nothing happens", async () => {
    const { engine, clock } = await start();
    const seen = follow(engine, "x");
    await clock.advance(120 * MINUTE);
    expect([...seen.names]).toEqual([]);
  });
});
