import { createServer } from "node:http";
import { inspect } from "node:util";
import { InputError } from "namespread";
import { afterEach, expect, test, vi } from "vitest";
import { ClusterError, connectCluster } from "../../src/index.ts";
import {
  closing,
  failure,
  identity,
  jwtUntil,
  later,
  listen,
  reply,
  selfSignedCertificate,
  serve,
  splice,
} from "./mocks.ts";

afterEach(() => void vi.useRealTimers());

/** Its namespaces' labels show how they were asked for. */
async function connect(options) {
  const revoked = new Set();
  const server = await serve(({ headers, socket }, response) => {
    const labels = {
      token: headers.authorization?.replace("Bearer ", ""),
      client: socket.getPeerCertificate().subject?.CN,
      serverName: socket.servername,
    };
    reply(response, revoked.has(labels.token) ? 401 : 200, {
      metadata: { name: "a", uid: "u", labels },
    });
  });
  const adapter = connectCluster({ server: server.cluster.server, ca: identity.cert, ...options });
  const ask = async () => (await adapter.get("a")).labels;
  return { server, revoked, ask, adapter: closing(adapter) };
}

test("a token and an authority are enough, also in base64, and stay out of sight", async () => {
  const { adapter, ask, server } = await connect({ token: "hunter2\n", ca: btoa(identity.cert) });
  expect(server.connections).toBe(0);
  expect(await ask()).toMatchObject({ token: "hunter2" });
  expect(inspect(adapter, { depth: 9, showHidden: true })).not.toContain("hunter2");
});

test("a client certificate and a server name are used, through a proxy", async () => {
  const proxy = createServer().on("connect", (request, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, Number(request.url.split(":")[1]));
  });
  const tunnels = await listen(proxy);
  const { ask } = await connect({
    ...(await selfSignedCertificate("portal")),
    serverName: "localhost",
    proxy: `http://127.0.0.1:${tunnels.port}`,
  });
  expect(await ask()).toEqual({ client: "portal", serverName: "localhost" });
  expect(tunnels.connections).toBe(1);
});

test("the server is verified unless the options say otherwise", async () => {
  expect(await failure((await connect({ ca: undefined })).ask())).toMatchObject({ kind: "denied" });
  const { ask } = await connect({ ca: undefined, insecureSkipTlsVerify: true, token: "abc" });
  expect(await ask()).toMatchObject({ token: "abc" });
});

test("concurrent requests share a call of the token function, at first and after a 401", async () => {
  let calls = 0;
  const { ask, revoked } = await connect({ token: async () => `t${++calls}` });
  for (const expected of ["t1", "t2"]) {
    const answers = await Promise.all(Array.from({ length: 20 }, ask));
    expect(new Set(answers.map(({ token }) => token))).toEqual(new Set([expected]));
    revoked.add(expected);
  }
  expect(calls).toBe(2);
});

test.each([
  ["expiresAt", (time) => ({ token: "abc", expiresAt: new Date(time) })],
  ["a JSON Web Token's own expiry", jwtUntil],
])("the token function is called again at %s", async (_, tokenUntil) => {
  const token = vi.fn(async () => tokenUntil(Date.now() + 600_000));
  const { ask } = await connect({ token });
  for (const calls of [1, 1, 2]) {
    await ask();
    expect(token).toHaveBeenCalledTimes(calls);
    later(400_000);
  }
});

test.each([
  ["unavailable", /failed: vault is sealed/, () => Promise.reject(new Error("vault is sealed"))],
  ["unavailable", /failed: no row/, () => Promise.reject(new ClusterError("not-found", "no row"))],
  ["unavailable", /deadline .* token function/, () => new Promise(() => {})],
  ["invalid", /must return a token/, () => undefined],
  ["invalid", /must return a token/, () => ({ token: "abc", expiresAt: "soon" })],
])("a token function's fault is %s, says %s, and passes", async (kind, message, faulty) => {
  const token = vi.fn(() => "abc").mockImplementationOnce(faulty);
  const { ask } = await connect({ token, requestTimeoutMs: 2000 });
  expect(await failure(ask())).toMatchObject({ kind, message: expect.stringMatching(message) });
  expect(await ask()).toMatchObject({ token: "abc" });
});

test.each([
  ["server", { server: undefined }],
  ["server", { server: "hunter2.test:6443" }],
  ["server", { server: "http://127.0.0.1", token: "hunter2" }],
  ["tokn", { tokn: "hunter2" }],
  ["token", { token: " " }],
  ["token", { token: Promise.resolve("hunter2") }],
  ["ca", { ca: "/etc/hunter2.crt" }],
  ["key", { cert: identity.cert }],
  ["proxy", { proxy: "ftp://me:hunter2@127.0.0.1" }],
  ["insecureSkipTlsVerify", { insecureSkipTlsVerify: true, ca: identity.cert }],
  ["requestTimeoutMs", { requestTimeoutMs: 0 }],
])("a wrong %s is refused at once, without its value (%#)", async (field, options) => {
  const error = await failure(
    (async () => connectCluster({ server: "https://127.0.0.1", ...options }))(),
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.diagnostics).toMatchObject([{ code: "invalid-setting", field }]);
  expect(inspect(error)).not.toContain("hunter2");
});
