import {
  adapterContract,
  serveFleet,
  SimulatedCluster,
  simulateFleet,
  VirtualClock,
} from "namespread/testkit";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { API_FACTS } from "./api-facts.ts";
import { connect } from "./support.ts";

const quick = { terminationMs: 20 };
const slow = { terminationMs: 3_600_000 };

const addPodTo = (cluster) => (namespace, name, violates) =>
  cluster.addObject(namespace, { group: "", kind: "Pod", name, violates });

describe("a simulated cluster", () => {
  for (const { name, run } of adapterContract(() => new SimulatedCluster("a", quick)))
    test(name, run);
  for (const [name, check] of Object.entries(API_FACTS)) {
    test(name, () => {
      const cluster = new SimulatedCluster("a", slow);
      return check(cluster, addPodTo(cluster));
    });
  }
});

describe("a served cluster, through the Kubernetes adapter", async () => {
  const clusters = [new SimulatedCluster("quick", quick), new SimulatedCluster("slow", slow)];
  const served = await serveFleet({ clusters });
  afterAll(() => served.close());

  for (const { name, run } of adapterContract(() => connect(served.kubeconfig, "quick")))
    test(name, run);
  for (const [name, check] of Object.entries(API_FACTS)) {
    test(name, async () => {
      const adapter = await connect(served.kubeconfig, "slow");
      onTestFinished(() => adapter.close());
      await check(adapter, addPodTo(clusters[1]));
    });
  }
});

describe("the suite fails an adapter", () => {
  const METHODS = [
    ...["list", "watch"].flatMap((verb) => [verb, `${verb}Objects`]),
    ...["get", "create", "patch", "delete"].flatMap((verb) => [verb, `${verb}Object`]),
    "contents",
  ];

  function flawed(flaw) {
    const cluster = simulateFleet(1, { clock: new VirtualClock() }).cluster("cluster-1");
    const sound = METHODS.map((method) => [method, cluster[method].bind(cluster)]);
    return { ...Object.fromEntries(sound), supportsDryRun: true, ...flaw(cluster) };
  }

  const bare = (item) => ({ ...item, annotations: {} });
  const listing = (alter) => (cluster) => ({
    async list() {
      const listed = await cluster.list();
      return { ...listed, items: listed.items.flatMap(alter) };
    },
  });
  const watching = (alter) => (cluster) => ({
    async *watch(...args) {
      for await (const change of cluster.watch(...args)) yield alter(change);
    },
  });

  test.each([
    [
      "whose delete checks first and deletes later",
      "a patch and a delete",
      (cluster) => ({
        async delete(seen) {
          await cluster.delete(seen, { dryRun: true });
          cluster.terminate(seen.name);
        },
      }),
    ],
    ["whose list drops annotations", "list shows each", listing(bare)],
    [
      "whose list omits terminating namespaces",
      "terminating or gone",
      listing((item) => (item.terminating ? [] : item)),
    ],
    [
      "whose get hides terminating namespaces",
      "terminating or gone",
      (cluster) => ({
        get: (name) => cluster.get(name).then((item) => (item?.terminating ? undefined : item)),
      }),
    ],
    [
      "whose watch drops annotations",
      "the changes after a listing",
      watching((change) => ({ ...change, item: bare(change.item) })),
    ],
    [
      "whose watch goes straight to the delete",
      "when a deletion begins",
      watching((change) => (change.item.terminating ? { ...change, type: "delete" } : change)),
    ],
    [
      "whose version follows the labels alone",
      "changes the version",
      (cluster) => ({
        async patch({ name }, keys) {
          const patched = await cluster.patch({ name }, keys);
          return { ...patched, version: JSON.stringify(patched.labels) };
        },
      }),
    ],
    [
      "whose patch has no precondition",
      "patch fails with conflict on a stale version",
      (cluster) => ({ patch: ({ name }, ...rest) => cluster.patch({ name }, ...rest) }),
    ],
    [
      "whose delete ignores the UID",
      "delete fails with conflict on another UID",
      (cluster) => ({
        delete: ({ name, version }, options) => cluster.delete({ name, version }, options),
      }),
    ],
    [
      "whose delete ignores the version",
      "delete fails with conflict on a stale version",
      (cluster) => ({ delete: ({ name, uid }, options) => cluster.delete({ name, uid }, options) }),
    ],
    [
      "whose patch creates",
      "never creates",
      (cluster) => ({ patch: async ({ name }, keys) => cluster.put(name, keys) }),
    ],
    [
      "whose create overwrites",
      "where the name is taken",
      (cluster) => ({ create: async (name, keys) => cluster.put(name, keys) }),
    ],
    [
      "that checks first and writes later",
      "several patches",
      (cluster) => ({
        async patch(seen, keys) {
          await cluster.patch(seen, keys, { dryRun: true });
          return cluster.put(seen.name, keys);
        },
      }),
    ],
    [
      "that throws errors of its own",
      "where the name is taken",
      (cluster) => ({
        create: (...args) => cluster.create(...args).catch(() => Promise.reject(new Error("409"))),
      }),
    ],
    ["that ignores the signal", "an aborted call", (cluster) => ({ list: () => cluster.list() })],
    [
      "whose dry run deletes",
      "changes nothing",
      (cluster) => ({ delete: (seen) => cluster.delete(seen) }),
    ],
    [
      "whose watch ignores the cursor",
      "the changes after a listing",
      (cluster) => ({ watch: (_, options) => cluster.watch("4", options) }),
    ],
    [
      "that lists objects without the label",
      "only those with the label",
      (cluster) => ({ listObjects: async (kind) => ({ items: cluster.objectsOfKind(kind) }) }),
    ],
    [
      "whose deleteObject ignores the version",
      "conflicts on a stale version",
      (cluster) => ({
        deleteObject: (seen) => cluster.deleteObject({ ...seen, version: undefined }),
      }),
    ],
    [
      "whose patchObject ignores the UID",
      "conflicts on another UID",
      (cluster) => ({
        patchObject: (seen, patch) => cluster.patchObject({ ...seen, uid: undefined }, patch),
      }),
    ],
    [
      "whose contents leaves out the object at which it stops",
      "stopAt",
      (cluster) => ({
        contents: async (name, { stopAt }) => cluster.objects(name).filter((each) => !stopAt(each)),
      }),
    ],
    ["that has only some methods for objects", "each kind", () => ({ patchObject: undefined })],
  ])("%s", async (_, promise, flaw) => {
    const checkOf = (create) => adapterContract(create).find(({ name }) => name.includes(promise));
    await checkOf(() => flawed(() => ({}))).run();
    await expect(checkOf(() => flawed(flaw)).run()).rejects.toMatchObject({
      code: "ERR_ASSERTION",
    });
  });

  test("that never answers", async () => {
    const stuck = () => flawed(() => ({ get: () => new Promise(() => {}) }));
    const [first] = adapterContract(stuck, { timeoutMs: 20 });
    await expect(first.run()).rejects.toThrow("took over 20 ms");
  });
});
