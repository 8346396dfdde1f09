import { formatManifests, InputError, parseInputs } from "namespread";
import { Fleet } from "namespread/adapters";
import { describe, expect, test } from "vitest";
import { member, namespace, namespaces, on, outcomes, policy } from "../../core/test/builders.ts";
import { marksOf, MINUTE, operations, simulation } from "./simulation.ts";

const PRUNING = { owner: "team", prune: true };
const bold = (spec = {}, name = "p") =>
  policy(name, { deletion: "Always", gracePeriod: "0", ...spec });
const [KEEP, OLD] = [namespace("keep"), namespace("old")];
const SETTINGS = { group: "", kind: "ConfigMap", name: "settings" };

/** Applies `before`, then prunes to `after`, and checks that the plan foretold it. */
async function prune({
  before = [KEEP, OLD, bold()],
  after = [KEEP, bold()],
  clusters = ["a"],
  settings = {},
  prepare,
  between,
}) {
  const world = simulation(clusters, { ...PRUNING, ...settings });
  prepare?.(world);
  await world.apply(before);
  await between?.(world);
  const planned = await world.plan(after);
  const report = await world.apply(after);
  expect(outcomes(report)).toEqual(outcomes(planned));
  return { ...world, report, reasons: outcomes(report) };
}

describe("each guard alone stands between a namespace and deletion", () => {
  test("with no guard in the way, it is deleted", async () => {
    const { deletes, report } = await prune({});
    expect([deletes(), report.ok]).toEqual([["old@a"], true]);
  });

  const PROD = { env: "prod" };
  const inProd = bold({ clusters: { selector: { matchLabels: PROD } } });
  const ifEmpty = { before: [KEEP, OLD, bold({ deletion: "IfEmpty" })] };
  test.each([
    ["1", "orphaned", { settings: { prune: false } }],
    ["1", "default-owner", { settings: { owner: undefined } }],
    [
      "2",
      "adopted",
      { prepare: ({ a }) => a.put("old"), before: [KEEP, OLD, bold({ adoption: "Always" })] },
    ],
    ["2", "reserved", { between: ({ options }) => (options.exclude = ["old"]) }],
    [
      "2",
      "protected",
      { between: ({ a }) => a.put("old", { labels: { "namespread.dev/protect": "" } }) },
    ],
    [
      "2",
      "protected",
      { before: [KEEP, namespace("old", { "namespread.dev/protect": "true" }), bold()] },
    ],
    [
      "2",
      "protected",
      { between: ({ a }) => a.put("old", { annotations: { "namespread.dev/protect": "" } }) },
    ],
    [
      "2",
      "protected",
      {
        clusters: ["a", "b"],
        before: [OLD, bold()],
        after: [namespace("old", { "namespread.dev/protect": "true" }), bold(on("b"))],
      },
    ],
    [
      "4",
      "undeclared-cluster",
      {
        clusters: ["a", "b"],
        before: [OLD, member("a", PROD), member("b", PROD), inProd],
        after: [OLD, member("b", PROD), inProd],
      },
    ],
    [
      "5",
      "inputs-incomplete",
      {
        after: parseInputs([
          { name: "rest.yaml", text: formatManifests([KEEP, bold()]) },
          { name: "stdin", text: "" },
        ]),
      },
    ],
    ["3", "deletion-never", { before: [KEEP, OLD, bold({ deletion: "Never" })] }],
    ["3", "deletion-never", { after: [KEEP, bold({ deletion: "Never" })] }],
    ["4", "still-declared", { after: [KEEP, OLD, bold({ namespaces: { names: ["keep"] } })] }],
    ["4", "no-replacement", { after: [KEEP, OLD, bold(on())] }],
    ["4", "unknown-cluster", { clusters: ["a", "b"], after: [KEEP, OLD, bold(on("b", "aa"))] }],
    [
      "4",
      "replacement-not-ready",
      {
        clusters: ["a", "b"],
        before: [OLD, bold(on("a"))],
        between: ({ b }) => b.put("old"),
        after: [OLD, bold(on("b"))],
      },
    ],
    ["5", "empty-inputs", { after: [bold()] }],
    ["5", "empty-inputs", { after: [namespace("kube-system"), bold()] }],
    ["6", "grace-period", { before: [KEEP, OLD, bold({ gracePeriod: "1h" })] }],
    ["6", "grace-period", { after: [KEEP, bold({ gracePeriod: "1h" })] }],
    ["7", "over-budget", { before: [KEEP, OLD, ...namespaces(5), bold()] }],
    ["7", "over-budget", { settings: { maxDeletions: 0 } }],
    [
      "7",
      "fleet-unread",
      { clusters: ["a", "b"], between: ({ b }) => b.inject({ type: "outage" }) },
    ],
    ["8", "not-empty", { ...ifEmpty, between: ({ a }) => a.addObject("old", SETTINGS) }],
    [
      "8",
      "contents-unknown",
      { ...ifEmpty, between: ({ a }) => a.inject({ type: "outage", operations: ["contents"] }) },
    ],
    ["8", "contents-unknown", { ...ifEmpty, between: ({ a }) => (a.contents = undefined) }],
    ["paused", "deletion-paused", { after: [KEEP, bold({ paused: true })] }],
    ["paused", "deletion-paused", { after: [KEEP, bold(), member("a", {}, { paused: true })] }],
  ])("guard %s: %s", async (_, reason, scenario) => {
    const { deletes, reasons } = await prune(scenario);
    expect(reasons["old@a"].split(" ")[1]).toBe(reason);
    expect(deletes()).toEqual([]);
  });
});

describe("with deletion: Always, no grace period and pruning on, no delete is sent for", () => {
  const two = { clusters: ["a", "b"] };
  const onA = { ...two, before: [OLD, bold(on("a"))] };
  const forty = Array.from({ length: 40 }, (_, i) => `c${i}`);
  const tenants = forty.flatMap((c) =>
    [0, 1, 2, 3].map((i) => namespace(`${c}-${i}`, { home: c })),
  );
  const byHome = [
    ...forty.map((c) => member(c, { home: c })),
    bold({ clusters: { sameLabels: ["home"] } }),
  ];
  const auto = { autoPropagate: { deletion: "Always", gracePeriod: "0" } };

  test.each([
    ["a mistyped cluster name", { ...onA, after: [OLD, bold(on("aa"))] }],
    ["a mistyped name beside a right one", { ...two, after: [KEEP, OLD, bold(on("a", "bb"))] }],
    ["a mistyped glob beside a right one", { ...two, after: [KEEP, OLD, bold(on("a*", "bb*"))] }],
    [
      "a selector that matches no cluster",
      { ...onA, after: [OLD, bold({ clusters: { selector: { matchLabels: { env: "prdo" } } } })] },
    ],
    ["a deleted policy", { after: [KEEP, OLD] }],
    ["a deleted policy above a wider one", { ...onA, after: [OLD, bold(on("b"), "wider")] }],
    ["a renamed policy", { after: [KEEP, OLD, bold({}, "renamed")] }],
    [
      "a new skip label",
      {
        settings: auto,
        before: [KEEP, OLD],
        after: [KEEP, namespace("old", { "namespread.dev/skip-auto-propagation": "true" })],
      },
    ],
    [
      "a cluster that lost its MemberCluster and lives on under its context's name",
      {
        ...two,
        before: [
          OLD,
          member("eu-1", {}, { context: "a" }),
          member("eu-2", {}, { context: "b" }),
          bold(on("eu-*")),
        ],
        after: [OLD, member("eu-2", {}, { context: "b" }), bold(on("eu-*"))],
      },
    ],
    ["an empty input", { after: [] }],
    [
      "an input cut to a quarter",
      { before: [...namespaces(40), bold()], after: [...namespaces(10), bold()] },
    ],
    [
      "a cluster dropped from the inventory",
      {
        ...two,
        between: ({ options, a }) => (options.adapters = { a }),
        after: [KEEP, OLD, bold()],
      },
    ],
    [
      "a move whose target cluster is down",
      {
        ...onA,
        settings: { maxDeletions: 9 },
        between: ({ b }) => b.inject({ type: "outage" }),
        after: [OLD, bold(on("b"))],
      },
    ],
    [
      "a namespace that two policies want and one lets go",
      { ...two, before: [OLD, bold(), bold({}, "q")], after: [OLD, bold(on("b")), bold({}, "q")] },
    ],
    [
      "a move of more than the budget",
      {
        ...two,
        settings: { qps: 5 },
        before: [...namespaces(30), bold(on("a"))],
        after: [...namespaces(30), bold(on("b"))],
      },
    ],
    [
      "40 small clusters that lose most of their input",
      {
        clusters: forty,
        before: [...tenants, ...byHome],
        after: [...tenants.slice(0, 20), ...byHome],
      },
    ],
    [
      "the same, with the clusters answering one by one",
      {
        clusters: forty,
        before: [...tenants, ...byHome],
        between: ({ sim }) =>
          sim.clusters.forEach((cluster, i) => cluster.inject({ type: "latency", ms: i * 300 })),
        after: [...tenants.slice(0, 20), ...byHome],
      },
    ],
  ])("%s", async (_, scenario) => {
    expect((await prune(scenario)).deletes()).toEqual([]);
  });

  test("an invalid object among valid ones", async () => {
    const { apply, deletes } = simulation(["a"], PRUNING);
    await apply([KEEP, OLD, bold()]);
    await expect(apply([KEEP, namespace("old", { "bad key": "" }), bold()])).rejects.toThrow(
      InputError,
    );
    expect(deletes()).toEqual([]);
  });

  test("a move whose target refuses the new copy", async () => {
    const { b, plan, apply, deletes } = simulation(["a", "b"], PRUNING);
    await apply([OLD, bold(on("a"))]);
    b.inject({ type: "admission" });
    expect(outcomes(await plan([OLD, bold(on("b"))], { server: true }))["old@a"]).toBe(
      "none replacement-not-ready",
    );
    expect(outcomes(await apply([OLD, bold(on("b"))]))["old@a"]).toBe("none replacement-not-ready");
    expect(deletes()).toEqual([]);
  });

  test("one that was deleted and re-created after it was read", async () => {
    const { a, apply, deletes } = simulation(["a"], PRUNING);
    await apply([KEEP, OLD, bold()]);
    await apply([KEEP, bold()], { prune: false });
    a.remove("old");
    a.put("old");
    await apply([KEEP, bold()]);
    expect(deletes()).toEqual([]);
  });
});

test("one that is re-created just as the delete arrives survives it", async () => {
  const { a, apply } = simulation(["a"], PRUNING);
  await apply([KEEP, OLD, bold()]);
  a.addRival({ action: "recreate", operations: ["delete"] });
  await apply([KEEP, bold()]);
  expect(a.writes.filter(({ operation }) => operation === "delete")).toMatchObject([
    { outcome: "conflict" },
  ]);
  expect(a.namespace("old")).toMatchObject({ labels: { rival: "1" } });
  expect(a.namespace("old").terminating).toBeUndefined();
});

test("a move deletes the old copy only once the new one stands", async () => {
  const { sim, reasons } = await prune({
    clusters: ["a", "b"],
    before: [OLD, bold(on("a"))],
    after: [OLD, bold(on("b"))],
    between: ({ sim, b }) => {
      sim.clearLog();
      b.inject({ type: "latency", ms: 2000 });
    },
  });
  expect(reasons).toEqual({ "old@a": "delete prunable", "old@b": "create missing" });
  const [create, deletion] = sim.writes;
  expect(deletion.time - create.time).toBeGreaterThanOrEqual(2000);
});

test("content that arrives while a deletion is held up still keeps the namespace", async () => {
  const { clock, a, apply } = simulation(["a"], PRUNING);
  await apply([KEEP, OLD, bold({ deletion: "IfEmpty" })]);
  a.inject({ type: "throttle", retryAfterMs: 6000, operations: ["delete"], times: 1 });
  clock.after(1500, () => a.addObject("old", SETTINGS));
  expect(outcomes(await apply([KEEP, bold()]))["old@a"]).toBe("none not-empty");
  expect(a.namespace("old").terminating).toBeUndefined();
});

test("the contents of a namespace that is deleted at once are checked once", async () => {
  const { a, apply, deletes } = simulation(["a"], PRUNING);
  await apply([KEEP, OLD, bold({ deletion: "IfEmpty" })]);
  a.clearLog();
  await apply([KEEP, bold({ deletion: "IfEmpty" })]);
  expect([operations(a), deletes()]).toEqual([["list", "contents", "delete"], ["old@a"]]);
});

describe("the budget", () => {
  const dropping = (owned, dropped, more = {}) =>
    prune({
      before: [...namespaces(owned), bold()],
      after: [...namespaces(owned - dropped), bold()],
      ...more,
    });

  test.each([
    [10, 5, 5],
    [10, 6, 0],
    [100, 10, 10],
    [100, 11, 0],
  ])("of %i owned, dropping %i deletes %i", async (owned, dropped, deleted) => {
    expect((await dropping(owned, dropped)).deletes()).toHaveLength(deleted);
  });

  test("it counts a namespace once, on however many clusters", async () => {
    expect((await dropping(10, 5, { clusters: ["a", "b", "c"] })).deletes()).toHaveLength(15);
  });

  test("maxDeletions replaces it", async () => {
    expect((await dropping(10, 9, { settings: { maxDeletions: 9 } })).deletes()).toHaveLength(9);
  });

  test("one cluster past its own budget holds its deletions, and only its own", async () => {
    const big = [...namespaces(100, "big"), bold({ namespaces: { names: ["big-*"] }, ...on("a") })];
    const small = [
      ...namespaces(6, "small"),
      bold({ namespaces: { names: ["small-*"] }, ...on("b") }, "q"),
    ];
    const { deletes } = await prune({
      clusters: ["a", "b"],
      before: [...big, ...small],
      after: big.slice(1),
    });
    expect(deletes()).toEqual(["big-0@a"]);
  });

  test("those in their grace period count, and those found not empty do not", async () => {
    const others = (spec) => [
      KEEP,
      OLD,
      ...namespaces(5),
      bold(),
      bold({ namespaces: { names: ["ns-*"] }, ...spec }, "q"),
    ];
    expect((await prune({ before: others({ gracePeriod: "1h" }) })).deletes()).toEqual([]);
    const fill = ({ a }) =>
      namespaces(5).forEach(({ metadata }) => a.addObject(metadata.name, SETTINGS));
    expect(
      (await prune({ before: others({ deletion: "IfEmpty" }), between: fill })).deletes(),
    ).toEqual(["old@a"]);
  });

  test("a fleet that prunes again and again keeps count for a day", async () => {
    const { clock, options, deletes } = simulation(["a"], PRUNING);
    const fleet = new Fleet(options);
    for (const count of [12, 8, 4]) await clock.run(fleet.apply([...namespaces(count), bold()]));
    const rest = [...namespaces(4), bold()];
    expect(deletes()).toHaveLength(4);
    expect(outcomes(await clock.run(fleet.plan(rest)))["ns-4@a"]).toBe("none over-budget");
    await clock.advance(25 * 60 * MINUTE);
    await clock.run(fleet.apply(rest));
    expect(deletes()).toHaveLength(8);
  });

  test("a plan of one namespace counts the other moves, as apply does", async () => {
    const between = ({ options }) => (options.only = { namespaces: ["ns-1"] });
    const { reasons } = await prune({
      clusters: ["a", "b"],
      before: [...namespaces(9), bold(on("a"))],
      between,
      after: [...namespaces(9), bold(on("b"))],
    });
    expect(reasons["ns-1@a"]).toBe("none over-budget");
  });

  test("narrowing the run to one namespace does not slip under it", async () => {
    const between = ({ options }) => (options.only = { namespaces: ["ns-9"] });
    expect((await dropping(10, 8, { between })).reasons).toEqual({ "ns-9@a": "none over-budget" });
  });
});

describe("the grace period", () => {
  const patient = bold({ gracePeriod: "10m" });

  test("runs across processes, and starts afresh once a copy was wanted again", async () => {
    const { clock, a, apply, deletes } = simulation(["a"], PRUNING);
    await apply([KEEP, OLD, patient]);
    const { uid } = a.namespace("old");
    await apply([KEEP, patient]);
    await clock.advance(9 * MINUTE);
    expect(outcomes(await apply([KEEP, OLD, patient]))["old@a"]).toBe("update wanted-again");
    expect([a.namespace("old").uid, marksOf(a.namespace("old")).unwanted]).toEqual([
      uid,
      undefined,
    ]);

    await clock.advance(9 * MINUTE);
    await apply([KEEP, patient]);
    await clock.advance(9 * MINUTE);
    await apply([KEEP, patient]);
    expect(deletes()).toEqual([]);
    await clock.advance(1.1 * MINUTE);
    await apply([KEEP, patient]);
    expect(deletes()).toEqual(["old@a"]);
  });

  test("starts afresh once a copy was declared again, even if no policy took it", async () => {
    const { clock, apply, deletes } = simulation(["a"], PRUNING);
    await apply([KEEP, OLD, patient]);
    await apply([KEEP, patient]);
    expect(outcomes(await apply([KEEP, OLD]))["old@a"]).toBe("update still-declared");
    await clock.advance(60 * MINUTE);
    expect(outcomes(await apply([KEEP, patient]))["old@a"]).toBe("update grace-period");
    expect(deletes()).toEqual([]);
  });

  test("does not carry over to a namespace restored from a backup", async () => {
    const { clock, a, apply, deletes } = simulation(["a"], PRUNING);
    await apply([KEEP, OLD, patient]);
    await apply([KEEP, patient]);
    const { labels, annotations } = a.namespace("old");
    await clock.advance(60 * MINUTE);
    a.remove("old");
    a.put("old", { labels, annotations });
    expect(outcomes(await apply([KEEP, patient]))["old@a"]).toBe("update grace-period");
    expect(deletes()).toEqual([]);
  });

  test("does not start while pruning is off", async () => {
    const { a, apply } = simulation(["a"], { owner: "team" });
    await apply([KEEP, OLD, patient]);
    a.clearLog();
    await apply([KEEP, patient]);
    expect(operations(a)).toEqual(["list"]);
  });
});

test("killed at any request and started again, a prune ends as an undisturbed one does", async () => {
  const rules = (moved) => [
    bold({ namespaces: { names: ["ns-*"] }, deletion: "IfEmpty" }),
    bold({ namespaces: { names: ["slow"] }, gracePeriod: "1h" }, "q"),
    bold({ namespaces: { names: ["moved"] }, ...on(moved) }, "r"),
  ];
  const after = [...namespaces(2), namespace("moved"), ...rules("b")];
  const run = async (killAt, landed) => {
    const { clock, sim, a, options, apply } = simulation(["a", "b"], PRUNING);
    await apply([...namespaces(5), namespace("slow"), namespace("moved"), ...rules("a")]);
    a.addObject("ns-4", SETTINGS);
    const kill = new AbortController();
    let requests = 0;
    const mortal =
      (cluster, method) =>
      async (...args) => {
        const last = ++requests === killAt;
        if (last && !landed) kill.abort();
        kill.signal.throwIfAborted();
        const result = await cluster[method](...args);
        if (last) kill.abort();
        return result;
      };
    const methods = ["list", "get", "create", "patch", "delete", "contents"];
    options.adapters = Object.fromEntries(
      sim.clusters.map((cluster) => [
        cluster.name,
        Object.fromEntries(methods.map((method) => [method, mortal(cluster, method)])),
      ]),
    );
    await apply(after, { signal: kill.signal });
    options.adapters = sim.adapters;
    if (kill.signal.aborted) await apply(after);
    await clock.advance(MINUTE);
    const clocks = sim.clusters.map(
      (cluster) => marksOf(cluster.namespace("slow")).unwanted !== undefined,
    );
    return { requests, end: { placement: sim.placement(), clocks } };
  };
  const undisturbed = await run(Infinity);
  expect(undisturbed.end).toEqual({
    placement: {
      moved: ["b"],
      "ns-0": ["a", "b"],
      "ns-1": ["a", "b"],
      "ns-4": ["a"],
      slow: ["a", "b"],
    },
    clocks: [true, true],
  });
  for (let killAt = 1; killAt <= undisturbed.requests; killAt++) {
    for (const landed of [false, true])
      expect((await run(killAt, landed)).end).toEqual(undisturbed.end);
  }
});
