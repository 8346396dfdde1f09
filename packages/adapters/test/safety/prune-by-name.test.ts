/** `Fleet.prune`: a person approves the deletion of the unwanted copies of some namespaces. */

import { formatManifests, parseInputs } from "namespread";
import { describe, expect, test } from "vitest";
import { member, namespace, namespaces, on, outcomes } from "../../../core/test/builders.ts";
import { MINUTE } from "../simulation.ts";
import { deleting, KEEP, labelled, only, SHOP, world } from "./world.ts";

/** Applies `before`, then prunes `shop` against `after`, and checks that a dry run foretold it. */
async function pruneShop({
  before = [KEEP, SHOP, deleting(on("a"))],
  after = [KEEP, deleting(on("a"))],
  settings = {},
  prepare = () => {},
  between = () => {},
}) {
  const fleet = world(["a", "b"], { prune: false, ...settings });
  prepare(fleet);
  await fleet.apply(before);
  between(fleet);
  fleet.sim.clearLog();
  const planned = await fleet.prune(after, ["shop"], { dryRun: true });
  expect(fleet.writes()).toEqual([]);
  const report = await fleet.prune(after, ["shop"]);
  expect(outcomes(report)).toEqual(outcomes(planned));
  return { ...fleet, report };
}

const PROD = { env: "prod" };
const inProd = deleting({ clusters: labelled(PROD) });
const everywhere = [KEEP, SHOP, deleting()];

test.each([
  ["pruning that is off", {}],
  ["the grace period", { before: [KEEP, SHOP, deleting({ gracePeriod: "24h", ...on("a") })] }],
  ["the budget", { settings: { maxDeletions: 0 } }],
  ["still-declared", { after: [KEEP, SHOP, deleting(only("keep"))] }],
  ["no-replacement", { after: [KEEP, SHOP, deleting(on())] }],
  ["unknown-cluster", { before: everywhere, after: [KEEP, SHOP, deleting(on("b", "aa"))] }],
  [
    "undeclared-cluster",
    {
      before: [member("a", PROD), member("b", PROD), SHOP, inProd],
      after: [member("b", PROD), SHOP, inProd],
    },
  ],
])("it waives %s", async (_, scenario) => {
  const { writes, report } = await pruneShop(scenario);
  expect([writes(), report.ok]).toEqual([["delete shop@a"], true]);
});

const user = {
  apiVersion: "argoproj.io/v1alpha1",
  kind: "Application",
  metadata: { namespace: "argocd", name: "app" },
  spec: { destination: { name: "a", namespace: "shop" } },
};

test.each([
  ["default-owner", { settings: { owner: undefined } }],
  [
    "adopted",
    {
      prepare: ({ a }) => a.put("shop"),
      before: [KEEP, SHOP, deleting({ adoption: "Always", ...on("a") })],
    },
  ],
  ["reserved", { between: ({ options }) => (options.exclude = ["shop"]) }],
  [
    "protected",
    { between: ({ a }) => a.put("shop", { labels: { "namespread.dev/protect": "" } }) },
  ],
  ["deletion-never", { after: [KEEP, deleting({ deletion: "Never" })] }],
  ["in-use", { after: [member("a"), KEEP, deleting(only("keep")), user] }],
  ["replacement-not-ready", { after: [KEEP, SHOP, deleting(on("b"))] }],
  ["deletion-paused", { after: [KEEP, deleting({ paused: true })] }],
  ["deletion-paused", { after: [member("a", {}, { paused: true }), KEEP, deleting()] }],
  ["empty-inputs", { after: [deleting()] }],
  [
    "inputs-incomplete",
    {
      after: parseInputs([
        { name: "rules.yaml", text: formatManifests([KEEP, deleting()]) },
        { name: "tenants.yaml", text: "" },
      ]),
    },
  ],
  [
    "not-empty",
    {
      after: [KEEP, deleting({ deletion: "IfEmpty" })],
      between: ({ a }) => a.addObject("shop", { group: "", kind: "ConfigMap", name: "data" }),
    },
  ],
])("it fails, and writes nothing, for a copy that is %s (%#)", async (reason, scenario) => {
  const { writes, report } = await pruneShop(scenario);
  expect([writes(), report.ok, outcomes(report)["shop@a"]]).toEqual([[], false, `none ${reason}`]);
});

test("it never touches a wanted copy, even one that has drifted or is missing", async () => {
  const { writes, report } = await pruneShop({
    after: [namespace("shop", { v: "2" }), deleting()],
  });
  expect(writes()).toEqual([]);
  expect(report.diagnostics).toMatchObject([{ code: "nothing-to-prune" }]);
});

test("it deletes no other unwanted namespace, and none of another owner", async () => {
  const { apply, prune, deletes } = world(["a"]);
  await apply([KEEP, SHOP, namespace("old"), deleting()]);
  await apply([namespace("theirs"), deleting()], { owner: "them" });
  await prune([KEEP, deleting()], ["shop", "theirs"]);
  expect(deletes()).toEqual(["shop@a"]);
});

test("it fails where a member is unread, and deletes on the others", async () => {
  const { writes, report } = await pruneShop({
    before: everywhere,
    after: [KEEP, deleting()],
    between: ({ b }) => b.inject({ type: "forbidden" }),
  });
  expect([writes(), report.ok]).toEqual([["delete shop@a"], false]);
});

test("it takes no copy for unwanted while a pick waits for an unread member", async () => {
  const picked = [KEEP, SHOP, deleting({ pick: { count: 1 } })];
  for (const unread of ["a", "b"]) {
    const { apply, prune, sim, deletes } = world();
    await apply(everywhere);
    sim.cluster(unread).inject({ type: "forbidden" });
    await prune(picked, ["shop"]);
    expect(deletes()).toEqual([]);
  }
});

describe("beside a running engine", () => {
  test.each([
    ["over-budget", deleting()],
    ["grace-period", deleting({ gracePeriod: "24h" })],
  ])(
    "it approves what is held as %s, and the engine creates nothing again",
    async (reason, rule) => {
      const { start, settle, prune, clock, sim, writes } = world(["a"]);
      const engine = await start({ inputs: [KEEP, ...namespaces(8), rule] });
      await settle(engine.setInputs([KEEP, rule]));
      expect(engine.status().reasons[reason]).toBe(8);
      sim.clearLog();
      expect((await prune([KEEP, rule], ["ns-0"])).ok).toBe(true);
      await clock.advance(MINUTE);
      expect(writes()).toEqual(["delete ns-0@a"]);
      expect(engine.status().reasons[reason]).toBe(7);
    },
  );
});
