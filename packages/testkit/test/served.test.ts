import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:https";
import { text } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { serveFleet, simulateFleet } from "namespread/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { REFUSED_REQUESTS } from "./api-facts.ts";
import { connect, follow, kindOf } from "./support.ts";

const NAMESPACES = "/api/v1/namespaces";
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

async function serve(options = {}) {
  const fleet = simulateFleet(["a", "b"], options);
  const served = await serveFleet(fleet);
  const adapter = await connect(served.kubeconfig, "a");
  onTestFinished(() => adapter.close().then(() => served.close()));
  const { clusters, users } = JSON.parse(readFileSync(served.kubeconfig, "utf8"));
  const { server, "certificate-authority-data": ca } = clusters[0].cluster;

  /** Over HTTP/1.1. */
  async function send(method, path, body?, headers = {}) {
    const authorization = `Bearer ${users[0].user.token}`;
    const sent = request(server + path, {
      method,
      ca: atob(ca),
      headers: { authorization, ...headers },
    });
    const [response] = await once(sent.end(body), "response");
    const gzipped = response.headers["content-encoding"] === "gzip";
    const lines = (await text(gzipped ? response.pipe(createGunzip()) : response))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    return { code: response.statusCode, headers: response.headers, body: lines[0], lines };
  }
  return { fleet, served, adapter, send, cluster: fleet.cluster("a") };
}

const namesIn = ({ body }) => body.items.map(({ metadata }) => metadata.name);

test("each of 200 contexts reaches its own cluster", async () => {
  const fleet = simulateFleet(200);
  const served = await serveFleet(fleet);
  onTestFinished(() => served.close());
  for (const cluster of fleet.clusters.filter((_, index) => index % 33 === 1)) {
    const adapter = await connect(served.kubeconfig, cluster.name);
    expect((await adapter.list()).clusterId).toBe(cluster.clusterId);
    await adapter.close();
  }
});

test("the pages of a list come from one version", async () => {
  const { cluster, send } = await serve();
  const first = await send("GET", `${NAMESPACES}?limit=3`);
  cluster.put("later");
  const second = await send(
    "GET",
    `${NAMESPACES}?limit=3&continue=${first.body.metadata.continue}`,
  );
  expect([namesIn(first).length, namesIn(second)]).toEqual([3, ["kube-system"]]);
  expect(second.body.metadata).toEqual({ resourceVersion: first.body.metadata.resourceVersion });
  expect((await send("GET", `${NAMESPACES}?continue=lost`)).code).toBe(410);
});

test.each([
  ["labelSelector", "team=a", ["x"]],
  ["labelSelector", "team,team!=a", ["y"]],
  ["labelSelector", "team in (a, b),!old", ["x"]],
  ["labelSelector", "team notin (a,c), old", ["y"]],
  ["fieldSelector", "metadata.name=y", ["y"]],
])("a list takes the %s %s", async (parameter, selector, names) => {
  const { cluster, send } = await serve();
  cluster.put("x", { labels: { team: "a" } });
  cluster.put("y", { labels: { team: "b", old: "" } });
  const query = new URLSearchParams({ [parameter]: selector }).toString();
  expect(namesIn(await send("GET", `${NAMESPACES}?${query}`))).toEqual(names);
});

test("a watch names each kind of event, ends at its timeout, and expires inside the stream", async () => {
  const { cluster, send } = await serve({ history: 3 });
  cluster.put("shop");
  cluster.put("shop", { labels: { a: "1" } });
  cluster.remove("shop");
  const { lines } = await send(
    "GET",
    `${NAMESPACES}?watch=true&resourceVersion=4&timeoutSeconds=1`,
  );
  expect(lines.map(({ type }) => type)).toEqual(["ADDED", "MODIFIED", "DELETED"]);
  const tooOld = await send("GET", `${NAMESPACES}?watch=true&resourceVersion=3`);
  expect(tooOld).toMatchObject({ code: 200, body: { type: "ERROR", object: { code: 410 } } });
});

test("what is wrong or unsupported gets a Status, and changes nothing", async () => {
  const { fleet, send } = await serve();
  const shop = JSON.stringify({ metadata: { name: "shop" } });
  const type = (subtype) => ({ "content-type": `application/${subtype}` });
  const answers = [
    await send("POST", NAMESPACES, shop, { authorization: "Bearer wrong" }),
    await send("POST", NAMESPACES, "{"),
    await send("POST", NAMESPACES, "k8s\0\x12", type("vnd.kubernetes.protobuf")),
    await send("POST", NAMESPACES, shop.padEnd(4_000_000)),
    await send("PUT", `${NAMESPACES}/shop`, shop),
    await send("PATCH", `${NAMESPACES}/shop`, shop, type("apply-patch+yaml")),
    await send(
      "PATCH",
      `${NAMESPACES}/default`,
      '{"metadata":{"uid":"x"}}',
      type("merge-patch+json"),
    ),
    await send("POST", `${NAMESPACES}/default/pods`, shop),
    await send("GET", "/api/v1/nodes"),
  ];
  expect(answers.map(({ body }) => body.code)).toEqual([
    401, 400, 400, 413, 405, 415, 422, 405, 404,
  ]);
  expect(answers.map(({ code }) => code)).toEqual(answers.map(({ body }) => body.code));
  expect(fleet.placement()).toEqual({});
});

test("what a real server refuses gets the same code, and reaches no cluster", async () => {
  const { fleet, send } = await serve();
  for (const [method, path, json, code] of REFUSED_REQUESTS) {
    const body = json ? JSON.stringify(json) : "";
    const answer = await send(method, NAMESPACES + path, body, {
      "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
      "content-length": body.length,
    });
    expect(answer.code, `${method} ${path} ${body}`).toBe(code);
  }
  expect(fleet.requests).toEqual([]);
});

test("the adapter finds objects of any type", async () => {
  const { cluster, adapter } = await serve();
  cluster.put("shop");
  const policy = { group: "example.com", kind: "Policy", name: "p", labels: { a: "1" } };
  cluster.addObject("shop", policy);
  const found = await adapter.contents("shop");
  expect(found.map(({ kind }) => kind).sort()).toEqual(["ConfigMap", "Policy", "ServiceAccount"]);
  expect(found.at(-1)).toMatchObject(policy);
});

test("an unknown field is refused, warned of or ignored, as fieldValidation says", async () => {
  const { cluster, send } = await serve();
  const create = (name, query) =>
    send(
      "POST",
      `${NAMESPACES}/default/resourcequotas${query}`,
      JSON.stringify({ metadata: { name }, spec: { hrd: {} } }),
    );
  const answers = [
    await create("strict", "?fieldValidation=Strict"),
    await create("warn", ""),
    await create("ignore", "?fieldValidation=Ignore"),
  ];
  expect(answers.map(({ code, headers }) => [code, headers.warning])).toEqual([
    [400, undefined],
    [201, String.raw`299 - "unknown field \"spec.hrd\""`],
    [201, undefined],
  ]);
  const bodies = cluster.objectsOfKind("ResourceQuota").map(({ body }) => body);
  expect(bodies).toEqual([{ spec: {} }, { spec: {} }]);
});

test("a watch of objects follows its selector and its namespace", async () => {
  const { cluster, send } = await serve();
  const put = (namespace, team, a) =>
    cluster.putObject({ kind: "Secret", namespace, name: "s", labels: { team, a } });
  put("default", "other", "1");
  put("kube-public", "ours", "1");
  put("default", "ours", "1");
  put("default", "ours", "2");
  put("default", "other", "2");
  const query = "watch=true&resourceVersion=1&timeoutSeconds=1&labelSelector=team%3Dours";
  const { lines } = await send("GET", `${NAMESPACES}/default/secrets?${query}`);
  expect(lines.map(({ type }) => type)).toEqual(["ADDED", "MODIFIED", "DELETED"]);
});

test("a 404 says what is missing", async () => {
  const { send } = await serve();
  const group = "networking.k8s.io";
  const { body } = await send("GET", `/apis/${group}/v1/namespaces/default/networkpolicies/deny`);
  expect(body.details).toEqual({ name: "deny", group, kind: "networkpolicies" });
});

test("a client can ask for metadata alone, in every namespace", async () => {
  const { send } = await serve();
  const accept = "application/json;g=meta.k8s.io;v=v1;as=PartialObjectMetadataList";
  const { body } = await send("GET", "/api/v1/configmaps", undefined, { accept });
  expect(body.items).toHaveLength(4);
  expect(Object.keys(body.items[0])).toEqual(["kind", "apiVersion", "metadata"]);
  expect(body.items[0].metadata).toMatchObject({ namespace: "default", resourceVersion: "1" });
});

test("a large answer is compressed for a client that asks", async () => {
  const { cluster, send } = await serve();
  cluster.put("shop", { annotations: { a: "x".repeat(200_000) } });
  const { headers, body } = await send("GET", NAMESPACES, undefined, { "accept-encoding": "gzip" });
  expect([headers["content-encoding"], body.items.length]).toEqual(["gzip", 5]);
});

test("the adapter learns who wrote last", async () => {
  const { cluster, adapter } = await serve();
  const shop = cluster.put("shop", {}, { manager: "argocd" });
  const patched = await adapter.patch(shop, { labels: { a: "1" }, annotations: {} });
  expect(patched.changedBy).toBe("argocd");
});

test("throttling sends Retry-After", async () => {
  const { cluster, adapter, send } = await serve();
  cluster.inject({ type: "throttle", retryAfterMs: 2500 });
  expect(await send("GET", NAMESPACES)).toMatchObject({
    code: 429,
    headers: { "retry-after": "3" },
  });
  await expect(adapter.list()).rejects.toMatchObject({ kind: "throttled", retryAfterMs: 3000 });
});

test.each(["outage", "drop-watch"])("%s cuts an open watch", async (type) => {
  const { cluster, adapter } = await serve();
  const watch = await follow(adapter);
  cluster.put("shop");
  await eventually(() => expect(watch.events).toEqual(["put shop"]));
  cluster.inject({ type });
  await eventually(() => expect(watch.error?.kind).toBe("unavailable"));
});

test("an outage cuts the connections of its cluster until it is healed", async () => {
  const { fleet, cluster, adapter, send } = await serve();
  fleet.cluster("b").inject({ type: "outage" });
  expect(await kindOf(adapter.list())).toBe("ok");
  cluster.inject({ type: "outage" });
  expect(await kindOf(adapter.list())).toBe("unavailable");
  await expect(send("GET", "/api")).rejects.toMatchObject({ code: "ECONNRESET" });
  cluster.heal();
  expect(await kindOf(adapter.list())).toBe("ok");
});

test("a write whose reply is lost has landed once", async () => {
  const { cluster, adapter } = await serve();
  cluster.inject({ type: "lost-reply" });
  expect(await kindOf(adapter.create("shop", { labels: {}, annotations: {} }))).toBe("unavailable");
  expect([cluster.writes.length, cluster.namespace("shop").name]).toEqual([1, "shop"]);
});

test("closing ends hanging requests, and removes the kubeconfig", async () => {
  const { cluster, adapter, served } = await serve();
  cluster.inject({ type: "hang" });
  const call = kindOf(adapter.list());
  await eventually(() => expect(cluster.requests).toHaveLength(1));
  await served.close();
  expect(await call).toBe("unavailable");
  await eventually(() => expect(cluster.requests[0].outcome).toBe("aborted"));
  expect(existsSync(served.kubeconfig)).toBe(false);
});
