import { expect, test } from "vitest";
import { namespace, outcomes, policy } from "../../core/test/builders.ts";
import { applied, CANARY, shop, staged, STAGING } from "./rollout-fixtures.ts";

const [V1, V2] = ["1", "2"].map((v) => shop(v, staged()));

test("an apply that waits for a stage reads only near the end of the wait, and goes on at its very end", async () => {
  const { apply, prod, writes } = await applied(V1);
  await apply(V2, { wait: true });
  expect(writes().slice(1)).toEqual(["01:30:00 patch shop@qa", "01:40:00 patch shop@prod"]);
  expect(prod.requests.filter(({ operation }) => operation === "list")).toHaveLength(5);
});

test.each([
  [{ type: "outage" }, "none cluster-unread"],
  [{ type: "forbidden", operations: ["patch"] }, "update denied"],
])("it ends at a canary that it cannot get past: %j", async (fault, outcome) => {
  const { apply, dev } = await applied(V1);
  dev.inject(fault);
  expect(outcomes(await apply(V2, { wait: true }))).toEqual({
    "shop@dev": outcome,
    "shop@qa": "none rollout-waiting",
    "shop@prod": "none rollout-waiting",
  });
});

test("it sees the other namespaces through first", async () => {
  const inputs = (v) => [namespace("blog", { v }), namespace("shop", { v }), policy("p"), staged()];
  const { apply, dev, labels } = await applied(inputs("1"));
  dev.inject({ type: "admission", namespace: "blog" });
  expect((await apply(inputs("2"), { wait: true })).ok).toBe(false);
  expect(labels()).toEqual(["2", "2", "2"]);
});

test("it ends at a paused stage, which only other inputs can unpause", async () => {
  const { apply } = await applied(V1);
  const paused = shop("2", staged({ stages: [CANARY, { ...STAGING, paused: true }] }));
  expect(outcomes(await apply(paused, { wait: true }))).toEqual({
    "shop@dev": "update outdated",
    "shop@qa": "none rollout-paused",
    "shop@prod": "none rollout-waiting",
  });
});
