import { loadHubInputs } from "#core";
import { formatManifests, loadInputs, parseInputs } from "namespread";
import { expect, test } from "vitest";
import {
  apiVersion,
  application,
  argoSecret,
  baseline,
  errorsOf,
  karmadaPolicy,
  member,
  namespace,
  overlay,
  policy,
  secret,
} from "./samples.ts";

const ALL = [{}];
const SHOP = [{ names: ["shop"] }];
const TEAM = { selector: { matchLabels: { team: "a" } } };
const NAMESPACE = { apiVersion: "v1", kind: "Namespace" };
const reachedBy = (name: string) => member(name, { secretRef: { namespace: "fleet", name: "s" } });
const bundle = (spec: object) => ({
  apiVersion: "fleet.cattle.io/v1alpha1",
  kind: "Bundle",
  metadata: { namespace: "fleet-default", name: "b" },
  spec: { paused: "no", ...spec },
});

test.each<[string, object[], object[]]>([
  ["a namespace", [namespace("shop", { a: 1 })], [{ namespaces: SHOP }]],
  ["a namespace that cannot exist", [namespace("*")], [{ namespaces: [] }]],
  ["a namespace without a name", [NAMESPACE], [{ namespaces: ALL }]],
  ["a misspelt Namespace", [{ ...namespace("shop"), kind: "namespace" }], [{ namespaces: SHOP }]],
  ["a policy", [policy("p", { namespaces: TEAM, pick: 1 })], [{ namespaces: [TEAM], policy: "p" }]],
  [
    "a policy's selection",
    [policy("p", { namespaces: { name: ["shop"] } })],
    [{ namespaces: ALL, policy: "p" }],
  ],
  [
    "an overlay",
    [
      overlay("o", {
        namespaces: TEAM,
        labels: { "pod-security.kubernetes.io/enforce": "restriced" },
      }),
    ],
    [{ namespaces: [TEAM] }],
  ],
  ["a baseline", [baseline("b", { namespaces: TEAM, objects: [{}] })], [{ namespaces: [TEAM] }]],
  [
    "settings",
    [{ apiVersion, kind: "OwnerSettings", metadata: { name: "a" }, spec: { prune: 1 } }],
    [{ namespaces: ALL }],
  ],
  ["no object at all", [{}], [{ namespaces: ALL }]],
  ["a member", [member("m", { paused: 1 })], [{ namespaces: [], member: "m" }]],
  [
    "the Secret of two members",
    [reachedBy("m"), reachedBy("n"), secret("s", { data: { kubeconfig: "!" } })],
    ["m", "n"].map((name) => ({ namespaces: [], member: name })),
  ],
  [
    "an Argo CD cluster",
    [argoSecret("s", { name: "m", config: "{" })],
    [{ namespaces: [], member: "m" }],
  ],
  [
    "a second member of one name",
    [member("m"), argoSecret("s", { name: "m" })],
    [{ namespaces: [], member: "m" }],
  ],
  [
    "an application",
    [application("app", { namespace: "shop" })],
    [{ namespaces: SHOP, policy: "argocd:argocd/app" }],
  ],
  [
    "a bundle",
    [bundle({ targets: [{ clusterName: "m", namespace: "shop" }] })],
    [{ namespaces: SHOP, policy: "fleet:fleet-default/b" }],
  ],
  [
    "a bundle without a namespace",
    [bundle({})],
    [{ namespaces: ALL, policy: "fleet:fleet-default/b" }],
  ],
  [
    "a Karmada policy",
    [
      karmadaPolicy(
        "k",
        [
          { ...NAMESPACE, name: "shop" },
          { apiVersion: "v1", kind: "Pod" },
        ],
        { priority: "1" },
      ),
    ],
    [{ namespaces: SHOP, policy: "karmada:k" }],
  ],
  [
    "a Karmada policy's selector",
    [karmadaPolicy("k", [{ ...NAMESPACE, labelSelector: { team: "a" } }])],
    [{ namespaces: ALL, policy: "karmada:k" }],
  ],
])("on a hub, %s that is invalid freezes only what it could affect", (_, objects, frozen) => {
  const inputs = loadHubInputs([namespace("blog"), policy("good"), ...objects]);
  expect(inputs.invalid.map(({ origin: _origin, errors: _errors, ...rest }) => rest)).toEqual(
    frozen,
  );
  expect(inputs.namespaces.map(({ name }) => name)).toEqual(["blog"]);
  expect(inputs.policies.map(({ name }) => name)).toEqual(["good"]);
  const errors = inputs.diagnostics.filter(({ severity }) => severity === "error");
  expect(errors).toEqual(errorsOf(() => loadInputs(objects)));
});

test("an unknown Pod Security key is valid, and a misspelt one is an error only in a file", () => {
  const exempt = namespace("a", { "pod-security.kubernetes.io/exempt": "true" });
  expect(parseInputs(formatManifests([exempt])).diagnostics).toEqual([]);
  const misspelt = namespace("a", { "pod-security.kubernetes.io/enforse": "restricted" });
  const mistake = { code: "misspelt-key", message: expect.stringContaining("/enforce?") };
  expect(errorsOf(() => parseInputs(formatManifests([misspelt])))).toMatchObject([mistake]);
  expect(loadHubInputs([misspelt])).toMatchObject({ invalid: [], diagnostics: [mistake] });
});

test("a hub's reader can say how new a namespace is, and a file cannot", () => {
  const hubState = { tooNew: true, createdSinceStart: true };
  const object = { ...namespace("a"), hubState };
  expect(loadHubInputs([object]).namespaces).toMatchObject([hubState]);
  expect(errorsOf(() => parseInputs(formatManifests([object])))).toMatchObject([
    { code: "unknown-field", field: "hubState" },
  ]);
});

test("another tool's member on a hub is untrusted, and a file cannot name the hub's context", () => {
  const local = argoSecret("s", { server: "https://kubernetes.default.svc" });
  const objects = [{ ...local, hubContext: "hub" }, member("ours")];
  const reach = ({ members }) => members.map(({ context, untrusted }) => [context, untrusted]);
  expect(reach(loadHubInputs(objects))).toEqual([
    ["ours", undefined],
    ["hub", true],
  ]);
  expect(reach(parseInputs(formatManifests(objects)))[1]).toEqual(["in-cluster", undefined]);
});

const typed = (version: string, kind: string) => ({
  apiVersion: version,
  kind,
  metadata: { name: "a" },
});

test.each([
  ["policy.karmada.io/v1alpha1", "ClusterPropogationPolicy", "ClusterPropagationPolicy?"],
  ["policy.karmda.io/v1alpha1", "ClusterOverridePolicy", "policy.karmada.io/"],
  ["karmada.io/v1alpha1", "ClusterPropagationPolicy", "policy.karmada.io/"],
  ["policy.karmada.io", "ClusterPropagationPolicy", "policy.karmada.io/"],
  ["v1alpha1", "Application", "argoproj.io/"],
  ["argoproj.io/v1alpha1", "application", "Application?"],
  ["argoproj.io/v1alpha1", "AplicationSet", "ApplicationSet?"],
  ["fleet.cattle.io/v1alpha1", "Bundel", "Bundle?"],
  ["cluster.x-k8s.io/v1beta1", "Clusters", "Cluster?"],
])("a near miss of another tool's type is an error: %s %s", (version, kind, meant) => {
  expect(errorsOf(() => loadInputs([typed(version, kind)]))).toMatchObject([
    { message: expect.stringContaining(`did you mean ${meant}`) },
  ]);
});

test.each([
  ["argoproj.io/v1alpha1", "AppProject"],
  ["app.k8s.io/v1beta1", "Application"],
  ["provisioning.cattle.io/v1", "Cluster"],
  ["postgresql.cnpg.io/v1", "Cluster"],
  ["kind.x-k8s.io/v1alpha4", "Cluster"],
  ["kyverno.io/v1", "Policy"],
  ["audit.k8s.io/v1", "Policy"],
  ["fleet.cattle.io/v1alpha1", "HelmApp"],
  ["trust.cert-manager.io/v1alpha1", "Bundle"],
  ["policy.karmada.io/v1alpha1", "OverridePolicy"],
  ["core.kubeadmiral.io/v1alpha1", "ClusterPropagationPolicy"],
])("a real type that resembles one is ignored: %s %s", (version, kind) => {
  expect(loadInputs([typed(version, kind)]).diagnostics).toMatchObject([
    { code: "ignored-objects" },
  ]);
});
