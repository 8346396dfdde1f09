/** The built command on real servers, with no other rights than those of deploy/. */

import { formatManifests } from "namespread";
import { startRealFleet } from "namespread/testkit";
import { readFile, writeFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { member, namespace, namespaces, on, overlay, policy } from "../../../core/test/builders.ts";
import { eventually, startRun } from "./process.ts";

const NAMESPACES = "/api/v1/namespaces";
const OURS = "/apis/namespread.dev/v1alpha1";
const LEASE = "--lease=namespread-system/";
const SHORT_LEASE = "--lease-duration=8s";

let fleet, hub, m1, m2, kubeconfig;
const tokens = {};

const install = (cluster, part, ...flags) => {
  const folder = fileURLToPath(new URL(`../../../../deploy/${part}`, import.meta.url));
  return cluster.kubectl(["apply", "--warnings-as-errors", "-k", folder, ...flags]);
};
const apply = (...items) =>
  hub.kubectl(["apply", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));
const run = (...args) => startRun(kubeconfig, "--hub", "hub", "--contexts", "m*", LEASE, ...args);

/** Each test has a prefix for its namespaces, and a policy of that name. */
const policyFor = (prefix, spec = {}) =>
  policy(prefix, { namespaces: { names: [`${prefix}-*`] }, ...spec });

async function declare(manifests) {
  for (let start = 0; start < manifests.length; start += 25) {
    const some = manifests.slice(start, start + 25);
    await Promise.all(some.map((manifest) => hub.request("POST", NAMESPACES, manifest)));
  }
}

const metadataOn = async (cluster, name) => {
  const { status, body } = await cluster.request("GET", `${NAMESPACES}/${name}`);
  return status === 200 ? body.metadata : undefined;
};
const labelsOn = async (cluster, name) => (await metadataOn(cluster, name))?.labels;
const countOn = async (cluster, prefix) => {
  const { body } = await cluster.request("GET", NAMESPACES);
  return body.items.filter(({ metadata }) => metadata.name.startsWith(`${prefix}-`)).length;
};
const ourRequests = async (cluster) =>
  (await cluster.requests()).filter(({ user }) => user.startsWith("system:serviceaccount:"));
const ourWrites = async (cluster) =>
  (await ourRequests(cluster)).filter(({ verb }) => !["get", "list", "watch"].includes(verb));
/** How many requests m2 had seen when it last came back: a starting server denies everything. */
let beforeM2WasBack = 0;

const refusals = async () => {
  const [ofHub, ofM1, ofM2] = await Promise.all([hub, m1, m2].map(ourRequests));
  return [...ofHub, ...ofM1, ...ofM2.slice(beforeM2WasBack)].filter(({ code }) => code === 403);
};

beforeAll(async () => {
  fleet = await startRealFleet({
    clusters: ["hub", "m1", "m2"],
    namespaceController: ["m1"],
    audit: true,
  });
  [hub, m1, m2] = ["hub", "m1", "m2"].map((name) => fleet.cluster(name));
  for (const cluster of [hub, m1, m2]) {
    await install(cluster, cluster === hub ? "hub" : "member");
    const account = cluster === hub ? "namespread" : "namespread-member";
    const token = await cluster.kubectl(["create", "token", "-n", "namespread-system", account]);
    tokens[cluster.name] = token.trim();
  }
  await hub.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);

  const config = JSON.parse(await readFile(fleet.kubeconfig, "utf8"));
  config.users = Object.entries(tokens).map(([name, token]) => ({ name, user: { token } }));
  for (const { name, context } of config.contexts) context.user = name;
  kubeconfig = `${fleet.kubeconfig}.accounts`;
  await writeFile(kubeconfig, JSON.stringify(config));
});

afterAll(() => fleet?.stop());

beforeEach(async () => {
  await hub.request("DELETE", `${OURS}/namespacepolicies`);
  await hub.request("DELETE", `${OURS}/memberclusters`);
  // A replica that was killed by the last test would keep this one waiting.
  await hub.request("DELETE", "/apis/coordination.k8s.io/v1/namespaces/namespread-system/leases");
});

test("it follows namespaces, edits, policies and clusters, and repairs drift", async () => {
  const inProd = { clusters: { selector: { matchLabels: { env: "prod" } } } };
  await apply(policyFor("follow", inProd), member("m1", { env: "prod" }), member("m2"));
  const replica = run("--log-level=debug");
  await replica.logs("Converged");

  await apply(namespace("follow-a", { tier: "gold" }));
  await eventually(() => labelsOn(m1, "follow-a")).toMatchObject({ tier: "gold" });
  await apply(namespace("follow-a", { tier: "iron" }));
  await eventually(() => labelsOn(m1, "follow-a")).toMatchObject({ tier: "iron" });
  expect(await labelsOn(m2, "follow-a")).toBeUndefined();
  await apply(member("m2", { env: "prod" }));
  await eventually(() => labelsOn(m2, "follow-a")).toMatchObject({ tier: "iron" });
  await apply(namespace("other-a"), policy("follow", { namespaces: { names: ["*-a"] } }));
  await eventually(() => labelsOn(m2, "other-a")).toBeDefined();

  await m1.kubectl(["label", "namespace", "follow-a", "tier-"]);
  await eventually(() => labelsOn(m1, "follow-a")).toMatchObject({ tier: "iron" });
  await m1.request("DELETE", `${NAMESPACES}/follow-a`);
  await replica.logs("A copy was deleted by something else, and was created again");
  expect(await metadataOn(m1, "follow-a")).not.toHaveProperty("deletionTimestamp");
  await hub.kubectl(["wait", "--for=condition=Ready", "namespacepolicy/follow", "--timeout=90s"]);

  expect(await replica.end("SIGTERM")).toBe(0);
  expect(await refusals()).toEqual([]);
  for (const token of Object.values(tokens)) expect(replica.lines.join()).not.toContain(token);
});

test("a copy under `creation: Never` that another tool deletes stays deleted", async () => {
  await m1.request("POST", NAMESPACES, namespace("never-1"));
  const terms = { ...on("m1"), creation: "Never", adoption: "Always" };
  await apply(policyFor("never", terms), policyFor("later"), namespace("never-1", { a: "b" }));
  run("--resync=1s");
  await eventually(() => labelsOn(m1, "never-1")).toMatchObject({ a: "b" });
  await m1.request("DELETE", `${NAMESPACES}/never-1`);
  await eventually(() => labelsOn(m1, "never-1")).toBeUndefined();

  await setTimeout(2000);
  await apply(namespace("later-1"));
  await eventually(() => labelsOn(m1, "later-1")).toBeDefined();
  expect((await ourWrites(m1)).filter(({ name }) => name === "never-1")).toMatchObject([
    { verb: "patch" },
  ]);
});

test("restarted on a converged fleet, and idle, it writes nothing but its Lease", async () => {
  await apply(policyFor("idle"), member("m1"), ...namespaces(20, "idle"));
  const first = run();
  await first.logs("Converged");
  const awaited = ["namespacepolicy/idle", "membercluster/m1", "--timeout=90s"];
  await hub.kubectl(["wait", "--for=condition=Ready", ...awaited]);
  await setTimeout(2000);
  expect(await first.end("SIGTERM")).toBe(0);

  const before = await Promise.all([hub, m1, m2].map(ourWrites));
  const second = run("--resync=1s", "--retry-period=500ms");
  await second.logs("Converged");
  await eventually(async () => (await ourWrites(hub)).length).toBeGreaterThan(before[0].length + 8);
  const after = await Promise.all([hub, m1, m2].map(ourWrites));
  const written = after.flatMap((writes, index) => writes.slice(before[index].length));
  expect(new Set(written.map(({ resource }) => resource))).toEqual(new Set(["leases"]));
});

test.each([
  ["frozen", () => m2.freeze(), () => m2.thaw()],
  ["restarted", () => m2.kill(), () => m2.restart()],
])("a %s member delays no other, and catches up", async (prefix, breakIt, mendIt) => {
  await apply(policyFor(prefix));
  const replica = run("--listen=127.0.0.1:0", "--request-timeout=3s");
  await replica.logs("Converged");
  await breakIt();
  try {
    await declare(namespaces(100, prefix));
    await eventually(() => countOn(m1, prefix)).toBe(100);
    expect((await replica.get("/healthz")).status).toBe(200);
    // What waits for it is one key a copy, however often that fails.
    expect((await replica.get("/metrics")).text).toContain('_queued_copies{member="m2"} 100\n');
  } finally {
    await mendIt();
  }
  await eventually(() => countOn(m2, prefix)).toBe(100);
  beforeM2WasBack = (await ourRequests(m2)).length;
});

test("of two replicas one writes; killed amid 500 namespaces, the other finishes", async () => {
  await apply(policyFor("many"));
  const flags = [SHORT_LEASE, "--qps=25", "--log-level=debug", "--listen=127.0.0.1:0"];
  const leader = run(...flags);
  await leader.logs("Converged");
  const standby = run(...flags, "--qps=500");
  await standby.logs("Standing by");
  expect((await standby.get("/readyz")).status).toBe(200);
  expect((await standby.get("/metrics")).text).toContain("namespread_leader 0");

  await declare(namespaces(500, "many"));
  await leader.logs("Wrote a copy", 100);
  await leader.end("SIGKILL");
  expect(standby.logged("Leading")).toEqual([]);
  expect(await countOn(m1, "many")).toBeLessThan(500);

  await standby.logs("Converged");
  for (const cluster of [m1, m2]) {
    const writes = (await ourWrites(cluster)).filter(({ name }) => name?.startsWith("many-"));
    expect(writes.filter(({ code }) => code === 201)).toHaveLength(500);
    expect(writes.filter(({ code }) => code === 409 || code === 200)).toEqual([]);
    expect(await countOn(cluster, "many")).toBe(500);
  }
});

test("a leader that was frozen past its lease writes nothing more, and stands by", async () => {
  await apply(policyFor("thaw"));
  const first = run(SHORT_LEASE, "--log-level=debug");
  await first.logs("Converged");
  const second = run(SHORT_LEASE, "--qps=5");
  await second.logs("Standing by");
  first.child.kill("SIGSTOP");
  await declare(namespaces(30, "thaw"));
  await second.logs("Leading");
  first.child.kill("SIGCONT");

  await first.logs("Standing by");
  await second.logs("Converged");
  expect(first.logged("Wrote a copy")).toEqual([]);
  expect((await ourWrites(m1)).filter(({ name }) => name?.startsWith("thaw-"))).toHaveLength(30);
});

test("the hub's account may touch no Lease in default", async () => {
  const account = "--as=system:serviceaccount:namespread-system:namespread";
  expect(await hub.kubectl(["auth", "can-i", "--list", "-n", "default", account])).not.toContain(
    "leases",
  );
});

test("under a Lease, standard input serves a second term too", async () => {
  const flags = ["--contexts=m1", "--lease-context=hub", LEASE, SHORT_LEASE];
  const replica = startRun(kubeconfig, "-f", "-", ...flags);
  replica.child.stdin.end(formatManifests([policyFor("piped"), namespace("piped-1")]));
  await replica.logs("Converged");
  hub.freeze();
  await replica.logs("The lease is lost").finally(() => hub.thaw());
  expect(await replica.logs("Converged", 2)).toMatchObject({ copies: 1 });
});

test("with no flag for it two replicas elect one in default, and a clean stop hands over", async () => {
  const admin = hub.kubeconfigFor(hub.tokens.admin);
  const replicas = [startRun(admin, "--hub=hub"), startRun(admin, "--hub=hub")];
  const having = (message) => replicas.filter((replica) => replica.logged(message).length > 0);
  await eventually(() => [having("Leading").length, having("Standing by").length]).toEqual([1, 1]);
  const [[leader], [standby]] = [having("Leading"), having("Standing by")];
  expect(await leader.end("SIGTERM")).toBe(0);
  await standby.logs("Leading");
  expect(await standby.end("SIGTERM")).toBe(0);
  const lease = await hub.kubectl(["get", "lease", "namespread-default", "-o", "json"]);
  expect(JSON.parse(lease).spec).toMatchObject({ leaseTransitions: 1 });
  expect(JSON.parse(lease).spec).not.toHaveProperty("holderIdentity");
});

test("a half-restored hub stays held across a handover, a new term and a restart", async () => {
  const shops = policyFor("held", { ...on("m1"), priority: 10 });
  const all = policy("all", { namespaces: { names: ["held-*"] } });
  const strict = overlay("strict", { namespaces: { names: ["held-*"] }, labels: { a: "b" } });
  await apply(shops, all, strict, namespace("held-1"));
  const first = run(SHORT_LEASE);
  await first.logs("Converged");
  const second = run(SHORT_LEASE);
  await second.logs("Standing by");
  const before = await Promise.all([m1, m2].map(ourWrites));
  const holds = (replica) => {
    const since = replica.lines.length;
    return eventually(() => replica.lines.slice(since).join()).toContain('"code":"hub-refilling"');
  };

  await hub.kubectl(["delete", "crd", "--all"]);
  await install(hub, "crds");
  await hub.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
  await apply(all);
  await eventually(() => first.lines.join()).toContain('"code":"hub-refilling"');
  await Promise.all([holds(second), first.end("SIGTERM")]);

  hub.freeze();
  await second.logs("The lease is lost").finally(() => hub.thaw());
  await holds(second);
  expect(second.logged("Leading").length).toBeGreaterThan(1);

  await second.end("SIGKILL");
  const third = run(SHORT_LEASE);
  await holds(third);
  const ready = async () =>
    (await hub.request("GET", `${OURS}/namespacepolicies/all`)).body.status?.conditions[0];
  await eventually(ready).toMatchObject({
    status: "False",
    reason: "HubRefilling",
    message: expect.stringContaining("kubectl --context hub annotate"),
  });
  await apply(shops);
  await eventually(() => third.lines.join()).toContain("not yet NamespaceOverlay/strict");
  await apply(strict);
  await third.logs("Converged");
  expect(await Promise.all([m1, m2].map(ourWrites))).toEqual(before);
});

test("a burst of changes is logged as converged a few times, and at its end", async () => {
  await apply(policyFor("burst"));
  const replica = run();
  await replica.logs("Converged");
  for (const manifest of namespaces(20, "burst")) await apply(manifest);
  await eventually(() => replica.logged("Converged").at(-1).copies).toBe(40);
  const times = replica.logged("Converged").map(({ time }) => Date.parse(time));
  for (const [index, time] of times.slice(1).entries()) {
    expect(time - times[index]).toBeGreaterThan(4000);
  }
});

test("two parts of a fleet lead at once, each on its own clusters", async () => {
  await apply(policyFor("part"), namespace("part-1"));
  await run("--cluster=m1").logs("Converged");
  expect([await countOn(m1, "part"), await countOn(m2, "part")]).toEqual([1, 0]);
  await run("--cluster=m2").logs("Converged");
  expect(await countOn(m2, "part")).toBe(1);
  expect(await refusals()).toEqual([]);
});

test("the Deployment's arguments reach a member by its Secret, under the opt-in right", async () => {
  await install(hub, "hub-secrets");
  const secret = { namespace: "namespread-system", name: "far" };
  const config = await readFile(m2.kubeconfigFor(tokens.m2), "utf8");
  await apply(
    { apiVersion: "v1", kind: "Secret", metadata: secret, stringData: { kubeconfig: config } },
    member("far", {}, { secretRef: secret }),
    policyFor("secret"),
    namespace("secret-1"),
  );
  const path = "jsonpath={.spec.template.spec.containers[0].args}";
  const printed = await hub.kubectl([
    "get",
    "deploy/namespread",
    "-n",
    secret.namespace,
    "-o",
    path,
  ]);
  const [, ...args] = JSON.parse(printed);
  const replica = startRun(kubeconfig, ...args, "--hub=hub", "--listen=127.0.0.1:0");
  await replica.logs("Converged");
  expect((await replica.get("/readyz")).status).toBe(200);
  expect(await countOn(m2, "secret")).toBe(1);
  expect(await refusals()).toEqual([]);
});

// Last, since it earns refusals.
test("it prunes an empty copy, and only once both opt-in rights are there", async () => {
  const terms = { deletion: "IfEmpty", gracePeriod: "1s" };
  await apply(policyFor("prune", terms), ...namespaces(2, "prune"));
  const replica = run("--owner=pruning", "--prune", "--max-deletions=2", "--resync=2s");
  await replica.logs("Converged");
  await m1.kubectl(["create", "configmap", "precious", "-n", "prune-1"]);
  await apply(policyFor("prune", { ...terms, ...on("m2") }));

  const refused = async () => (await refusals()).map(({ verb }) => verb);
  await eventually(refused).toContain("list");
  await install(m1, "member-contents");
  await eventually(refused).toContain("delete");
  expect(await metadataOn(m1, "prune-0")).not.toHaveProperty("deletionTimestamp");
  await install(m1, "member-delete");
  await eventually(() => metadataOn(m1, "prune-0")).toBeUndefined();
  expect(await metadataOn(m1, "prune-1")).not.toHaveProperty("deletionTimestamp");
  expect(await countOn(m2, "prune")).toBe(2);
});
