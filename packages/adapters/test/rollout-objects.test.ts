import { expect, test } from "vitest";
import { applied, baseline, quota, shop, staged } from "./rollout-fixtures.ts";

test("each object of a held change says that it waits for the rollout, and what will change", async () => {
  const inputs = (...objects) => shop("1", staged(), baseline(objects));
  const { apply } = await applied(inputs(quota(1, "changed"), quota(1, "old")));
  const { entries } = await apply(inputs(quota(2, "changed"), quota(1, "new")), { prune: true });
  const { objects } = entries.find(({ cluster }) => cluster === "prod");
  expect(objects.map(({ name, action, reason }) => `${name} ${action} ${reason}`)).toEqual([
    "changed none rollout-held",
    "new none rollout-held",
    "old none rollout-held",
  ]);
  expect(objects[0].changes).toMatchObject([{ from: "1", to: "2" }]);
});
