import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { afterEach, expect, test, vi } from "vitest";
import {
  clientOf,
  clusterAt,
  echo,
  failure,
  GET,
  listen,
  scratch,
  selfSignedCertificate,
  serve,
} from "./mocks.ts";

afterEach(() => void vi.restoreAllMocks());

test("a handshake that never ends times out before the request does", async () => {
  const { port } = await listen(createServer());
  const error = await failure((await clientOf(clusterAt(port))).request(GET));
  expect(error).toMatchObject({ kind: "unavailable", message: expect.stringMatching(/after 5 s/) });
});

test("a refused connection names the cause", async () => {
  const server = createServer();
  const { port } = await listen(server);
  server.close();
  const error = await failure((await clientOf(clusterAt(port))).request(GET));
  expect(error).toMatchObject({
    kind: "unavailable",
    message: expect.stringMatching(/ECONNREFUSED/),
  });
});

test("TLS is verified unless the kubeconfig says otherwise", async () => {
  const { cluster, requests } = await serve();
  const { server } = cluster;
  const stranger = btoa((await selfSignedCertificate()).cert);
  for (const wrong of [
    { server },
    { server, "certificate-authority-data": stranger },
    { ...cluster, "tls-server-name": "other.test" },
  ]) {
    const error = await failure((await clientOf(wrong)).request(GET));
    expect(error).toMatchObject({ kind: "denied", message: expect.stringMatching(/not verify/) });
  }
  expect(requests).toHaveLength(0);
  const named = await clientOf({ ...cluster, "tls-server-name": "localhost" });
  expect(await named.request(GET)).toMatchObject({ servername: "localhost" });
  await (await clientOf({ server, "insecure-skip-tls-verify": true })).request(GET);
});

test("an intermediate authority is enough, and its root's other certificates are not", async () => {
  const { folder, path } = scratch();
  const issue = (name, issuer?) => {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}`;
    const output = `-addext subjectAltName=IP:127.0.0.1 -keyout ${name}.key -out ${name}.crt`;
    const signer = issuer ? ` -CA ${issuer}.crt -CAkey ${issuer}.key` : "";
    const args = `${request} ${output}${signer}`.split(" ");
    execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
    const read = (ending) => readFileSync(path(`${name}.${ending}`), "utf8");
    return { cert: read("crt"), key: read("key") };
  };
  issue("root");
  const trusted = { "certificate-authority-data": btoa(issue("intermediate", "root").cert) };
  const ask = async (issuer) => {
    const { cluster } = await serve(echo, "2.0", issue("server", issuer));
    return (await clientOf({ ...cluster, ...trusted })).request(GET);
  };
  expect(await ask("intermediate")).toMatchObject({ url: "/version" });
  expect(await failure(ask("root"))).toMatchObject({ kind: "denied" });
});

/** A client for a server on this machine, whose name `lookup` resolves. */
async function clientByName({ cluster, port }, lookup) {
  vi.spyOn(dns, "lookup").mockImplementation((_host, _options, done) =>
    lookup((...addresses) =>
      done(
        null,
        addresses.map((address) => ({ address, family: 4 })),
      ),
    ),
  );
  return clientOf({ ...cluster, server: `https://localhost:${port}` });
}

test("a slow lookup does not count against the time to connect", async () => {
  const client = await clientByName(await serve(), (found) =>
    setTimeout(() => found("127.0.0.1"), 5200),
  );
  expect(await client.request(GET)).toMatchObject({ url: "/version" });
});

// Only Linux has a second loopback address without being set up for it.
test.runIf(process.platform === "linux")("a slow first address is waited for", async () => {
  const server = await serve();
  const second = await listen(
    createServer((socket) => socket.destroy()),
    { port: server.port, host: "127.0.0.2" },
  );
  const client = await clientByName(server, (found) =>
    setImmediate(() => {
      found("127.0.0.1", "127.0.0.2");
      // With the event loop held, the connection seems to take this long.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
    }),
  );
  expect(await client.request(GET)).toMatchObject({ url: "/version" });
  expect(second.connections).toBe(0);
});
