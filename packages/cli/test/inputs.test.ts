import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { member, namespace, outcomes, policy } from "../../core/test/builders.ts";
import { cli, folderWith } from "./support.ts";

const canRender = ["kustomize", "kubectl"].some((name) => !spawnSync(name, ["--help"]).error);

test.runIf(canRender)("-k renders a folder that -f refuses, and -f says so", async () => {
  const folder = await folderWith({
    "base/kustomization.yaml": [{ resources: ["all.yaml"] }],
    "base/all.yaml": [namespace("shop"), member("a"), policy("all")],
    "prod/kustomization.yaml": [{ resources: ["../base"], labels: [{ pairs: { env: "prod" } }] }],
  });
  const { json } = await cli(`plan --offline -o json -k=${folder}/prod`);
  expect(json.entries).toMatchObject([{ namespace: "shop", labels: { env: "prod" } }]);
  const compared = await cli(`plan -o json --base-kustomize ${folder}/base -k ${folder}/prod`);
  expect(compared.json.entries).toMatchObject([{ action: "update", changes: [{ key: "env" }] }]);
  expect(await cli(`plan --offline -f ${folder}/prod`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`-k`"),
  });
});

test("a --checkout that is mistyped does not show its token", async () => {
  const { status, stderr } = await cli(
    "plan --offline -f - --checkout https://s3cret@example.com/a",
  );
  expect([status, stderr.includes("s3cret")]).toEqual([2, false]);
});

test("--checkout and --base-checkout show the folder that a pull request removes", async () => {
  const repoURL = "https://example.com/tenants.git";
  const tenants = {
    apiVersion: "argoproj.io/v1alpha1",
    kind: "ApplicationSet",
    metadata: { name: "tenants", namespace: "argocd" },
    spec: {
      generators: [{ git: { repoURL, revision: "HEAD", directories: [{ path: "tenants/*" }] } }],
      template: {
        metadata: { name: "{{path.basename}}" },
        spec: {
          destination: { name: "a", namespace: "{{path.basename}}" },
          syncPolicy: { syncOptions: ["CreateNamespace=true"] },
        },
      },
    },
  };
  const folder = await folderWith({
    "inputs.yaml": [tenants, member("a")],
    "old/tenants/shop/app.yaml": [],
    "old/tenants/blog/app.yaml": [],
    "new/tenants/shop/app.yaml": [],
  });
  const plan = `plan -o json -f ${folder}/inputs.yaml --checkout ${repoURL}=${folder}/new`;
  expect(outcomes((await cli(`${plan} --offline`)).json)).toEqual({ "shop@a": "create missing" });
  const base = `--base ${folder}/inputs.yaml --base-checkout ${repoURL}=${folder}/old`;
  expect(outcomes((await cli(`${plan} ${base}`)).json)).toEqual({ "blog@a": "none orphaned" });
});
