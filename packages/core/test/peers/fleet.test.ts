import { describe, expect, test } from "vitest";
import { loadInputs } from "../../src/index.ts";
import { member, namespace, on, outcomes, policy } from "../builders.ts";
import {
  argoCluster,
  copies,
  errors,
  holding,
  labelsByCluster,
  object,
  planOf,
  standing,
  warnings,
  whyOn,
} from "./helpers.ts";

const AUTO = { autoPropagate: true };
const ALL = { clusterSelector: {} };
const env = (value) => ({ clusterSelector: { matchLabels: { env: value } } });

const fleetObject = (kind, name, rest, metadata = {}) =>
  object("fleet.cattle.io/v1alpha1", kind, { name, namespace: "fleet-default", ...metadata }, rest);
const cluster = (name, labels, metadata) =>
  fleetObject("Cluster", name, {}, { labels, ...metadata });
const group = (name, selector, labels) =>
  fleetObject("ClusterGroup", name, { spec: { selector } }, { labels });
const bundle = (spec, name = "b", metadata = {}) =>
  fleetObject(
    "Bundle",
    name,
    { spec: { defaultNamespace: "shop", targets: [ALL], ...spec } },
    metadata,
  );

const fleet = [
  cluster("a", { env: "prod", "management.cattle.io/cluster-display-name": "first" }),
  cluster("b", { env: "dev" }),
  cluster("far", { env: "prod" }, { namespace: "other" }),
  group("default", env("dev").clusterSelector),
  group("live", env("prod").clusterSelector, { stage: "live" }),
  group("empty"),
];
const clustersOf = (spec, ...more) =>
  Object.keys(labelsByCluster([...fleet, bundle(spec), ...more], AUTO));

describe("targets", () => {
  test.each([
    [[ALL], ["a", "b"]],
    [[], []],
    [[{ name: "no criteria", clusterSelector: null }], []],
    [
      [{ clusterName: "first" }, env("dev")],
      ["a", "b"],
    ],
    [[{ clusterName: "a", ...env("dev") }], []],
    [[{ clusterName: "far" }, { clusterName: "*" }], []],
    [[{ clusterGroup: "live" }], ["a"]],
    [[{ clusterGroup: "empty" }, { clusterGroup: "absent" }], []],
    [[{ clusterGroupSelector: {} }], ["a", "b"]],
    [[{ clusterGroup: "default", clusterGroupSelector: { matchLabels: { stage: "live" } } }], []],
    [[{ clusterName: "first", doNotDeploy: true }, { clusterName: "a" }, ALL], ["b"]],
    [
      [ALL, { clusterName: "a", doNotDeploy: true }],
      ["a", "b"],
    ],
  ])("%j deploy to %j, and nothing spreads further", (targets, expected) => {
    expect(clustersOf({ targets })).toEqual(expected);
  });

  test("a missing group is reported", () => {
    expect(warnings([cluster("a"), bundle({ targets: [{ clusterGroup: "default" }] })])).toContain(
      "missing-dependency spec.targets",
    );
  });

  test("a bundle without targets is reported, and its namespace does not spread", () => {
    const objects = [...fleet, namespace("shop"), bundle({ targets: undefined })];
    expect(copies(objects, AUTO)).toEqual([]);
    expect(warnings(objects)).toContain("ineffective-field spec.targets");
  });

  test("only its position makes a target a customization", () => {
    expect(clustersOf({ targets: [{ ...ALL, source: "customization" }] })).toEqual(["a", "b"]);
  });

  const others = [
    member("m"),
    argoCluster("argo"),
    object("cluster.karmada.io/v1alpha1", "Cluster", "karmada"),
    object("cluster.x-k8s.io/v1beta1", "Cluster", "capi"),
    object("multicluster.x-k8s.io/v1alpha1", "ClusterProfile", "profile"),
  ];

  test.each([ALL, { clusterGroup: "all" }])(
    "%j reaches Fleet's clusters, or else ours, and never another tool's",
    (target) => {
      const objects = [...others, group("all", {}), bundle({ targets: [target] })];
      expect(copies([...objects, cluster("a")])).toEqual(["shop@a"]);
      expect(copies(objects, holding({ m: [], context: [] }))).toEqual(["shop@context", "shop@m"]);
      const leaving = cluster("a", {}, { deletionTimestamp: "2026-01-01T00:00:00Z" });
      expect(copies([...objects, leaving])).toEqual([]);
    },
  );

  test("explain speaks of workspaces and of clusterName", () => {
    const under = (target) => [...fleet, bundle({ targets: [target] })];
    expect(whyOn("far", under(ALL))).toContain("no Fleet Cluster of the workspace fleet-default");
    expect(whyOn("far", under({ clusterName: "far" }))).toContain(
      "clusterName far means in the workspace fleet-default",
    );
    expect(whyOn("argo", [...others, bundle({})])).toContain("another tool's inventory");
  });

  test.each([
    [{ overrideTargets: [{ clusterName: "a" }] }, "spec.overrideTargets"],
    [{ targetCustomizations: [ALL] }, "spec.targetCustomizations"],
    [{ targetNamespace: "x" }, "spec.targetNamespace"],
    [{ targets: [{ ...ALL, targetNamespace: "x" }] }, "spec.targets[0].targetNamespace"],
  ])("%j is no part of a Bundle, and is refused", (spec, field) => {
    expect(errors([bundle(spec)])).toEqual([`unsupported-field ${field}`]);
  });

  test("a doNotDeploy that is never reached is reported", () => {
    const targets = [ALL, { clusterName: "a", doNotDeploy: true }, ALL];
    const under = (spec) =>
      warnings([...fleet, bundle({ targets, targetRestrictions: [ALL], ...spec })]);
    expect(under({})).toEqual(["ineffective-field spec.targets[1].doNotDeploy"]);
    expect(under({ targetCustomizationMode: "AllMatches" })).toEqual([]);
  });

  test("a target for each cluster gives each its own namespace and keys", () => {
    const names = Array.from({ length: 12 }, (_, index) => `c${index}`);
    const targets = names.map((name, index) => ({
      clusterName: name,
      namespace: index % 4 ? "shop" : name,
      namespaceLabels: { on: name },
    }));
    const all = [...fleet, ...names.map((name) => cluster(name)), bundle({ targets })];
    expect(
      planOf(all)
        .entries.map((it) => `${it.namespace}@${it.cluster} ${it.labels.on}`)
        .sort(),
    ).toEqual(targets.map((it) => `${it.namespace}@${it.clusterName} ${it.clusterName}`).sort());
  });

  test("any other member can be named, from any workspace", () => {
    expect(clustersOf({ targets: [{ clusterName: "argo" }] }, ...others)).toEqual(["argo"]);
    const elsewhere = (targets) =>
      copies([...fleet, member("m"), bundle({ targets }, "b", { namespace: "other" })]);
    expect([elsewhere([ALL]), elsewhere([{ clusterName: "m" }])]).toEqual([
      ["shop@far"],
      ["shop@m"],
    ]);
  });

  test("restrictions and partitions are allow lists, and customizations add no cluster", () => {
    expect(clustersOf({ targetRestrictions: [env("dev")] })).toEqual(["b"]);
    expect(
      clustersOf({ rolloutStrategy: { partitions: [{ name: "p", ...env("prod") }] } }),
    ).toEqual(["a"]);
    expect(clustersOf({ targets: [ALL, env("dev")], targetRestrictions: [ALL] })).toEqual(["b"]);
  });

  test("doNotDeploy counts on each customization that applies", () => {
    const spec = {
      targets: [env("prod"), { ...ALL, doNotDeploy: true }, ALL],
      targetRestrictions: [ALL],
    };
    expect(clustersOf(spec)).toEqual(["a"]);
    expect(clustersOf({ ...spec, targetCustomizationMode: "AllMatches" })).toEqual([]);
  });

  test("a typo that would widen a target is refused, and other options are ignored", () => {
    expect(errors([bundle({ targets: [{ ...ALL, clusterNames: ["a"] }] })])).toEqual([
      "invalid-value spec.targets[0].clusterNames",
    ]);
    expect(
      clustersOf({ helm: { chart: "x" }, novel: 1, targets: [{ ...ALL, name: "t", diff: {} }] }),
    ).toEqual(["a", "b"]);
  });
});

describe("the namespace", () => {
  test.each([
    [{ defaultNamespace: undefined }, []],
    [{ namespace: "cattle-system" }, []],
    [{ namespace: "fixed", targets: [{ ...ALL, defaultNamespace: "x" }] }, ["fixed@a", "fixed@b"]],
    [{ targets: [{ ...env("dev"), defaultNamespace: "dev" }, ALL] }, ["dev@b", "shop@a"]],
    [
      {
        namespace: "fixed",
        targets: [{ clusterName: "a", namespace: "own" }, ALL],
        targetRestrictions: [ALL],
      },
      ["fixed@b", "own@a"],
    ],
    [{ targets: [ALL, { ...ALL, namespace: "never" }] }, ["shop@a", "shop@b"]],
  ])("%j gives %j", (spec, expected) => {
    expect(copies([...fleet, bundle(spec)], AUTO)).toEqual(expected);
  });

  test.each([
    ["FirstMatch", ["own@b", "shop@a"]],
    ["AllMatches", ["own@a", "own@b"]],
  ])("under %s, a customization without a namespace gives %j", (mode, expected) => {
    const spec = {
      targets: [env("prod"), { ...ALL, defaultNamespace: "own" }],
      targetRestrictions: [ALL],
      targetCustomizationMode: mode,
    };
    expect(copies([...fleet, bundle(spec)])).toEqual(expected);
  });

  test("Pod Security labels are written, with a warning", () => {
    const namespaceLabels = { "pod-security.kubernetes.io/enforce": "privileged" };
    const objects = [cluster("a"), bundle({ namespaceLabels })];
    expect(labelsByCluster(objects)).toEqual({ a: namespaceLabels });
    expect(warnings(objects)).toEqual([
      'pod-security-label spec.namespaceLabels["pod-security.kubernetes.io/enforce"]',
    ]);
  });

  test("keys come from the bundle and the targets that apply, on its own clusters alone", () => {
    const targets = [
      { ...env("prod"), namespaceLabels: { x: "prod" } },
      { ...ALL, namespaceLabels: { x: "all", y: "all" } },
      ALL,
    ];
    const spec = { namespaceLabels: { x: "base", z: "base" }, targets, targetRestrictions: [ALL] };
    const everywhere = [...fleet, namespace("shop"), policy("p")];
    expect(labelsByCluster([...everywhere, bundle(spec)])).toEqual({
      a: { x: "prod", z: "base" },
      b: { x: "all", y: "all", z: "base" },
      far: {},
    });
    const merged = labelsByCluster([
      ...fleet,
      bundle({ ...spec, targetCustomizationMode: "AllMatches" }),
    ]);
    expect(merged.a).toEqual({ x: "all", y: "all", z: "base" });
  });

  test("one that exists is adopted and keeps its other keys", () => {
    const spec = {
      targets: [{ clusterName: "a" }],
      namespaceAnnotations: { "field.cattle.io/projectId": "p" },
    };
    const { entries } = planOf([bundle(spec)], holding({ a: [standing("shop", { theirs: "1" })] }));
    expect(entries).toMatchObject([
      { action: "adopt", changes: [{ key: "field.cattle.io/projectId", to: "p" }] },
    ]);
  });

  test("a paused bundle or cluster is not written, and deleteNamespace deletes nothing", () => {
    const paused = fleetObject("Cluster", "c", { spec: { paused: true } });
    expect(outcomes(planOf([paused, bundle({})]))).toEqual({ "shop@c": "none paused" });
    expect(outcomes(planOf([cluster("c"), bundle({ paused: true })]))).toEqual({
      "shop@c": "none paused",
    });
    expect(loadInputs([bundle({ deleteNamespace: true })]).policies[0].lifeCycle.deletion).toBe(
      "Never",
    );
  });
});

describe("createNamespace: false", () => {
  const waiting = bundle(
    { createNamespace: false, targets: [{ ...ALL, createNamespace: true }] },
    "waits",
  );
  const reasons = (objects, options) =>
    planOf(objects, options).entries.map(({ reason }) => reason);

  test("waits, and writes to a namespace that is there only to set keys", () => {
    const state = holding({ a: [], b: [standing("shop")] });
    expect(reasons([waiting], { ...state, ...AUTO })).toEqual(["awaiting-creation", "present"]);
    const labelled = bundle({ createNamespace: false, namespaceLabels: { x: "1" } });
    expect(reasons([labelled], state)).toEqual(["awaiting-creation", "adoptable"]);
  });

  test("stops nothing else from creating it", () => {
    const mixed = ["missing", "awaiting-creation"];
    expect(reasons([...fleet, waiting, bundle({ targets: [env("prod")] })])).toEqual(mixed);
    expect(
      reasons([...fleet, waiting, namespace("shop"), policy("p", { priority: -1, ...on("a") })]),
    ).toEqual(mixed);
    expect(reasons([cluster("a"), waiting, namespace("shop")], AUTO)).toEqual(["missing"]);
  });

  test("is forced by a Policy, and overruled by downstreamResources", () => {
    const under = (fields, spec = {}) =>
      reasons([cluster("a"), fleetObject("Policy", "p", fields), bundle(spec)]);
    expect(under({ requireServiceAccount: true })).toEqual(["awaiting-creation"]);
    expect(under({ requireServiceAccount: true, allowNamespaceCreation: true })).toEqual([
      "missing",
    ]);
    expect(
      under({}, { createNamespace: false, downstreamResources: [{ kind: "Secret" }] }),
    ).toEqual(["missing"]);
  });
});

test("a mapping that sends a bundle to other workspaces is refused", () => {
  const mapping = fleetObject("BundleNamespaceMapping", "m", {
    bundleSelector: { matchLabels: { x: "1" } },
    namespaceSelector: {},
  });
  expect(errors([mapping, bundle({}, "b", { labels: { x: "1" } })])).toEqual([
    "unsupported-field bundleSelector",
  ]);
  expect(clustersOf({}, mapping)).toEqual(["a", "b"]);
});

test.each(["GitRepo", "HelmOp"])("a %s without a spec says what is read instead", (kind) => {
  expect(loadInputs([fleetObject(kind, "x", {})]).diagnostics).toMatchObject([
    {
      severity: "warning",
      code: "unexpanded-object",
      message: expect.stringContaining("reads the Bundles"),
    },
  ]);
});
