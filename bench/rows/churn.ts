/** Every virtual minute a member, a policy and its namespaces arrive, and the oldest of each leave. */

import type { Manifest } from "namespread";
import { VirtualClock } from "namespread/testkit";
import assert from "node:assert/strict";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { profileOf, scaled, times, type Run, type Suite } from "../harness/run.ts";
import { profiled } from "../harness/timed.ts";
import { liveBytes, MIB } from "../harness/usage.ts";
import { nameOf, policy, tenants } from "../inputs/manifests.ts";
import { memberAt } from "../inputs/workload.ts";
import { Simulation } from "../simulated/simulation.ts";

export const suite: Suite = { rows: ["churn"], module: import.meta.url, measure };

const MINUTE_MS = 60_000;
const HOUR = 60;
/** The minutes that each generation lives. */
const LIFE = 10;

export async function measure(run: Run): Promise<Figure[]> {
  const perMinute = scaled(run, 25, 2);
  const where = { module: suite.module, profile: profileOf(run, "churn") };
  const [before, peak, after] = await isolated(where, churn, run.index, perMinute);
  const names = perMinute * HOUR;
  return [
    {
      row: "churn",
      what: `Heap after an hour and ${names} new names, a day later`,
      unit: "MiB",
      ours: after / MIB,
      baseline: ["before", before / MIB],
      // Compiled code alone moves the heap by about this much.
      target: { of: "ratio", most: 1.02 },
    },
    {
      row: "churn",
      what: "The day-long record of deletions, a name",
      unit: "B",
      ours: (peak - after) / names,
    },
  ];
}

/**
 * Resolves with the live bytes before an hour, right after it, and once the deletion budget has
 * forgotten it. An earlier hour warms the engine up.
 */
export async function churn(seed: number, perMinute: number): Promise<[number, number, number]> {
  const clock = new VirtualClock({ seed });
  const simulation = new Simulation(clock);
  const engine = simulation.engine({ inputs: [], owner: "churn", prune: true, maxDeletions: 1e9 });
  const generation = (minute: number): Manifest[] => [
    memberAt(minute),
    policy(`g${minute}`, {
      namespaces: { names: [`g${minute}-*`] },
      deletion: "IfEmpty",
      gracePeriod: "20s",
    }),
    ...tenants(perMinute, `g${minute}`),
  ];

  let minute = 0;
  const anHour = async (): Promise<number> => {
    for (const end = minute + HOUR; minute < end; minute++) {
      const leaving = minute >= LIFE ? generation(minute - LIFE) : [];
      await Promise.all([
        ...generation(minute).map((object) => engine.put(object)),
        ...leaving.map((object) =>
          engine.delete({ ...object, metadata: { name: nameOf(object) } }),
        ),
      ]);
      await clock.advance(MINUTE_MS);
      if (leaving[0]) simulation.clusters.delete(nameOf(leaving[0]));
    }
    const living = times(LIFE, (age) => generation(minute - 1 - age)).flat();
    const present = [...simulation.clusters.values()].flatMap((cluster) => cluster.names());
    const copies = present.filter((name) => /^g\d/.test(name)).length;
    assert.equal(copies, simulation.assertCopies(living), "Only the current generations exist.");
    return liveBytes();
  };

  await clock.run(engine.start());
  const aDayLater = (): Promise<number> => clock.advance(25 * HOUR * MINUTE_MS).then(liveBytes);
  await anHour();
  const bytes: [number, number, number] = [
    await aDayLater(),
    await profiled("hour", anHour),
    await aDayLater(),
  ];
  await clock.run(engine.stop());
  return bytes;
}
