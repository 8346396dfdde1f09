/** One overlay changes a label of every copy: stage by stage, and all at once. */

import type { Manifest, Rollout } from "namespread";
import assert from "node:assert/strict";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, times, type Run, type Suite } from "../harness/run.ts";
import { profiled, timed } from "../harness/timed.ts";
import { liveBytes } from "../harness/usage.ts";
import { overlay, policy, tenants } from "../inputs/manifests.ts";
import { memberAt } from "../inputs/workload.ts";
import { Simulation } from "../simulated/simulation.ts";

export const suite: Suite = { rows: ["rollout"], module: import.meta.url, measure };

interface Result {
  readonly cpuSeconds: number;
  readonly writesACopy: number;
}

const CLUSTERS = 100;
const STAGES = ["dev", "staging", "prod"];
const ROLLOUT: Rollout = {
  stages: STAGES.map((stage) => ({
    name: stage,
    clusters: { selector: { matchLabels: { stage } } },
  })),
};

export async function measure(run: Run): Promise<Figure[]> {
  const namespaces = scaled(run, 1000);
  const where = { module: suite.module, profile: profileOf(run, "rollout") };
  const { staged, plain } = await inTurns(run.index, {
    staged: () => isolated(where, change, namespaces, true),
    plain: () => isolated(where, change, namespaces, false),
  });
  const figure = (key: keyof Result, what: string, unit: string, most: number): Figure => ({
    row: "rollout",
    what,
    unit,
    ours: staged[key],
    baseline: ["no stages", plain[key]],
    target: { of: "ratio", most },
  });
  return [
    figure("cpuSeconds", `CPU for ${namespaces * CLUSTERS} copies`, "s", 1.5),
    figure("writesACopy", "Writes a copy", "", 1),
  ];
}

export async function change(namespaces: number, staged: boolean): Promise<Result> {
  const simulation = new Simulation();
  const release = (version: string): Manifest => overlay("release", { labels: { version } });
  const inputs = [
    ...times(CLUSTERS, memberAt),
    policy("all"),
    release("1"),
    ...tenants(namespaces),
  ];
  const engine = await simulation.converged({
    inputs,
    qps: 0,
    ...(staged && { rollout: ROLLOUT }),
  });
  const [copies, before] = [simulation.assertCopies(inputs), simulation.written];
  const latestStage = new Map<string, number>();
  let [changed, outOfOrder] = [0, 0];
  for (const cluster of simulation.clusters.values()) {
    const stage = STAGES.findIndex((name) => cluster.name.includes(name));
    cluster.onWrite(({ name, before: old, after }) => {
      if (old?.labels["version"] !== "1" || after?.labels["version"] !== "2") return;
      changed++;
      if (stage < (latestStage.get(name) ?? 0)) outOfOrder++;
      latestStage.set(name, stage);
    });
  }
  await liveBytes();

  const { cpuMs } = await profiled(staged ? "staged" : "plain", () =>
    timed(async () => {
      await Promise.all([engine.put(release("2")), simulation.writes.patch.reaches(copies)]);
      await engine.whenConverged();
    }),
  );
  await engine.stop();
  assert.equal(changed, copies, "Every copy gets the change.");
  assert(!staged || outOfOrder === 0, "A later stage was written before an earlier one.");
  return { cpuSeconds: cpuMs / 1000, writesACopy: (simulation.written - before) / copies };
}
