import { inspect } from "node:util";
import { loadHubInputs } from "#core";
import {
  formatManifests,
  InputSet,
  loadInputs,
  parseInputs,
  undeclaredNamespaces,
} from "namespread";
import { expect, test } from "vitest";
import { argoSecret, baseline, configMap, errorsOf, member, namespace, secret } from "./samples.ts";

const TENANTS = { selector: { matchLabels: { tier: "tenant" } } };
const SHOP = namespace("shop", { tier: "tenant" });
const including = (include: object) =>
  baseline("b", {
    namespaces: TENANTS,
    include: [{ apiVersion: "v1", kind: "ConfigMap", ...include }],
  });
const OWN = including({});
const SHARED = including({ fromNamespace: "platform" });
const BROKEN = { data: { a: 1 } };

const namesOf = (objects) => objects?.map(({ name }) => name);
const sourcesOf = (rules) => rules.baselines[0].include[0].sources;

test("a namespace gets those of its own objects that a baseline includes", () => {
  const inputs = loadInputs([
    SHOP,
    namespace("other"),
    including({ exclude: ["private"] }),
    configMap("shop", "b"),
    configMap("shop", "a", { data: { k: "v" } }),
    configMap("shop", "private", BROKEN),
    configMap("shop", "kube-root-ca.crt"),
    configMap("other", "a", BROKEN),
    configMap("undeclared", "a"),
  ]);
  expect(inputs.namespaces.map(({ objects }) => namesOf(objects))).toEqual([undefined, ["a", "b"]]);
  expect(inputs.namespaces[1]?.objects?.[0]?.body()).toEqual({ data: { k: "v" } });
  expect(inputs.diagnostics).toMatchObject([
    { message: "ignored 4 objects of other kinds: 4 ConfigMap" },
  ]);
  expect(undeclaredNamespaces(inputs)).toMatchObject([{ namespace: "undeclared" }]);
});

test("sources come from their namespace, which need not be declared", () => {
  const inputs = loadInputs([SHOP, SHARED, configMap("platform", "ca"), configMap("shop", "a")]);
  expect(namesOf(sourcesOf(inputs))).toEqual(["ca"]);
  expect(inputs.namespaces[0]?.objects).toBeUndefined();
  expect(undeclaredNamespaces(inputs)).toEqual([]);
});

test("an own object changes only its namespace, and a source only the rules", () => {
  const set = InputSet.from(
    loadInputs([SHOP, namespace("b"), OWN, { ...SHARED, metadata: { name: "c" } }]),
  );
  set.drain();
  set.put(configMap("shop", "a"));
  expect(set.drain()).toMatchObject({ namespaces: new Map([["shop", { objects: [{}] }]]) });
  set.put({ ...configMap("shop", "a"), status: { seen: 1 } });
  expect(set.drain()).toEqual({ namespaces: new Map() });
  set.put(configMap("platform", "ca"));
  expect(set.drain()).toEqual({ rules: expect.anything(), namespaces: new Map() });
  set.delete(configMap("shop", "a"));
  const { rules, namespaces } = set.drain();
  expect([rules, namespaces.get("shop")?.name, namespaces.get("shop")?.objects]).toEqual([
    undefined,
    "shop",
    undefined,
  ]);
});

test("a baseline that comes later finds the objects as they were given", () => {
  const data = { k: "v" };
  const set = InputSet.from(loadInputs([SHOP, configMap("shop", "a", { data })]));
  set.drain();
  data.k = "changed";
  set.put(OWN);
  expect(set.drain().namespaces.get("shop")?.objects?.[0]?.body()).toEqual({ data: { k: "v" } });
});

test.each([
  ["a bad value", [configMap("shop", "a", BROKEN)], { line: 8, field: "data.a" }],
  ["a misspelt kind", [{ ...configMap("shop", "a"), kind: "Configmap" }], { line: 2 }],
  [
    "two meanings",
    ["1", "2"].map((k) => configMap("shop", "a", { data: { k } })),
    { code: "duplicate-object" },
  ],
])("%s is an error with its place once it is included", (_, objects, error) => {
  const read = (...rest: object[]) =>
    parseInputs([{ name: "a.yaml", text: formatManifests([...objects, SHOP, ...rest]) }]);
  expect(read().diagnostics).toMatchObject([{ code: "ignored-objects" }]);
  expect(errorsOf(() => read(OWN))).toMatchObject([{ file: "a.yaml", ...error }]);
});

test("on a hub it freezes its namespace, or for a source what the baseline selects", () => {
  const frozen = (...objects: object[]) =>
    loadHubInputs([SHOP, ...objects]).invalid.map(({ namespaces }) => namespaces);
  expect(frozen(OWN, configMap("shop", "a", BROKEN))).toEqual([[{ names: ["shop"] }]]);
  expect(frozen(SHARED, configMap("platform", "a", BROKEN))).toEqual([[TENANTS]]);
});

test("a member's credentials are never included, even where the member is invalid", () => {
  const secrets = (fromNamespace: string, names: string[]) => ({
    apiVersion: "v1",
    kind: "Secret",
    fromNamespace,
    names,
  });
  const reached = (name: string, spec: object) =>
    member(name, { secretRef: { namespace: "fleet", name }, ...spec });
  const inputs = loadHubInputs([
    baseline("b", { include: [secrets("fleet", ["a", "b", "pull"]), secrets("argocd", ["c"])] }),
    reached("a", {}),
    reached("b", { paused: 1 }),
    argoSecret("c", {}),
    ...["a", "b", "pull"].map((name) => ({
      ...secret(name, { stringData: { kubeconfig: "hunter2" } }),
      hubContext: "hub",
    })),
  ]);
  expect(inputs.baselines[0]?.include.map(({ sources }) => namesOf(sources))).toEqual([
    ["pull"],
    [],
  ]);
  expect(JSON.stringify(inputs) + inspect(inputs, true, null)).not.toMatch(/hunter|aHVudGVy/);
});
