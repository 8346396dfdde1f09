import { createMetrics, Engine } from "namespread/adapters";
import { simulateFleet, VirtualClock } from "namespread/testkit";
import { Registry } from "prom-client";
import { expect, test } from "vitest";
import { namespace, namespaces, on, overlay, policy } from "../../../core/test/builders.ts";

async function observedEngine(count, rules = [policy("all")], options = {}) {
  const clock = new VirtualClock();
  const fleet = simulateFleet(["a", "b"], { clock });
  await clock.run(fleet.cluster("b").create("tenant-0", { labels: {}, annotations: {} }));
  const inputs = [...fleet.members, ...rules, ...namespaces(count, "tenant")];
  const engine = new Engine({
    adapters: ({ name }) => fleet.cluster(name),
    inputs,
    clock,
    ...options,
  });
  const registry = new Registry();
  const term = new AbortController();
  (await createMetrics(registry)).observe(engine, term);
  await engine.start();
  await clock.advance(5000);
  const samples = async () =>
    (await registry.metrics()).split("\n").filter((line) => line.startsWith("namespread_"));
  return { clock, fleet, engine, term, samples };
}

test("the host's registry shows the engine's state and counts its events", async () => {
  const { clock, fleet, samples } = await observedEngine(3);
  const a = fleet.cluster("a");
  await clock.run(a.delete(a.namespace("tenant-1")));
  await clock.advance(60_000);
  expect(await samples()).toEqual(
    expect.arrayContaining([
      "namespread_leader 1",
      "namespread_converged 0",
      "namespread_inputs_valid 1",
      'namespread_cluster_connected{member="a"} 1',
      'namespread_wanted_copies{member="b"} 3',
      'namespread_copies{member="b",status="ready"} 2',
      'namespread_copies{member="b",status="conflict"} 1',
      'namespread_writes_total{member="a",action="create"} 4',
      'namespread_recreated_total{member="a"} 1',
      'namespread_problems_total{member="b",reason="unowned"} 1',
    ]),
  );
});

test("counters start at 0, and no time is shown while nothing is due", async () => {
  const { samples } = await observedEngine(0);
  expect(await samples()).toEqual(
    expect.arrayContaining([
      'namespread_writes_total{member="a",action="delete"} 0',
      'namespread_object_writes_total{member="a",action="replace"} 0',
      'namespread_problems_total{member="a",reason="denied"} 0',
      'namespread_recreated_total{member="a"} 0',
      'namespread_repaired_total{member="a"} 0',
    ]),
  );
  expect((await samples()).join()).not.toContain("timestamp");
});

test("previews that use up the deletion budget show as held, after they showed as scheduled", async () => {
  const previews = policy("previews", { ...on("a"), deletion: "Always", gracePeriod: "1m" });
  const options = { owner: "ci", prune: true, maxDeletions: 2 };
  const { clock, engine, samples } = await observedEngine(5, [previews], options);
  await Promise.all(namespaces(2, "tenant").map((each) => engine.delete(each)));
  const dueAt = clock.now() / 1000 + 60;
  await clock.advance(1000);
  expect(await samples()).toContain('namespread_deletions_scheduled{member="a"} 2');
  const next = (await samples()).find((line) => line.startsWith("namespread_next_deletion"));
  expect(Number(next.split(" ")[1])).toBeCloseTo(dueAt, -1);

  await clock.advance(70_000);
  await engine.delete(namespace("tenant-2"));
  await clock.advance(70_000);
  expect(await samples()).toEqual(
    expect.arrayContaining([
      'namespread_writes_total{member="a",action="delete"} 2',
      'namespread_deletions_scheduled{member="a"} 0',
      'namespread_deletions_held{member="a",reason="over-budget"} 1',
    ]),
  );
});

test("objects' writes, repairs, a waiting stage and an invalid object are counted", async () => {
  const quota = {
    apiVersion: "v1",
    kind: "ResourceQuota",
    metadata: { name: "q" },
    spec: { hard: { pods: "5" } },
  };
  const baseline = { ...policy("b", { objects: [quota] }), kind: "NamespaceBaseline" };
  const rollout = {
    stages: [
      { name: "canary", ...on("a"), wait: "1h" },
      { name: "prod", clusters: {} },
    ],
  };
  const rules = [
    policy("all", { adoption: "Always" }),
    baseline,
    overlay("o", { labels: { v: "1" } }),
  ];
  const { clock, engine, fleet, samples } = await observedEngine(2, rules, { rollout });
  const a = fleet.cluster("a");
  await clock.run(a.patch(a.namespace("tenant-1"), { labels: { v: "drift" }, annotations: {} }));
  await clock.advance(5000);
  await engine.put(overlay("o", { labels: { v: "2" } }));
  await clock.advance(5000);
  expect(await samples()).toEqual(
    expect.arrayContaining([
      'namespread_writes_total{member="a",action="create"} 2',
      'namespread_object_writes_total{member="a",action="create"} 2',
      'namespread_repaired_total{member="a"} 1',
      'namespread_rollout_waiting_copies{stage="prod"} 2',
      expect.stringContaining('namespread_rollout_wait_until_timestamp_seconds{stage="prod"}'),
    ]),
  );

  await engine.put(overlay("bad", { labels: { a: "$(nope)", b: "$(no)" } })).catch(() => {});
  expect(await samples()).toEqual(
    expect.arrayContaining([
      "namespread_invalid_objects 1",
      "namespread_inputs_valid 0",
      "namespread_inputs_complete 1",
    ]),
  );
});

test("more namespaces add no series", async () => {
  const [few, many] = [await observedEngine(2), await observedEngine(200)];
  expect((await many.samples()).length).toBe((await few.samples()).length);
  expect((await many.samples()).join()).not.toContain("tenant");
});

test("a cluster that leaves takes its series along", async () => {
  const { clock, engine, fleet, samples } = await observedEngine(2);
  await engine.delete(fleet.members[1]);
  await clock.advance(1000);
  expect((await samples()).join()).not.toContain('member="b"');
  expect(await samples()).toContain("namespread_converged 1");
});

test("after its term a replica reports no fleet, and keeps its counters", async () => {
  const { term, samples } = await observedEngine(2);
  term.abort();
  expect(await samples()).toContain("namespread_leader 0");
  expect(await samples()).toContain('namespread_writes_total{member="a",action="create"} 2');
  expect((await samples()).join()).not.toContain("namespread_copies");
});
