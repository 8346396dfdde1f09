/** Release 0.1.0 and this one take turns on one hub and one fleet, with the CRDs and roles of 0.1.0. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { namespace, outcomes } from "../packages/core/test/builders.ts";
import { BIN, eventually, useRealFleet } from "./real-fleet.ts";
import { ADOPTED, DROPPED, NAMESPACES, RULES, THEIRS } from "./upgrade-inputs.ts";
import { buildOldRelease } from "./upgrade-release.ts";

const real = useRealFleet(["hub", "m1"], { namespaceController: ["hub"] });
const OWNER = ["--hub", "hub", "--owner", "platform", "--prune"];
const LEASE =
  "/apis/coordination.k8s.io/v1/namespaces/namespread-system/leases/namespread-platform";
const ROLES = { hub: ["hub"], m1: ["member", "member-delete", "member-contents"] };
let old, kubeconfig;

beforeAll(async () => {
  old = await buildOldRelease();
  const config = JSON.parse(await readFile(real.kubeconfig(), "utf8"));
  for (const [name, roles] of Object.entries(ROLES)) {
    const cluster = real.cluster(name);
    const files = [`${roles[0]}/account.yaml`, ...roles.map((role) => `${role}/rbac.yaml`)];
    for (const file of files)
      await cluster.kubectl(["apply", "-f", join(old.folder, "deploy", file)]);
    const account = name === "hub" ? "namespread" : "namespread-member";
    const token = await cluster.kubectl(["-n", "namespread-system", "create", "token", account]);
    config.users.push({ name, user: { token: token.trim() } });
    config.contexts.find((it) => it.name === name).context.user = name;
  }
  kubeconfig = `${real.kubeconfig()}.roles`;
  await writeFile(kubeconfig, JSON.stringify(config));
  await installCrds();
  for (const name of ADOPTED) await real.create("m1", name, THEIRS);
  await real.applyTo("hub", ...RULES, ...NAMESPACES);
});

async function installCrds() {
  await real.cluster("hub").kubectl(["apply", "-f", join(old.folder, "deploy/crds/crds.yaml")]);
  await real.cluster("hub").kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
}

const lease = async () => (await real.cluster("hub").request("GET", LEASE)).body;
const memory = async () => (await lease()).metadata?.annotations?.["namespread.dev/memory"] ?? "";
const drop = (name) => real.cluster("hub").request("DELETE", `/api/v1/namespaces/${name}`);
const pruned = (name) => eventually(() => real.where(name)).toEqual([]);

/** Runs a controller until it leads. Returns what it has logged, and how to stop it. */
async function lead(bin) {
  const flags = [...OWNER, "--kubeconfig", kubeconfig, "--lease", "namespread-system/"];
  const child = spawn(process.execPath, [bin, "run", ...flags]);
  const closed = once(child, "close");
  const stop = () => (child.kill(), closed);
  onTestFinished(stop);
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
  await eventually(
    async () => (await lease()).spec?.holderIdentity || expect.fail(log),
  ).toBeTruthy();
  return { stop, log: () => log };
}

/** Returns how to get the member's writes from now on, by the audit log. */
async function writesFromNow() {
  const writes = async () =>
    (await real.cluster("m1").requests())
      .filter(({ user, verb }) => user !== "admin" && ["create", "patch", "delete"].includes(verb))
      .map(({ verb, name }) => `${verb} ${name}`);
  const { length } = await writes();
  return async () => (await writes()).slice(length).sort();
}

async function planOf(bin) {
  const { status, ...report } = await real.json(["plan", ...OWNER], undefined, bin);
  const troubles = report.entries.filter(({ status }) => ["conflict", "failed"].includes(status));
  expect([status, troubles]).toEqual([0, []]);
  return outcomes(report);
}

async function expectTheirsBack(name) {
  await real.applyTo("hub", namespace(name));
  await eventually(() => real.get("m1", name)).toMatchObject(THEIRS);
}

test("release 0.1.0 sets up the fleet", async () => {
  const { stop } = await lead(old.bin);
  await eventually(async () => new Set(Object.values(await planOf(old.bin)))).toEqual(
    new Set(["none in-sync"]),
  );
  await drop(DROPPED);
  await eventually(async () => JSON.stringify(await real.get("m1", DROPPED))).toContain("unwanted");
  await eventually(memory).toContain("always");
  await stop();
});

test("this release takes over its marks, its hub and its Lease", async () => {
  const remembered = JSON.parse(await memory());
  const writes = await writesFromNow();
  expect(await planOf(BIN)).toMatchObject({
    "never-1@m1": "none in-sync",
    [`${DROPPED}@m1`]: "update unverified",
  });
  const { stop } = await lead(BIN);
  const completed = NAMESPACES.map(({ metadata }) => metadata.name).filter(
    (name) => name !== "never-1",
  );
  await eventually(writes).toEqual(completed.map((name) => `patch ${name}`).sort());

  await expectTheirsBack("adopted-1");
  await Promise.all([drop("always-1"), drop("empty-1")]);
  await Promise.all([pruned("always-1"), pruned("empty-1")]);
  await real.applyTo("hub", namespace("always-new"));
  await eventually(() => real.where("always-new")).toContain("m1");
  await stop();
  expect(JSON.parse(await memory())).toMatchObject(remembered);
  expect(await writes()).not.toContain("patch never-1");
});

test("release 0.1.0 runs again, and takes our marks for its own", async () => {
  const writes = await writesFromNow();
  await planOf(old.bin);
  const { stop } = await lead(old.bin);
  await expectTheirsBack("adopted-2");
  await real.applyTo("hub", namespace("adopted-3", { tier: "newer" }, { note: "ours" }));
  await drop("always-new");
  await pruned("always-new");
  await eventually(writes).toEqual([
    "delete always-new",
    "patch adopted-2",
    "patch adopted-3",
    `patch ${DROPPED}`,
  ]);
  await stop();
});

test("this release runs again after it", async () => {
  const writes = await writesFromNow();
  await planOf(BIN);
  const { stop } = await lead(BIN);
  await eventually(writes).toEqual(["patch adopted-2", "patch adopted-3", `patch ${DROPPED}`]);
  await expectTheirsBack("adopted-3");
  await drop("always-2");
  await pruned("always-2");
  await stop();
  expect((await real.run(["prune", DROPPED, "--hub", "hub", "--owner", "platform"])).status).toBe(
    0,
  );
  expect(await writes()).toEqual([
    "delete always-2",
    `delete ${DROPPED}`,
    "patch adopted-2",
    "patch adopted-3",
    "patch adopted-3",
    `patch ${DROPPED}`,
  ]);
});

test("each release holds during a restore of the hub, by the other's memory", async () => {
  const writes = await writesFromNow();
  await real.cluster("hub").kubectl(["delete", "crd", "namespaceoverlays.namespread.dev"]);
  await installCrds();
  for (const bin of [old.bin, BIN]) {
    const { stop, log } = await lead(bin);
    await eventually(log).toContain("NamespaceOverlay/env");
    await stop();
  }
  expect(await writes()).toEqual([]);
});
