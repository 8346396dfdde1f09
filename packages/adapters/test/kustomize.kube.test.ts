import { join } from "node:path";
import { readInputs } from "namespread/adapters";
import { findKubeBinaries } from "namespread/testkit";
import { expect, test } from "vitest";
import { folderOf, installPrograms, manifest } from "./folders.ts";

test("kubectl renders an overlay with its base, and says why it cannot", async () => {
  const { kubectl } = await findKubeBinaries();
  await installPrograms({ kubectl: `exec '${kubectl}' "$@"` });
  const folder = await folderOf({
    "base/kustomization.yaml": "resources: [a.yaml, empty.yaml]",
    "base/a.yaml": manifest("a"),
    "base/empty.yaml": "",
    "prod/kustomization.yaml": "bases: [../base]\nnamespace: shop\ncommonLabels: {env: prod}",
    "broken/kustomization.yaml": "resources: [missing.yaml]",
  });
  const render = (name: string) => readInputs([], { kustomize: [join(folder, name)] });
  expect(await render("prod")).toMatchObject({
    namespaces: [{ name: "shop", labels: { env: "prod" } }],
    diagnostics: [{ code: "empty-file", file: join(folder, "base/empty.yaml") }],
  });
  await expect(render("broken")).rejects.toThrow(/missing.yaml: no such file/);
});
