import { loadInputs } from "namespread";
import { Fleet } from "namespread/adapters";
import {
  assertConverged,
  assertNoWrites,
  assertPlacement,
  simulateFleet,
  VirtualClock,
} from "namespread/testkit";
import { expect, test } from "vitest";

const namespace = (name, labels = {}) => ({
  apiVersion: "v1",
  kind: "Namespace",
  metadata: { name, labels },
});

test("assertPlacement names what is missing and what is stray", () => {
  const fleet = simulateFleet(["a", "b"]);
  for (const cluster of fleet.clusters) cluster.put("shop");
  assertPlacement(fleet, { shop: ["b", "a"], blog: [] });
  expect(() => assertPlacement(fleet, { shop: ["a"], blog: ["a", "b"] })).toThrow(
    "The placement differs:\n  blog: missing from a, b\n  shop: not expected on b",
  );
});

test("a failure on a large fleet stays short", () => {
  const fleet = simulateFleet(100);
  for (const cluster of fleet.clusters) cluster.put("shop");
  expect(() => assertPlacement(fleet, {})).toThrow(/, and 80 more$/);
});

test("assertNoWrites lists the writes, and does not pass on a log that is off", async () => {
  const fleet = simulateFleet(["a"]);
  await fleet.cluster("a").list();
  assertNoWrites(fleet);
  await fleet.cluster("a").create("shop", { labels: { team: "x" } });
  expect(() => assertNoWrites(fleet)).toThrow('create shop on a: ok {"labels":{"team":"x"}}');
  expect(() => assertNoWrites(simulateFleet(["a"], { log: false }))).toThrow(
    "log of a is or was off",
  );
});

test("assertNoWrites does not pass on a log that missed a write, until it is cleared", async () => {
  const cluster = simulateFleet(["a"], { log: false }).cluster("a");
  await cluster.create("shop", {});
  cluster.logging = true;
  expect(() => assertNoWrites(cluster)).toThrow("writes are unknown");
  cluster.clearLog();
  assertNoWrites(cluster);
});

test.each([
  [["a"], { selector: { matchLabels: { env: "prdo" } } }, /shop.*goes nowhere/],
  [["a"], { names: ["a", "typo"] }, "No member matches typo"],
  [[], {}, "There is no member"],
])("assertConverged fails where the members %j miss %j", async (names, clusters, message) => {
  const fleet = simulateFleet(names);
  const inputs = [
    ...fleet.members,
    namespace("shop"),
    {
      apiVersion: "namespread.dev/v1alpha1",
      kind: "NamespacePolicy",
      metadata: { name: "p" },
      spec: { namespaces: { names: ["shop"] }, clusters },
    },
  ];
  await new Fleet({ adapters: fleet.adapters }).apply(inputs);
  expect(() => assertConverged(fleet, inputs)).toThrow(message);
});

test("assertConverged refuses a misspelt setting", () => {
  const check = () =>
    assertConverged(simulateFleet(1), [namespace("shop")], { autoPropogate: true });
  expect(check).toThrow(/autoPropogate.*autoPropagate/);
});

test("assertConverged shows what is missing, drifted or in conflict, past any fault", async () => {
  const fleet = simulateFleet(["a", "b", "c"]);
  const inputs = loadInputs([namespace("shop", { team: "x" })]);
  const settings = { autoPropagate: true };
  await new Fleet({ adapters: fleet.adapters, ...settings }).apply(inputs);
  fleet.inject({ type: "outage" });
  assertConverged(fleet, inputs, settings);

  fleet.cluster("a").remove("shop");
  fleet.cluster("b").put("shop", { labels: { team: "y" } });
  fleet.cluster("c").remove("shop");
  fleet.cluster("c").put("shop");
  expect(() => assertConverged(fleet, inputs, settings)).toThrow(
    /shop on a: needs create.*shop on b: needs update.*team: "y" -> "x".*shop on c: conflict/s,
  );
});

test("assertConverged waits for a due deletion, unless the contents hold it", async () => {
  const clock = new VirtualClock();
  const fleet = simulateFleet(["a"], { clock });
  const settings = { owner: "team", prune: true, autoPropagate: { deletion: "IfEmpty" } };
  const applier = new Fleet({ adapters: fleet.adapters, clock, ...settings });
  const inputs = [namespace("kept")];
  await clock.run(applier.apply([...inputs, namespace("old")]));
  await clock.run(applier.apply(inputs));
  assertConverged(fleet, inputs, settings);

  await clock.advance(601_000);
  expect(() => assertConverged(fleet, inputs, settings)).toThrow("old on a: needs delete");
  fleet.cluster("a").addObject("old", { group: "", kind: "Pod", name: "web" });
  assertConverged(fleet, inputs, settings);
});

test("assertNoWrites names an object, and shows no Secret", async () => {
  const cluster = simulateFleet(["a"]).cluster("a");
  const body = { stringData: { token: "hidden" } };
  await cluster.createObject({ kind: "Secret", namespace: "default", name: "registry", body });
  expect(() => assertNoWrites(cluster)).toThrow(/create Secret default\/registry on a: ok$/);
});

test("assertConverged finds an object that has drifted", async () => {
  const simulated = simulateFleet(["a"]);
  const ours = (kind, spec) => ({
    apiVersion: "namespread.dev/v1alpha1",
    kind,
    metadata: { name: "all" },
    spec,
  });
  const quota = {
    apiVersion: "v1",
    kind: "ResourceQuota",
    metadata: { name: "tenant" },
    spec: { hard: { cpu: "1000m" } },
  };
  const namespaces = { names: ["shop"] };
  const inputs = [
    ...simulated.members,
    { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } },
    ours("NamespacePolicy", { namespaces, clusters: {} }),
    ours("NamespaceBaseline", { namespaces, clusters: {}, objects: [quota] }),
  ];
  await new Fleet({ adapters: simulated.adapters }).apply(inputs);
  assertConverged(simulated, inputs);
  const body = { spec: { hard: { cpu: "2" } } };
  simulated
    .cluster("a")
    .putObject({ kind: "ResourceQuota", namespace: "shop", name: "tenant", body });
  expect(() => assertConverged(simulated, inputs)).toThrow(
    "ResourceQuota shop/tenant on a: needs update",
  );
});
