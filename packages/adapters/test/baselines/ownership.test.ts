import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { account, configMap, DENY, QUOTA, quota } from "../../../core/test/baselines/samples.ts";
import { namespace, outcomes, policy } from "../../../core/test/builders.ts";
import {
  applied,
  id,
  objectOutcomes,
  oneCluster,
  PRUNE,
  running,
  SHOP,
  shopWith,
  STANDARD,
  takeWrites,
  TEAM,
  usersOf,
} from "./tenants.ts";

const TENANT = id("ResourceQuota/tenant");
const MARKED = ["ResourceQuota", "NetworkPolicy", "RoleBinding"];
const objectsIn = (cluster) => MARKED.flatMap((kind) => cluster.objectsOfKind(kind, "shop"));
const isMarked = ({ labels, annotations }) =>
  [...Object.keys(labels), ...Object.keys(annotations)].some((key) =>
    key.startsWith("namespread.dev/"),
  );

describe("a copy that is not ours", () => {
  test.each([
    ["nobody's", (a) => a.put("shop")],
    ["another owner's", (_, apply) => apply(shopWith([]), { owner: "other" })],
  ])("gets no object if it is %s, and is a conflict", async (_, prepare) => {
    const { a, apply } = oneCluster();
    await prepare(a, apply);
    a.clearLog();
    const report = await apply(shopWith(STANDARD, { adoption: "Never" }));
    expect(report).toMatchObject({ ok: false, entries: [{ status: "conflict" }] });
    assertNoWrites(a);
  });

  test("gets no object on the hub, which is no conflict", async () => {
    const world = oneCluster();
    const { a, clock } = world;
    a.put("shop");
    const { engine, settle } = await running(undefined, {}, world);
    const hubId = a.namespace("kube-system").uid;
    await clock.run(engine.setInputs(shopWith(STANDARD, { adoption: "Always" }), { hubId }));
    await settle();
    expect([...engine.entries()]).toMatchObject([{ status: "ready", reason: "on-hub" }]);
    assertNoWrites(a);
  });
});

describe("an object that is not ours", () => {
  test.each([
    ["Never", "10", "none unowned"],
    ["IfCompatible", "99", "none incompatible"],
    ["IfCompatible", "10", "adopt adoptable"],
    ["Always", "99", "adopt adoptable"],
  ])("under adoption: %s, with %s pods, is %s", async (adoption, pods, outcome) => {
    const { a, apply } = await applied(shopWith([]));
    const theirs = a.putObject({ ...TENANT, body: { spec: { hard: { pods } } } });
    const wanted = quota("tenant", { spec: { hard: { pods: 10 } } });
    const { ok, entries } = await apply(shopWith([wanted, TEAM], { adoption }));
    expect(objectOutcomes(entries[0])["ResourceQuota/tenant"]).toBe(outcome);
    const isAdopted = outcome.startsWith("adopt");
    expect([ok, usersOf(a) !== undefined]).toEqual([isAdopted, isAdopted]);
    expect(a.object(TENANT)).toMatchObject(
      isAdopted ? { uid: theirs.uid, body: { spec: { hard: { pods: "10" } } } } : theirs,
    );
  });

  test("that appears just before our create is left as it is", async () => {
    const { a, apply } = oneCluster();
    a.addRival({
      action: "create",
      kind: "ResourceQuota",
      body: { spec: { hard: { pods: "99" } } },
    });
    expect((await apply(shopWith(STANDARD))).entries).toMatchObject([{ status: "conflict" }]);
    expect(a.object(TENANT).body.spec.hard).toEqual({ pods: "99" });
    expect(usersOf(a)).toBeUndefined();
  });

  test("ends an engine's conflict by going away, although no watch shows it", async () => {
    const world = await applied(shopWith([]));
    world.a.putObject({ ...TENANT, body: { spec: { hard: { pods: "99" } } } });
    const { a, engine, settle } = await running(shopWith(STANDARD), {}, world);
    await settle(20 * 60_000);
    expect([...engine.problems()]).toMatchObject([{ status: "conflict" }]);
    assertNoWrites(a);
    a.removeObject("shop", { kind: "ResourceQuota", name: "tenant" });
    await settle(6 * 60_000);
    expect(takeWrites(a)).toEqual(["create ResourceQuota/tenant", "create RoleBinding/team"]);
  });

  test("stays where a tenant made it as a copy of ours, under another name", async () => {
    const { a, apply } = await applied(shopWith(STANDARD));
    const { labels, annotations, body } = a.object(id("RoleBinding/team"));
    a.putObject({ ...id("RoleBinding/mine"), labels, annotations, body });
    await apply(shopWith(STANDARD), PRUNE);
    assertNoWrites(a);
  });
});

describe("after a restore from a backup", () => {
  async function restored() {
    const world = await applied(shopWith(STANDARD));
    const { a, clock } = world;
    const [{ labels, annotations }, objects] = [a.namespace("shop"), objectsIn(a)];
    a.remove("shop");
    await clock.advance(1000);
    a.put("shop", { labels, annotations });
    for (const { kind, namespace, name, ...rest } of objects) {
      a.putObject({
        kind,
        namespace,
        name,
        labels: rest.labels,
        annotations: rest.annotations,
        body: rest.body,
      });
    }
    return world;
  }

  test("a wanted object is adopted, and any other is a user's", async () => {
    const { a, apply } = await restored();
    const { entries } = await apply(shopWith([QUOTA], { adoption: "Never" }), PRUNE);
    expect(objectOutcomes(entries[0])).toEqual({ "ResourceQuota/tenant": "adopt restored" });
    await apply(shopWith([]), PRUNE);
    expect(objectsIn(a)).toHaveLength(3);
  });

  test("the second apply writes nothing", async () => {
    const { a, apply } = await restored();
    expect((await apply(shopWith(STANDARD))).ok).toBe(true);
    a.clearLog();
    await apply(shopWith(STANDARD));
    assertNoWrites(a);
  });
});

describe("the account default", () => {
  const DEFAULT = id("ServiceAccount/default");
  const pulls = (name) => account("default", { imagePullSecrets: [{ name }] });
  const secretsOf = (a) =>
    a
      .object(DEFAULT)
      .body.imagePullSecrets?.map(({ name }) => name)
      .sort();

  test("gains our entries, keeps the others, and is never deleted", async () => {
    const { a, apply } = oneCluster();
    await apply(shopWith([pulls("ours")], { adoption: "Never" }));
    expect(takeWrites(a)).toEqual(["create shop", "patch ServiceAccount/default"]);
    const { uid } = a.putObject({
      ...DEFAULT,
      body: { imagePullSecrets: [{ name: "ours" }, { name: "theirs" }] },
    });
    await apply(shopWith([pulls("rotated")]));
    expect(secretsOf(a)).toEqual(["rotated", "theirs"]);
    await apply(shopWith([]));
    expect(secretsOf(a)).toEqual(["theirs"]);
    expect([a.object(DEFAULT).uid, isMarked(a.object(DEFAULT))]).toEqual([uid, false]);
  });

  test("gets our entries back when Kubernetes creates it again", async () => {
    const { a, settle } = await running(shopWith([pulls("ours")]));
    a.removeObject("shop", DEFAULT);
    a.putObject(DEFAULT);
    await settle();
    expect(secretsOf(a)).toEqual(["ours"]);
  });

  test("does not keep a namespace from being empty", async () => {
    const { remove } = await applied(shopWith([pulls("ours")], { deletion: "IfEmpty" }));
    expect((await remove(["shop"])).entries).toMatchObject([{ action: "delete" }]);
  });
});

describe("release", () => {
  test("takes the marks off the objects and then off the namespace, and changes nothing else", async () => {
    const { a, release } = await applied(shopWith(STANDARD));
    const bodies = objectsIn(a).map(({ body }) => body);
    expect((await release(["shop"], { dryRun: true })).entries[0].objects).toHaveLength(3);
    assertNoWrites(a);
    const { ok, entries } = await release(["shop"]);
    expect([ok, entries[0].status, entries[0].objects.length]).toEqual([true, "done", 3]);
    expect(takeWrites(a).slice(3)).toEqual(["patch shop"]);
    expect(objectsIn(a).map(({ body }) => body)).toEqual(bodies);
    expect([a.namespace("shop"), ...objectsIn(a)].filter(isMarked)).toEqual([]);
  });

  test("keeps the namespace's marks while an object keeps its own", async () => {
    const { a, release } = await applied(shopWith(STANDARD));
    const lift = a.inject({ type: "forbidden", kind: "RoleBinding", operations: ["patch"] });
    expect((await release(["shop"])).ok).toBe(false);
    expect(isMarked(a.namespace("shop"))).toBe(true);
    lift();
    expect((await release({ all: true })).ok).toBe(true);
    expect([a.namespace("shop"), ...objectsIn(a)].filter(isMarked)).toEqual([]);
  });

  test("to another owner hands the objects over with their copy", async () => {
    const { a, release, apply } = await applied(shopWith(STANDARD));
    await release(["shop"], { to: "other" });
    expect(takeWrites(a)).toEqual(["patch shop"]);
    await apply([policy("p")], PRUNE);
    await apply(shopWith(STANDARD), { owner: "other" });
    assertNoWrites(a);
    await apply(shopWith([QUOTA, DENY]), { owner: "other" });
    expect(usersOf(a)).toBeUndefined();
  });
});

describe("IfEmpty", () => {
  const SETTINGS = configMap("settings", { data: { key: "value" } });
  const preview = (objects) =>
    shopWith(objects, { deletion: "IfEmpty", gracePeriod: "0s", adoption: "Always" });
  const withoutShop = (inputs) => [namespace("other"), ...inputs.filter((it) => it !== SHOP)];

  test("our objects do not count, for remove, a prune or an engine", async () => {
    const inputs = preview([...STANDARD, SETTINGS]);
    const removed = await (await applied(inputs)).remove(["shop"]);
    expect(removed.entries).toMatchObject([{ action: "delete" }]);
    const pruned = await (await applied(inputs)).apply(withoutShop(inputs), PRUNE);
    expect(outcomes(pruned)["shop@a"]).toMatch(/^delete/);

    const { a, change, settle } = await running(inputs, PRUNE);
    await change(withoutShop(inputs));
    await settle(60 * 60_000);
    expect(takeWrites(a).filter((write) => write.startsWith("delete"))).toEqual(["delete shop"]);
  });

  test("a user's key in our ConfigMap counts", async () => {
    const { a, remove } = await applied(preview([SETTINGS]));
    a.putObject({ ...id("ConfigMap/settings"), body: { data: { theirs: "precious" } } });
    expect(outcomes(await remove(["shop"]))).toEqual({ "shop@a": "none not-empty" });
  });

  test("an object that we adopted counts", async () => {
    const { a, apply, remove } = await applied(preview([]));
    a.putObject({ ...id("ConfigMap/settings"), body: { data: { key: "value" } } });
    await apply(preview([SETTINGS]));
    expect(outcomes(await remove(["shop"]))).toEqual({ "shop@a": "none not-empty" });
  });
});
