import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { findKubeBinaries, serveFleet, simulateFleet } from "namespread/testkit";
import { afterAll, expect, test } from "vitest";

const fleet = simulateFleet(["a", "b"], { terminationMs: 500 });
const served = await serveFleet(fleet);
afterAll(() => served.close());

async function kubectl(line: string) {
  const flags = [
    `--kubeconfig=${served.kubeconfig}`,
    `--cache-dir=${dirname(served.kubeconfig)}`,
    "--context=b",
  ];
  const binaries = await findKubeBinaries();
  const { stdout, stderr } = await promisify(execFile)(binaries.kubectl, [
    ...flags,
    ...line.split(" "),
  ]);
  expect(stderr).toBe("");
  return stdout.trim();
}

test("kubectl creates, labels, gets and deletes a namespace", async () => {
  await kubectl("create namespace shop --save-config");
  await kubectl("label namespace shop team=a old=1");
  await kubectl("label namespace shop old-");
  expect(fleet.placement()).toEqual({ shop: ["b"] });
  const { labels, annotations } = fleet.cluster("b").namespace("shop");
  expect(labels).toEqual({ "kubernetes.io/metadata.name": "shop", team: "a" });
  expect(Object.keys(annotations)).toEqual(["kubectl.kubernetes.io/last-applied-configuration"]);

  expect(await kubectl("get namespaces --chunk-size=2")).toMatch(/^NAME(.*\n){5}shop/);
  expect(await kubectl("get ns -l team=a -o name")).toBe("namespace/shop");
  expect(await kubectl("get configmaps -n shop -o name")).toBe("configmap/kube-root-ca.crt");

  await kubectl("delete namespace shop --dry-run=server");
  expect(fleet.placement()).toEqual({ shop: ["b"] });
  await kubectl("delete namespace shop");
  expect(fleet.cluster("b").namespace("shop")).toBeUndefined();
});

test("kubectl gets, patches and deletes an object", async () => {
  const id = { kind: "ResourceQuota", namespace: "default", name: "tenant" };
  fleet.cluster("b").putObject(id);
  await kubectl('patch resourcequota tenant -p {"spec":{"hard":{"cpu":"1000m"}}}');
  expect(fleet.cluster("b").object(id).changedBy).toBe("kubectl-patch");
  expect(await kubectl("get resourcequotas -A -o jsonpath={.items[*].spec.hard.cpu}")).toBe("1");
  await kubectl("delete resourcequota tenant");
  expect(fleet.cluster("b").object(id)).toBeUndefined();
});

test("kubectl shows the server's refusals", async () => {
  await expect(kubectl("get namespace none")).rejects.toThrow('namespaces "none" not found');
  await expect(kubectl("create namespace default")).rejects.toThrow("AlreadyExists");
  await expect(kubectl("create namespace Shop")).rejects.toThrow('Namespace "Shop" is invalid');
  await expect(kubectl("delete namespace default")).rejects.toThrow("may not be deleted");
});
