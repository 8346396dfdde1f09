/** The first call of `place` in a process, against the loop that a user would write. */

import { loadInputs, place, type Placed } from "namespread";
import assert from "node:assert/strict";
import { compilePlainLoop } from "../simulated/plain-loop.ts";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, variantsOf, type Run, type Suite } from "../harness/run.ts";
import { profiled, timed } from "../harness/timed.ts";
import { nameOf } from "../inputs/manifests.ts";
import { workload, type Recipe } from "../inputs/workload.ts";

export const suite: Suite = { rows: ["place"], module: import.meta.url, measure };

interface Result {
  readonly ms: number;
  readonly sample: readonly Pick<Placed, "namespace" | "policies" | "clusters">[];
}

const SAMPLE_SIZE = 400;

export async function measure(run: Run): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const shape of variantsOf(run, ["mixed", "globs", "picks"])) {
    const size = {
      namespaces: scaled(run, 10_000),
      clusters: scaled(run, 1000, 12),
      policies: scaled(run, 1000),
    };
    const recipe = { shape, seed: run.index, ...size };
    const { module } = suite;
    const { ours, loop } = await inTurns(run.index, {
      ours: () => isolated({ module, profile: profileOf(run, "place") }, timeProduct, recipe),
      loop: () => isolated({ module }, timePlainLoop, recipe),
    });
    const { policies } = workload(recipe);
    const picks = new Map(policies.map(({ metadata, spec }) => [metadata.name, spec.pick?.count]));
    assertSame(ours, loop, picks);
    figures.push({
      row: "place",
      what: `${shape}: CPU for ${size.namespaces} namespaces, ${policies.length} policies`,
      unit: "ms",
      ours: ours.ms,
      baseline: ["plain loop", loop.ms],
      speedUp: true,
    });
  }
  return figures;
}

/** The stride is odd, so that it does not fall on the same few teams. */
function sampleOf<Item>(items: readonly Item[]): Item[] {
  const stride = Math.floor(items.length / SAMPLE_SIZE) | 1;
  return items.filter((_, index) => index % stride === 0);
}

export async function timeProduct(recipe: Recipe): Promise<Result> {
  const { manifests, namespaces } = workload(recipe);
  const inputs = loadInputs(manifests);
  const { result, cpuMs: ms } = await profiled(recipe.shape, () => timed(() => place(inputs)));
  const byName = new Map(result.map((placed) => [placed.namespace, placed]));
  return { ms, sample: sampleOf(namespaces).map((namespace) => byName.get(nameOf(namespace))!) };
}

export async function timePlainLoop(recipe: Recipe): Promise<Result> {
  const load = workload(recipe);
  const { result, cpuMs: ms } = await timed(() => {
    const clustersOf = compilePlainLoop(load);
    return load.namespaces.map((namespace) => ({
      namespace: nameOf(namespace),
      policies: [],
      clusters: clustersOf(namespace),
    }));
  });
  return { ms, sample: sampleOf(result) };
}

/** The plain loop does not pick, so a pick must be the right number of the clusters that it finds. */
function assertSame(
  ours: Result,
  loop: Result,
  picks: ReadonlyMap<string, number | undefined>,
): void {
  assert(
    loop.sample.some(({ clusters }) => clusters.length > 0),
    "The sample goes nowhere.",
  );
  for (const [index, { namespace, clusters: eligible }] of loop.sample.entries()) {
    const { clusters, policies } = ours.sample[index]!;
    const count = Math.min(eligible.length, picks.get(policies[0]!) ?? Infinity);
    const right = eligible.filter((cluster) => clusters.includes(cluster));
    assert(right.length === count && clusters.length === count, `${namespace} is misplaced.`);
  }
}
