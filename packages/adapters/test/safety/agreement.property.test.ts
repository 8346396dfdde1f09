/** There is one reconcile loop, so every way to drive it decides alike. */

import fc from "fast-check";
import { plan } from "namespread";
import { expect, test } from "vitest";
import { outcomes } from "../../../core/test/builders.ts";
import { actOut, CLUSTERS, histories, play } from "./histories.ts";
import { MINUTE, simulation } from "../simulation.ts";
import { STATE } from "./world.ts";

const MANAGED = "namespread.dev/managed";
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
/** Which kind of update a copy is said to get depends on its first write, if it takes several. */
const lineOf = ({ action, reason, changes }) =>
  [
    action,
    reason.replace(/^(marks|objects)-outdated$/, "outdated"),
    ...changes.map(({ key, path = key, to }) => `${path}=${JSON.stringify(to)}`).sort(),
  ].join(" ");

/** What is done to each copy and its objects, and why. A held copy's new objects are not looked up. */
function decisionsIn(clusters) {
  const isUnlabelled = ({ cluster, namespace }, { kind, name }) =>
    clusters[cluster].objects.some(
      (it) =>
        it.kind === kind && it.namespace === namespace && it.name === name && !it.labels[MANAGED],
    );
  const objectsOf = (entry) =>
    (entry.objects ?? []).filter((it) => entry.status !== "waiting" || !isUnlabelled(entry, it));
  return ({ entries }) =>
    Object.fromEntries(
      entries.flatMap((entry) => [
        [idOf(entry), lineOf(entry)],
        ...objectsOf(entry).map((it) => [`${idOf(entry)} ${it.kind}/${it.name}`, lineOf(it)]),
      ]),
    );
}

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
  await fc.assert(property, { seed: 11, numRuns: 150, endOnFailure: true });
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
  "replacement-not-ready",
  "rollout-waiting",
]);

test("the pure plan, Fleet.plan, a plan on the server and apply agree", async () => {
  const reasons = await forHistories(async (history) => {
    const { sim, clock, inputs, settings, ...fleet } = await play(history);
    const clusters = Object.fromEntries(sim.clusters.map((it) => [it.name, stateOf(it)]));
    const pure = plan(inputs, { ...settings, clusters, now: clock.now() });
    const decisionsOf = decisionsIn(clusters);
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
}, 300_000);

test("a settled engine has made the writes that apply makes", async () => {
  const reasons = await forHistories(async (history) => {
    const [once, running] = [await play(history), await play(history)];
    // An engine sees a whole grace period itself, whatever the marks say.
    const isEarly = ({ operation, kind, cluster, name }) => {
      if (operation !== "delete" || kind) return false;
      const copy = running.sim.cluster(cluster).namespace(name);
      return !copy.terminating && copy.annotations[STATE].includes('"unwanted"');
    };
    const report = await once.apply(once.inputs);
    const engine = await running.start({ inputs: running.inputs });
    await running.clock.advance(3000);
    await running.clock.run(engine.stop());
    const expected = once.sim.writes.filter((write) => !isEarly(write));
    expect(writesOf(running.sim.writes)).toEqual(writesOf(expected));
    return report;
  });
  expect(reasons).toEqual(VARIED);
}, 300_000);

test("an engine that has followed every change leaves a plan nothing to do", async () => {
  // Unlike a plan, an engine remembers claims, taints and deletions, and times a grace period itself.
  const forgetful = { owner: "team", autoPropagate: false, maxDeletions: 100 };
  const REMEMBERED = ["grace-period", "unknown-taints"];
  await forHistories(async ({ settings, first, steps }) => {
    const { sim, clock, start, plan } = simulation(CLUSTERS, { ...settings, ...forgetful });
    const parts = [...first];
    const engine = await start({ inputs: parts.filter(Boolean) });
    for (const step of steps) {
      await clock.advance(step.minutes * MINUTE);
      actOut(step, sim, parts);
      await clock.run(engine.setInputs(parts.filter(Boolean)));
    }
    await clock.advance(7 * MINUTE);
    const settled = { entries: [...engine.entries()] };
    await clock.run(engine.stop());
    const remembered = settled.entries.filter(({ reason }) => REMEMBERED.includes(reason));
    const names = new Set(remembered.map(({ namespace }) => namespace));
    const comparable = ({ entries }) =>
      outcomes({ entries: entries.filter(({ namespace }) => !names.has(namespace)) });
    expect(comparable(settled)).toEqual(comparable(await plan(parts.filter(Boolean))));
    expect(settled.entries.filter(({ status }) => status === "pending")).toEqual([]);
    return settled;
  });
}, 300_000);
