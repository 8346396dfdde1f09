import { describe, expect, test } from "vitest";
import { explain, InputSet, loadInputs } from "../../src/index.ts";
import { member, namespace, on, outcomes, policy } from "../builders.ts";
import {
  argoCluster,
  copies,
  errors,
  holding,
  labelsByCluster,
  object,
  ours,
  planOf,
  PRUNING,
  standing,
  warnings,
  whyOn,
} from "./helpers.ts";

const AUTO = { autoPropagate: true };
const CREATE = "CreateNamespace=true";
const BOTH = [CREATE, "DeleteNamespace=true"];

const app = (name, destination, syncOptions = [CREATE], labels) =>
  object(
    "argoproj.io/v1alpha1",
    "Application",
    { name, namespace: "argocd" },
    {
      spec: {
        project: "default",
        destination: {
          namespace: "shop",
          ...(typeof destination === "string" ? { name: destination } : destination),
        },
        syncPolicy: { syncOptions, managedNamespaceMetadata: labels && { labels } },
      },
    },
  );

const fleet = [argoCluster("a"), argoCluster("b")];

describe("destinations", () => {
  test("a name or a server finds a cluster Secret, and a name any other member", () => {
    const apps = [
      app("x", { server: "https://a.example//" }),
      app("y", "native"),
      app("z", "context"),
    ];
    expect(
      copies(
        [...fleet, member("native"), ...apps],
        holding({ a: [], b: [], native: [], context: [] }),
      ),
    ).toEqual(["shop@a", "shop@context", "shop@native"]);
  });

  test.each([
    { server: "https://c.example" },
    { name: "*" },
    { name: "c" },
    { name: "in-cluster" },
  ])("%j matches no member, so the namespace goes nowhere", (destination) => {
    const objects = [...fleet, app("x", destination)];
    expect(copies(objects, AUTO)).toEqual([]);
    expect(warnings(objects)[0]).toMatch(/^unknown-cluster/);
  });

  test.each([{ name: "in-cluster" }, { server: "https://kubernetes.default.svc" }])(
    "%j is the member that has that server, or else the one named in-cluster",
    (destination) => {
      const local = argoCluster("home", { server: "https://kubernetes.default.svc" });
      expect(copies([...fleet, local, app("x", destination)])).toEqual(["shop@home"]);
      expect(copies([...fleet, member("in-cluster"), app("x", destination)])).toEqual([
        "shop@in-cluster",
      ]);
    },
  );

  test("a missing in-cluster says how to add that member", () => {
    const [{ message }] = planOf([...fleet, app("x", "in-cluster")]).diagnostics;
    expect(message).toContain("declare a MemberCluster named in-cluster");
  });

  test("a server finds a Karmada cluster where no Secret has it, and explain names the field", () => {
    const karmada = (name, apiEndpoint) =>
      object("cluster.karmada.io/v1alpha1", "Cluster", name, { spec: { apiEndpoint } });
    const all = [...fleet, karmada("k", "https://k.example/"), karmada("l", "https://a.example")];
    const to = (server) => [...all, app("x", { server })];
    expect(copies(to("https://k.example"))).toEqual(["shop@k"]);
    expect(copies(to("https://a.example"))).toEqual(["shop@a"]);
    expect(whyOn("b", to("https://a.example"))).toContain("destination.server means a");
    const elsewhere = loadInputs([namespace("blog"), app("x", "a")]);
    expect(explain(elsewhere, "blog").policies[0].message).toContain("it deploys into shop");
  });

  test("of two members with one server, neither is chosen", () => {
    const server = "https://a.example";
    const objects = [...fleet, argoCluster("a2", { server }), app("x", { server })];
    expect(copies(objects, AUTO)).toEqual([]);
    expect(planOf(objects).diagnostics[0].message).toContain("the members a, a2");
  });

  test("Secrets of one name and server are one member, from the Secret of no project", () => {
    const scoped = argoCluster("a", { project: "t" }, { name: "a-for-t" });
    const objects = [scoped, ...fleet, app("x", { server: "https://a.example" })];
    expect(copies(objects)).toEqual(["shop@a"]);
    expect(loadInputs(objects)).toMatchObject({
      members: [{ secret: { name: "cluster-a" } }, { name: "b" }],
      diagnostics: [{ severity: "warning", object: "Secret/a-for-t" }],
    });
  });

  test("all the applications that share a copy are recorded", () => {
    const apps = ["v", "w", "x", "y", "z"].map((name) => app(name, "a"));
    expect(planOf([...fleet, ...apps]).entries[0].policies).toEqual(
      apps.map(({ metadata }) => `argocd:argocd/${metadata.name}`),
    );
  });

  test("a destination has exactly one of name and server", () => {
    expect(errors([app("x", { name: "a", server: "https://a.example" }), app("y", {})])).toEqual([
      "invalid-value spec.destination",
      "invalid-value spec.destination",
    ]);
  });

  test("a reserved namespace stays reserved, and takes no labels even where a policy allows it", () => {
    const objects = [...fleet, app("x", { name: "a", namespace: "default" }, [CREATE], { x: "1" })];
    expect(copies(objects, AUTO)).toEqual([]);
    const allowing = [
      namespace("default"),
      policy("p", { allowReserved: ["default"], ...on("a") }),
    ];
    expect(labelsByCluster([...objects, ...allowing])).toEqual({ a: {} });
  });

  test("only a policy that names an implied namespace exactly takes it further", () => {
    const objects = [...fleet, app("x", "a")];
    expect(copies([...objects, policy("wide", { priority: 9 })], AUTO)).toEqual(["shop@a"]);
    expect(copies([...objects, policy("exact", { namespaces: { names: ["shop"] } })])).toEqual([
      "shop@a",
      "shop@b",
    ]);
  });

  test("an application for each cluster gives each its own copy", () => {
    const names = Array.from({ length: 12 }, (_, index) => `c${index}`);
    const objects = names.flatMap((name) => [
      argoCluster(name),
      app(name, name, [CREATE], { on: name }),
    ]);
    const all = [namespace("shop"), policy("p"), member("extra")];
    expect(labelsByCluster([...objects, ...all])).toEqual({
      ...Object.fromEntries(names.map((name) => [name, { on: name }])),
      extra: {},
    });
  });
});

describe("metadata", () => {
  test("the key __proto__ is refused like any other invalid key", () => {
    expect(errors([app("x", "a", [CREATE], { ["__proto__"]: "x" })])).toEqual([
      "invalid-value spec.syncPolicy.managedNamespaceMetadata.labels.__proto__",
    ]);
  });

  test("each application's labels go only to its cluster, and a declared value wins", () => {
    const apps = [
      app("x", "a", [CREATE], { x: "1", team: "x" }),
      app("y", "a", [CREATE], { x: "1", y: "1" }),
      app("z", "b"),
    ];
    expect(labelsByCluster([...fleet, ...apps])).toEqual({
      a: { x: "1", y: "1", team: "x" },
      b: {},
    });
    expect(labelsByCluster([...fleet, ...apps, namespace("shop", { team: "mine" })]).a.team).toBe(
      "mine",
    );
  });

  test("applications that disagree block that one copy, and both are named", () => {
    const apps = ["a", "b"].map((name) => app(name, name, [CREATE], { tier: name }));
    const { entries } = planOf([...fleet, ...apps, app("rival", "a", [CREATE], { tier: "low" })]);
    expect(entries.map(({ reason }) => reason)).toEqual(["blocked", "missing"]);
    expect(entries[0].message).toContain(
      "Application/rival and Application/a set tier to different values",
    );
  });

  test("metadata needs the exact option", () => {
    const objects = [...fleet, app("x", "a", ["CreateNamespace=True"], { x: "1" })];
    expect(copies(objects, AUTO)).toEqual([]);
    expect(warnings(objects)).toEqual([
      "ineffective-field spec.syncPolicy.managedNamespaceMetadata",
    ]);
  });

  test("a namespace that exists is adopted, even one that Argo CD tracks", () => {
    const tracked = standing("shop", { tier: "old" }, { "argocd.argoproj.io/tracking-id": "x" });
    const report = planOf([app("x", "a", BOTH, { tier: "new" })], holding({ a: [tracked] }));
    expect([report.ok, outcomes(report)]).toEqual([true, { "shop@a": "adopt adoptable" }]);
  });
});

describe("an application that only uses a namespace", () => {
  const user = app("user", "a", []);

  test("places nothing, and neither narrows nor stops what else does", () => {
    expect(copies([...fleet, user, policy("wide")], AUTO)).toEqual([]);
    expect(outcomes(planOf([...fleet, user, app("x", "a")]))).toEqual({
      "shop@a": "create missing",
    });
    const everywhere = { "shop@a": "create missing", "shop@b": "create missing" };
    expect(outcomes(planOf([...fleet, user, namespace("shop")], AUTO))).toEqual(everywhere);
    expect(
      outcomes(planOf([...fleet, user, namespace("shop"), policy("low", { priority: -5 })])),
    ).toEqual(everywhere);
    expect(
      explain(loadInputs([...fleet, user, namespace("shop")]), "shop").policies[0].outcome,
    ).toBe("uses");
  });

  test("keeps it from pruning on its cluster, or on all where that is not known", () => {
    const copy = ours("shop", ["argocd:argocd/x"]);
    const prune = (...apps) =>
      Object.values(
        outcomes(
          planOf([...fleet, namespace("other"), ...apps], {
            ...PRUNING,
            ...holding({ a: [copy], b: [copy] }),
          }),
        ),
      );
    expect(prune()).toEqual(["delete prunable", "delete prunable"]);
    expect(prune(user)).toEqual(["update in-use", "delete prunable"]);
    expect(prune(app("user", { server: "https://c.example" }, []))).toEqual([
      "update in-use",
      "update in-use",
    ]);
    const leaving = app("leaving", "a", BOTH);
    leaving.metadata.deletionTimestamp = "2026-01-01T00:00:00Z";
    expect(prune(leaving)).toEqual(["update in-use", "delete prunable"]);
  });
});

describe("deletion", () => {
  test("it takes both options", () => {
    const { policies } = loadInputs([
      app("x", "a", BOTH),
      app("y", "a"),
      app("z", "a", BOTH.slice(1)),
    ]);
    expect(policies.map(({ name, lifeCycle }) => [name, lifeCycle.deletion])).toEqual([
      ["argocd:argocd/x", "IfEmpty"],
      ["argocd:argocd/y", "Never"],
      ["argocd:argocd/z", "Never"],
    ]);
  });

  test("a copy goes with its application while others keep theirs, but not with a deleted policy", () => {
    const prune = (placer, ...more) =>
      outcomes(
        planOf([...fleet, app("y", "b", BOTH), ...more], {
          ...PRUNING,
          ...holding({ a: [ours("shop", [placer])], b: [] }),
        }),
      )["shop@a"];
    expect(prune("argocd:argocd/x")).toBe("delete prunable");
    expect(prune("argocd:argocd/x", namespace("shop"))).toBe("update still-declared");
    expect(prune("native")).toBe("update still-declared");
  });

  test("an outranked application still keeps its copy", () => {
    const objects = [
      ...fleet,
      app("x", "a"),
      namespace("shop"),
      policy("p", { priority: 1, deletion: "Always", ...on("b") }),
    ];
    const report = planOf(objects, {
      ...PRUNING,
      ...holding({ a: [ours("shop", ["p"], "Always")], b: [] }),
    });
    expect(outcomes(report)["shop@a"]).toBe("update in-use");
  });
});

test("a new status is no change, and removing an application undeclares its namespace", () => {
  const set = InputSet.from(loadInputs([...fleet, app("x", "a"), app("y", "b")]));
  set.drain();
  set.put({ ...app("x", "a"), status: { health: "Degraded" } });
  set.put(argoCluster("a"));
  expect(set.drain()).toEqual({ namespaces: new Map() });
  for (const name of ["x", "y"]) set.delete(app(name, "a"));
  expect([...set.drain().namespaces]).toEqual([["shop", undefined]]);
});

test("an ApplicationSet without a spec says what is read instead", () => {
  const { diagnostics } = loadInputs([object("argoproj.io/v1alpha1", "ApplicationSet", "all")]);
  expect(diagnostics).toMatchObject([
    {
      severity: "warning",
      object: "ApplicationSet/all",
      message: expect.stringContaining("reads the Applications"),
    },
  ]);
});
