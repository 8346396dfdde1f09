import { connectCluster } from "namespread/adapters";
import { startRealFleet } from "namespread/testkit";
import { afterAll, beforeAll, onTestFinished, test } from "vitest";
import { signUpUpgradeMoveAndOffboard } from "./test-support.js";

let fleet;
beforeAll(async () => {
  fleet = await startRealFleet({ clusters: ["eu", "us"], namespaceController: true });
});
afterAll(() => fleet?.stop());

test("a tenant signs up, upgrades, moves and is offboarded", async () => {
  const [eu, us] = ["eu", "us"].map((name) => {
    const { server, ca, tokens } = fleet.cluster(name);
    return connectCluster({ server, ca, token: async () => tokens.namespread });
  });
  onTestFinished(() => Promise.all([eu.close(), us.close()]));
  await signUpUpgradeMoveAndOffboard({ eu, us });
});
