/** What a restart, and a wait for deletions, cost the clusters. */

import { expect, test } from "vitest";
import { baseline, binding, DENY, QUOTA } from "../../../core/test/baselines/samples.ts";
import { namespaces, overlay } from "../../../core/test/builders.ts";
import { MINUTE } from "../simulation.ts";
import { deleting, world } from "./world.ts";

const CLUSTERS = ["a", "b", "c", "d"];
const rules = [deleting(), overlay("o", { labels: { at: "$(cluster.name)" } })];

const requestsBesideWatches = (cluster) =>
  cluster.requests
    .filter(({ operation }) => operation !== "watch")
    .map(({ operation, kind = "Namespace" }) => `${operation} ${kind}`)
    .sort();

test.each([
  ["without baselines", 1000, [], ["list Namespace"]],
  [
    "with baselines",
    100,
    [baseline("b", { objects: [QUOTA, DENY, binding("team", ["ann"])] })],
    ["list Namespace", "list NetworkPolicy", "list ResourceQuota", "list RoleBinding"],
  ],
])(
  "a restarted engine lists each kind once, and gets nothing: %s",
  async (_, count, more, lists) => {
    const { apply, start, clock, sim } = world(CLUSTERS);
    const inputs = [...namespaces(count), ...rules, ...more];
    expect((await apply(inputs)).ok).toBe(true);
    sim.clearLog();
    for (const [index, cluster] of sim.clusters.entries())
      cluster.inject({ type: "latency", ms: 10 ** index });
    const engine = await start({ inputs });
    await clock.run(engine.whenConverged());
    await clock.advance(MINUTE);
    expect(sim.clusters.map(requestsBesideWatches)).toEqual(CLUSTERS.map(() => lists));
  },
);

test("a restarted engine gets nothing where the copies are large and the inputs come late", async () => {
  const { apply, start, settle, clock, sim } = world(CLUSTERS);
  const declared = namespaces(300);
  const inputs = [...declared, deleting()];
  await apply(inputs);
  for (const cluster of sim.clusters)
    for (const { metadata } of declared)
      cluster.put(metadata.name, { annotations: { theirs: metadata.name.repeat(5000) } });
  sim.clearLog();
  const engine = await start();
  await settle(engine.setInputs(inputs));
  await clock.run(engine.whenConverged());
  expect(sim.clusters.map(requestsBesideWatches)).toEqual(CLUSTERS.map(() => ["list Namespace"]));
});

test.each([3, 200])("remove with wait polls each cluster, not each of %i copies", async (count) => {
  const { apply, remove, clock, sim } = world();
  const declared = namespaces(count);
  await apply([...declared, deleting()]);
  sim.clearLog();
  clock.after(MINUTE, sim.inject({ type: "stuck-deletion" }));
  const names = declared.map(({ metadata }) => metadata.name);
  const began = clock.now();
  expect((await remove(names, { wait: true })).ok).toBe(true);
  expect(clock.now() - began).toBeGreaterThanOrEqual(MINUTE);
  for (const cluster of sim.clusters) {
    expect(cluster.names().filter((name) => names.includes(name))).toEqual([]);
    const polls = cluster.requests.filter(({ time }) => time > cluster.writes.at(-1).time);
    expect(polls.length).toBeLessThanOrEqual(30);
  }
});
