import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { customResourceDefinitions } from "namespread";
import {
  Engine,
  hubSource,
  systemClock,
  type EngineOptions,
  type HubSourceOptions,
} from "namespread/adapters";
import { startRealFleet, type RealFleet, type RealFleetOptions } from "namespread/testkit";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, vi } from "vitest";

export interface Stored {
  metadata: { uid: string; labels: Record<string, string>; deletionTimestamp?: string };
  status?: {
    conditions?: { type: string; status: string; reason: string; message: string }[];
    failures?: object[];
  };
}

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
export const OURS = "/apis/namespread.dev/v1alpha1";
export const eventually = <T>(read: () => T) =>
  expect.poll(read, { timeout: 60_000, interval: 50 });
export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export const secret = (namespace: string, name: string, stringData: object, labels = {}) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { namespace, name, labels },
  stringData,
});

/** A clock that the test can put forward, past a wait. */
export function hurriedClock() {
  let skippedMs = 0;
  const timers = new Set<{ at: number; fire: () => void }>();
  const now = () => systemClock.now() + skippedMs;
  return {
    ...systemClock,
    now,
    wallTime: now,
    after(ms: number, task: () => void) {
      const cancel = () => void (clearTimeout(timeout), timers.delete(timer));
      const timer = { at: now() + ms, fire: () => (cancel(), task()) };
      const timeout = setTimeout(timer.fire, Math.ceil(ms));
      timers.add(timer);
      return cancel;
    },
    skip(ms: number) {
      skippedMs += ms;
      // Not those that these set: a task that sets itself again must let promises settle first.
      const due = [...timers].filter(({ at }) => at <= now());
      for (const timer of due) if (timers.has(timer)) timer.fire();
    },
  };
}

export function recorder() {
  const lines: object[] = [];
  const record = (message: string, fields?: object) => lines.push({ message, ...fields });
  return { lines, logger: { debug() {}, info() {}, warn: record, error: record } };
}

export const KINDS_OF_0_1 = ["memberclusters", "namespaceoverlays", "namespacepolicies"];
const rule = (group: string, resources: string[], verbs: string[], resourceNames?: string[]) => ({
  apiGroups: [group],
  resources,
  verbs,
  resourceNames,
});

/** The hub's role as release 0.1.0 shipped it. */
export const ROLE_OF_0_1 = [
  rule("", ["namespaces"], ["list", "watch"]),
  rule("namespread.dev", KINDS_OF_0_1, ["list", "watch"]),
  rule("namespread.dev", ["memberclusters/status", "namespacepolicies/status"], ["patch"]),
  rule(
    "apiextensions.k8s.io",
    ["customresourcedefinitions"],
    ["get"],
    KINDS_OF_0_1.map((plural) => `${plural}.namespread.dev`),
  ),
];

interface Answer {
  status: number;
  body?: unknown;
}

/** A hub and two members for a whole file. Each test's engines are stopped after it. */
export function useRig(fleetOptions: Partial<RealFleetOptions> = {}) {
  let fleet: RealFleet;
  const engines: Engine[] = [];
  beforeAll(async () => {
    fleet = await startRealFleet({
      clusters: ["hub", "m1", "m2"],
      audit: true,
      ...fleetOptions,
    });
  });
  afterEach(() => Promise.all(engines.splice(0).map((engine) => engine.stop())));
  afterAll(() => fleet?.stop());

  const rig = {
    get fleet() {
      return fleet;
    },
    get hub() {
      return fleet.cluster("hub");
    },
    get options() {
      return { context: "hub", kubeconfig: fleet.kubeconfig };
    },
    apply: (...items: object[]) =>
      rig.hub.kubectl(
        ["apply", "-f", "-"],
        JSON.stringify({ apiVersion: "v1", kind: "List", items }),
      ),
    async install(definitions = customResourceDefinitions()) {
      await rig.apply(...definitions);
      await vi.waitUntil(async () => {
        const { body } = await rig.hub.request<{ items: Stored[] }>("GET", CRDS);
        return body.items.every(({ status }) =>
          status?.conditions?.some((it) => it.type === "Established" && it.status === "True"),
        );
      }, 60_000);
    },
    start: async (options: EngineOptions = {}, source: Partial<HubSourceOptions> = {}) => {
      const engine = new Engine({
        source: hubSource({ ...rig.options, ...source }),
        kubeconfig: fleet.kubeconfig,
        pollMs: 300,
        ...options,
      });
      engines.push(engine);
      await engine.start();
      return engine;
    },
    async copy(name: string, cluster: string) {
      const path = `/api/v1/namespaces/${name}`;
      const { status, body } = await fleet.cluster(cluster).request<Stored>("GET", path);
      return status === 200 && !body.metadata.deletionTimestamp ? body.metadata : undefined;
    },
    /** The members that hold a namespace and are not deleting it. */
    holders: async (name: string) => {
      const copies = await Promise.all(
        ["m1", "m2"].map(async (m) => (await rig.copy(name, m)) && m),
      );
      return copies.filter(Boolean);
    },
    /** What namespread has written so far, refused or not. */
    writes: async (...clusters: string[]) => {
      const logs = await Promise.all(clusters.map((name) => fleet.cluster(name).requests()));
      return logs
        .flat()
        .filter(({ user, verb }) => user !== "admin" && !["get", "list", "watch"].includes(verb));
    },
    statusOf: async (path: string) =>
      (await rig.hub.request<Stored>("GET", `${OURS}/${path}`)).body.status,
    readyOf: async (path: string) => (await rig.statusOf(path))?.conditions?.[0],
    waitReady: (object: string) =>
      rig.hub.kubectl(["wait", "--for=condition=Ready", "--timeout=60s", object]),
    /** Installs our CRDs, and deletes their objects. */
    async reset() {
      await rig.install();
      for (const plural of [...KINDS_OF_0_1, "namespacebaselines", "ownersettings"]) {
        await rig.hub.request("DELETE", `${OURS}/${plural}`);
      }
    },
    /** The kubeconfig of a user who has just these rights on the hub. */
    async grant(rules: object[]) {
      const type = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name: "granted" } };
      const apiGroup = "rbac.authorization.k8s.io";
      await rig.apply(
        { ...type, kind: "ClusterRole", rules },
        {
          ...type,
          kind: "ClusterRoleBinding",
          roleRef: { apiGroup, kind: "ClusterRole", name: "granted" },
          subjects: [{ apiGroup, kind: "User", name: "nobody" }],
        },
      );
      return rig.hub.kubeconfigFor(rig.hub.tokens.nobody);
    },
    /** The kubeconfig of a gateway on loopback that passes on the reads that `answer` leaves. */
    async gateway(answer: (url: string) => Answer | undefined) {
      const gateway = createServer(({ url = "" }, response) => {
        void Promise.resolve(answer(url) ?? rig.hub.request("GET", url)).then(({ status, body }) =>
          response.writeHead(status).end(JSON.stringify(body)),
        );
      }).listen(0, "127.0.0.1");
      await once(gateway, "listening");
      onTestFinished(() => void gateway.close());
      const server = `http://127.0.0.1:${(gateway.address() as AddressInfo).port}`;
      const path = `${fleet.kubeconfig}.gateway`;
      const contexts = [{ name: "hub", context: { cluster: "c" } }];
      await writeFile(
        path,
        JSON.stringify({ clusters: [{ name: "c", cluster: { server } }], contexts }),
      );
      return path;
    },
    kubeconfigOf(
      cluster: string,
      user: object = { token: fleet.cluster(cluster).tokens.namespread },
    ) {
      const { server, ca } = fleet.cluster(cluster);
      return JSON.stringify({
        clusters: [{ name: "c", cluster: { server, "certificate-authority-data": btoa(ca) } }],
        users: [{ name: "u", user }],
        contexts: [{ name: "x", context: { cluster: "c", user: "u" } }],
      });
    },
  };
  return rig;
}
