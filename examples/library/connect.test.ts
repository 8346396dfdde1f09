import { readFile } from "node:fs/promises";
import { load } from "js-yaml";
import { connectCluster, Fleet } from "namespread/adapters";
import { assertPlacement, serveFleet, simulateFleet } from "namespread/testkit";
import { onTestFinished, test } from "vitest";

test("a cluster is reached with an address, an authority and a token function", async () => {
  const simulated = simulateFleet(["eu-1"]);
  const served = await serveFleet(simulated);
  onTestFinished(() => served.close());
  const { clusters, users } = load(await readFile(served.kubeconfig, "utf8"));
  const { server, "certificate-authority-data": ca } = clusters[0].cluster;
  const fetchToken = async () => users[0].user.token;
  const inputs = [{ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }];

  const adapter = connectCluster({ server, ca, token: fetchToken });
  const fleet = new Fleet({ adapters: { "eu-1": adapter }, autoPropagate: true });
  await fleet.apply(inputs);
  await adapter.close();

  assertPlacement(simulated, { shop: ["eu-1"] });
});
