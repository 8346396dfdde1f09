import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { inspect } from "node:util";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { loadKubeconfig } from "../../src/index.ts";
import { connectUntrusted } from "../../src/kubernetes/kubeconfig.ts";
import {
  clientOf,
  closing,
  config,
  echo,
  failure,
  GET,
  jwtUntil,
  later,
  listen,
  plugin,
  PROTOCOLS,
  reply,
  scratch,
  selfSignedCertificate,
  serve,
} from "./mocks.ts";

let stderr;
beforeEach(() => void (stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true)));
afterEach(() => void vi.useRealTimers().restoreAllMocks());

const accepting = (token) => (request, response) =>
  request.headers.authorization === `Bearer ${token}`
    ? echo(request, response)
    : reply(response, 401, {});
const jwt = jwtUntil(2 ** 43);

test.each([
  [{ token: "abc\n" }, "Bearer abc"],
  [{ username: "me", password: "pw" }, `Basic ${btoa("me:pw")}`],
  [{ "auth-provider": { name: "oidc", config: { "id-token": jwt } } }, `Bearer ${jwt}`],
  [{ token: null, exec: null }, undefined],
])("%j signs requests", async (user, authorization) => {
  const client = await clientOf((await serve()).cluster, user);
  expect((await client.request(GET)).authorization).toBe(authorization);
});

test("no credential travels over plain HTTP", async () => {
  const { port } = await listen(
    createServer((request, response) => reply(response, 200, request.headers)),
  );
  const client = await clientOf({ server: `http://127.0.0.1:${port}` }, { token: "abc" });
  expect(await client.request(GET)).not.toHaveProperty("authorization");
});

test("a token file is read again after a 401, and after a minute", async () => {
  const files = scratch({ token: "old\n" });
  let wanted = "old";
  const { cluster } = await serve((...args) => accepting(wanted)(...args));
  const client = await clientOf(cluster, { tokenFile: "token" }, { files });
  await client.request(GET);
  files.write("token", (wanted = "new"));
  expect(await client.request(GET)).toMatchObject({ authorization: "Bearer new" });

  const lenient = await clientOf((await serve()).cluster, { tokenFile: "token" }, { files });
  await lenient.request(GET);
  files.write("token", "newest");
  later(61_000);
  expect(await lenient.request(GET)).toMatchObject({ authorization: "Bearer newest" });
});

test.each(PROTOCOLS)("a rotated client certificate is taken up over HTTP/%s", async (protocol) => {
  const files = scratch();
  const server = await serve(echo, protocol);
  const client = await clientOf(
    server.cluster,
    { "client-certificate": "crt", "client-key": "key" },
    { files },
  );
  for (const name of ["first", "second"]) {
    const { cert, key } = await selfSignedCertificate(name);
    files.write("crt", cert);
    files.write("key", key);
    for (let minute = 0; minute < 2; minute++) {
      later(61_000);
      expect(await client.request(GET)).toMatchObject({ client: name });
    }
  }
  expect(server.connections).toBe(2);
});

test("thirty first calls to two clusters of one user run its plugin once", async () => {
  const files = scratch();
  const both = config((await serve()).cluster, { exec: plugin(files, "{ token: 't' + run }") });
  both.clusters.push({ name: "other", cluster: (await serve()).cluster });
  both.contexts.push({ name: "other", context: { cluster: "other", user: "main" } });
  const kubeconfig = await loadKubeconfig(files.write("config", both));
  const clients = kubeconfig.contexts.map((name) => closing(kubeconfig.connect(name)));
  await Promise.all(Array.from({ length: 30 }, (_, i) => clients[i % 2].request(GET)));
  expect(readFileSync(files.path("runs"), "utf8")).toBe("x");
});

test("a plugin runs once more for a burst of 401s, and a request is repeated only once", async () => {
  const files = scratch();
  let wanted = "t2";
  const server = await serve((...args) => accepting(wanted)(...args));
  const client = await clientOf(server.cluster, { exec: plugin(files, "{ token: 't' + run }") });
  await Promise.all(Array.from({ length: 10 }, () => client.request(GET)));
  expect(readFileSync(files.path("runs"), "utf8")).toBe("xx");
  wanted = "none";
  expect(await failure(client.request(GET))).toMatchObject({ kind: "denied" });
  expect(server.requests).toHaveLength(22);
});

test("a plugin's token is kept until it expires", async () => {
  const status = "{ token: 't' + run, expirationTimestamp: new Date(Date.now() + 600_000) }";
  const client = await clientOf((await serve()).cluster, { exec: plugin(scratch(), status) });
  for (const token of ["t1", "t1", "t2"]) {
    expect(await client.request(GET)).toMatchObject({ authorization: `Bearer ${token}` });
    later(400_000);
  }
});

test("a plugin gets its environment and cluster, and may answer with a certificate", async () => {
  const { cert, key } = await selfSignedCertificate("plugged");
  const status = `{ token: process.env.KUBERNETES_EXEC_INFO,
    clientCertificateData: process.env.CERT, clientKeyData: process.env.KEY }`;
  const env = [
    { name: "CERT", value: cert },
    { name: "KEY", value: key },
  ];
  const { cluster } = await serve();
  const exec = {
    ...plugin(scratch(), status),
    env,
    apiVersion: "x/v1beta1",
    provideClusterInfo: true,
  };
  const seen = await (await clientOf(cluster, { exec })).request(GET);
  expect(seen.client).toBe("plugged");
  expect(JSON.parse(seen.authorization.replace("Bearer ", ""))).toEqual({
    apiVersion: "x/v1beta1",
    kind: "ExecCredential",
    spec: { interactive: false, cluster },
  });
});

test.each(["timeout", "close"])("a hung plugin is ended by its %s", async (end) => {
  const files = scratch({ hang: `#!/bin/sh\ntrap '' TERM\necho $$ > "$0.pid"\nexec sleep 600\n` });
  const options = { files, requestTimeoutMs: end === "timeout" ? 500 : 60_000 };
  const client = await clientOf((await serve()).cluster, { exec: { command: "./hang" } }, options);
  const failed = failure(client.request(GET));
  await vi.waitFor(() => expect(existsSync(files.path("hang.pid"))).toBe(true), 10_000);
  if (end === "close") await client.close();
  expect((await failed).message).toMatch(end === "close" ? /closed/ : /2 s .* exec plugin/);
  const pid = Number(readFileSync(files.path("hang.pid"), "utf8"));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 10_000);
});

const PRINT_TOKEN = `echo '{"status":{"token":"abc"}}'`;
const script = (files, body) => ({ command: files.write("plugin", `#!/bin/sh\n${body}\n`) });

test("a plugin's prompt shows while it waits, for longer than a request may take", async () => {
  const prompt = "Open https://login.test/device?code=0123456789abcdef0123456789abcdef";
  const files = scratch();
  const waiting = `until [ -e "$0.go" ]; do sleep 0.1; done`;
  const exec = script(files, `echo '${prompt}' >&2; ${waiting}; sleep 2.1; ${PRINT_TOKEN}`);
  const client = await clientOf((await serve()).cluster, { exec }, { requestTimeoutMs: 2000 });
  const answer = client.request(GET);
  await vi.waitFor(() => expect(stderr).toHaveBeenCalledWith(`${prompt}\n`), 10_000);
  files.write("plugin.go", "");
  expect(await answer).toMatchObject({ authorization: "Bearer abc" });
});

test("the stderr of a Secret's plugin is not shown", async () => {
  const exec = script(scratch(), `echo noise >&2; sleep 0.1; ${PRINT_TOKEN}`);
  const text = JSON.stringify(config((await serve()).cluster, { exec }));
  await closing(connectUntrusted(text, { allowExec: [exec.command] })).request(GET);
  expect(stderr).not.toHaveBeenCalled();
});

test("a plugin is done when it exits, though its child still holds stderr", async () => {
  const files = scratch();
  // The child lives until the test's folder is removed.
  const child = `(while [ -e "$0" ]; do sleep 0.1; done) > /dev/null &`;
  const exec = script(files, `${child}\n${PRINT_TOKEN}`);
  const client = await clientOf((await serve()).cluster, { exec });
  expect(await client.request(GET)).toMatchObject({ authorization: "Bearer abc" });
});

test("eight plugins run at a time, and one that waits gives up its turn", async () => {
  const files = scratch({ "plugin.runs": "" });
  const waiting = `while [ -e "$0" ] && [ ! -e "$0.go" ]; do sleep 0.2; done`;
  const exec = script(files, `printf x >> "$0.runs"; ${waiting}; ${PRINT_TOKEN}`);
  const { cluster } = await serve();
  const clients = await Promise.all(Array.from({ length: 10 }, () => clientOf(cluster, { exec })));
  const answers = Promise.all(clients.map((client) => client.request(GET)));
  const started = () => readFileSync(files.path("plugin.runs"), "utf8").length;
  await vi.waitFor(() => expect(started()).toBeGreaterThanOrEqual(8), 10_000);
  await delay(300);
  expect(started()).toBe(8);
  await vi.waitFor(() => expect(started()).toBe(10), 20_000);
  files.write("plugin.go", "");
  expect(await answers).toHaveLength(10);
});

const SECRET = "s3cr3t-value";
const shell = (script) => ({
  exec: { command: "sh", args: ["-c", script], env: [{ name: "KEY", value: SECRET }] },
});

test.each([
  ["denied", /status 3.*session expired/, shell('echo "session expired for $KEY" >&2; exit 3')],
  ["invalid", /no ExecCredential/, shell("echo $KEY")],
  [
    "invalid",
    /ENOENT.*Install it/,
    { exec: { command: "./absent", args: [SECRET], installHint: "Install it" } },
  ],
  ["invalid", /needs a terminal/, { exec: { command: "./absent", interactiveMode: "Always" } }],
  ["invalid", /line break/, { token: `${SECRET}\nx: y` }],
  ["invalid", /token: .*expected string/, { token: [SECRET] }],
  ["invalid", /token file cannot be read/, { tokenFile: SECRET }],
  ["invalid", /absent.crt cannot be read/, { "client-certificate": "absent.crt" }],
  ["invalid", /client-key-data is not PEM/, { "client-key-data": SECRET }],
  [
    "invalid",
    /not a usable pair/,
    {
      "client-key-data": btoa(`-----BEGIN ${SECRET}`),
      "client-certificate-data": btoa("-----BEGIN "),
    },
  ],
  ["invalid", /"gcp" is retired/, { "auth-provider": { name: "gcp" } }],
])("a broken user is %s, says %s and shows no secret", async (kind, message, user) => {
  const error = await failure((await clientOf((await serve()).cluster, user)).request(GET));
  expect(error).toMatchObject({ kind, message: expect.stringMatching(message) });
  expect(inspect(error)).not.toContain(SECRET);
});
