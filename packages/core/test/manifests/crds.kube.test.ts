import { spawnSync } from "node:child_process";
import { customResourceDefinitions, formatManifests, loadInputs, parseInputs } from "namespread";
import { startRealFleet, type RealFleet } from "namespread/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { baseline, QUOTA, settings } from "../baselines/samples.ts";
import { errorsOf, meaningOf, member, overlay, policy, SAMPLE } from "./samples.ts";

let fleet: RealFleet;

function kubectl(args: string[], input = ""): string {
  const flags = ["--kubeconfig", fleet.kubeconfig, "--context", "hub", "--cache-dir="];
  const run = spawnSync(fleet.kubectlPath, [...flags, ...args], { input, encoding: "utf8" });
  if (run.status !== 0) throw new Error(run.stderr);
  return run.stdout;
}

/** As a client that asks for no field validation: the server alone decides what is kept. */
const stored = (object: object): string =>
  kubectl(
    ["create", "--validate=false", "--dry-run=server", "-o", "json", "-f", "-"],
    formatManifests([object]),
  );

beforeAll(async () => {
  fleet = await startRealFleet({ clusters: ["hub"] });
  kubectl(["apply", "-f", "-"], formatManifests(customResourceDefinitions()));
  kubectl(["wait", "--for=condition=Established", "--timeout=120s", "crd", "--all"]);
  kubectl(["apply", "--server-side", "-f", "-"], SAMPLE);
});

afterAll(() => fleet?.stop());

test.each(["yaml", "json"])("our kinds come back from a hub as %s, with one meaning", (format) => {
  const exported = parseInputs(kubectl(["get", "namespread", "-o", format]));
  expect(meaningOf(exported)).toEqual(meaningOf({ ...parseInputs(SAMPLE), namespaces: [] }));
});

test("a member with a Secret, or with no spec, is accepted", () => {
  const objects = [
    member("a", { secretRef: { namespace: "fleet", name: "a", key: "value" } }),
    { ...member("b"), spec: undefined },
  ];
  expect(meaningOf(parseInputs(objects.map(stored).join("")))).toEqual(
    meaningOf(loadInputs(objects)),
  );
});

test("a baseline comes back from a hub with the same objects", () => {
  const include = [{ apiVersion: "v1", kind: "Secret", names: ["a"], fromNamespace: "b" }];
  const written = baseline("b", { objects: [QUOTA], include });
  expect(JSON.parse(stored(written)).spec).toEqual(written.spec);
});

test.each([true, { deletion: "IfEmpty" }])("settings keep autoPropagate: %j", (autoPropagate) => {
  const rollout = { stages: [{ name: "canary", clusters: { names: ["dev-*"] }, wait: "30m" }] };
  const spec = { prune: true, autoPropagate, rollout };
  expect(parseInputs(stored(settings("platform", spec))).ownerSettings).toMatchObject([
    { name: "platform", settings: spec },
  ]);
});

test.each([
  [policy("p", { namespaces: { names: null } }), "null or unknown field"],
  [policy("p", { namespaces: { nmes: ["a"] } }), "null or unknown field"],
  [policy("p", { clusters: { selector: null } }), "null or unknown field"],
  [policy("p", { clusters: { selector: { env: "prod" } } }), "null or unknown field"],
  [policy("p", { pick: null }), "null or unknown field"],
  [overlay("o", { clusters: { selector: { matchLabels: null } } }), "null or unknown field"],
  [policy("p", { clusters: null }), "spec.clusters: Required"],
  [policy("p", { namespaces: { names: [null] } }), "names[0]"],
  [policy("p", { namespaces: { names: ["!a"] } }), "should match"],
  [policy("p", { deletion: "Sometimes" }), "Unsupported value"],
  [policy("p", { gracePeriod: "soon" }), "should match"],
  [policy("p", { pick: { count: 0 } }), "greater than or equal to 1"],
  [member("m", { context: "c", secretRef: { namespace: "a", name: "b" } }), "not both"],
  [member("m", { id: null }), "null or unknown field"],
  [baseline("b", { objcts: [] }), "null or unknown field"],
  [baseline("b", { objects: [{ ...QUOTA, kind: "Deployment" }] }), "Unsupported value"],
  [settings("s", { prun: true }), "null or unknown field"],
  [settings("s", { autoPropagate: null }), "null or unknown field"],
  [
    settings("s", { rollout: { stages: [{ name: "a", clusters: {}, wait: "1x" }] } }),
    "should match",
  ],
])("the server refuses a slip (%#)", (object, cause) => {
  expect(() => stored(object)).toThrow(cause);
});

test.each([
  policy("p", { clusters: { selector: { matchLabels: { env: null } } } }),
  policy("p", { tolerations: [{ key: null, operator: "Exists" }] }),
  policy("p", { tolerations: [{ kye: "a", operator: "Exists" }] }),
  baseline("b", { objects: [{ ...QUOTA, spec: { hrd: {} } }] }),
  baseline("b", { include: [{ apiVersion: "v1", kind: "ConfigMap", nmes: ["a"] }] }),
  settings("s", { autoPropagate: { deleton: "Always" } }),
])("what the server lets through, it keeps for our reader to refuse (%#)", (object) => {
  const text = stored(object);
  expect(errorsOf(() => parseInputs(text))).toHaveLength(1);
});

test.each(["namespacepolicy/customers", "membercluster/eu-1"])(
  "the status of %s is kept whole, shown in columns and can be waited for",
  (name) => {
    const lastTransitionTime = "2027-01-01T00:00:00Z";
    const status = {
      observedGeneration: 1,
      conditions: [
        { type: "Ready", status: "True", reason: "Ok", message: "", lastTransitionTime },
      ],
      copies: { wanted: 9, ready: 5, pending: 1, waiting: 0, conflict: 0, failed: 3 },
      failures: [{ cluster: "eu-1", namespace: "a", reason: "denied", message: "no" }],
      deletions: { scheduled: 1, held: 2, nextDueAt: lastTransitionTime, reasons: { adopted: 2 } },
      invalid: [{ object: "Namespace/a", message: "no" }],
      rollout: [{ stage: "prod", waiting: 3, until: lastTransitionTime }],
    };
    const patch = ["patch", name, "--subresource=status", "--type=merge", "-o", "json"];
    expect(JSON.parse(kubectl([...patch, "-p", JSON.stringify({ status })])).status).toEqual(
      status,
    );
    expect(kubectl(["get", name])).toMatch(
      /WANTED +READY COPIES +FAILED +KEPT +AGE\n.*True +9 +5 +3/,
    );
    expect(kubectl(["wait", "--for=condition=Ready", name])).toContain("condition met");
  },
);

test("the nulls that plain kubectl apply drops still count", () => {
  const applied = (object: object) =>
    kubectl(["apply", "--dry-run=server", "-o", "json", "-f", "-"], formatManifests([object]));
  const widened = applied(policy("p", { namespaces: { names: null } }));
  expect(errorsOf(() => parseInputs(widened))).toMatchObject([
    { code: "null-value", field: "spec.namespaces.names" },
  ]);
  const removing = overlay("o", { labels: { debug: null } });
  expect(meaningOf(parseInputs(applied(removing)))).toEqual(meaningOf(loadInputs([removing])));
});

test("kubectl reads what formatManifests writes exactly", () => {
  const texts = ["yes", "n", "010", "1e3", "1_000", "0o7", "1:30", "2027-01-02", "~", "=", "<<"];
  const annotations = Object.fromEntries([
    ...[...texts, "a\n---\nb\n", " x\n\n", "\u0085\u2028😀"].map((text, i) => [`k${i}`, text]),
    ...["y", "010", "null"].map((key) => [key, ""]),
  ]);
  const object = { apiVersion: "v1", kind: "Namespace", metadata: { name: "no", annotations } };
  expect(JSON.parse(stored(object)).metadata.annotations).toEqual(annotations);
});
