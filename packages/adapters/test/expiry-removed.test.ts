import { expect, test } from "vitest";
import { namespace, policy } from "../../core/test/builders.ts";
import { applied, at } from "./rollout-fixtures.ts";

const P = policy("p", { deletion: "IfEmpty" });
const LASTING = [namespace("pr"), P];
const EXPIRING = [namespace("pr", {}, { "namespread.dev/expires": at("02:00:00") }), P];

test.each([
  ["the removal of an expiry", EXPIRING, LASTING, []],
  ["a new expiry", LASTING, EXPIRING, ["pr@a"]],
])("where a member missed %s, only manifests let a copy expire", async (_, old, next, deleted) => {
  const world = await applied(old, ["a", "b"], { owner: "team" });
  const { apply, prune, advanceTo, b, sim, deletes } = world;
  b.inject({ type: "outage" });
  await apply(next);
  sim.heal();
  await advanceTo("03:00:00");
  await prune([], { expired: true });
  expect(deletes()).toEqual([]);
  await prune(next, { expired: true });
  expect(deletes()).toEqual(deleted);
});
