import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { findKubeBinaries, startRealFleet } from "../src/index.ts";

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "namespread-test-"));
  vi.stubEnv("TMPDIR", folder);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

const leftovers = () => [
  ...readdirSync(folder).filter((name) => name.startsWith("namespread-fleet")),
  ...execFileSync("ps", ["-Awwo", "args"], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(folder)),
];

test("the clusters are apart, each logs its own requests, and stopping leaves nothing", async () => {
  const fleet = await startRealFleet({ clusters: ["a", "b"], audit: true });
  onTestFinished(() => fleet.stop());
  const flags = [`--kubeconfig=${fleet.kubeconfig}`, `--cache-dir=${folder}/cache`, "--context=b"];
  execFileSync(fleet.kubectlPath, [...flags, "create", "namespace", "shop"]);
  expect((await fleet.cluster("a").request("GET", "/api/v1/namespaces/shop")).status).toBe(404);
  expect(await fleet.cluster("b").kubectl(["get", "namespace/shop", "-oname"])).toBe(
    "namespace/shop\n",
  );
  const writes = async (name) =>
    (await fleet.cluster(name).requests()).filter(({ verb }) => verb === "create");
  expect(await writes("a")).toEqual([]);
  expect(await writes("b")).toMatchObject([
    { user: "namespread", resource: "namespaces", name: "shop", code: 201, dryRun: false },
  ]);
  expect(leftovers()).toHaveLength(4);
  await fleet.stop();
  expect(leftovers()).toEqual([]);
});

test("a failed start says why and leaves nothing", async () => {
  const { etcd, kubectl } = await findKubeBinaries();
  writeFileSync(join(folder, "kube-apiserver"), "#!/bin/sh\necho out of order >&2\n", {
    mode: 0o700,
  });
  vi.stubEnv("KUBEBUILDER_ASSETS", folder);
  vi.stubEnv("PATH", [join(etcd, ".."), join(kubectl, ".."), process.env.PATH].join(":"));
  await expect(startRealFleet({ clusters: ["a"] })).rejects.toThrow(/did not start:\nout of order/);
  expect(leftovers()).toEqual([]);
});

test.each(["process.exit()", "process.kill(process.pid)"])(
  "%s takes the fleet along",
  async (end) => {
    const script = `
    import { startRealFleet } from "${new URL("../src/real/fleet.ts", import.meta.url).href}";
    await startRealFleet({ clusters: [] });
    console.log("started");
    ${end};`;
    const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script]);
    await Promise.all([once(child.stdout, "data"), once(child, "exit")]);
    await vi.waitFor(() => expect(leftovers()).toEqual([]), 10_000);
  },
);

test("without the programs or micromamba, it says how to get them", async () => {
  for (const name of ["KUBEBUILDER_ASSETS", "PATH", "XDG_CACHE_HOME"]) vi.stubEnv(name, folder);
  await expect(findKubeBinaries()).rejects.toThrow(/KUBEBUILDER_ASSETS.*conda-forge/);
  expect(existsSync(join(folder, "namespread"))).toBe(false);
});

test("a cluster takes any pod, and the token controller fills a Secret", async () => {
  const fleet = await startRealFleet({ clusters: ["a"], tokenController: true });
  onTestFinished(() => fleet.stop());
  const cluster = fleet.cluster("a");
  await cluster.kubectl(["run", "web", "--image=web", "--privileged"]);
  await cluster.kubectl(["create", "serviceaccount", "robot"]);
  const secrets = "/api/v1/namespaces/default/secrets";
  await cluster.request("POST", secrets, {
    metadata: { name: "robot", annotations: { "kubernetes.io/service-account.name": "robot" } },
    type: "kubernetes.io/service-account-token",
  });
  await vi.waitFor(async () => {
    const { body } = await cluster.request("GET", `${secrets}/robot`);
    expect(atob(body.data["ca.crt"])).toBe(cluster.ca);
  }, 30_000);
});
