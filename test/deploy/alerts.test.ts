import { load } from "js-yaml";
import { createMetrics } from "namespread/adapters";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { deployPath } from "./tools.ts";

const rules = load(readFileSync(deployPath("alerts.yaml"), "utf8")).groups.flatMap(
  (group) => group.rules,
);
const { registry } = await createMetrics();

test.each(rules)("$alert names only metrics and labels that exist", ({ expr, annotations }) => {
  const selectors = [...expr.matchAll(/(namespread_\w+)(?:\{(\w+)[=!])?/g)];
  const labelsOf = (name) => {
    expect(registry.getSingleMetric(name), name).toBeDefined();
    return registry.getSingleMetric(name).labelNames;
  };
  for (const [, name, label] of selectors) {
    expect(labelsOf(name)).toEqual(expect.arrayContaining(label ? [label] : []));
  }
  const shown = Object.values(annotations)
    .join()
    .matchAll(/\$labels\.(\w+)/g);
  for (const [, label] of shown) expect(labelsOf(selectors[0][1])).toContain(label);
});
