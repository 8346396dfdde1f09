import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { member, namespace, policy } from "../../core/test/builders.ts";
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
