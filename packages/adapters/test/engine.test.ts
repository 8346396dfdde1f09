import { InputError } from "namespread";
import { Engine } from "namespread/adapters";
import { assertNoWrites, assertPlacement } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import {
  member,
  namespace,
  namespaces,
  on,
  outcomes,
  overlay,
  policy,
} from "../../core/test/builders.ts";
import { MINUTE, operations, simulation } from "./simulation.ts";

const X = namespace("x", { team: "web" });
const P = policy("p");

/** A converged engine, with an empty log and a record of its events. */
async function running(inputs, { clusters = ["a", "b"], ...options } = {}) {
  const world = simulation(clusters, options);
  const engine = await world.start({ inputs });
  const converge = () => world.clock.run(engine.whenConverged());
  await converge();
  await world.clock.advance(1000);
  world.sim.clearLog();
  const events = [];
  for (const name of [
    "written",
    "recreated",
    "problem",
    "contested",
    "kept",
    "cluster",
    "inputs",
    "converged",
  ]) {
    engine.on(name, (detail) => events.push([name, detail]));
  }
  const heard = (name) => events.filter(([event]) => event === name).map(([, detail]) => detail);
  return { ...world, engine, converge, heard };
}

describe("inputs", () => {
  test("an edit costs one write for each of its copies, and no read", async () => {
    const { sim, engine, converge } = await running([...namespaces(50), X, P]);
    await engine.put(namespace("x", { team: "db" }));
    await converge();
    expect(sim.requests.map(({ operation, name }) => `${operation} ${name}`)).toEqual([
      "patch x",
      "patch x",
    ]);
  });

  test("replacing them with their equals costs nothing", async () => {
    const inputs = () => [
      member("a", { env: "prod" }),
      X,
      policy("p"),
      overlay("o", { labels: { k: "v" } }),
    ];
    const { sim, engine, converge } = await running(inputs());
    await engine.setInputs(inputs());
    await converge();
    expect(sim.requests).toEqual([]);
  });

  test("clusters join, are relabelled and leave", async () => {
    const { clock, sim, b, start } = simulation();
    const prod = policy("p", { clusters: { selector: { matchLabels: { env: "prod" } } } });
    const engine = await start({
      adapters: ({ name }) => sim.cluster(name),
      inputs: [member("a", { env: "prod" }), X, prod],
    });
    const settle = async (change) => (await change, clock.run(engine.whenConverged()));
    await settle(engine.put(member("b")));
    assertPlacement(sim, { x: ["a"] });
    await settle(engine.put(member("b", { env: "prod" })));
    assertPlacement(sim, { x: ["a", "b"] });
    await settle(engine.delete(member("b")));
    b.clearLog();
    b.remove("x");
    await clock.advance(10 * MINUTE);
    expect([b.requests, engine.status().clusters.map(({ cluster }) => cluster)]).toEqual([
      [],
      ["a"],
    ]);
  });

  test("changes of one tick act together, so a namespace does not outrun its policy", async () => {
    const { sim, engine, converge } = await running([], { autoPropagate: true });
    void engine.put(X);
    void engine.put(policy("p", on("a")));
    await converge();
    assertPlacement(sim, { x: ["a"] });
  });

  test("an invalid policy freezes what it selects, where drift is still repaired, until it goes", async () => {
    const { clock, sim, a, engine, converge, heard } = await running([X, P]);
    await expect(engine.put(policy("bad", { deletion: "Soon" }))).rejects.toThrow(InputError);
    void engine.put(namespace("y"));
    a.remove("x");
    await clock.advance(MINUTE);
    assertPlacement(sim, { x: ["a", "b"] });
    expect(engine.status()).toMatchObject({
      converged: false,
      invalid: [{ object: "NamespacePolicy/bad" }],
    });
    await engine.delete(policy("bad"));
    await converge();
    assertPlacement(sim, { x: ["a", "b"], y: ["a", "b"] });
    expect(outcomes({ entries: heard("problem") })).toEqual({
      "y@a": "none frozen",
      "y@b": "none frozen",
    });
  });

  test("without complete ones it writes nothing", async () => {
    const { clock, sim, start } = simulation(["a"], { autoPropagate: true });
    const engine = await start();
    await expect(engine.put(X)).rejects.toThrow(/no complete inputs/);
    await clock.advance(MINUTE);
    assertNoWrites(sim);
  });

  test("invalid ones fail the start", async () => {
    await expect(simulation().start({ inputs: [namespace("Bad")] })).rejects.toThrow(InputError);
  });
});

describe("drift", () => {
  test("a removed label and a deleted copy are repaired, and the latter is announced", async () => {
    const { clock, a, b, heard } = await running([X, P]);
    a.put("x", { labels: { team: null } });
    b.remove("x");
    await clock.advance(1000);
    expect([a, b].map((cluster) => cluster.namespace("x").labels.team)).toEqual(["web", "web"]);
    expect(heard("recreated")).toMatchObject([{ cluster: "b", namespace: "x" }]);
  });

  test("a copy under creation: Never stays deleted", async () => {
    const { clock, sim, a, engine } = await running([X, P]);
    await engine.put(policy("p", { creation: "Never" }));
    a.remove("x");
    await clock.advance(20 * MINUTE);
    assertPlacement(sim, { x: ["b"] });
    expect(outcomes({ entries: engine.problems() })).toEqual({ "x@a": "none awaiting-creation" });
  });

  test("a key that keeps being reverted is contested and backed off, until the rival stops", async () => {
    const { clock, a, converge, heard } = await running([X, P]);
    const stop = a.addRival({ action: "revert", labels: { team: "theirs" } });
    a.put("x", { labels: { team: "theirs" } });
    await clock.advance(30 * MINUTE);
    expect(heard("contested")[0].message).toContain("team");
    expect(a.writes.length).toBeLessThan(25);
    stop();
    await clock.advance(6 * MINUTE);
    await converge();
    expect(a.namespace("x").labels.team).toBe("web");
  });

  test.each(["drop-watch", "expire-watch", "silent-watch"])(
    "it is found despite a %s",
    async (type) => {
      const { clock, a } = await running([X, P]);
      a.inject({ type, times: 1 });
      a.put("x", { labels: { team: null } });
      await clock.advance(2 * MINUTE);
      expect(a.namespace("x").labels.team).toBe("web");
    },
  );

  test("a quiet watch that is cut now and then is no outage", async () => {
    const { clock, a, heard } = await running([X, P]);
    for (let cuts = 0; cuts < 4; cuts++) {
      await clock.advance(40_000);
      a.inject({ type: "drop-watch", times: 1 });
    }
    expect([heard("cluster"), operations(a).filter((operation) => operation === "list")]).toEqual([
      [],
      [],
    ]);
  });

  test("an adapter without watch is polled", async () => {
    const { clock, a, start } = simulation(["a"]);
    a.watch = undefined;
    await clock.run((await start({ inputs: [X, P] })).whenConverged());
    a.remove("x");
    await clock.advance(11_000);
    expect(a.namespace("x")).toBeDefined();
  });

  test("a late watch causes no extra write", async () => {
    const { clock, a, engine, converge } = await running([X, P]);
    a.inject({ type: "late-watch", ms: 5000 });
    for (const team of ["one", "two", "three"]) {
      await engine.put(namespace("x", { team }));
      await converge();
      await clock.advance(1000);
    }
    await clock.advance(MINUTE);
    expect(a.writes.map(({ outcome }) => outcome)).toEqual(["ok", "ok", "ok"]);
  });
});

describe("the queue", () => {
  test("an idle engine writes nothing, and nor does the next one", async () => {
    const { clock, sim, engine, start } = await running([...namespaces(20), P]);
    await clock.advance(60 * MINUTE);
    await clock.run(engine.stop());
    await clock.run((await start({ inputs: [...namespaces(20), P] })).whenConverged());
    assertNoWrites(sim);
  });

  test.each([
    ["the engine", (engine) => engine.pause(), (engine) => engine.resume()],
    ["a policy", (engine) => engine.put(policy("p", { paused: true })), (engine) => engine.put(P)],
    [
      "a cluster",
      (engine) => engine.put(member("a", {}, { paused: true })),
      (engine) => engine.put(member("a")),
    ],
  ])("pausing %s stops queued writes", async (_, pause, resume) => {
    const { clock, a, engine, converge } = await running([P], { clusters: ["a"], qps: 10 });
    await engine.setInputs([...namespaces(100), P]);
    await clock.advance(950);
    await pause(engine);
    await clock.advance(10 * MINUTE);
    expect(a.writes).toHaveLength(10);
    await resume(engine);
    await converge();
    expect(a.writes).toHaveLength(100);
  });

  test("ten thousand events for one key leave one queued item, and cost one write", async () => {
    const { clock, a, engine, converge } = await running([X, P], { clusters: ["a"] });
    engine.pause();
    for (let i = 0; i < 5000; i++) {
      a.put("x", { labels: { team: `drift-${i}` } });
      await engine.put(namespace("x", { team: `edit-${i}` }));
    }
    await clock.advance(1000);
    expect(engine.status().clusters[0].queued).toBe(1);
    engine.resume();
    await converge();
    expect([a.writes.length, a.namespace("x").labels.team]).toEqual([1, "edit-4999"]);
  });

  test("a server that denies everything while it starts holds no copy up for long", async () => {
    const { clock, a, engine } = await running([P], { clusters: ["a"] });
    const lift = a.inject({ type: "outage" });
    await engine.setInputs([...namespaces(50), P]);
    await clock.advance(10_000);
    lift();
    a.inject({ type: "forbidden", operations: ["get", "create"], times: 1 });
    await clock.advance(MINUTE);
    expect(engine.status().copies.ready).toBe(50);
  });

  test("one edit goes ahead of a backlog", async () => {
    const { clock, a, engine } = await running([X, P], { clusters: ["a"] });
    await engine.setInputs([X, ...namespaces(5000), P]);
    await clock.advance(100);
    await engine.put(namespace("x", { team: "urgent" }));
    await clock.run(engine.whenReady("x", "a"));
    expect(a.namespace("x").labels.team).toBe("urgent");
    expect(a.writes.length).toBeLessThan(300);
  });

  test.each(["outage", "hang"])(
    "a member under %s delays no other, holds one item a copy, and catches up",
    async (type) => {
      const { clock, sim, b, engine, converge, heard } = await running([...namespaces(30), P]);
      b.inject({ type });
      for (let round = 0; round < 10; round++) {
        await engine.setInputs([
          ...namespaces(30),
          P,
          overlay("o", { labels: { round: `r${round}` } }),
        ]);
        await clock.advance(500);
        expect(sim.cluster("a").namespace("ns-29").labels.round).toBe(`r${round}`);
        await clock.advance(MINUTE);
      }
      expect(engine.status().clusters[1]).toMatchObject({ state: "unreachable", queued: 30 });
      b.heal();
      await converge();
      expect(b.namespace("ns-29").labels.round).toBe("r9");
      expect(heard("cluster").map(({ state }) => state)).toEqual(["unreachable", "connected"]);
    },
  );
});

describe("pruning", () => {
  const SETTINGS = { owner: "team", prune: true };
  const PRUNING = { ...SETTINGS, clusters: ["a"] };
  const deleting = (spec = {}) => policy("p", { deletion: "Always", gracePeriod: "0", ...spec });

  test("it sees one full grace period itself, whatever the marks say", async () => {
    const { clock, apply, start, deletes } = simulation(["a"], SETTINGS);
    const rules = deleting({ gracePeriod: "10m" });
    await apply([X, namespace("old"), rules]);
    await apply([X, rules]);
    await clock.advance(60 * MINUTE);
    await start({ inputs: [X, rules] });
    await clock.advance(9.9 * MINUTE);
    expect(deletes()).toEqual([]);
    await clock.advance(0.2 * MINUTE);
    expect(deletes()).toEqual(["old@a"]);
  });

  test("incomplete inputs alone hold a deletion that has come due", async () => {
    const rules = deleting({ gracePeriod: "10m" });
    const { clock, engine, deletes, heard } = await running([X, namespace("old"), rules], PRUNING);
    await engine.delete(namespace("old"));
    await clock.advance(MINUTE);
    engine.markIncomplete(new Error("the hub is down"));
    await clock.advance(60 * MINUTE);
    expect([deletes(), heard("kept").at(-1).reason]).toEqual([[], "inputs-incomplete"]);
    await engine.setInputs([X, rules]);
    await clock.advance(MINUTE);
    expect(deletes()).toEqual(["old@a"]);
  });

  test("a slow trickle of deletions meets the budget, which frees up after a day", async () => {
    const { clock, engine, deletes } = await running([X, ...namespaces(8), deleting()], PRUNING);
    for (const declared of namespaces(8)) {
      await engine.delete(declared);
      await clock.advance(10 * MINUTE);
    }
    expect(deletes()).toHaveLength(5);
    await clock.advance(24 * 60 * MINUTE);
    expect(deletes()).toHaveLength(8);
  });

  test("a namespace that is emptied later goes then", async () => {
    const { clock, a, engine, deletes } = await running(
      [X, namespace("old"), deleting({ deletion: "IfEmpty" })],
      PRUNING,
    );
    const data = { group: "", kind: "PersistentVolumeClaim", name: "data" };
    a.addObject("old", data);
    await engine.delete(namespace("old"));
    await clock.advance(60 * MINUTE);
    expect(deletes()).toEqual([]);
    expect(operations(a).filter((operation) => operation === "contents").length).toBeLessThan(30);
    a.removeObject("old", data);
    await clock.advance(6 * MINUTE);
    expect(deletes()).toEqual(["old@a"]);
  });
});

describe("embedding", () => {
  test("whenReady waits for a namespace that another tool creates", async () => {
    const { clock, b, start } = simulation();
    const engine = await start({ inputs: [X, policy("p", { creation: "Never" })] });
    const begun = clock.now();
    clock.after(5 * MINUTE, () => b.put("x"));
    await clock.run(engine.whenReady("x", "b"));
    expect(clock.now() - begun).toBe(5 * MINUTE);
  });

  test("a wait ends with its signal, or with the engine", async () => {
    const { clock, engine } = await running([X, P]);
    const stop = new AbortController();
    const waits = [
      engine.whenReady("none", "a", { signal: stop.signal }),
      engine.whenReady("none", "a"),
    ];
    const ends = Promise.all(waits.map((wait) => wait.catch(({ message }) => message)));
    stop.abort(new Error("enough"));
    await clock.run(engine.stop());
    expect(await ends).toEqual(["enough", "The engine has stopped."]);
  });

  test("stop lets the writes in flight finish, starts no more, and leaves no timer", async () => {
    const { clock, a, engine } = await running([P], { clusters: ["a"] });
    a.inject({ type: "latency", ms: 1000 });
    await engine.setInputs([...namespaces(100), P]);
    await clock.advance(500);
    await clock.run(engine.stop());
    expect(a.writes.map(({ outcome }) => outcome)).toEqual(Array(16).fill("ok"));
    expect(clock.pending).toBe(0);
  });

  test("listeners and loggers that throw stop nothing", async () => {
    const { clock, sim, options } = simulation();
    const errors = [];
    const fail = () => {
      throw new Error("faulty");
    };
    const logger = {
      debug: fail,
      info: fail,
      warn: fail,
      error: (message) => errors.push(message),
    };
    const engine = new Engine({ ...options, logger, inputs: [X, P] });
    const seen = [];
    engine.on("written", fail);
    engine.on("written", async () => fail());
    engine.on("written", ({ cluster }) => seen.push(cluster));
    await engine.start();
    await clock.run(engine.whenConverged());
    assertPlacement(sim, { x: ["a", "b"] });
    expect([seen, errors]).toEqual([["a", "b"], Array(4).fill("A listener failed")]);
  });

  test("a mayWrite that throws counts as no, and an adapter is asked for once", async () => {
    const { clock, sim, a, start } = simulation(["a"]);
    let asked = 0;
    a.watch = undefined;
    const mayWrite = () => {
      throw new Error("faulty");
    };
    await start({ inputs: [member("a"), X, P], mayWrite, adapters: () => (asked++, a) });
    await clock.advance(MINUTE);
    assertNoWrites(sim);
    expect(asked).toBe(1);
  });

  test("the status counts copies by cluster and by policy", async () => {
    const { clock, b, start } = simulation();
    b.put("x");
    const engine = await start({ inputs: [X, namespace("y"), P] });
    await clock.advance(1000);
    expect(engine.status()).toMatchObject({
      converged: false,
      copies: { wanted: 4, ready: 3, conflict: 1 },
      clusters: [
        { cluster: "a", copies: { ready: 2 } },
        { cluster: "b", copies: { ready: 1, conflict: 1 } },
      ],
      policies: [{ policy: "p", copies: { wanted: 4, conflict: 1 } }],
    });
  });
});
