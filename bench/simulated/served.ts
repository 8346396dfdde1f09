import { serveFleet, type SimulatedCluster, type SimulatedFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import { namespread } from "../harness/child.ts";
import type { Run } from "../harness/run.ts";
import { Tally } from "../harness/tally.ts";
import { nameOf, policy, saveManifests, tenants } from "../inputs/manifests.ts";

interface ServedApply {
  readonly fleet: SimulatedFleet;
  /** The clusters to wait for. Default: all. */
  readonly healthy?: readonly SimulatedCluster[];
  readonly namespaces: number;
  readonly flags?: readonly string[];
  readonly profile: string | undefined;
}

/**
 * Serves the fleet from this process to `namespread apply` in another, until every healthy cluster
 * has each namespace, by one write. Resolves with when that was, on the fleet's clock.
 */
export async function applyServed(run: Run, options: ServedApply): Promise<number> {
  const { fleet, healthy = fleet.clusters, flags = [], profile } = options;
  const namespaces = tenants(options.namespaces);
  const file = await saveManifests(run, [policy("all"), ...namespaces]);
  const written = new Tally();
  for (const cluster of healthy) cluster.onWrite(() => written.add());

  const served = await serveFleet(fleet);
  const inputs = ["-f", file, "--kubeconfig", served.kubeconfig, "--contexts=*"];
  const product = namespread(["apply", ...inputs, ...flags], { profile });
  const end = await product
    .during(written.reaches(healthy.length * namespaces.length))
    .then(() => fleet.clock.now())
    .finally(() => product.stop().then(() => served.close()));

  for (const cluster of healthy) {
    assert.equal(cluster.writes.length, namespaces.length, `The writes to ${cluster.name}`);
    assert(namespaces.every((namespace) => cluster.namespace(nameOf(namespace))));
  }
  return end;
}
