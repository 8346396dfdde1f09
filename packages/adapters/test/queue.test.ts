import { Fleet } from "namespread/adapters";
import { expect, test } from "vitest";
import { namespace, namespaces, outcomes, policy } from "../../core/test/builders.ts";
import { operations, simulation } from "./simulation.ts";

const many = (count) => [...namespaces(count), policy("p")];
const times = (cluster) => cluster.writes.map(({ time }) => time);

function busiestSecond(sorted) {
  let most = 0;
  for (let from = 0, to = 0; to < sorted.length; to++) {
    while (sorted[to] - sorted[from] >= 1000 - 0.01) from++;
    most = Math.max(most, to - from + 1);
  }
  return most;
}

test.each([
  [undefined, 500],
  [50, 50],
  [3, 3],
])(
  "with qps %s, no second holds more than %i writes, and the rate is close to it",
  async (qps, limit) => {
    const { a, b, apply } = simulation(["a", "b"], { qps });
    await apply(many(limit * 4));
    for (const sent of [times(a), times(b)]) {
      expect(busiestSecond(sent)).toBeLessThanOrEqual(limit);
      expect((sent.length / (sent.at(-1) - sent[0])) * 1000).toBeGreaterThan(limit * 0.9);
    }
  },
);

test("sixteen calls are in flight on a cluster, and no more", async () => {
  const { a, apply } = simulation(["a"], { qps: 0 });
  a.inject({ type: "latency", ms: 100 });
  await apply(many(100));
  expect(a.peakInFlight).toBe(16);
});

test("the fleet-wide bound holds", async () => {
  const { sim, apply } = simulation(10, { qps: 0, fleetConcurrency: 24 });
  sim.inject({ type: "latency", ms: 100 });
  let peak = 0;
  sim.onWrite(
    () =>
      (peak = Math.max(peak, sim.requests.filter(({ outcome }) => outcome === "pending").length)),
  );
  expect((await apply(many(20))).ok).toBe(true);
  expect(peak).toBeLessThanOrEqual(24);
  expect(peak).toBeGreaterThan(12);
});

test("clusters that hang delay no other, even under a tight fleet-wide bound", async () => {
  const finish = async (hung) => {
    const { clock, sim, a, apply } = simulation(4, { fleetConcurrency: 32, concurrency: 16 });
    const start = clock.now();
    sim.inject({ type: "latency", ms: 10 });
    for (const cluster of sim.clusters.slice(4 - hung))
      cluster.inject({ type: "hang", operations: ["create"] });
    await apply(many(200));
    return times(a).at(-1) - start;
  };
  expect(await finish(3)).toBeLessThan((await finish(0)) * 1.2);
});

test("a 429 is waited out, slows its lane alone, and the lane recovers", async () => {
  const { a, b, apply } = simulation(["a", "b"], { qps: 100 });
  a.inject({ type: "throttle", retryAfterMs: 3000, operations: ["create"], times: 1 });
  expect((await apply(many(300))).ok).toBe(true);
  const later = times(a).filter((time) => time > times(a)[0]);
  expect(later[0] - times(a)[0]).toBeGreaterThanOrEqual(3000);
  expect(later[15] - later[5]).toBeGreaterThan((later.at(-1) - later.at(-11)) * 1.4);
  expect(times(b).at(-1) - times(b)[0]).toBeLessThan(3200);
});

test("a transient failure is retried after growing pauses, each time on a fresh read", async () => {
  const { a, apply } = simulation(["a"]);
  a.inject({ type: "outage", operations: ["create"], times: 3 });
  expect((await apply(many(1))).ok).toBe(true);
  expect(operations(a).join()).toBe(`list,${"create,get,get,".repeat(3)}create`);
  const [first, second, third, fourth] = times(a);
  expect(fourth - third).toBeGreaterThan(second - first);
});

test.each([
  ["forbidden", "denied"],
  ["admission", "denied"],
])("a write that meets %s is not retried, and spoils no other", async (type, reason) => {
  const { a, apply } = simulation(["a"]);
  a.inject({ type, namespace: "ns-0" });
  expect(outcomes(await apply(many(2)))).toEqual({
    "ns-0@a": `create ${reason}`,
    "ns-1@a": "create missing",
  });
  expect(a.writes).toHaveLength(2);
});

test("a cluster that dies midway is given up on as a whole, and every copy has a result", async () => {
  const { a, apply } = simulation(["a"]);
  a.onWrite(({ name }) => name === "ns-10" && a.inject({ type: "outage" }));
  const { entries } = await apply(many(2000));
  expect(entries).toHaveLength(2000);
  expect(new Set(entries.map(({ reason }) => reason))).toEqual(new Set(["missing", "unavailable"]));
  expect(a.requests.length).toBeLessThan(100);
});

test("an abort stops the writes, leaves no timer, and still gives a result for each copy", async () => {
  const { clock, a, b, apply } = simulation(["a", "b"], { qps: 10 });
  b.inject({ type: "hang" });
  const stop = new AbortController();
  // A member without marks waits two seconds for the other to say which cluster it is.
  clock.after(2950, () => stop.abort());
  const report = await apply(many(50), { signal: stop.signal });
  await clock.advance(0);
  const count = (reason) => report.entries.filter((entry) => entry.reason === reason).length;
  expect([report.ok, count("missing"), count("aborted"), count("cluster-unread")]).toEqual([
    false,
    10,
    40,
    50,
  ]);
  expect([a.writes.length, clock.pending]).toEqual([10, 0]);
});

test("one tenant's ensure does not wait for a large apply on the same fleet", async () => {
  const { clock, a, options } = simulation(["a"], { qps: 10 });
  const fleet = new Fleet(options);
  const large = fleet.apply(many(500));
  await clock.advance(1000);
  expect((await clock.run(fleet.ensure([policy("p")], namespace("tenant")))).ok).toBe(true);
  expect(a.writes.length).toBeLessThan(20);
  await clock.run(large);
  expect(busiestSecond(times(a))).toBeLessThanOrEqual(10);
});
