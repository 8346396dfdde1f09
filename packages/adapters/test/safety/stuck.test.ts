import { expect, test } from "vitest";
import { namespace, outcomes, policy } from "../../../core/test/builders.ts";
import { marksOf, MINUTE, simulation } from "../simulation.ts";

const ENFORCE = "pod-security.kubernetes.io/enforce";
const group = "rbac.authorization.k8s.io";
const binding = {
  apiVersion: `${group}/v1`,
  kind: "RoleBinding",
  metadata: { name: "team" },
  roleRef: { apiGroup: group, kind: "ClusterRole", name: "edit" },
  subjects: [{ apiGroup: group, kind: "Group", name: "team" }],
};
const baseline = (...objects) => ({ ...policy("b", { objects }), kind: "NamespaceBaseline" });

test("a refused Pod Security dry run does not keep access from being revoked", async () => {
  const { a, apply } = simulation(["a"], { rollout: { onWarning: "Hold" } });
  await apply([namespace("x"), policy("p"), baseline(binding)]);
  a.inject({ type: "admission", operations: ["patch"] });
  const report = await apply([namespace("x", { [ENFORCE]: "restricted" }), policy("p")]);
  expect([report.ok, a.objectsOfKind("RoleBinding")]).toEqual([false, []]);
});

test("a copy that is wanted again ends its grace period although its baseline is blocked", async () => {
  const { a, apply } = simulation(["a"], { owner: "team", prune: true });
  const rest = [namespace("keep"), policy("p", { deletion: "Always" })];
  await apply([namespace("x"), ...rest]);
  await apply(rest);
  const data = { key: "$(namespace.labels.missing)" };
  const blocked = baseline({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "c" }, data });
  await apply([namespace("x", { tier: "gold" }), ...rest, blocked]);
  expect(marksOf(a.namespace("x")).unwanted).toBeUndefined();
});

test("a release that a webhook undoes is reported, and not repeated", async () => {
  const { a, apply, release } = simulation(["a"]);
  await apply([namespace("x"), policy("p")]);
  const { labels, annotations } = a.namespace("x");
  a.inject({ type: "rewrite", labels, annotations });
  a.clearLog();
  expect((await release(["x"])).entries).toMatchObject([{ reason: "contested" }]);
  expect(a.writes).toHaveLength(1);
});

test("patienceMs counts also where no member had answered by then", async () => {
  const { clock, a, b, apply } = simulation(["a", "b"], { autoPropagate: true });
  a.inject({ type: "latency", ms: 3000 });
  b.list = () => new Promise(() => {});
  const start = clock.now();
  const report = await apply([namespace("x")], { patienceMs: 1000 });
  expect(outcomes(report)["x@a"]).toBe("none awaiting-members");
  expect(clock.now() - start).toBeLessThan(MINUTE);
});
