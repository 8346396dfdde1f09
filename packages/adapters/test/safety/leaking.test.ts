/** Ways for a namespace to reach a cluster where it does not belong. */

import { InputError } from "namespread";
import { Fleet } from "namespread/adapters";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { member, namespace, on, outcomes, policy } from "../../../core/test/builders.ts";
import { MINUTE } from "../simulation.ts";
import { deleting, entryOf, errorsOf, KEEP, only, restore, SHOP, world } from "./world.ts";

const AUTO = { autoPropagate: true };

describe("a private namespace whose policy is deleted", () => {
  const rule = policy("private", { ...only("shop"), ...on("a") });

  async function placed() {
    const fleet = world(["a", "b", "c"], AUTO);
    await fleet.apply([KEEP, SHOP, rule]);
    return fleet;
  }

  describe.each(["forbidden", "outage", "hang"])(
    "while its only cluster has the fault %s",
    (type) => {
      test("waits in an apply, which names that member", async () => {
        const { a, apply, where } = await placed();
        a.inject({ type });
        const report = await apply([KEEP, SHOP], { patienceMs: 1000 });
        expect(where("shop")).toEqual(["a"]);
        expect(entryOf(report, "shop@b")).toMatchObject({
          reason: "awaiting-members",
          message: expect.stringContaining("Not read: a"),
        });
      });

      test("waits in an engine for any length of time, and stays once the cluster is back", async () => {
        const { a, start, clock, where } = await placed();
        a.inject({ type });
        await start({ inputs: [KEEP, SHOP] });
        await clock.advance(60 * MINUTE);
        expect(where("shop")).toEqual(["a"]);
        a.heal();
        await clock.advance(20 * MINUTE);
        expect(where("shop")).toEqual(["a"]);
      });
    },
  );

  test.each([
    ["ensure", ({ ensure }) => ensure([], SHOP)],
    ["an apply to one cluster", ({ apply }) => apply([KEEP, SHOP], { only: { clusters: ["b"] } })],
  ])("is not spread by %s, whether or not its cluster can be read", async (_, act) => {
    const fleet = await placed();
    await act(fleet);
    fleet.a.inject({ type: "forbidden" });
    await act(fleet);
    expect(fleet.where("shop")).toEqual(["a"]);
  });

  test("is not spread by an engine that has seen the claim, though no copy was ever made", async () => {
    const { a, start, settle, where } = world(["a", "b"], AUTO);
    a.inject({ type: "admission" });
    const engine = await start({ inputs: [SHOP, rule] });
    await settle(engine.delete(rule));
    expect(where("shop")).toEqual([]);
  });
});

test("an unread member holds up no namespace that is auto-propagated already", async () => {
  const { a, b, apply, where } = world(["a", "b", "c"], AUTO);
  await apply([SHOP]);
  b.remove("shop");
  a.inject({ type: "forbidden" });
  await apply([SHOP]);
  expect(where("shop")).toEqual(["a", "b", "c"]);
});

test("a clone of an auto-propagated namespace is no sign that its name is public", async () => {
  const { a, b, apply, where } = world(["a", "b", "c"], AUTO);
  await apply([KEEP, SHOP, policy("private", { ...only("shop"), ...on("a") })]);
  restore(b.namespace("keep"), b, "shop");
  a.inject({ type: "forbidden" });
  await apply([KEEP, SHOP]);
  expect(where("shop")).not.toContain("c");
});

test("a namespace that waited for a member is auto-propagated once that is read", async () => {
  const { a, start, clock, where } = world(["a", "b"], AUTO);
  a.inject({ type: "outage" });
  await start({ inputs: [SHOP] });
  a.heal();
  await clock.advance(5 * MINUTE);
  expect(where("shop")).toEqual(["a", "b"]);
});

describe("a mistyped Karmada policy", () => {
  const karmada = (kind: string, selector: object) => ({
    apiVersion: "policy.karmada.io/v1alpha1",
    kind,
    metadata: { name: "private" },
    spec: {
      resourceSelectors: [{ apiVersion: "v1", kind: "Namespace", name: "shop", ...selector }],
      placement: { clusterAffinity: { clusterNames: ["a"] } },
    },
  });

  test("is an error if its kind is a near miss", async () => {
    const { apply, writes } = world(["a", "b"], AUTO);
    const result = await apply([SHOP, karmada("ClusterPropogationPolicy", {})]).catch((it) => it);
    expect(writes()).toEqual([]);
    expect(result).toBeInstanceOf(InputError);
  });

  test("keeps the namespace of a near-miss selector from auto-propagation", async () => {
    const { apply, sim } = world(["a", "b"], AUTO);
    await apply([KEEP, SHOP, karmada("ClusterPropagationPolicy", { kind: "namespace" })]);
    expect(sim.placement()).toEqual({ keep: ["a", "b"] });
  });
});

test.each([
  [["*"], ["prod"]],
  [["in-*", "prod"], ["prod"]],
  [
    ["*", "in-cluster"],
    ["in-cluster", "prod"],
  ],
])("only its exact name selects the context in-cluster: %j", async (contexts, expected) => {
  const sim = simulateFleet(["in-cluster", "in-house", "prod"]);
  const served = await serveFleet(sim);
  const fleet = new Fleet({ kubeconfig: served.kubeconfig, contexts });
  onTestFinished(() => fleet.close().then(() => served.close()));
  await fleet.apply([SHOP, policy("p", { clusters: { exclude: ["in-house"] } })]);
  expect(sim.placement().shop).toEqual(expected);
});

describe("a tainted member that is dropped, and lives on as a context", () => {
  const tainted = member("a", {}, { taints: [{ key: "gpu", effect: "NoSchedule" }] });
  const rules = [
    namespace("lab"),
    policy("lab", { ...only("lab"), tolerations: [{ key: "gpu", operator: "Exists" }] }),
    SHOP,
    policy("p", only("shop")),
  ];

  test("gets no new copy from apply until it is declared again", async () => {
    const { apply, where } = world();
    await apply([tainted, ...rules]);
    const report = await apply(rules);
    expect(where("shop")).toEqual(["b"]);
    expect(outcomes(report)["shop@a"]).toBe("none unknown-taints");
    await apply(rules);
    expect(where("shop")).toEqual(["b"]);
    await apply([member("a"), ...rules]);
    expect(where("shop")).toEqual(["a", "b"]);
  });

  test("gets no new copy from ensure", async () => {
    const { apply, ensure, where } = world();
    await apply([tainted, ...rules]);
    await ensure(rules, "shop");
    expect(where("shop")).toEqual(["b"]);
  });

  test("gets none from the engine that knew it, though it has no copy of ours", async () => {
    const { start, settle, where } = world();
    const engine = await start({ inputs: [tainted, SHOP, policy("p")] });
    await settle(engine.delete(tainted));
    expect(where("shop")).toEqual(["b"]);
  });
});

test.each([100, 1000, 10_000])(
  "of two members that are one cluster, one answers %i ms late, and every write is reported",
  async (ms) => {
    const { a, apply, clock, options, sim } = world(["a"]);
    const late = Object.fromEntries(
      ["list", "get", "create", "patch", "delete"].map((method) => [
        method,
        async (...args) => {
          await new Promise((resolve) => clock.after(ms, resolve));
          return a[method](...args);
        },
      ]),
    );
    options.adapters = { a, late };
    const report = await apply([KEEP, SHOP, deleting()]);
    const reported = report.entries.filter(({ action }) => action !== "none");
    expect(reported.map(({ action, namespace }) => `${action} ${namespace}`)).toEqual(
      sim.writes.map(({ operation, name }) => `${operation} ${name}`).sort(),
    );
    expect(errorsOf(report)).toContain("late");
  },
);
