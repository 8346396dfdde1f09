import { assertNoWrites } from "namespread/testkit";
import { expect, test } from "vitest";
import { namespace, policy } from "../../core/test/builders.ts";
import { applied, at, baseline, ownerSettings, quota } from "./rollout-fixtures.ts";

const RULES = [policy("p", { deletion: "IfEmpty", gracePeriod: "2h" }), ownerSettings({})];
const [X, Y] = [namespace("x"), namespace("y")];

const ids = ({ copies }) => copies.map((it) => `${it.namespace}@${it.cluster}`);

test("get tells from the marks alone who owns a copy, and what is due when", async () => {
  const rules = [...RULES, baseline([quota(1)])];
  const { apply, get, a, sim } = await applied([X, Y, ...rules], ["a"]);
  await apply([Y, ...rules], { prune: true });
  a.put("y", { annotations: { "namespread.dev/protect": "true" } });
  sim.clearLog();
  const common = {
    cluster: "a",
    owner: "team",
    origin: "created",
    policies: ["p"],
    deletion: "IfEmpty",
    gracePeriod: "2h",
    kinds: ["ResourceQuota"],
  };
  expect(await get()).toStrictEqual({
    ok: true,
    diagnostics: [],
    copies: [
      { ...common, namespace: "x", dueAt: at("03:00:00") },
      { ...common, namespace: "y", protectedBy: expect.stringContaining("namespread.dev/protect") },
    ],
  });
  assertNoWrites(sim);
});

test("it lists every owner's copies unless one is given, and an unowned one only by name", async () => {
  const { ensure, get, a } = await applied([Y, ...RULES], ["b", "a"]);
  await ensure([policy("p")], X, { owner: "other" });
  a.put("loose", {});
  expect(ids(await get())).toEqual(["x@a", "x@b", "y@a", "y@b"]);
  expect(ids(await get([], { owner: "other" }))).toEqual(["x@a", "x@b"]);
  expect(ids(await get([], { only: { clusters: ["b"], namespaces: ["y"] } }))).toEqual(["y@b"]);
  expect((await get(["loose"])).copies).toStrictEqual([{ namespace: "loose", cluster: "a" }]);
});

test("it tells a clone, damaged marks and a terminating copy", async () => {
  const { get, a } = await applied([X, Y, ...RULES], ["a"]);
  const { labels, annotations } = a.namespace("x");
  a.put("clone", {
    labels: { "namespread.dev/owner": labels["namespread.dev/owner"] },
    annotations,
  });
  a.put("x", { annotations: { "namespread.dev/state": "{" } });
  a.inject({ type: "stuck-deletion" });
  await a.delete(a.namespace("y"));
  expect((await get()).copies).toMatchObject([
    { namespace: "clone", origin: "cloned" },
    { namespace: "x", problem: expect.any(String) },
    { namespace: "y", terminating: true },
  ]);
});

test("it fails for a name that is nowhere, and for a member that it cannot read", async () => {
  const { get, b } = await applied([X, ...RULES], ["a", "b"]);
  expect(await get(["x", "typo"])).toMatchObject({
    ok: false,
    diagnostics: [{ code: "not-found", namespace: "typo" }],
  });
  b.inject({ type: "outage" });
  const inventory = await get();
  expect(inventory).toMatchObject({ ok: false, diagnostics: [{ cluster: "b" }] });
  expect(ids(inventory)).toEqual(["x@a"]);
});
