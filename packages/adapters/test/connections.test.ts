import { readFileSync } from "node:fs";
import { Fleet, type FleetOptions } from "namespread/adapters";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { member, namespace, policy } from "../../core/test/builders.ts";

/** Served clusters, whose kubeconfig is also the one that kubectl would find. */
async function setUp() {
  const fleet = simulateFleet(["prod", "other"]);
  const served = await serveFleet(fleet);
  vi.stubEnv("KUBECONFIG", served.kubeconfig);
  onTestFinished(() => (vi.unstubAllEnvs(), served.close()));
  const config = JSON.parse(readFileSync(served.kubeconfig, "utf8"));

  /** An Argo CD cluster Secret from a hub, with credentials for one of the clusters. */
  const argoSecret = (name: string, target: string, bearerToken = config.users[0].user.token) => {
    const { cluster } = config.clusters.find((each) => each.name === target);
    const tlsClientConfig = { caData: cluster["certificate-authority-data"] };
    return {
      apiVersion: "v1",
      kind: "Secret",
      metadata: {
        namespace: "argocd",
        name: "cluster",
        labels: { "argocd.argoproj.io/secret-type": "cluster" },
      },
      stringData: {
        name,
        server: cluster.server,
        config: JSON.stringify({ bearerToken, tlsClientConfig }),
      },
      hubContext: "hub",
    };
  };

  /** Places `shop` on every member, and returns the errors. */
  const apply = async (options: FleetOptions, ...members: object[]) => {
    const client = new Fleet(options);
    onTestFinished(() => client.close());
    const { diagnostics } = await client.apply([namespace("shop"), policy("all"), ...members]);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    return errors.map(({ message }) => message).join("\n");
  };
  const holders = () => fleet.placement()["shop"] ?? [];
  return { fleet, kubeconfig: served.kubeconfig, argoSecret, apply, holders };
}

const capiCluster = (name: string) => ({
  apiVersion: "cluster.x-k8s.io/v1beta1",
  kind: "Cluster",
  metadata: { namespace: "default", name },
  hubContext: "hub",
});

describe("with a record of adapters", () => {
  test("a member that has no entry is not reached through KUBECONFIG", async () => {
    const { fleet, apply } = await setUp();
    const { adapters } = simulateFleet(["test"]);
    expect(await apply({ adapters }, member("prod"))).toContain("has no entry prod");
    expect(fleet.requests).toEqual([]);
  });

  test.each(["kubeconfig", "contexts"])("it is reached once %s is given", async (option) => {
    const { kubeconfig, apply, holders } = await setUp();
    const { adapters } = simulateFleet(["test"]);
    const given = option === "kubeconfig" ? { kubeconfig } : { contexts: ["prod"] };
    expect(await apply({ adapters, ...given }, member("prod"))).toBe("");
    expect(holders()).toEqual(["prod"]);
  });
});

describe("another tool's object on a hub", () => {
  test("reaches only the contexts that `contexts` covers", async () => {
    const { fleet, apply, holders } = await setUp();
    const errors = await apply({ contexts: ["other"] }, capiCluster("prod"), capiCluster("other"));
    expect(errors).toContain("Cluster/prod on the hub would use the context prod");
    expect(fleet.cluster("prod").requests).toEqual([]);
    expect(holders()).toEqual(["other"]);
  });

  test("reaches the entry of its name in `adapters`, and no context beside them", async () => {
    const { fleet, kubeconfig, apply, holders } = await setUp();
    const adapters = { other: fleet.cluster("other") };
    await apply({ adapters, kubeconfig }, capiCluster("prod"), capiCluster("other"));
    expect(holders()).toEqual(["other"]);
  });

  test("is reached with credentials of its own", async () => {
    const { argoSecret, apply, holders } = await setUp();
    expect(await apply({}, argoSecret("prod", "other"))).toBe("");
    expect(holders()).toEqual(["other"]);
  });
});

describe.each(["contexts", "adapters"])("an Argo CD Secret named like one of `%s`", (option) => {
  const named = async () => {
    const rig = await setUp();
    const adapters = { prod: rig.fleet.cluster("prod") };
    return { ...rig, options: option === "contexts" ? { contexts: ["prod"] } : { adapters } };
  };

  test("is accepted if it is that cluster", async () => {
    const { options, argoSecret, apply, holders } = await named();
    expect(await apply(options, argoSecret("prod", "prod"))).toBe("");
    expect(holders()).toEqual(["prod"]);
  });

  test("is refused if it is another, and neither cluster is written to", async () => {
    const { fleet, options, argoSecret, apply } = await named();
    expect(await apply(options, argoSecret("prod", "other"))).toContain("it is another cluster");
    expect(fleet.writes).toEqual([]);
  });

  test.each([
    ["a wrong token", "wrong", "401"],
    ["no credentials", "", "no credentials"],
  ])("is refused with the right address and %s", async (_, token, cause) => {
    const { fleet, options, argoSecret, apply } = await named();
    const errors = await apply(options, argoSecret("prod", "prod", token));
    expect(errors).toContain("takes the name of the member prod");
    expect(errors).toContain(cause);
    expect(fleet.writes).toEqual([]);
  });
});
