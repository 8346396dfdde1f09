/** One edit, made while an engine still has a large backlog to write. */

import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { profileOf, scaled, times, type Run, type Suite } from "../harness/run.ts";
import { profiled } from "../harness/timed.ts";
import { now } from "../harness/usage.ts";
import { namespace, policy, tenants } from "../inputs/manifests.ts";
import { memberAt } from "../inputs/workload.ts";
import { Simulation } from "../simulated/simulation.ts";

export const suite: Suite = { rows: ["urgent"], module: import.meta.url, measure };

const CLUSTERS = 100;

export async function measure(run: Run): Promise<Figure[]> {
  const waiting = scaled(run, 1000, 20);
  const where = { module: suite.module, profile: profileOf(run, "urgent") };
  const { editMs, backlogMs } = await isolated(where, editBehindBacklog, waiting);
  return [
    {
      row: "urgent",
      what: `One edit behind ${waiting * CLUSTERS} copies`,
      unit: "ms",
      ours: editMs,
      baseline: ["the backlog", backlogMs],
      target: { of: "ratio", most: 0.05 },
    },
  ];
}

/** The edit comes once a head start has been written, and `waiting` namespaces' worth is left. */
export async function editBehindBacklog(
  waiting: number,
): Promise<{ editMs: number; backlogMs: number }> {
  const simulation = new Simulation();
  const { create, patch } = simulation.writes;
  // Last by name, so that no order of the backlog favours it.
  const initial = [...times(CLUSTERS, memberAt), policy("all"), namespace("zz-urgent")];
  const engine = simulation.engine({ inputs: initial });
  await engine.start();
  await engine.whenConverged();

  const headStart = Math.ceil(waiting / 4);
  const inputs = [...initial, ...tenants(headStart + waiting)];
  const result = await profiled("edit", async () => {
    await Promise.all([create.reaches((1 + headStart) * CLUSTERS), engine.setInputs(inputs)]);
    const start = now();
    // A real edit arrives by I/O, and so waits for the event loop.
    await setImmediate();
    await engine.put(namespace("zz-urgent", { edited: "yes" }));
    const editMs = (await patch.reaches(CLUSTERS)) - start;
    await engine.whenConverged();
    return { editMs, backlogMs: now() - start };
  });
  await engine.stop();

  assert.equal(simulation.written, simulation.assertCopies(inputs) + CLUSTERS);
  for (const cluster of simulation.clusters.values()) {
    assert.equal(cluster.namespace("zz-urgent")?.labels["edited"], "yes");
  }
  return result;
}
