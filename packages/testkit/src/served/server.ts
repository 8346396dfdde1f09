import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createSecureServer } from "node:http2";
import { createServer, type AddressInfo, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { selfSignedCertificate } from "../real/certificate.ts";
import { writeKubeconfig } from "../real/kubeconfig.ts";
import { SimulatedCluster } from "../simulated/cluster.ts";
import { respond, type Connection } from "./http.ts";
import { Pages } from "./pages.ts";

/** Simulated clusters that answer on loopback. */
export interface ServedFleet {
  /** The path of a kubeconfig with a context for each cluster, under the cluster's name. */
  readonly kubeconfig: string;
  /** Cuts every connection, and removes the kubeconfig. The clusters keep their state. */
  close(): Promise<void>;
}

const addressOf = ({ localPort, remotePort }: Socket): string => `${localPort}:${remotePort}`;

/** One TLS server does all the work. Each cluster has only a port, so that no connection is shared. */
export async function startServer(clusters: readonly SimulatedCluster[]): Promise<ServedFleet> {
  const { cert, key } = await selfSignedCertificate();
  const token = randomUUID();
  const pages = new Pages();
  const connections = new Map<string, Connection & { socket: Socket }>();
  const tls = createSecureServer({ cert, key, allowHTTP1: true }, (request, response) => {
    const connection = connections.get(addressOf(request.socket));
    if (connection) void respond(request, response, connection);
  });

  const listeners = clusters.map((cluster) =>
    createServer({ noDelay: true }, (socket) => {
      const address = addressOf(socket);
      // A reset, because a client may take an orderly close for the end of its watch.
      const cut = (): void => void socket.resetAndDestroy();
      const connection = { server: SimulatedCluster.serverOf(cluster), token, pages, socket, cut };
      connections.set(address, connection);
      socket.once(
        "close",
        () => connections.get(address) === connection && connections.delete(address),
      );
      tls.emit("connection", socket);
    }),
  );
  const folder = await mkdtemp(join(tmpdir(), "namespread-served-"));
  const close = async (): Promise<void> => {
    const closed = listeners.map((listener) => new Promise((resolve) => listener.close(resolve)));
    for (const { socket } of connections.values()) socket.destroy();
    await Promise.all([...closed, rm(folder, { recursive: true, force: true })]);
  };

  try {
    const servers = await Promise.all(listeners.map(listen));
    const contexts = clusters.map(({ name }, index) => ({
      name,
      server: servers[index]!,
      ca: cert,
    }));
    return { kubeconfig: writeKubeconfig(folder, contexts, token), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(listener: Server): Promise<string> {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return `https://127.0.0.1:${(listener.address() as AddressInfo).port}`;
}
