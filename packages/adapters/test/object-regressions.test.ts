import { Engine } from "namespread/adapters";
import { simulateFleet, VirtualClock } from "namespread/testkit";
import { expect, onTestFinished, test } from "vitest";
import { member, namespace, outcomes, policy } from "../../core/test/builders.ts";
import { baseline } from "./rollout-fixtures.ts";

const MINUTE = 60_000;
const apiGroup = "rbac.authorization.k8s.io";

const config = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "config" } };
const deny = {
  apiVersion: "networking.k8s.io/v1",
  kind: "NetworkPolicy",
  metadata: { name: "deny" },
  spec: { podSelector: {}, policyTypes: ["Ingress"] },
};
const binding = {
  apiVersion: `${apiGroup}/v1`,
  kind: "RoleBinding",
  metadata: { name: "team" },
  roleRef: { apiGroup, kind: "ClusterRole", name: "view" },
  subjects: [{ apiGroup, kind: "User", name: "ann" }],
};
const CANARY_FIRST = { stages: [{ name: "canary", clusters: { names: ["a"] }, wait: "30m" }] };
const BOTH = [member("a"), member("b"), policy("all")];

async function running(options = {}) {
  const clock = new VirtualClock({ start: 0 });
  const fleet = simulateFleet(["a", "b"], { clock });
  const engine = new Engine({ clock, adapters: fleet.adapters, prune: true, ...options });
  await engine.start();
  onTestFinished(() => clock.run(engine.stop()));
  const set = async (inputs: object[], thenMs = 1000) => {
    await engine.setInputs(inputs);
    await clock.advance(thenMs);
  };
  const holders = ({ kind }) =>
    fleet.clusters.filter((it) => it.objectsOfKind(kind).length > 0).map(({ name }) => name);
  return { clock, engine, set, holders, a: fleet.cluster("a"), b: fleet.cluster("b") };
}

test("the default owner prunes no object", async () => {
  const { set, holders } = await running();
  await set([...BOTH, namespace("shop"), baseline([deny])]);
  await set([...BOTH, namespace("shop")], MINUTE);
  expect(holders(deny)).toEqual(["a", "b"]);
});

test("the removal of a guardrail goes through the stages", async () => {
  const { clock, set, holders } = await running({ owner: "test", rollout: CANARY_FIRST });
  await set([...BOTH, namespace("shop"), baseline([deny])], 60 * MINUTE);
  await set([...BOTH, namespace("shop")], 29 * MINUTE);
  expect(holders(deny)).toEqual(["b"]);
  await clock.advance(2 * MINUTE);
  expect(holders(deny)).toEqual([]);
});

test("a binding is not put back while a rollout keeps a guardrail from being shut", async () => {
  const { clock, set, holders, b } = await running({ owner: "test", rollout: CANARY_FIRST });
  await set([...BOTH, namespace("shop"), baseline([deny, binding])]);
  await set([...BOTH, namespace("shop", { tier: "2" }), baseline([deny, binding])]);
  const body = { spec: { ingress: [{}] } };
  b.putObject({ kind: "NetworkPolicy", namespace: "shop", name: "deny", body });
  b.removeObject("shop", { kind: "RoleBinding", name: "team" });
  await clock.advance(MINUTE);
  expect(holders(binding)).toEqual(["a"]);
  await clock.advance(30 * MINUTE);
  expect(holders(binding)).toEqual(["a", "b"]);
});

test("a paused copy without its objects is not ready, though its marks are incomplete too", async () => {
  const { engine, set, a } = await running({ owner: "test" });
  const inputs = [policy("all"), namespace("shop"), baseline([config])];
  await set([member("a"), ...inputs]);
  const paused = member("a", {}, { paused: true, taints: [{ key: "full", effect: "NoSchedule" }] });
  await set([paused, ...inputs]);
  a.removeObject("shop", { kind: "ConfigMap", name: "config" });
  await set([paused, ...inputs]);
  expect(outcomes({ entries: engine.entries() })["shop@a"]).toContain("paused");
});

test("no object is removed from a frozen namespace, though it has drifted", async () => {
  let source;
  const run = (sink, { signal }) => {
    source = sink;
    return new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
  };
  const { clock, set, holders, a } = await running({ owner: "test", source: { run } });
  const inputs = [member("a"), policy("all"), namespace("shop", { tier: "1" })];
  void source.setInputs([]);
  await set([...inputs, baseline([binding])]);
  source.markIncomplete(new Error("It is cut off."));
  await set(inputs);
  await source.setInputs([policy("broken", { mistake: true })]);
  await clock.advance(1000);
  a.put("shop", { labels: { tier: "drifted" } });
  await clock.advance(MINUTE);
  expect(a.namespace("shop")?.labels.tier).toBe("1");
  expect(holders(binding)).toContain("a");
});

test("a binding that appears after its kind has left the marks is removed", async () => {
  const { clock, set, holders, a } = await running({ owner: "test" });
  await set([...BOTH, namespace("shop"), baseline([binding])]);
  const late = a.object({ kind: "RoleBinding", namespace: "shop", name: "team" })!;
  await set([...BOTH, namespace("shop")]);
  a.putObject(late);
  await clock.advance(1000);
  expect(holders(binding)).toEqual([]);
});

test("a conflict ends when its namespace expires", async () => {
  const { clock, engine, set, a } = await running({ owner: "test" });
  a.put("shop");
  const expiring = namespace("shop", {}, { "namespread.dev/expires": "1970-01-01T00:01:00Z" });
  await set([member("a"), policy("all"), expiring]);
  expect(engine.status().copies.conflict).toBe(1);
  await clock.advance(MINUTE);
  expect(engine.status().converged).toBe(true);
});
