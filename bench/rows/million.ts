/** An engine fills a large simulated fleet, takes single changes, and is restarted. */

import type { Manifest } from "namespread";
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { median, type Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import {
  inTurns,
  profileOf,
  scaled,
  times,
  variantsOf,
  type Run,
  type Suite,
} from "../harness/run.ts";
import { profiled, timed } from "../harness/timed.ts";
import { liveBytes, watchStalls } from "../harness/usage.ts";
import { nameOf, namespace, policy } from "../inputs/manifests.ts";
import { memberAt, workload, type Recipe, type ShapeName } from "../inputs/workload.ts";
import { Simulation } from "../simulated/simulation.ts";
import { timeRestart, timeStart, type Start } from "../simulated/start.ts";

export const suite: Suite = { rows: ["million", "incremental"], module: import.meta.url, measure };

const CANARIES = times(3, (index) => namespace(`canary-${index}`));
const canaryPolicy = (minutes: number): Manifest =>
  policy("canaries", {
    namespaces: { names: ["canary-*"] },
    priority: 2,
    deletion: "IfEmpty",
    gracePeriod: `${minutes}m`,
  });

interface Change {
  readonly rounds: number;
  readonly make: (round: number, recipe: Recipe) => Manifest;
  /** The copies that it must touch. */
  readonly touches: (simulation: Simulation, made: Manifest) => number;
}

/** A join is paced by `qps`, so it has the fewest rounds. */
const CHANGES = {
  "namespace-edited": {
    rounds: 9,
    make: (round) => namespace("canary-0", { round: `r${round}` }),
    touches: ({ clusters }) => clusters.size,
  },
  "policy-changed": {
    rounds: 5,
    make: (round) => canaryPolicy(round + 2),
    touches: ({ clusters }) => clusters.size * CANARIES.length,
  },
  "cluster-joined": {
    rounds: 3,
    make: (round, { clusters }) => memberAt(clusters + round),
    touches: (simulation, made) =>
      simulation
        .cluster(nameOf(made))
        .names()
        .filter((name) => !/^(kube-|default$)/.test(name)).length,
  },
} satisfies Record<string, Change>;

interface Result {
  readonly first: Start;
  readonly restart: Start;
  readonly bytesACopy: number;
  /** Microseconds of CPU for each copy touched, by change. */
  readonly costs: Readonly<Record<string, number>>;
  readonly changeStallMs: number;
}

export async function measure(run: Run): Promise<Figure[]> {
  const figures: Figure[] = [];
  const withChanges = run.rows.includes("incremental");
  // A million copies take minutes, so the second shape runs only when it is asked for.
  const shapes: ShapeName[] = run.variant ? ["few", "rich"] : ["few"];
  for (const shape of variantsOf(run, shapes)) {
    const side = scaled(run, 1000, 12);
    const contest = (name: string, size: number) => () => {
      const recipe = {
        shape,
        seed: run.index,
        clusters: size,
        namespaces: size,
        policies: Math.ceil(size / 5),
        everywhere: true,
      };
      return isolated(
        { module: suite.module, profile: profileOf(run, name, shape) },
        fill,
        recipe,
        withChanges,
      );
    };
    // Both sides shrink, so that a cost that follows either one shows.
    const { whole, tenth } = await inTurns(run.index, {
      whole: contest("million", side),
      tenth: contest("tenth", Math.round(side / Math.sqrt(10))),
    });
    figures.push(...figuresOf(shape, side, whole, tenth));
  }
  return figures;
}

function figuresOf(shape: ShapeName, side: number, whole: Result, tenth: Result): Figure[] {
  const figure = (
    row: string,
    what: string,
    unit: string,
    read: (result: Result) => number,
    target?: Figure["target"],
  ): Figure => ({
    row,
    what: `${shape}: ${what}`,
    unit,
    ours: read(whole),
    baseline: ["a tenth", read(tenth)],
    target,
  });
  const noStall = { of: "figure", most: 50 } as const;
  const linear = { of: "ratio", most: 12 } as const;
  return [
    figure("million", `${side} × ${side} converge`, "s", ({ first }) => first.seconds, linear),
    figure("million", "restart", "s", ({ restart }) => restart.seconds, linear),
    figure("million", "engine's heap a copy", "B", (result) => result.bytesACopy, {
      of: "figure",
      most: 300,
    }),
    figure("million", "longest stall", "ms", ({ first }) => first.stalls.longestMs, noStall),
    figure(
      "million",
      "longest stall in the restart",
      "ms",
      ({ restart }) => restart.stalls.longestMs,
      noStall,
    ),
    figure(
      "million",
      "longest GC pause, the simulator's heap included",
      "ms",
      ({ first }) => first.stalls.longestCollectionMs,
    ),
    ...Object.keys(whole.costs).map((change) =>
      figure("incremental", `${change}, CPU a copy`, "µs", ({ costs }) => costs[change]!, {
        of: "ratio",
        most: 2,
      }),
    ),
    figure("incremental", "longest stall", "ms", ({ changeStallMs }) => changeStallMs, noStall),
  ];
}

export async function fill(recipe: Recipe, withChanges: boolean): Promise<Result> {
  const simulation = new Simulation();
  const { members, manifests } = workload(recipe);
  for (const member of members) simulation.cluster(nameOf(member));
  const inputs = new Map([...manifests, ...CANARIES, canaryPolicy(1)].map((it) => [keyOf(it), it]));
  const costs: Record<string, number> = {};
  let first!: Start;
  let changeStallMs = 0;

  const bytes = await simulation.weigh(async () => {
    const all = [...inputs.values()];
    const { engine, ...start } = await profiled("converge", () => timeStart(simulation, all));
    first = start;
    assert.equal(simulation.written, simulation.assertCopies(all), "Each copy takes one write.");
    // The garbage of filling the fleet is not the changes' to pay for.
    await liveBytes();
    const readStalls = await watchStalls();
    const put = (object: Manifest): Promise<void> => {
      inputs.set(keyOf(object), object);
      return engine.put(object).then(() => engine.whenConverged());
    };
    for (const [name, change] of withChanges ? Object.entries(CHANGES) : []) {
      costs[name] = await profiled(name, () => costOf(change, put, simulation, recipe));
    }
    changeStallMs = (await readStalls()).longestMs;
    return engine;
  });
  const restart = await profiled("restart", () => timeRestart(simulation, [...inputs.values()]));
  return {
    first,
    restart,
    costs,
    changeStallMs,
    bytesACopy: bytes / simulation.writes.create.count,
  };
}

function keyOf(object: Manifest): string {
  return `${object.kind} ${nameOf(object)}`;
}

async function costOf(
  change: Change,
  put: (object: Manifest) => Promise<void>,
  simulation: Simulation,
  recipe: Recipe,
): Promise<number> {
  const costs: number[] = [];
  for (let round = 0; round < change.rounds; round++) {
    await setTimeout(20);
    const [made, before] = [change.make(round, recipe), simulation.written];
    const { cpuMs } = await timed(() => put(made));
    const touched = simulation.written - before;
    assert(touched > 0, "The change touched nothing.");
    assert.equal(touched, change.touches(simulation, made), "Each copy touched takes one write.");
    costs.push((cpuMs * 1000) / touched);
  }
  return median(costs);
}
