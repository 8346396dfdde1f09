import { loadInputs, planFromBase } from "namespread";
import { expect, test } from "vitest";
import { member, namespace, namespaces, outcomes, policy } from "../builders.ts";
import { ownerSettings } from "./manifests.ts";

const NOW = Date.parse("2030-01-01T00:00:00Z");
const members = [member("a"), member("b")];
const pruning = [
  ownerSettings({ prune: true }),
  policy("all", { deletion: "IfEmpty", gracePeriod: "0s" }),
];

test("the same inputs in another order change nothing", () => {
  const inputs = [...namespaces(3), ...members, ...pruning];
  expect(planFromBase(inputs, inputs.toReversed())).toMatchObject({ ok: true, entries: [] });
});

test("a label called origin is compared like any other", () => {
  const inputs = (origin) => [namespace("shop", { origin }), member("a"), policy("all")];
  expect(planFromBase(inputs("x"), inputs("y")).entries).toMatchObject([
    { changes: [{ key: "origin", from: "x", to: "y" }] },
  ]);
});

test.each([
  [10, "prunable"],
  [11, "over-budget"],
])("the budget counts the copies that stay: %i of 100 are %s", (removed, reason) => {
  const rules = [...members, ...pruning];
  const { entries } = planFromBase(
    [...namespaces(100), ...rules],
    [...namespaces(100 - removed), ...rules],
  );
  expect(entries.map((entry) => entry.reason)).toEqual(Array(removed * 2).fill(reason));
});

test("a member that is still reached under another name is not dropped", () => {
  const rules = [namespace("shop"), policy("all")];
  const base = [...rules, member("eu", {}, { context: "eu-1" }), member("us")];
  expect(outcomes(planFromBase(base, rules, { contexts: ["eu-1"] }))).toEqual({
    "shop@eu-1": "update marks-incomplete",
    "shop@us": "none unmanaged",
  });
});

test("a change of owner shows as the conflict that it would be", () => {
  const rules = [namespace("shop"), member("a"), policy("all")];
  const report = planFromBase(rules, [...rules, ownerSettings({})]);
  expect([report.ok, outcomes(report)]).toEqual([false, { "shop@a": "none other-owner" }]);
});

test("an expiry that is moved into the past waits for the one on the copy", () => {
  const inputs = (expires) => [
    namespace("preview", {}, { "namespread.dev/expires": expires }),
    member("a"),
    ...pruning,
  ];
  const after = (from, to) => outcomes(planFromBase(inputs(from), inputs(to), { now: NOW }));
  expect(after("2030-02-01T00:00:00Z", "2030-03-01T00:00:00Z")).toEqual({
    "preview@a": "update marks-outdated",
  });
  expect(after("2030-02-01T00:00:00Z", "2029-01-01T00:00:00Z")).toEqual({});
});

test("a member that stays as it was is not read once for each namespace", () => {
  const fleet = (note) => [
    ...namespaces(200),
    member("edited", { note }),
    member("steady", { env: "prod" }),
    policy("all", { clusters: { selector: { matchLabels: { env: "prod" } } } }),
  ];
  let reads = 0;
  const inputs = loadInputs(fleet("new"));
  const members = inputs.members.map((one) =>
    one.name === "steady"
      ? {
          ...one,
          get labels() {
            reads++;
            return one.labels;
          },
        }
      : one,
  );
  expect(planFromBase(fleet("old"), { ...inputs, members }).entries).toEqual([]);
  expect(reads).toBeLessThan(20);
});
