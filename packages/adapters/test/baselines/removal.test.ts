import { once } from "node:events";
import { formatManifests, parseInputs } from "namespread";
import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import {
  configMap,
  DENY,
  networkPolicy,
  QUOTA,
  quota,
  secret,
} from "../../../core/test/baselines/samples.ts";
import { namespace, namespaces, on, outcomes, policy } from "../../../core/test/builders.ts";
import { MINUTE, simulation } from "../simulation.ts";
import {
  applied,
  id,
  objectOutcomes,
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

const TLS = secret("tls", { stringData: { key: "value" } });
const deletes = (target) => takeWrites(target).filter((write) => write.startsWith("delete"));

test("without pruning, a namespace that is no longer selected loses its binding and Secret", async () => {
  const rules = [
    policy("p"),
    tenants([...STANDARD, TLS], { namespaces: { selector: { matchLabels: { tier: "tenant" } } } }),
  ];
  const { a, apply } = await applied([...rules, SHOP]);
  const { ok, entries } = await apply([...rules, namespace("shop")]);
  expect(ok).toBe(true);
  expect(objectOutcomes(entries[0])).toEqual({
    "RoleBinding/team": "delete revoked",
    "Secret/tls": "delete prunable",
    "NetworkPolicy/deny": "none orphaned",
    "ResourceQuota/tenant": "none orphaned",
  });
  expect(deletes(a)).toEqual(["delete RoleBinding/team", "delete Secret/tls"]);
});

test("removing every object takes one write for each, and one for the namespace's marks", async () => {
  const { a, apply } = await applied(shopWith([...STANDARD, TLS]));
  await apply(shopWith([]), PRUNE);
  expect(takeWrites(a)).toEqual([
    "delete RoleBinding/team",
    "delete Secret/tls",
    "delete NetworkPolicy/deny",
    "delete ResourceQuota/tenant",
    "patch shop",
  ]);
  await apply(shopWith([]), PRUNE);
  expect(a.requests.filter(({ kind }) => kind)).toEqual([]);
});

test("an old quota goes with pruning, and without it a warning says that it is in force", async () => {
  const sized = (name) => shopWith([quota(name, { spec: { hard: { pods: 1 } } })]);
  const { a, apply } = await applied(sized("small"));
  const names = () => a.objectsOfKind("ResourceQuota").map(({ name }) => name);
  const { entries } = await apply(sized("large"));
  expect(entries[0].warnings).toEqual([expect.stringMatching(/ResourceQuota\/small.*in force/)]);
  expect(names()).toEqual(["large", "small"]);
  await apply(sized("large"), PRUNE);
  expect(names()).toEqual(["large"]);
});

test("an old network policy stays while its replacement is refused", async () => {
  const { a, apply } = await applied(shopWith([DENY]));
  a.inject({ type: "admission", kind: "NetworkPolicy", operations: ["create"] });
  const { entries } = await apply(
    shopWith([networkPolicy("new", { spec: { podSelector: {} } })]),
    PRUNE,
  );
  expect(objectOutcomes(entries[0])["NetworkPolicy/deny"]).toBe("none replacement-not-ready");
  expect(deletes(a)).toEqual([]);
});

test("an object that a tenant creates again between our read and our delete survives", async () => {
  const { a, apply } = await applied(shopWith([configMap("settings", { data: { key: "ours" } })]));
  a.addRival({
    action: "recreate",
    kind: "ConfigMap",
    body: { data: { key: "theirs" } },
    times: 1,
  });
  expect((await apply(shopWith([]), PRUNE)).ok).toBe(true);
  expect(a.object(id("ConfigMap/settings")).body.data).toEqual({ key: "theirs" });
});

test("an adopted object stays, but for a binding", async () => {
  const { a, apply } = await applied(shopWith([]));
  a.putObject({ ...id("ResourceQuota/tenant"), body: { spec: {} } });
  a.putObject({ ...id("RoleBinding/team"), body: { roleRef: TEAM.roleRef } });
  await apply(shopWith([QUOTA, TEAM], { adoption: "Always" }));
  expect(objectOutcomes((await apply(shopWith([]), PRUNE)).entries[0])).toEqual({
    "RoleBinding/team": "delete revoked",
    "ResourceQuota/tenant": "none adopted",
  });
});

test("an unwanted copy keeps its objects", async () => {
  const { sim, apply } = await applied(shopWith(STANDARD), simulation());
  const report = await apply(shopWith(STANDARD, on("a")));
  expect(report.entries[1]).toMatchObject({ cluster: "b", status: "kept" });
  expect(sim.writes.filter(({ kind }) => kind)).toEqual([]);
});

describe("incomplete inputs", () => {
  test("remove nothing, and the removal follows once they are complete", async () => {
    let other;
    const source = {
      async run(sink, { signal }) {
        void (other = sink).setInputs([]);
        await once(signal, "abort");
      },
    };
    const { a, engine, settle, change } = await running(shopWith(STANDARD), { source, ...PRUNE });
    other.markIncomplete(new Error("The database is down"));
    await change(shopWith([]));
    await settle(MINUTE);
    expect(objectOutcomes([...engine.entries()][0])["RoleBinding/team"]).toBe(
      "none inputs-incomplete",
    );
    assertNoWrites(a);
    await other.setInputs([]);
    await settle();
    expect(deletes(a)).toHaveLength(3);
  });

  test("from an empty file remove nothing", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    const inputs = parseInputs([
      { path: "shop.yaml", text: formatManifests(shopWith([])) },
      { path: "baseline.yaml", text: "" },
    ]);
    const { entries } = await apply(inputs, PRUNE);
    expect(objectOutcomes(entries[0])["RoleBinding/team"]).toBe("none inputs-incomplete");
    assertNoWrites(a);
  });
});

describe("the budget", () => {
  const fleetOf = (count, objects) => [...namespaces(count), policy("p"), tenants(objects)];
  const quotas = (a) => a.objectsOfKind("ResourceQuota").length;

  test.each([
    [5, 0],
    [6, 6],
  ])(
    "of %i namespaces that lose a quota, %i keep it, and none its binding",
    async (count, kept) => {
      const { a, plan, apply } = await applied(fleetOf(count, STANDARD));
      const planned = await plan(fleetOf(count, [DENY]), PRUNE);
      const done = await apply(fleetOf(count, [DENY]), PRUNE);
      expect(planned.entries.map(objectOutcomes)).toEqual(done.entries.map(objectOutcomes));
      expect([quotas(a), a.objectsOfKind("RoleBinding").length]).toEqual([kept, 0]);
    },
  );

  test("is lifted by maxDeletions, which the message names", async () => {
    const { a, apply } = await applied(fleetOf(8, [QUOTA, DENY]));
    const { entries } = await apply(fleetOf(8, [DENY]), PRUNE);
    expect(entries[0].objects[1]).toMatchObject({
      status: "kept",
      reason: "over-budget",
      message: expect.stringMatching(/^8 namespaces would lose objects.*go, set `maxDeletions`/),
    });
    await apply(fleetOf(8, [DENY]), { ...PRUNE, maxDeletions: 8 });
    expect(quotas(a)).toBe(0);
  });

  test("covers Secrets, which need no pruning", async () => {
    const { a, apply } = await applied(fleetOf(8, [DENY, TLS]));
    await apply(fleetOf(8, [DENY]));
    assertNoWrites(a);
  });

  test("is counted apart from that of the copies", async () => {
    const terms = policy("p", { deletion: "Always", gracePeriod: "0s" });
    const { a, apply } = await applied([...namespaces(10), terms, tenants([QUOTA, DENY])]);
    const report = await apply([...namespaces(5), terms, tenants([DENY])], PRUNE);
    expect(Object.values(outcomes(report)).filter((it) => it.startsWith("delete"))).toHaveLength(5);
    expect(deletes(a)).toHaveLength(10);
  });

  test("waits for an unread member, but a binding does not", async () => {
    const { a, b, apply } = await applied(
      shopWith(STANDARD),
      simulation(["a", "b"], { owner: "platform" }),
    );
    b.inject({ type: "outage" });
    await apply(shopWith([DENY]), PRUNE);
    expect([usersOf(a), quotas(a)]).toEqual([undefined, 1]);
  });

  test("of an engine is not renewed by removing a few at a time, but by the next day", async () => {
    const upTo = (count) => [
      ...namespaces(8),
      policy("p"),
      tenants([QUOTA], {
        namespaces: { names: namespaces(count).map(({ metadata }) => metadata.name) },
      }),
    ];
    const { a, change, settle } = await running(upTo(8), PRUNE);
    await change(upTo(4));
    expect(quotas(a)).toBe(4);
    await change(upTo(1));
    expect(quotas(a)).toBe(4);
    await settle(25 * 60 * MINUTE);
    expect(quotas(a)).toBe(1);
  });

  test("of an engine holds a mistake in every namespace, and the fix costs no write", async () => {
    const { a, change, heard, engine } = await running(fleetOf(40, [QUOTA, DENY]), PRUNE);
    await change(fleetOf(40, [DENY]));
    expect([...engine.entries()].filter(({ warnings }) => warnings)).toHaveLength(40);
    await change(fleetOf(40, [QUOTA, DENY]));
    assertNoWrites(a);
    expect(heard("problem")).toEqual([]);
  });
});
