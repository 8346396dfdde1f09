/** The requests that pruning empty namespaces under `IfEmpty` sends to a real server. */

import type { RealCluster } from "namespread/testkit";
import assert from "node:assert/strict";
import { namespread } from "../harness/child.ts";
import type { Figure } from "../harness/figure.ts";
import { profileOf, scaled, type Run, type Suite } from "../harness/run.ts";
import { policy, saveManifests, tenants } from "../inputs/manifests.ts";
import { onFreshServers } from "../real/servers.ts";

export const suite: Suite = {
  rows: ["prune"],
  module: import.meta.url,
  measure,
  realServers: true,
};

export function measure(run: Run): Promise<Figure[]> {
  const batch = scaled(run, 200);
  return onFreshServers(["member"], async (fleet) => {
    const cluster = fleet.cluster("member");
    const rules = policy("all", { deletion: "IfEmpty", gracePeriod: "0s" });
    const apply = async (namespaces: number): Promise<{ reads: number; deletes: number }> => {
      const file = await saveManifests(run, [rules, ...tenants(namespaces)]);
      const flags = ["--contexts=*", "--owner=bench", "--prune", `--max-deletions=${batch + 1}`];
      const before = (await cluster.requests()).length;
      await namespread(["apply", "-f", file, "--kubeconfig", fleet.kubeconfig, ...flags], {
        profile: profileOf(run, "prune", String(namespaces)),
      }).output();
      const sent = (await cluster.requests())
        .slice(before)
        .filter(({ user }) => user === "namespread");
      const count = (...verbs: string[]): number =>
        sent.filter(({ verb }) => verbs.includes(verb)).length;
      return { reads: count("get", "list"), deletes: count("delete") };
    };
    await apply(batch + 2);
    const idle = await apply(batch + 2);
    const [alone, together] = [await apply(batch + 1), await apply(1)];
    assert.deepEqual([alone.deletes, together.deletes], [1, batch]);

    const types = await countTypes(cluster);
    const figure = (what: string, ours: number, most: number): Figure => ({
      row: "prune",
      what: `Reads a namespace, ${what}`,
      unit: "",
      ours,
      baseline: ["a list of each type", types],
      target: { of: "ratio", most },
    });
    return [
      // Discovery, and the namespace itself, come on top of the lists.
      figure("alone", alone.reads - idle.reads, 1.2),
      figure(`in a batch of ${batch}`, (together.reads - idle.reads) / batch, 0.25),
    ];
  });
}

/** What a script would list to see that a namespace is empty. */
async function countTypes(cluster: RealCluster): Promise<number> {
  const flags = ["--namespaced", "--verbs=list,delete", "--output=name"];
  return (await cluster.kubectl(["api-resources", ...flags])).trim().split("\n").length;
}
