/** What a rollout never holds, and what `onWarning: Hold` does. */

import { assertNoWrites } from "namespread/testkit";
import { describe, expect, test } from "vitest";
import { namespace, outcomes, policy } from "../../core/test/builders.ts";
import {
  applied,
  at,
  baseline,
  binding,
  copyMarkOf,
  ENFORCE,
  ownerSettings,
  quota,
  running,
  shop,
  staged,
} from "./rollout-fixtures.ts";
import { marksOf, MINUTE } from "./simulation.ts";

const QUOTA = { kind: "ResourceQuota", namespace: "shop", name: "quota" };
const ADMINS = { kind: "RoleBinding", namespace: "shop", name: "admins" };

const usersOn = (cluster) => cluster.object(ADMINS)?.body.subjects.map(({ name }) => name);

describe("while a change is held", () => {
  const inputs = (v, ...objects) => shop(v, staged(), baseline([quota(v), ...objects]));

  test("a new copy gets the new state at once", async () => {
    const { set, prod, clock, labels, pods } = await running(inputs("1"));
    await set(inputs("2"));
    prod.remove("shop");
    await clock.advance(MINUTE);
    expect(labels()).toEqual(["2", "1", "2"]);
    expect(pods()).toEqual(["2", "1", "2"]);
  });

  test("a key or an object that is gone comes back, and an edited one waits", async () => {
    const { set, prod, qa, clock, labels, pods, engine } = await running(inputs("1"));
    await set(inputs("2"));
    prod.put("shop", { labels: { v: null } });
    prod.removeObject("shop", QUOTA);
    qa.put("shop", { labels: { v: "edited" } });
    qa.putObject({ ...QUOTA, body: { spec: { hard: { pods: "9" } } } });
    await clock.advance(MINUTE);
    expect(labels()).toEqual(["2", "edited", "2"]);
    expect(pods()).toEqual(["2", "9", "2"]);
    await clock.run(engine.whenConverged());
    expect([...labels(), ...pods()]).toEqual(Array(6).fill("2"));
  });

  test("a new key and a new object wait, and so does dropping one", async () => {
    const { apply, prod, sim } = await applied(inputs("1"));
    const next = [namespace("shop", { w: "1" }), policy("p"), staged()];
    const report = await apply([...next, baseline([quota(1, "other")])], { prune: true });
    expect(sim.writes.filter(({ cluster }) => cluster !== "dev")).toEqual([]);
    expect(outcomes(report)["shop@prod"]).toBe("none rollout-waiting");
    await apply([...next, baseline([quota(1, "other")])], { prune: true, wait: true });
    expect(prod.objectsOfKind("ResourceQuota").map(({ name }) => name)).toEqual(["other"]);
  });

  test("a subject is taken away at once, and a new one waits", async () => {
    const { apply, sim } = await applied(inputs("1", binding("ann", "bob")));
    const report = await apply(inputs("1", binding("bob", "eve")));
    expect(sim.clusters.map(usersOn)).toEqual([["bob", "eve"], ["bob"], ["bob"]]);
    expect(outcomes(report)["shop@prod"]).toBe("update rollout-waiting");
    await apply(inputs("1", binding("bob", "eve")), { wait: true });
    expect(sim.clusters.map(usersOn)).toEqual(Array(3).fill(["bob", "eve"]));
  });

  test("a binding is taken away at once, even behind a dead canary", async () => {
    const { apply, dev, prod, pods } = await applied(inputs("1", binding("ann")));
    dev.inject({ type: "outage" });
    await apply(inputs("2"));
    expect(usersOn(prod)).toBeUndefined();
    expect(pods()).toEqual(["1", "1", "1"]);
  });

  test("a Secret is rotated at once, which is no change and starts no wait", async () => {
    const withToken = (v, token) => [
      ...shop(v, staged()),
      baseline([], { include: [{ apiVersion: "v1", kind: "Secret", names: ["token"] }] }),
      {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name: "token", namespace: "shop" },
        data: { token: btoa(token) },
      },
    ];
    const { apply, advanceTo, sim, labels } = await applied(withToken("1", "old"));
    await apply(withToken("2", "old"));
    await advanceTo("01:20:00");
    sim.clearLog();
    const { entries } = await apply(withToken("2", "new"));
    expect(sim.writes.map(({ kind }) => kind)).toEqual(Array(3).fill("Secret"));
    expect(labels()).toEqual(["2", "1", "1"]);
    expect(entries.at(-1).rollout.until).toBe(at("01:30:00"));
  });

  test("an expiry and a life cycle are recorded at once", async () => {
    const { apply, prod, labels } = await applied(shop("1", staged()));
    await apply([
      namespace("shop", { v: "2" }, { "namespread.dev/expires": at("09:00:00") }),
      policy("p", { deletion: "IfEmpty" }),
      staged(),
    ]);
    expect(copyMarkOf(prod.namespace("shop")).expires).toBe(at("09:00:00"));
    expect(marksOf(prod.namespace("shop")).deletion).toBe("IfEmpty");
    expect(labels()).toEqual(["2", "1", "1"]);
  });
});

describe("onWarning: Hold", () => {
  const HOLD = ownerSettings({ rollout: { onWarning: "Hold" } });
  const POD = { group: "", kind: "Pod", name: "web", violates: "restricted" };
  const enforcing = (level, settings = staged({ onWarning: "Hold" }), more = {}) => [
    namespace("shop", { [ENFORCE]: level, ...more }),
    policy("p"),
    settings,
  ];
  const dryRuns = (target) => target.requests.filter(({ dryRun }) => dryRun);

  test("stops at the canary that runs a violating pod, and goes on once the pod is gone", async () => {
    const { set, dev, sim, advanceTo, engine, writes } = await running(enforcing("baseline"));
    dev.addObject("shop", POD);
    await set(enforcing("restricted"));
    await advanceTo("01:59:59");
    assertNoWrites(sim);
    const [canary, ...later] = engine.namespace("shop").entries;
    expect(canary).toMatchObject({ cluster: "dev", status: "waiting", reason: "pod-security" });
    expect(canary.message).toMatch(/violate the new PodSecurity.*\. web: allowPrivilegeEscalation/);
    expect(later.map(({ reason }) => reason)).toEqual(["rollout-waiting", "rollout-waiting"]);
    expect(dryRuns(sim)).toHaveLength(240);

    dev.removeObject("shop", POD);
    await advanceTo("03:00:00");
    expect(writes()).toEqual([
      "02:00:00 patch shop@dev",
      "02:30:00 patch shop@qa",
      "02:40:00 patch shop@prod",
    ]);
  });

  test("needs no stages, and holds only the clusters with such a pod", async () => {
    const { apply, plan, qa, labels } = await applied(enforcing("baseline", HOLD));
    qa.addObject("shop", POD);
    const raised = enforcing("restricted", HOLD);
    for (const report of [await plan(raised, { server: true }), await apply(raised)]) {
      expect(outcomes(report)).toEqual({
        "shop@dev": "update outdated",
        "shop@qa": "none pod-security",
        "shop@prod": "update outdated",
      });
      expect(report.entries.at(-1).message).toContain("web: ");
    }
    expect(labels(ENFORCE)).toEqual(["restricted", "baseline", "restricted"]);
  });

  test("sends nothing for a plan that does not ask the server", async () => {
    const { plan, sim } = await applied(enforcing("baseline", HOLD));
    expect((await plan(enforcing("restricted", HOLD))).ok).toBe(true);
    expect(dryRuns(sim)).toEqual([]);
  });

  test("keeps an apply that waits waiting until the pod is gone", async () => {
    const { apply, qa, clock, writes } = await applied(enforcing("baseline", HOLD), ["qa"]);
    qa.addObject("shop", POD);
    clock.after(5 * MINUTE, () => qa.removeObject("shop", POD));
    expect((await apply(enforcing("restricted", HOLD), { wait: true })).ok).toBe(true);
    expect(writes()).toEqual([expect.stringMatching(/^01:05:[012]\d patch/)]);
  });

  test("takes the answer of a dry run, however slow", async () => {
    const { apply, qa } = await applied(enforcing("baseline", HOLD), ["qa"]);
    qa.inject({ type: "latency", ms: MINUTE, operations: ["patch"] });
    expect((await apply(enforcing("restricted", HOLD))).ok).toBe(true);
    expect(dryRuns(qa)).toHaveLength(1);
  });

  test("holds a change of the enforced version too", async () => {
    const pinned = (version) => enforcing("restricted", HOLD, { [`${ENFORCE}-version`]: version });
    const { apply, qa } = await applied(pinned("v1.25"), ["qa"]);
    qa.addObject("shop", POD);
    expect(outcomes(await apply(pinned("v1.30")))).toEqual({ "shop@qa": "none pod-security" });
  });

  test("holds an adoption, and writes nothing to the namespace meanwhile", async () => {
    const { apply, qa, sim } = await applied([HOLD], ["qa"]);
    qa.put("shop", {});
    qa.addObject("shop", POD);
    const [declared] = enforcing("restricted");
    const report = await apply([declared, policy("p", { adoption: "Always" }), HOLD]);
    expect(outcomes(report)).toEqual({ "shop@qa": "none pod-security" });
    assertNoWrites(sim);
  });

  test("asks anew when the level changes again", async () => {
    const { set, qa, labels } = await running(enforcing("privileged", HOLD), ["qa"]);
    qa.addObject("shop", POD);
    await set(enforcing("restricted", HOLD));
    await set(enforcing("baseline", HOLD));
    expect(labels(ENFORCE)).toEqual(["baseline"]);
  });

  test("does not hold the repair of a level that someone lowered", async () => {
    const { apply, qa, labels } = await applied(enforcing("restricted", HOLD), ["qa"]);
    qa.put("shop", { labels: { [ENFORCE]: "privileged" } });
    qa.addObject("shop", POD);
    await apply(enforcing("restricted", HOLD));
    expect(labels(ENFORCE)).toEqual(["restricted"]);
    expect(dryRuns(qa)).toEqual([]);
  });

  test("does not hold taking access away", async () => {
    const withAdmins = (level, ...users) => [
      ...enforcing(level, HOLD),
      baseline([binding(...users)]),
    ];
    const { apply, qa, labels } = await applied(withAdmins("baseline", "ann", "bob"), ["qa"]);
    qa.addObject("shop", POD);
    await apply(withAdmins("restricted", "bob"));
    expect(usersOn(qa)).toEqual(["bob"]);
    expect(labels(ENFORCE)).toEqual(["baseline"]);
  });

  test("sends no dry run for other keys, or for a new namespace", async () => {
    const { apply, sim } = await applied(enforcing("baseline", HOLD));
    const labels = { "pod-security.kubernetes.io/warn": "restricted", [`${ENFORCE}-x`]: "y" };
    const report = await apply([
      namespace("shop", { [ENFORCE]: "baseline", ...labels }, { [ENFORCE]: "restricted" }),
      namespace("blog", { [ENFORCE]: "restricted" }),
      policy("p"),
      HOLD,
    ]);
    expect(report.ok).toBe(true);
    expect(dryRuns(sim)).toEqual([]);
  });

  test("is not the default: the change is made, and the warning reported", async () => {
    const { apply, dev, sim, labels } = await applied(enforcing("baseline", staged()));
    dev.addObject("shop", POD);
    const { entries } = await apply(enforcing("restricted", staged()));
    expect(labels(ENFORCE)[0]).toBe("restricted");
    expect(entries[0].warnings.join()).toContain("web: ");
    expect(dryRuns(sim)).toEqual([]);
  });
});
