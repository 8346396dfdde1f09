/** What an engine tells a hub's users, in status and in Events. */

import { customResourceDefinitions } from "namespread";
import { beforeEach, describe, expect, test } from "vitest";
import { member, namespace, namespaces, on, overlay, policy } from "../../../core/test/builders.ts";
import {
  eventually,
  hurriedClock,
  KINDS_OF_0_1,
  pause,
  recorder,
  ROLE_OF_0_1,
  secret,
  useRig,
} from "./rig.ts";

const rig = useRig();
const { apply, start, holders, statusOf, readyOf, waitReady } = rig;

const NAMESPACES = "/api/v1/namespaces";
const RBAC = "rbac.authorization.k8s.io";
const of = (...names: string[]) => ({ namespaces: { names } });
const settings = (name: string, spec: object) => ({ ...policy(name), kind: "OwnerSettings", spec });
const baseline = (name: string, spec: object) => ({
  ...policy(name, spec),
  kind: "NamespaceBaseline",
});
const onMember = (name: string) => rig.fleet.cluster(name);

async function eventsAbout(prefix: string) {
  const { body } = await rig.hub.request("GET", `${NAMESPACES}/default/events`);
  return body.items.filter(({ involvedObject }) => involvedObject.name.startsWith(prefix));
}

/** The CRDs as far as status goes: fewer fields, and none at all on an overlay. */
function crdsOf01() {
  const old = customResourceDefinitions().filter(({ spec }) =>
    KINDS_OF_0_1.includes(spec.names.plural),
  );
  for (const { spec } of old) {
    const [version] = spec.versions;
    const { properties } = version.schema.openAPIV3Schema;
    for (const field of ["deletions", "invalid", "rollout"])
      delete properties.status.properties[field];
    if (spec.names.kind === "NamespaceOverlay") delete version.subresources;
  }
  return old;
}

test("the CRDs and role of 0.1.0 cost one warning about Events, and no further write", async () => {
  await rig.install(crdsOf01());
  await onMember("m1").request("POST", NAMESPACES, namespace("old-taken"));
  await apply(namespace("old-a"), namespace("old-taken"), member("m1"));
  await apply(policy("p", of("old-*")), overlay("o", of("none")));
  const kubeconfig = await rig.grant(ROLE_OF_0_1);
  const { lines, logger } = recorder();
  const first = await start({ owner: "old", logger }, { kubeconfig });
  await first.whenReady("old-a", "m1");
  await apply(policy("p", of("old-taken")));
  await eventually(() => statusOf("namespacepolicies/p")).toMatchObject({
    copies: { kept: 1, conflict: 1 },
  });
  const aboutHub = () => lines.filter((line) => "hub" in line).map(({ message }) => message);
  await eventually(aboutHub).toEqual([expect.stringContaining("No Events are written")]);
  await onMember("m1").request("POST", NAMESPACES, namespace("old-taken-too"));
  await apply(namespace("old-taken-too"), policy("p", of("old-taken*")));
  for (const path of ["namespacepolicies/p", "memberclusters/m1"]) {
    await eventually(() => statusOf(path)).toMatchObject({ copies: { conflict: 2 } });
  }

  const before = await rig.writes("hub");
  await pause(2000);
  await first.stop();
  await start({ owner: "old", logger }, { kubeconfig, events: false });
  await pause(2500);
  expect(await rig.writes("hub")).toEqual(before);
  expect(before.filter(({ code }) => code === 403 || code === 404)).toMatchObject([
    { resource: "events" },
  ]);
  expect(aboutHub()).toHaveLength(1);
});

describe("with the CRDs", () => {
  beforeEach(() => rig.reset());

  test("status shows a scheduled deletion, and then what holds it", async () => {
    const placing = (...names: string[]) =>
      policy("p", { ...of("due-*"), ...on(...names), deletion: "Always", gracePeriod: "1m" });
    await apply(namespace("due-a"), member("m1"), member("m2"), placing("m1", "m2"));
    await apply(settings("due", { prune: true }), settings("another", {}));
    const clock = hurriedClock();
    await start({ owner: "due", clock });
    await waitReady("ownersettings/due");
    await apply(placing("m1"));
    const paths = ["namespacepolicies/p", "memberclusters/m2", "ownersettings/due"];
    for (const path of paths) {
      await eventually(() => statusOf(path)).toMatchObject({
        copies: { kept: 1 },
        deletions: {
          scheduled: 1,
          held: 0,
          nextDueAt: expect.any(String),
          reasons: { "grace-period": 1 },
        },
      });
    }

    await apply(settings("due", { prune: true, maxDeletions: 0 }));
    await eventually(() => statusOf("ownersettings/due")).toMatchObject({ observedGeneration: 2 });
    clock.skip(61_000);
    for (const path of paths) {
      const deletions = async () => (await statusOf(path)).deletions;
      await eventually(deletions).toEqual({ scheduled: 0, held: 1, reasons: { "over-budget": 1 } });
    }
    expect(await readyOf("ownersettings/due")).toMatchObject({
      status: "False",
      reason: "DeletionsHeld",
    });
    expect(await statusOf("ownersettings/another")).toBeUndefined();

    await apply(settings("due", { prune: true }));
    await eventually(() => eventsAbout("due-a")).toMatchObject([
      { type: "Normal", reason: "CopyDeleted", message: expect.stringContaining("Deleted on m2") },
    ]);
    await eventually(() => statusOf("ownersettings/due")).not.toHaveProperty("deletions");
  });

  test("status shows the stage in which a change waits, and until when", async () => {
    const stages = [
      { name: "canary", ...on("m1"), wait: "1h" },
      { name: "prod", clusters: {} },
    ];
    await apply(namespace("roll-a"), member("m1"), member("m2"), policy("p", of("roll-*")));
    await apply(settings("roll", { rollout: { stages } }));
    await start({ owner: "roll" });
    await waitReady("ownersettings/roll");
    await apply(namespace("roll-a", { version: "2" }));
    const rollout = [{ stage: "prod", waiting: 1, until: expect.any(String) }];
    for (const path of ["namespacepolicies/p", "memberclusters/m2", "ownersettings/roll"]) {
      await eventually(() => statusOf(path)).toMatchObject({ rollout });
    }
    expect(await statusOf("memberclusters/m1")).not.toHaveProperty("rollout");
  });

  test("a baseline delivers what it includes, follows its edits, and has a Ready condition", async () => {
    const binding = (...users: string[]) => ({
      apiVersion: `${RBAC}/v1`,
      kind: "RoleBinding",
      metadata: { namespace: "base-a", name: "team" },
      roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "edit" },
      subjects: users.map((name) => ({ apiGroup: RBAC, kind: "User", name })),
    });
    const include = [
      { apiVersion: `${RBAC}/v1`, kind: "RoleBinding" },
      { apiVersion: "v1", kind: "Secret", names: ["registry"], fromNamespace: "default" },
    ];
    await apply(namespace("base-a"), member("m1"), policy("p", of("base-*")));
    await apply(binding("ann", "bob"), secret("default", "registry", { token: "one" }));
    await apply(baseline("b", { ...of("base-*"), include }));
    await start({ owner: "base" });
    await waitReady("namespacepolicy/p");
    await waitReady("namespacebaseline/b");
    const read = async (path: string) => (await onMember("m1").request("GET", path)).body;
    const team = () => read(`/apis/${RBAC}/v1/namespaces/base-a/rolebindings/team`);
    expect((await team()).subjects).toHaveLength(2);

    await apply(binding("ann"), secret("default", "registry", { token: "two" }));
    await eventually(async () => (await team()).subjects).toHaveLength(1);
    await eventually(() => read(`${NAMESPACES}/base-a/secrets/registry`)).toMatchObject({
      data: { token: btoa("two") },
    });

    await onMember("m1").kubectl(["create", "configmap", "-n", "base-a", "theirs"]);
    const objects = [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "theirs" } }];
    await apply(baseline("c", { ...of("base-*"), objects }));
    await eventually(() => readyOf("namespacebaselines/c")).toMatchObject({
      reason: "ObjectsFailed",
      message: expect.stringContaining("base-a on m1"),
    });
    expect(await readyOf("namespacebaselines/b")).toMatchObject({ status: "True" });
    expect(await eventsAbout("base-a")).not.toContainEqual(
      expect.objectContaining({ reason: "DriftRepaired" }),
    );
  });

  test("Events tell of a failure, a re-creation and repairs, and fold what repeats", async () => {
    await apply(
      namespace("ev-a", { tier: "gold" }),
      member("m1"),
      member("m2"),
      policy("p", of("ev-*")),
    );
    const clock = hurriedClock();
    await start({ owner: "ev", clock });
    await waitReady("namespacepolicy/p");
    expect(await eventsAbout("ev-")).toEqual([]);

    const drift = (name: string) =>
      onMember(name).kubectl(["label", "--overwrite", "ns", "ev-a", "tier=tin"]);
    await drift("m1");
    const { uid } = await rig.copy("ev-a", "hub");
    await eventually(() => eventsAbout("ev-a")).toMatchObject([
      {
        involvedObject: { kind: "Namespace", uid },
        reason: "DriftRepaired",
        message: "Repaired on m1. kubectl-label had changed tier.",
        count: 1,
      },
    ]);
    await Promise.all(["m1", "m2"].map(drift));
    for (const name of ["m1", "m2"]) {
      await eventually(async () => (await rig.copy("ev-a", name)).labels.tier).toBe("gold");
    }
    clock.skip(10_000);
    await eventually(() => eventsAbout("ev-a")).toMatchObject([{ count: 3 }]);

    const { body } = await onMember("m2").request("DELETE", `${NAMESPACES}/ev-a`);
    await onMember("m2").request("PUT", `${NAMESPACES}/ev-a/finalize`, { ...body, spec: {} });
    await apply(
      overlay("o", { ...of("ev-b"), labels: { a: "$(cluster.labels.absent)" } }),
      namespace("ev-b"),
    );
    const reasons = async () =>
      (await eventsAbout("ev-")).map(({ reason, count }) => `${reason} ${count}`);
    await eventually(async () => (await reasons()).sort()).toEqual([
      "CopyFailed 2",
      "CopyRecreated 1",
      "DriftRepaired 3",
    ]);
    expect(await holders("ev-a")).toEqual(["m1", "m2"]);
  });

  test("a flood of conflicts is written at two Events a second", async () => {
    const taken = namespaces(40, "flood");
    for (const cluster of [rig.hub, onMember("m1")]) {
      await Promise.all(taken.map((each) => cluster.request("POST", NAMESPACES, each)));
    }
    await apply(member("m1"), policy("p", of("flood-*")));
    const startedAt = Date.now();
    const engine = await start({ owner: "flood" });
    await eventually(async () => (await eventsAbout("flood")).length).toBeGreaterThan(2);
    await engine.stop();
    const events = await eventsAbout("flood");
    expect(events[0]).toMatchObject({ type: "Warning", reason: "CopyInConflict" });
    expect(events.length).toBeLessThanOrEqual((2 * (Date.now() - startedAt)) / 1000);
  });
});
