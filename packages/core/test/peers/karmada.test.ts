import { describe, expect, test } from "vitest";
import { explain, formatManifests, loadInputs, parseInputs, plan } from "../../src/index.ts";
import { namespace, namespaces, on, outcomes, overlay, policy } from "../builders.ts";
import {
  copies,
  errors,
  holding,
  labelsByCluster,
  object,
  ours,
  planOf,
  standing,
  warnings,
} from "./helpers.ts";

const AUTO = { autoPropagate: true };
const NAMESPACES = { apiVersion: "v1", kind: "Namespace" };
const API = "policy.karmada.io/v1alpha1";

const cluster = (metadata, spec = {}) =>
  object("cluster.karmada.io/v1alpha1", "Cluster", metadata, { spec });
const selecting = (...selectors) => ({
  resourceSelectors: selectors.map((it) => ({ ...NAMESPACES, ...it })),
});
const propagation = (metadata, spec = {}) =>
  object(API, "ClusterPropagationPolicy", metadata, { spec: { ...selecting({}), ...spec } });
const placing = (placement) => propagation("p", { placement });
const to = (...clusterNames) => ({ placement: { clusterAffinity: { clusterNames } } });
const override = (name, spec) => object(API, "ClusterOverridePolicy", name, { spec });
const overriding = (overriders, targetCluster) =>
  override("o", { ...selecting({}), overrideRules: [{ overriders, targetCluster }] });
const add = (value) => ({ labelsOverrider: [{ operator: "add", value }] });

const base = [cluster("a"), cluster("b"), namespace("shop", { tier: "gold" })];

describe("matching", () => {
  test("priority wins, then a name over a label over neither, then the smallest name", () => {
    const byLabel = selecting({ labelSelector: {} });
    const winner = (first, second) =>
      copies([
        ...base,
        propagation("x", { ...first, ...to("a") }),
        propagation("y", { ...second, ...to("b") }),
      ]);
    expect(winner({}, {})).toEqual(["shop@a"]);
    expect(winner({}, byLabel)).toEqual(["shop@b"]);
    expect(winner(byLabel, selecting({}, { name: "shop" }))).toEqual(["shop@b"]);
    expect(winner(selecting({ name: "shop" }), { priority: 1 })).toEqual(["shop@b"]);
  });

  test.each([
    { name: "sh*" },
    { namespace: "shop" },
    { apiVersion: "v2" },
    { apiVersion: API },
    { kind: "namespace" },
    { kind: "Namespaces" },
    { labelSelector: { matchExpressions: [{ key: "tier", operator: "NotIn", values: [] }] } },
    { labelSelector: { matchExpressions: [{ key: "tier", operator: "Gt", values: ["1"] }] } },
  ])("the selector %j matches nothing, and says so", (selector) => {
    const objects = [...base, propagation("p", selecting(selector))];
    expect(copies(objects)).toEqual([]);
    expect(warnings(objects)[0]).toMatch(/^ineffective-field spec.resourceSelectors\[0]/);
  });

  test.each([
    { kind: "namespace", name: "shop" },
    { kind: "Namespaces", labelSelector: { matchLabels: { tier: "gold" } } },
    { apiVersion: "core/v1", name: "shop" },
    { kind: "ns", labelSelector: { matchLabels: { "kubernetes.io/metadata.name": "shop" } } },
    { namespace: "shop" },
    { name: "sh*" },
  ])("what the selector %j would match is not auto-propagated", (selector) => {
    const objects = [...base, namespace("other"), propagation("p", selecting(selector))];
    expect(copies(objects, AUTO)).toEqual(["other@a", "other@b"]);
    expect(copies([...objects, policy("own", on("a"))], AUTO)).toEqual(["other@a", "shop@a"]);
  });

  test("a label selector that cannot be read keeps every namespace from auto-propagation", () => {
    const labelSelector = { matchExpressions: [{ key: "tier", operator: "in", values: ["x"] }] };
    expect(copies([...base, propagation("p", selecting({ labelSelector }))], AUTO)).toEqual([]);
  });

  test("a namespaced policy places no namespace, and keeps it from auto-propagation", () => {
    const metadata = { name: "p", namespace: "shop" };
    const namespaced = { ...propagation(metadata, to("a")), kind: "PropagationPolicy" };
    const objects = [...base, namespace("other"), namespaced];
    expect(copies(objects, AUTO)).toEqual(["other@a", "other@b"]);
    expect(warnings(objects, AUTO)).toContain("ineffective-field kind");
  });

  test("another project's kind Namespace is no near miss", () => {
    const objects = [...base, propagation("p", selecting({ apiVersion: "bus.example.com/v1" }))];
    expect(copies(objects, AUTO)).toEqual(["shop@a", "shop@b"]);
    expect(warnings(objects, AUTO)).toEqual([]);
  });

  test("a near miss is reported in an override too, and beside a selector that matches", () => {
    const slip = { kind: "namespace" };
    const objects = [propagation("p", selecting(slip, {})), override("o", selecting(slip))];
    expect(warnings([...base, ...objects])).toEqual(
      Array(2).fill("ineffective-field spec.resourceSelectors[0].kind"),
    );
  });

  test.each([1, -1])(
    "priority %i ranks against policies, and not against applications",
    (priority) => {
      const application = object("argoproj.io/v1alpha1", "Application", "x", {
        spec: {
          destination: { name: "a", namespace: "shop" },
          syncPolicy: { syncOptions: ["CreateNamespace=true"] },
        },
      });
      const objects = [
        ...base,
        cluster("c"),
        application,
        propagation("p", { priority, ...to("b") }),
        propagation("q", { priority, ...to("c") }),
      ];
      expect(copies(objects)).toEqual(["shop@a", "shop@b"]);
      expect(explain(loadInputs(objects), "shop").policies.at(-1).message).toContain(
        "p sorts first",
      );
      expect(copies([...objects, policy("ours", { priority: priority + 1, ...on("a") })])).toEqual([
        "shop@a",
      ]);
    },
  );

  describe("a namespace that a policy claimed on the hub", () => {
    const claimed = namespace(
      "shop",
      { "clusterpropagationpolicy.karmada.io/permanent-id": "1" },
      { "clusterpropagationpolicy.karmada.io/name": "z" },
    );
    const exported = (...policies) => {
      const text = formatManifests([cluster("a"), cluster("b"), claimed, ...policies]);
      const { entries, diagnostics } = plan(parseInputs([{ name: "export.yaml", text }]), AUTO);
      return [entries.map((it) => it.cluster), diagnostics.map((it) => `${it.code} ${it.message}`)];
    };

    test("is not auto-propagated without that policy", () => {
      expect(exported()).toEqual([[], [expect.stringMatching(/^previously-claimed .*karmada:z/)]]);
    });

    test("gets a warning only where another policy wins", () => {
      expect(exported(propagation("z", to("a")))).toEqual([["a"], []]);
      expect(exported(propagation("z", to("a")), propagation("y", to("b")))).toEqual([
        ["b"],
        [expect.stringMatching(/^claim-changed .*Policy\/y.*karmada:z/)],
      ]);
    });
  });

  test("the name label matches a namespace from a file, which lacks it", () => {
    const onName = (operator) => ({
      labelSelector: {
        matchExpressions: [{ key: "kubernetes.io/metadata.name", operator, values: ["shop"] }],
      },
    });
    const placed = (operator) =>
      copies([
        ...base,
        namespace("vault"),
        propagation("p", { ...selecting(onName(operator)), ...to("a") }),
      ]);
    expect([placed("In"), placed("NotIn")]).toEqual([["shop@a"], ["vault@a"]]);
  });

  test("terminating policies and clusters drop out", () => {
    const deletionTimestamp = "2026-01-01T00:00:00Z";
    const leaving = [
      propagation({ name: "a", deletionTimestamp }, to("a")),
      cluster({ name: "c", deletionTimestamp }),
    ];
    expect(copies([...base, ...leaving, propagation("b")])).toEqual(["shop@a", "shop@b"]);
  });

  test("policies for other kinds are ignored, with their unknown fields", () => {
    const spec = { resourceSelectors: [{ apiVersion: "apps/v1", kind: "Deployment" }], novel: 1 };
    const others = [
      propagation("p", spec),
      override("o", spec),
      object(API, "PropagationPolicy", "p", { spec: selecting({}) }),
    ];
    expect(loadInputs(others)).toMatchObject({ policies: [], overlays: [] });
  });

  test("reserved namespaces stay reserved, and a policy narrows auto-propagation", () => {
    const objects = [
      ...base,
      namespace("karmada-es-a"),
      namespace("default"),
      propagation("p", to("a")),
    ];
    expect(copies(objects, AUTO)).toEqual(["shop@a"]);
  });

  test("a policy places nothing until its dependent overrides exist", () => {
    const objects = [...base, propagation("p", { ...to("a"), dependentOverrides: ["o"] })];
    expect(copies(objects, AUTO)).toEqual([]);
    expect(warnings(objects)).toContain("missing-dependency spec.dependentOverrides");
    const unrelated = override("o", { resourceSelectors: [{ apiVersion: "v1", kind: "Service" }] });
    expect(copies([...objects, unrelated])).toEqual(["shop@a"]);
  });

  test.each([
    [{ activationPreference: "Lazy" }, "unsupported-field spec.activationPreference"],
    [{ schedulerName: "mine" }, "unsupported-field spec.schedulerName"],
    [{ placement: { workloadAffinity: {} } }, "unsupported-field spec.placement.workloadAffinity"],
    [{ placement: { clusterAfinity: {} } }, "unknown-field spec.placement.clusterAfinity"],
    [{ placement: { clusterAffinity: null } }, "null-value spec.placement.clusterAffinity"],
    [
      { placement: { clusterAffinity: {}, clusterAffinities: [{ affinityName: "x" }] } },
      "invalid-value spec.placement.clusterAffinities",
    ],
    [
      { suspension: { dispatching: true, dispatchingOnClusters: { clusterNames: ["a"] } } },
      "invalid-value spec.suspension",
    ],
  ])("%j is refused by name", (spec, error) => {
    expect(errors([propagation("p", spec)])).toEqual([error]);
  });
});

describe("clusters", () => {
  const field = (key, operator, values) => ({
    fieldSelector: { matchExpressions: [{ key, operator, values }] },
  });
  const fleet = [cluster("a", { zone: "z1", region: "eu" }), cluster("b"), namespace("shop")];

  test.each([
    [{ clusterNames: [] }, ["a", "b"]],
    [{ clusterNames: ["*"] }, []],
    [{ exclude: ["*", "b"] }, ["a"]],
    [{ labelSelector: { matchExpressions: [{ key: "x", operator: "NotIn" }] } }, []],
    [field("zone", "In", ["z1"]), ["a"]],
    [field("region", "NotIn", ["eu"]), ["b"]],
    [field("region", "NotIn", []), []],
    [field("zone", "NotIn", []), ["a", "b"]],
  ])("the affinity %j selects %j", (clusterAffinity, expected) => {
    expect(Object.keys(labelsByCluster([...fleet, placing({ clusterAffinity })]))).toEqual(
      expected,
    );
  });

  test("zone and zones cannot both be given", () => {
    expect(errors([cluster("a", { zone: "z", zones: ["z"] })])).toEqual([
      "invalid-value spec.zone",
    ]);
  });

  test("health taints are ignored, and other taints stop only a policy's new copies", () => {
    const tainted = (name, key) => cluster(name, { taints: [{ key, effect: "NoExecute" }] });
    const objects = [
      tainted("a", "cluster.karmada.io/not-ready"),
      tainted("b", "full"),
      namespace("shop"),
    ];
    const both = ["shop@a", "shop@b"];
    expect(copies(objects, AUTO)).toEqual(both);
    expect(copies([...objects, placing({})])).toEqual(["shop@a"]);
    expect(
      copies([...objects, placing({ clusterTolerations: [{ operator: "Exists", effect: "" }] })]),
    ).toEqual(both);
    const held = {
      owner: "team",
      ...holding({ a: [], b: [ours("shop", ["karmada:p"], "Never")] }),
    };
    expect(planOf([...objects, placing({})], held).entries.map((it) => it.policies)).toEqual([
      ["karmada:p"],
      ["karmada:p"],
    ]);
  });
});

describe("spread constraints", () => {
  const regions = { a1: "a", a2: "a", a3: "a", b1: "b", c1: "c", none: undefined };
  const fleet = Object.entries(regions).map(([name, region]) => cluster(name, { region }));
  const picks = (spreadConstraints, replicaScheduling) => {
    const all = copies([
      ...fleet,
      ...namespaces(20),
      placing({ spreadConstraints, replicaScheduling }),
    ]);
    return namespaces(20).map(({ metadata: { name } }) =>
      all.filter((copy) => copy.startsWith(`${name}@`)).map((copy) => copy.split("@")[1]),
    );
  };
  const counts = (...given) => [...new Set(picks(...given).map(({ length }) => length))];
  const byRegion = (minGroups, maxGroups) => ({ spreadByField: "region", minGroups, maxGroups });

  test("the number of clusters holds, or nothing is placed", () => {
    expect(counts([{ maxGroups: 2 }])).toEqual([2]);
    expect(counts([{ minGroups: 7, maxGroups: 9 }])).toEqual([0]);
    expect(counts([{ minGroups: 2 }])).toEqual([0]);
    expect(counts([{ maxGroups: 9 }, byRegion(4, 4)])).toEqual([0]);
    expect(counts([{ maxGroups: 9 }, { spreadByField: "zone" }])).toEqual([0]);
  });

  test("the number of regions holds, and they are large enough for the clusters", () => {
    for (const clusters of picks([{ maxGroups: 1 }, byRegion(2, 2)])) {
      expect(new Set(clusters.map((name) => regions[name] ?? "")).size).toBe(2);
      expect(clusters).not.toContain("none");
    }
    expect(new Set(picks([{ minGroups: 3, maxGroups: 3 }, byRegion(1, 1)]).map(String))).toEqual(
      new Set(["a1,a2,a3"]),
    );
    expect(counts([{ minGroups: 4, maxGroups: 4 }, byRegion(1, 1)])).toEqual([0]);
  });

  test("static weights take every cluster", () => {
    expect(counts([{ maxGroups: 1 }], {})).toEqual([6]);
    expect(counts([{ maxGroups: 1 }], { replicaSchedulingType: "Duplicated" })).toEqual([1]);
    expect(
      counts([{ maxGroups: 1 }], { weightPreference: { dynamicWeight: "AvailableReplicas" } }),
    ).toEqual([1]);
  });

  test.each([
    [[{ minGroups: -1 }]],
    [[{ minGroups: 3, maxGroups: 2 }]],
    [[{ maxGroups: 1 }, { maxGroups: 2 }]],
    [[byRegion(1, 1)]],
    [[{ spreadByLabel: "env", maxGroups: 1 }]],
    [[{ spreadByLabel: "env", spreadByField: "cluster" }]],
  ])("%j is refused", (spreadConstraints) => {
    expect(errors([placing({ spreadConstraints })])[0]).toContain(
      "spec.placement.spreadConstraints",
    );
  });
});

describe("life cycle", () => {
  test.each([
    [undefined, undefined, "none unowned"],
    ["Overwrite", undefined, "adopt adoptable"],
    ["Overwrite", "abort", "none unowned"],
    ["Abort", "overwrite", "adopt adoptable"],
    ["Abort", "Overwrite", "none unowned"],
  ])(
    "conflictResolution %s with the annotation %s gives %s",
    (conflictResolution, value, outcome) => {
      const declared = namespace(
        "shop",
        {},
        value && { "work.karmada.io/conflict-resolution": value },
      );
      const report = planOf(
        [declared, propagation("p", { conflictResolution })],
        holding({ a: [standing("shop")] }),
      );
      expect(outcomes(report)).toEqual({ "shop@a": outcome });
    },
  );

  test("the annotation also adopts under auto-propagation", () => {
    const declared = namespace("shop", {}, { "work.karmada.io/conflict-resolution": "overwrite" });
    const report = planOf([declared], { ...AUTO, ...holding({ a: [standing("shop")] }) });
    expect(outcomes(report)).toEqual({ "shop@a": "adopt adoptable" });
  });

  test("suspension pauses all clusters or those named", () => {
    const under = (suspension) =>
      Object.values(outcomes(planOf([...base, propagation("p", { suspension })])));
    expect(under({ dispatching: true })).toEqual(["none paused", "none paused"]);
    expect(under({ dispatchingOnClusters: { clusterNames: ["b"] } })).toEqual([
      "create missing",
      "none paused",
    ]);
  });

  test.each([true, false])("preserveResourcesOnDeletion: %s makes nothing deletable", (value) => {
    const { policies } = loadInputs([propagation("p", { preserveResourcesOnDeletion: value })]);
    expect(policies.map(({ lifeCycle }) => lifeCycle.deletion)).toEqual(["Never"]);
  });
});

describe("overrides", () => {
  const patched = (...plaintext) => [...base, overriding({ plaintext }, { clusterNames: ["a"] })];

  test("they apply once each, by their best selector and then by name, and under our overlays", () => {
    const setting = (name, selection, value) =>
      override(name, { ...selection, overrideRules: [{ overriders: add(value) }] });
    const objects = [
      setting("a", selecting({}, { name: "shop" }), { x: "name" }),
      setting("b", selecting({ labelSelector: {} }), { x: "label", y: "b" }),
      setting("c", selecting({ labelSelector: {} }), { y: "c", z: "c" }),
      setting("d", {}, { x: "all", y: "all", w: "all" }),
      overlay("ours", { labels: { z: "ours" } }),
    ];
    expect(labelsByCluster([...base, ...objects], AUTO).a).toEqual({
      tier: "gold",
      x: "name",
      y: "c",
      z: "ours",
      w: "all",
    });
  });

  test("the legacy fields are one rule, and exclude overrideRules", () => {
    const legacy = { targetCluster: { clusterNames: ["b"] }, overriders: add({ tier: "low" }) };
    expect(labelsByCluster([...base, override("o", legacy)], AUTO)).toEqual({
      a: { tier: "gold" },
      b: { tier: "low" },
    });
    expect(errors([override("o", { ...legacy, overrideRules: [{}] })])).toEqual([
      "invalid-value spec.overrideRules",
    ]);
    expect(
      loadInputs([override("o", { overriders: {}, overrideRules: [{}] })]).overlays,
    ).toHaveLength(1);
  });

  test.each([
    [{ operator: "add", path: "/metadata/labels", value: { x: "1" } }, { x: "1" }],
    [{ operator: "remove", path: "/metadata/labels" }, {}],
    [{ operator: "replace", path: "/metadata/labels/tier", value: "low" }, { tier: "low" }],
    [{ operator: "remove", path: "/metadata/labels/tier" }, {}],
    [
      { operator: "remove", path: "/metadata/labels/namespace.karmada.io~1skip-auto-propagation" },
      { tier: "gold" },
    ],
  ])("the patch %j gives %j", (patch, labels) => {
    const [first] = planOf(patched(patch), AUTO).entries;
    expect([first.reason, first.labels]).toEqual(["missing", labels]);
  });

  test.each([
    [[{ operator: "remove", path: "/metadata/labels/absent" }]],
    [[{ operator: "replace", path: "/metadata/annotations/absent", value: "x" }]],
    [[{ operator: "add", path: "/metadata/labels/example.com/unescaped", value: "x" }]],
    [
      [
        { operator: "remove", path: "/metadata/labels" },
        { operator: "add", path: "/metadata/labels/x", value: "x" },
      ],
    ],
  ])("%j fails on its cluster only", (patches) => {
    expect(outcomes(planOf(patched(...patches), AUTO))).toEqual({
      "shop@a": "none blocked",
      "shop@b": "create missing",
    });
  });

  test("a path outside labels and annotations is refused, unless it may be meant for workloads", () => {
    const plaintext = [{ operator: "add", path: "/spec/finalizers", value: [] }];
    const field = "spec.overrideRules[0].overriders";
    expect(errors([overriding({ plaintext })])).toEqual([
      `unsupported-field ${field}.plaintext[0].path`,
    ]);
    expect(
      errors([overriding({ fieldOverrider: [{ fieldPath: "/metadata/annotations/x" }] })]),
    ).toEqual([`unsupported-field ${field}.fieldOverrider[0]`]);
    expect(
      planOf([...base, override("o", { overrideRules: [{ overriders: { plaintext } }] })], AUTO).ok,
    ).toBe(true);
  });

  test("the key __proto__ is refused like any other invalid key", () => {
    const value = { ["__proto__"]: "x" };
    const plaintext = [{ operator: "add", path: "/metadata/labels", value }];
    for (const overriders of [add(value), { plaintext }]) {
      expect(errors([overriding(overriders)])[0]).toMatch(/^invalid-value .*value.__proto__$/);
    }
  });

  test("marks of ownership are never set, and values are plain text", () => {
    const marks = {
      "namespread.dev/owner": "x",
      "karmada.io/managed": "true",
      "kubernetes.io/metadata.name": "x",
    };
    const value = { "field.cattle.io/projectId": "p", note: "$(cluster.name)" };
    const annotationsOverrider = [
      { operator: "add", value: { ...value, "namespread.dev/state": "{}" } },
    ];
    const objects = [...base, overriding({ ...add(marks), annotationsOverrider })];
    const [{ labels, annotations }] = planOf(objects, AUTO).entries;
    expect([labels, annotations]).toEqual([{ tier: "gold" }, value]);
    expect(warnings(objects, AUTO)).toHaveLength(4);
    expect(errors([overriding(add({ x: "not a value" }))])[0]).toMatch(/^invalid-value .*value.x$/);
  });
});
