/** Ways to lose a namespace, or another writer's data. */

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { formatManifests, InputSet } from "namespread";
import { Fleet, readInputs } from "namespread/adapters";
import { describe, expect, test } from "vitest";
import { member, namespace, namespaces, on, outcomes } from "../../../core/test/builders.ts";
import { folderOf } from "../folders.ts";
import { marksOf, MINUTE } from "../simulation.ts";
import { deleting, entryOf, KEEP, labelled, only, SHOP, sourceOf, world } from "./world.ts";

const HOUR = 60 * MINUTE;

describe("a generated file that has gone wrong", () => {
  async function broken(text: string) {
    const fleet = world(["a"]);
    const folder = await folderOf({
      "rules.yaml": formatManifests([KEEP, deleting()]),
      "tenants.yaml": formatManifests([SHOP]),
    });
    await fleet.apply(await readInputs(folder));
    await writeFile(join(folder, "tenants.yaml"), text);
    return { ...fleet, inputs: await readInputs(folder) };
  }

  test.each([
    ["an error page", "404: Not Found"],
    ["an API's refusal", '{"message":"Bad credentials"}'],
    ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n"],
    ["a Status", '{"apiVersion":"v1","kind":"Status","status":"Failure","code":403}'],
    ["an empty List", "apiVersion: v1\nkind: List\nitems: []\n"],
  ])("holds pruning, and is named: %s", async (_, text) => {
    const { apply, deletes, inputs } = await broken(text);
    const report = await apply(inputs);
    expect(deletes()).toEqual([]);
    expect(outcomes(report)["shop@a"]).toBe("none inputs-incomplete");
    expect(JSON.stringify(report.diagnostics)).toContain("tenants.yaml");
  });

  test("still holds pruning after a trip through an InputSet", async () => {
    const { apply, deletes, inputs } = await broken("");
    await apply(InputSet.from(inputs).snapshot());
    expect(deletes()).toEqual([]);
  });

  test("holds an engine's pruning, until the inputs are whole", async () => {
    const { start, settle, deletes, inputs } = await broken("404: Not Found");
    const engine = await start({ inputs });
    expect(deletes()).toEqual([]);
    await settle(engine.setInputs([KEEP, deleting()]));
    expect(deletes()).toEqual(["shop@a"]);
  });

  test("prunes once it holds only a comment", async () => {
    const { apply, deletes, inputs } = await broken("# No tenants are left.\n");
    await apply(inputs);
    expect(deletes()).toEqual(["shop@a"]);
  });
});

describe("an engine with a source", () => {
  test("keeps the host's tenants when the source changes, and the source's when the host's do", async () => {
    const { start, settle, sim, deletes } = world(["a"]);
    const source = sourceOf([KEEP, deleting()]);
    const engine = await start({ source, inputs: [] });
    await settle(engine.put(SHOP));
    await settle(source.sink.setInputs([KEEP, namespace("blog"), deleting()]));
    expect(deletes()).toEqual([]);
    await settle(engine.setInputs([SHOP, namespace("wiki")]));
    expect(Object.keys(sim.placement())).toEqual(["blog", "keep", "shop", "wiki"]);
  });

  test("writes nothing until every source has been complete once", async () => {
    const { apply, start, settle, sim, writes } = world(["a"]);
    await apply([KEEP, SHOP, deleting()]);
    sim.clearLog();
    const late = sourceOf();
    await start({ source: [sourceOf([KEEP, namespace("blog"), deleting()]), late] });
    expect(writes()).toEqual([]);
    await settle(late.sink.setInputs([SHOP]));
    expect(writes()).toEqual(["create blog@a"]);
  });

  test("deletes nothing while one source is out of reach", async () => {
    const { start, settle, deletes } = world(["a"]);
    const source = sourceOf([KEEP, deleting()]);
    const engine = await start({ source, inputs: [SHOP] });
    source.sink.markIncomplete(new Error("Git is down"));
    await settle(engine.delete(SHOP));
    expect(deletes()).toEqual([]);
    await settle(source.sink.setInputs([KEEP, deleting()]));
    expect(deletes()).toEqual(["shop@a"]);
  });
});

describe("a paused policy", () => {
  const pause = (spec = {}) => deleting({ paused: true, priority: 1000, ...spec }, "pause");

  test.each([
    ["everything", {}],
    ["its name", only("shop")],
    ["its label", { namespaces: labelled({ team: "web" }) }],
  ])("holds a copy that it did not place, if it selects %s", async (_, spec) => {
    const { apply, deletes } = world(["a"]);
    await apply([KEEP, namespace("shop", { team: "web" }), deleting()]);
    const report = await apply([KEEP, deleting(), pause(spec)]);
    expect(deletes()).toEqual([]);
    expect(outcomes(report)["shop@a"]).toBe("none deletion-paused");
  });

  test("holds no copy that it does not select", async () => {
    const { apply, deletes } = world();
    await apply([KEEP, SHOP, namespace("blog"), deleting()]);
    await apply([KEEP, deleting(), pause({ ...only("shop"), ...on("a") })]);
    expect(deletes()).toEqual(["blog@a", "blog@b", "shop@b"]);
  });

  test.each([
    ["a policy", (engine) => engine.put(pause()), (engine) => engine.delete(pause())],
    [
      "the member",
      (engine) => engine.put(member("a", {}, { paused: true })),
      (engine) => engine.put(member("a")),
    ],
    ["the engine", async (engine) => engine.pause(), async (engine) => engine.resume()],
  ])("is followed by a whole grace period: a pause of %s", async (_, begin, end) => {
    const { start, settle, clock, deletes } = world(["a"]);
    const engine = await start({
      inputs: [member("a"), KEEP, SHOP, deleting({ gracePeriod: "1h" })],
    });
    await settle(engine.delete(SHOP));
    await settle(begin(engine));
    await clock.advance(2 * HOUR);
    await settle(end(engine));
    await clock.advance(59 * MINUTE);
    expect(deletes()).toEqual([]);
    await clock.advance(2 * MINUTE);
    expect(deletes()).toEqual(["shop@a"]);
  });
});

describe("a mistyped label on a small cluster", () => {
  const inputs = (count: number, env: string) => [
    member("a", { env }),
    member("b", { env: "prod" }),
    ...namespaces(count),
    deleting({ clusters: labelled({ env: "prod" }) }),
  ];

  test.each([2, 5])("is over budget with %i namespaces", async (count) => {
    const { apply, deletes } = world();
    await apply(inputs(count, "prod"));
    const report = await apply(inputs(count, "prdo"));
    expect(deletes()).toEqual([]);
    expect(outcomes(report)["ns-0@a"]).toBe("none over-budget");
    await apply(inputs(count, "prdo"), { maxDeletions: count });
    expect(deletes()).toHaveLength(count);
  });

  test("is over budget for a running engine too", async () => {
    const { start, settle, clock, deletes } = world();
    const engine = await start({ inputs: inputs(3, "prod") });
    await settle(engine.put(member("a", { env: "prdo" })));
    await clock.advance(25 * HOUR);
    expect(deletes()).toEqual([]);
  });

  test.each(["apply", "an engine"])(
    "is over budget for %s while the replacements come up one by one",
    async (who) => {
      const { b, apply, start, clock, deletes } = world();
      const moved = (name: string) => [...namespaces(3), deleting(on(name))];
      await apply(moved("a"));
      b.inject({ type: "admission", namespace: "ns-2" });
      b.inject({ type: "latency", ms: 20_000, namespace: "ns-1" });
      await (who === "apply" ? apply(moved("b")) : start({ inputs: moved("b") }));
      await clock.advance(MINUTE);
      b.heal();
      await (who === "apply" ? apply(moved("b")) : clock.advance(HOUR));
      expect(deletes()).toEqual([]);
    },
  );

  test("is over budget though another guard keeps one of the copies", async () => {
    const { a, apply, deletes } = world();
    await apply(inputs(4, "prod"));
    a.put("ns-0", { labels: { "namespread.dev/protect": "true" } });
    await apply(inputs(4, "prdo"));
    expect(deletes()).toEqual([]);
  });

  test("is over budget though only one of the copies is empty", async () => {
    const { a, apply, deletes } = world();
    const ifEmpty = (env: string) => [
      ...inputs(3, env).slice(0, -1),
      deleting({ clusters: labelled({ env: "prod" }), deletion: "IfEmpty" }),
    ];
    await apply(ifEmpty("prod"));
    for (const name of ["ns-0", "ns-1"]) {
      a.addObject(name, { group: "", kind: "ConfigMap", name: "data" });
    }
    expect(outcomes(await apply(ifEmpty("prdo")))).toMatchObject({
      "ns-0@a": "none not-empty",
      "ns-2@a": "none over-budget",
    });
    expect(deletes()).toEqual([]);
  });

  test("is over budget only until a wanted copy is there", async () => {
    const { a, apply, start, clock, deletes } = world();
    await apply(inputs(2, "prod"));
    a.inject({ type: "admission", namespace: "new" });
    const newcomer = [namespace("new"), deleting({ ...only("new"), ...on("a"), priority: 1 }, "q")];
    await start({ inputs: [...inputs(2, "dev"), ...newcomer] });
    await clock.advance(MINUTE);
    a.heal();
    await clock.advance(HOUR);
    expect(a.names()).toContain("new");
    expect(deletes()).toHaveLength(2);
  });

  test("is not mistaken for the move of a single namespace", async () => {
    const { apply, deletes } = world();
    await apply(inputs(1, "prod"));
    await apply(inputs(1, "dev"));
    expect(deletes()).toEqual(["ns-0@a"]);
  });
});

describe.each([
  ["labels", "kustomize.toolkit.fluxcd.io/prune", "disabled"],
  ["annotations", "kustomize.toolkit.fluxcd.io/prune", "Disabled"],
  ["annotations", "argocd.argoproj.io/sync-options", "ServerSideApply=true, Prune=false"],
  ["annotations", "argocd.argoproj.io/sync-options", "Delete=confirm"],
  ["annotations", "helm.sh/resource-policy", " Keep"],
  ["labels", "resourcetemplate.karmada.io/deletion-protected", "Always"],
  ["annotations", "client.lifecycle.config.k8s.io/deletion", "detach"],
  ["annotations", "cli-utils.sigs.k8s.io/on-remove", "keep"],
  ["annotations", "kapp.k14s.io/delete-strategy", "orphan"],
])("the keep mark among the %s, %s: %s", (field, key, value) => {
  const mark = { [field]: { [key]: value } };
  const kept = { reason: "protected", message: expect.stringContaining(key) };

  test("keeps a live namespace from every way to delete it", async () => {
    const { a, apply, remove, prune, start, deletes } = world(["a"]);
    await apply([KEEP, SHOP, deleting()]);
    a.put("shop", mark);
    const rest = [KEEP, deleting()];
    expect(entryOf(await apply(rest), "shop@a")).toMatchObject(kept);
    expect(entryOf(await remove(["shop"], { adopted: true }), "shop@a")).toMatchObject(kept);
    expect(entryOf(await prune(rest, ["shop"]), "shop@a")).toMatchObject(kept);
    await start({ inputs: rest });
    expect(deletes()).toEqual([]);
  });

  test("keeps a namespace that was declared with it, and is dropped", async () => {
    const { apply, deletes } = world(["a"]);
    await apply([KEEP, { ...SHOP, metadata: { name: "shop", ...mark } }, deleting()]);
    await apply([KEEP, deleting()]);
    expect(deletes()).toEqual([]);
  });

  test("keeps the old copy of a namespace that is declared with it", async () => {
    const { apply, deletes } = world();
    await apply([SHOP, deleting(on("a"))]);
    const declared = { ...SHOP, metadata: { name: "shop", ...mark } };
    expect(entryOf(await apply([declared, deleting(on("b"))]), "shop@a")).toMatchObject(kept);
    expect(deletes()).toEqual([]);
  });
});

test.each([
  ["kustomize.toolkit.fluxcd.io/prune", "enabled"],
  ["argocd.argoproj.io/sync-options", "PruneLast=false"],
  ["helm.sh/resource-policy", "delete"],
])("%s: %s is no keep mark", async (key, value) => {
  const { a, apply, deletes } = world(["a"]);
  await apply([KEEP, SHOP, deleting()]);
  a.put("shop", { annotations: { [key]: value } });
  await apply([KEEP, deleting()]);
  expect(deletes()).toEqual(["shop@a"]);
});

test("a move that waits out its grace period advises prune NAME, which leaves the wanted copy", async () => {
  const { apply, prune, where } = world();
  await apply([SHOP, deleting({ gracePeriod: "1h", ...on("a") })]);
  const moved = [SHOP, deleting({ gracePeriod: "1h", ...on("b") })];
  expect(entryOf(await apply(moved), "shop@a").message).toContain("`prune NAME`");
  await prune(moved, ["shop"]);
  expect(where("shop")).toEqual(["b"]);
});

describe.each(["labels", "annotations"])("among the %s, a key that we stop wanting", (field) => {
  const ours = { ...SHOP, metadata: { name: "shop", [field]: { tier: "ours" } } };
  const rule = deleting({ adoption: "Always" });

  test.each([
    ["we added", {}],
    ["displaced one", { tier: "first" }],
  ])("keeps another writer's later value, where ours %s", async (_, before) => {
    const { a, apply } = world(["a"]);
    a.put("shop", { [field]: before });
    await apply([ours, rule]);
    a.put("shop", { [field]: { tier: "theirs" } });
    await apply([SHOP, rule]);
    expect(a.namespace("shop")[field].tier).toBe("theirs");
    expect(outcomes(await apply([SHOP, rule]))).toEqual({ "shop@a": "none in-sync" });
  });

  test("keeps it on a release with restore too", async () => {
    const { a, apply, release } = world(["a"]);
    await apply([ours, rule]);
    a.put("shop", { [field]: { tier: "theirs" } });
    await release(["shop"], { restore: true });
    expect(a.namespace("shop")[field].tier).toBe("theirs");
  });
});

describe("a slow contents check", () => {
  const rule = deleting({ deletion: "IfEmpty" });

  test.each([
    ["apply", ({ apply }) => apply([KEEP, rule])],
    ["remove", ({ remove }) => remove(["shop"])],
  ])("is as old as its start, so %s misses no object made meanwhile", async (_, act) => {
    const fleet = world(["a"]);
    const { a, clock } = fleet;
    await fleet.apply([KEEP, SHOP, rule]);
    const contents = a.contents.bind(a);
    a.contents = async (...args) => {
      const found = await contents(...args);
      await new Promise((resolve) => clock.after(30_000, resolve));
      a.addObject("shop", { group: "", kind: "ConfigMap", name: "data" });
      return found;
    };
    const report = await act(fleet);
    expect(fleet.deletes()).toEqual([]);
    expect(outcomes(report)["shop@a"]).toBe("none not-empty");
  });

  test.each([
    ["each check takes too long", 6000, {}],
    ["other clusters take the turns between a check and its delete", 2000, { fleetConcurrency: 1 }],
  ])("is tried a bounded number of times where %s", async (_, ms, limits) => {
    const { sim, apply, clock, options } = world(["a", "b", "c", "d", "e"]);
    await apply([KEEP, SHOP, rule]);
    sim.inject({ type: "latency", ms, operations: ["contents"] });
    const removal = new Fleet({ ...options, ...limits }).remove(["keep", "shop"]);
    const { entries } = await clock.run(removal, { limitMs: HOUR });
    for (const { cluster, namespace, reason } of entries) {
      const requests = sim.cluster(cluster).requests.filter(({ name }) => name === namespace);
      const checks = requests.filter(({ operation }) => operation === "contents");
      const deletion = requests.find(({ operation }) => operation === "delete");
      expect(checks.length).toBeLessThanOrEqual(3);
      if (deletion) expect(deletion.time - checks.at(-1).time).toBeLessThanOrEqual(5000);
      else expect(reason).toBe("contents-unknown");
    }
    expect(entries).toHaveLength(10);
  });

  test("lets every empty namespace go, though each waits long for its turn", async () => {
    const { a, apply, clock, options, deletes } = world(["a"]);
    const declared = namespaces(20);
    await apply([...declared, rule]);
    a.inject({ type: "latency", ms: 2000 });
    const names = declared.map(({ metadata }) => metadata.name);
    await clock.run(new Fleet({ ...options, concurrency: 1 }).remove(names), { limitMs: HOUR });
    expect(deletes()).toHaveLength(20);
  });
});

describe("where the wall clock and the monotonic clock differ", () => {
  const rule = deleting({ gracePeriod: "1h" });

  function suspendable() {
    const fleet = world(["a"]);
    const { clock } = fleet;
    const wall = { aheadMs: 0 };
    fleet.options.clock = {
      now: () => clock.now(),
      wallTime: () => clock.now() + wall.aheadMs,
      after: (ms, task) => clock.after(ms, task),
      random: clock.random,
    };
    return { ...fleet, wall };
  }

  test("the marks record the wall clock's time", async () => {
    const { a, apply, clock, wall } = suspendable();
    await apply([KEEP, SHOP, rule]);
    wall.aheadMs = 8 * HOUR;
    const report = await apply([KEEP, rule]);
    const since = Date.parse(marksOf(a.namespace("shop")).unwanted.since);
    expect(Math.abs(since - clock.now() - 8 * HOUR)).toBeLessThanOrEqual(1000);
    expect(Math.abs(Date.parse(entryOf(report, "shop@a").dueAt) - since - HOUR)).toBeLessThan(1001);
  });

  test("a jump of the wall clock does not shorten an engine's grace period", async () => {
    const { a, start, settle, clock, wall, deletes } = suspendable();
    const engine = await start({ inputs: [KEEP, SHOP, rule] });
    await settle(engine.delete(SHOP));
    wall.aheadMs = 8 * HOUR;
    a.put("shop", { labels: { touched: "yes" } });
    await clock.advance(59 * MINUTE);
    expect(deletes()).toEqual([]);
    await clock.advance(2 * MINUTE);
    expect(deletes()).toEqual(["shop@a"]);
  });
});
