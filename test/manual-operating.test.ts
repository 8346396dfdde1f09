/** The pages on deploying and operating agree with what is shipped. */

import { load } from "js-yaml";
import { createMetrics } from "namespread/adapters";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksOf, read, ROOT } from "./pages.ts";

const commands = blocksOf("docs/how-to/deploy-the-controller.md")
  .filter(({ language }) => language === "sh")
  .flatMap(({ code }) => code.replaceAll("\\\n", "").trim().split("\n"));

/** The table rows whose first cell is code that starts with `prefix`, without backticks. */
const rowsOf = (page, prefix) =>
  read(page)
    .split("\n")
    .filter((line) => line.startsWith(`| \`${prefix}`))
    .map((line) =>
      line
        .replaceAll("`", "")
        .split(/ *\| */)
        .slice(1),
    );

test("the guide to deploying uses only the commands, flags and values that the install test runs", () => {
  const wordsOf = (text) => text.match(/[\w-]+/g);
  const tested = new Set(wordsOf(read("test/deploy/install.kube.test.ts")));
  // The test gives kubectl its context, and the chart its folder, by other means.
  const shown = commands
    .filter((command) => !command.startsWith("docker "))
    .flatMap((command) => wordsOf(command.replace(/--context |\$REGISTRY|deploy\//g, "")));
  expect(shown).toContain("helm");
  expect(shown.filter((word) => !tested.has(word))).toEqual([]);
});

test("the guide builds the image that the chart pulls", () => {
  const image = `"$REGISTRY/namespread:${load(read("deploy/chart/Chart.yaml")).appVersion}"`;
  expect(commands.filter((command) => command.startsWith("docker "))).toEqual([
    `docker build -f deploy/Dockerfile -t ${image} .`,
    `docker push ${image}`,
  ]);
});

test("every metric is listed with its labels", async () => {
  const { registry } = await createMetrics();
  const served = registry
    .getMetricsAsArray()
    .filter(({ name }) => name.startsWith("namespread_"))
    .map(({ name, labelNames }) => [name, labelNames.join(", ")]);
  const listed = rowsOf("docs/operating.md", "namespread_");
  expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(served));
});

test("every alert is listed with its severity and delay", () => {
  const rules = load(read("deploy/alerts.yaml")).groups.flatMap((group) => group.rules);
  const shipped = rules.map((rule) => [rule.alert, rule.labels.severity, rule.for ?? ""]);
  const listed = rowsOf("docs/operating.md", "Namespread").map((cells) => cells.slice(0, 3));
  expect(new Set(listed)).toEqual(new Set(shipped));
});

test("every kustomization is listed with a value of the chart", () => {
  const folders = readdirSync(join(ROOT, "deploy"), { recursive: true })
    .filter((path) => /^[\w-]+\/kustomization\.yaml$/.test(path))
    .map((path) => join("deploy", path, ".."));
  const values = load(read("deploy/chart/values.yaml"));
  const rows = rowsOf("docs/rbac.md", "deploy/");
  expect(new Set(rows.map(([folder]) => folder))).toEqual(new Set(folders));
  for (const [, value] of rows) {
    expect(values).toHaveProperty(value.replace(" (on)", ""), value.endsWith(" (on)"));
  }
});
