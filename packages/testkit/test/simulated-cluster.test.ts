import { SimulatedCluster, simulateFleet } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { follow, kindOf, virtualCluster } from "./support.ts";

const CLAIM = { group: "", kind: "PersistentVolumeClaim", name: "data" };

test("UIDs look real, repeat between runs and differ between clusters", () => {
  const uid = (name) => new SimulatedCluster(name).put("shop").uid;
  expect(uid("a")).toMatch(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
  expect(uid("a")).toBe(uid("a"));
  expect(uid("a")).not.toBe(uid("b"));
});

test("neither what was sent nor what was returned can change the stored state", async () => {
  const { cluster } = virtualCluster();
  const labels = { team: "a" };
  const created = await cluster.create("shop", { labels });
  labels.team = "b";
  expect(() => (created.labels.team = "c")).toThrow(TypeError);
  expect(cluster.namespace("shop").labels.team).toBe("a");
});

describe("deletion", () => {
  test("takes five seconds, holds no timer, and takes the contents along", async () => {
    const { cluster, clock } = virtualCluster();
    const shop = cluster.put("shop");
    cluster.addObject("shop", CLAIM);
    await cluster.delete(shop);
    expect(clock.pending).toBe(0);
    await clock.advance(4999);
    expect(cluster.namespace("shop").terminating).toEqual({ conditions: [] });
    await clock.advance(1);
    expect(cluster.names()).not.toContain("shop");
    cluster.put("shop");
    const names = (await cluster.contents("shop")).map(({ name }) => name);
    expect(names).toEqual(["default", "kube-root-ca.crt"]);
  });

  test("waits for finalizers, and says what is left", async () => {
    const { cluster, clock } = virtualCluster();
    cluster.put("shop");
    cluster.addObject("shop", { ...CLAIM, finalizers: ["example.com/hold"] });
    cluster.terminate("shop");
    await clock.advance(60_000);
    expect(cluster.namespace("shop").terminating.conditions).toEqual([
      "Some resources are remaining: persistentvolumeclaims. has 1 resource instances",
      "Some content in the namespace has finalizers remaining: example.com/hold in 1 resource instances",
    ]);
    cluster.removeObject("shop", CLAIM);
    expect(cluster.namespace("shop")).toBeUndefined();
  });
});

describe("a watch", () => {
  test("sees direct writes, deletions and bookmarks, and leaves no timer behind", async () => {
    const { cluster, clock } = virtualCluster();
    const watch = await follow(cluster);
    cluster.put("shop");
    cluster.terminate("shop");
    await clock.advance(5000);
    expect(watch.events).toEqual(["put shop", "put shop", "delete shop"]);
    await clock.advance(115_000);
    expect(watch.events.slice(3)).toEqual(["bookmark", "bookmark"]);
    watch.stop();
    expect(clock.pending).toBe(0);
  });

  test("resumes within the history, and expires past it", async () => {
    const { cluster, clock } = virtualCluster({ history: 3 });
    const [a, b] = ["a", "b", "c", "d", "e"].map((name) => cluster.put(name));
    const [tooOld, recent] = [await follow(cluster, a.version), await follow(cluster, b.version)];
    await clock.advance(0);
    expect(tooOld.error.kind).toBe("expired");
    expect(recent.events).toEqual(["put c", "put d", "put e"]);
  });
});

describe("the log", () => {
  test("holds each adapter call with its outcome, and no direct access", async () => {
    const { cluster, clock } = virtualCluster();
    cluster.put("taken");
    await cluster.get("taken");
    await cluster.create("trial", {}, { dryRun: true });
    await kindOf(cluster.create("taken", { labels: { a: "1" } }));
    expect(cluster.requests.map(({ outcome }) => outcome)).toEqual(["ok", "ok", "conflict"]);
    expect(cluster.writes).toEqual([
      {
        cluster: "eu-1",
        time: clock.now(),
        operation: "create",
        name: "taken",
        sent: { labels: { a: "1" } },
        outcome: "conflict",
      },
    ]);
  });

  test("can be cleared and turned off, and still counts the calls in flight", async () => {
    const { cluster } = virtualCluster();
    await Promise.all([cluster.list(), cluster.list(), cluster.list()]);
    expect(cluster.peakInFlight).toBe(3);
    cluster.clearLog();
    cluster.logging = false;
    await cluster.list();
    expect([cluster.requests.length, cluster.peakInFlight]).toEqual([0, 1]);
  });

  test("onWrite reports accepted writes only, with the state before", async () => {
    const { cluster } = virtualCluster();
    const writes = [];
    cluster.onWrite((write) => writes.push(write));
    const before = cluster.put("shop");
    await cluster.delete(before, { dryRun: true });
    const after = await cluster.patch(before, { labels: { a: "1" } });
    await kindOf(cluster.delete(before));
    expect(writes).toMatchObject([
      { by: "direct", operation: "create", before: undefined, after: before },
      { by: "adapter", operation: "patch", before, after },
    ]);
  });
});

describe("a fleet", () => {
  test("comes from a count, names or labels", () => {
    const metadata = (...args) => simulateFleet(...args).members.map((member) => member.metadata);
    expect(metadata(2, { labels: (index) => ({ zone: `z${index}` }) })).toEqual([
      { name: "cluster-1", labels: { zone: "z0" } },
      { name: "cluster-2", labels: { zone: "z1" } },
    ]);
    expect(metadata(["a"])).toEqual([{ name: "a", labels: {} }]);
    expect(metadata({ a: { env: "prod" } })).toEqual([{ name: "a", labels: { env: "prod" } }]);
  });

  test("refuses a name given twice, and names that it lacks", () => {
    expect(() => simulateFleet(["a", "a"])).toThrow('Two clusters are named "a"');
    expect(() => simulateFleet(["a"]).cluster("constructor")).toThrow("no cluster");
  });

  test("places neither system nor terminating namespaces", () => {
    const fleet = simulateFleet(["c", "b", "a"]);
    for (const cluster of fleet.clusters) cluster.put("shop");
    fleet.cluster("b").terminate("shop");
    expect(fleet.placement()).toEqual({ shop: ["a", "c"] });
  });
});
