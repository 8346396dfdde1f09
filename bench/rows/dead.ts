/** Slow clusters are filled alone, and beside dead ones: from the first request to the last write. */

import { simulateFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, times, type Run, type Suite } from "../harness/run.ts";
import { applyServed } from "../simulated/served.ts";

export const suite: Suite = { rows: ["dead"], module: import.meta.url, measure };

interface Setting {
  readonly clusters: number;
  readonly namespaces: number;
}

const LATENCY_MS = 100;

export async function measure(run: Run): Promise<Figure[]> {
  const [clusters, namespaces] = [scaled(run, 200, 20), scaled(run, 50)];
  const contest = (withDead: boolean) => () =>
    isolated({ module: suite.module }, fill, run, { clusters, namespaces }, withDead);
  const { beside, alone } = await inTurns(run.index, {
    beside: contest(true),
    alone: contest(false),
  });
  return [
    {
      row: "dead",
      what: `${namespaces} namespaces on ${clusters} clusters, a tenth dead`,
      unit: "s",
      ours: beside,
      baseline: ["alone", alone],
      target: { of: "ratio", most: 1.2 },
    },
  ];
}

/** Half of the dead reset every connection, and half never answer. Resolves with seconds. */
export async function fill(
  run: Run,
  { clusters, namespaces }: Setting,
  withDead: boolean,
): Promise<number> {
  const names = times(clusters, (index) => `cluster-${index}`);
  const isDead = (name: string): boolean => name.endsWith("0");
  const fleet = simulateFleet(names.filter((name) => withDead || !isDead(name)));
  fleet.inject({ type: "latency", ms: LATENCY_MS });
  const dead = fleet.clusters.filter(({ name }) => isDead(name));
  for (const [index, cluster] of dead.entries())
    cluster.inject({ type: index % 2 ? "outage" : "hang" });

  const end = await applyServed(run, {
    fleet,
    healthy: fleet.clusters.filter(({ name }) => !isDead(name)),
    namespaces,
    profile: profileOf(run, "dead", withDead ? "beside" : "alone"),
  });
  assert(
    dead.every(({ requests }) => requests.length > 0),
    "A dead cluster was never tried.",
  );
  return (end - fleet.requests[0]!.time) / 1000;
}
