/** `ensure`, as a tenant portal calls it. */

import { Fleet } from "namespread/adapters";
import { assertNoWrites, assertPlacement } from "namespread/testkit";
import { describe, expect, test, vi } from "vitest";
import { namespace, namespaces, outcomes, policy } from "../../core/test/builders.ts";
import { baseline, ownerSettings, quota } from "./rollout-fixtures.ts";
import { operations, simulation } from "./simulation.ts";

const onPlan = (plan) => ({
  ...baseline([quota(1, plan)], { namespaces: { selector: { matchLabels: { plan } } } }),
  metadata: { name: plan },
});
const BY_REGION = policy("p", { clusters: { sameLabels: ["region"] }, deletion: "IfEmpty" });
const FREE = namespace("acme", { region: "eu", plan: "free", trial: "yes" });
const PAID = namespace("acme", { region: "eu", plan: "paid" });

function portal(limits = {}) {
  const world = simulation({ a: { region: "eu" }, b: { region: "us" } }, limits);
  const { sim, clock, a, options } = world;
  const rules = [...sim.members, BY_REGION, onPlan("free"), onPlan("paid"), ownerSettings({})];
  const fleet = new Fleet(options);
  return {
    ...world,
    fleet,
    rules,
    ensure: (given, more) => clock.run(fleet.ensure(rules, given, more)),
    quotas: () => a.objectsOfKind("ResourceQuota", "acme").map(({ name }) => name),
  };
}

describe("replace", () => {
  test("drops the keys and objects that are no longer given, which a plain ensure keeps", async () => {
    const { ensure, a, quotas } = portal();
    await ensure(FREE);
    a.put("acme", { labels: { theirs: "yes" } });
    await ensure(PAID);
    expect(a.namespace("acme").labels).toMatchObject({ plan: "paid", trial: "yes" });
    expect(quotas()).toEqual(["free", "paid"]);

    const report = await ensure(PAID, { replace: true });
    expect(report.ok).toBe(true);
    expect(report.entries[0].changes).toMatchObject([{ key: "trial", to: null }]);
    expect(a.namespace("acme").labels).not.toHaveProperty("trial");
    expect(a.namespace("acme").labels.theirs).toBe("yes");
    expect(quotas()).toEqual(["paid"]);
  });

  test("reports the copy that a move leaves behind, and deletes none even where pruning is on", async () => {
    const { ensure, sim } = portal();
    await ensure(PAID);
    const moved = namespace("acme", { region: "us", plan: "paid" });
    const report = await ensure(moved, { replace: true, prune: true });
    expect(outcomes(report)).toEqual({ "acme@a": "none orphaned", "acme@b": "create missing" });
    expect(report.ok).toBe(true);
    assertPlacement(sim, { acme: ["a", "b"] });
  });

  test("only warns of an unread member that should have no copy, which a plain ensure never asks", async () => {
    const { ensure, b } = portal();
    b.inject({ type: "outage" });
    expect(await ensure(PAID)).toMatchObject({ ok: true, diagnostics: [] });
    expect(b.requests).toEqual([]);
    expect(await ensure(PAID, { replace: true })).toMatchObject({
      ok: true,
      diagnostics: [{ severity: "warning", cluster: "b" }],
    });
  });

  test("touches no other namespace", async () => {
    const { ensure, sim } = portal();
    await ensure(FREE);
    await ensure(namespace("other", { region: "eu", plan: "free" }));
    sim.clearLog();
    await ensure(PAID, { replace: true });
    expect(new Set(sim.writes.map((it) => it.namespace ?? it.name))).toEqual(new Set(["acme"]));
  });
});

test("a dry run writes nothing, and reports what the call then does", async () => {
  const { ensure, sim } = portal();
  const actions = ({ entries }) =>
    entries.map(({ action, changes, objects }) => ({
      action,
      changes,
      objects: objects.map((object) => `${object.action} ${object.name}`).sort(),
    }));
  for (const given of [FREE, PAID]) {
    sim.clearLog();
    const preview = await ensure(given, { replace: true, dryRun: true, wait: true });
    assertNoWrites(sim);
    expect(actions(await ensure(given, { replace: true }))).toEqual(actions(preview));
  }
});

test.each([
  ["a name that is not declared", "acme", "declare no Namespace"],
  ["another kind", policy("acme"), "no Namespace"],
  ["a bad name", namespace("Acme Inc"), "Acme Inc"],
])("%s is refused", async (_, given, message) => {
  const { ensure, sim } = portal();
  await expect(ensure(given)).rejects.toThrow(message);
  expect(sim.requests).toEqual([]);
});

test("a namespace as client-node reads it, without a kind, is taken for one", async () => {
  const { ensure, a } = portal();
  expect((await ensure({ metadata: PAID.metadata, status: { phase: "Active" } })).ok).toBe(true);
  expect(a.namespace("acme").labels.plan).toBe("paid");
});

test("a namespace that is given whole gets the objects that the inputs have in it", async () => {
  const { fleet, clock, rules, quotas } = portal();
  const own = { ...quota(1), metadata: { name: "own", namespace: "acme" } };
  const including = baseline([], { include: [{ apiVersion: "v1", kind: "ResourceQuota" }] });
  await clock.run(fleet.ensure([...rules, including, own], PAID));
  expect(quotas()).toEqual(["own", "paid"]);
});

describe("overlapping calls", () => {
  test("for one name act in the order in which they were made", async () => {
    const { fleet, rules, clock, a } = portal();
    a.inject({ type: "latency", ms: [1, 500] });
    const version = (v) => namespace("acme", { region: "eu", v: String(v) });
    const calls = Array.from({ length: 20 }, (_, v) =>
      fleet.ensure(rules, version(v), { replace: true }),
    );
    const removal = fleet.remove(["acme"], { members: rules });
    const reports = await clock.run(Promise.all([...calls, removal]));
    expect(reports.every(({ ok }) => ok)).toBe(true);
    expect(a.writes.map(({ sent }) => sent?.labels.v)).toEqual([
      ...calls.map((_, v) => String(v)),
      undefined,
    ]);
  });

  test("keep their order past one that is aborted while it waits", async () => {
    const { fleet, rules, clock, a } = portal();
    a.inject({ type: "latency", ms: 1000, times: 3 });
    const abort = new AbortController();
    const calls = [{}, { signal: abort.signal }, {}].map((options, v) =>
      fleet.ensure(rules, namespace("acme", { region: "eu", v: String(v) }), options),
    );
    clock.after(10, () => abort.abort());
    expect((await clock.run(Promise.all(calls))).map(({ ok }) => ok)).toEqual([true, false, true]);
    expect(a.writes.map(({ sent }) => sent.labels.v)).toEqual(["0", "2"]);
  });

  test("for other names do not wait for one that hangs", async () => {
    const { ensure, fleet, rules, a, clock } = portal();
    a.inject({ type: "hang", namespace: "acme" });
    const hanging = fleet.ensure(rules, PAID);
    expect((await ensure(namespace("other", { region: "eu" }))).ok).toBe(true);
    await fleet.close();
    expect((await clock.run(hanging)).ok).toBe(false);
  });

  test("200 for different names lose nothing, and write each thing once", async () => {
    const { fleet, rules, clock, a } = portal({ concurrency: 4 });
    a.inject({ type: "latency", ms: [1, 50] });
    const calls = namespaces(200).map(({ metadata }) =>
      fleet.ensure(rules, namespace(metadata.name, PAID.metadata.labels)),
    );
    const reports = await clock.run(Promise.all(calls));
    expect(reports.map(outcomes)).toEqual(
      calls.map((_, n) => ({ [`ns-${n}@a`]: "create missing" })),
    );
    expect(a.objectsOfKind("ResourceQuota")).toHaveLength(200);
    expect(a.writes).toHaveLength(400);
  });
});

test("it sends the same requests however many other namespaces there are, and lists only a sample of them", async () => {
  const requestsBeside = async (others) => {
    const { ensure, apply, rules, a, sim } = portal();
    const tenants = namespaces(others).map((it) =>
      namespace(it.metadata.name, PAID.metadata.labels),
    );
    await apply([...rules, ...tenants]);
    sim.clearLog();
    const list = vi.spyOn(a, "list");
    await ensure(PAID);
    const lists = a.requests.filter((it) => it.operation === "list" && it.namespace !== "acme");
    expect(lists).toHaveLength(1);
    expect(list).not.toHaveBeenCalled();
    return operations(a);
  };
  expect(await requestsBeside(100)).toEqual(await requestsBeside(0));
});
