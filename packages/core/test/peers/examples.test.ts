import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { explain, parseInputs, plan } from "../../src/index.ts";

function example(tool) {
  const folder = new URL(`../../../../examples/${tool}/`, import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  return parseInputs(
    names.map((name) => ({ name, text: readFileSync(new URL(name, folder), "utf8") })),
  );
}

test.each([
  ["karmada", { "shop@eu-1": { tier: "gold", residency: "eu" }, "shop@us-1": { tier: "gold" } }],
  ["fleet", { "shop@eu-1": { team: "shop", tier: "gold" }, "shop@lab": { team: "shop" } }],
  [
    "argocd",
    { "shop@eu-1": { team: "shop" }, "shop-preview@lab": {}, "monitoring@eu-1": { env: "prod" } },
  ],
  ["kubefleet", { "shop@eu-1": { tier: "gold", residency: "eu" } }],
  ["cluster-api", { "shop@eu-1": {}, "shop@us-1": {} }],
])("examples/%s plans without a warning", (tool, expected) => {
  const { entries, diagnostics } = plan(example(tool));
  expect(
    Object.fromEntries(entries.map((it) => [`${it.namespace}@${it.cluster}`, it.labels])),
  ).toEqual(expected);
  expect(diagnostics).toEqual([]);
});

test.each([
  [
    "karmada",
    "ClusterPropagationPolicy/gold (policies.yaml:1)",
    "residency",
    "ClusterOverridePolicy",
  ],
  ["fleet", "Bundle/shop (bundle.yaml:1)", "tier", "Bundle"],
  ["argocd", "Application/shop (applications.yaml:1)", "team", "Application"],
])("explain names the user's own object and file in examples/%s", (tool, claimant, label, kind) => {
  const { message, clusters } = explain(example(tool), "shop");
  expect(message).toBe(`It is claimed by ${claimant}.`);
  expect(clusters[0].keys.find(({ key }) => key === label).origin).toMatchObject({
    kind,
    file: expect.any(String),
  });
});
