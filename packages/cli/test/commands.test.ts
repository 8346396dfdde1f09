import { customResourceDefinitions, manifestJsonSchema } from "namespread";
import { describe, expect, test } from "vitest";
import { member, namespace, on, outcomes, overlay, policy } from "../../core/test/builders.ts";
import { cli, served } from "./support.ts";

const shop = [namespace("shop", { team: "a" }), policy("all")];
const deletable = policy("all", { deletion: "IfEmpty", gracePeriod: "0" });
const codes = ({ json }) => json.diagnostics.map(({ code }) => code);

describe("plan and apply", () => {
  test("plan writes nothing, apply writes each copy once, and then nothing is left", async () => {
    const { fleet, run } = await served();
    const planned = await run("plan -o json", shop);
    expect(planned).toMatchObject({ status: 0, stderr: "" });
    expect(Object.keys(planned.json)).toEqual(["entries", "diagnostics"]);
    expect(planned.json.entries[0]).toMatchObject({
      cluster: "a",
      namespace: "shop",
      action: "create",
      reason: "missing",
      labels: { team: "a" },
      annotations: {},
      changes: [{ key: "team", from: null, to: "a" }],
    });
    expect((await run("plan --exit-code", shop)).status).toBe(1);
    expect(fleet.writes).toEqual([]);

    expect((await run("apply", shop)).stdout).toMatch(/Done: 2 created\.\n$/);
    expect((await run("apply", shop)).stdout).toMatch(/Nothing to do: 2 unchanged\.\n$/);
    expect((await run("plan --exit-code", shop)).status).toBe(0);
    expect(fleet.writes).toHaveLength(2);
  });

  test("short flags take their value after =, as kubectl's do", async () => {
    const { json } = await cli("plan --offline -f=- -o=json", { input: [...shop, member("a")] });
    expect(outcomes(json)).toEqual({ "shop@a": "create missing" });
    expect(codes(await cli("plan -o=json"))).toEqual(["usage"]);
  });

  test.each([
    ["plan --offline -f - -o json", 1, "could not be written: no space left"],
    ["plan --offline -f -", 1, "could not be written: no space left"],
    ["plan -o json", 2, "There are no inputs"],
  ])("`%s` onto a full disk speaks on standard error", async (words, status, text) => {
    const stdoutError = new Error("no space left");
    expect(await cli(words, { input: shop, stdoutError })).toMatchObject({
      status,
      stderr: expect.stringContaining(text),
    });
  });

  test("glob flags repeat and take commas", async () => {
    const { fleet, run } = await served(["a", "b", "c", "d"]);
    const input = [namespace("x"), namespace("y"), namespace("z")];
    await run(
      "apply --auto-propagate --cluster a,b --cluster c --namespace x,y --exclude y",
      input,
    );
    expect(fleet.placement()).toEqual({ x: ["a", "b", "c"] });
  });

  test("auto-propagation takes its life cycle from the flags", async () => {
    const { fleet, run } = await served();
    fleet.cluster("a").put("shop");
    const flags = "--auto-propagate --auto-creation Never --auto-adoption Always";
    const { status, json } = await run(`apply -o json ${flags}`, [namespace("shop")]);
    expect(outcomes(json)).toEqual({
      "shop@a": "adopt adoptable",
      "shop@b": "none awaiting-creation",
    });
    expect(status).toBe(1);
  });

  test("--prune deletes only under apply, and heeds the budget and the ignored contents", async () => {
    const { fleet, run } = await served(["a"]);
    const auto = "--owner ci --auto-propagate --auto-deletion IfEmpty --auto-grace-period 0";
    await run(`apply ${auto}`, [namespace("old"), namespace("new")]);
    fleet.cluster("a").addObject("old", { group: "", kind: "ConfigMap", name: "ca-1" });
    const fate = async (words: string) =>
      outcomes((await run(`${words} ${auto} -o json`, [namespace("new")])).json)["old@a"];
    const prune = "--prune --ignore-contents ConfigMap/ca-*";

    expect(await fate("plan")).toBe("none orphaned");
    expect(await fate("plan --prune")).toBe("none not-empty");
    expect(await fate(`plan ${prune} --max-deletions 0`)).toBe("none over-budget");
    expect(await fate(`plan ${prune}`)).toBe("delete prunable");
    expect(fleet.placement()).toHaveProperty("old");
    await fate(`apply ${prune}`);
    expect(fleet.placement()).toEqual({ new: ["a"] });
  });

  test("plan --server shows a refusal that a plain plan cannot know", async () => {
    const { fleet, run } = await served();
    fleet.cluster("b").inject({ type: "admission", message: "team a is frozen" });
    expect((await run("plan", shop)).status).toBe(0);
    const { status, stdout } = await run("plan --server", shop);
    expect(status).toBe(1);
    expect(stdout).toMatch(/shop on b\n.*team a is frozen/);
    expect(fleet.placement()).toEqual({});
  });

  test("--offline takes the contexts' names and sends no request", async () => {
    const { fleet, run } = await served();
    fleet.cluster("a").put("shop");
    const { json } = await run("plan --offline -o json", [
      ...shop,
      member("eu", {}, { context: "b" }),
    ]);
    expect(outcomes(json)).toEqual({ "shop@a": "create missing", "shop@eu": "create missing" });
    expect(fleet.requests).toEqual([]);
  });

  test("plan checks the namespaces that a bundle's objects live in", async () => {
    const { run } = await served();
    const config = (namespace: string) => ({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "c", namespace },
    });
    const stray = [...shop, config("other")];
    for (const plan of ["plan", "plan --offline"]) {
      expect(
        await run(`${plan} --single-namespace -o json`, [...shop, config("shop")]),
      ).toMatchObject({
        status: 0,
        stdout: expect.stringContaining("The objects live in the namespace shop."),
      });
      expect(await run(`${plan} --single-namespace`, stray)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/other.*shop/),
      });
      const warned = await run(`${plan} -o json`, stray);
      expect([warned.status, codes(warned)]).toEqual([
        0,
        expect.arrayContaining(["undeclared-namespace"]),
      ]);
    }
  });

  test("apply --wait ends once another tool has created the namespace", async () => {
    const { fleet, run } = await served(["a"]);
    const input = [namespace("shop"), policy("all", { creation: "Never" })];
    const waiting = run("apply --wait -o json", input);
    await expect
      .poll(() => fleet.requests.filter(({ operation }) => operation === "list").length, {
        timeout: 30_000,
      })
      .toBeGreaterThan(1);
    fleet.cluster("a").put("shop");
    expect(outcomes((await waiting).json)).toEqual({ "shop@a": "none present" });
  });

  test("--timeout ends the wait, and the report is still printed", async () => {
    const { fleet, run } = await served(["a"]);
    fleet.inject({ type: "hang" });
    const result = await run("apply --timeout 2s -o json", shop);
    expect(result.status).toBe(1);
    expect(outcomes(result.json)).toEqual({ "shop@a": "none cluster-unread" });
    expect(result.json.diagnostics.at(-1).message).toContain("2s ran out");
  });

  test("a hub that cannot be read is exit 1, and an unknown one exit 2", async () => {
    const { fleet, run } = await served();
    fleet.cluster("a").inject({ type: "forbidden" });
    const unread = await run("plan --hub a -o json");
    expect(unread.status).toBe(1);
    expect(unread.json.diagnostics[0].message).toContain("The hub a could not be read");
    expect(await run("plan --hub z")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--hub: "),
    });
  });
});

describe("explain", () => {
  const input = [
    namespace("shop", { team: "a" }),
    ...["p1", "p2", "p3"].map((name) => member(name, { env: "prod" })),
    member("tainted", { env: "prod" }, { taints: [{ key: "gpu", effect: "NoSchedule" }] }),
    member("dev"),
    policy("prod", { priority: 5, clusters: { selector: { matchLabels: { env: "prod" } } } }),
    policy("fallback"),
    overlay("strict", { labels: { level: "strict" } }),
  ];

  test("it names what decided, and folds the clusters with one answer", async () => {
    const { status, stdout } = await cli("explain shop --offline -f -", { input });
    expect(status).toBe(0);
    expect(stdout).toMatch(/\[outranked\] NamespacePolicy\/fallback \(stdin:\d+\)/);
    expect(stdout).toMatch(/ {2}wanted on p1, p2, p3\n.*NamespacePolicy\/prod/);
    expect(stdout).toMatch(/not wanted on tainted\n.*gpu/);
    expect(stdout).toMatch(/not wanted on dev\n.*env=prod/);
    expect(stdout).toContain('label level: "strict" from NamespaceOverlay/strict');
    expect(stdout).toContain('label team: "a" from Namespace/shop');
  });

  test("its JSON is a report with further fields", async () => {
    const { json } = await cli("explain shop --offline -f - -o json", { input });
    expect(json).toMatchObject({ namespace: "shop", reason: "claimed", diagnostics: [] });
    expect([json.entries.length, json.clusters.length, json.policies.length]).toEqual([3, 5, 2]);
  });

  test("a conflict is an answer, and an unread cluster is not", async () => {
    const { fleet, run } = await served();
    fleet.cluster("a").put("shop");
    expect(await run("explain shop", shop)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("[unowned]"),
    });
    fleet.cluster("b").inject({ type: "forbidden" });
    expect((await run("explain shop", shop)).status).toBe(1);
  });
});

describe("delete and release", () => {
  test("delete needs only the members and the owner, and a dry run deletes nothing", async () => {
    const { fleet, run } = await served();
    await run("apply --owner ci", [namespace("pr-1"), namespace("pr-2"), deletable]);
    expect((await run("delete pr-1 --owner ci --dry-run")).stdout).toContain("Plan: 2 to delete.");
    expect((await run("delete pr-1 --owner other")).status).toBe(1);
    expect(Object.keys(fleet.placement())).toEqual(["pr-1", "pr-2"]);

    expect((await run("delete pr-1 --owner ci --wait")).stdout).toContain("Done: 2 deleted.");
    expect(Object.keys(fleet.placement())).toEqual(["pr-2"]);
    expect(await run("delete pr-1 --owner ci")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("2 already gone"),
    });
  });

  test("a repeated delete shows what holds a namespace up", async () => {
    const { fleet, run } = await served(["a"]);
    await run("apply", [namespace("shop"), policy("all", { deletion: "Always" })]);
    const finalizers = ["example.com/hold"];
    fleet.cluster("a").addObject("shop", { group: "", kind: "ConfigMap", name: "c", finalizers });
    await run("delete shop");
    await expect
      .poll(async () => (await run("delete shop")).stdout, { timeout: 30_000 })
      .toMatch(/Already terminating \(1 copy\)\n.*example\.com\/hold.*\n {6}shop on a/);
  });

  test("an adopted copy goes only with --adopted", async () => {
    const { fleet, run } = await served(["a"]);
    fleet.cluster("a").put("shop");
    await run("apply", [
      namespace("shop"),
      policy("all", { adoption: "Always", deletion: "Always" }),
    ]);
    expect(await run("delete shop")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("[adopted]"),
    });
    expect((await run("delete shop --adopted")).status).toBe(0);
    expect(fleet.placement()).toEqual({});
  });

  test("release hands the marks over, or takes them off the chosen clusters", async () => {
    const { fleet, run } = await served();
    const owners = () =>
      fleet.clusters.map((one) => one.namespace("shop").labels["namespread.dev/owner"]);
    await run("apply", shop);
    await run("release shop --to next --dry-run");
    expect(owners()).toEqual(["default", "default"]);
    await run("release shop --to next");
    expect(owners()).toEqual(["next", "next"]);
    expect((await run("release --all --owner next --cluster b")).stdout).toContain("1 released");
    expect(owners()).toEqual(["next", undefined]);
  });
});

describe("import, crds and schema", () => {
  test.each(["yaml", "json"])(
    "what import prints as %s plans as adoptions only",
    async (format) => {
      const { fleet, kubeconfig, run } = await served();
      fleet.cluster("b").put("legacy", { labels: { team: "x" } });
      const imported = await run(`import -o ${format}`);
      expect(imported.status).toBe(0);
      const planned = await cli(["plan", "-f-", "-ojson", "--kubeconfig", kubeconfig], {
        input: imported.stdout,
      });
      expect(outcomes(planned.json)).toEqual({ "legacy@b": "adopt adoptable" });
    },
  );

  test("import tells of an unread cluster on standard error", async () => {
    const { fleet, run } = await served();
    fleet.cluster("b").inject({ type: "forbidden" });
    const { status, stdout, stderr } = await run("import");
    expect([
      status,
      stdout.includes("could not be read"),
      stderr.includes("could not be read"),
    ]).toEqual([1, false, true]);
  });

  test("crds prints the definitions", async () => {
    expect((await cli("crds -o json")).json).toEqual({
      apiVersion: "v1",
      kind: "List",
      items: customResourceDefinitions(),
    });
    expect((await cli("crds")).stdout.match(/^kind: CustomResourceDefinition$/gm)).toHaveLength(5);
  });

  test("schema prints the JSON Schema", async () => {
    expect((await cli("schema")).json).toEqual(manifestJsonSchema());
  });
});

describe("invalid input", () => {
  test.each([
    ["plan", "-f PATH or --hub"],
    ["plan -f - --hub a", "--hub"],
    ["plan -k dir --hub a", "--hub"],
    ["plan -k=", "must not be empty"],
    ["plan -f - --checkout https://example.com/fleet.git", "takes URL=DIR"],
    ["plan -f - --checkout url=a --checkout url=b", "both a and b"],
    ["plan -f - --lease mine", "need --hub"],
    ["plan --offline --hub a", "--offline"],
    ["plan -f - --offline --server", "--server"],
    ["apply -f - --offline", "plan --offline"],
    ["apply -f - --dry-run", "Use `plan`"],
    ["apply -f - --dry-run=server", "plan --server"],
    ["plan -f a.yaml b.yaml", "repeat it for each file, or name their folder"],
    ["apply -f - --hub-format argocd", "--hub-format needs --hub"],
    ["apply --hub a --hub-format flux", "--hub-format"],
    ["apply -f - --auto-deletion Always", "--auto-deletion needs --auto-propagate"],
    ["apply -f - --auto-propagate --auto-grace-period soon", "--auto-grace-period: "],
    ["apply -f - --auto-propagate --auto-adoption always", "--auto-adoption: "],
    ["apply -f - --owner=", "--owner: "],
    ["apply -f - --cluster=", "--cluster: "],
    ["apply -f - --cluster z", "--cluster: "],
    ["plan -f - --offline --cluster z", "--cluster: "],
    ["plan -f - --offline --contexts z", "--contexts: "],
    ["apply -f - --contexts z", "--contexts: "],
    ["apply -f - --namespace !a", "--namespace: "],
    ["apply -f - --max-deletions 1.5", "--max-deletions: "],
    ["apply -f - --ignore-contents configmap", "--ignore-contents: "],
    ["apply -f - --concurrency 0", "--concurrency: "],
    ["apply -f - --qps=", "--qps"],
    ["apply -f - --timeout 30", "--timeout"],
    ["apply -f - --timeout 30d", "--timeout"],
    ["apply -f - --request-timeout 0", "--request-timeout"],
    ["plan -f - --base -", "only once"],
    ["plan --hub a --base dir", "--hub"],
    ["plan -f - --base dir --server", "--server"],
    ["plan -f - --base-checkout url=dir", "needs --base"],
    ["prune", "--expired"],
    ["prune shop", "-f PATH or --hub"],
    ["prune shop --expired", "not both"],
    ["release shop --restore --to next", "--restore"],
    ["delete", "namespace"],
    ["delete Shop", "NAMESPACE: "],
    ["release", "--all"],
    ["release shop --all", "not both"],
    ["release shop --to default", "--to: "],
    ["aply", "Did you mean apply?"],
  ])("`%s` is refused in terms of its flags", async (words, text) => {
    const { fleet, run } = await served();
    const surroundings = { input: shop };
    expect(await run(words, undefined, surroundings)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(text),
    });
    const asJson = await run(`${words} -o json`, undefined, surroundings);
    expect(asJson).toMatchObject({ status: 2, stderr: "" });
    expect(asJson.json).toMatchObject({ entries: [], diagnostics: [{ severity: "error" }] });
    expect(fleet.writes).toEqual([]);
  });

  test("every error in the manifests is printed with its place, and nothing is written", async () => {
    const { fleet, run } = await served();
    const bad = Array.from({ length: 15 }, (_, index) => namespace(`Bad-${index}`));
    const { status, stderr } = await run("apply", [...shop, ...bad]);
    expect(status).toBe(2);
    expect(stderr.match(/^error \[.+\] stdin:\d+: /gm)).toHaveLength(15);
    expect(fleet.writes).toEqual([]);
  });

  test("a warning does not fail the command", async () => {
    const input = [namespace("shop"), member("a"), policy("typo", on("z"))];
    const result = await cli("plan --offline -f - -o json", { input });
    expect([result.status, codes(result)]).toEqual([0, ["unknown-cluster", "no-cluster"]]);
  });
});
