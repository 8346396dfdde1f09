import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { assertPlacement, serveFleet, simulateFleet } from "namespread/testkit";
import { expect, onTestFinished, test } from "vitest";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Runs an example as a program, in the quick start's folder and against its clusters. */
async function run(example) {
  const fleet = simulateFleet(["acme-prod", "globex-prod", "staging"]);
  const served = await serveFleet(fleet);
  onTestFinished(() => served.close());
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--import", "tsx", near(example)],
    {
      cwd: near("../quickstart"),
      env: { ...process.env, KUBECONFIG: served.kubeconfig },
    },
  );
  return { fleet, stdout };
}

const bindingIn = (fleet, namespace) =>
  fleet.cluster("acme-prod").object({ kind: "RoleBinding", namespace, name: "developers" }).body;

test("apply.ts places the quick start's namespaces", async () => {
  const { fleet, stdout } = await run("apply.ts");
  const all = ["acme-prod", "globex-prod", "staging"];
  assertPlacement(fleet, {
    "acme-shop": ["acme-prod"],
    "globex-shop": ["globex-prod"],
    ingress: all,
    monitoring: all,
  });
  expect(stdout).toContain("acme-shop on acme-prod: create, ready");
  expect(bindingIn(fleet, "acme-shop").subjects).toMatchObject([{ name: "acme-developers" }]);
});

test("tenant.ts onboards one tenant, with its binding last, and nothing else", async () => {
  const { fleet, stdout } = await run("tenant.ts");
  assertPlacement(fleet, { "outlet-shop": ["acme-prod"] });
  expect(stdout).toBe("acme-prod: ready\n");
  expect(fleet.writes.map(({ kind = "Namespace" }) => kind)).toEqual([
    "Namespace",
    "ResourceQuota",
    "NetworkPolicy",
    "RoleBinding",
  ]);
});

test("plan.ts prints what its comment says", async () => {
  expect((await run("plan.ts")).stdout).toBe("shop: eu-1\n");
});
