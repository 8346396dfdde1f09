/** Logs and traces: a host's logger keeps our fields, and work runs in its own caller's context. */

import { AsyncLocalStorage } from "node:async_hooks";
import { Console } from "node:console";
import { Writable } from "node:stream";
import { Engine, Fleet } from "namespread/adapters";
import { simulateFleet } from "namespread/testkit";
import { pino } from "pino";
import { describe, expect, onTestFinished, test } from "vitest";
import { namespace, namespaces, policy } from "../../core/test/builders.ts";
import { baseline, quota } from "./rollout-fixtures.ts";
import { simulation } from "./simulation.ts";

const RULES = [policy("p", { deletion: "IfEmpty" }), baseline([quota(1)])];

describe("a logger", () => {
  async function linesOf(makeLogger) {
    const lines = [];
    const write = (chunk, _, done) => done(void lines.push(String(chunk)));
    const { start, clock } = simulation(["a"]);
    const logger = makeLogger(new Writable({ write }));
    const engine = await start({ logger, inputs: [namespace("x"), policy("p")] });
    await clock.run(engine.whenConverged());
    return lines;
  }

  test.each([
    ["pino", (stream) => pino({ level: "debug" }, stream)],
    ["a child of pino", (stream) => pino({ level: "debug" }, stream).child({ part: "tenants" })],
  ])("keeps the fields: %s", async (_, makeLogger) => {
    expect((await linesOf(makeLogger)).map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ level: 20, msg: "Wrote a copy", cluster: "a", namespace: "x" }),
    );
  });

  test("keeps the fields: console", async () => {
    expect(await linesOf((stream) => new Console(stream))).toContainEqual(
      expect.stringMatching(/^Wrote a copy \{.*cluster: 'a',.*namespace: 'x'/s),
    );
  });
});

/** On the real clock, whose timers carry a context as a virtual one's do not. */
describe("the asynchronous context", () => {
  const storage = new AsyncLocalStorage();

  /** Adapters that note the context of each call. */
  function traced() {
    const sim = simulateFleet(["a", "b"]);
    const calls = [];
    const trace = (cluster) =>
      new Proxy(cluster, {
        get(target, key) {
          if (typeof target[key] !== "function") return target[key];
          return (...args) => {
            calls.push({ method: key, args, context: storage.getStore() });
            return target[key](...args);
          };
        },
      });
    for (const cluster of sim.clusters) cluster.inject({ type: "latency", ms: [0, 2] });
    const adapters = Object.fromEntries(sim.clusters.map((it) => [it.name, trace(it)]));
    return { sim, calls, adapters };
  }

  test("of a call's requests and progress is that call's, though calls share the queues", async () => {
    const { sim, calls, adapters } = traced();
    sim.cluster("a").inject({ type: "throttle", retryAfterMs: 5, times: 3 });
    sim.cluster("b").inject({ type: "forbidden", namespace: "ns-3", operations: ["create"] });
    sim.cluster("b").inject({ type: "lost-reply", times: 2 });
    const fleet = storage.run("start-up", () => new Fleet({ adapters, concurrency: 2 }));
    const progress = [];
    const names = namespaces(12).map(({ metadata }) => metadata.name);
    await Promise.all(
      names.map((name) => {
        const onProgress = () => progress.push([name, storage.getStore()]);
        return storage.run(name, () => fleet.ensure(RULES, namespace(name), { onProgress }));
      }),
    );
    const named = calls.flatMap(({ args, context }) => {
      const [name] = /ns-\d+/.exec(JSON.stringify(args)) ?? [];
      return name ? [[name, context]] : [];
    });
    for (const pairs of [named, progress]) {
      expect(new Set(pairs.map(([name]) => name)).size).toBe(names.length);
      expect(pairs.filter(([name, context]) => name !== context)).toEqual([]);
    }
    expect(calls.filter(({ context }) => !names.includes(context))).toEqual([]);
    expect(sim.cluster("a").objectsOfKind("ResourceQuota")).toHaveLength(names.length);
  });

  test("of an engine's requests, events and logs is never that of a caller", async () => {
    const { sim, calls, adapters } = traced();
    const contexts = new Set();
    const note = (what) => () => contexts.add(`${what} in ${String(storage.getStore())}`);
    const logger = { debug: note("log"), info: note("log"), warn: note("log"), error: note("log") };
    const engine = storage.run("start-up", () => new Engine({ adapters, logger, owner: "team" }));
    onTestFinished(() => engine.stop());
    for (const event of ["written", "problem", "kept", "changed", "cluster", "inputs", "converged"])
      engine.on(event, note(event));
    sim.cluster("b").inject({ type: "forbidden", namespace: "z", operations: ["create"] });

    await storage.run("request", async () => {
      await engine.start();
      await engine.setInputs(RULES);
      await engine.put(namespace("x"));
      await engine.whenReady("x");
      engine.pause();
      await engine.put(namespace("y"));
      engine.resume();
      await engine.put(namespace("z"));
      await engine.put(namespace("Invalid")).catch(() => {});
      await engine.whenReady("y");
      await engine.remove("x");
      engine.markIncomplete(new Error("The database is down"));
      expect(storage.getStore()).toBe("request");
    });
    for (const { method, context } of calls) contexts.add(`${method} in ${context}`);
    expect([...contexts].filter((it) => !it.endsWith("in start-up"))).toEqual([]);
    expect([...contexts]).toEqual(
      expect.arrayContaining(
        ["create", "delete", "written", "log"].map((it) => `${it} in start-up`),
      ),
    );
  });
});
