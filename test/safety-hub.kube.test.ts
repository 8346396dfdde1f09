/** What tenants and tools do on a hub neither spreads a namespace nor stops the others. */

import { setTimeout as sleep } from "node:timers/promises";
import { customResourceDefinitions } from "namespread";
import { Engine, hubSource } from "namespread/adapters";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { only } from "../packages/adapters/test/safety/world.ts";
import { member, namespace, on, overlay, policy } from "../packages/core/test/builders.ts";
import { eventually, useRealFleet } from "./real-fleet.ts";

const real = useRealFleet(["hub", "m1", "m2"]);
const BOTH = ["m1", "m2"];
const apply = (...objects) => real.applyTo("hub", ...objects);
const placed = (name) => eventually(() => real.where(name));

async function installCrds(...definitions) {
  await apply(...definitions);
  await real.cluster("hub").kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
}

beforeAll(async () => {
  await installCrds(...customResourceDefinitions());
  await apply(...BOTH.map((name) => member(name)));
});

/** An engine that acts on the namespaces whose names start with its owner's. */
async function start(owner, { formats, ...options } = {}) {
  const kubeconfig = real.kubeconfig();
  const source = hubSource({ context: "hub", kubeconfig, formats, status: false });
  const scope = { namespaces: [`${owner}-*`] };
  const engine = new Engine({ source, kubeconfig, owner, only: scope, ...options });
  onTestFinished(() => engine.stop());
  await engine.start();
  return engine;
}

/** Applies an object for the rest of the test. */
async function applyForNow(object) {
  await apply(object);
  onTestFinished(() => real.cluster("hub").kubectl(["delete", "-f", "-"], JSON.stringify(object)));
}

test("a namespace that arrives a second before its policy goes only where that says", async () => {
  await (await start("race", { autoPropagate: true })).whenConverged();
  await apply(namespace("race-private"), namespace("race-shared"));
  await sleep(1000);
  await apply(policy("race", { ...only("race-private"), ...on("m1") }));
  await placed("race-shared").toEqual(BOTH);
  await placed("race-private").toContain("m1");
  expect(await real.writes("race-private")).toEqual(["create race-private@m1"]);
});

test("beside an unread member, only what was created since the engine started is auto-propagated", async () => {
  await applyForNow(member("unread"));
  await apply(namespace("late-old"));
  const engine = await start("late", { autoPropagate: true });
  await eventually(() => engine.status().counted).toBe(true);
  await apply(namespace("late-new"));
  await placed("late-new").toEqual(BOTH);
  await eventually(() => engine.status().reasons["awaiting-members"]).toBe(2);
  expect(await real.where("late-old")).toEqual([]);
});

test("a Pod Security label that the server accepts is valid", async () => {
  const labels = { "pod-security.kubernetes.io/exempt": "true" };
  onTestFinished(() => apply(namespace("exempt-tenant")));
  await apply(namespace("exempt-tenant", labels), policy("exempt", only("exempt-*")));
  await start("exempt");
  await placed("exempt-tenant").toEqual(BOTH);
  expect((await real.get("m1", "exempt-tenant")).labels).toMatchObject(labels);
});

test("a misspelt overlay freezes only the namespaces that it selects", async () => {
  const labels = { "pod-security.kubernetes.io/enforce": "restriced" };
  await applyForNow(overlay("typo", { ...only("typo-strict"), labels }));
  await apply(namespace("typo-strict"), namespace("typo-other"), policy("typo", only("typo-*")));
  const { status } = await real.run([
    "apply",
    "--hub",
    "hub",
    "--owner",
    "typo",
    "--namespace",
    "typo-*",
  ]);
  expect([status, await real.where("typo-other")]).toEqual([1, BOTH]);
  await start("typo");
  await apply(namespace("typo-later"));
  await placed("typo-later").toEqual(BOTH);
  expect(await real.where("typo-strict")).toEqual([]);
});

test("an Argo CD application with a bad destination freezes only its namespace", async () => {
  const schema = {
    openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  };
  await installCrds(
    ...["Application", "ApplicationSet"].map((kind) => ({
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `${kind.toLowerCase()}s.argoproj.io` },
      spec: {
        group: "argoproj.io",
        scope: "Namespaced",
        names: { kind, plural: `${kind.toLowerCase()}s` },
        versions: [{ name: "v1alpha1", served: true, storage: true, schema }],
      },
    })),
  );
  const application = (name, destination) => ({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { namespace: "argocd", name },
    spec: {
      destination: { namespace: name, ...destination },
      syncPolicy: { syncOptions: ["CreateNamespace=true"] },
    },
  });
  await apply(namespace("argocd"));
  await apply(application("app-good", { name: "m1" }), application("app-bad", {}));
  const engine = await start("app", { formats: ["argocd"] });
  await placed("app-good").toEqual(["m1"]);
  expect(engine.status().invalid).toMatchObject([{ field: "spec.destination" }]);
  expect(await real.where("app-bad")).toEqual([]);
});

test("apply --hub holds while policies are restored, where it can read the Lease", async () => {
  const wide = policy("wide", only("restored-*"));
  const narrow = policy("narrow", { ...only("restored-private"), ...on("m1"), priority: 1 });
  const hub = real.cluster("hub");
  await hub.kubectl(["delete", "namespacepolicies", "--all"]);
  await apply(narrow, wide, namespace("restored-private"));
  const memory = { text: undefined };
  const engine = await start("restored", { memory });
  await placed("restored-private").toEqual(["m1"]);
  await engine.stop();
  const annotations = { "namespread.dev/memory": memory.text };
  const metadata = { namespace: "default", name: "namespread-restored", annotations };
  await apply({ apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata });

  await hub.kubectl(["delete", "crd", "namespacepolicies.namespread.dev"]);
  await installCrds(...customResourceDefinitions());
  await apply(wide);
  const applyHub = () => real.run(["apply", "--hub", "hub", "--owner", "restored"]);
  const { status, stderr } = await applyHub();
  expect(await real.where("restored-private")).toEqual(["m1"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("NamespacePolicy/narrow")]);
  await apply(narrow);
  expect((await applyHub()).status).toBe(0);
});
