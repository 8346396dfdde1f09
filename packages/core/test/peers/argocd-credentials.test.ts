import { expect, test } from "vitest";
import { loadInputs } from "../../src/index.ts";
import { argoCluster } from "./helpers.ts";

function accessOf(config) {
  const [member] = loadInputs([argoCluster("a", { config: JSON.stringify(config) })]).members;
  const { clusters, users } = JSON.parse(member.kubeconfig());
  return { ...clusters[0].cluster, ...users[0].user };
}

test("fields match in any case, and aws is told to print JSON", () => {
  const access = accessOf({
    AWSAuthConfig: { clustername: "c", roleArn: "r" },
    tlsClientConfig: { CAData: "CA" },
  });
  expect(access["certificate-authority-data"]).toBe("CA");
  expect(access.exec.args).toEqual([
    "eks",
    "get-token",
    "--cluster-name=c",
    "--role-arn=r",
    "--output=json",
  ]);
});

test("a plugin gets its variables and its config as written, and the cluster's details", () => {
  const config = { clusterName: "eu", Command: "kept" };
  const access = accessOf({
    disableCompression: true,
    execProviderConfig: { Command: "login", env: { Args: "1" }, provideClusterInfo: true, config },
  });
  expect(access).toMatchObject({
    "disable-compression": true,
    extensions: [{ name: "client.authentication.k8s.io/exec", extension: config }],
    exec: { command: "login", env: [{ name: "Args", value: "1" }], provideClusterInfo: true },
  });
});
