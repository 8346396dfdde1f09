import { readFile, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Engine } from "namespread/adapters";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { expect, onTestFinished, test } from "vitest";
import { member, namespace, policy } from "../../../core/test/builders.ts";
import { relayTo } from "./relay.ts";

test.each([0, 20])(
  "no write goes over a new connection before its cluster is identified: %i ms after the old one is cut",
  async (ms) => {
    const sim = simulateFleet(["a", "b"]);
    const served = await serveFleet(sim);
    const config = JSON.parse(await readFile(served.kubeconfig, "utf8"));
    const [a, b] = config.clusters.map(({ cluster }) => cluster);
    const relay = await relayTo(a.server);
    a.server = relay.server;
    await writeFile(served.kubeconfig, JSON.stringify(config));
    const inputs = [member("a", {}, { id: sim.cluster("a").clusterId }), policy("p")];
    const engine = new Engine({ kubeconfig: served.kubeconfig, owner: "team", inputs });
    onTestFinished(() => engine.stop().then(() => served.close()));
    await engine.start();
    await engine.put(namespace("keep"));
    await engine.whenConverged();

    relay.switchTo(b.server);
    if (ms > 0) await sleep(ms);
    await engine.put(namespace("shop"));
    await expect.poll(() => engine.status().clusters[0].state, { timeout: 30_000 }).toBe("refused");
    expect(sim.cluster("b").writes).toEqual([]);
  },
);
