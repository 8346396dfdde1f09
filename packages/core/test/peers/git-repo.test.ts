import { describe, expect, test } from "vitest";
import { explain, loadInputs } from "../../src/index.ts";
import { namespace, outcomes } from "../builders.ts";
import {
  copies,
  errors,
  errorsOf,
  failure,
  labelsByCluster,
  object,
  planOf,
  REPO,
  warnings,
  withFiles,
} from "./helpers.ts";

const ALL = { clusterSelector: {} };
const env = (value) => ({ clusterSelector: { matchLabels: { env: value } } });

const fleetObject = (kind, metadata, rest) =>
  object("fleet.cattle.io/v1alpha1", kind, { namespace: "fleet-default", ...metadata }, rest);
const gitRepo = (spec, metadata) =>
  fleetObject(
    "GitRepo",
    { name: "apps", ...metadata },
    { spec: { repo: REPO, targets: [ALL], ...spec } },
  );

const FLEET = [
  fleetObject("Cluster", { name: "a", labels: { env: "prod" } }),
  fleetObject("Cluster", { name: "b", labels: { env: "dev" } }),
  fleetObject(
    "ClusterGroup",
    { name: "default" },
    { spec: { selector: env("dev").clusterSelector } },
  ),
];

/** A folder with a `fleet.yaml` and one resource. */
const folder = (path, options) => ({ [`${path}/fleet.yaml`]: options, [`${path}/app.yaml`]: "" });
const read = (files, spec, ...more) => withFiles(files, [...FLEET, gitRepo(spec), ...more]);
const shop = (options, spec, ...more) =>
  read(folder("shop", { defaultNamespace: "shop", ...options }), spec, ...more);
const namesOf = (inputs) =>
  inputs.policies.map(({ name }) => name.replace("fleet:fleet-default/", "")).sort();

describe("bundles", () => {
  const FILES = {
    ...folder("apps/shop", {}),
    ...folder("apps/shop/Extra_1", {}),
    ...folder("apps/blog", { name: "named" }),
    "apps/wiki/fleet.yml": "",
    "plain/deep/app.yaml": "",
    "docs/README.md": "",
  };

  test.each([
    [undefined, ["apps", "apps-apps-shop", "apps-apps-shop-extra-1", "apps-apps-wiki", "named"]],
    [
      ["/apps/s*/", "./apps/shop"],
      ["apps-apps-shop", "apps-apps-shop-extra-1"],
    ],
    [
      ["plain", "apps/blog"],
      ["apps-plain", "named"],
    ],
  ])("the paths %j give %j", (paths, expected) => {
    expect(namesOf(read(FILES, { paths, targetNamespace: "x" }))).toEqual(expected);
  });

  test("a path without a bundle is reported, and is an error if no other has one", () => {
    expect(warnings(read(FILES, { paths: ["plain", "docs"] }))).toEqual([
      "ineffective-field spec.paths[1]",
    ]);
    expect(errorsOf(() => read(FILES, { paths: ["../apps", "docs"] }))).toEqual([
      "invalid-value spec.paths",
    ]);
  });

  test("spec.bundles names each folder and its options, without looking below", () => {
    const files = {
      ...FILES,
      "plain/dev.yaml": { namespace: "dev" },
      ...folder("apps/shop", { namespace: "shop" }),
    };
    const bundles = [{ base: "plain", options: "dev.yaml" }, { base: "apps/shop" }];
    expect(namesOf(read(files, { paths: ["."], bundles }))).toEqual([
      "apps-apps-shop",
      "apps-plain-dev",
    ]);
    expect(
      errorsOf(() => read(files, { bundles: [{ base: "plain", options: "../../x" }] })),
    ).toEqual(["invalid-value spec.bundles[0]"]);
  });

  test.each([
    [{}, {}, []],
    [{ "shop/.hidden/x.yaml": "", "shop/v.yaml": "" }, { helm: { valuesFiles: ["v.yaml"] } }, []],
    [{ "shop/.fleetignore": "*.md\ndocs/*\n", "shop/a.md": "", "shop/docs/x.yaml": "" }, {}, []],
    [{}, { helm: { chart: "oci://example.com/shop" } }, ["shop@a", "shop@b"]],
    [{ "shop/deep/x.json": "" }, {}, ["shop@a", "shop@b"]],
  ])("the files %j with %j deploy to %j, and nothing spreads", (files, options, expected) => {
    const all = { ...files, "shop/fleet.yaml": { namespace: "shop", ...options } };
    expect(
      copies(read(all, { paths: ["shop"] }, namespace("shop")), { autoPropagate: true }),
    ).toEqual(expected);
  });

  test("two of one name are refused", () => {
    expect(errorsOf(() => read({ ...folder("a/b", {}), ...folder("a-b", {}) }))).toEqual([
      "invalid-value",
    ]);
  });
});

describe("targets", () => {
  test.each([
    [{}, { targets: [] }, ["shop@b"]],
    [
      { targetCustomizations: [{ ...ALL, namespace: "own" }] },
      { targets: [env("prod")] },
      ["own@a"],
    ],
    [{ targets: [{ ...env("dev"), namespace: "own" }] }, {}, ["own@b", "shop@a"]],
    [{ targetCustomizations: [{ ...env("dev"), doNotDeploy: true }] }, {}, ["shop@a"]],
    [{ overrideTargets: [{ clusterName: "a" }] }, { targets: [env("dev")] }, ["shop@a"]],
    [{ overrideTargets: [] }, {}, ["shop@b"]],
    [{ overrideTargets: [], targetCustomizations: [env("prod")] }, {}, ["shop@a"]],
    [
      { namespace: "x", targetCustomizations: [{ ...ALL, namespace: "y" }] },
      { targetNamespace: "all" },
      ["all@a", "all@b"],
    ],
    [{}, { targets: [{ clusterName: "a", namespace: "ignored", doNotDeploy: true }] }, ["shop@a"]],
    [{ yaml: { overlays: ["x"] }, novel: 1 }, {}, ["shop@a", "shop@b"]],
  ])("a fleet.yaml with %j, under %j, gives %j", (options, spec, expected) => {
    expect(copies(shop(options, spec))).toEqual(expected);
  });

  test("labels come from the file and its customizations", () => {
    const targetCustomizations = [{ ...env("prod"), namespaceLabels: { tier: "gold" } }];
    expect(labelsByCluster(shop({ namespaceLabels: { team: "x" }, targetCustomizations }))).toEqual(
      {
        a: { team: "x", tier: "gold" },
        b: { team: "x" },
      },
    );
  });

  test("a paused GitRepo pauses its bundles", () => {
    expect(outcomes(planOf(shop({}, { paused: true, targets: [env("dev")] })))).toEqual({
      "shop@b": "none paused",
    });
  });

  test("a mapping sees the labels of generated bundles", () => {
    const bundleSelector = { matchLabels: { "fleet.cattle.io/repo-name": "apps", own: "1" } };
    const mapping = fleetObject(
      "BundleNamespaceMapping",
      { name: "m" },
      { bundleSelector, namespaceSelector: {} },
    );
    expect(errorsOf(() => shop({ labels: { own: "1" } }, {}, mapping))).toEqual([
      "unsupported-field bundleSelector",
    ]);
  });
});

test("a fault in a fleet.yaml is named with its file and line", () => {
  const text = "namespace: shop\ntargetCustomizations:\n- clusterSelecter: {}\n";
  expect(failure(() => read(folder("shop", text))).diagnostics).toMatchObject([
    {
      file: "shop/fleet.yaml",
      line: 3,
      object: "GitRepo/apps",
      field: "targetCustomizations[0].clusterSelecter",
    },
  ]);
});

test("explain names the GitRepo", () => {
  expect(explain(shop(), "shop").message).toContain("GitRepo/apps");
});

describe("without a checkout", () => {
  const bundle = (labels) =>
    fleetObject(
      "Bundle",
      { name: "apps-shop", labels },
      { spec: { namespace: "shop", targets: [env("dev")] } },
    );

  test("a GitRepo is an error, unless its namespace is reserved or it is being deleted", () => {
    expect(errors([...FLEET, gitRepo(), bundle()])).toEqual(["missing-checkout spec.repo"]);
    expect(warnings([...FLEET, gitRepo({ targetNamespace: "kube-system" })])).toEqual([
      "unexpanded-object spec.repo",
    ]);
    expect(
      loadInputs([gitRepo({}, { deletionTimestamp: "2026-01-01T00:00:00Z" })]).policies,
    ).toEqual([]);
  });

  test("the bundles that it generated are read instead, as they are with one", () => {
    const generated = bundle({ "fleet.cattle.io/repo-name": "apps" });
    expect(copies([...FLEET, gitRepo(), generated])).toEqual(["shop@b"]);
    expect(warnings([...FLEET, gitRepo(), generated])).toEqual(["unexpanded-object"]);
    expect(copies(shop({}, {}, generated))).toEqual(["shop@b"]);
    expect(copies(shop({}, {}, bundle()))).toEqual(["shop@b"]);
  });
});

test("a HelmOp is read as its bundle, by default for the group default", () => {
  const helmOp = (spec) =>
    fleetObject("HelmOp", { name: "h" }, { spec: { namespace: "shop", ...spec } });
  expect(copies([...FLEET, helmOp()])).toEqual(["shop@b"]);
  expect(
    copies([...FLEET, namespace("shop"), helmOp({ targets: [env("prod")] })], {
      autoPropagate: true,
    }),
  ).toEqual(["shop@a"]);
});
