import { Engine } from "namespread/adapters";
import { simulateFleet, VirtualClock } from "namespread/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { member, namespace, namespaces, on, outcomes, policy } from "../../core/test/builders.ts";
import { baseline } from "./rollout-fixtures.ts";

const MINUTE = 60_000;

/** An engine with no inputs yet. Of the clusters a, b and c, only the declared are members. */
async function running(options = {}) {
  const clock = new VirtualClock();
  const fleet = simulateFleet(["a", "b", "c"], { clock });
  const adapters = ({ context }) => fleet.cluster(context.replace("-rotated", ""));
  const engine = new Engine({ clock, adapters, owner: "test", ...options });
  await engine.start();
  onTestFinished(() => clock.run(engine.stop()));
  const set = async (inputs: object[], thenMs: number) => {
    await engine.setInputs(inputs);
    await clock.advance(thenMs);
  };
  const standing = () => outcomes({ entries: engine.entries() });
  return { clock, fleet, engine, set, standing, a: fleet.cluster("a"), b: fleet.cluster("b") };
}

describe("a pick places no copy too many", () => {
  const one = policy("one", { pick: { count: 1 } });
  const shops = namespaces(8);
  const onlyOnA = Object.fromEntries(shops.map(({ metadata }) => [metadata.name, ["a"]]));

  test("when a member joins while the create is in flight", async () => {
    const { fleet, set, a } = await running();
    a.inject({ type: "latency", ms: 4000, operations: ["create"] });
    await set([member("a"), one, ...shops], 1000);
    await set([member("a"), member("b"), one, ...shops], MINUTE);
    expect(fleet.placement()).toEqual(onlyOnA);
  });

  test("when a member joins while a lost reply leaves the create in doubt", async () => {
    const { clock, fleet, set, a } = await running();
    a.inject({ type: "silent-watch" });
    a.inject({ type: "lost-reply" });
    for (const { metadata } of shops) {
      a.inject({ type: "forbidden", operations: ["get"], namespace: metadata.name });
    }
    await set([member("a"), one, ...shops], MINUTE);
    await set([member("a"), member("b"), one, ...shops], 1000);
    a.heal();
    await clock.advance(10 * MINUTE);
    expect(fleet.placement()).toEqual(onlyOnA);
  });

  test("and moves on once the create is known to have failed", async () => {
    const { fleet, set, a } = await running();
    a.inject({ type: "latency", ms: 4000, operations: ["create"] });
    a.inject({ type: "admission" });
    await set([member("a"), one, namespace("shop")], 1000);
    const taints = [{ key: "full", effect: "NoSchedule" }];
    await set([member("a", {}, { taints }), member("b"), one, namespace("shop")], MINUTE);
    expect(fleet.placement()).toEqual({ shop: ["b"] });
  });
});

describe("a late watch event does not undo a newer answer", () => {
  test("so a namespace that a policy adopted is not auto-propagated", async () => {
    const { fleet, set, a } = await running({ autoPropagate: true });
    const members = [member("a"), member("b")];
    a.put("shop");
    await set(members, 1000);
    a.inject({ type: "late-watch", ms: 5000 });
    a.put("shop", { labels: { theirs: "1" } });
    const adopt = policy("adopt", { ...on("a"), adoption: "Always" });
    await set([...members, namespace("shop"), adopt], 1000);
    await set([...members, namespace("shop")], MINUTE);
    expect(fleet.placement()).toEqual({ shop: ["a"] });
  });

  test("so a copy is not pruned for a replacement that was found gone", async () => {
    const { clock, fleet, set, a, b } = await running({ prune: true });
    const inputs = (...clusters: string[]) => [
      member("a"),
      member("b"),
      namespace("shop"),
      policy("p", { ...on(...clusters), deletion: "Always", gracePeriod: "0s" }),
    ];
    await set(inputs("a"), 1000);
    b.inject({ type: "late-watch", ms: 5000 });
    b.inject({ type: "lost-reply", times: 1 });
    await set(inputs("b"), 10);
    b.inject({ type: "admission" });
    b.remove("shop");
    await clock.advance(MINUTE);
    expect(a.writes.map(({ operation }) => operation)).toEqual(["create"]);
    expect(fleet.placement()).toEqual({ shop: ["a"] });
  });
});

test("a deletion that only a list shows is not lost behind a slow reply", async () => {
  const { clock, fleet, set, a } = await running();
  a.inject({ type: "latency", ms: 8000, operations: ["create"], times: 1 });
  await set([member("a"), policy("all"), namespace("shop")], 3000);
  a.inject({ type: "silent-watch", times: 1 });
  await clock.advance(2000);
  a.remove("shop");
  a.inject({ type: "expire-watch", times: 1 });
  await clock.advance(MINUTE);
  expect(fleet.placement()).toEqual({ shop: ["a"] });
});

test("a cluster that has stopped throttling gets its full rate back", async () => {
  const { clock, fleet, set, a } = await running({ qps: 2 });
  const lift = a.inject({ type: "throttle", operations: ["create"] });
  await set([member("a"), policy("all"), namespace("first")], MINUTE);
  lift();
  await clock.advance(2 * MINUTE);
  await set([member("a"), policy("all"), ...namespaces(20)], 11_000);
  expect(Object.keys(fleet.placement())).toHaveLength(21);
});

describe("slow looks into namespaces do not keep one another too old for a deletion", () => {
  const ifEmpty = policy("all", { deletion: "IfEmpty", gracePeriod: "0s" });
  const slowLooks = { type: "latency", ms: 4000, operations: ["contents"] } as const;

  test("on one cluster, after an outage", async () => {
    const { clock, fleet, set, a } = await running({ prune: true, concurrency: 1 });
    const kept = [member("a"), ifEmpty, namespace("kept")];
    await set([...kept, ...namespaces(5)], 1000);
    a.inject(slowLooks);
    const lift = a.inject({ type: "outage", operations: ["delete"] });
    await set(kept, 3 * MINUTE);
    lift();
    await clock.advance(10 * MINUTE);
    expect(fleet.placement()).toEqual({ kept: ["a"] });
  });

  test("across more clusters than may be called at once", async () => {
    const { fleet, set } = await running({ prune: true, fleetConcurrency: 1 });
    const kept = [...fleet.members, ifEmpty, namespace("kept")];
    await set([...kept, namespace("shop")], 1000);
    fleet.inject(slowLooks);
    await set(kept, MINUTE);
    expect(fleet.placement()).toEqual({ kept: ["a", "b", "c"] });
  });
});

test("an edit needs no read, however much the cluster holds", async () => {
  const { set, standing, a } = await running();
  const bulk = { bulk: "x".repeat(250_000) };
  const rules = [member("a"), policy("all")];
  await set([...rules, namespace("shop")], 1000);
  for (const { metadata } of namespaces(108)) a.put(metadata.name, { annotations: bulk });
  await set([...rules, namespace("shop")], 1000);
  a.clearLog();
  await set([...rules, namespace("shop", { tier: "gold" })], 1000);
  expect(a.requests.map(({ operation }) => operation)).toEqual(["patch"]);
  expect(standing()).toEqual({ "shop@a": "none in-sync" });
});

test("what was heard while two members were one cluster is not forgotten", async () => {
  const { clock, fleet, set, a } = await running();
  const inputs = [member("a"), policy("all"), namespace("shop")];
  await set(inputs, 1000);
  await set([...inputs, member("twin", {}, { context: "a" })], 1000);
  a.inject({ type: "silent-watch", times: 1 });
  a.remove("shop");
  a.inject({ type: "expire-watch", times: 2 });
  await clock.advance(10_000);
  await set(inputs, 10_000);
  expect(fleet.placement()).toEqual({ shop: ["a"] });
});

test("an engine that is stopped in the midst of a large change leaves no timer", async () => {
  const { clock, engine, set } = await running();
  await set([member("a"), policy("all")], 1000);
  await engine.setInputs([member("a"), policy("all"), ...namespaces(3000)]);
  await clock.run(engine.stop());
  expect(clock.pending).toBe(0);
});

test("a policy's counts follow a pick on the clusters that it selects and does not take", async () => {
  const { fleet, engine, set } = await running();
  const pick = (name: string, spec = {}) => policy(name, { pick: { count: 1 }, ...spec });
  const onEach = ["a", "b"].map((name) => pick(`z-${name}`, { ...on(name), paused: true }));
  const inputs = [...fleet.members, ...onEach, namespace("shop")];
  await set(inputs, 1000);
  await set([...inputs, pick("any", { ...on("a", "b"), paused: true })], 1000);
  expect(engine.status().policies[0]).toMatchObject({ policy: "any", copies: { wanted: 2 } });
});

describe("an invalid object lets drift be repaired, and nothing else", () => {
  const all = policy("all");
  const broken = policy("broken", { mistake: true });
  const refused = (answer: Promise<void>) => expect(answer).rejects.toThrow();

  test("a change that was still being written stays unwritten", async () => {
    const { clock, engine, set, a } = await running();
    await set([member("a"), all, namespace("shop", { tier: "1" })], 1000);
    a.inject({ type: "outage", operations: ["patch"], times: 3 });
    a.put("shop", { labels: { tier: "drifted" } });
    await set([member("a"), all, namespace("shop", { tier: "2" })], 0);
    await refused(engine.put(broken));
    await clock.advance(0);
    a.put("shop", { labels: { theirs: "1" } });
    await clock.advance(10 * MINUTE);
    expect(a.namespace("shop")?.labels.tier).toBe("drifted");
  });

  test("a copy is not created again by rules that had just been replaced", async () => {
    const { clock, fleet, engine, set, a } = await running();
    await set([member("a"), member("b"), all, ...namespaces(50), namespace("shop")], 1000);
    await engine.put(policy("all", on("b")));
    await refused(engine.put(broken));
    a.remove("shop");
    await clock.advance(MINUTE);
    expect(fleet.placement().shop).toEqual(["b"]);
  });

  test("nor by those of before a correction that lasted a moment", async () => {
    const { clock, engine, set, a } = await running();
    const invalid = namespace("shop", { tier: "not a value" });
    await set([member("a"), all, namespace("shop", { tier: "1" })], 1000);
    await refused(engine.put(invalid));
    await clock.advance(1000);
    void engine.put(namespace("shop", { tier: "2" }));
    await Promise.resolve();
    await refused(engine.put(invalid));
    a.remove("shop");
    await clock.advance(MINUTE);
    expect(a.namespace("shop")?.labels.tier).not.toBe("1");
  });

  test("a namespace that it no longer selects goes on", async () => {
    const { clock, engine, set, a } = await running();
    await set([member("a"), all, namespace("shop", { team: "x" })], 1000);
    const namespaces = { selector: { matchLabels: { team: "x" } } };
    await refused(engine.put(policy("broken", { namespaces, mistake: true })));
    await clock.advance(1000);
    await engine.put(namespace("shop", { team: "y" }));
    await clock.advance(1000);
    expect(a.namespace("shop")?.labels.team).toBe("y");
  });
});

test("the identity check of a watch that is opened again waits for Retry-After", async () => {
  const { clock, engine, set, a } = await running();
  await set([member("a"), policy("all")], MINUTE);
  a.inject({ type: "throttle", retryAfterMs: 20_000, times: 1 });
  await engine.put(namespace("shop"));
  await clock.advance(1000);
  a.clearLog();
  a.inject({ type: "drop-watch" })();
  await clock.advance(10_000);
  expect(a.requests.filter(({ operation }) => operation !== "watch")).toEqual([]);
});

test("a pause during the dry run of a replacement holds the deletion", async () => {
  const { clock, engine, set, a } = await running();
  const apiGroup = "rbac.authorization.k8s.io";
  const granting = (name: string) => {
    const roleRef = { apiGroup, kind: "ClusterRole", name };
    const metadata = { name: "team" };
    const binding = { apiVersion: `${apiGroup}/v1`, kind: "RoleBinding", metadata, roleRef };
    return [member("a"), policy("all"), namespace("shop"), baseline([binding])];
  };
  await set(granting("view"), 1000);
  a.inject({ type: "latency", ms: 4000, operations: ["create"] });
  a.clearLog();
  await set(granting("edit"), 1000);
  engine.pause();
  await clock.advance(MINUTE);
  expect(a.writes).toEqual([]);
  engine.resume();
  await clock.advance(MINUTE);
  expect(a.objectsOfKind("RoleBinding")).toMatchObject([{ body: { roleRef: { name: "edit" } } }]);
});

test("objects are still watched after the credentials change twice in a row", async () => {
  const { clock, set, a } = await running();
  const config = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "config" } };
  const inputs = [policy("all"), namespace("shop"), baseline([config])];
  await set([member("a"), ...inputs], 1000);
  a.inject({ type: "latency", ms: 2000, operations: ["list"] });
  await set([member("a", {}, { context: "a-rotated" }), ...inputs], 100);
  await set([member("a"), ...inputs], MINUTE);
  a.removeObject("shop", { kind: "ConfigMap", name: "config" });
  await clock.advance(1000);
  expect(a.object({ kind: "ConfigMap", namespace: "shop", name: "config" })).toBeDefined();
});

test("a late answer from a member's former cluster is not taken for the new one's", async () => {
  const { clock, set, a, b } = await running();
  await set([member("a"), policy("all")], 1000);
  a.inject({ type: "latency", ms: 10_000, operations: ["create"] });
  await set([member("a"), policy("all"), namespace("shop")], 1000);
  await set([member("a", {}, { context: "b" }), policy("all"), namespace("shop")], 1000);
  await clock.advance(MINUTE);
  expect(b.writes.map(({ operation }) => operation)).toEqual(["create"]);
});

test("a copy on an invalid member is no replacement", async () => {
  const { engine, clock, set, fleet } = await running({ prune: true, maxDeletions: 5 });
  const placing = (...names) =>
    policy("p", { ...on(...names), deletion: "Always", gracePeriod: "0s" });
  await set([member("a"), member("b"), placing("a", "b"), namespace("shop")], 1000);
  await expect(engine.put(member("b", {}, { mistake: true }))).rejects.toThrow();
  await engine.put(placing("b"));
  await clock.advance(MINUTE);
  expect(fleet.placement()).toEqual({ shop: ["a", "b"] });
  await engine.put(member("b"));
  await clock.advance(MINUTE);
  expect(fleet.placement()).toEqual({ shop: ["b"] });
});

test("a claim that lasted a moment still forbids auto-propagation", async () => {
  const { engine, clock, set, b } = await running({ autoPropagate: true });
  await set([member("a"), member("b")], 1000);
  const wanted = namespaces(2000);
  await engine.setInputs([member("a"), member("b"), policy("private", on("a")), ...wanted]);
  await engine.delete(policy("private"));
  await clock.advance(MINUTE);
  expect(b.names().filter((name) => name.startsWith("ns-"))).toEqual([]);
});

test("a pick adds no copy once a member that it selects counts as unread", async () => {
  const { engine, clock, set, fleet, a } = await running();
  engine.pause();
  const inputs = [member("b"), policy("one", { pick: { count: 1 } }), ...namespaces(8)];
  await set([member("a", {}, { id: a.clusterId }), ...inputs], 1000);
  fleet.cluster("c").inject({ type: "latency", ms: 500 });
  await set([member("a", {}, { id: a.clusterId, context: "c" }), ...inputs], 1000);
  engine.resume();
  await clock.advance(MINUTE);
  expect(fleet.placement()).toEqual({});
});

test("members stop looking swapped once the copies that said so are gone", async () => {
  const { clock, set, fleet, standing, a } = await running();
  const inputs = [policy("p", on("a")), namespace("shop")];
  await set([member("a"), member("b"), ...inputs], 1000);
  await set(
    [member("a", {}, { context: "b" }), member("b", {}, { context: "a" }), ...inputs],
    1000,
  );
  expect(standing()["shop@a"]).toContain("swapped-cluster");
  a.remove("shop");
  await clock.advance(1000);
  expect(fleet.placement()).toEqual({ shop: ["b"] });
});

test("members look swapped as soon as a watch shows the copies that say so", async () => {
  const { clock, set, standing, a } = await running();
  await set([member("a"), member("b"), policy("p", on("a")), namespace("shop")], 1000);
  const mark = JSON.parse(a.namespace("shop")!.annotations["namespread.dev/copy"]!);
  const annotations = { "namespread.dev/copy": JSON.stringify({ ...mark, member: "b" }) };
  a.put("shop", { annotations });
  await clock.advance(1000);
  expect(standing()["shop@a"]).toContain("swapped-cluster");
});

test("an object that was restored with its namespace stays while the namespace's watch lags", async () => {
  const { set, a } = await running({ prune: true });
  const id = { kind: "ConfigMap", namespace: "shop", name: "config" } as const;
  const config = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "config" } };
  const inputs = [member("a"), policy("all"), namespace("shop")];
  await set([...inputs, baseline([config])], 1000);
  a.inject({ type: "silent-watch", kind: "Namespace" });
  const [copy, object] = [a.namespace("shop")!, a.object(id)!];
  a.remove("shop");
  a.put("shop", copy);
  a.putObject(object);
  await set(inputs, 10_000);
  expect(a.object(id)).toBeDefined();
});

test("an event of a member's former cluster is not taken in after the request that held it", async () => {
  const { clock, set, standing, a, b } = await running();
  const inputs = (tier: string) => [policy("all"), namespace("shop", { tier })];
  await set([member("a"), member("b"), ...inputs("1")], 1000);
  a.inject({ type: "latency", ms: 10_000, operations: ["patch"] });
  await set([member("a"), member("b"), ...inputs("2")], 1000);
  a.remove("shop");
  await clock.advance(100);
  const swapped = [member("a", {}, { context: "b" }), member("b", {}, { context: "c" })];
  b.clearLog();
  await set([...swapped, ...inputs("2")], MINUTE);
  expect(standing()["shop@a"]).toContain("swapped-cluster");
  expect(b.writes).toEqual([]);
});
