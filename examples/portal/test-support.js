import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { Portal } from "./portal.ts";

/** Serves a portal on loopback until the test ends, and returns how to send it a request. */
export async function serve(options) {
  const { engine, server } = new Portal({ tenants: new Map(), ...options });
  await engine.start();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => Promise.all([engine.stop(), server[Symbol.asyncDispose]()]));
  const send = async (method, name, body) => {
    const url = `http://127.0.0.1:${server.address().port}/tenants/${name}`;
    const response = await fetch(url, { method, body: body && JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  };
  return { engine, send };
}

/** A tenant's whole life, on the clusters `eu` and `us`, each of which is its own region. */
export async function signUpUpgradeMoveAndOffboard(adapters) {
  const members = Object.keys(adapters).map((name) => ({
    apiVersion: "namespread.dev/v1alpha1",
    kind: "MemberCluster",
    metadata: { name, labels: { region: name } },
  }));
  const { send } = await serve({ members, adapters, waitMs: 120_000 });
  const { eu, us } = adapters;
  const bodyOf = async (cluster, kind) =>
    (await cluster.getObject({ kind, namespace: "tenant-acme", name: "tenant" })).body;

  expect(await send("PUT", "acme", { plan: "free", region: "eu" })).toMatchObject({
    status: 200,
    ready: true,
    copies: [{ cluster: "eu", status: "ready" }],
  });
  expect((await bodyOf(eu, "ResourceQuota")).spec.hard.pods).toBe("5");
  expect((await bodyOf(eu, "NetworkPolicy")).spec.policyTypes).toEqual(["Ingress"]);
  expect(await us.get("tenant-acme")).toBeUndefined();

  await send("PUT", "acme", { plan: "paid", region: "eu" });
  expect((await bodyOf(eu, "ResourceQuota")).spec.hard.pods).toBe("100");

  await send("PUT", "acme", { plan: "paid", region: "us" });
  expect((await bodyOf(us, "ResourceQuota")).spec.hard.pods).toBe("100");
  await expect.poll(() => eu.get("tenant-acme"), { timeout: 60_000 }).toBeUndefined();

  expect((await send("DELETE", "acme")).status).toBe(200);
  expect(await us.get("tenant-acme")).toBeUndefined();
  expect((await send("GET", "acme")).status).toBe(404);
}
