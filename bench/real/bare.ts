/** The floor: `node:http2` and nothing else, with one connection to each server. */

import { connect, type ClientHttp2Session, type ClientHttp2Stream } from "node:http2";
import { setTimeout } from "node:timers/promises";
import { now } from "../harness/usage.ts";

export interface Endpoint {
  readonly server: string;
  readonly ca: string;
  readonly token: string;
}

export interface Write {
  readonly method: "POST" | "PATCH";
  readonly path: string;
  readonly body: object;
  /** On a member, each of these lists is sent at once, after the one before it. */
  readonly followedBy?: readonly (readonly Write[])[];
}

export const BARE = import.meta.url;
export const NAMESPACES = "/api/v1/namespaces";

const IN_FLIGHT = 16;
const PROBE_PAUSE_MS = 25;
const sessions = new Map<string, ClientHttp2Session>();

export function open(
  { server, ca, token }: Endpoint,
  method: string,
  path: string,
): ClientHttp2Stream {
  if (!sessions.has(server)) {
    // Each stream hears of its session's end.
    sessions.set(
      server,
      connect(server, { ca }).on("error", () => {}),
    );
  }
  return sessions.get(server)!.request({
    ":method": method,
    ":path": path,
    authorization: `Bearer ${token}`,
    "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
  });
}

function send(endpoint: Endpoint, { method, path, body }: Write): Promise<void> {
  return new Promise((resolve, reject) => {
    open(endpoint, method, path)
      .on("response", ({ ":status": status = 0 }) => {
        if (status >= 300) reject(new Error(`${method} ${path} was answered with ${status}.`));
      })
      .on("error", reject)
      .on("end", resolve)
      .resume()
      .end(JSON.stringify(body));
  });
}

async function sendWithObjects(member: Endpoint, write: Write): Promise<void> {
  await send(member, write);
  for (const writes of write.followedBy ?? []) {
    await Promise.all(writes.map((next) => send(member, next)));
  }
}

async function inFlight(
  writes: readonly Write[],
  work: (write: Write) => Promise<unknown>,
): Promise<void> {
  const left = writes.values();
  const worker = async (): Promise<void> => {
    for (const write of left) await work(write);
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, worker));
}

/** Each server at its own pace. */
export async function writeToEach(
  servers: readonly Endpoint[],
  writes: readonly Write[],
): Promise<void> {
  await Promise.all(servers.map((server) => inFlight(writes, (write) => send(server, write))));
}

/** Each write goes to the hub, and then to all members at once. Resolves with when it began. */
export async function writeThrough(
  hub: Endpoint,
  members: readonly Endpoint[],
  writes: readonly Write[],
): Promise<number> {
  const start = now();
  await inFlight(writes, async (write) => {
    await send(hub, write);
    await Promise.all(members.map((member) => sendWithObjects(member, write)));
  });
  return start;
}

let endProbe: () => Promise<number[]>;

/** Plays another client of the server: it edits one namespace again and again, until `stopProbe`. */
export async function startProbe(server: Endpoint): Promise<void> {
  const edit = (round: number): Promise<void> =>
    send(server, {
      method: "PATCH",
      path: `${NAMESPACES}/default`,
      body: { metadata: { labels: { probe: String(round) } } },
    });
  await edit(0);
  const stopped = new AbortController();
  const latencies = (async () => {
    const all: number[] = [];
    do {
      const start = now();
      await edit(all.length + 1);
      all.push(now() - start);
      await setTimeout(PROBE_PAUSE_MS);
    } while (!stopped.signal.aborted);
    return all;
  })();
  endProbe = () => {
    stopped.abort();
    return latencies;
  };
}

/** Resolves with the milliseconds that each edit took. */
export function stopProbe(): Promise<number[]> {
  return endProbe();
}
