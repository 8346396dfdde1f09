import { adapterContract, startRealFleet } from "namespread/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { API_FACTS, REFUSED_REQUESTS } from "./api-facts.ts";
import { connect } from "./support.ts";

let fleet;
beforeAll(async () => {
  fleet = await startRealFleet({
    clusters: ["deleting", "bare"],
    namespaceController: ["deleting"],
  });
});
afterAll(() => fleet?.stop());

async function addPod(namespace, name, violates) {
  const securityContext = { privileged: violates === "baseline" };
  const spec = { containers: [{ name: "app", image: "app", securityContext }] };
  const pods = `/api/v1/namespaces/${namespace}/pods`;
  const { status } = await fleet
    .cluster("bare")
    .request("POST", pods, { metadata: { name }, spec });
  expect(status).toBe(201);
}

describe("a real API server", () => {
  for (const { name, run } of adapterContract(() => connect(fleet.kubeconfig, "deleting")))
    test(name, run);
  for (const [name, check] of Object.entries(API_FACTS)) {
    test(name, async () => {
      const adapter = await connect(fleet.kubeconfig, "bare");
      onTestFinished(() => adapter.close());
      await check(adapter, addPod);
    });
  }
  test.each(REFUSED_REQUESTS)("refuses %s %s %j with %i", async (method, path, body, code) => {
    const answer = await fleet.cluster("bare").request(method, `/api/v1/namespaces${path}`, body);
    expect(answer.status).toBe(code);
  });
});
