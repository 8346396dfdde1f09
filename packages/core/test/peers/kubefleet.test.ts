import { describe, expect, test } from "vitest";
import { loadInputs } from "../../src/index.ts";
import { member, namespace, outcomes } from "../builders.ts";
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
} from "./helpers.ts";

const AUTO = { autoPropagate: true };
const API = "placement.kubernetes-fleet.io/v1";
const NAMESPACES = { group: "", version: "v1", kind: "Namespace" };

const cluster = (name, labels, spec = {}) =>
  object("cluster.kubernetes-fleet.io/v1", "MemberCluster", { name, labels }, { spec });
const selectors = (...list) => list.map((it) => ({ ...NAMESPACES, ...it }));
const placement = (spec, name = "p", rest = {}) =>
  object(API, "ClusterResourcePlacement", name, {
    spec: { resourceSelectors: selectors({ name: "shop" }), ...spec },
    ...rest,
  });
const terms = (...labels) => ({
  clusterSelectorTerms: labels.map((matchLabels) => ({ labelSelector: { matchLabels } })),
});
const requiring = (selector) => ({
  affinity: { clusterAffinity: { requiredDuringSchedulingIgnoredDuringExecution: selector } },
});
const pickN = (numberOfClusters, rest) => ({ placementType: "PickN", numberOfClusters, ...rest });
const fixed = (...clusterNames) => ({ placementType: "PickFixed", clusterNames });

const base = [
  cluster("a", { env: "prod", zone: "x" }),
  cluster("b", { env: "prod", zone: "x" }),
  cluster("c", { env: "dev", zone: "y" }),
  cluster("t", { env: "prod" }, { taints: [{ key: "full", effect: "NoSchedule" }] }),
  namespace("shop", { tier: "gold" }),
];
const clustersOf = (policy, ...more) =>
  Object.keys(labelsByCluster([...base, placement({ policy }), ...more], AUTO));

describe("resource selectors", () => {
  const selected = (...list) =>
    copies([
      ...base,
      namespace("blog"),
      namespace("fleet-own"),
      placement({ resourceSelectors: selectors(...list), policy: fixed("a") }),
    ]);

  test.each([
    [
      [{ name: "shop" }, { name: "blog", selectionScope: "NamespaceOnly" }],
      ["blog@a", "shop@a"],
    ],
    [[{ labelSelector: { matchLabels: { tier: "gold" } } }], ["shop@a"]],
    [[{ labelSelector: { matchLabels: { "kubernetes.io/metadata.name": "blog" } } }], ["blog@a"]],
    [[{}], ["blog@a", "shop@a"]],
  ])("%j select %j", (list, expected) => {
    expect(selected(...list)).toEqual(expected);
  });

  test.each([{ kind: "namespace" }, { group: "core" }, { version: "v1beta1" }])(
    "the near miss %j places nothing, and its namespace does not spread",
    (miss) => {
      const objects = [
        ...base,
        placement({ resourceSelectors: selectors({ name: "shop", ...miss }) }),
      ];
      expect(copies(objects, AUTO)).toEqual([]);
      expect(warnings(objects)).toContain(
        `ineffective-field spec.resourceSelectors[0].${Object.keys(miss)[0]}`,
      );
    },
  );

  test("a placement of other kinds is ignored", () => {
    const resourceSelectors = [
      { group: "rbac.authorization.k8s.io", version: "v1", kind: "ClusterRole" },
    ];
    expect(loadInputs([placement({ resourceSelectors, novel: 1 })]).policies).toEqual([]);
  });
});

describe("clusters", () => {
  test.each([
    [undefined, ["a", "b", "c"]],
    [requiring(terms({ env: "dev" }, { "kubernetes-fleet.io/member-name": "a" })), ["a", "c"]],
    [requiring({ clusterSelectorTerms: [{}] }), ["a", "b", "c"]],
    [
      { ...requiring(terms({ env: "prod" })), tolerations: [{ key: "full", operator: "Exists" }] },
      ["a", "b", "t"],
    ],
    [fixed("c", "t", "absent"), ["c", "t"]],
    [pickN(0), []],
    [pickN(5, requiring(terms({ env: "prod" }))), ["a", "b"]],
  ])("the policy %j takes %j", (policy, expected) => {
    expect(clustersOf(policy)).toEqual(expected);
  });

  test("placements add up", () => {
    expect(clustersOf(fixed("a"), placement({ policy: fixed("c") }, "q"))).toEqual(["a", "c"]);
  });

  test("affinity reaches KubeFleet's members, or else ours, and never another tool's", () => {
    const others = [member("m"), argoCluster("argo")];
    expect(clustersOf(undefined, ...others)).toEqual(["a", "b", "c"]);
    expect(copies([...others, namespace("shop"), placement()])).toEqual(["shop@m"]);
  });

  test("PickN keeps its count, and spreads by one key", () => {
    expect(clustersOf(pickN(1))).toHaveLength(1);
    const picked = clustersOf(pickN(2, { topologySpreadConstraints: [{ topologyKey: "zone" }] }));
    expect(picked).toEqual([expect.stringMatching(/a|b/), "c"]);
  });

  test("PickN follows KubeFleet's own choice where the status has it", () => {
    const policy = pickN(2, requiring({ clusterSelectorTerms: [{ propertySelector: {} }] }));
    const status = { placementStatuses: [{ clusterName: "t" }, { clusterName: "b" }] };
    expect(copies([...base, placement({ policy }, "p", { status })])).toEqual(["shop@b", "shop@t"]);
  });

  test("PickN over several namespaces says that each is picked alone", () => {
    expect(
      warnings([...base, placement({ resourceSelectors: selectors({}), policy: pickN(1) })]),
    ).toEqual(["ineffective-field spec.policy.numberOfClusters"]);
  });
});

test.each([
  [{}, "adopt adoptable"],
  [{ whenToTakeOver: "IfNoDiff" }, "none incompatible"],
  [{ whenToTakeOver: "Never" }, "none unowned"],
])("the applyStrategy %j gives %s", (applyStrategy, expected) => {
  const objects = [...base, placement({ policy: fixed("a"), strategy: { applyStrategy } })];
  expect(outcomes(planOf(objects, holding({ a: [standing("shop", { tier: "low" })] })))).toEqual({
    "shop@a": expected,
  });
  expect(loadInputs(objects).policies[0].lifeCycle.deletion).toBe("Never");
});

test("ReportDiff writes nothing", () => {
  const strategy = { applyStrategy: { type: "ReportDiff" } };
  expect(outcomes(planOf([...base, placement({ policy: fixed("a"), strategy })], AUTO))).toEqual({
    "shop@a": "none paused",
  });
});

test.each([
  [
    { policy: requiring({ clusterSelectorTerms: [{ propertySelector: {} }] }) },
    "unsupported-field",
    "propertySelector",
  ],
  [
    {
      policy: pickN(1, {
        affinity: { clusterAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{}] } },
      }),
    },
    "unsupported-field",
    "preferredDuring",
  ],
  [
    {
      policy: pickN(1, { topologySpreadConstraints: [{ topologyKey: "a" }, { topologyKey: "b" }] }),
    },
    "unsupported-field",
    "Constraints[1]",
  ],
  [
    { policy: pickN(4, { topologySpreadConstraints: [{ topologyKey: "zone" }] }) },
    "unsupported-field",
    "Constraints[0]",
  ],
  [{ strategy: { type: "External" } }, "unsupported-field", "strategy.type"],
  [
    { strategy: { applyStrategy: { whenToApply: "IfNotDrifted" } } },
    "unsupported-field",
    "whenToApply",
  ],
  [
    {
      strategy: {
        applyStrategy: { whenToTakeOver: "IfNoDiff", comparisonOption: "FullComparison" },
      },
    },
    "unsupported-field",
    "comparisonOption",
  ],
  [{ policy: { clusterNames: ["a"] } }, "invalid-value", "clusterNames"],
  [{ policy: { numberOfClusters: 1 } }, "invalid-value", "numberOfClusters"],
  [{ policy: pickN() }, "invalid-value", "numberOfClusters"],
  [{ policy: fixed() }, "invalid-value", "clusterNames"],
  [{ policy: { afinity: {} } }, "unknown-field", "afinity"],
  [{ policy: null }, "null-value", "policy"],
  [{ resourceSelectors: selectors({ name: "sh*" }) }, "invalid-value", "name"],
])("%j is refused", (spec, code, field) => {
  const [error, ...others] = errors([...base, placement(spec)]);
  expect([error.split(" ")[0], others]).toEqual([code, []]);
  expect(error).toContain(field);
});

describe("overrides", () => {
  const override = (overrideRules, spec, name = "o") =>
    object(API, "ClusterResourceOverride", name, {
      spec: {
        clusterResourceSelectors: selectors({ name: "shop" }),
        policy: { overrideRules },
        ...spec,
      },
    });
  const patch = (clusterSelector, op, key, value) => ({
    clusterSelector,
    jsonPatchOverrides: [{ op, path: `/metadata/labels/${key}`, value }],
  });
  const deleting = { clusterSelector: terms({ env: "prod" }), overrideType: "Delete" };
  const onTwo = placement({ policy: fixed("a", "c") });

  test("rules apply in order, with the cluster's name and labels", () => {
    const rules = [
      patch(terms(), "add", "home", "${MEMBER-CLUSTER-NAME}-${MEMBER-CLUSTER-LABEL-KEY-zone}"),
      patch(terms({ env: "dev" }), "replace", "tier", "${MEMBER-CLUSTER-LABEL-KEY-env}"),
      patch(undefined, "remove", "tier"),
    ];
    expect(labelsByCluster([...base, onTwo, override(rules)])).toEqual({
      a: { tier: "gold", home: "a-x" },
      c: { tier: "dev", home: "c-y" },
    });
  });

  test.each([
    ["add", "x", "${MEMBER-CLUSTER-LABEL-KEY-absent}"],
    ["replace", "absent", "${MEMBER-CLUSTER-NAME}"],
  ])("%s of %s with %s blocks only its cluster", (...step) => {
    const { entries } = planOf([...base, onTwo, override([patch(terms({ env: "dev" }), ...step)])]);
    expect(entries.map(({ action }) => action)).toEqual(["create", "none"]);
  });

  test("Delete leaves out its clusters, for its namespace alone", () => {
    const all = placement({ resourceSelectors: selectors({}), policy: fixed("a", "c") });
    expect(copies([...base, namespace("blog"), all, override([deleting])], AUTO)).toEqual([
      "blog@a",
      "blog@c",
      "shop@c",
    ]);
  });

  test("one that names a placement applies to no other", () => {
    const rules = [deleting, patch(terms(), "add", "x", "1")];
    const objects = [
      ...base,
      onTwo,
      placement({ policy: fixed("b") }, "q"),
      override(rules, { placement: { name: "p" } }),
    ];
    expect(labelsByCluster(objects)).toEqual({ b: { tier: "gold" }, c: { tier: "gold", x: "1" } });
    expect(warnings([...base, onTwo, override(rules, { placement: { name: "absent" } })])).toEqual([
      "missing-dependency spec.placement.name",
    ]);
  });

  test.each([
    [
      [onTwo, override([]), override([], {}, "second")],
      "invalid-value spec.clusterResourceSelectors",
    ],
    [
      [placement({ policy: pickN(1) }), override([deleting])],
      "unsupported-field spec.policy.placementType",
    ],
    [
      [
        override([deleting], {
          clusterResourceSelectors: selectors({ kind: "namespace", name: "shop" }),
        }),
      ],
      "invalid-value spec.clusterResourceSelectors[0].kind",
    ],
    [
      [
        override([
          {
            clusterSelector: terms(),
            jsonPatchOverrides: [{ op: "remove", path: "/spec/finalizers" }],
          },
        ]),
      ],
      "unsupported-field spec.policy.overrideRules[0].jsonPatchOverrides[0].path",
    ],
  ])("%j is refused", (objects, expected) => {
    expect(errors([...base, ...objects])).toEqual([expected]);
  });
});
