import { startRealFleet } from "namespread/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { KubernetesAdapter, loadKubeconfig } from "../../src/index.ts";
import { clientOf, closing, failure } from "./mocks.ts";

const BARE = { labels: {}, annotations: {} };
const EVENTUALLY = { timeout: 60_000, interval: 200 };
let fleet, cluster, adapter;

beforeAll(async () => {
  fleet = await startRealFleet({ clusters: ["eu"], namespaceController: true, audit: true });
  cluster = fleet.cluster("eu");
  adapter = new KubernetesAdapter((await loadKubeconfig(fleet.kubeconfig)).connect("eu"));
});
afterAll(async () => {
  await adapter?.close();
  await fleet?.stop();
});

const apply = (object) => cluster.kubectl(["apply", "-f", "-"], JSON.stringify(object));
const adapterAs = async (user) =>
  new KubernetesAdapter(
    await clientOf(
      { server: cluster.server, "certificate-authority-data": btoa(cluster.ca) },
      user,
    ),
  );

test("a create is one POST under our name, and a patch touches only its keys", async () => {
  const made = await adapter.create("shop", {
    labels: { a: "1", b: "2" },
    annotations: { n: "日本" },
  });
  const patched = await adapter.patch(made, { labels: { a: null, c: "3" }, annotations: {} });
  expect(patched).toEqual({
    ...made,
    version: expect.any(String),
    labels: { b: "2", c: "3", "kubernetes.io/metadata.name": "shop" },
    annotations: { n: "日本" },
  });
  await vi.waitFor(async () => {
    const ours = (await cluster.requests()).filter(({ name }) => name === "shop");
    expect(ours).toMatchObject([
      { user: "namespread", verb: "create", uri: "/api/v1/namespaces?fieldManager=namespread" },
      { verb: "patch", code: 200 },
    ]);
  }, EVENTUALLY);
  expect(await adapter.get("shop")).toEqual(patched);
  expect(await adapter.get("shop?x#y")).toBeUndefined();
});

test("a write on stale evidence is a conflict, and a patch never creates", async () => {
  const old = await adapter.create("stale", BARE);
  const change = { labels: { a: "1" }, annotations: {} };
  const now = await adapter.patch(old, change);
  expect((await failure(adapter.create("stale", BARE))).kind).toBe("conflict");
  for (const seen of [old, { ...now, uid: "another" }]) {
    expect((await failure(adapter.patch(seen, change))).kind).toBe("conflict");
    expect((await failure(adapter.delete(seen))).kind).toBe("conflict");
  }
  expect((await failure(adapter.patch({ ...now, name: "gone" }, change))).kind).toBe("not-found");
  expect((await failure(adapter.patch(now, { ...BARE, labels: { a: "!" } }))).kind).toBe("invalid");
  expect(await adapter.get("stale")).toEqual(now);
});

test("dry runs change nothing, and pass on the server's warnings", async () => {
  await adapter.create("dry", BARE, { dryRun: true });
  expect(await adapter.get("dry")).toBeUndefined();
  const seen = await adapter.create("dry", BARE);
  await cluster.kubectl(["-n", "dry", "create", "serviceaccount", "default"]);
  await cluster.kubectl(["-n", "dry", "run", "root", "--image=none"]);
  const change = { ...BARE, labels: { "pod-security.kubernetes.io/enforce": "restricted" } };
  await vi.waitFor(async () => {
    const warnings = [];
    await adapter.patch(seen, change, { dryRun: true, onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([
      expect.stringContaining('namespace "dry"'),
      expect.stringMatching(/^root: /),
    ]);
  }, EVENTUALLY);
  await adapter.delete(seen, { dryRun: true });
  expect(await adapter.get("dry")).toEqual(seen);
});

test("a list spans pages, and a watch takes up where it ends", async () => {
  const names = Array.from({ length: 520 }, (_, i) => `page-${i}`);
  for (let i = 0; i < names.length; i += 20) {
    await Promise.all(names.slice(i, i + 20).map((name) => adapter.create(name, BARE)));
  }
  const { items, cursor, clusterId } = await adapter.list();
  expect(items.filter(({ name }) => name.startsWith("page-"))).toHaveLength(520);
  expect(clusterId).toBe((await adapter.get("kube-system")).uid);

  await adapter.delete(await adapter.create("brief", BARE));
  const changes = [];
  for await (const change of adapter.watch(cursor)) {
    if (change.type !== "bookmark") changes.push(change);
    if (change.type === "delete") break;
  }
  expect(changes.map(({ item }) => Boolean(item.terminating)).slice(0, 2)).toEqual([false, true]);
  expect(changes.at(-1)).toMatchObject({ type: "delete", item: { name: "brief" } });
});

test("a stuck deletion shows what holds it up", async () => {
  const seen = await adapter.create("stuck", BARE);
  const metadata = { name: "held", namespace: "stuck", finalizers: ["example.com/hold"] };
  await apply({ apiVersion: "v1", kind: "ConfigMap", metadata });
  await adapter.delete(seen);
  await vi.waitFor(async () => {
    expect((await adapter.get("stuck")).terminating.conditions).toEqual([
      expect.stringContaining("configmaps"),
      expect.stringContaining("example.com/hold"),
    ]);
  }, EVENTUALLY);
});

test("client certificates and impersonated groups get their own rights", async () => {
  const { cert, key } = cluster.clientCertificate;
  const certified = await adapterAs({
    "client-certificate-data": btoa(cert),
    "client-key-data": btoa(key),
  });
  expect(await failure(certified.list())).toMatchObject({
    kind: "denied",
    message: expect.stringContaining('User "certificate-user" cannot list'),
  });
  const token = cluster.tokens.namespread;
  expect((await failure((await adapterAs({ token, as: "zoë" })).list())).message).toContain("zoë");
  const master = await adapterAs({ token, as: "zoë", "as-groups": ["a", "system:masters"] });
  expect(await master.get("default")).toMatchObject({ name: "default" });
});

test("a wrong token is denied every time, though the server then drops the connection", async () => {
  const stranger = await adapterAs({ token: "wrong" });
  for (let i = 0; i < 20; i++) expect((await failure(stranger.list())).kind).toBe("denied");
});

test("contents finds a custom resource once, and no Secret's data", async () => {
  await adapter.create("full", BARE);
  expect(await adapter.contents("full")).toEqual([]);
  const version = (name) => ({
    name,
    served: true,
    storage: name === "v1",
    schema: { openAPIV3Schema: { type: "object" } },
  });
  await apply({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "cats.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { plural: "cats", kind: "Cat" },
      versions: ["v1", "v2"].map(version),
    },
  });
  const metadata = { name: "tom", namespace: "full" };
  await vi.waitFor(
    () => apply({ apiVersion: "example.com/v1", kind: "Cat", metadata }),
    EVENTUALLY,
  );
  await apply({ apiVersion: "v1", kind: "Secret", metadata, stringData: { a: "hunter2" } });
  expect(await adapter.contents("full")).toEqual([
    { group: "", kind: "Secret", name: "tom", version: expect.any(String), ...BARE },
    { group: "example.com", kind: "Cat", name: "tom", version: expect.any(String), ...BARE },
  ]);
  const together = await Promise.all(
    ["full", "shop", "stale"].map((name) => adapter.contents(name)),
  );
  expect(together).toEqual([await adapter.contents("full"), [], []]);
});

test("contents fails for a user who may not list a type", async () => {
  const kubeconfig = await loadKubeconfig(cluster.kubeconfigFor(cluster.tokens.nobody));
  const error = await failure(
    new KubernetesAdapter(closing(kubeconfig.connect("eu"))).contents("default"),
  );
  expect(error).toMatchObject({
    kind: "denied",
    message: expect.stringMatching(/cannot be listed/),
  });
});

test("contents fails while an aggregated API does not answer", async () => {
  const name = "v1.broken.example.com";
  await apply({
    apiVersion: "apiregistration.k8s.io/v1",
    kind: "APIService",
    metadata: { name },
    spec: {
      group: "broken.example.com",
      version: "v1",
      groupPriorityMinimum: 100,
      versionPriority: 100,
      service: { namespace: "default", name: "absent" },
    },
  });
  onTestFinished(() => cluster.kubectl(["delete", "apiservice", name]));
  await vi.waitFor(
    () => expect(adapter.contents("default")).rejects.toThrow(/broken\.example\.com/),
    EVENTUALLY,
  );
});

test("one adapter outlives a frozen, a dead and a restarted server", async () => {
  const { cursor, clusterId } = await adapter.list();
  await adapter.create("last", BARE);
  cluster.freeze();
  expect((await failure(adapter.get("default"))).message).toMatch(/silent/);
  cluster.thaw();
  expect(await adapter.get("default")).toBeDefined();
  await cluster.kill();
  expect((await failure(adapter.get("default"))).kind).toBe("unavailable");
  await cluster.restart();
  expect((await adapter.list()).clusterId).toBe(clusterId);
  expect((await failure(adapter.watch(cursor).next())).kind).toBe("expired");
});
