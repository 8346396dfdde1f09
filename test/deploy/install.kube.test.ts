/** From two bare API servers to a running fleet, with the chart and deploy/join. */

import { startRealFleet } from "namespread/testkit";
import { readFile, writeFile } from "node:fs/promises";
import { delimiter, dirname } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually, startRun } from "../../packages/cli/test/run/process.ts";
import { member as memberCluster, namespace, policy } from "../../packages/core/test/builders.ts";
import { deployPath, exec, helm } from "./tools.ts";

const SYSTEM = "namespread-system";
const MEMBER_ACCOUNT = `--as=system:serviceaccount:${SYSTEM}:namespread-member`;
const HUB_ACCOUNT = `--as=system:serviceaccount:${SYSTEM}:namespread`;
const MEMBER_VALUES = "hub.enabled=false,member.enabled=true";

let fleet, hub, member;

const release = ({ name }) => [
  `--kubeconfig=${fleet.kubeconfig}`,
  `--kube-context=${name}`,
  `--namespace=${SYSTEM}`,
];
const install = (cluster, values) =>
  helm(
    "upgrade",
    "namespread",
    deployPath("chart"),
    "--install",
    "--create-namespace",
    `--set=${values}`,
    ...release(cluster),
  );
const join = (...args) =>
  exec(deployPath("join"), ["--hub", "hub", ...args], {
    env: {
      HOME: dirname(fleet.kubeconfig),
      KUBECONFIG: fleet.kubeconfig,
      PATH: dirname(fleet.kubectlPath) + delimiter + process.env.PATH,
    },
  });
const get = async (cluster, ...args) =>
  JSON.parse(await cluster.kubectl(["get", ...args, "-n", SYSTEM, "-o", "json"]));
const create = (cluster, object, ...flags) =>
  cluster.kubectl(["create", "-f", "-", ...flags], JSON.stringify(object));
const memberToken = async () =>
  atob((await get(member, "secret/namespread-member-token")).data.token);

/** Runs the built command as the pod would: with the Deployment's arguments, under its account. */
async function runDeployment() {
  const pod = (await get(hub, "deployment/namespread")).spec.template.spec;
  const token = await hub.kubectl(["create", "token", "-n", SYSTEM, pod.serviceAccountName]);
  const kubeconfig = hub.kubeconfigFor(token.trim());
  const config = JSON.parse(await readFile(kubeconfig, "utf8"));
  config.contexts[0].name = config["current-context"] = "in-cluster";
  await writeFile(kubeconfig, JSON.stringify(config));
  const [command, ...args] = pod.containers[0].args;
  expect(command).toBe("run");
  return startRun(kubeconfig, ...args, "--listen=127.0.0.1:0");
}

beforeAll(async () => {
  const clusters = ["hub", "eu-1"];
  fleet = await startRealFleet({ clusters, tokenController: true, audit: true });
  [hub, member] = clusters.map((name) => fleet.cluster(name));
  await install(hub, "image.repository=registry.example.com/namespread");
  await install(member, MEMBER_VALUES);
  await hub.kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
});

afterAll(() => fleet?.stop());

describe("deploy/join", () => {
  test("a joined member gets its namespaces, with no right but the chart's defaults", async () => {
    const { stdout, stderr } = await join("eu-1", "env=prod");
    const inProd = { clusters: { selector: { matchLabels: { env: "prod" } } } };
    await create(hub, policy("shops", { namespaces: { names: ["shop"] }, ...inProd }));
    await create(hub, namespace("shop"));

    const replica = await runDeployment();
    await hub.kubectl(["wait", "--for=condition=Ready", "membercluster/eu-1", "--timeout=90s"]);
    await eventually(() => member.request("GET", "/api/v1/namespaces/shop")).toMatchObject({
      status: 200,
    });
    expect((await replica.get("/readyz")).status).toBe(200);
    expect(await replica.end("SIGTERM")).toBe(0);

    const requests = [...(await hub.requests()), ...(await member.requests())];
    const ours = requests.filter(({ user }) => user.startsWith("system:serviceaccount:"));
    expect(ours.filter(({ code }) => code === 403)).toEqual([]);
    expect(stdout + stderr + replica.lines.join()).not.toContain(await memberToken());
  });

  test("the token does not expire, and the hub may read no other Secret", async () => {
    await join("eu-1");
    const claims = JSON.parse(Buffer.from((await memberToken()).split(".")[1], "base64url"));
    expect(claims.sub).toBe(`system:serviceaccount:${SYSTEM}:namespread-member`);
    expect(claims).not.toHaveProperty("exp");
    await expect(get(hub, "secrets", HUB_ACCOUNT)).rejects.toThrow("forbidden");
  });

  test("joining again keeps the member's labels, and replaces a revoked token", async () => {
    await join("eu-1", "env=prod");
    await member.kubectl(["delete", "secret/namespread-member-token", "-n", SYSTEM]);
    await join("eu-1", "region=eu", `--server=${member.server}`);

    const { metadata, spec } = await get(hub, "membercluster/eu-1");
    expect(metadata.labels).toEqual({ env: "prod", region: "eu" });
    expect(spec.id).toBe((await get(member, "namespace/kube-system")).metadata.uid);
    const stored = await get(hub, `secret/${spec.secretRef.name}`);
    expect(stored.metadata).not.toHaveProperty("annotations");
    const kubeconfig = `${fleet.kubeconfig}.joined`;
    await writeFile(kubeconfig, atob(stored.data.kubeconfig));
    const flags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${kubeconfig}.cache`];
    const { stdout } = await exec(fleet.kubectlPath, [...flags, "auth", "whoami"]);
    expect(stdout).toContain("namespread-member");
  });

  test.each([
    [["hub"], "Cannot find the member's account on hub"],
    [["eu-1", "--name=EU_1"], "cannot name a MemberCluster"],
    [["eu-1", "--name=other", "eu-2"], "Join one member at a time"],
    [["eu-1", "--name=other", "env=not valid"], "invalid label value"],
    [["eu-1", "--name=other", "--server=example.com"], "must start with https://"],
  ])("it refuses %j, and writes nothing", async (args, message) => {
    const stored = () => get(hub, "memberclusters,secrets,roles");
    const before = await stored();
    await expect(join(...args)).rejects.toMatchObject({ stderr: expect.stringContaining(message) });
    expect(await stored()).toEqual(before);
  });

  test("a member that was reached through a context moves to its Secret", async () => {
    const taints = [{ key: "draining", effect: "NoSchedule" }];
    await create(hub, memberCluster("old", { env: "dev" }, { context: "eu-1", taints }));
    await join("eu-1", "--name=old");
    const { metadata, spec } = await get(hub, "membercluster/old");
    expect(metadata.labels).toEqual({ env: "dev" });
    expect(spec).toMatchObject({ taints, secretRef: { name: "namespread-kubeconfig-old" } });
    expect(spec).not.toHaveProperty("context");
  });

  test("it never points an existing member at another cluster", async () => {
    await join("eu-1");
    await hub.kubectl(["create", "serviceaccount", "namespread-member", "-n", SYSTEM]);
    await expect(join("hub", "--name=eu-1")).rejects.toThrow("is another cluster than hub");
  });
});

describe("the chart", () => {
  test("a member's account writes objects, and then Secrets, only once each is granted", async () => {
    const commands = [
      "quota tenant --hard=pods=1",
      "role viewer --verb=get --resource=pods",
      "rolebinding readers --role=reader --group=team",
      "rolebinding admins --clusterrole=admin --group=team",
      "secret generic registry",
    ];
    await member.kubectl(["create", "role", "reader", "--verb=get", "--resource=pods"]);
    const allowed = () =>
      Promise.all(
        commands.map((command) => {
          const args = ["create", ...command.split(" "), "--dry-run=server", MEMBER_ACCOUNT];
          return member.kubectl(args).then(
            () => true,
            () => false,
          );
        }),
      );

    expect(await allowed()).toEqual([false, false, false, false, false]);
    await install(member, `${MEMBER_VALUES},member.rights.objects=true`);
    await eventually(allowed).toEqual([true, true, true, true, false]);
    await install(member, `${MEMBER_VALUES},member.rights.objects=true,member.rights.secrets=true`);
    await eventually(allowed).toEqual([true, true, true, true, true]);
  });

  test("uninstalling keeps the CRDs, and so the policies", async () => {
    await create(hub, policy("kept"));
    await helm("uninstall", "namespread", ...release(hub));
    expect((await get(hub, "deployments")).items).toEqual([]);
    const crd = await get(hub, "crd/namespacepolicies.namespread.dev");
    expect(crd.metadata).not.toHaveProperty("deletionTimestamp");
    expect((await get(hub, "namespacepolicy/kept")).metadata.name).toBe("kept");
  });
});
