import { setTimeout as sleep } from "node:timers/promises";
import { load } from "js-yaml";
import { assertNoWrites, assertPlacement } from "namespread/testkit";
import { expect, test } from "vitest";
import { BIN, blocksOf, edit, open, workstation } from "./how-to-page.ts";

const CLUSTERS = ["dev", "eu-1", "eu-2", "us-1"];
const ONBOARDED = { acme: ["dev", "eu-1"], globex: ["dev", "us-1"] };
const POD = { group: "", kind: "Pod", name: "web" };
const QUOTA = { kind: "ResourceQuota", namespace: "acme", name: "tenant" };
const BINDING = { kind: "RoleBinding", namespace: "acme", name: "developers" };

/** Where "Onboard a tenant" ends, which is where most other pages begin. */
async function onboarded() {
  const station = await workstation(CLUSTERS);
  for (const block of blocksOf("onboard-a-tenant")) {
    if (block.language === "yaml") edit(station, block);
  }
  expect(await station.shell("namespread apply -f manifests")).toMatchObject({ status: 0 });
  station.fleet.clearLog();
  return station;
}

test("onboard a tenant", async () => {
  const station = await workstation(CLUSTERS);
  const { fleet } = station;
  const follow = open("onboard-a-tenant", station);
  await follow("Describe the fleet");
  await follow("Say where tenants go");
  await follow("Say what they get");
  await follow("Add the tenant");
  assertPlacement(fleet, { acme: ["dev", "eu-1"] });
  const cluster = fleet.cluster("eu-1");
  expect(cluster.object(QUOTA).body.spec.hard).toEqual({ pods: "20" });
  expect(cluster.object(BINDING).body.subjects).toMatchObject([{ name: "acme-developers" }]);
  expect(cluster.writes.at(-1)).toMatchObject({ kind: "RoleBinding" });
  await follow("Add the next one");
  assertPlacement(fleet, ONBOARDED);
});

test("gate a pull request", async () => {
  const station = await onboarded();
  const follow = open("gate-a-pull-request", station);
  await follow("Try it locally");
  expect(station.fleet.requests).toEqual([]);
  await follow("Add the job");
  expect(await follow("Check against the clusters")).toContain("globex on dev, us-1");
  assertNoWrites(station.fleet);
});

/** Runs the page's workflow on the merge of a pull request, with a `gh` that keeps the comment. */
async function checkPullRequest(change) {
  const station = await onboarded();
  const { home, read, write, install, shell } = station;
  const { code } = blocksOf("gate-a-pull-request").find(({ language }) => language === "yaml");
  install("gh", 'test "$1 $2 $3 $4" = "pr comment 7 --body-file" && cp "$5" "$HOME/comment.md"');
  const dependency = { name: "namespread", version: "0.0.0", bin: "bin.mjs" };
  write("../namespread/package.json", JSON.stringify(dependency));
  write("../namespread/bin.mjs", `#!/usr/bin/env node\nimport ${JSON.stringify(BIN)};`, 0o755);
  write("package.json", JSON.stringify({ dependencies: { namespread: "file:../namespread" } }));
  write("../.npmrc", "offline=true\naudit=false\nupdate-notifier=false\n");
  write("../.gitconfig", "[user]\nname = test\nemail = test@example.com\n");
  const merged = await shell(`
    npm install --package-lock-only
    git init -b main; git add .; git commit -m base
    git switch -c change; ${change}; git commit -am change
    git switch --detach main; git merge --no-ff --no-edit change`);
  expect(merged.status, merged.output).toBe(0);

  const runner = { RUNNER_TEMP: home, GITHUB_STEP_SUMMARY: `${home}/summary.md`, KUBECONFIG: "" };
  const context = { "${{ github.token }}": "token", "${{ github.event.pull_request.number }}": 7 };
  const failed = [];
  for (const step of load(code).jobs.plan.steps.filter(({ run }) => run)) {
    if (failed.length > 0 && step.if !== "${{ !cancelled() }}") continue;
    const env = Object.entries(step.env ?? {}).map(([name, value]) => [name, context[value]]);
    const { status } = await shell(step.run, { ...runner, ...Object.fromEntries(env) });
    if (status !== 0) failed.push(step.name ?? step.run);
  }
  expect(read("../summary.md")).toBe(read("../comment.md"));
  return { failed, comment: read("../comment.md") };
}

test.each([
  ["a larger quota", "sed -i.bak s/20/30/ manifests/tenants/acme.yaml", [], "ResourceQuota"],
  ["a removed tenant", "git rm manifests/tenants/globex.yaml", ["Plan"], "globex on dev, us-1"],
  ["a deletion mode", "sed -i.bak s/IfEmpty/Always/ manifests/policies.yaml", ["Plan"], "Always"],
  [
    "a mistyped label",
    "sed -i.bak 's/: dev }/: dve }/' manifests/clusters.yaml",
    ["Plan"],
    "selects no cluster",
  ],
  ["a mistyped field", "sed -i.bak s/prune/prnue/ manifests/settings.yaml", ["Plan"], "prnue"],
])("the job comments on %s", async (_name, change, failed, words) => {
  expect(await checkPullRequest(change)).toEqual({
    failed,
    comment: expect.stringContaining(words),
  });
});

test("run preview environments", async () => {
  const station = await workstation(CLUSTERS);
  const { fleet } = station;
  const follow = open("preview-environments", station);
  await follow("Write the rules");
  await follow("On each push", { PR: "101" });
  expect(await follow("On each push", { PR: "102" })).not.toContain("pr-101");
  await follow("On each push", { PR: "103" });
  await follow("On each push", { PR: "103", TTL: "8 seconds" });
  const expired = sleep(9000);
  for (const name of ["pr-101", "pr-103"]) fleet.cluster("dev").addObject(name, POD);
  await follow("When the pull request closes", { PR: "101" });
  await follow("When the pull request closes", { PR: "101" });
  assertPlacement(fleet, { "pr-102": ["dev"], "pr-103": ["dev"] });
  await expired;
  await follow("Every night");
  assertPlacement(fleet, { "pr-102": ["dev"] });
  await follow("See what is running");
});

test("adopt an existing fleet", async () => {
  const station = await workstation(["dev", "eu-1", "us-1"]);
  const { fleet } = station;
  const [eu, us] = [fleet.cluster("eu-1"), fleet.cluster("us-1")];
  eu.put("shop", { labels: { team: "web", zone: "eu" } });
  us.put("shop", { labels: { team: "web", zone: "us" } });
  us.put("billing");
  eu.put("ingress", { annotations: { "meta.helm.sh/release-name": "ingress" } });
  const keys = () =>
    [eu, us].flatMap((cluster) =>
      cluster.names().map((name) => {
        const { uid, labels, annotations } = cluster.namespace(name);
        return { uid, labels, annotations };
      }),
    );
  const before = keys();
  const follow = open("adopt-an-existing-fleet", station);
  expect(await follow("Import what exists")).toContain("ingress");
  await follow("Check the plan");
  assertNoWrites(fleet);
  await follow("Adopt");
  expect(keys()).toMatchObject(before);
  expect(us.namespace("shop").labels["namespread.dev/owner"]).toBe("platform");
  expect(eu.writes.map(({ name }) => name)).toEqual(["shop"]);
  await follow("Back out");
  expect(keys()).toEqual(before);
  expect(fleet.cluster("dev").requests).toEqual([]);
});

test("move a namespace", async () => {
  const station = await onboarded();
  const { fleet } = station;
  fleet.cluster("eu-1").addObject("acme", POD);
  const follow = open("move-a-namespace", station);
  await follow("Change where it belongs");
  await follow("Move the workloads");
  assertPlacement(fleet, { ...ONBOARDED, acme: ["dev", "eu-1", "us-1"] });
  for (const name of ["eu-1", "us-1"]) expect(fleet.cluster(name).object(BINDING)).toBeDefined();
  fleet.cluster("eu-1").removeObject("acme", POD);
  await follow("Delete the old copy");
  assertPlacement(fleet, { ...ONBOARDED, acme: ["dev", "us-1"] });
});

test("retire a cluster", async () => {
  const station = await onboarded();
  const { fleet } = station;
  const old = fleet.cluster("eu-1");
  // A second tenant on the old cluster, whose deletion nobody approves.
  const acme = station.read("manifests/tenants/acme.yaml");
  station.write("manifests/tenants/initech.yaml", acme.replaceAll("acme", "initech"));
  // The budget is judged when the grace period ends.
  const policies = station.read("manifests/policies.yaml");
  station.write("manifests/policies.yaml", `${policies}  gracePeriod: 0s\n`);
  await station.shell("namespread apply -f manifests");
  const everywhere = ["dev", "eu-1", "eu-2"];

  const follow = open("retire-a-cluster", station);
  await follow("Add the replacement");
  assertPlacement(fleet, { ...ONBOARDED, acme: everywhere, initech: everywhere });
  expect(await follow("Take the namespaces off the old cluster")).toContain("[over-budget]");
  assertPlacement(fleet, { ...ONBOARDED, acme: ["dev", "eu-2"], initech: everywhere });
  await follow("Release what is left");
  expect(old.namespace("initech").labels).not.toHaveProperty(["namespread.dev/owner"]);
  old.inject({ type: "outage" });
  await follow("Drop the member");
});

test("roll out Pod Security", async () => {
  const station = await onboarded();
  const { fleet } = station;
  const enforced = () =>
    fleet.clusters.flatMap((cluster) =>
      cluster
        .names()
        .filter((name) => cluster.namespace(name).labels["pod-security.kubernetes.io/enforce"])
        .map((name) => `${name} on ${cluster.name}`),
    );
  fleet.cluster("dev").addObject("acme", { ...POD, violates: "baseline" });
  const follow = open("roll-out-pod-security", station);
  await follow("Define the stages");
  await follow("Find the pods that would break");
  expect(enforced()).toEqual([]);
  await follow("Apply");
  fleet.cluster("dev").inject({ type: "outage" });
  await follow("When a cluster in an early stage is dead");
  expect(enforced()).toEqual(["globex on dev"]);
  await follow("Get past the dead cluster");
  expect(enforced()).toEqual(["globex on dev", "acme on eu-1", "globex on us-1"]);
});

test("recover from a backup", async () => {
  const station = await onboarded();
  const { fleet } = station;
  const cluster = fleet.cluster("eu-1");
  const { labels, annotations } = cluster.namespace("acme");
  const quota = cluster.object(QUOTA);
  // A cluster is known by the UID of kube-system, so this makes it a new one.
  for (const name of ["acme", "kube-system"]) cluster.remove(name);
  cluster.put("kube-system");
  const follow = open("recover-from-a-backup", station);
  await follow("Pause the member");
  assertNoWrites(fleet);
  cluster.put("acme", { labels, annotations });
  cluster.putObject({ ...quota, body: { spec: { hard: { pods: "5" } } } });
  await follow("Resume");
  expect(cluster.object(QUOTA).body.spec.hard).toEqual({ pods: "20" });
  expect(cluster.object(BINDING)).toBeDefined();
  fleet.clearLog();
  await follow("If the manifests are lost");
  assertNoWrites(fleet);

  const deletion = "namespread delete acme -f manifests --adopted --cluster eu-1";
  expect((await station.shell(deletion)).output).toContain("It holds ResourceQuota/tenant");
  cluster.removeObject("acme", QUOTA);
  await station.shell(deletion);
  assertPlacement(fleet, { ...ONBOARDED, acme: ["dev"] });
});

test("why is my namespace not there?", async () => {
  const station = await onboarded();
  const follow = open("why-is-my-namespace-not-there", station);
  await follow("No policy places it");
  await follow("It is placed, but cannot be written");
  station.fleet.cluster("eu-1").inject({ type: "admission", message: "a cost center is required" });
  await follow("The cluster refuses it");
  assertNoWrites(station.fleet);
});
