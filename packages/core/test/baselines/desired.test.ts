import { expect, test } from "vitest";
import { digestInput } from "#core";
import { member, namespace } from "../builders.ts";
import { compile, desire } from "./copy.ts";
import {
  baseline,
  binding,
  configMap,
  DENY,
  networkPolicy,
  QUOTA,
  quota,
  secret,
} from "./samples.ts";

const FLEET = [
  namespace("shop", { port: "8080" }, { pods: "5" }),
  namespace("blog", {}, { pods: "many" }),
  member("eu"),
  member("us"),
];

const desiredBy = (...manifests: object[]) => compile(...FLEET, ...manifests);
const saying = (from: string, metadata = {}) => configMap("c", { data: { from } }, metadata);
const include = (more: object = {}) => ({
  include: [{ apiVersion: "v1", kind: "ConfigMap", ...more }],
});

test("a cluster that no baseline selects has no desired objects", () => {
  const desired = desiredBy(baseline("b", { clusters: { names: ["us"] } }));
  expect([desired("shop", "eu"), desired("shop", "us")]).toEqual([undefined, []]);
});

test("copies share what does not differ between them", () => {
  const constant = desiredBy(baseline("b", { objects: [QUOTA] }));
  expect(constant("shop", "eu")).toBe(constant("blog", "us"));
  const mixed = desiredBy(baseline("b", { objects: [QUOTA, saying("$(namespace.name)")] }));
  expect(mixed("shop", "eu")[0]).toBe(mixed("blog", "us")[0]);
  expect(mixed("shop", "eu")[1]).toBe(mixed("shop", "us")[1]);
  expect(mixed("blog", "eu")[1].body()).toEqual({ data: { from: "blog" } });
});

test("references are filled in before a value is normalised", () => {
  const objects = [
    quota("$(namespace.name)", { spec: { hard: { cpu: "$(namespace.annotations.pods)000m" } } }),
    networkPolicy("p", { spec: { ingress: [{ ports: [{ port: "$(namespace.labels.port)" }] }] } }),
    secret("s", { stringData: { url: "https://$(cluster.name)/$(date)" } }),
  ];
  const desired = desiredBy(baseline("b", { objects }))();
  expect(desired.map((it) => [it.name, it.body()])).toMatchObject([
    ["shop", { spec: { hard: { cpu: "5" } } }],
    ["p", { spec: { ingress: [{ ports: [{ port: 8080, protocol: "TCP" }] }] } }],
    ["s", { data: { url: btoa("https://eu/$(date)") } }],
  ]);
  expect(JSON.stringify(desired)).not.toContain("url");
});

test.each([
  ["$(namespace.labels.none)", "from $(namespace.labels.none), which is missing"],
  ["$(namespace.annotations.pods)", "spec.hard.pods must be a quantity"],
])("%s blocks the copy, unless another object wins", (pods, cause) => {
  const reading = baseline("b", { objects: [quota("tenant", { spec: { hard: { pods } } })] });
  expect(desiredBy(reading)("blog").blocked).toContain(cause);
  const winning = baseline("a", { priority: 1, objects: [QUOTA] });
  expect(desiredBy(reading, winning)("blog")).toMatchObject([{ baseline: "a" }]);
});

test("priority wins, then a listed object, one from another namespace, and the later baseline", () => {
  const ranked = [
    ["own", baseline("a-high", { priority: 1, ...include() })],
    ["later", baseline("c", { objects: [saying("later")] })],
    ["earlier", baseline("b", { objects: [saying("earlier")] })],
    ["platform", baseline("d", include({ fromNamespace: "platform" }))],
    ["own", baseline("e", include())],
  ];
  const sources = [
    saying("own", { namespace: "shop" }),
    saying("platform", { namespace: "platform" }),
  ];
  for (const [index, [winner]] of ranked.entries()) {
    const desired = desiredBy(...sources, ...ranked.slice(index).map(([, it]) => it))();
    expect(desired.map((it) => it.body().data.from)).toEqual([winner]);
  }
});

test("an included object is no template, and a missing exact name blocks the copy", () => {
  const desired = desiredBy(
    baseline("b", include({ names: ["c"] })),
    saying("$(cluster.name)", { namespace: "shop" }),
  );
  expect(desired("shop")[0].body()).toEqual({ data: { from: "$(cluster.name)" } });
  expect(desired("blog").blocked).toContain("includes ConfigMap/c from this namespace");
});

test("an include can select by a label that is not copied", () => {
  const labels = { "app.kubernetes.io/managed-by": "platform" };
  const desired = desiredBy(
    baseline("b", include({ selector: { matchLabels: labels } })),
    saying("own", { namespace: "shop", labels }),
    configMap("other", {}, { namespace: "shop" }),
  );
  expect(desired().map((it) => [it.name, it.labels])).toEqual([["c", {}]]);
});

test("a rollout sees meaning alone, and no Secret", () => {
  const text = digestInput(desire(QUOTA, DENY));
  const respelt = quota("tenant", { spec: { hard: { "requests.cpu": 1, pods: "10" } } });
  expect(digestInput(desire(networkPolicy("deny"), respelt, secret("s")))).toBe(text);
  expect(digestInput(desire(QUOTA, DENY, binding("team", ["ann"])))).not.toBe(text);
});
