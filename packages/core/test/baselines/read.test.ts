import { customResourceDefinitions, loadInputs, manifestJsonSchema, parseInputs } from "namespread";
import { describe, expect, test } from "vitest";
import { OBJECT_ANNOTATION, OBJECT_LABEL, objectKindOf, readIncluded } from "#core";
import { member, overlay } from "../builders.ts";
import { errorsOf } from "../manifests/samples.ts";
import {
  account,
  baseline,
  binding,
  configMap,
  networkPolicy,
  QUOTA,
  quota,
  role,
  roleBinding,
  secret,
  settings,
} from "./samples.ts";

const ORIGIN = { kind: "Any", name: "any" };
const hard = (resources: object) => quota("q", { spec: { hard: resources } });
const ingress = (rule: object) => networkPolicy("p", { spec: { ingress: [rule] } });
const refusals = (object: object) =>
  errorsOf(() => loadInputs([object])).map((it) => `${it.code} ${it.field}`);

describe("an included object", () => {
  test("is of one of our kinds only in that kind's group", () => {
    expect(objectKindOf({ group: "networking.k8s.io", kind: "NetworkPolicy" })).toBe(
      "NetworkPolicy",
    );
    expect(objectKindOf({ group: "projectcalico.org", kind: "NetworkPolicy" })).toBeUndefined();
  });

  test("loses what belongs to the cluster that it came from", () => {
    const metadata = {
      namespace: "shop",
      uid: "1",
      ownerReferences: [{ name: "x" }],
      labels: { team: "a", [OBJECT_LABEL]: "true" },
      annotations: { "argocd.argoproj.io/tracking-id": "x", [OBJECT_ANNOTATION]: "{}" },
    };
    const { value } = readIncluded(
      secret("s", { stringData: { a: "é" }, status: {} }, metadata),
      ORIGIN,
    );
    expect([value.labels, value.annotations, value.body()]).toEqual([
      { team: "a" },
      {},
      { type: "Opaque", data: { a: "w6k=" } },
    ]);
  });

  test("loses the references that its cluster generated", () => {
    const imagePullSecrets = [{ name: "app-dockercfg-x7k2p" }, { name: "registry" }];
    expect(readIncluded(account("app", { imagePullSecrets }), ORIGIN).value.body()).toEqual({
      imagePullSecrets: [{ name: "registry" }],
    });
  });

  test.each([
    [account("default"), false],
    [configMap("kube-root-ca.crt"), false],
    [secret("any", { type: "kubernetes.io/service-account-token" }), false],
    [binding("system:image-pullers", []), false],
    [account("deployer", { imagePullSecrets: [{ name: "deployer-dockercfg-x7k2p" }] }), false],
    [account("deployer"), true],
  ])("is passed over if the platform made it (%#)", (object, isRead) => {
    expect(readIncluded(object, ORIGIN)).toEqual({ value: isRead ? expect.anything() : undefined });
  });
});

describe("a baseline", () => {
  test.each([
    [{ ...QUOTA, kind: "Deployment" }, "unsupported-kind", "kind"],
    [{ ...role("r"), apiVersion: "v1" }, "invalid-value", "apiVersion"],
    [quota("q", { spec: { hrd: {} } }), "unknown-field", "spec.hrd"],
    [quota("Q"), "invalid-value", "metadata.name"],
    [hard({ memory: "1GB" }), "invalid-value", "spec.hard.memory"],
    [hard({ cpu: -1 }), "invalid-value", "spec.hard.cpu"],
    [hard({ cpu: null }), "invalid-value", "spec.hard.cpu"],
    [hard({ pods: 1.5 }), "invalid-value", "spec.hard.pods"],
    [hard({ pod: 1 }), "invalid-value", "spec.hard.pod"],
    [hard({ pods: "$(namespace.label.x)" }), "invalid-value", "spec.hard.pods"],
    [ingress({ from: null }), "null-value", "spec.ingress[0].from"],
    [ingress({ from: [{}] }), "invalid-value", "spec.ingress[0].from[0]"],
    [ingress({ ports: [{ port: 70_000 }] }), "invalid-value", "spec.ingress[0].ports[0].port"],
    [
      role("r", { rules: [{ apiGroups: [""], resources: ["pods"] }] }),
      "invalid-value",
      "rules[0].verbs",
    ],
    [roleBinding("b"), "missing-field", "roleRef"],
    [configMap("c", { data: { a: 1 } }), "unquoted-value", "data.a"],
    [configMap("c", {}, { namespace: "shop" }), "invalid-value", "metadata.namespace"],
    [
      configMap("c", {}, { labels: { [OBJECT_LABEL]: "no" } }),
      "invalid-value",
      `metadata.labels["${OBJECT_LABEL}"]`,
    ],
    [secret("s", { type: "kubernetes.io/service-account-token" }), "invalid-value", "type"],
  ])("refuses a faulty object (%#)", (object, code, field) => {
    expect(refusals(baseline("b", { objects: [object] }))).toEqual([
      `${code} spec.objects[0].${field}`,
    ]);
  });

  test.each([
    [{ objects: [QUOTA, QUOTA] }, "duplicate-object spec.objects[1].metadata.name"],
    [{ include: [{ apiVersion: "v1", kind: "Secret" }] }, "invalid-value spec.include[0].names"],
    [
      { include: [{ apiVersion: "v1", kind: "Secret", names: ["a*"] }] },
      "invalid-value spec.include[0].names",
    ],
    [{ include: [{ apiVersion: "v1", kind: "Role" }] }, "invalid-value spec.include[0].apiVersion"],
    [{ include: [{ apiVersion: "v1", kind: "Pod" }] }, "invalid-value spec.include[0].kind"],
  ])("refuses %j", (spec, refusal) => {
    expect(refusals(baseline("b", spec))).toEqual([refusal]);
  });

  const inFile = (body: string) => `apiVersion: namespread.dev/v1alpha1
kind: NamespaceBaseline
metadata: {name: b}
spec:
  namespaces: {}
  clusters: {}
  objects:
    - apiVersion: v1
      kind: Secret
      metadata: {name: s}
      ${body}
`;

  test.each([
    "data: {a: hunter2}",
    "stringData: {a:hunter2}",
    "stringData: {a: $(cluster.hunter2}",
    "stringData: [hunter2]",
  ])("names the line of %s without quoting it", (body) => {
    const errors = errorsOf(() => parseInputs(inFile(body)));
    expect(errors[0].line).toBe(11);
    expect(JSON.stringify(errors)).not.toContain("hunter2");
  });

  test("shows no Secret when it is printed", () => {
    expect(JSON.stringify(parseInputs(inFile("stringData: {a: hunter2}")))).not.toContain(
      "hunter2",
    );
  });
});

describe("settings", () => {
  const stage = { name: "canary", clusters: {} };

  test("are read as they were written", () => {
    const spec = {
      prune: true,
      autoPropagate: { deletion: "IfEmpty" },
      rollout: { stages: [stage] },
    };
    expect(loadInputs([settings("platform", spec)]).ownerSettings).toMatchObject([
      { name: "platform", settings: spec },
    ]);
  });

  test.each([
    [{ autoPropagate: "yes" }, "invalid-value spec.autoPropagate"],
    [{ autoPropagate: { deleton: "Always" } }, "unknown-field spec.autoPropagate.deleton"],
    [{ maxDeletions: -1 }, "invalid-value spec.maxDeletions"],
    [{ exclude: ["!a"] }, "invalid-value spec.exclude[0]"],
    [{ ignoreContents: ["configmaps"] }, "invalid-value spec.ignoreContents[0]"],
    [
      { rollout: { stages: [{ ...stage, wait: "soon" }] } },
      "invalid-value spec.rollout.stages[0].wait",
    ],
    [{ rollout: { stages: [stage, stage] } }, "invalid-value spec.rollout.stages[1].name"],
  ])("refuse %j", (spec, refusal) => {
    expect(refusals(settings("platform", spec))).toEqual([refusal]);
  });
});

test("a member can pin its cluster's identity", () => {
  expect(loadInputs([member("eu", {}, { id: "1234" })]).members[0].id).toBe("1234");
});

test.each(["namespread.dev/copy", "namespread.dev/expires"])("an overlay cannot set %s", (key) => {
  expect(refusals(overlay("o", { annotations: { [key]: "x" } }))).toEqual([
    `invalid-value spec.annotations["${key}"]`,
  ]);
});

test("an overlay cannot set a misspelt Pod Security label", () => {
  const key = "pod-security.kubernetes.io/enforse";
  expect(refusals(overlay("o", { labels: { [key]: "restricted" } }))).toEqual([
    `invalid-value spec.labels["${key}"]`,
  ]);
});

test("every field of every CRD has a description", () => {
  const undescribed = (schema, path: string): string[] =>
    Object.entries((schema.items ?? schema).properties ?? {}).flatMap(([name, field]) => [
      ...(field.description ? [] : [`${path}.${name}`]),
      ...undescribed(field, `${path}.${name}`),
    ]);
  for (const { spec } of customResourceDefinitions()) {
    // The server describes this one itself.
    expect(undescribed(spec.versions[0].schema.openAPIV3Schema, "")).toEqual([".metadata"]);
  }
});

test("the schema for editors covers Namespace and each of our kinds", () => {
  const kinds = manifestJsonSchema().allOf.flatMap((it) => it.if.properties.kind?.const ?? []);
  expect(kinds).toEqual([
    "Namespace",
    ...customResourceDefinitions().map(({ spec }) => spec.names.kind),
  ]);
});
