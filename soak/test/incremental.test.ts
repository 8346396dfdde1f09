import { loadInputs, plan } from "namespread";
import { expect, test } from "vitest";
import { generate } from "../generate.ts";
import { manifestOf } from "../manifests.ts";
import { World } from "../world.ts";

const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function freshPlan({ process, truth, fleet, history, clock }: World) {
  const declared = process!.rules.inForce;
  const { hub } = history.settings;
  const hubId = hub && fleet.cluster(hub).clusterId;
  const stateOf = (name: string) => {
    const cluster = fleet.cluster(name);
    const items = cluster.names().map((item) => cluster.namespace(item)!);
    const contents = new Map(items.map((item) => [item.name, cluster.objects(item.name)]));
    const objects = [...truth.objectIds.values()].flatMap((id) => cluster.object(id) ?? []);
    return [name, { clusterId: cluster.clusterId, items, contents, objects }];
  };
  const members = declared.filter(({ kind }) => kind === "MemberCluster");
  const clusters = Object.fromEntries(members.map(({ name }) => stateOf(name)));
  const { owner, prune, maxDeletions, autoPropagate } = history.settings;
  const options = { owner, prune, maxDeletions, autoPropagate, clusters, now: clock.now() };
  return plan({ ...loadInputs(declared.map((it) => manifestOf(it, fleet))), hubId }, options)
    .entries;
}

function countsOf(entries) {
  const counts = { wanted: 0, ready: 0, pending: 0, waiting: 0, conflict: 0, failed: 0 };
  const all = { ...counts, kept: 0, done: 0 };
  for (const { status } of entries) all[status]++;
  return { ...all, wanted: entries.length - all.kept - all.done };
}

const policiesOf = ({ status, policies, placedBy }) => (status === "kept" ? placedBy : policies);

function expectFresh(world: World) {
  const { engine } = world.process!;
  const planned = freshPlan(world);
  const byCopy = (entries) =>
    Object.fromEntries([...entries].map((entry) => [`${entry.namespace}@${entry.cluster}`, entry]));
  const seed = `seed ${world.history.seed}`;
  expect(world.violation, seed).toBeUndefined();
  expect(byCopy(engine.entries()), seed).toEqual(byCopy(planned));

  const { copies, clusters, policies, converged } = engine.status();
  const isSettled = ({ status }) => ["ready", "kept", "done"].includes(status);
  expect(converged, seed).toBe(planned.every(isSettled));
  expect(copies, seed).toEqual(countsOf(planned));
  for (const { cluster, copies } of clusters) {
    expect(copies, seed).toEqual(countsOf(planned.filter((entry) => entry.cluster === cluster)));
  }
  for (const { policy, copies } of policies) {
    expect(copies, seed).toEqual(countsOf(planned.filter((e) => policiesOf(e).includes(policy))));
  }
}

/** A plan does not know what a process has deleted or last had valid, so that is kept out of the way. */
function worldOf(seed: number) {
  const history = generate(seed, ["invalid", "source", "routes"]);
  // Nor does it know the claims that a process has seen.
  const settings = { ...history.settings, maxDeletions: 1000, autoPropagate: undefined };
  return new World({ ...history, settings });
}

async function expectNoTimerAfterStop(world: World) {
  await world.process!.stop(false);
  expect(world.clock.pending).toBe(0);
}

test("after any history, the engine's entries and counts are those of a fresh plan", async () => {
  for (const seed of seeds(Number(process.env.SEEDS ?? 50))) {
    const world = worldOf(seed);
    for (const [index, step] of world.history.steps.entries()) {
      await world.step(step);
      if (index % 12 !== 11) continue;
      await world.settle();
      expectFresh(world);
    }
    await world.settle();
    expectFresh(world);
    await expectNoTimerAfterStop(world);
  }
}, 600_000);
