import fc from "fast-check";
import { expect, test } from "vitest";
import { TargetIndex } from "../src/placement/target-index.ts";
import { compileTarget } from "../src/placement/target.ts";

const NAMES = ["a-shop", "b-shop", "a-blog", "web", "env"];

const key = fc.constantFrom("env", "team", "tier", "constructor");
const value = fc.constantFrom("x", "y", "");
const globs = fc.array(fc.constantFrom(...NAMES, "*", "*-shop", "a-*", "?e?"), { maxLength: 3 });
const requirement = fc.oneof(
  fc.record({
    key,
    operator: fc.constantFrom("In", "NotIn"),
    values: fc.array(value, { maxLength: 3 }),
  }),
  fc.record({ key, operator: fc.constantFrom("Exists", "DoesNotExist") }),
);
const selector = fc.oneof(
  fc.record({ matchExpressions: fc.array(requirement, { maxLength: 3 }) }),
  fc.record({ matchLabels: fc.dictionary(key, value, { maxKeys: 2 }) }),
);
const simple = fc.oneof(
  fc.record({ selector }),
  fc.record({ selector, names: globs, exclude: globs }, { requiredKeys: [] }),
);
const target = fc.oneof(
  { arbitrary: simple, weight: 5 },
  fc.record({ selector, anyOf: fc.array(simple, { maxLength: 2 }) }),
  fc.record({ noneOf: fc.array(simple, { maxLength: 2 }) }),
);
const subject = fc.record({
  name: fc.constantFrom(...NAMES),
  labels: fc.dictionary(key, fc.oneof(value, fc.constant("unlisted"))),
});

test("the index finds what trying every target finds, in the same order", () => {
  let matches = 0;
  const many = (item) => fc.array(item, { maxLength: 30, size: "max" });
  const property = fc.property(many(target), many(subject), (targets, subjects) => {
    const items = targets.map((namespaces, id) => ({
      id,
      namespaces,
      namespaceMismatch: compileTarget(namespaces),
    }));
    const index = new TargetIndex(items);
    for (const one of subjects) {
      const expected = items.filter((item) => item.namespaceMismatch(one) === undefined);
      expect(index.matching(one).map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
      matches += expected.length;
    }
  });
  fc.assert(property, { seed: 20270104, numRuns: 400 });
  expect(matches).toBeGreaterThan(10_000);
});

/** An index of 500 selectors that counts how many it tries. */
function counting(requirementsOf) {
  const tried = { count: 0 };
  const items = Array.from({ length: 500 }, (_, id) => {
    const namespaces = { selector: { matchExpressions: requirementsOf(`t${id}`) } };
    const mismatch = compileTarget(namespaces);
    return { namespaces, namespaceMismatch: (one) => (tried.count++, mismatch(one)) };
  });
  return { index: new TargetIndex(items), tried };
}

test.each([
  ["In", 1, (team) => [{ key: "team", operator: "In", values: [team] }]],
  ["Exists", 1, (team) => ["tier", team].map((key) => ({ key, operator: "Exists" }))],
  [
    "NotIn",
    0,
    (team) => [
      { key: "team", operator: "NotIn", values: [team] },
      { key: "tier", operator: "NotIn", values: ["tenant"] },
    ],
  ],
  ["DoesNotExist", 0, (team) => [team, "tier"].map((key) => ({ key, operator: "DoesNotExist" }))],
])("of many selectors by %s, only those that match are tried", (_, count, requirementsOf) => {
  const { index, tried } = counting(requirementsOf);
  const labels = { tier: "tenant", team: "t7", t7: "" };
  expect(index.matching({ name: "shop", labels })).toHaveLength(count);
  expect(tried.count).toBe(count);
});

test("namespaces that differ only in labels that no selector names share the work", () => {
  const { index, tried } = counting((team) => [{ key: "team", operator: "NotIn", values: [team] }]);
  const first = index.matching({ name: "shop", labels: { team: "t7", app: "shop" } });
  expect(index.matching({ name: "blog", labels: { team: "t7", app: "blog" } })).toBe(first);
  expect([first.length, tried.count]).toEqual([499, 499]);
});
