/** The ways to lose or leak a namespace that depend on what a server answers. */

import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { Engine, Fleet } from "namespread/adapters";
import { expect, onTestFinished, test } from "vitest";
import { relayTo } from "../packages/adapters/test/safety/relay.ts";
import { deleting, errorsOf, only } from "../packages/adapters/test/safety/world.ts";
import { member, namespace, on, outcomes, policy } from "../packages/core/test/builders.ts";
import { eventually, useRealFleet } from "./real-fleet.ts";

const real = useRealFleet(["m1", "m2"]);
const MEMBERS = [member("m1"), member("m2")];

/** Each test has an owner of its own, so that it sees no other test's copies. */
const apply = (owner, objects, ...flags) =>
  real.json(
    ["apply", "--prune", "--owner", owner, ...flags],
    [...MEMBERS, namespace(`${owner}-other`), ...objects],
  );

/** The path of the fleet's kubeconfig after an edit. */
async function editedKubeconfig(edit) {
  const config = JSON.parse(await readFile(real.kubeconfig(), "utf8"));
  edit(config);
  const path = `${real.kubeconfig()}.edited`;
  await writeFile(path, JSON.stringify(config));
  return path;
}

test("a clone, and a restore on another member, are kept", async () => {
  const inputs = [namespace("clone"), deleting(on("m1"))];
  await apply("clone", inputs);
  const { labels, annotations } = await real.get("m1", "clone");
  await real.create("m1", "clone-debug", { labels, annotations });
  await real.create("m2", "clone", { labels, annotations });
  const report = await apply("clone", inputs);
  expect([await real.where("clone-debug"), await real.where("clone")]).toEqual([
    ["m1"],
    ["m1", "m2"],
  ]);
  expect(outcomes(report)).toMatchObject({
    "clone-debug@m1": "none adopted",
    "clone@m2": "none adopted",
  });
});

test("swapped contexts get no write, and an error names both", async () => {
  const inputs = [
    namespace("swap"),
    deleting({ ...only("swap"), ...on("m1") }),
    deleting({ ...only("swap-other"), ...on("m2") }, "q"),
  ];
  await apply("swap", inputs);
  const swapped = await editedKubeconfig(({ contexts: [first, second] }) => {
    [first.context, second.context] = [second.context, first.context];
  });
  const report = await apply("swap", inputs, "--kubeconfig", swapped);
  expect(await real.writes("swap")).toEqual(["create swap@m1", "create swap-other@m2"]);
  expect([report.status, errorsOf(report)]).toEqual([1, expect.stringMatching(/m1.*m2|m2.*m1/)]);

  const fleet = new Fleet({ kubeconfig: swapped, owner: "swap" });
  onTestFinished(() => fleet.close());
  await fleet.ensure([...MEMBERS, ...inputs], "swap");
  expect(await real.where("swap")).toEqual(["m1"]);
});

test("spec.id is the UID of kube-system, and refuses any other cluster", async () => {
  const { uid } = await real.get("m1", "kube-system");
  const pinned = ["m1", "m2"].map((name) => member(name, {}, { id: uid }));
  const report = await real.json(
    ["apply", "--owner", "pinned"],
    [...pinned, namespace("pinned"), policy("p")],
  );
  expect(outcomes(report)).toEqual({
    "pinned@m1": "create missing",
    "pinned@m2": "none wrong-cluster",
  });
});

test("an engine reads the identity again when its address leads to another cluster", async () => {
  const relay = await relayTo(real.cluster("m1").server);
  const kubeconfig = await editedKubeconfig(({ clusters: [first] }) => {
    first.cluster.server = relay.server;
  });
  const { uid: id } = await real.get("m1", "kube-system");
  const inputs = [member("m1", {}, { id }), namespace("relayed"), policy("p")];
  const engine = new Engine({ kubeconfig, owner: "relayed", inputs });
  onTestFinished(() => engine.stop());
  await engine.start();
  await engine.whenConverged();

  relay.switchTo(real.cluster("m2").server);
  await engine.put(namespace("relayed-later"));
  await eventually(() => engine.status().clusters[0].state).toBe("refused");
  expect(await real.writes("relayed")).toEqual(["create relayed@m1"]);
});

test("a Secret that comes after 600 ignored ones keeps its namespace", async () => {
  const rule = deleting({ deletion: "IfEmpty", ...on("m1") });
  const path = "/api/v1/namespaces/cached/secrets";
  const m1 = real.cluster("m1");
  await apply("cached", [namespace("cached"), rule]);
  for (const name of [...Array.from({ length: 600 }, (_, i) => `cache-${i}`), "zz-data"])
    await m1.request("POST", path, { metadata: { name } });
  const prune = () => apply("cached", [rule], "--ignore-contents", "Secret/cache-*");
  expect((await prune()).entries[0]).toMatchObject({
    reason: "not-empty",
    message: expect.stringContaining("Secret/zz-data"),
  });
  await m1.request("DELETE", `${path}/zz-data`);
  expect(outcomes(await prune())["cached@m1"]).toBe("delete prunable");
});

test("Flux's, Argo CD's, Helm's and Karmada's keep marks keep a namespace, and are named", async () => {
  const marks = [
    ["labels", "kustomize.toolkit.fluxcd.io/prune", "disabled"],
    ["annotations", "argocd.argoproj.io/sync-options", "Prune=false"],
    ["annotations", "helm.sh/resource-policy", "keep"],
    ["labels", "resourcetemplate.karmada.io/deletion-protected", "Always"],
  ];
  const rule = deleting(on("m1"));
  await apply("kept", [...marks.map((_, i) => namespace(`kept-${i}`)), rule]);
  for (const [i, [field, key, value]] of marks.entries())
    await real.patch("m1", `kept-${i}`, { [field]: { [key]: value } });
  const { entries } = await apply("kept", [rule]);
  expect(entries.slice(0, marks.length)).toMatchObject(
    marks.map(([, key]) => ({ reason: "protected", message: expect.stringContaining(key) })),
  );
});

test("a private namespace waits while its only cluster answers 401", async () => {
  const flags = ["--auto-propagate"];
  await apply("private", [namespace("private"), policy("p", { ...only("private"), ...on("m1") })]);
  const expired = await editedKubeconfig(({ users, contexts: [first] }) => {
    users.push({ name: "expired", user: { token: "expired" } });
    first.context.user = "expired";
  });
  const report = await apply("private", [namespace("private")], ...flags, "--kubeconfig", expired);
  expect(await real.where("private")).toEqual(["m1"]);
  expect(outcomes(report)["private@m2"]).toBe("none awaiting-members");
});

test.each([
  ["no details", undefined],
  ["another object's details", { kind: "clusters", name: "m1" }],
])("a gateway's 404 with %s is not taken for a namespace that is gone", async (_, details) => {
  await apply("gateway", [namespace("gateway"), deleting(on("m1"))]);
  const notFound = { kind: "Status", apiVersion: "v1", reason: "NotFound", code: 404, details };
  const answer = async ({ url }, response) => {
    const { status, body } = url.includes("/namespaces/gateway")
      ? { status: 404, body: notFound }
      : await real.cluster("m1").request("GET", url);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  };
  const gateway = createServer((...exchange) => void answer(...exchange)).listen(0, "127.0.0.1");
  await once(gateway, "listening");
  onTestFinished(() => void gateway.close());
  const kubeconfig = await editedKubeconfig(({ clusters: [first], users: [user] }) => {
    first.cluster = { server: `http://127.0.0.1:${gateway.address().port}` };
    user.user = {};
  });
  const flags = ["--owner", "gateway", "--contexts", "m1", "--kubeconfig", kubeconfig];
  const report = await real.json(["delete", "gateway", ...flags]);
  expect([report.status, outcomes(report)]).toEqual([1, { "gateway@m1": "none cluster-unread" }]);
});
