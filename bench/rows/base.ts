/** `plan --base` of a pull request that changes one label, against reading its two inputs. */

import { formatManifests } from "namespread";
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { namespread } from "../harness/child.ts";
import type { Figure } from "../harness/figure.ts";
import { isolated } from "../harness/isolate.ts";
import { inTurns, profileOf, scaled, times, type Run, type Suite } from "../harness/run.ts";
import { timed, type Timed } from "../harness/timed.ts";
import { nameOf, namespace, policy, tenants } from "../inputs/manifests.ts";
import { memberAt } from "../inputs/workload.ts";
import { read, READ } from "../simulated/read.ts";

export const suite: Suite = { rows: ["base"], module: import.meta.url, measure };

const CLUSTERS = 100;

export async function measure(run: Run): Promise<Figure[]> {
  const namespaces = tenants(scaled(run, 10_000));
  const first = namespaces[0]!;
  const edited = namespace(nameOf(first), { ...first.metadata.labels, team: "edited" });
  const rules = [...times(CLUSTERS, memberAt), policy("all")];
  const [base, head] = [join(run.folder, "base.yaml"), join(run.folder, "head.yaml")];
  await writeFile(base, formatManifests([...rules, ...namespaces]));
  await writeFile(head, formatManifests([...rules, ...namespaces.with(0, edited)]));

  const args = ["plan", "--base", base, "-f", head, "-o", "json"];
  const { planning, reading } = await inTurns<"planning" | "reading", Timed<unknown>>(run.index, {
    planning: () => timed(() => namespread(args, { profile: profileOf(run, "base") }).output()),
    reading: () => timed(() => isolated({ module: READ }, read, [base, head])),
  });
  const { entries } = JSON.parse(String(planning.result)) as { entries: { action: string }[] };
  assert.deepEqual(
    entries.map(({ action }) => action),
    times(CLUSTERS, () => "update"),
  );
  assert.equal(reading.result, 2 * namespaces.length);
  return [
    {
      row: "base",
      what: `One label of ${namespaces.length} namespaces on ${CLUSTERS} clusters`,
      unit: "ms",
      ours: planning.ms,
      baseline: ["reading both", reading.ms],
      target: { of: "ratio", most: 2 },
    },
  ];
}
