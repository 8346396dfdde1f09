/** The peak memory of a process that plans or applies a million copies. */

import { loadInputs, type Entry } from "namespread";
import { Fleet, type ClusterAdapter } from "namespread/adapters";
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, variantsOf, type Run, type Suite } from "../harness/run.ts";
import { profiled } from "../harness/timed.ts";
import { usage } from "../harness/usage.ts";
import { workload } from "../inputs/workload.ts";

export const suite: Suite = { rows: ["memory"], module: import.meta.url, measure };

type Command = "plan" | "apply";

export async function measure(run: Run): Promise<Figure[]> {
  const figures: Figure[] = [];
  const [clusters, namespaces] = [scaled(run, 100, 12), scaled(run, 10_000, 20)];
  for (const command of variantsOf<Command>(run, ["plan", "apply"])) {
    const contest = (size: number, profile?: string) => () =>
      isolated({ module: suite.module, profile }, peakMb, command, clusters, size, run.index);
    const { whole, tenth } = await inTurns(run.index, {
      whole: contest(namespaces, profileOf(run, "memory")),
      tenth: contest(Math.round(namespaces / 10)),
    });
    figures.push({
      row: "memory",
      what: `${command}: peak for ${clusters * namespaces} copies`,
      unit: "MB",
      ours: whole,
      baseline: ["a tenth", tenth],
      target: { of: "figure", most: 300 },
    });
  }
  return figures;
}

export async function peakMb(
  command: Command,
  clusters: number,
  namespaces: number,
  seed: number,
): Promise<number> {
  const recipe = {
    shape: "few",
    seed,
    clusters,
    namespaces,
    policies: 4,
    everywhere: true,
  } as const;
  const inputs = loadInputs(workload(recipe).manifests);
  let [created, written] = [0, 0];
  const fleet = new Fleet({ adapters: () => forgetfulCluster(() => written++), qps: 0 });
  const onEntry = ({ action }: Entry): void => {
    if (action === "create") created++;
  };
  const report = await profiled(command, () => fleet[command](inputs));
  report.entries.forEach(onEntry);
  assert(report.ok);
  assert.equal(created, clusters * namespaces);
  assert.equal(written, command === "apply" ? created : 0);
  return usage().peakRss / 1e6;
}

/** An empty cluster that accepts each create and keeps nothing, so that all memory is the product's. */
function forgetfulCluster(onCreate: () => void): ClusterAdapter {
  const unexpected = (): Promise<never> => Promise.reject(new Error("Only creates are expected."));
  return {
    list: async () => ({ clusterId: randomUUID(), cursor: "1", items: [] }),
    create: async (name, { labels, annotations }) => {
      onCreate();
      const observed = { name, uid: randomUUID(), version: "1", labels, annotations };
      return JSON.parse(JSON.stringify(observed)) as typeof observed;
    },
    get: unexpected,
    patch: unexpected,
    delete: unexpected,
  };
}
