/** Each one-off job at the usual size and at ten times it. */

import { formatManifests, place } from "namespread";
import { readInputs } from "namespread/adapters";
import assert from "node:assert/strict";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, variantsOf, type Run, type Suite } from "../harness/run.ts";
import { profiled, timed } from "../harness/timed.ts";
import { MIB, watchHeap } from "../harness/usage.ts";
import { COPIES_EACH, REPOSITORY, WITH_FOLDERS, type WithFolder } from "../inputs/peers.ts";
import { JOBS } from "../simulated/jobs.ts";

export const suite: Suite = { rows: ["scaling"], module: import.meta.url, measure };

interface Cost {
  readonly ms: number;
  readonly mib: number;
}

export async function measure(run: Run): Promise<Figure[]> {
  const figures: Figure[] = [];
  const size = scaled(run, 1000, 20);
  for (const job of variantsOf(run, Object.keys(jobsIn(run.folder)))) {
    const contest = (factor: number, profile?: string) => () =>
      isolated({ module: suite.module, profile }, costOf, job, size, factor, run.index, run.folder);
    const { usual, large } = await inTurns(run.index, {
      usual: contest(1),
      large: contest(10, profileOf(run, "scaling")),
    });
    const figure = (key: keyof Cost, what: string, unit: string): Figure => ({
      row: "scaling",
      what: `${job}: ${what} at ${size * 10}`,
      unit,
      ours: large[key],
      baseline: [`at ${size}`, usual[key]],
      target: { of: "ratio", most: 12 },
    });
    figures.push(figure("ms", "time", "ms"), figure("mib", "peak heap growth", "MiB"));
  }
  return figures;
}

/** Other inputs warm the job up first, since a fixed cost would flatter the ratio. */
export async function costOf(
  name: string,
  size: number,
  factor: number,
  seed: number,
  scratch: string,
): Promise<Cost> {
  const prepare = jobsIn(scratch)[name]!;
  await (
    await prepare(size, seed + 1000)
  )();
  const job = await prepare(size * factor, seed);
  const {
    ms,
    result: verify,
    mib,
  } = await profiled(name, async () => {
    const readHeap = watchHeap();
    return { ...(await timed(job)), mib: readHeap() / MIB };
  });
  verify();
  return { ms, mib };
}

/** Adds the jobs that read from disk, whose files go into `scratch`. */
function jobsIn(scratch: string): typeof JOBS {
  const reading = (inputsFor: (size: number) => WithFolder) => async (size: number) => {
    const { objects, files, kustomize } = inputsFor(size);
    const root = await mkdtemp(join(scratch, "inputs-"));
    const [manifests, folder] = [join(root, "manifests.yaml"), join(root, "files")];
    await writeFile(manifests, formatManifests(objects));
    for (const [path, value] of files) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), JSON.stringify(value));
    }
    const options = kustomize
      ? { kustomize: kustomize.map((name) => join(folder, name)) }
      : { checkouts: { [REPOSITORY]: folder } };
    return async () => {
      const placed = place(await readInputs([manifests], options));
      return () =>
        assert.equal(placed.flatMap(({ clusters }) => clusters).length, size * COPIES_EACH);
    };
  };
  const onDisk = Object.entries(WITH_FOLDERS).map(
    ([name, inputsFor]) => [name, reading(inputsFor)] as const,
  );
  return { ...JOBS, ...Object.fromEntries(onDisk) };
}
