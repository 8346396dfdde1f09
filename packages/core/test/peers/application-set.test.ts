import { describe, expect, test } from "vitest";
import { explain, InputSet, loadInputs } from "../../src/index.ts";
import { member, namespace } from "../builders.ts";
import { applicationSet, CLUSTERS, env, goSet, list, matrix, merge } from "./application-sets.ts";
import {
  argoCluster,
  checkoutOf,
  copies,
  errors,
  errorsOf,
  failure,
  holding,
  labelsByCluster,
  object,
  ours,
  planOf,
  PRUNING,
  REPO,
  warnings,
  withFiles,
} from "./helpers.ts";

const AUTO = { autoPropagate: true };
const PROD = { clusters: env("prod") };
const placed = (set) => copies([...CLUSTERS, set]);
const refused = (set) => errors([...CLUSTERS, set]);
const messageOf = (set) => failure(() => loadInputs([...CLUSTERS, set])).message;

describe("list", () => {
  const elements = list({ name: "eu", values: { ns: "a" } }, { name: "lab", values: { ns: "b" } });

  test("gives one application for each element, in both syntaxes", () => {
    const expected = ["a@eu", "b@lab"];
    expect(placed(applicationSet(elements, { namespace: "{{ values.ns }}" }))).toEqual(expected);
    expect(placed(goSet(elements, { namespace: "{{ .values.ns }}" }))).toEqual(expected);
  });

  test("appends elementsYaml", () => {
    const generator = { list: { elements: [{ name: "eu" }], elementsYaml: "- name: us" } };
    expect(placed(applicationSet(generator))).toEqual(["shop@eu", "shop@us"]);
  });

  test("takes only text without goTemplate", () => {
    const generator = list({ name: "eu", replicas: 2 });
    expect(refused(applicationSet(generator))).toEqual([
      "invalid-value spec.generators[0].list.elements[0]",
    ]);
    expect(placed(goSet(generator, { namespace: "n{{.replicas}}" }))).toEqual(["n2@eu"]);
  });
});

describe("clusters", () => {
  test("selects Secrets by label, and gives their metadata and values", () => {
    const generator = { clusters: { ...env("prod"), values: { tier: "{{metadata.labels.env}}" } } };
    const labels = { tier: "{{values.tier}}", "{{name}}": "{{project}}" };
    const set = applicationSet(generator, { syncPolicy: { managedNamespaceMetadata: { labels } } });
    expect(labelsByCluster([...CLUSTERS, set])).toEqual({
      eu: { tier: "prod", eu: "shop" },
      us: { tier: "prod", us: "" },
    });
  });

  test("adds Argo CD's own cluster only to an empty selector, and only without its Secret", () => {
    const own = argoCluster("hub", { server: "https://kubernetes.default.svc" });
    const [eu] = CLUSTERS;
    const all = applicationSet({ clusters: {} });
    expect(copies([eu, member("in-cluster"), all])).toEqual(["shop@eu", "shop@in-cluster"]);
    expect(copies([eu, member("in-cluster"), applicationSet(PROD)])).toEqual(["shop@eu"]);
    expect(loadInputs([eu, own, all]).policies.map(({ name }) => name)).toEqual([
      "argocd:argocd/shop.eu",
      "argocd:argocd/shop.hub",
    ]);
  });

  test("normalizes a name only where it is asked to", () => {
    const odd = argoCluster("x", { name: "Team_A" }, { labels: { env: "prod" } });
    const set = (namespace) => applicationSet(PROD, { namespace, name: "app" });
    expect(copies([odd, set("{{nameNormalized}}")])).toEqual(["team-a@Team_A"]);
    expect(errors([odd, set("{{name}}")])).toEqual([
      "invalid-value spec.template.spec.destination.namespace",
    ]);
  });

  test("reads only the Secrets of Argo CD's namespace", () => {
    const inNamespace = (name, namespace) =>
      argoCluster(name, {}, { namespace, labels: { env: "prod" } });
    const [first, second] = [inNamespace("a", "one"), inNamespace("b", "two")];
    expect(copies([...CLUSTERS, first, applicationSet(PROD)])).toEqual(["shop@eu", "shop@us"]);
    expect(copies([first, applicationSet(PROD)])).toEqual(["shop@a"]);
    expect(errors([first, second, applicationSet(PROD)])).toEqual([
      "unsupported-field spec.generators[0].clusters",
    ]);
  });

  test("is refused where it has no Secret to select from", () => {
    expect(errors([member("eu", { env: "prod" }), applicationSet(PROD)])).toEqual([
      "missing-dependency spec.generators[0].clusters",
    ]);
  });

  test("with flatList gives one result", () => {
    const generator = { clusters: { ...env("prod"), flatList: true } };
    expect(placed(goSet(generator, { cluster: "{{(index .clusters 1).name}}" }))).toEqual([
      "shop@us",
    ]);
  });

  test("follows a Secret that changes", () => {
    const set = InputSet.from(loadInputs([...CLUSTERS, applicationSet(PROD)]));
    set.put(argoCluster("us", {}, { labels: { env: "dev" } }));
    expect(copies(set.snapshot())).toEqual(["shop@eu"]);
  });
});

describe("matrix", () => {
  const teams = list({ team: "a" }, { team: "b" });

  test("gives every pair", () => {
    expect(placed(applicationSet(matrix(teams, PROD), { namespace: "{{team}}" }))).toEqual([
      "a@eu",
      "a@us",
      "b@eu",
      "b@us",
    ]);
  });

  test("renders the second generator with each result of the first", () => {
    const stages = list({ team: "a", stage: "dev" }, { team: "b", stage: "prod" });
    const values = { first: "{{.team}}", own: "{{.name}}" };
    const generator = matrix(stages, { clusters: { ...env("{{.stage}}"), values } });
    expect(placed(goSet(generator, { namespace: "{{.values.first}}-{{.values.own}}" }))).toEqual([
      "a-lab@lab",
      "b-eu@eu",
      "b-us@us",
    ]);
  });

  test("makes a list out of a parameter", () => {
    const generator = matrix(list({ on: [{ name: "eu" }, { name: "lab" }] }), {
      list: { elementsYaml: "{{ .on | toJson }}" },
    });
    expect(placed(goSet(generator))).toEqual(["shop@eu", "shop@lab"]);
  });

  test("on a clash, the first wins in Go templates, and the default syntax fails", () => {
    const generator = matrix(
      list({ name: "eu", values: { x: "first" } }),
      list({ values: { x: "second", y: "kept" } }),
    );
    expect(placed(goSet(generator, { namespace: "{{.values.x}}-{{.values.y}}" }))).toEqual([
      "first-kept@eu",
    ]);
    expect(messageOf(applicationSet(generator))).toContain("two values for values.x");
  });
});

describe("merge", () => {
  const generator = merge(
    ["name"],
    { clusters: { ...env("prod"), values: { ns: "base", end: "z" } } },
    list({ name: "us", values: { ns: "own" } }, { name: "lab", values: { ns: "dropped" } }),
  );

  test("overrides the first generator's results, and adds none", () => {
    const expected = ["base-z@eu", "own-z@us"];
    expect(
      placed(applicationSet(generator, { namespace: "{{values.ns}}-{{values.end}}" })),
    ).toEqual(expected);
    expect(placed(goSet(generator, { namespace: "{{.values.ns}}-{{.values.end}}" }))).toEqual(
      expected,
    );
  });

  test("has dotted keys only in the default syntax", () => {
    const dotted = merge(
      ["values.id"],
      { clusters: { ...env("prod"), values: { id: "{{.name}}" } } },
      list(),
    );
    expect(refused(goSet(dotted))).toEqual([
      "invalid-value spec.generators[0].merge.generators[0]",
    ]);
    dotted.merge.generators[0].clusters.values.id = "{{name}}";
    expect(placed(applicationSet(dotted))).toEqual(["shop@eu", "shop@us"]);
  });
});

describe("the post selector", () => {
  test.each([
    [{ matchLabels: { server: "https://us.example" } }, ["shop@us"]],
    [{ matchLabels: { "metadata.labels.example.com/zone": "a" } }, ["shop@eu"]],
    [
      { matchExpressions: [{ key: "metadata.annotations.team", operator: "DoesNotExist" }] },
      ["shop@us"],
    ],
    [{ matchExpressions: [{ key: "metadata", operator: "Exists" }] }, []],
  ])("%j leaves %j, in both syntaxes and inside a matrix", (selector, expected) => {
    const generator = { ...PROD, selector };
    expect(placed(applicationSet(generator))).toEqual(expected);
    expect(placed(goSet(generator))).toEqual(expected);
    expect(placed(goSet(matrix(list({ x: "1" }), generator)))).toEqual(expected);
  });
});

describe("git", () => {
  const FILES = {
    "apps/Blog_v2/kustomization.yaml": "",
    "apps/shop/base/kustomization.yaml": "",
    "apps/old/kustomization.yaml": "",
    "apps/.hidden/kustomization.yaml": "",
    "apps/README.md": "",
    "teams/red/config.yaml": "cluster: {name: eu}\nlive: yes\n",
    "teams/blue/deep/config.yaml":
      "- {cluster: {name: us}, live: true}\n- {cluster: {name: lab}, live: no}\n",
  };
  const git = (rest) => ({ git: { repoURL: REPO, revision: "main", ...rest } });
  const fromGit = (set, files = FILES) => withFiles(files, [...CLUSTERS, set]);
  const directories = [{ path: "apps/old", exclude: true }, { path: "apps/*" }];

  test("directories match one level, less those excluded or hidden", () => {
    const expected = ["apps-blog-v2@eu", "apps-shop@eu"];
    const flat = { cluster: "eu", namespace: "{{path[0]}}-{{path.basenameNormalized}}" };
    const go = {
      cluster: "eu",
      namespace: "{{index .a.path.segments 0}}-{{.a.path.basename | normalize}}",
    };
    expect(copies(fromGit(applicationSet(git({ directories }), flat)))).toEqual(expected);
    expect(copies(fromGit(goSet(git({ directories, pathParamPrefix: "a" }), go)))).toEqual(
      expected,
    );
  });

  test("files match at any depth, and are read as YAML 1.1", () => {
    const generator = {
      ...git({ files: [{ path: "teams/*/config.yaml" }] }),
      selector: { matchLabels: { live: "true" } },
    };
    const expected = ["deep@us", "red@eu"];
    const flat = { cluster: "{{cluster.name}}", namespace: "{{path.basename}}" };
    const go = { cluster: "{{.cluster.name}}", namespace: "{{.path.basename}}" };
    expect(copies(fromGit(applicationSet(generator, flat)))).toEqual(expected);
    expect(copies(fromGit(goSet(generator, go)))).toEqual(expected);
  });

  test.each([
    [[{ path: "./teams/red/config.yaml" }], ["red@eu"]],
    [[{ path: "teams/red" }], ["red@eu"]],
    [[{ path: "teams/[p-s]e?/*.yaml" }], ["red@eu"]],
    [[{ path: "teams/**" }, { path: "*/blue/*", exclude: true }], ["red@eu"]],
    [[{ path: "../teams/red/config.yaml" }, { path: "teams/{red,blue}/*" }], []],
  ])("the files %j give %j", (files, expected) => {
    const set = applicationSet(git({ files }), { cluster: "eu", namespace: "{{path.basename}}" });
    expect(copies(fromGit(set))).toEqual(expected);
  });

  test("a path that matches nothing is reported, as the checkout may be the wrong one", () => {
    const nothing = git({ directories: [{ path: "absent/*" }] });
    expect(warnings(fromGit(applicationSet(nothing)))).toEqual([
      "ineffective-field spec.generators[0].git.directories",
    ]);
    expect(warnings(fromGit(applicationSet(matrix(PROD, nothing))))).toEqual([]);
  });

  test("a pattern of many stars takes no long search", () => {
    const set = applicationSet(git({ files: [{ path: `${"*a".repeat(200)}*b` }] }));
    expect(copies(fromGit(set, { ["a".repeat(1000)]: "" }))).toEqual([]);
  });

  test("a file that cannot be read is named with its line", () => {
    const set = applicationSet(git({ files: [{ path: "*.yaml" }] }));
    const problem = (text) => failure(() => fromGit(set, { "a.yaml": text })).diagnostics;
    expect(problem("a: 1\nb: [\n")).toMatchObject([
      { file: "a.yaml", object: "ApplicationSet/set" },
    ]);
    expect(problem("# note\nplain text")).toMatchObject([{ file: "a.yaml", line: 2 }]);
  });

  test("a repository without a checkout is named, without its password", () => {
    const set = applicationSet(
      git({ directories, repoURL: "https://me:hunter2@git.example.com/other" }),
    );
    expect(refused(set)).toEqual(["missing-checkout spec.generators[0].git.repoURL"]);
    expect(messageOf(set)).toContain("git.example.com/other");
    expect(messageOf(set)).not.toContain("hunter2");
  });

  test("a second revision needs a checkout of its own", () => {
    const revisions = ["main", "next"].map((revision) =>
      git({ revision, directories: [{ path: "*" }] }),
    );
    const objects = [
      ...CLUSTERS,
      applicationSet(revisions, { cluster: "eu", namespace: "{{path}}" }),
    ];
    expect(errorsOf(() => withFiles({ "a/x": "" }, objects))).toEqual([
      "missing-checkout spec.generators[1].git.repoURL",
    ]);
    const next = { [`${REPO}#next`]: checkoutOf({ "b/x": "" }) };
    expect(copies(withFiles({ "a/x": "" }, objects, next))).toEqual(["a@eu", "b@eu"]);
  });
});

describe("the template", () => {
  test("a generator's own fills in what it leaves empty, and lists are not joined", () => {
    const own = (spec) =>
      applicationSet({ list: { elements: [{ name: "eu" }], template: { spec } } });
    expect(placed(own({ destination: { namespace: "own", name: "" } }))).toEqual(["own@eu"]);
    expect(placed(own({ syncPolicy: { syncOptions: ["Validate=false"] } }))).toEqual([]);
  });

  test("what no used field reads may hold any template", () => {
    const odd = "{{ range .x }}{{ sha256sum . }}{{ end }}";
    const generator = matrix(
      { clusters: { ...env("dev"), values: { odd } } },
      list({ other: odd }),
    );
    const set = goSet(generator);
    set.spec.template.spec.source = { path: odd };
    expect(placed(set)).toEqual(["shop@lab"]);
    expect(refused(goSet(generator, { name: "a", namespace: "{{.values.odd}}" }))).toEqual([
      "unsupported-field spec.generators[0].matrix.generators[0].clusters.values.odd",
    ]);
    expect(messageOf(goSet(generator, { namespace: "{{.other}}" }))).toContain("uses range");
  });

  test("a missing parameter is named", () => {
    expect(messageOf(applicationSet(PROD, { name: "{{name}}", namespace: "{{team}}" }))).toContain(
      'in the application "eu", renders with {{team}}',
    );
  });

  test("two applications may not share a name", () => {
    expect(refused(applicationSet(PROD, { name: "same" }))).toEqual([
      "invalid-value spec.template.metadata.name",
    ]);
  });

  test("an unknown server is reported once", () => {
    const set = applicationSet(list({ name: "a" }, { name: "b" }));
    set.spec.template.spec.destination = { server: "https://{{name}}.invalid", namespace: "shop" };
    expect(warnings([...CLUSTERS, set])).toEqual([
      "unknown-cluster spec.template.spec.destination",
      "no-cluster",
    ]);
  });

  test("explain names the set", () => {
    expect(explain(loadInputs([...CLUSTERS, applicationSet(PROD)]), "shop").message).toContain(
      "ApplicationSet/set",
    );
  });
});

describe("templatePatch", () => {
  const patched = (templatePatch) => goSet(PROD, { templatePatch });

  test("is rendered and merged last", () => {
    const patch = `
spec:
  {{- if eq .name "eu" }}
  destination: {namespace: "{{ .metadata.annotations.team }}"}
  {{- else }}
  syncPolicy:
    syncOptions: [Validate=false]
  {{- end }}`;
    expect(placed(patched(patch))).toEqual(["red@eu"]);
  });

  test("is passed over where it reaches only other fields", () => {
    const patch = `
metadata:
  annotations: {{ toYaml .x | nindent 4 }}
spec:
  sources:
  - helm:
      valueFiles:
      {{- range $file := .files }}
        - {{ $file }}
      {{- end }}
  {{- if .auto }}
  syncPolicy:
    automated:
      prune: {{ .prune }}
  {{- end }}`;
    expect(placed(patched(patch))).toEqual(["shop@eu", "shop@us"]);
  });

  test.each([
    "{{ toYaml .patch }}",
    "spec: {{ toYaml .patch }}",
    "spec:\n  source:\n    path: x\n    {{- toYaml .patch | nindent 2 }}",
    "spec:\n  syncPolicy:\n    {{ toYaml .patch }}",
    "spec:\n  destination:\n    namespace: {{ toYaml .patch }}",
  ])("%j could change placement, and is refused", (patch) => {
    expect(refused(patched(patch))).toEqual(["unsupported-field spec.templatePatch"]);
  });
});

describe("a set that cannot be expanded", () => {
  const previews = (options) => applicationSet({ pullRequest: { github: {} } }, options);
  const application = (metadata) =>
    object(
      "argoproj.io/v1alpha1",
      "Application",
      { namespace: "argocd", ...metadata },
      {
        spec: {
          destination: { name: "lab", namespace: "shop" },
          syncPolicy: { syncOptions: ["CreateNamespace=true"] },
        },
      },
    );
  const ownedBy = (name) =>
    application({ name: "pr-1", ownerReferences: [{ kind: "ApplicationSet", name }] });

  test.each([
    [{ pullRequest: {} }, "unsupported-field spec.generators[0].pullRequest"],
    [
      matrix(PROD, { plugin: {} }),
      "unsupported-field spec.generators[0].matrix.generators[1].plugin",
    ],
    [{ cluster: {} }, "invalid-value spec.generators[0].cluster"],
    [{ clusters: null }, "invalid-value spec.generators[0]"],
    [{ clusters: { selectors: {} } }, "unknown-field spec.generators[0].clusters.selectors"],
    [matrix(PROD), "invalid-value spec.generators[0].matrix"],
    [merge([], PROD, PROD), "invalid-value spec.generators[0].merge"],
    [
      { ...PROD, selector: { matchExpressions: [{ key: "a", operator: "NotIn" }] } },
      "invalid-value spec.generators[0].selector.matchExpressions[0]",
    ],
  ])("%j is an error", (generator, expected) => {
    expect(refused(applicationSet(generator))).toEqual([expected]);
  });

  test.each(["", "kube-system"])("is only a warning with the namespace %j", (name) => {
    expect(warnings([...CLUSTERS, previews({ namespace: name })])).toEqual([
      "unexpanded-object spec.generators[0].pullRequest",
    ]);
  });

  test("gives way to the applications that it generated, as any set does", () => {
    for (const set of [previews(), applicationSet(PROD)]) {
      const objects = [...CLUSTERS, set, ownedBy("set")];
      expect(copies(objects)).toEqual(["shop@lab"]);
      expect(warnings(objects)).toEqual(["unexpanded-object"]);
    }
    expect(errors([...CLUSTERS, previews(), ownedBy("other")])).toHaveLength(1);
  });

  test("an application without an owner replaces only the one of its name", () => {
    expect(copies([...CLUSTERS, applicationSet(PROD), application({ name: "shop.eu" })])).toEqual([
      "shop@lab",
      "shop@us",
    ]);
  });
});

describe("safety", () => {
  test("a set that selects no cluster keeps its namespace from auto-propagation", () => {
    expect(
      copies([...CLUSTERS, namespace("shop"), applicationSet({ clusters: env("prdo") })], AUTO),
    ).toEqual([]);
  });

  test("a set that only uses a namespace keeps it from pruning", () => {
    const set = applicationSet(PROD, { syncPolicy: { syncOptions: [] } });
    const state = holding({ eu: [ours("shop", ["gone"])], us: [], lab: [] });
    expect(planOf([...CLUSTERS, set], { ...state, ...PRUNING }).entries).toMatchObject([
      { reason: "in-use" },
    ]);
  });

  test("a parameter that no used field reads stays out of the inputs", () => {
    const inputs = loadInputs([
      ...CLUSTERS,
      applicationSet(list({ name: "eu", token: "hunter2" })),
    ]);
    expect(JSON.stringify(inputs)).not.toContain("hunter2");
  });

  test("a set with a cycle is refused", () => {
    const element = { name: "eu" };
    element.self = element;
    expect(refused(goSet(list(element)))).toEqual(["invalid-value spec"]);
  });

  const many = (count, key) =>
    list(...Array.from({ length: count }, (_, index) => ({ [key]: `${index}` })));

  test.each([
    ["too many results", matrix(many(1000, "a"), many(1000, "b")), "more than 100000 results"],
    ["too deep a nesting", matrix(matrix(matrix(PROD, PROD), PROD), PROD), "more than 2 deep"],
    ["too large an object", list({ name: "x".repeat(5 * 2 ** 20) }), "larger than 4 MiB"],
    [
      "too much work",
      matrix(many(1000, "a"), {
        ...list({ b: `{{a}}${"x".repeat(2 ** 19)}` }),
        selector: { matchLabels: { no: "x" } },
      }),
      "30000000 steps",
    ],
  ])("%s is refused", (_, generator, expected) => {
    expect(messageOf(applicationSet(generator))).toContain(expected);
  });
});
