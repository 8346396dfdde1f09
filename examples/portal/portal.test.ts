import { assertNoWrites, assertPlacement, simulateFleet } from "namespread/testkit";
import { expect, test } from "vitest";
import { serve, signUpUpgradeMoveAndOffboard } from "./test-support.js";

const FREE = { plan: "free", region: "eu" };

async function setUp(options = {}) {
  const fleet = simulateFleet({ eu: { region: "eu" }, us: { region: "us" } });
  const portal = { members: fleet.members, adapters: fleet.adapters, ...options };
  return { fleet, portal, ...(await serve(portal)) };
}

test("a tenant signs up, upgrades, moves and is offboarded", async () => {
  await signUpUpgradeMoveAndOffboard(simulateFleet(["eu", "us"]).adapters);
});

test("a bad request is refused, and holds back no other tenant", async () => {
  const { fleet, send, engine } = await setUp();
  expect((await send("PUT", "acme", { ...FREE, region: "moon" })).status).toBe(400);
  expect(await send("PUT", "Acme_Inc", FREE)).toMatchObject({
    status: 400,
    error: expect.stringContaining("tenant-Acme_Inc"),
  });
  expect((await send("PUT", "acme", FREE)).status).toBe(200);
  assertPlacement(fleet, { "tenant-acme": ["eu"] });
  expect(engine.status().invalid).toEqual([]);
});

test("a move to a cluster that is down is accepted, and the old copy stays meanwhile", async () => {
  const { fleet, send } = await setUp({ waitMs: 1000 });
  await send("PUT", "acme", FREE);
  fleet.cluster("us").inject({ type: "outage" });
  expect((await send("PUT", "acme", { ...FREE, region: "us" })).status).toBe(202);
  assertPlacement(fleet, { "tenant-acme": ["eu"] });
  expect(await send("GET", "acme")).toMatchObject({ region: "us", ready: false });
});

test("offboarding deletes no data, and says what is left", async () => {
  const { fleet, send } = await setUp();
  await send("PUT", "acme", FREE);
  fleet.cluster("eu").addObject("tenant-acme", { group: "", kind: "Secret", name: "keys" });
  expect(await send("DELETE", "acme")).toMatchObject({
    status: 202,
    copies: [{ status: "kept", message: expect.stringContaining("keys") }],
  });
  assertPlacement(fleet, { "tenant-acme": ["eu"] });
});

test("a restarted portal finds its tenants as they were", async () => {
  const { fleet, portal, send, engine } = await setUp({ tenants: new Map() });
  await send("PUT", "acme", FREE);
  await engine.stop();
  fleet.clearLog();
  const next = await serve(portal);
  await next.engine.whenConverged();
  expect(await next.send("GET", "acme")).toMatchObject({ ...FREE, ready: true });
  assertNoWrites(fleet);
});
