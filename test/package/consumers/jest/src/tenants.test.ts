import { expect, test } from "@jest/globals";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { signUp } from "./tenants";

test("a tenant gets its namespace on every cluster", async () => {
  const served = await serveFleet(simulateFleet(2));
  const report = await signUp(served.kubeconfig, "shop").finally(() => served.close());
  expect(report).toMatchObject({ ok: true, entries: [{ action: "create" }, { action: "create" }] });
}, 120_000);
