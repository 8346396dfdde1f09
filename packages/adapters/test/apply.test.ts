import fc from "fast-check";
import { InputError } from "namespread";
import { Fleet } from "namespread/adapters";
import { assertNoWrites, assertPlacement } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { CLUSTERS, handMade, LIFE_CYCLE_FIELDS, manifests } from "../../core/test/arbitraries.ts";
import { member, namespace, namespaces, on, outcomes, policy } from "../../core/test/builders.ts";
import { marksOf, operations, simulation } from "./simulation.ts";

const P = policy("p");

test("each new copy takes one write, and a second run takes none", async () => {
  const { sim, a, apply } = simulation();
  const inputs = [namespace("x", { team: "web" }), P];
  const report = await apply(inputs);
  expect(report.ok).toBe(true);
  expect(report.entries).toMatchObject([
    { cluster: "a", action: "create", status: "ready", labels: { team: "web" } },
    { cluster: "b", action: "create", status: "ready", labels: { team: "web" } },
  ]);
  expect(operations(a)).toEqual(["list", "create"]);
  expect(a.namespace("x").annotations["namespread.dev/state"]).toBe(
    '{"v":1,"origin":"created","policies":["p"],"labels":{"team":null},"annotations":{},"deletion":"Never","gracePeriod":"10m"}',
  );
  sim.clearLog();
  expect(outcomes(await apply(inputs))).toEqual({ "x@a": "none in-sync", "x@b": "none in-sync" });
  assertNoWrites(sim);
});

test("apply does what plan said with one write a copy, and planning again finds nothing", async () => {
  const inputs = manifests(LIFE_CYCLE_FIELDS);
  const property = fc.asyncProperty(
    handMade,
    inputs,
    inputs,
    fc.boolean(),
    async (existing, first, second, autoPropagate) => {
      const { sim, plan, apply } = simulation(CLUSTERS, { autoPropagate });
      for (const { cluster, name, labels } of existing) sim.cluster(cluster).put(name, { labels });
      for (const objects of [first, second]) {
        const planned = await plan(objects);
        sim.clearLog();
        const applied = await apply(objects);
        // Of two picks that overlap, whichever is written first may satisfy the other.
        if (objects.filter(({ spec }) => spec?.pick).length < 2) {
          expect(outcomes(applied)).toEqual(outcomes(planned));
        }
        expect(sim.writes).toHaveLength(
          applied.entries.filter(({ action }) => action !== "none").length,
        );
        expect((await plan(objects)).entries.filter(({ action }) => action !== "none")).toEqual([]);
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a dropped key is removed or restored, and other writers' keys stay", async () => {
  const { a, apply } = simulation(["a"]);
  const adopting = policy("p", { adoption: "Always" });
  const theirs = { displaced: "theirs", agreed: "same", untouched: "theirs" };
  a.put("x", { labels: theirs });
  await apply([namespace("x", { displaced: "one", agreed: "same", added: "ours" }), adopting]);
  await apply([namespace("x", { displaced: "two", agreed: "same", added: "ours" }), adopting]);
  expect(a.namespace("x").labels).toMatchObject({ displaced: "two", added: "ours" });
  await apply([namespace("x"), adopting]);
  expect(a.namespace("x").labels).toEqual({
    ...theirs,
    "kubernetes.io/metadata.name": "x",
    "namespread.dev/owner": "default",
  });
});

describe("races", () => {
  test("a namespace that a rival creates first is adopted or reported, never marked as created", async () => {
    const { sim, a, b, apply } = simulation();
    sim.addRival({ action: "create" });
    const report = await apply([
      namespace("x"),
      policy("p", { ...on("a"), adoption: "Always" }),
      policy("q", on("b")),
    ]);
    expect(outcomes(report)).toEqual({ "x@a": "adopt adoptable", "x@b": "none unowned" });
    expect(marksOf(a.namespace("x")).origin).toBe("adopted");
    expect(b.namespace("x").annotations).toEqual({});
  });

  test("a write whose reply is lost is looked up, not replayed", async () => {
    const { a, apply } = simulation(["a"]);
    a.inject({ type: "lost-reply", times: 1 });
    expect(outcomes(await apply([namespace("x"), P]))).toEqual({ "x@a": "create missing" });
    expect(a.requests.map(({ operation, name = "" }) => `${operation} ${name}`)).toEqual([
      "list ",
      "create x",
      "get kube-system",
      "get x",
    ]);
  });

  test("a webhook that rewrites a key is reported, and not fought", async () => {
    const { a, apply } = simulation(["a"]);
    a.inject({ type: "rewrite", labels: { team: "other" } });
    const report = await apply([namespace("x", { team: "web" }), P]);
    expect(report).toMatchObject({
      ok: false,
      entries: [{ reason: "contested", message: expect.stringContaining("team") }],
    });
    expect(a.writes).toHaveLength(1);
  });

  test("another owner's policy holds auto-propagation back too", async () => {
    const { sim, plan, apply } = simulation(["a", "b"], { autoPropagate: true });
    await apply([namespace("private"), policy("p", on("a"))], { owner: "them" });
    expect((await plan([namespace("private")])).entries).toEqual([]);
    await apply([namespace("private")]);
    assertPlacement(sim, { private: ["a"] });
  });

  test("patienceMs bounds how long a call waits before it reports a silent member", async () => {
    const { clock, sim, b, apply } = simulation(["a", "b"], { autoPropagate: true });
    const start = clock.now();
    b.inject({ type: "hang" });
    const report = await apply([namespace("shared")], { patienceMs: 5000 });
    expect([clock.now() - start, outcomes(report)]).toEqual([
      5000,
      { "shared@a": "none awaiting-members", "shared@b": "none cluster-unread" },
    ]);
    assertNoWrites(sim);
  });

  test("a slow cluster gets its say before a namespace is auto-propagated", async () => {
    const { sim, a, apply } = simulation(["a", "b"], { autoPropagate: true });
    await apply([
      namespace("private"),
      namespace("shared"),
      policy("p", { namespaces: { names: ["private"] }, ...on("a") }),
    ]);
    a.inject({ type: "latency", ms: 12_000 });
    await apply([namespace("private"), namespace("shared")]);
    assertPlacement(sim, { private: ["a"], shared: ["a", "b"] });
  });
});

describe("members", () => {
  test.each(["outage", "forbidden", "hang"])(
    "with one under %s, the others converge",
    async (type) => {
      const { sim, b, apply } = simulation();
      b.inject({ type });
      const report = await apply([namespace("x"), P]);
      expect(outcomes(report)).toEqual({ "x@a": "create missing", "x@b": "none cluster-unread" });
      expect(report).toMatchObject({
        ok: false,
        diagnostics: [{ severity: "error", cluster: "b" }],
      });
      assertPlacement(sim, { x: ["a"] });
    },
  );

  test("two that are one cluster are both refused", async () => {
    const { sim, a, b, options, apply } = simulation();
    options.adapters = { a, twin: a, b };
    const report = await apply([namespace("x"), P]);
    expect(outcomes(report)).toEqual({
      "x@a": "none duplicate-cluster",
      "x@b": "create missing",
      "x@twin": "none duplicate-cluster",
    });
    assertPlacement(sim, { x: ["b"] });
  });

  test("a twin at the same address is waited for, though it answers a second later", async () => {
    const { sim, a, options, apply } = simulation();
    options.adapters = { a, twin: a };
    a.inject({ type: "latency", ms: 1000, operations: ["list"], times: 1 });
    await apply([namespace("x"), P]);
    assertNoWrites(sim);
  });

  test("an empty member waits for one that shows, a second later, that the two are swapped", async () => {
    const { sim, a, b, options, apply } = simulation();
    await apply([namespace("x"), policy("p", on("a"))]);
    sim.clearLog();
    options.adapters = { a: b, b: a };
    a.inject({ type: "latency", ms: 1000, operations: ["list"] });
    await apply([namespace("x"), policy("p", on("a"))]);
    assertNoWrites(sim);
  });

  test("a twin is found also where the run does not act on it", async () => {
    const { sim, a, options, plan, apply, ensure } = simulation();
    options.adapters = { a, twin: a };
    const inputs = [namespace("x"), policy("p", on("twin"))];
    const only = { clusters: ["twin"] };
    for (const report of [
      await plan(inputs, { only }),
      await apply(inputs, { only }),
      await ensure(inputs, "x"),
    ]) {
      expect(outcomes(report)).toEqual({ "x@twin": "none duplicate-cluster" });
    }
    assertNoWrites(sim);
  });

  test("a call's scope of namespaces keeps the fleet's scope of clusters", async () => {
    const { apply } = simulation(["a", "b"], { only: { clusters: ["a"] } });
    const report = await apply([...namespaces(2), P], { only: { namespaces: ["ns-1"] } });
    expect(outcomes(report)).toEqual({ "ns-1@a": "create missing" });
  });

  test("a declared one is reached through the adapter of its context, and is one member", async () => {
    const { apply } = simulation(["a"]);
    expect(outcomes(await apply([member("eu", {}, { context: "a" }), namespace("x"), P]))).toEqual({
      "x@eu": "create missing",
    });
  });

  test("one that is out of scope is not even read, unless placement depends on it", async () => {
    const { b, apply } = simulation(["a", "b"], { only: { clusters: ["a"] } });
    await apply([namespace("x"), P]);
    expect(operations(b)).toEqual([]);
    await apply([...namespaces(8), policy("p", { pick: { count: 1 } })]);
    expect(operations(b)).toEqual(["list"]);
  });

  test("a scope that matches none is an error", async () => {
    await expect(simulation().apply([P], { only: { clusters: ["c"] } })).rejects.toThrow(
      /"c" matches none of the members: a, b/,
    );
  });
});

test("invalid inputs write nothing", async () => {
  const { sim, apply } = simulation();
  await expect(apply([namespace("x"), namespace("Bad"), P])).rejects.toThrow(InputError);
  expect(sim.requests).toEqual([]);
});

test.each([
  [{ dryRun: true }, /dryRun: is no option here/],
  [{ autoPropagate: "false" }, /autoPropagate: must be true or false, or an object/],
  [{ only: { cluster: ["a"] } }, /only.cluster: .*did you mean clusters/],
  [{ exclude: "tmp-*" }, /exclude: must be a list/],
])("the options %j write nothing", async (options, message) => {
  const { sim, apply } = simulation();
  await expect(apply([namespace("x"), P], options)).rejects.toThrow(message);
  expect(sim.requests).toEqual([]);
});

test("a misspelt option of the fleet, or inputs that were not awaited, are refused", async () => {
  expect(() => new Fleet({ kubeConfig: "secret" })).toThrow(
    /^kubeConfig: .* did you mean kubeconfig\?$/,
  );
  await expect(simulation().apply(Promise.resolve([]))).rejects.toThrow(/awaited readInputs/);
});

test("keys that cannot be put in force without adoption are pointed out", async () => {
  const { a, apply } = simulation(["a"]);
  a.put("x");
  const { entries } = await apply([
    namespace("x", { tier: "gold" }),
    policy("p", { creation: "Never" }),
  ]);
  expect(entries).toMatchObject([
    { reason: "present", warnings: [expect.stringContaining("tier")] },
  ]);
});

test("with wait, it outlasts a termination and another tool's delay", async () => {
  const { clock, a, b, apply } = simulation();
  a.put("x");
  a.terminate("x");
  clock.after(20_000, () => b.put("x"));
  const inputs = [
    namespace("x"),
    policy("p", on("a")),
    policy("q", { ...on("b"), creation: "Never" }),
  ];
  expect(outcomes(await apply(inputs))).toEqual({
    "x@a": "none terminating",
    "x@b": "none awaiting-creation",
  });
  expect(outcomes(await apply(inputs, { wait: true }))).toEqual({
    "x@a": "create missing",
    "x@b": "none present",
  });
});

test("progress tells of each cluster and each write", async () => {
  const events = [];
  await simulation(["a"]).apply([...namespaces(2), P], {
    onProgress: (event) => events.push(event),
  });
  expect(events).toMatchObject([
    { type: "cluster", cluster: "a", state: "connected" },
    { type: "copy", done: 1, total: 2, entry: { namespace: "ns-0" } },
    { type: "copy", done: 2, total: 2, entry: { namespace: "ns-1" } },
  ]);
});

test("a server-side plan shows refusals and changes nothing", async () => {
  const { sim, b, plan } = simulation();
  b.inject({ type: "admission", message: "needs a cost centre" });
  const { entries } = await plan([namespace("x"), P], { server: true });
  expect(entries).toMatchObject([
    { status: "pending" },
    { action: "create", status: "failed", message: expect.stringContaining("cost centre") },
  ]);
  assertPlacement(sim, {});
});

describe("ensure", () => {
  test("it touches one namespace, on the clusters that its policy selects", async () => {
    const { a, b, ensure } = simulation();
    b.inject({ type: "outage" });
    const report = await ensure([namespace("x"), namespace("y"), policy("p", on("a"))], "x");
    expect([report.ok, outcomes(report)]).toEqual([true, { "x@a": "create missing" }]);
    expect(a.requests.map(({ operation, name }) => `${operation} ${name ?? "sample"}`)).toEqual([
      "list sample",
      "get kube-system",
      "get x",
      "create x",
    ]);
    expect(b.requests).toEqual([]);
  });

  test.each(["one Fleet", "a Fleet each"])(
    "twenty calls at once on %s undo nothing of one another",
    async (kind) => {
      const { clock, sim, a, options } = simulation();
      sim.inject({ type: "latency", ms: [1, 20] });
      const shared = new Fleet(options);
      const calls = Array.from({ length: 20 }, (_, i) =>
        (kind === "one Fleet" ? shared : new Fleet(options)).ensure(
          [P],
          namespace("x", { [`k${i}`]: "v" }),
        ),
      );
      expect((await clock.run(Promise.all(calls))).filter(({ ok }) => !ok)).toEqual([]);
      expect(Object.keys(marksOf(a.namespace("x")).labels)).toHaveLength(20);
      expect(Object.values(a.namespace("x").labels).filter((value) => value === "v")).toHaveLength(
        20,
      );
    },
  );

  test("it keeps another caller's policy, and that policy's caution", async () => {
    const { a, ensure } = simulation(["a"]);
    await ensure([policy("careful")], namespace("x"));
    await ensure([policy("bold", { deletion: "Always" })], namespace("x"));
    expect(marksOf(a.namespace("x"))).toMatchObject({
      policies: ["bold", "careful"],
      deletion: "Never",
    });
  });

  test("a namespace that goes nowhere is no success", async () => {
    const { ok, diagnostics } = await simulation().ensure([], namespace("x"));
    expect([ok, diagnostics.map(({ code }) => code)]).toEqual([false, ["not-placed", "unclaimed"]]);
  });
});
