/** What an engine keeps for copies that have four objects each, against copies that have none. */

import type { Manifest } from "namespread";
import assert from "node:assert/strict";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, times, type Run, type Suite } from "../harness/run.ts";
import { profiled } from "../harness/timed.ts";
import { policy, tenants } from "../inputs/manifests.ts";
import { BASELINE } from "../inputs/objects.ts";
import { memberAt } from "../inputs/workload.ts";
import { Simulation } from "../simulated/simulation.ts";

export const suite: Suite = { rows: ["heap"], module: import.meta.url, measure };

const CLUSTERS = 100;

export async function measure(run: Run): Promise<Figure[]> {
  const namespaces = scaled(run, 1000);
  const contest = (withObjects: boolean, profile?: string) => () =>
    isolated({ module: suite.module, profile }, bytesACopy, namespaces, withObjects);
  const { ours, plain } = await inTurns(run.index, {
    ours: contest(true, profileOf(run, "heap")),
    plain: contest(false),
  });
  return [
    {
      row: "heap",
      what: `A copy with four objects, of ${namespaces * CLUSTERS}`,
      unit: "B",
      ours,
      baseline: ["no objects", plain],
      target: { of: "figure", most: 1000 },
    },
  ];
}

export async function bytesACopy(namespaces: number, withObjects: boolean): Promise<number> {
  const simulation = new Simulation();
  const inputs: Manifest[] = [...times(CLUSTERS, memberAt), policy("all"), ...tenants(namespaces)];
  if (withObjects) inputs.push(BASELINE);
  const bytes = await simulation.weigh(() =>
    profiled("converge", () => simulation.converged({ inputs, qps: 0 })),
  );
  const copies = simulation.assertCopies(inputs);
  assert.equal(simulation.written, copies * (withObjects ? 5 : 1), "Each thing takes one write.");
  return bytes / copies;
}
