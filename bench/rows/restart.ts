/** An engine starts on clusters that have converged, against merely listing them. */

import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { profileOf, scaled, type Run, type Suite } from "../harness/run.ts";
import { profiled, timed } from "../harness/timed.ts";
import { liveBytes } from "../harness/usage.ts";
import { workload, type Recipe } from "../inputs/workload.ts";
import { Simulation } from "../simulated/simulation.ts";
import { timeRestart, timeStart } from "../simulated/start.ts";
import { overTheWire } from "../simulated/wire.ts";

export const suite: Suite = { rows: ["restart"], module: import.meta.url, measure };

export async function measure(run: Run): Promise<Figure[]> {
  const [clusters, namespaces] = [scaled(run, 100, 12), scaled(run, 1000, 12)];
  const size = { clusters, namespaces, policies: Math.ceil(namespaces / 5), everywhere: true };
  const where = { module: suite.module, profile: profileOf(run, "restart") };
  const { seconds, listSeconds } = await isolated(where, restart, {
    shape: "rich",
    seed: run.index,
    ...size,
  });
  return [
    {
      row: "restart",
      what: `${namespaces} namespaces on ${clusters} clusters, with no GET`,
      unit: "s",
      ours: seconds,
      baseline: ["the lists alone", listSeconds],
    },
  ];
}

export async function restart(recipe: Recipe): Promise<{ seconds: number; listSeconds: number }> {
  const simulation = new Simulation();
  const { manifests } = workload(recipe);
  await timeStart(simulation, manifests).then(({ engine }) => engine.stop());
  simulation.assertCopies(manifests);
  await liveBytes();
  const { seconds } = await profiled("restart", () => timeRestart(simulation, manifests));
  await liveBytes();
  const { ms } = await timed(async () => {
    for (const cluster of simulation.clusters.values()) {
      await overTheWire(cluster, simulation.reads).list();
    }
  });
  return { seconds, listSeconds: ms / 1000 };
}
