import { describe, expect, test } from "vitest";
import { namespace, on, policy } from "../../core/test/builders.ts";
import { baseline, binding, ownerSettings, quota } from "../../core/test/review/manifests.ts";
import { served } from "./support.ts";

const [shop, blog] = [namespace("shop"), namespace("blog")];
const pruning = [ownerSettings({ prune: true }), policy("all", { deletion: "Always" })];

describe("get", () => {
  test("it says what each owner has, and first what is about to go", async () => {
    const { run } = await served();
    await run("apply", [shop, blog, ...pruning]);
    await run("apply", [blog, ...pruning]);
    await run("apply --owner team", [namespace("docs"), policy("one", on("b"))]);
    const { status, stdout } = await run("get");
    expect(stdout.replace(/\d{4}-\S+Z/g, "TIME").split("\n")).toEqual([
      "NAMESPACE  CLUSTERS  OWNER     ORIGIN   POLICIES  DELETION  STATE",
      "shop       a, b      platform  created  all       Always    deletion due at TIME",
      "blog       a, b      platform  created  all       Always    -",
      "docs       b         team      created  one       Never     -",
      "",
      "5 copies of 3 namespaces, 2 due for deletion.",
      "",
    ]);
    expect(status).toBe(0);
    expect((await run("get --owner team -o json")).json).toMatchObject({
      copies: [{ namespace: "docs", cluster: "b" }],
      diagnostics: [],
    });
  });

  test("a name that no member has, or a member that cannot be read, is exit 1", async () => {
    const { fleet, run } = await served();
    expect(await run("get shop")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("[not-found]"),
    });
    fleet.cluster("b").inject({ type: "forbidden" });
    expect(await run("get")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Cluster b"),
    });
  });
});

describe("prune", () => {
  test("it ends the grace period of a move, and leaves the wanted copy", async () => {
    const { fleet, run } = await served();
    const inputs = (cluster) => [
      shop,
      ownerSettings({ prune: true }),
      policy("all", { deletion: "Always", ...on(cluster) }),
    ];
    await run("apply", inputs("a"));
    await run("apply", inputs("b"));
    expect((await run("prune shop --dry-run", inputs("b"))).stdout).toContain("Plan: 1 to delete.");
    expect(fleet.placement()).toEqual({ shop: ["a", "b"] });
    expect((await run("prune shop --wait", inputs("b"))).status).toBe(0);
    expect(fleet.placement()).toEqual({ shop: ["b"] });
  });

  test("--expired needs no manifests", async () => {
    const { fleet, run } = await served(["a"]);
    const expiring = (name, ms) =>
      namespace(name, {}, { "namespread.dev/expires": new Date(Date.now() + ms).toISOString() });
    await run("apply", [expiring("soon", 4000), expiring("later", 3_600_000), ...pruning]);
    expect(Object.keys(fleet.placement())).toEqual(["later", "soon"]);
    await expect
      .poll(async () => (await run("prune --expired --owner platform --wait")).stdout, {
        timeout: 30_000,
        interval: 500,
      })
      .toContain("Done: 1 deleted.");
    expect(fleet.placement()).toEqual({ later: ["a"] });
  });
});

test("release --restore gives an adopted namespace its old labels back", async () => {
  const { fleet, run } = await served(["a"]);
  const { labels } = fleet.cluster("a").put("shop", { labels: { team: "old" } });
  await run("apply", [
    namespace("shop", { team: "new", tier: "gold" }),
    policy("all", { adoption: "Always" }),
  ]);
  const { stdout } = await run("release shop --restore");
  expect(stdout).toContain('~ label team: "new" -> "old"');
  expect(fleet.cluster("a").namespace("shop")).toMatchObject({ annotations: {} });
  expect(fleet.cluster("a").namespace("shop").labels).toEqual(labels);
});

describe("OwnerSettings", () => {
  test("they count where no flag is given, and --no-prune overrides them", async () => {
    const { run } = await served(["a"]);
    await run("apply", [shop, blog, ...pruning]);
    expect((await run("plan", [blog, ...pruning])).stdout).toContain("1 to delete later");
    const { stdout } = await run("plan --no-prune", [blog, ...pruning]);
    expect(stdout).toContain("1 unwanted but kept");
    expect(stdout).toMatch(/\[setting-overridden\].*spec\.prune.*--prune/);
  });

  test("--no-auto-propagate overrides them too", async () => {
    const { run } = await served();
    const inputs = [shop, ownerSettings({ autoPropagate: {} })];
    expect((await run("plan -o json", inputs)).json.entries).toHaveLength(2);
    expect((await run("plan -o json --no-auto-propagate", inputs)).json.entries).toEqual([]);
  });
});

describe("a rollout", () => {
  const inputs = (pods, wait) => [
    shop,
    policy("all"),
    baseline("tenants", [quota(pods)]),
    baseline("access", [binding("edit", "team")]),
    ownerSettings({ rollout: { stages: [{ name: "canary", clusters: { names: ["a"] }, wait }] } }),
  ];

  test("explain says which baseline gave each object, and what the change waits for", async () => {
    const { run } = await served();
    await run("apply", inputs("10", "30m"));
    expect((await run("apply", inputs("5", "30m"))).status).toBe(1);
    const { stdout } = await run("explain shop", inputs("5", "30m"));
    expect(stdout).toMatch(/ResourceQuota\/tenant from NamespaceBaseline\/tenants \(stdin:\d+\)/);
    expect(stdout).toContain("RoleBinding/team from NamespaceBaseline/access");
    expect(stdout).toMatch(/wanted on b\n.*waits for (the )?stage canary until \S+Z/s);
  });

  test("apply --wait sees it through", async () => {
    const { fleet, run } = await served();
    await run("apply", inputs("10", "1s"));
    expect((await run("apply --wait", inputs("5", "1s"))).status).toBe(0);
    const quotas = fleet.clusters.map((cluster) => cluster.objectsOfKind("ResourceQuota")[0]);
    expect(quotas.map(({ body }) => body.spec.hard.pods)).toEqual(["5", "5"]);
  });
});
