import { spawnSync } from "node:child_process";
import { loadHubInputs } from "#core";
import { startRealFleet, type RealFleet } from "namespread/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { namespace } from "./samples.ts";

let fleet: RealFleet;

function accepts(args: string[], object?: object): boolean {
  const flags = ["--kubeconfig", fleet.kubeconfig, "--context", "a", "--cache-dir="];
  const input = JSON.stringify(object);
  return spawnSync(fleet.kubectlPath, [...flags, ...args], { input }).status === 0;
}

beforeAll(async () => {
  fleet = await startRealFleet({ clusters: ["a"] });
});

afterAll(() => fleet?.stop());

test.each([
  ["exempt", "true", true],
  ["enforse", "anything", true],
  ["enforce", "restricted", true],
  ["enforce", "restriced", false],
  ["warn", "", false],
  ["audit-version", "v1.999", true],
  ["audit-version", "v1.01", false],
  ["enforce-version", "1.30", false],
])("we and the server agree on the Pod Security label %s=%s", (name, value, valid) => {
  const key = `pod-security.kubernetes.io/${name}`;
  const object = namespace("shop", { [key]: value });
  expect({
    create: accepts(["create", "--dry-run=server", "-f", "-"], object),
    update: accepts(["label", "--dry-run=server", "namespace", "default", `${key}=${value}`]),
    ours: loadHubInputs([object]).invalid.length === 0,
  }).toEqual({ create: valid, update: valid, ours: valid });
});
