/** An invalid object freezes what it could affect, and the rest goes on. */

import { InputError } from "namespread";
import { describe, expect, test } from "vitest";
import { baseline, settings } from "../../../core/test/baselines/samples.ts";
import { member, namespace, overlay } from "../../../core/test/builders.ts";
import { deleting, KEEP, labelled, only, SHOP, sourceOf, world } from "./world.ts";

const WEB = { namespaces: labelled({ team: "web" }) };
const ENFORCE = "pod-security.kubernetes.io/enforce";
const team = (name: string, labels = {}) =>
  namespace(name, { team: name.split("-")[0], ...labels });
const MEMBERS = [member("a"), member("b")];

/** Each team has a namespace that changes, one that goes and one that is new. */
const before = ["web", "db"].flatMap((it) => [team(`${it}-changed`), team(`${it}-gone`)]);
const after = ["web", "db"].flatMap((it) => [team(`${it}-changed`, { v: "2" }), team(`${it}-new`)]);
const ALL_WRITES = ["a", "b"]
  .flatMap((cluster) => ["web", "db"].map((it) => [it, cluster]))
  .flatMap(([it, cluster]) =>
    [`patch ${it}-changed`, `delete ${it}-gone`, `create ${it}-new`].map((w) => `${w}@${cluster}`),
  )
  .sort();

const application = (destination: object) => ({
  apiVersion: "argoproj.io/v1alpha1",
  kind: "Application",
  metadata: { namespace: "argocd", name: "app" },
  spec: { destination, syncPolicy: { syncOptions: ["CreateNamespace=true"] } },
});

describe.each([
  ["namespace", namespace("web-gone", { team: "no spaces" }), /web-gone/],
  ["application", application({ namespace: "web-gone" }), /web-gone/],
  ["overlay", overlay("o", { ...WEB, labels: { [ENFORCE]: "restriced" } }), /web-/],
  ["policy", deleting({ ...WEB, deletion: "Sometimes" }, "q"), /web-/],
  ["baseline", baseline("b", { ...WEB, objects: [{}] }), /web-/],
  ["policy whose selection cannot be read", deleting({ namespaces: { name: ["x"] } }, "q"), /./],
  ["member", member("a", {}, { paused: "yes" }), /@a/],
  ["OwnerSettings", settings("team", { prune: "yes" }), /./],
])("an invalid %s", (_, invalid, frozen) => {
  test("freezes only what it could affect, until it is taken away", async () => {
    const { start, settle, clock, sim, writes } = world(["a", "b"], { maxDeletions: 10 });
    const engine = await start({ inputs: [...MEMBERS, ...before, deleting()] });
    sim.clearLog();
    const isInvalid = ({ kind, metadata }) =>
      kind === invalid.kind && metadata.name === invalid.metadata.name;
    await expect(clock.run(engine.put(invalid))).rejects.toBeInstanceOf(InputError);
    const gone = before.filter(({ metadata }) => metadata.name.endsWith("-gone"));
    await settle(
      Promise.allSettled([
        ...after.map((it) => engine.put(it)),
        ...gone.filter((it) => !isInvalid(it)).map((it) => engine.delete(it)),
      ]),
    );
    expect(writes()).toEqual(ALL_WRITES.filter((write) => !frozen.test(write)));
    expect(engine.status()).toMatchObject({ converged: false, invalid: [{ severity: "error" }] });

    await settle(
      invalid.kind === "MemberCluster" ? engine.put(member("a")) : engine.delete(invalid),
    );
    expect(writes()).toEqual(ALL_WRITES);
    expect(engine.status()).toMatchObject({ converged: true, invalid: [] });
  });

  test("freezes the same in an engine that starts with it", async () => {
    const { apply, start, sim, writes } = world(["a", "b"], { maxDeletions: 10 });
    await apply([...MEMBERS, ...before, deleting()]);
    sim.clearLog();
    const members = invalid.kind === "MemberCluster" ? [member("b")] : MEMBERS;
    await start({ source: sourceOf([...members, ...after, deleting(), invalid]) });
    expect(writes()).toEqual(ALL_WRITES.filter((write) => !frozen.test(write)));
  });
});

test("one invalid put rejects, and later ones go through", async () => {
  const { start, clock, where } = world(["a"]);
  const engine = await start({ inputs: [KEEP, deleting()] });
  await expect(clock.run(engine.put(namespace("Shop!")))).rejects.toBeInstanceOf(InputError);
  await clock.run(engine.put(SHOP));
  await clock.advance(1000);
  expect(where("shop")).toEqual(["a"]);
});

test("a frozen namespace has its drift repaired from the last valid inputs", async () => {
  const { a, b, start, settle, clock } = world();
  const engine = await start({ inputs: [namespace("shop", { tier: "gold" }), deleting()] });
  await settle(engine.put(namespace("shop", { tier: "no spaces" })).catch(() => {}));
  a.put("shop", { labels: { tier: "drifted" } });
  b.remove("shop");
  await clock.advance(10_000);
  expect([a, b].map((it) => it.namespace("shop")?.labels.tier)).toEqual(["gold", "gold"]);
});

test("an engine that never saw the valid overlay takes no key of it away", async () => {
  const { a, apply, start, clock } = world(["a"]);
  const level = (value: string) => overlay("o", { labels: { [ENFORCE]: value } });
  await apply([SHOP, deleting(), level("restricted")]);
  await start({ source: sourceOf([SHOP, deleting(), level("restriced")]) });
  a.put("shop", { labels: { touched: "yes" } });
  await clock.advance(10_000);
  expect(a.namespace("shop").labels[ENFORCE]).toBe("restricted");
});

test("a namespace whose only policy is invalid is not auto-propagated", async () => {
  const { start, sim } = world(["a", "b"], { autoPropagate: true });
  const invalid = deleting({ ...only("shop"), clusters: { name: ["a"] } });
  await start({ source: sourceOf([KEEP, SHOP, invalid]) });
  expect(sim.placement()).toEqual({ keep: ["a", "b"] });
});

test("an invalid member counts as unread, so auto-propagation and the default budget wait", async () => {
  const { apply, start, sim, writes } = world(["a", "b"], { autoPropagate: true });
  await apply([KEEP, namespace("old"), deleting()]);
  sim.clearLog();
  const invalid = member("a", {}, { paused: "yes" });
  await start({ source: sourceOf([invalid, KEEP, SHOP, deleting(only("keep", "old"))]) });
  expect(writes()).toEqual([]);
});

test("an object that differs between two sources freezes only itself", async () => {
  const { start, sim } = world(["a"]);
  const source = sourceOf([KEEP, namespace("shop", { tier: "gold" }), deleting()]);
  const other = sourceOf([KEEP, namespace("shop", { tier: "silver" })]);
  const engine = await start({ source: [source, other] });
  expect(sim.placement()).toEqual({ keep: ["a"] });
  expect(engine.status().invalid).toMatchObject([{ code: "duplicate-object" }]);
});
