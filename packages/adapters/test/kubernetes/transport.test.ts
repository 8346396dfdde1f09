import { execFile } from "node:child_process";
import { getEventListeners } from "node:events";
import { constants } from "node:http2";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import {
  clientOf,
  collect,
  config,
  echo,
  failure,
  GET,
  PROTOCOLS,
  relay,
  reply,
  scratch,
  serve,
} from "./mocks.ts";

const event = (type, resourceVersion, rest = {}) =>
  `${JSON.stringify({ type, object: { metadata: { resourceVersion }, ...rest } })}\n`;

describe.each(PROTOCOLS)("over HTTP/%s", (protocol) => {
  const start = async (handler, options = {}) => {
    const server = await serve(handler, protocol);
    return { server, client: await clientOf(server.cluster, { token: "top-secret" }, options) };
  };

  test("requests in a row share one connection", async () => {
    const { server, client } = await start(echo);
    for (let i = 0; i < 5; i++) expect(await client.request(GET)).toMatchObject({ protocol });
    expect(server.connections).toBe(1);
  });

  test("a server under a path gets its prefix, an escaped query and our name", async () => {
    const { cluster } = await serve(echo, protocol);
    const client = await clientOf({ ...cluster, server: `${cluster.server}/k8s/clusters/c-7/` });
    expect(await client.request({ ...GET, query: { a: "b&c=d", none: undefined } })).toMatchObject({
      url: "/k8s/clusters/c-7/version?a=b%26c%3Dd",
      "user-agent": expect.stringMatching(/^namespread/),
    });
  });

  test("impersonation sends each group as a header of its own, in UTF-8", async () => {
    const server = await serve(echo, protocol);
    const client = await clientOf(server.cluster, { as: "zoë", "as-groups": ["a", "b"] });
    await client.request({ ...GET, method: "POST", body: { text: "é" } });
    const raw = server.requests[0].rawHeaders;
    const values = (name) => raw.filter((_, i) => raw[i - 1] === name);
    expect(values("impersonate-group")).toEqual(["a", "b"]);
    expect(Buffer.from(values("impersonate-user")[0], "latin1").toString()).toBe("zoë");
  });

  test.each([
    [302, "invalid"],
    [400, "invalid"],
    [401, "denied"],
    [403, "denied"],
    [404, "not-found"],
    [409, "conflict"],
    [410, "expired"],
    [422, "invalid"],
    [429, "throttled"],
    [500, "unavailable"],
    [503, "unavailable"],
  ])("%i is %s, is sent once and shows no credential", async (code, kind) => {
    const status = { kind: "Status", message: "no \u001b[2Jtop-secret" };
    const { server, client } = await start((_, response) =>
      reply(response, code, status, { location: "/elsewhere", "retry-after": "7" }),
    );
    const error = await failure(client.request(GET));
    expect(error).toMatchObject({ kind, retryAfterMs: 7000 });
    expect(error.message).toContain(`HTTP ${code}`);
    expect(error.message).not.toMatch(/top-secret|\p{Cc}/u);
    expect(server.requests).toHaveLength(1);
  });

  test("a warning and a watch's error show no credential, and cannot reorder text", async () => {
    const message = "no\u202Etop-secret";
    const warning = `299 - "${Buffer.from(message).toString("latin1")}"`;
    const { client } = await start((_, response) =>
      reply(response, 200, event("ERROR", "", { code: 403, message }), { warning }),
    );
    const onWarning = vi.fn();
    await client.request({ ...GET, onWarning });
    expect(onWarning.mock.calls).toEqual([["no [hidden]"]]);
    const error = await failure(collect(client.watch("/x", "1")));
    expect(error.message).toBe("no [hidden] (HTTP 403)");
  });

  test("reads ask for gzip, unless they are watches or the kubeconfig says not to", async () => {
    const { server, client } = await start((request, response) => {
      const body = event("BOOKMARK", "2");
      if (request.headers["accept-encoding"] !== "gzip") reply(response, 200, body);
      else response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(body));
    });
    const plain = await clientOf({ ...server.cluster, "disable-compression": true });
    expect(await client.request(GET)).toEqual(await plain.request(GET));
    await collect(client.watch("/x", "1"));
    const encodings = server.requests.map(({ headers }) => headers["accept-encoding"]);
    expect(encodings).toEqual(["gzip", undefined, undefined]);
  });

  test.each([
    ["is cut short", () => gzipSync('{"items":[]}').subarray(0, -4), /connection failed/],
    [
      "unpacks past the limit",
      () => Buffer.concat(Array(257).fill(gzipSync(Buffer.alloc(2 ** 20, " ")))),
      /limit of 256 MiB/,
    ],
  ])("gzip that %s is refused", async (_, bytes, message) => {
    const { client } = await start(
      (_request, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(bytes()),
      { requestTimeoutMs: 55_000 },
    );
    await expect(client.request(GET)).rejects.toThrow(message);
  });

  test("an error's body is not read to its end", async () => {
    const { client } = await start((_, response) =>
      response.writeHead(403).write("x".repeat(100_000)),
    );
    expect((await failure(client.request(GET))).message).toBe("The server answered HTTP 403.");
  });

  test("the deadline covers a body that stalls", async () => {
    const { client } = await start((_, response) => response.writeHead(200).write("{"), {
      requestTimeoutMs: 300,
    });
    const error = await failure(client.request(GET));
    expect(error).toMatchObject({
      kind: "unavailable",
      message: expect.stringMatching(/deadline/),
    });
  });

  test("a write whose connection breaks fails and is not sent again", async () => {
    const { server, client } = await start(() => server.sockets.forEach((each) => each.destroy()));
    const error = await failure(client.request({ ...GET, method: "POST", body: {} }));
    expect(error.kind).toBe("unavailable");
    expect(server.requests).toHaveLength(1);
  });

  test("a connection that the server closed while idle is replaced unnoticed", async () => {
    const { server, client } = await start(echo);
    await client.request(GET);
    server.sockets.forEach((socket) => socket.destroy());
    await delay(200);
    expect(await client.request(GET)).toMatchObject({ protocol });
  });

  test("many calls share one listener on a signal, and all reject with its reason", async () => {
    const { server, client } = await start(() => {});
    const controller = new AbortController();
    const { signal } = controller;
    const calls = Array.from({ length: 30 }, () => failure(client.request({ ...GET, signal })));
    await vi.waitFor(() => expect(server.requests).toHaveLength(30), 10_000);
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    controller.abort("enough");
    expect(new Set(await Promise.all(calls))).toEqual(new Set(["enough"]));
    expect(getEventListeners(signal, "abort")).toHaveLength(0);
  });

  test("a call aborted while it connects is never sent", async () => {
    const { server, client } = await start(echo);
    const controller = new AbortController();
    const aborted = failure(client.request({ ...GET, path: "/no", signal: controller.signal }));
    controller.abort("enough");
    expect(await aborted).toBe("enough");
    await client.request(GET);
    expect(server.requests.map(({ url }) => url)).toEqual(["/version"]);
  });

  test("closing fails what is under way and leaves no connection", async () => {
    const { server, client } = await start(() => {});
    const calls = [client.request(GET), collect(client.watch("/x", "1"))].map(failure);
    await vi.waitFor(() => expect(server.requests).toHaveLength(2), 10_000);
    await client.close();
    for (const error of [...(await Promise.all(calls)), await failure(client.request(GET))]) {
      expect(error.message).toMatch(/closed/);
    }
    await vi.waitFor(() => expect(server.sockets.size).toBe(0), 10_000);
  });

  test("a request keeps the process alive, and an idle connection does not", async () => {
    const server = await serve((...args) => setTimeout(echo, 200, ...args), protocol);
    const script = `
      import { loadKubeconfig } from "${new URL("../../src/kubernetes/kubeconfig.ts", import.meta.url).href}";
      const client = (await loadKubeconfig(process.argv[1])).connect("main");
      await client.request({ method: "GET", path: "/" });
      await new Promise((resolve) => setTimeout(resolve, 50));
      setTimeout(() => console.log("still alive"), 2000).unref();
      console.log("answered");`;
    const file = scratch().write("config", config(server.cluster));
    const args = ["--import=tsx", "--input-type=module", "-e", script, file];
    expect((await promisify(execFile)(process.execPath, args)).stdout).toBe("answered\n");
  });

  test("a watch survives chunks that end inside a character, and outlives the deadline", async () => {
    const bytes = Buffer.from(
      event("ADDED", "2", { text: "日本" }) + event("BOOKMARK", "3") + event("DELETED", "4"),
    );
    const cut = bytes.indexOf("日") + 1;
    const { server, client } = await start(
      (_, response) => {
        response.writeHead(200).write(bytes.subarray(0, cut));
        setTimeout(() => response.end(bytes.subarray(cut)), 2200);
      },
      { requestTimeoutMs: 2000 },
    );
    expect(await collect(client.watch("/x", "1"))).toMatchObject([
      { type: "put", cursor: "2", item: { text: "日本" } },
      { type: "bookmark", cursor: "3" },
      { type: "delete", cursor: "4" },
    ]);
    expect(server.requests[0].url).toMatch(
      /resourceVersion=1&allowWatchBookmarks=true&timeoutSeconds=\d{3}$/,
    );
  });

  test("a 410 inside a watch is an expired cursor", async () => {
    const { client } = await start((_, response) =>
      reply(response, 200, event("ERROR", "", { code: 410 })),
    );
    expect(await failure(collect(client.watch("/x", "1")))).toMatchObject({ kind: "expired" });
  });

  test("a watch delivers nothing after an abort, not even what has arrived", async () => {
    const { client } = await start((_, response) =>
      response.writeHead(200).write(event("ADDED", "2") + event("ADDED", "3")),
    );
    const controller = new AbortController();
    const changes = client.watch("/x", "1", { signal: controller.signal })[Symbol.asyncIterator]();
    await changes.next();
    controller.abort("enough");
    expect(await failure(changes.next())).toBe("enough");
  });

  test.each(["abort", "return"])("%s ends a quiet watch on the server too", async (how) => {
    let ended = false;
    const { client } = await start((_, response) =>
      response
        .on("close", () => (ended = true))
        .writeHead(200)
        .write(event("ADDED", "2")),
    );
    const controller = new AbortController();
    const changes = client.watch("/x", "1", { signal: controller.signal })[Symbol.asyncIterator]();
    await changes.next();
    const last = how === "abort" ? failure(changes.next()) : changes.return();
    controller.abort("enough");
    expect(await last).toEqual(how === "abort" ? "enough" : { done: true });
    await vi.waitFor(() => expect(ended).toBe(true), 10_000);
  });

  test.each(["<html>Log in</html>", "{}", "null"])(
    "%s does not pass for an empty list",
    async (body) => {
      const { client } = await start((_, response) => reply(response, 200, body));
      expect(await failure(collect(client.pages("/x")))).toMatchObject({ kind: "unavailable" });
    },
  );
});

test("each request is handled exactly once by a server that keeps going away", async () => {
  const server = await serve((request, response) => {
    if (server.requests.length % 40 === 0) request.stream.session.close();
    request.resume().on("end", () => reply(response, 200, {}));
  });
  const client = await clientOf(server.cluster);
  const write = async (lane) => {
    for (let i = 0; i < 25; i++)
      await client.request({ method: "POST", path: `/${lane}/${i}`, body: {} });
  };
  await Promise.all(Array.from({ length: 8 }, (_, lane) => write(lane)));
  expect(server.requests).toHaveLength(200);
  expect(server.connections).toBeGreaterThan(2);
});

test.each([
  [100, 2],
  [25, 5],
])("120 watches hold up no request where a connection has %i streams", async (limit, needed) => {
  const server = await serve(
    (request, response) => {
      if (request.url === "/version") echo(request, response);
      else response.writeHead(200).write(event("BOOKMARK", "2"));
    },
    "2.0",
    { settings: { maxConcurrentStreams: limit } },
  );
  const client = await clientOf(server.cluster);
  const watch = () => client.watch("/x", "1")[Symbol.asyncIterator]().next();
  await Promise.all(Array.from({ length: 120 }, watch));
  expect(await client.request(GET)).toMatchObject({ url: "/version" });
  expect(server.connections).toBe(needed);
});

test.each([
  [0, 2000],
  [250_000, 4],
])("an endless list with pages of %i items is refused after %i", async (length, pages) => {
  const page = JSON.stringify({ items: Array(length).fill(0), metadata: { continue: "more" } });
  const server = await serve((_, response) => reply(response, 200, page));
  const error = await failure(collect((await clientOf(server.cluster)).pages("/x")));
  expect(error).toMatchObject({ kind: "invalid", message: expect.stringMatching(/limit of/) });
  expect(server.requests).toHaveLength(pages);
});

test("a page tells the server's time", async () => {
  const date = "Mon, 04 Jan 2027 10:00:00 GMT";
  const { cluster } = await serve((_, response) => reply(response, 200, { items: [] }, { date }));
  const pages = await collect((await clientOf(cluster)).pages("/x"));
  expect(pages).toMatchObject([{ date: Date.UTC(2027, 0, 4, 10) }]);
});

test("a stream that the server refuses unread is offered again", async () => {
  const server = await serve((request, response) => {
    if (server.requests.length > 1) echo(request, response);
    else request.stream.close(constants.NGHTTP2_REFUSED_STREAM);
  });
  expect(await (await clientOf(server.cluster)).request(GET)).toMatchObject({ url: "/version" });
});

test("the first write after a lost connection fails unsent, since the server may be another", async () => {
  const server = await serve(echo, "2.0");
  const { cluster, cut } = await relay(server.port);
  const client = await clientOf(cluster);
  const write = { ...GET, method: "POST", body: {} };
  await client.request(write);
  cut();
  await expect(client.request(GET)).rejects.toMatchObject({ kind: "unavailable" });
  await expect(client.request(write)).rejects.toThrow("nothing was sent");
  expect(server.requests).toHaveLength(1);
  await client.request(write);
  expect(server.requests).toHaveLength(2);
});

test("a silently dead connection fails its watch and is replaced, while a quiet one stays", async () => {
  const server = await serve((request, response) => {
    if (request.url === "/version") echo(request, response);
    else response.writeHead(200).write(event("BOOKMARK", "2"));
  });
  const path = await relay(server.port);
  const [quiet, dead] = [await clientOf(server.cluster), await clientOf(path.cluster)];
  const watches = [quiet, dead].map((client) => client.watch("/x", "1")[Symbol.asyncIterator]());
  for (const watch of watches) await watch.next();
  path.silence();
  expect((await failure(watches[1].next())).message).toMatch(/silent/);
  await Promise.all([dead.request(GET), quiet.request(GET)]);
  expect(server.connections).toBe(3);
});
