import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { loadKubeconfig } from "../../src/kubernetes/kubeconfig.ts";
import { selfSignedCertificate } from "../../../testkit/src/real/certificate.ts";

export { selfSignedCertificate };
export const identity = await selfSignedCertificate();
export const PROTOCOLS = ["2.0", "1.1"];
export const GET = { method: "GET", path: "/version" };

export function reply(response, status, body, headers = {}) {
  response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
}

export const echo = (request, response) =>
  reply(response, 200, {
    ...request.headers,
    url: request.url,
    protocol: request.httpVersion,
    servername: request.socket.servername,
    client: request.socket.getPeerCertificate().subject?.CN,
  });

/** Listens on loopback until the test ends. */
export async function listen(server: Server, { port = 0, host = "127.0.0.1" } = {}) {
  const sockets = new Set<Socket>();
  const state = { port: 0, connections: 0, sockets };
  server.on("connection", (socket) => {
    state.connections++;
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
  });
  await once(server.listen(port, host), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  state.port = server.address().port;
  return state;
}

export async function serve(
  handler: (request, response) => unknown = echo,
  protocol = "2.0",
  tls = {},
) {
  const options = { ...identity, requestCert: true, rejectUnauthorized: false, ...tls };
  const requests = [];
  const create = protocol === "2.0" ? createSecureServer : createHttpsServer;
  const state = await listen(
    create(options, (request, response) => {
      requests.push(request);
      handler(request, response);
    }),
  );
  return Object.assign(state, { requests, cluster: clusterAt(state.port) });
}

export function clusterAt(port) {
  return { server: `https://127.0.0.1:${port}`, "certificate-authority-data": btoa(identity.cert) };
}

export function splice(socket: Socket, port: number) {
  const upstream = connect(port, "127.0.0.1").on("error", () => socket.destroy());
  socket.on("close", () => upstream.destroy());
  socket.pipe(upstream).pipe(socket);
  return upstream;
}

/** A network path whose present connections can lose every packet from some moment on. */
export async function relay(port) {
  const pairs = [];
  const state = await listen(createServer((socket) => pairs.push([socket, splice(socket, port)])));
  const silence = () => pairs.flat().forEach((socket) => socket.unpipe());
  const cut = () => pairs.flat().forEach((socket) => socket.destroy());
  return { cluster: clusterAt(state.port), silence, cut };
}

export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "namespread-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    writeFileSync(path(name), text, { mode: 0o700 });
    return path(name);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { folder, path, write };
}

export function config(cluster, user = {}, name = "main") {
  return {
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  };
}

export function closing(client) {
  onTestFinished(() => client.close());
  return client;
}

export async function clientOf(cluster, user = {}, { files = scratch(), ...options } = {}) {
  const kubeconfig = await loadKubeconfig(files.write("config", config(cluster, user)), options);
  return closing(kubeconfig.connect("main"));
}

/** An exec plugin whose status is `expression`, in which `run` counts from 1. */
export function plugin(files, expression) {
  const script = files.write(
    "plugin.cjs",
    `const fs = require("node:fs");
     fs.appendFileSync(__dirname + "/runs", "x");
     const run = fs.readFileSync(__dirname + "/runs").length;
     console.log(JSON.stringify({ kind: "ExecCredential", status: ${expression} }));`,
  );
  return { command: process.execPath, args: [script] };
}

/** A JSON Web Token that expires at `time`. */
export const jwtUntil = (time) =>
  ["{}", `{"exp":${time / 1000}}`, "x"]
    .map((part) => Buffer.from(part).toString("base64url"))
    .join(".");

export const later = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It did not fail.")),
    (error) => error,
  );

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
