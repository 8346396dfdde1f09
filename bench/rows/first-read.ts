/** The bytes that a real server sends for the first read of its namespaces. */

import type { NamespaceManifest } from "namespread";
import { connectCluster } from "namespread/adapters";
import { VirtualClock, type RealCluster } from "namespread/testkit";
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import type { Figure } from "../harness/figure.ts";
import { scaled, times, type Run, type Suite } from "../harness/run.ts";
import { nameOf, namespace } from "../inputs/manifests.ts";
import { NAMESPACES, writeToEach } from "../real/bare.ts";
import { creates, endpointOf, onFreshServers } from "../real/servers.ts";

export const suite: Suite = {
  rows: ["first-read"],
  module: import.meta.url,
  measure,
  realServers: true,
};

const WORDS = "shop billing search ml web ingest identity ledger mail video maps ads".split(" ");

export function measure(run: Run): Promise<Figure[]> {
  const namespaces = variedNamespaces(scaled(run, 10_000), run.index);
  return onFreshServers(["member"], async (fleet) => {
    const cluster = fleet.cluster("member");
    await writeToEach([endpointOf(cluster, "admin")], creates(namespaces));
    const { body } = await cluster.request("GET", NAMESPACES);
    const bytes = await bytesReceived(cluster, async (server) => {
      const adapter = connectCluster({ ...endpointOf(cluster, "namespread"), server });
      const { items } = await adapter.list().finally(() => adapter.close());
      const listed = new Set(items.map(({ name }) => name));
      assert(namespaces.every((one) => listed.has(nameOf(one))));
    });
    return [
      {
        row: "first-read",
        what: `Bytes for ${namespaces.length} namespaces`,
        unit: "kB",
        ours: bytes / 1000,
        baseline: ["plain JSON", Buffer.byteLength(JSON.stringify(body)) / 1000],
        target: { of: "ratio", most: 0.2 },
      },
    ];
  });
}

/** Counts what the server sends through a relay on loopback, TLS included. */
async function bytesReceived(
  cluster: RealCluster,
  read: (server: string) => Promise<void>,
): Promise<number> {
  const { hostname, port } = new URL(cluster.server);
  let bytes = 0;
  const relay = createServer((client) => {
    const server = connect(Number(port), hostname).on("data", (chunk) => (bytes += chunk.length));
    pipeline(client, server, client, () => {});
  });
  await once(relay.listen(0, hostname), "listening");
  await read(`https://${hostname}:${(relay.address() as AddressInfo).port}`).finally(() =>
    relay.close(),
  );
  return bytes;
}

/** Namespaces that are all alike would compress far better than real ones. */
function variedNamespaces(count: number, seed: number): NamespaceManifest[] {
  const { random } = new VirtualClock({ seed });
  const below = (limit: number): number => Math.floor(random() * limit);
  const word = (): string => WORDS[below(WORDS.length)]!;
  const hex = (length: number): string => times(length, () => below(16).toString(16)).join("");
  return times(count, (index) => {
    const [name, team] = [`${word()}-${word()}-${hex(5)}-${index}`, `${word()}-${below(60)}`];
    const labels = {
      team,
      "cost-center": `cc-${below(9000) + 1000}`,
      "pod-security.kubernetes.io/enforce": random() < 0.7 ? "restricted" : "baseline",
      ...(random() < 0.5 && { "istio-injection": "enabled" }),
      ...(random() < 0.3 && { "pull-request": String(below(100_000)) }),
    };
    const annotations = {
      "example.com/contact": `${team}@example.com`,
      ...(random() < 0.5 && { "example.com/commit": hex(40) }),
      ...(random() < 0.4 && { "example.com/description": times(4 + below(12), word).join(" ") }),
    };
    const lastApplied = random() < 0.3 && {
      "kubectl.kubernetes.io/last-applied-configuration": JSON.stringify(
        namespace(name, labels, annotations),
      ),
    };
    return namespace(name, labels, { ...annotations, ...lastApplied });
  });
}
