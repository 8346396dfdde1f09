import { assertNoWrites, assertPlacement } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { member, namespace, namespaces, on, outcomes, policy } from "../../core/test/builders.ts";
import { marksOf, MINUTE, simulation } from "./simulation.ts";

const X = namespace("x", { team: "web" });
const deleting = (deletion, spec = {}) => policy("p", { deletion, ...spec });

describe("remove", () => {
  test("it deletes at once, needs no manifests, and takes what is gone for a success", async () => {
    const { sim, a, apply, remove } = simulation();
    await apply([X, namespace("y"), deleting("IfEmpty", on("a"))]);
    const report = await remove(["x"], { wait: true });
    expect([report.ok, outcomes(report)]).toEqual([
      true,
      { "x@a": "delete delete-requested", "x@b": "none gone" },
    ]);
    expect(a.namespace("x")).toBeUndefined();
    assertPlacement(sim, { y: ["a"] });
    expect((await remove(["x"])).ok).toBe(true);
  });

  test.each([
    ["deletion-never", deleting("Never"), () => {}],
    [
      "protected",
      deleting("Always"),
      (a) => a.put("x", { labels: { "namespread.dev/protect": "true" } }),
    ],
    [
      "not-empty",
      deleting("IfEmpty"),
      (a) => a.addObject("x", { group: "", kind: "Secret", name: "s" }),
    ],
    [
      "other-owner",
      deleting("Always"),
      (a) => a.put("x", { labels: { "namespread.dev/owner": "them" } }),
    ],
    ["not-ours", deleting("Always"), (a) => (a.remove("x"), a.put("x"))],
  ])("it fails as %s, also with `adopted`", async (reason, rule, disturb) => {
    const { a, apply, remove, deletes } = simulation(["a"]);
    await apply([X, rule]);
    disturb(a);
    const report = await remove(["x"], { adopted: true });
    expect([report.ok, outcomes(report), deletes()]).toEqual([
      false,
      { "x@a": `none ${reason}` },
      [],
    ]);
  });

  test("an adopted copy goes only when asked for, and a reserved one never", async () => {
    const { a, apply, remove, deletes } = simulation(["a"]);
    a.put("x");
    await apply([
      X,
      namespace("kube-node-lease"),
      deleting("Always", { adoption: "Always", allowReserved: ["kube-node-lease"] }),
    ]);
    expect(outcomes(await remove(["x"]))).toEqual({ "x@a": "none adopted" });
    expect(
      outcomes(await remove(["x", "kube-node-lease"], { adopted: true }))["kube-node-lease@a"],
    ).toBe("none reserved");
    expect(deletes()).toEqual(["x@a"]);
  });

  test("a namespace that is created again just before the delete survives, marks and all", async () => {
    const { a, apply, remove } = simulation(["a"]);
    await apply([X, deleting("Always")]);
    const { labels, annotations } = a.namespace("x");
    a.addRival({ action: "recreate", labels, annotations, times: 1 });
    expect(outcomes(await remove(["x"]))).toEqual({ "x@a": "none gone" });
    expect(a.namespace("x").terminating).toBeUndefined();
  });

  test("a look that has gone stale behind a throttled delete is made again", async () => {
    const { clock, a, apply, remove } = simulation(["a"]);
    await apply([...namespaces(2), deleting("IfEmpty")]);
    a.inject({ type: "latency", ms: 100, operations: ["contents"], namespace: "ns-1" });
    a.inject({ type: "throttle", retryAfterMs: MINUTE, operations: ["delete"], times: 1 });
    clock.after(MINUTE / 2, () => a.addObject("ns-1", { group: "", kind: "Secret", name: "s" }));
    expect(outcomes(await remove(["ns-0", "ns-1"]))["ns-1@a"]).toBe("none not-empty");
  });

  test.each([
    ["deletion-never", deleting("Never")],
    ["paused", deleting("Always", { paused: true })],
  ])("a policy that it is given holds it as %s", async (reason, rule) => {
    const { apply, remove } = simulation(["a"]);
    await apply([X, deleting("Always")]);
    expect(outcomes(await remove(["x"], { members: [rule] }))).toEqual({ "x@a": `none ${reason}` });
  });

  test("two members that are one cluster are both refused", async () => {
    const { a, options, apply, remove, deletes } = simulation(["a"]);
    await apply([X, deleting("Always")]);
    options.adapters = { a, twin: a };
    expect([
      (await remove(["x"], { only: { clusters: ["twin"] } })).entries[0].reason,
      deletes(),
    ]).toEqual(["duplicate-cluster", []]);
  });

  test("a dry run and a paused member write nothing", async () => {
    const { sim, apply, remove } = simulation(["a"]);
    await apply([X, deleting("Always")]);
    sim.clearLog();
    expect((await remove(["x"], { dryRun: true, wait: true })).entries).toMatchObject([
      { action: "delete", status: "pending" },
    ]);
    expect(outcomes(await remove(["x"], { members: [member("a", {}, { paused: true })] }))).toEqual(
      { "x@a": "none paused" },
    );
    assertNoWrites(sim);
  });

  test("an unread cluster is not taken for clean", async () => {
    const { b, remove } = simulation();
    b.inject({ type: "outage" });
    const report = await remove(["x"]);
    expect([report.ok, outcomes(report)]).toEqual([
      false,
      { "x@a": "none gone", "x@b": "none cluster-unread" },
    ]);
  });

  test("a stuck deletion shows its conditions, holds up no other, and keeps its finalizer", async () => {
    const { clock, a, options, apply, remove } = simulation(["a"]);
    await apply([...namespaces(3), deleting("Always")]);
    a.addObject("ns-0", {
      group: "",
      kind: "ConfigMap",
      name: "c",
      finalizers: ["example.com/hold"],
    });
    a.clearLog();
    options.concurrency = 1;
    const stop = new AbortController();
    clock.after(MINUTE, () => stop.abort());
    const { entries } = await remove(["ns-0", "ns-1", "ns-2"], { wait: true, signal: stop.signal });
    expect(entries).toMatchObject([
      { reason: "still-deleting", message: expect.stringContaining("example.com/hold") },
      { status: "done" },
      { status: "done" },
    ]);
    expect(a.writes.map(({ operation }) => operation)).toEqual(["delete", "delete", "delete"]);
  });

  test("bad names, or no member at all, are refused", async () => {
    await expect(simulation().remove(["pr-*"])).rejects.toThrow(/"pr-\*" must be/);
    await expect(simulation().remove("abc")).rejects.toThrow(/must be a list/);
    await expect(simulation([]).remove(["x"])).rejects.toThrow(/no member/);
  });
});

describe("release", () => {
  test("it takes the marks off and nothing else, and may be repeated", async () => {
    const { a, apply, release } = simulation(["a"]);
    await apply([X, policy("p")]);
    expect((await release(["x"])).entries).toMatchObject([{ action: "update", status: "done" }]);
    expect(a.namespace("x").labels).toEqual({ team: "web", "kubernetes.io/metadata.name": "x" });
    expect(a.namespace("x").annotations).toEqual({});
    expect(await release(["x"])).toMatchObject({ ok: true, entries: [{ reason: "released" }] });
  });

  test("all of ours on the chosen clusters go, and nobody else's", async () => {
    const { apply, release } = simulation();
    await apply([X, policy("p")]);
    await apply([namespace("theirs"), policy("p")], { owner: "them" });
    expect(outcomes(await release({ all: true }, { only: { clusters: ["b"] } }))).toEqual({
      "x@b": "update release-requested",
    });
    expect(outcomes(await release(["theirs"]))).toEqual({
      "theirs@a": "none other-owner",
      "theirs@b": "none other-owner",
    });
  });

  test("the new owner gets the marks whole, and has nothing to write", async () => {
    const { sim, a, apply, release } = simulation(["a"]);
    const inputs = [X, deleting("IfEmpty")];
    await apply(inputs);
    const marks = marksOf(a.namespace("x"));
    await release(["x"], { to: "them" });
    expect(marksOf(a.namespace("x"))).toEqual(marks);
    sim.clearLog();
    expect(outcomes(await apply(inputs, { owner: "them" }))).toEqual({ "x@a": "none in-sync" });
    expect(outcomes(await apply(inputs))).toEqual({ "x@a": "none other-owner" });
    assertNoWrites(sim);
  });

  test("one that misses its aim says so", async () => {
    const { sim, a, apply, release } = simulation(["a"]);
    await apply([X, namespace("y"), policy("p")], { owner: "them" });
    a.put("y", { labels: { "namespread.dev/owner": null } });
    sim.clearLog();
    expect((await release({ all: true })).diagnostics).toMatchObject([
      { message: expect.stringContaining("owners there are them") },
      { message: expect.stringContaining("marks of y name no owner") },
    ]);
    expect(await release(["xx"], { to: "new" })).toMatchObject({
      ok: false,
      diagnostics: [{ code: "not-released" }],
    });
    await expect(release({ all: true, dryRun: true }, { owner: "them" })).rejects.toThrow(
      /options come after it/,
    );
    assertNoWrites(sim);
  });

  test("damaged marks can be taken off, but not handed over", async () => {
    const { a, release } = simulation(["a"]);
    a.put("x", {
      labels: { "namespread.dev/owner": "default" },
      annotations: { "namespread.dev/state": "{" },
    });
    expect(outcomes(await release(["x"], { to: "them" }))).toEqual({
      "x@a": "none unreadable-marks",
    });
    await release(["x"]);
    expect(a.namespace("x").annotations).toEqual({});
  });
});
