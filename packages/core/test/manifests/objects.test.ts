import { inspect } from "node:util";
import { formatManifests, loadInputs, parseInputs, type Manifest } from "namespread";
import { expect, test } from "vitest";
import {
  apiVersion,
  errorsOf,
  member,
  namespace,
  overlay,
  policy,
  SAMPLE,
  secret,
} from "./samples.ts";

const refusals = (...objects: object[]) => errorsOf(() => loadInputs(objects));

test("our kinds become the model, with defaults filled in", () => {
  const { members, policies, overlays } = parseInputs(SAMPLE);
  expect(members).toMatchObject([{ name: "eu-1", context: "eu-1", paused: false }]);
  expect(policies).toMatchObject([
    {
      namespaces: { names: ["*-shop"], exclude: ["demo-shop"] },
      clusters: [{ sameLabels: ["customer"] }],
      pick: { count: 2, spreadBy: { label: "region" } },
      priority: 0,
      lifeCycle: { creation: "IfMissing", deletion: "IfEmpty", gracePeriodMs: 5_400_000 },
      origin: { kind: "NamespacePolicy", name: "customers", document: 3, line: 19 },
    },
  ]);
  expect(overlays[0]?.rules[0]?.edits).toEqual([
    { field: "labels", op: "remove", key: "debug" },
    { field: "labels", op: "set", key: "tier", value: "gold" },
    { field: "annotations", op: "set", key: "built", value: "$(date)" },
    { field: "annotations", op: "template", key: "home", value: "$(cluster.name)" },
  ]);
});

test("typed objects are copied, and a member may be named as any context", () => {
  const labels = { a: "b" };
  const name = "arn:aws:eks:eu-west-1:1:cluster/Prod";
  const typed: Manifest = { apiVersion, kind: "MemberCluster", metadata: { name, labels } };
  const { members } = loadInputs([typed]);
  labels.a = "changed";
  expect(members).toMatchObject([{ context: name, labels: { a: "b" } }]);
});

test.each([
  [{ namespaces: null }, "spec.namespaces"],
  [{ namespaces: { names: null } }, "spec.namespaces.names"],
  [{ namespaces: { names: [null] } }, "spec.namespaces.names[0]"],
  [{ namespaces: { exclude: null } }, "spec.namespaces.exclude"],
  [{ clusters: { selector: null } }, "spec.clusters.selector"],
  [{ clusters: { selector: { matchLabels: null } } }, "spec.clusters.selector.matchLabels"],
  [
    { clusters: { selector: { matchLabels: { a: null } } } },
    "spec.clusters.selector.matchLabels.a",
  ],
  [{ clusters: { sameLabels: null } }, "spec.clusters.sameLabels"],
  [{ pick: null }, "spec.pick"],
])("a null never widens a selection: %j", (spec, field) => {
  expect(refusals(policy("p", spec))).toMatchObject([{ code: "null-value", field }]);
});

test.each([
  [{ namespaces: { names: undefined } }, "spec.namespaces.names"],
  [{ clusters: { names: undefined } }, "spec.clusters.names"],
  [{ clusters: { selector: undefined } }, "spec.clusters.selector"],
  [{ clusters: { sameLabels: undefined } }, "spec.clusters.sameLabels"],
  [{ clusters: { selector: { matchLabels: undefined } } }, "spec.clusters.selector.matchLabels"],
  [
    { clusters: { selector: { matchExpressions: undefined } } },
    "spec.clusters.selector.matchExpressions",
  ],
])("a caller's undefined never widens a selection (%#)", (spec, field) => {
  for (const object of [policy("p", spec), overlay("o", spec)]) {
    expect(refusals(object)).toMatchObject([{ code: "null-value", field }]);
  }
});

test.each(["*-Shop", ".*-shop", "a_?", "-*", "*-", "a/*", `*-${"a".repeat(62)}`])(
  "the glob %s can match a cluster, and is refused for namespaces",
  (glob) => {
    const target = { names: [glob], exclude: [glob] };
    const refusal = { message: expect.stringContaining("can match no namespace") };
    expect(refusals(policy("p", { namespaces: target, clusters: target }))).toMatchObject([
      { ...refusal, field: "spec.namespaces.names[0]" },
      { ...refusal, field: "spec.namespaces.exclude[0]" },
    ]);
  },
);

test("a glob that some namespace can match is accepted", () => {
  const names = ["*", "**", "?", "*-*", "?-?", "a-**", `*${"a".repeat(63)}*`];
  const { policies } = loadInputs([policy("p", { namespaces: { names } })]);
  expect(policies).toMatchObject([{ namespaces: { names } }]);
});

const SKIP = "namespread.dev/skip-auto-propagation";
const PROTECT = "namespread.dev/protect";

test.each([
  ["labels", "namespread.dev/skip-autopropagation", SKIP],
  ["labels", "namespread.dev/skip", SKIP],
  ["labels", "namespread.dev/protected", PROTECT],
  ["labels", "namespread.io/protect", PROTECT],
  ["labels", "namspread.dev/protect", PROTECT],
  [
    "labels",
    "namespace.karmada.io/skip-autopropagation",
    "namespace.karmada.io/skip-auto-propagation",
  ],
  ["annotations", SKIP, SKIP],
  ["annotations", "namespread.dev/protected", PROTECT],
])("%s with %s: an error in text, and a warning on an object", (field, key, meant) => {
  const object = { ...namespace("a"), metadata: { name: "a", [field]: { [key]: "true" } } };
  const mistake = {
    code: "misspelt-key",
    object: "Namespace/a",
    message: expect.stringContaining(`did you mean the label ${meant}?`),
  };
  expect(errorsOf(() => parseInputs(formatManifests([object])))).toMatchObject([
    { ...mistake, line: 6 },
  ]);
  expect(loadInputs([object]).diagnostics).toMatchObject([{ ...mistake, severity: "warning" }]);
});

test("our own keys, and other tools' like ones, are no mistakes", () => {
  const labels = { [SKIP]: "", "namespread.dev/owner": "a", "example.com/protect": "", skip: "" };
  const metadata = { name: "a", labels, annotations: { [PROTECT]: "true" } };
  expect(loadInputs([{ ...namespace("a"), metadata }]).diagnostics).toEqual([]);
});

const selecting = (selector: unknown) => policy("p", { clusters: { selector } });

test.each([
  [{ ...namespace("a"), kind: "namespace" }, "did you mean Namespace?"],
  [{ ...namespace("a"), kind: "Ｎａｍｅｓｐａｃｅ" }, "check its spelling"],
  [policy("p", { priority: "1" }), "without quotes"],
  [{ ...namespace("a"), apiVersion }, "did you mean v1?"],
  [{ ...namespace("a"), apiVersion: "rbac.authorization.k8s.io/v1" }, "did you mean v1?"],
  [{ ...namespace("a"), kind: undefined, Kind: "Namespace" }, "check its spelling"],
  [{ ...policy("p"), apiVersion: "namespread.dev/v1" }, `did you mean ${apiVersion}?`],
  [{ ...policy("p"), apiVersion: "example.com/v1" }, `did you mean ${apiVersion}?`],
  [{ ...member("m"), apiVersion: "namespred.dev/v1alpha1" }, `did you mean ${apiVersion}?`],
  [{ ...policy("p"), kind: "NamespacesPolicy" }, "did you mean NamespacePolicy?"],
  [{ ...policy("p"), kind: "Policy" }, "use one of MemberCluster, NamespacePolicy"],
  [policy("p", { namespaces: { name: ["a"] } }), "did you mean names?"],
  [policy("p", { tolerations: [{ key: "a", efect: "" }] }), "did you mean effect?"],
  [policy("p", { tolerations: [{}] }), "needs a key"],
  [policy("p", { deletion: "ifEmpty" }), "did you mean IfEmpty?"],
  [policy("p", { gracePeriod: "10" }), "must be a duration"],
  [policy("p", { clusters: undefined }), "is required"],
  [policy("p", { namespaces: { names: ["!a"] } }), "under exclude"],
  [policy("p", { allowReserved: ["kube-*"] }), "lower-case letters"],
  [selecting({ env: "prod" }), "use one of matchLabels"],
  [selecting({ matchLabels: JSON.parse('{"__proto__": "a"}') }), "the key must be"],
  [selecting({ matchLabels: new Map([["a", "b"]]) }), "must be a mapping"],
  [selecting({ matchExpressions: [{ key: "a", operator: "NotIn" }] }), "at least one value"],
  [namespace("a", { "pod-security.kubernetes.io/enforce": "strict" }), "baseline or restricted"],
  [{ ...namespace("a"), metadata: { name: "a", annotations: { a: "x".repeat(3e5) } } }, "bytes"],
  [overlay("o", { labels: { "namespread.dev/owner": "x" } }), "remove it"],
  [overlay("o", { labels: { "kubernetes.io/metadata.name": null } }), "remove it"],
  [overlay("o", { annotations: { "namespread.dev/state": "x" } }), "remove it"],
  [overlay("o", { labels: { a: "no spaces" } }), "at most 63"],
  [overlay("o", { labels: { a: "$(cluster.label.a)" } }), "is no reference"],
  [overlay("o", { labels: { a: "$(clustr.name)" } }), "$(clustr.name) is no reference"],
  [overlay("o", { labels: { a: "$(cluster.name)-${env}" } }), "${env} is no reference"],
  [overlay("o", { annotations: { a: "$(namespaces.name)" } }), "use $(namespace.name)"],
  [policy("p", { namespaces: { names: [".*-shop"] } }), "not a regular expression"],
  [member("m", { context: "c", secretRef: { namespace: "a", name: "b" } }), "one of the two"],
])("a mistake is refused with its remedy (%#)", (object, remedy) => {
  expect(refusals(object)).toMatchObject([{ message: expect.stringContaining(remedy) }]);
});

test("other projects' kinds are counted and ignored, even where they share a name with ours", () => {
  const { namespaces, members, diagnostics } = loadInputs([
    { ...namespace("a"), apiVersion: "servicebus.azure.com/v1api20211101" },
    { ...member("m"), apiVersion: "fleet.azure.com/v1alpha1" },
    { apiVersion: "batch/v1", kind: "Job", metadata: { generateName: "a-" } },
    { apiVersion: "batch/v1", kind: "Job", metadata: { generateName: "b-" } },
  ]);
  expect([...namespaces, ...members]).toEqual([]);
  expect(diagnostics).toMatchObject([
    { message: "ignored 4 objects of other kinds: 2 Job, 1 MemberCluster, 1 Namespace" },
  ]);
});

const reachedBy = (name: string, key?: string) =>
  member(name, { secretRef: { namespace: "fleet", name, key } });

test("a member's kubeconfig comes from its Secret, and shows in no printout", () => {
  const inputs = loadInputs([
    reachedBy("a"),
    secret("a", { data: { kubeconfig: btoa("hunter2") } }),
    reachedBy("b", "value"),
    secret("b", { data: { value: btoa("old") }, stringData: { value: "hunter3" } }),
    reachedBy("c"),
  ]);
  expect(inputs.members.map((it) => [it.kubeconfig?.(), it.context, it.secret?.name])).toEqual([
    ["hunter2", undefined, "a"],
    ["hunter3", undefined, "b"],
    [undefined, undefined, "c"],
  ]);
  expect(inputs.diagnostics).toEqual([]);
  expect(JSON.stringify(inputs) + inspect(inputs, true, null)).not.toMatch(/hunter|aHVudGVy/);
});

test.each([
  [[secret("a", { data: { kubeconfig: "hunter2!" } })], "invalid-secret"],
  [[secret("a", { data: { other: "hunter2" } })], "invalid-secret"],
  [
    ["hunter2", "hunter3"].map((kubeconfig) => secret("a", { stringData: { kubeconfig } })),
    "duplicate-object",
  ],
])("a faulty Secret matters only when a member refers to it (%#)", (secrets, code) => {
  expect(loadInputs(secrets).diagnostics).toMatchObject([{ code: "ignored-objects" }]);
  const errors = refusals(reachedBy("a"), ...secrets);
  expect(errors).toMatchObject([{ code, object: "Secret/a" }]);
  expect(JSON.stringify(errors)).not.toContain("hunter");
});
