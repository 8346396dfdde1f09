import { customResourceDefinitions, formatManifests } from "namespread";
import { startRealFleet } from "namespread/testkit";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { member, namespace, outcomes, policy } from "../../core/test/builders.ts";
import { ownerSettings } from "../../core/test/review/manifests.ts";
import { eventually, startRun } from "./run/process.ts";
import { BIN, cli } from "./support.ts";

async function hubAndMember() {
  const fleet = await startRealFleet({ clusters: ["hub", "m1"] });
  onTestFinished(() => fleet.stop());
  const hub = fleet.cluster("hub");
  const declare = (objects) => hub.kubectl(["apply", "-f", "-"], formatManifests(objects));
  await declare(customResourceDefinitions());
  await hub.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
  return { fleet, declare };
}

test("the built command plans and applies what a hub declares, past a tenant's typo", async () => {
  const { fleet, declare } = await hubAndMember();
  await declare([
    member("m1"),
    policy("shops", { namespaces: { names: ["*-shop"] } }),
    namespace("acme-shop", { team: "a" }),
    namespace("typo", { "namespread.dev/protected": "true" }),
  ]);
  const run = async (command) => {
    const args = [BIN, command, "--hub", "hub", "--kubeconfig", fleet.kubeconfig, "-o=json"];
    return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
  };
  const copy = () => fleet.cluster("m1").request("GET", "/api/v1/namespaces/acme-shop");

  const planned = await run("plan");
  expect(outcomes(planned)).toEqual({ "acme-shop@m1": "create missing" });
  expect(planned.diagnostics).toContainEqual(
    expect.objectContaining({
      severity: "warning",
      code: "misspelt-key",
      object: "Namespace/typo",
    }),
  );
  expect((await copy()).status).toBe(404);

  await run("apply");
  expect((await copy()).body.metadata.labels).toMatchObject({ team: "a" });
  expect((await run("plan")).entries).toMatchObject([{ action: "none", status: "ready" }]);
});

test("plan, explain and run on one hub agree with no flag but --hub and --owner", async () => {
  const { fleet, declare } = await hubAndMember();
  const settings = { prune: true, autoPropagate: { deletion: "Always" }, exclude: ["vendor-*"] };
  await declare([member("m1"), ownerSettings(settings), namespace("shop"), namespace("vendor-x")]);
  const flags = ["--hub", "hub", "--owner", "platform"];
  const ask = async (...words) =>
    (await cli([...words, ...flags, "--kubeconfig", fleet.kubeconfig, "-o=json"])).json;
  const statusOf = async (name) =>
    (await fleet.cluster("m1").request("GET", `/api/v1/namespaces/${name}`)).status;

  await eventually(async () => outcomes(await ask("plan"))).toEqual({
    "shop@m1": "create missing",
  });
  expect(await ask("explain", "shop")).toMatchObject({ reason: "auto-propagated" });
  expect(await ask("explain", "vendor-x")).toMatchObject({ reason: "reserved" });

  startRun(fleet.kubeconfig, ...flags);
  await eventually(() => statusOf("shop")).toBe(200);
  expect(outcomes(await ask("plan"))).toEqual({ "shop@m1": "none in-sync" });
  expect(outcomes(await ask("explain", "shop"))).toEqual({ "shop@m1": "none in-sync" });
  expect(await statusOf("vendor-x")).toBe(404);
});
