/** Baselines on real API servers, with no right but those of deploy/'s kustomizations. */

import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { request as httpsRequest } from "node:https";
import { setTimeout as pause } from "node:timers/promises";
import { Engine, hubSource } from "namespread/adapters";
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import {
  baseline,
  binding,
  DENY,
  limits,
  quota,
  secret,
} from "../packages/core/test/baselines/samples.ts";
import { member, namespace, namespaces, outcomes, policy } from "../packages/core/test/builders.ts";
import { deployPath } from "./deploy/tools.ts";
import { useRealFleet } from "./real-fleet.ts";

const SYSTEM = "namespread-system";
const MEMBERS = ["m1", "m2"];
const RBAC = "rbac.authorization.k8s.io";
const GROUP_PATHS = {
  networkpolicies: "/apis/networking.k8s.io/v1",
  rolebindings: `/apis/${RBAC}/v1`,
};
const KUSTOMIZATIONS = {
  hub: ["hub", "hub-objects", "hub-secrets"],
  member: ["member", "member-objects", "member-secrets", "member-contents", "member-delete"],
};

/** The server respells or fills in something in each of these. */
const GUARDRAILS = [
  quota("tenant", {
    spec: { hard: { pods: 10, "requests.cpu": "1000m", "requests.memory": "0.5Gi" } },
  }),
  limits("defaults", {
    spec: { limits: [{ type: "Container", max: { cpu: "1000m", memory: "0.5Gi" } }] },
  }),
  DENY,
];
const FOUR = [binding("team", ["ann", "bob"]), ...GUARDRAILS];

const real = useRealFleet(["hub", ...MEMBERS], { namespaceController: ["m1"] });
const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });
const tokens = {};
let kubeconfig;

beforeAll(async () => {
  for (const name of ["hub", ...MEMBERS]) {
    const [side, account] =
      name === "hub" ? ["hub", "namespread"] : ["member", "namespread-member"];
    const cluster = real.cluster(name);
    for (const folder of KUSTOMIZATIONS[side])
      await cluster.kubectl(["apply", "-k", deployPath(folder)]);
    tokens[name] = (await cluster.kubectl(["create", "token", "-n", SYSTEM, account])).trim();
  }
  await real.cluster("hub").kubectl(["wait", "--for=condition=Established", "crd", "--all"]);
  kubeconfig = await writeKubeconfig("accounts");
});

async function writeKubeconfig(ending, hubServer?) {
  const names = Object.keys(tokens);
  const clusters = names.map((name) => {
    const { server, ca } = real.cluster(name);
    const direct = { server, "certificate-authority-data": btoa(ca) };
    return { name, cluster: name === "hub" && hubServer ? { server: hubServer } : direct };
  });
  const users = names.map((name) => ({
    name,
    user: name === "hub" && hubServer ? {} : { token: tokens[name] },
  }));
  const contexts = names.map((name) => ({ name, context: { cluster: name, user: name } }));
  const path = `${real.kubeconfig()}.${ending}`;
  await writeFile(path, JSON.stringify({ clusters, users, contexts }));
  return path;
}

/** A policy and a baseline for the namespaces whose names start with the owner's. */
function rulesFor(owner, baselineSpec, policySpec = {}) {
  const selected = { namespaces: { names: [`${owner}*`] } };
  return [
    policy(owner, { ...selected, ...policySpec }),
    baseline(owner, { ...selected, ...baselineSpec }),
  ];
}

const cli = (args, owner, objects) =>
  real.json([...args, "--kubeconfig", kubeconfig, "--owner", owner], objects);

async function start(options) {
  const engine = new Engine({ kubeconfig, ...options });
  onTestFinished(() => engine.stop());
  await engine.start();
  return engine;
}

const pathOf = (resource, namespace, name = "") =>
  `${GROUP_PATHS[resource] ?? "/api/v1"}/namespaces/${namespace}/${resource}/${name}`;

async function read(cluster, ...object) {
  const { status, body } = await real.cluster(cluster).request("GET", pathOf(...object));
  return status === 200 ? body : undefined;
}

/** Returns how to get the requests that our account has sent to a cluster since this call. */
async function audit(cluster) {
  const log = () => real.cluster(cluster).requests();
  const { length } = await log();
  return async () => {
    // A server logs a request just after it has answered.
    await pause(200);
    return (await log())
      .slice(length)
      .filter(({ user }) => user.startsWith(`system:serviceaccount:${SYSTEM}:`));
  };
}

const writesIn = (requests) =>
  requests
    .filter(({ verb, dryRun }) => !dryRun && !["get", "list", "watch"].includes(verb))
    .map(({ verb, resource, code }) => `${verb} ${resource} ${code}`);

describe("from files", () => {
  test("a new namespace with four objects takes five writes, and a second apply or a restart none", async () => {
    const inputs = [member("m1"), namespace("five"), ...rulesFor("five", { objects: FOUR })];
    const first = await audit("m1");
    expect(await cli(["plan", "--server"], "five", inputs)).toMatchObject({ status: 0 });
    expect(await cli(["apply"], "five", inputs)).toMatchObject({ status: 0 });
    expect(writesIn(await first())).toEqual([
      "create namespaces 201",
      "create resourcequotas 201",
      "create limitranges 201",
      "create networkpolicies 201",
      "create rolebindings 201",
    ]);

    const second = await audit("m1");
    expect(outcomes(await cli(["apply"], "five", inputs))).toEqual({ "five@m1": "none in-sync" });
    expect(writesIn(await second())).toEqual([]);

    const restart = await audit("m1");
    await (await start({ owner: "five", inputs })).whenReady("five");
    const requests = await restart();
    expect(writesIn(requests)).toEqual([]);
    const aboutObjects = requests.filter(({ resource }) => resource && resource !== "namespaces");
    expect(
      aboutObjects
        .map(({ verb }) => verb)
        .sort()
        .join(),
    ).toBe("list,list,list,list,watch,watch,watch,watch");
    for (const { uri } of aboutObjects)
      expect(uri).toContain("labelSelector=namespread.dev%2Fmanaged");
  });

  test("an engine shuts an opened default-deny, removes an added subject and restores a quota", async () => {
    const inputs = [member("m1"), namespace("drift"), ...rulesFor("drift", { objects: FOUR })];
    const engine = await start({ owner: "drift", inputs });
    await engine.whenReady("drift");
    const requests = await audit("m1");
    const eve = { apiGroup: RBAC, kind: "User", name: "eve" };
    const { subjects } = await read("m1", "rolebindings", "drift", "team");

    for (const [resource, name, patch] of [
      ["networkpolicies", "deny", { spec: { ingress: [{}] } }],
      ["rolebindings", "team", { subjects: [...subjects, eve] }],
      ["resourcequotas", "tenant"],
    ]) {
      const body = async () => {
        const { spec, subjects } = (await read("m1", resource, "drift", name)) ?? {};
        return spec ?? subjects;
      };
      const before = await body();
      const { status } = await real
        .cluster("m1")
        .request(patch ? "PATCH" : "DELETE", pathOf(resource, "drift", name), patch);
      expect(status).toBe(200);
      await eventually(body).toEqual(before);
    }
    expect(writesIn(await requests())).toEqual([
      "patch networkpolicies 200",
      "patch rolebindings 200",
      "create resourcequotas 201",
    ]);
  });

  test("a preview with a baseline is deleted under IfEmpty, unless a user has put something in", async () => {
    const objects = [...FOUR, secret("registry", { stringData: { token: "one" } })];
    const rules = [
      member("m1"),
      ...rulesFor("preview", { objects }, { deletion: "IfEmpty", gracePeriod: "0s" }),
    ];
    const [open, merged, used] = ["open", "merged", "used"].map((name) =>
      namespace(`preview-${name}`),
    );
    await cli(["apply"], "preview", [...rules, open, merged, used]);
    await real.cluster("m1").kubectl(["create", "configmap", "theirs", "-n", "preview-used"]);

    const { entries } = await cli(["apply", "--prune"], "preview", [...rules, open]);
    expect(entries).toMatchObject([
      { namespace: "preview-merged", action: "delete" },
      { namespace: "preview-open", reason: "in-sync" },
      {
        namespace: "preview-used",
        reason: "not-empty",
        message: expect.not.stringContaining("tenant"),
      },
    ]);
    await eventually(() => real.get("m1", "preview-merged")).toBeUndefined();
  });

  test("a roleRef that we may not bind leaves the old binding, and one that we may replaces it", async () => {
    const m2 = real.cluster("m2");
    const path = `/apis/${RBAC}/v1/clusterroles/namespread-member-objects`;
    const { rules } = (await m2.request("GET", path)).body;
    const narrowed = rules.map((rule) =>
      rule.resources.includes("clusterroles") ? { ...rule, resourceNames: ["edit", "view"] } : rule,
    );
    await m2.request("PATCH", path, { rules: narrowed });
    onTestFinished(() => m2.request("PATCH", path, { rules }));
    const boundTo = (role) => [
      member("m2"),
      namespace("bind"),
      ...rulesFor("bind", { objects: [binding("team", ["ann"], role)] }),
    ];
    const team = () => read("m2", "rolebindings", "bind", "team");
    await cli(["apply"], "bind", boundTo("edit"));
    const before = await team();

    for (const command of [["plan", "--server"], ["apply"]]) {
      expect(await cli(command, "bind", boundTo("cluster-admin"))).toMatchObject({
        status: 1,
        entries: [{ status: "failed", objects: [{ action: "replace", reason: "denied" }] }],
      });
    }
    expect(await team()).toEqual(before);

    expect((await cli(["apply"], "bind", boundTo("view"))).status).toBe(0);
    expect((await team()).roleRef.name).toBe("view");
  });
});

describe("from a hub", () => {
  const BINDINGS = { apiVersion: `${RBAC}/v1`, kind: "RoleBinding" };
  const onHub = (...items) =>
    real
      .cluster("hub")
      .kubectl(["apply", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  const follow = (owner, config = kubeconfig, options = {}) =>
    start({ owner, source: hubSource({ context: "hub", kubeconfig: config }), ...options });
  const registry = (name) => ({
    apiVersion: "v1",
    kind: "Secret",
    names: [name],
    fromNamespace: SYSTEM,
  });
  const source = (name, token) => secret(name, { stringData: { token } }, { namespace: SYSTEM });

  beforeAll(() => onHub(...MEMBERS.map((name) => member(name))));
  afterEach(() =>
    real.cluster("hub").kubectl(["delete", "namespacepolicies,namespacebaselines", "--all"]),
  );

  test("a rotated source Secret reaches every copy, and no log line", async () => {
    const names = ["rotate-a", "rotate-b"];
    await onHub(
      ...rulesFor("rotate", { include: [registry("rotated")] }),
      source("rotated", "first-value"),
      ...names.map((name) => namespace(name)),
    );
    const lines = [];
    const log = (...args) => void lines.push(args);
    await follow("rotate", kubeconfig, {
      logger: { debug: log, info: log, warn: log, error: log },
    });
    const values = () =>
      Promise.all(
        MEMBERS.flatMap((cluster) =>
          names.map(async (name) => (await read(cluster, "secrets", name, "rotated"))?.data.token),
        ),
      );
    await eventually(values).toEqual(Array(4).fill(btoa("first-value")));

    const requests = await audit("m1");
    await real.cluster("hub").request("PATCH", pathOf("secrets", SYSTEM, "rotated"), {
      stringData: { token: "other-value" },
    });
    await eventually(values).toEqual(Array(4).fill(btoa("other-value")));
    expect(writesIn(await requests())).toEqual(Array(2).fill("patch secrets 200"));
    for (const value of ["first-value", "other-value"]) {
      expect(JSON.stringify(lines)).not.toMatch(new RegExp(`${value}|${btoa(value)}`));
    }
  });

  test("a baseline that is deleted and applied again 2 s later costs none of 100 bindings", async () => {
    const rules = rulesFor("again", { objects: [binding("team", ["ann"])] });
    await onHub(...rules, ...namespaces(50, "again"));
    const engine = await follow("again");
    await eventually(() => engine.status().copies.ready).toBe(100);
    const audits = await Promise.all(MEMBERS.map(audit));

    await real.cluster("hub").kubectl(["delete", "namespacebaseline/again"]);
    await pause(2000);
    await onHub(...rules);
    // Past the time at which the deletion would have taken effect.
    await pause(10_000);
    for (const requests of audits) expect(writesIn(await requests())).toEqual([]);
    expect(engine.status().copies.ready).toBe(100);
  });

  /** A way to the hub on loopback that holds back requests for RoleBindings until `release`. */
  async function slowHub() {
    const { server, ca } = real.cluster("hub");
    const held = [];
    let isReleased = false;
    const gateway = createServer((request, response) => {
      const headers = { ...request.headers, authorization: `Bearer ${tokens.hub}` };
      const forward = () => {
        const upstream = httpsRequest(
          server + request.url,
          { method: request.method, headers, ca },
          (answer) => {
            response.writeHead(answer.statusCode, answer.headers).flushHeaders();
            answer.on("error", () => response.destroy()).pipe(response);
          },
        );
        request.pipe(upstream.on("error", () => response.destroy()));
        response.on("close", () => upstream.destroy());
      };
      if (isReleased || !request.url.includes("/rolebindings")) forward();
      else held.push(forward);
    }).listen(0, "127.0.0.1");
    await once(gateway, "listening");
    onTestFinished(() => gateway.close().closeAllConnections());
    return {
      held,
      kubeconfig: await writeKubeconfig("slow", `http://127.0.0.1:${gateway.address().port}`),
      release() {
        isReleased = true;
        for (const forward of held) forward();
      },
    };
  }

  test("a restart deletes nothing while the hub's RoleBindings are slow to list", async () => {
    const roleRef = { apiGroup: RBAC, kind: "ClusterRole", name: "edit" };
    const team = {
      ...binding("team", ["ann"]),
      metadata: { name: "team", namespace: "slow" },
      roleRef,
    };
    await onHub(...rulesFor("slow", { include: [BINDINGS] }), namespace("slow"), team);
    const first = await follow("slow");
    await first.whenReady("slow");
    await first.stop();
    expect(await read("m1", "rolebindings", "slow", "team")).toBeDefined();

    const [hub, requests] = [await slowHub(), await audit("m1")];
    const restarted = follow("slow", hub.kubeconfig, { prune: true });
    await eventually(() => hub.held.length).toBeGreaterThan(0);
    await pause(1500);
    hub.release();
    await (await restarted).whenReady("slow");
    expect(writesIn(await requests())).toEqual([]);
  });

  test("a hub that is a member gets no object, though a baseline selects the source's namespace", async () => {
    const selected = { namespaces: { names: [SYSTEM, "self"] } };
    await onHub(
      member("hub"),
      policy("self", { ...selected, clusters: { names: ["hub"] }, allowReserved: [SYSTEM] }),
      baseline("self", { ...selected, include: [registry("own")] }),
      source("own", "value"),
      namespace("self"),
    );
    // With every right, so that nothing but the rule stands in the way of a write.
    const engine = await follow("self", kubeconfig, { kubeconfig: real.kubeconfig() });
    await eventually(() => outcomes({ entries: engine.entries() })).toEqual({
      [`${SYSTEM}@hub`]: "none on-hub",
      "self@hub": "none on-hub",
    });
    await engine.whenConverged();
    const asMember = (await real.cluster("hub").requests()).filter(
      ({ user }) => user === "namespread",
    );
    expect(writesIn(asMember)).toEqual([]);
  });
});
