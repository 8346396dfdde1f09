/** What a hub's source sends to its sink, and what one read of a hub returns. */

import { customResourceDefinitions } from "namespread";
import { hubSource, readHub } from "namespread/adapters";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { namespace, namespaces, policy } from "../../../core/test/builders.ts";
import {
  eventually,
  hurriedClock,
  OURS,
  pause,
  recorder,
  ROLE_OF_0_1,
  secret,
  useRig,
} from "./rig.ts";

const rig = useRig({ clusters: ["hub"] });
const { apply } = rig;

const idOf = ({ kind, metadata }) =>
  [kind, metadata.namespace, metadata.name].filter(Boolean).join("/");

/** Runs a source into a sink that keeps the objects by `Kind/namespace/name`. */
function follow(options = {}, memory = { text: undefined }) {
  const clock = hurriedClock();
  const state = { objects: new Map(), error: undefined, isComplete: false, onTick: () => {} };
  const changed = async () => queueMicrotask(state.onTick);
  const sink = {
    setInputs(objects) {
      const byId = new Map(objects.map((object) => [idOf(object), object]));
      Object.assign(state, { objects: byId, error: undefined, isComplete: true });
      return changed();
    },
    put: (object) => (state.objects.set(idOf(object), object), changed()),
    delete: (object) => (state.objects.delete(idOf(object)), changed()),
    markIncomplete: (error) => void Object.assign(state, { error, isComplete: false }),
  };
  const controller = new AbortController();
  const context = { clock, memory, signal: controller.signal, pollMs: 300, ...recorder() };
  const source = hubSource({ ...rig.options, status: false, events: false, ...options });
  const done = source.run(sink, context);
  const stop = () => (controller.abort(), done);
  onTestFinished(stop);
  const has = (id: string) => state.objects.has(id);
  return Object.assign(state, {
    clock,
    stop,
    has,
    complete: () => eventually(() => state.isComplete).toBe(true),
  });
}

/** Returns how to get the requests that namespread has made since. */
async function audit() {
  const ours = async () => (await rig.hub.requests()).filter(({ user }) => user !== "admin");
  const { length } = await ours();
  return async () => (await ours()).slice(length);
}

const baseline = (...include: object[]) => ({
  ...policy("b", { include }),
  kind: "NamespaceBaseline",
});
const RBAC = "rbac.authorization.k8s.io";
const BINDINGS = { apiVersion: `${RBAC}/v1`, kind: "RoleBinding" };
const QUOTAS = { apiVersion: "v1", kind: "ResourceQuota" };
const REGISTRY = {
  apiVersion: "v1",
  kind: "Secret",
  names: ["registry"],
  fromNamespace: "platform",
};

const binding = (home: string, ...users: string[]) => ({
  ...BINDINGS,
  metadata: { namespace: home, name: "team" },
  roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "edit" },
  subjects: users.map((name) => ({ apiGroup: RBAC, kind: "User", name })),
});
const quota = (home: string) => ({
  ...QUOTAS,
  metadata: { namespace: home, name: "small" },
  spec: { hard: { pods: "5" } },
});
const removeBaseline = () => rig.hub.request("DELETE", `${OURS}/namespacebaselines/b`);
const NEW_KINDS = ["namespacebaselines", "ownersettings"];

test("a hub with the CRDs and role of 0.1.0 works, until it serves a kind that is forbidden", async () => {
  await rig.install(
    customResourceDefinitions().filter(({ spec }) => !NEW_KINDS.includes(spec.names.plural)),
  );
  const kubeconfig = await rig.grant(ROLE_OF_0_1);
  expect((await readHub({ context: "hub", kubeconfig })).baselines).toEqual([]);
  const hub = follow({ kubeconfig });
  await hub.complete();
  const requests = await audit();
  await apply(namespace("old"));
  await eventually(() => hub.has("Namespace/old")).toBe(true);
  expect((await requests()).filter(({ code }) => code >= 400)).toEqual([]);

  await rig.install();
  await eventually(() => hub.error).toMatchObject({ kind: "denied" });
  await expect(readHub({ context: "hub", kubeconfig })).rejects.toMatchObject({ kind: "denied" });
});

test("a kind that was served and disappears is not taken for an empty one", async () => {
  const hub = follow();
  await hub.complete();
  await rig.hub.kubectl(["delete", "crd", "ownersettings.namespread.dev"]);
  await apply(namespace("after-the-crd"));
  await eventually(() => hub.error?.diagnostics).toMatchObject([{ code: "hub-not-installed" }]);
  await rig.install();
  await hub.complete();
});

describe("a new namespace", () => {
  test("is too new for one read by the hub's clock, whatever ours says", async () => {
    await apply(namespace("fresh"));
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
    onTestFinished(() => void vi.useRealTimers());
    const read = async () =>
      (await readHub(rig.options)).namespaces.find(({ name }) => name === "fresh");
    expect(await read()).toMatchObject({ tooNew: true });
    expect(await read()).not.toHaveProperty("createdSinceStart");
  });

  test("is too new until the rules have been read 10 s later, with a few reads for hundreds", async () => {
    await apply(namespace("listed"));
    const hub = follow();
    await hub.complete();
    const stateOf = (name: string) => hub.objects.get(`Namespace/${name}`)?.hubState;
    expect(stateOf("listed")).toEqual({ tooNew: true });
    const burst = namespaces(200, "burst");
    await Promise.all(burst.map((each) => rig.hub.request("POST", "/api/v1/namespaces", each)));
    const states = () => burst.map(({ metadata }) => stateOf(metadata.name));
    await eventually(states).toEqual(burst.map(() => ({ tooNew: true, createdSinceStart: true })));

    const requests = await audit();
    rig.hub.freeze();
    hub.clock.skip(11_000);
    await pause(300).finally(() => rig.hub.thaw());
    expect(stateOf("burst-0")).toHaveProperty("tooNew");
    await eventually(states).toEqual(burst.map(() => ({ createdSinceStart: true })));
    expect(stateOf("listed")).toEqual({});
    const reads = (await requests()).filter(({ resource }) => resource === "namespacepolicies");
    expect(reads.length).toBeLessThanOrEqual(2);
  });
});

describe("included objects", () => {
  test("come with their baseline, and only the kinds and Secrets that it names are read", async () => {
    await apply(namespace("platform"), namespace("shop"));
    await apply(
      binding("shop", "ann", "bob"),
      secret("platform", "registry", { token: "one" }),
      secret("platform", "unrelated", { token: "private" }),
      secret("shop", "registry", { token: "private" }),
    );
    const requests = await audit();
    const hub = follow();
    await hub.complete();
    const included = ["RoleBinding/shop/team", "Secret/platform/registry"];
    const seen = new Set<string>();
    hub.onTick = () => seen.add(["NamespaceBaseline/b", ...included].map(hub.has).join());
    await apply(baseline(BINDINGS, REGISTRY));
    await eventually(() => hub.has("NamespaceBaseline/b")).toBe(true);
    expect([...seen].filter((each) => each.startsWith("true"))).toEqual(["true,true,true"]);
    expect([...hub.objects.keys()].filter((id) => id.startsWith("Secret"))).toEqual([included[1]]);

    await pause(300);
    const since = await audit();
    await apply(binding("shop", "ann"), secret("platform", "registry", { token: "two" }));
    await eventually(() => hub.objects.get(included[0]).subjects).toHaveLength(1);
    await eventually(() => hub.objects.get(included[1]).data).toEqual({ token: btoa("two") });
    expect(await since()).toEqual([]);
    const reads = (await requests()).filter(({ uri }) => /secrets|rolebindings|quotas/.test(uri));
    expect(
      reads.map(({ verb, resource, name }) => `${verb} ${resource} ${name ?? ""}`).sort(),
    ).toEqual([
      "list rolebindings ",
      "list secrets registry",
      "watch rolebindings ",
      "watch secrets registry",
    ]);

    const inputs = await readHub(rig.options);
    const shop = inputs.namespaces.find(({ name }) => name === "shop");
    expect(shop?.objects).toMatchObject([{ kind: "RoleBinding", name: "team" }]);
    expect(inputs.baselines[0]?.include[1]?.sources).toMatchObject([{ name: "registry" }]);

    await apply(baseline(REGISTRY));
    await eventually(() => included.map(hub.has)).toEqual([false, true]);
  });

  test("that cannot be read make the inputs incomplete", async () => {
    await apply(baseline(QUOTAS));
    const all = {
      apiGroups: ["namespread.dev", "apiextensions.k8s.io"],
      resources: ["*"],
      verbs: ["*"],
    };
    const kubeconfig = await rig.grant([...ROLE_OF_0_1, all]);
    await expect(readHub({ context: "hub", kubeconfig })).rejects.toThrow("resourcequotas");
    const hub = follow({ kubeconfig });
    await eventually(() => hub.error?.message).toContain("resourcequotas");
    expect(hub.objects.size).toBe(0);
    await apply(baseline());
    await hub.complete();
  });

  test("declare no member, though a tenant labels its Secret as an Argo CD cluster", async () => {
    const cluster = { name: "mine", server: "https://127.0.0.1:1", config: '{"bearerToken":"t"}' };
    await apply(
      baseline({ apiVersion: "v1", kind: "Secret", names: ["own"] }),
      secret("shop", "own", cluster, { "argocd.argoproj.io/secret-type": "cluster" }),
    );
    expect(await readHub(rig.options)).toMatchObject({ members: [], invalid: [] });
  });

  test("stay while their namespace is being emptied, except bindings", async () => {
    await apply(namespace("ending"));
    await apply(baseline(QUOTAS, BINDINGS), quota("ending"), binding("ending", "ann"));
    const hub = follow();
    await hub.complete();
    const ids = ["Namespace/ending", "ResourceQuota/ending/small", "RoleBinding/ending/team"];
    const { body } = await rig.hub.request<object>("DELETE", "/api/v1/namespaces/ending");
    await rig.hub.kubectl(["delete", "-n", "ending", "quota/small", "rolebinding/team"]);
    await eventually(() => ids.map(hub.has)).toEqual([true, true, false]);
    await rig.hub.request("PUT", "/api/v1/namespaces/ending/finalize", { ...body, spec: {} });
    await eventually(() => ids.map(hub.has)).toEqual([false, false, false]);
  });
});

test("a deleted baseline stays for 10 s, so that replacing it removes nothing", async () => {
  await apply(baseline(BINDINGS));
  const hub = follow();
  await hub.complete();
  const present = new Set<boolean>();
  hub.onTick = () =>
    present.add(hub.has("NamespaceBaseline/b") && hub.has("RoleBinding/shop/team"));
  const sync = async (name: string) => {
    await apply(namespace(name));
    await eventually(() => hub.has(`Namespace/${name}`)).toBe(true);
  };
  await removeBaseline();
  await sync("while-deleted");
  await apply(baseline(BINDINGS));
  await sync("once-replaced");
  hub.clock.skip(11_000);
  await sync("much-later");
  expect([...present]).toEqual([true]);

  await removeBaseline();
  await sync("deleted-again");
  hub.clock.skip(10_000);
  await eventually(() => hub.has("NamespaceBaseline/b")).toBe(false);
});

test("one read that can see the Lease holds during a restore, with the memory of 0.1.0", async () => {
  await apply(policy("narrow"), policy("wide"), namespace("namespread-system"));
  const crd = await rig.hub.kubectl(["get", "crd", "namespacepolicies.namespread.dev", "-o=json"]);
  const record = { uids: [JSON.parse(crd).metadata.uid], count: 2, names: ["narrow", "wide"] };
  const memory = { text: JSON.stringify({ "namespacepolicies.namespread.dev": record }) };
  await apply({
    apiVersion: "coordination.k8s.io/v1",
    kind: "Lease",
    metadata: {
      namespace: "namespread-system",
      name: "namespread-a",
      annotations: { "namespread.dev/memory": memory.text },
    },
  });
  const hub = follow({}, memory);
  await hub.complete();
  await hub.stop();
  const saved = JSON.parse(memory.text);
  expect(saved["namespacepolicies.namespread.dev"]).toEqual(record);
  expect(Object.keys(saved["ownersettings.namespread.dev"])).toEqual(Object.keys(record));

  await rig.hub.kubectl(["delete", "crd", "namespacepolicies.namespread.dev"]);
  await rig.install();
  await apply(policy("wide"));
  const read = (lease: object, options = {}) => readHub({ ...rig.options, lease, ...options });
  const lease = { name: "namespread-a" };
  await expect(read(lease)).rejects.toMatchObject({
    diagnostics: [{ code: "hub-refilling", message: expect.stringContaining("Policy/narrow") }],
  });
  expect((await read({ name: "no-such-lease" })).policies).toHaveLength(1);
  const forbidden = rig.hub.kubeconfigFor(rig.hub.tokens.nobody);
  expect((await read(lease, { kubeconfig: forbidden })).policies).toHaveLength(1);
  const gateway = await rig.gateway((url) =>
    url.includes("leases") ? { status: 404 } : undefined,
  );
  await expect(read(lease, { kubeconfig: gateway })).rejects.toMatchObject({ kind: "unavailable" });
  await apply(policy("narrow"));
  expect((await read(lease)).policies).toHaveLength(2);
});
