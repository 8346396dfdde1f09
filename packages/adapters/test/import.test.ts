import { formatManifests, parseInputs } from "namespread";
import { expect, test } from "vitest";
import { namespace, outcomes, overlay, policy } from "../../core/test/builders.ts";
import { handMadeCopies } from "./hand-made.ts";
import { simulation } from "./simulation.ts";

const CLUSTERS = ["a", "b", "c", "d", "e", "f", "g", "h"];
const keysOf = (sim) =>
  sim.clusters
    .flatMap((cluster) => cluster.names().map((name) => cluster.namespace(name)))
    .map(({ name, labels, annotations }) => ({ name, labels, annotations }));

test("800 irregular namespaces are adopted as they are, and released without a trace", async () => {
  const { sim, importFleet, plan, apply, release } = simulation(CLUSTERS);
  const copies = handMadeCopies(800, CLUSTERS);
  for (const { cluster, name, ...keys } of copies) sim.cluster(cluster).put(name, keys);
  const before = keysOf(sim);

  const { ok, manifests, diagnostics } = await importFleet();
  expect([ok, diagnostics]).toEqual([true, []]);
  expect(manifests.length - 800).toBeLessThan(150);
  const inputs = parseInputs(formatManifests(manifests));
  const { entries } = await plan(inputs);
  expect(entries).toHaveLength(copies.length);
  expect(entries.filter(({ action, changes }) => action !== "adopt" || changes.length > 0)).toEqual(
    [],
  );
  const labels = (list, name) =>
    Object.fromEntries(list.map((copy) => [`${copy[name]}@${copy.cluster}`, copy.labels]));
  expect(labels(entries, "namespace")).toEqual(labels(copies, "name"));

  expect((await apply(inputs)).ok).toBe(true);
  expect((await release({ all: true })).ok).toBe(true);
  expect(keysOf(sim)).toEqual(before);
});

test("what is not ours to take is named, and is never written", async () => {
  const { a, b, importFleet, plan, apply } = simulation();
  await apply([namespace("theirs"), policy("p")], { owner: "them" });
  a.put("argo", { annotations: { "argocd.argoproj.io/tracking-id": "app" } });
  b.put("argo");
  a.put("going");
  a.terminate("going");
  const { manifests, diagnostics } = await importFleet();
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^argo on a is tracked by Argo CD/),
    expect.stringMatching(/^going on a is left out/),
    expect.stringMatching(/^theirs on a, b is left out.*"them"/),
  ]);
  expect(outcomes(await plan(manifests))).toEqual({
    "argo@a": "none present",
    "argo@b": "adopt adoptable",
  });
});

test("text that an overlay would take for a reference is left as it stands", async () => {
  const { a, b, importFleet, plan } = simulation();
  a.put("x", { annotations: { script: "echo $(cluster.name)" } });
  b.put("x");
  const { manifests, diagnostics } = await importFleet();
  expect(diagnostics).toMatchObject([{ code: "key-left-out" }]);
  expect((await plan(manifests)).entries).toMatchObject([
    { action: "adopt", changes: [] },
    { action: "adopt", changes: [] },
  ]);
});

test("a cluster-local key that we wrote is kept", async () => {
  const { importFleet, plan, apply } = simulation();
  await apply([
    namespace("x"),
    policy("p"),
    overlay("o", { annotations: { "field.cattle.io/projectId": "c:p" } }),
  ]);
  expect((await plan((await importFleet()).manifests)).entries).toMatchObject([
    { changes: [] },
    { changes: [] },
  ]);
});

test("a namespace that the owner already has is named", async () => {
  const { importFleet, apply } = simulation();
  await apply([namespace("x"), policy("p")]);
  expect((await importFleet()).diagnostics).toMatchObject([
    { severity: "warning", code: "already-owned", namespace: "x" },
  ]);
});

test("an unread cluster makes the import fail", async () => {
  const { b, importFleet } = simulation();
  b.inject({ type: "forbidden" });
  expect(await importFleet()).toMatchObject({
    ok: false,
    diagnostics: [{ code: "cluster-unread", cluster: "b" }],
  });
});
