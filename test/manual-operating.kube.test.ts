/** Runs the commands of the pages on deploying, hubs and operating, as typed, on real API servers. */

import { startRealFleet } from "namespread/testkit";
import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BIN, eventually, startRun } from "../packages/cli/test/run/process.ts";
import { namespace, policy } from "../packages/core/test/builders.ts";
import { deployPath, exec, findProgram } from "./deploy/tools.ts";
import { blocksOf } from "./pages.ts";

const scriptsOf = (page) =>
  blocksOf(page)
    .filter(({ language }) => language === "sh")
    .map(({ code }) => code);

/** A shell in a folder that has `deploy/` and `policies/`, with the programs on its PATH. */
async function shellFor(fleet) {
  const cwd = await mkdtemp(join(tmpdir(), "namespread-manual-"));
  onTestFinished(() => rm(cwd, { recursive: true }));
  await symlink(deployPath(""), join(cwd, "deploy"));
  await mkdir(join(cwd, "policies"));
  const items = [policy("customers", { namespaces: { names: ["shop"] } }), namespace("shop")];
  const list = { apiVersion: "v1", kind: "List", items };
  await writeFile(join(cwd, "policies/shop.json"), JSON.stringify(list));

  const programs = [fleet.kubectlPath, await findProgram("helm", "kubernetes-helm")];
  const env = {
    BIN,
    HOME: cwd,
    KUBECONFIG: fleet.kubeconfig,
    PATH: [...programs.map((path) => dirname(path)), process.env.PATH].join(delimiter),
    REGISTRY: "registry.example.com",
  };
  const prelude = 'set -euo pipefail; namespread() { node "$BIN" "$@"; }';
  return async (script) =>
    (await exec("bash", ["-c", `${prelude}\n${script}`], { cwd, env })).stdout;
}

test("a reader deploys, joins a member, places a namespace, and sees a repair", async () => {
  const fleet = await startRealFleet({ clusters: ["hub", "eu-1"], tokenController: true });
  onTestFinished(() => fleet.stop());
  const member = fleet.cluster("eu-1");
  const shell = await shellFor(fleet);
  const start = (command) => {
    const args = command.replaceAll("'", "").trim().split(" ").slice(2);
    return startRun(fleet.kubeconfig, ...args, "--listen=127.0.0.1:0");
  };
  // There is no Docker, so the image is left out, and `run` takes the place of the pods.
  const [, install, joinMember, check, grant] = scriptsOf("docs/how-to/deploy-the-controller.md");
  const [useHub, wait] = scriptsOf("docs/hub.md");
  const [run, events, parts] = scriptsOf("docs/operating.md");

  await shell(install);
  expect(await shell(joinMember)).toContain("Joined eu-1");
  expect(await shell(useHub)).toContain("shop");
  await shell(grant);
  expect(await member.kubectl(["get", "clusterroles"])).toContain("namespread-member-objects");

  const replica = start(run);
  await shell(check);
  await shell(wait);
  await fleet.cluster("hub").kubectl(["label", "namespace/shop", "team=web"]);
  const team = () =>
    member.kubectl(["get", "namespace/shop", "-o", "jsonpath={.metadata.labels.team}"]);
  await eventually(team).toBe("web");
  await member.kubectl(["label", "namespace/shop", "team=other", "--overwrite"]);
  await eventually(() => shell(events)).toContain("DriftRepaired");
  expect(await replica.end("SIGTERM")).toBe(0);

  // Each part has a Lease of its own, so both lead.
  for (const part of parts.trim().split("\n").map(start)) {
    await eventually(async () => (await part.get("/metrics")).text).toContain(
      "\nnamespread_leader 1",
    );
  }
});
