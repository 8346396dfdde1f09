/** There is one reconcile loop, so every way to drive it decides alike. */

import fc from "fast-check";
import { plan } from "namespread";
import { expect, test } from "vitest";
import { histories, play } from "./histories.ts";
import { STATE } from "./world.ts";

const KINDS = [
  "ResourceQuota",
  "NetworkPolicy",
  "RoleBinding",
  "ConfigMap",
  "Secret",
  "ServiceAccount",
];

const stateOf = (cluster) => ({
  clusterId: cluster.clusterId,
  items: cluster.names().map((name) => cluster.namespace(name)),
  objects: KINDS.flatMap((kind) => cluster.objectsOfKind(kind)),
  contents: new Map(cluster.names().map((name) => [name, cluster.objects(name)])),
});

const idOf = ({ namespace, cluster }) => `${namespace}@${cluster}`;
const lineOf = ({ action, reason, changes }) =>
  [action, reason, ...changes.map(({ key, to }) => `${key}=${to}`).sort()].join(" ");

/** What is done to each copy and each of its objects, and why. */
const decisionsOf = ({ entries }) =>
  Object.fromEntries(
    entries.flatMap((entry) => [
      [idOf(entry), lineOf(entry)],
      ...(entry.objects ?? []).map((it) => [`${idOf(entry)} ${it.kind}/${it.name}`, lineOf(it)]),
    ]),
  );

/** All that was sent, without the UIDs and times that depend on the order of the writes. */
const writesOf = (writes) =>
  writes
    .map(({ cluster, operation, kind, namespace, name, sent }) =>
      JSON.stringify([namespace ?? name, cluster, operation, kind, name, sent])
        .replaceAll(/[\da-f]{8}-[\da-f-]{27}/g, "UID")
        .replaceAll(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME"),
    )
    .sort();

/** Calls `check` for each of some seeded histories, and returns the reasons that it reports. */
async function forHistories(check): Promise<string[]> {
  const reasons = new Set<string>();
  const property = fc.asyncProperty(histories, async (history) => {
    for (const { reason } of (await check(history)).entries) reasons.add(reason);
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 11),
    numRuns: Number(process.env.RUNS ?? 200),
  });
  return [...reasons];
}

const VARIED = expect.arrayContaining([
  "adoptable",
  "adopted",
  "deletion-never",
  "deletion-paused",
  "expired",
  "grace-period",
  "not-empty",
  "objects-outdated",
  "over-budget",
  "paused",
  "prunable",
  "rollout-waiting",
  "unknown-taints",
]);

test("the pure plan, Fleet.plan, a plan on the server and apply agree", async () => {
  const reasons = await forHistories(async (history) => {
    const { sim, clock, inputs, settings, ...fleet } = await play(history);
    const clusters = Object.fromEntries(sim.clusters.map((it) => [it.name, stateOf(it)]));
    const pure = plan(inputs, { ...settings, clusters, now: clock.now() });
    const expected = decisionsOf(pure);
    expect(decisionsOf(await fleet.plan(inputs)), "Fleet.plan").toEqual(expected);
    expect(decisionsOf(await fleet.plan(inputs, { server: true })), "server").toEqual(expected);
    expect(sim.writes).toEqual([]);

    const report = await fleet.apply(inputs);
    expect(decisionsOf(report), "apply").toEqual(expected);
    expect(report.ok).toBe(pure.ok);
    const written = sim.writes.map(
      ({ namespace, name, cluster }) => `${namespace ?? name}@${cluster}`,
    );
    const planned = pure.entries.filter(({ action }) => action !== "none");
    expect(new Set(written), "writes").toEqual(new Set(planned.map(idOf)));
    return pure;
  });
  expect(reasons).toEqual(VARIED);
});

test("a settled engine has made the writes that apply makes", async () => {
  const reasons = await forHistories(async (history) => {
    const [once, running] = [await play(history), await play(history)];
    // An engine sees a whole grace period itself, whatever the marks say.
    const isEarly = ({ operation, kind, cluster, name }) =>
      operation === "delete" &&
      !kind &&
      running.sim.cluster(cluster).namespace(name) &&
      !running.sim.cluster(cluster).namespace(name).terminating &&
      running.sim.cluster(cluster).namespace(name).annotations[STATE].includes('"unwanted"');
    const report = await once.apply(once.inputs);
    const engine = await running.start({ inputs: running.inputs });
    await running.clock.advance(3000);
    await running.clock.run(engine.stop());
    const expected = once.sim.writes.filter((write) => !isEarly(write));
    expect(writesOf(running.sim.writes)).toEqual(writesOf(expected));
    return report;
  });
  expect(reasons).toEqual(VARIED);
});
