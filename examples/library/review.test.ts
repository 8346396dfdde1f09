import { countChanges, formatMarkdown, planFromBase, review } from "namespread";
import { expect, test } from "vitest";

const apiVersion = "namespread.dev/v1alpha1";
const rules = [
  { apiVersion, kind: "MemberCluster", metadata: { name: "eu-1" } },
  {
    apiVersion,
    kind: "NamespacePolicy",
    metadata: { name: "everywhere" },
    spec: { namespaces: {}, clusters: {} },
  },
];
const inputsWith = (...names) => [
  ...rules,
  ...names.map((name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } })),
];

test("a change that drops a namespace is flagged, and one that stays is left out", () => {
  const base = inputsWith("shop", "blog");
  const proposed = inputsWith("shop", "wiki");

  const report = planFromBase(base, proposed, { now: Date.now() });
  const dangers = review(report).filter(({ dangerous }) => dangerous);
  const comment = formatMarkdown(report);

  expect(report.entries.map(({ namespace }) => namespace)).toEqual(["blog", "wiki"]);
  expect(dangers).toMatchObject([{ topic: "orphans", copies: 1 }]);
  expect(countChanges(report)).toMatchObject({ create: 1, orphan: 1, delete: 0 });
  expect(comment).toContain("blog");
});
