import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ClusterError, readHub, type Engine } from "namespread/adapters";
import { beforeEach, describe, expect, test } from "vitest";
import { member, namespace, on, overlay, policy } from "../../../core/test/builders.ts";
import {
  eventually,
  hurriedClock,
  OURS,
  pause,
  recorder,
  ROLE_OF_0_1,
  secret,
  useRig,
  type Stored,
} from "./rig.ts";

const rig = useRig();
const { apply, start, holders, writes, statusOf, readyOf, waitReady } = rig;

const of = (...names: string[]) => ({ namespaces: { names } });
const DELETABLE = { deletion: "Always", gracePeriod: "0s" };
const contexts = ["m*"];
/** Namespaces outlive a test, so each bold engine keeps to its own. */
const bold = (prefix: string) =>
  ({
    contexts,
    owner: prefix,
    prune: true,
    autoPropagate: { deletion: "Always", gracePeriod: "0s" },
    only: { namespaces: [`${prefix}-*`] },
  }) as const;

const inputError = (engine: Engine) => engine.status().inputError?.message ?? "";
const removeCrds = (...plurals: string[]) =>
  rig.hub.kubectl(["delete", "crd", ...plurals.map((plural) => `${plural}.namespread.dev`)]);

test("a hub without the CRDs is refused with the remedy", async () => {
  await expect(readHub(rig.options)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining("namespread crds | kubectl --context hub apply -f -"),
  });
});

test("a suggested command quotes the context for a shell", async () => {
  const context = "it's $mine";
  const config = JSON.parse(rig.kubeconfigOf("hub"));
  config.contexts[0].name = context;
  const kubeconfig = `${rig.fleet.kubeconfig}.odd`;
  writeFileSync(kubeconfig, JSON.stringify(config));
  await expect(readHub({ context, kubeconfig })).rejects.toThrow(
    String.raw`kubectl --context 'it'\''s $mine' apply`,
  );
});

describe("with the CRDs", () => {
  beforeEach(() => rig.reset());

  test("one read gives every kind, the hub's identity, and a warning for a missing Secret", async () => {
    await apply(
      namespace("read-a", { team: "a" }),
      policy("p", of("read-*")),
      overlay("o", { labels: { x: "y" } }),
      member("m1", {}, { secretRef: { namespace: "default", name: "absent" } }),
    );
    const inputs = await readHub(rig.options);
    expect(inputs.hubId).toBe((await rig.copy("kube-system", "hub"))?.uid);
    expect(inputs.namespaces.find(({ name }) => name === "read-a")?.labels["team"]).toBe("a");
    const rules = [...inputs.policies, ...inputs.overlays, ...inputs.members];
    expect(rules.map(({ name }) => name)).toEqual(["p", "o", "m1"]);
    expect(inputs.diagnostics).toMatchObject([{ code: "unusable-secret", cluster: "m1" }]);
  });

  test("a null that plain kubectl apply drops does not match every cluster", async () => {
    await apply(namespace("null-a"), policy("p", { ...of("null-a"), clusters: { names: null } }));
    const errors = [{ object: "NamespacePolicy/p", field: "spec.clusters.names" }];
    expect((await readHub(rig.options)).invalid).toMatchObject([{ errors }]);
    const engine = await start({ contexts });
    await eventually(() => engine.status()).toMatchObject({ counted: true, invalid: errors });
    expect(await holders("null-a")).toEqual([]);
  });

  test("an overlay's null outlasts plain kubectl apply", async () => {
    const quiet = overlay("o", { labels: { debug: null } });
    await apply(namespace("null-b", { debug: "on" }), policy("p", of("null-b")), quiet);
    expect((await readHub(rig.options)).overlays[0]?.rules[0]?.edits).toEqual([
      { field: "labels", op: "remove", key: "debug" },
    ]);
    await (await start({ contexts })).whenReady("null-b", "m1");
    expect((await rig.copy("null-b", "m1"))?.labels).not.toHaveProperty("debug");
  });

  test("a hub that refuses to be read is named", async () => {
    const kubeconfig = rig.hub.kubeconfigFor(rig.hub.tokens.nobody);
    const error = await readHub({ context: "hub", kubeconfig }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ClusterError);
    expect(error).toMatchObject({ kind: "denied", message: expect.stringContaining("hub hub") });
  });

  test("new namespaces, edits, policies and relabelled members are followed", async () => {
    const prod = { clusters: { selector: { matchLabels: { env: "prod" } } } };
    await apply(
      member("m1", { env: "prod" }),
      member("m2"),
      policy("p", { ...of("go-*"), ...prod }),
    );
    await (await start()).whenConverged();
    await apply(namespace("go-a"));
    await eventually(() => holders("go-a")).toEqual(["m1"]);
    await apply(namespace("go-a", { tier: "gold" }));
    await eventually(async () => (await rig.copy("go-a", "m1"))?.labels["tier"]).toBe("gold");
    await apply(member("m2", { env: "prod" }));
    await eventually(() => holders("go-a")).toEqual(["m1", "m2"]);
  });

  test("a policy made just before its namespace wins over auto-propagation", async () => {
    const engine = await start(bold("race"));
    await engine.whenConverged();
    const names = Array.from({ length: 30 }, (_, index) => `race-${index}`);
    for (const name of names) {
      const narrow = policy(name, { ...of(name), ...on("m1") });
      await rig.hub.request("POST", `${OURS}/namespacepolicies`, narrow);
      await rig.hub.request("POST", "/api/v1/namespaces", namespace(name));
    }
    await Promise.all(names.map((name) => engine.whenReady(name, "m1")));
    expect((await Promise.all(names.map(holders))).flat()).not.toContain("m2");
  });

  test("a namespace that arrives before its policy is not auto-propagated, unlike one that has none", async () => {
    const clock = hurriedClock();
    const engine = await start({ ...bold("early"), clock });
    await engine.whenConverged();
    await apply(namespace("early-private"), namespace("early-open"));
    await eventually(() => [...engine.problems()].map(({ reason }) => reason)).toContain(
      "awaiting-policy",
    );
    await pause(1000);
    await apply(policy("p", { ...of("early-private"), ...on("m1") }));
    await engine.whenReady("early-private", "m1");
    expect(await holders("early-open")).toEqual([]);
    clock.skip(11_000);
    await eventually(() => holders("early-open")).toEqual(["m1", "m2"]);
    expect(await holders("early-private")).toEqual(["m1"]);
  });

  test("a terminating namespace stays declared until it is gone", async () => {
    await apply(
      namespace("end-a"),
      namespace("end-b"),
      policy("p", { ...of("end-*"), ...DELETABLE }),
    );
    const engine = await start(bold("end"));
    await engine.whenConverged();
    const { body } = await rig.hub.request<Stored>("DELETE", "/api/v1/namespaces/end-a");
    await apply(namespace("end-c"));
    await engine.whenReady("end-c", "m2");
    expect(await holders("end-a")).toEqual(["m1", "m2"]);
    await rig.hub.request("PUT", "/api/v1/namespaces/end-a/finalize", { ...body, spec: {} });
    await eventually(() => holders("end-a")).toEqual([]);
  });

  test("losing the hub writes nothing, and the engine catches up afterwards", async () => {
    await apply(namespace("lost-a"), policy("p", { ...of("lost-*"), ...on("m1"), ...DELETABLE }));
    const engine = await start(bold("lost"));
    await engine.whenConverged();
    const before = await writes("m1", "m2");
    await rig.hub.kill();
    await eventually(() => inputError(engine)).toContain("The hub hub could not be read");
    await rig.hub.restart();
    await engine.whenConverged();
    expect(await writes("m1", "m2")).toEqual(before);
    await apply(namespace("lost-b"));
    await eventually(() => holders("lost-b")).toEqual(["m1"]);
  });

  test("removing and reinstalling the CRDs writes nothing until the rules are back", async () => {
    const narrow = policy("a-narrow", {
      ...of("crd-secret*"),
      ...on("m1"),
      priority: 9,
      ...DELETABLE,
    });
    const wide = policy("z-wide", { ...of("crd-*"), ...DELETABLE });
    const look = overlay("look", { labels: { level: "strict" } });
    await apply(namespace("crd-secret"), namespace("crd-open"), narrow, wide, look);
    // The wide policy outlives the narrow one for as long as the test likes.
    const finalizers = (value: string[] | null) =>
      rig.hub.request("PATCH", `${OURS}/namespacepolicies/z-wide`, {
        metadata: { finalizers: value },
      });
    await finalizers(["example.com/hold"]);
    const engine = await start(bold("crd"));
    await engine.whenConverged();
    const before = await writes("m1", "m2");

    const removal = removeCrds("namespacepolicies");
    await eventually(() => inputError(engine)).toContain("is deleting the resource");
    await finalizers(null);
    await removal;
    await removeCrds("namespaceoverlays", "memberclusters");
    await eventually(() => inputError(engine)).toContain("lacks the resource");
    await rig.install();
    await apply(namespace("crd-secret-2"), wide, look);
    await eventually(() => inputError(engine)).toContain("not yet NamespacePolicy/a-narrow.");
    await pause(1000);
    expect(await writes("m1", "m2")).toEqual(before);

    await apply(narrow);
    await engine.whenConverged();
    expect(await writes("m1", "m2")).toHaveLength(before.length + 1);
    expect(await holders("crd-secret-2")).toEqual(["m1"]);
  });

  test("the command in the message lets a reinstalled hub count without its old objects", async () => {
    await apply(overlay("look", { labels: { level: "strict" } }));
    const engine = await start({ contexts });
    await engine.whenConverged();
    await removeCrds("namespaceoverlays");
    await rig.install();
    await eventually(() => inputError(engine)).toContain("kubectl --context hub annotate");
    await rig.hub.kubectl(inputError(engine).split("kubectl ")[1]!.split(" "));
    await eventually(() => inputError(engine)).toBe("");
  });

  test("of very many objects a later engine gets a digest, and waits for them all", async () => {
    const many = Array.from({ length: 40 }, (_, i) =>
      overlay(`${"o".repeat(220)}${i}`, of("none")),
    );
    await apply(...many);
    const memory = { text: "unreadable" };
    const first = await start({ contexts, memory });
    await first.whenConverged();
    await first.stop();
    expect(memory.text.length).toBeLessThan(1000);
    await removeCrds("namespaceoverlays");
    await rig.install();
    await apply(...many.slice(1));
    const second = await start({ contexts, memory });
    await eventually(() => inputError(second)).toContain("not yet exactly the 40 objects");
    await apply(...many);
    await second.whenConverged();
  });

  test("an invalid overlay freezes only the namespaces that it selects, and is named", async () => {
    await apply(member("m1"), policy("cold", of("cold-*")), policy("warm", of("warm-*")));
    await start();
    await apply(overlay("bad", { ...of("cold-*"), labels: { a: "$(cluster.nope)" } }));
    const exempt = { "pod-security.kubernetes.io/exempt": "true" };
    await apply(namespace("cold-a"), namespace("warm-a", exempt));
    await eventually(() => holders("warm-a")).toEqual(["m1"]);
    const invalid = [{ object: "NamespaceOverlay/bad", message: expect.stringContaining("nope") }];
    await eventually(() => statusOf("namespacepolicies/cold")).toMatchObject({
      conditions: [{ status: "False", reason: "InputsInvalid" }],
      invalid,
    });
    await eventually(() => readyOf("namespaceoverlays/bad")).toMatchObject({ reason: "Invalid" });
    await waitReady("namespacepolicy/warm");
    expect(await holders("cold-a")).toEqual([]);

    await apply(overlay("bad", { ...of("cold-*"), labels: { a: "b" } }));
    await waitReady("namespacepolicy/cold");
    await waitReady("namespaceoverlay/bad");
    expect(await statusOf("namespacepolicies/cold")).not.toHaveProperty("invalid");
  });

  test("a policy is not ready while a member with its copies is away", async () => {
    await apply(namespace("away-a"), namespace("away-b"), member("m1"), member("m2"));
    await apply(policy("p", of("away-a")), policy("q", { ...of("away-b"), ...on("m1") }));
    await start();
    await waitReady("namespacepolicy/p");
    await apply(member("m2", {}, { context: "gone" }));
    await eventually(() => readyOf("namespacepolicies/p")).toMatchObject({
      reason: "ClusterNotConnected",
      message: expect.stringContaining("m2"),
    });
    await waitReady("namespacepolicy/q");
  });

  test("a member's status counts its kept copies", async () => {
    await apply(namespace("kept-a"), member("m1"), policy("p", of("kept-*")));
    await start({ owner: "keeper" });
    await waitReady("namespacepolicy/p");
    await apply(policy("p", of("none")));
    await eventually(() => statusOf("memberclusters/m1")).toMatchObject({ copies: { kept: 1 } });
  });

  test("a second owner leaves the status to the first, unless that is gone", async () => {
    await apply(namespace("two-a"), policy("p", of("two-*")));
    const first = await start({ contexts, owner: "first" });
    await waitReady("namespacepolicy/p");
    const { lines, logger } = recorder();
    const second = await start({ contexts, owner: "second", logger });
    await eventually(() => lines).toContainEqual(expect.objectContaining({ owner: "first" }));
    const before = await writes("hub");
    await pause(2500);
    expect(await writes("hub")).toEqual(before);
    expect(await statusOf("namespacepolicies/p")).toMatchObject({ owner: "first" });

    await Promise.all([first.stop(), second.stop()]);
    await start({ contexts, owner: "second" });
    await eventually(() => statusOf("namespacepolicies/p")).toMatchObject({ owner: "second" });
  });

  test("status counts copies, names failures and serves kubectl wait", async () => {
    await rig.fleet.cluster("m2").request("POST", "/api/v1/namespaces", namespace("st-taken"));
    await apply(namespace("st-a"), namespace("st-taken"), member("m1"), member("m2"));
    await apply(policy("p", of("st-*")));
    await start();
    await eventually(() => statusOf("namespacepolicies/p")).toMatchObject({
      observedGeneration: 1,
      conditions: [{ type: "Ready", status: "False", reason: "CopiesInConflict" }],
      copies: { wanted: 4, ready: 3, conflict: 1 },
      failures: [{ cluster: "m2", namespace: "st-taken", reason: "unowned" }],
    });
    await waitReady("membercluster/m1");

    await apply(policy("p", { ...of("st-*"), adoption: "Always" }));
    await waitReady("namespacepolicy/p");
    const status = await statusOf("namespacepolicies/p");
    expect(status).toMatchObject({ observedGeneration: 2, copies: { wanted: 4, ready: 4 } });
    expect(status?.failures).toBeUndefined();

    await pause(1000);
    await apply(policy("p", { ...of("st-*"), adoption: "Always", priority: 1 }));
    await eventually(() => readyOf("namespacepolicies/p")).toEqual({
      ...status?.conditions?.[0],
      observedGeneration: 3,
    });
  });

  test("an invalid policy says why, and holds up no other", async () => {
    await apply(
      policy("bad", { ...of("none"), tolerations: [{ kee: "a" }] }),
      policy("good", of("none")),
    );
    await start({ contexts });
    await eventually(() => readyOf("namespacepolicies/bad")).toMatchObject({
      status: "False",
      reason: "Invalid",
      message: expect.stringContaining("kee"),
    });
    await waitReady("namespacepolicy/good");
    await apply(policy("bad", { ...of("none"), ...on("m9") }));
    await eventually(() => readyOf("namespacepolicies/bad")).toMatchObject({
      reason: "UnknownCluster",
    });
  });

  test("an idle or restarted engine on a converged fleet writes nothing anywhere", async () => {
    await apply(namespace("idle-a"), member("m1"), member("m2"), policy("p", of("idle-*")));
    const first = await start({ resyncMs: 700 });
    for (const object of ["namespacepolicy/p", "membercluster/m1", "membercluster/m2"]) {
      await waitReady(object);
    }
    const before = await writes("hub", "m1", "m2");
    await pause(2500);
    await first.stop();
    await (await start()).whenConverged();
    await pause(2500);
    expect(await writes("hub", "m1", "m2")).toEqual(before);
  });

  test("a standby writes no status, nor does an engine that is told not to", async () => {
    await apply(member("m1"), policy("p", of("none")));
    const before = await writes("hub");
    const engines = [await start({ mayWrite: () => false }), await start({}, { status: false })];
    await Promise.all(engines.map((engine) => engine.whenConverged()));
    await pause(2000);
    expect(await writes("hub")).toEqual(before);
  });

  test("a shard writes the status of its own members only", async () => {
    await apply(member("m1"), member("m2"), policy("p", of("none")));
    await start({ only: { clusters: ["m2"] } });
    await waitReady("membercluster/m2");
    expect(await statusOf("memberclusters/m1")).toBeUndefined();
    expect(await statusOf("namespacepolicies/p")).toBeUndefined();
  });

  const fromSecret = (name: string, secretName: string) =>
    member(name, {}, { secretRef: { namespace: "default", name: secretName } });

  test("a missing or broken Secret stops one member, and its rotation is picked up", async () => {
    await apply(namespace("sec-a"), policy("p", of("sec-*")), member("m1"), fromSecret("m2", "m2"));
    const engine = await start();
    await engine.whenReady("sec-a", "m1");
    const message = async () => (await readyOf("memberclusters/m2"))?.message;
    await eventually(message).toBe("The Secret default/m2 does not exist.");
    await apply(secret("default", "m2", { other: "x" }), namespace("sec-b"));
    await eventually(message).toContain("data.kubeconfig");
    await engine.whenReady("sec-b", "m1");
    await apply(secret("default", "m2", { kubeconfig: rig.kubeconfigOf("m2", { token: "old" }) }));
    await eventually(message).toContain("401");
    await apply(secret("default", "m2", { kubeconfig: rig.kubeconfigOf("m2") }));
    await eventually(() => holders("sec-b")).toEqual(["m1", "m2"]);
  });

  test("a Secret may neither run a program nor read a file", async () => {
    const witness = join(dirname(rig.fleet.kubeconfig), "ran");
    const exec = {
      apiVersion: "client.authentication.k8s.io/v1",
      command: "touch",
      args: [witness],
    };
    await apply(
      secret("default", "exec", { kubeconfig: rig.kubeconfigOf("m1", { exec }) }),
      secret("default", "file", { kubeconfig: rig.kubeconfigOf("m2", { tokenFile: witness }) }),
      fromSecret("m1", "exec"),
      fromSecret("m2", "file"),
    );
    await start();
    const message = async (name: string) => (await readyOf(`memberclusters/${name}`))?.message;
    await eventually(() => message("m1")).toContain('may not run the exec plugin "touch"');
    await eventually(() => message("m2")).toContain("may not refer to a local file");
    expect(existsSync(witness)).toBe(false);
    expect((await readyOf("memberclusters/m1"))?.reason).toBe("NoCredentials");
    await apply(secret("default", "file", { kubeconfig: "{ not: [yaml" }));
    await eventually(() => message("m2")).not.toContain("local file");
    await eventually(() => readyOf("memberclusters/m2")).toMatchObject({ reason: "NoCredentials" });
  });

  test("Secrets can be granted by name", async () => {
    const verbs = ["get", "list", "watch"];
    const kubeconfig = await rig.grant([
      ...ROLE_OF_0_1,
      { apiGroups: ["namespread.dev", "apiextensions.k8s.io"], resources: ["*"], verbs },
      { apiGroups: [""], resources: ["secrets"], resourceNames: ["granted"], verbs },
    ]);
    await apply(
      secret("default", "granted", { kubeconfig: rig.kubeconfigOf("m1") }),
      secret("default", "withheld", { kubeconfig: rig.kubeconfigOf("m2") }),
      fromSecret("m1", "granted"),
      fromSecret("m2", "withheld"),
    );
    await start({}, { kubeconfig });
    await waitReady("membercluster/m1");
    await eventually(() => readyOf("memberclusters/m2")).toMatchObject({
      reason: "NoCredentials",
      message: expect.stringContaining("forbidden"),
    });
  });
});
