import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls, TLSSocket, type ConnectionOptions } from "node:tls";
import { ClusterError } from "../../contract.ts";
import { codeOf, connectionFailure, printable } from "../failures.ts";
import { addressOf } from "./address.ts";
import { tunnel } from "./proxy.ts";

const CONNECT_TIMEOUT_MS = 5000;

/** Node's own 250 ms abandon a far cluster's only reachable address for the next one. */
const ADDRESS_TIMEOUT_MS = 2000;

/** Under HTTP/1.1, which has no ping, TCP's probes are what finds a dead peer. */
const KEEP_ALIVE_MS = 4000;

/** Opens connections to one server, through its proxy if it has one, and can end them all. */
export class Dialer {
  readonly #server: URL;
  readonly #proxy: URL | undefined;
  /** The outermost layer of each connection; destroying it takes the others along. */
  readonly #sockets = new Set<Socket>();

  constructor(server: URL, proxy: URL | undefined) {
    this.#server = server;
    this.#proxy = proxy;
  }

  /** `tls.host` is the name that the certificate must bear. */
  async dial(tls: ConnectionOptions): Promise<Socket> {
    const server = this.#server;
    const proxy = this.#proxy;
    const peer = proxy ? `${server.host} through the proxy ${proxy.host}` : server.host;
    const address = addressOf(proxy ?? server);
    let socket = this.#track(
      connect({ ...address, autoSelectFamilyAttemptTimeout: ADDRESS_TIMEOUT_MS }),
    );
    socket.setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);

    const secure = async (options: ConnectionOptions): Promise<void> => {
      const servername = isIP(options.host ?? "") ? undefined : options.host;
      this.#sockets.delete(socket);
      socket = this.#track(connectTls({ ...options, servername, socket }));
      await once(socket, "secureConnect");
    };
    let timer: NodeJS.Timeout | undefined;
    const startTimer = (): void => {
      timer = setTimeout(() => {
        const message = `Connecting to ${peer} timed out after ${CONNECT_TIMEOUT_MS / 1000} s.`;
        socket.destroy(new ClusterError("unavailable", message));
      }, CONNECT_TIMEOUT_MS).unref();
    };
    // One lost DNS packet alone takes 5 s. The request's deadline covers the lookup.
    if (isIP(address.host)) startTimer();
    else socket.once("lookup", startTimer);

    try {
      await once(socket, "connect");
      if (proxy?.protocol === "https:") {
        await secure({ host: addressOf(proxy).host, rejectUnauthorized: true });
      }
      if (proxy) await tunnel(socket, proxy, server);
      if (server.protocol === "https:") await secure(tls);
      return socket;
    } catch (error) {
      socket.destroy();
      if (!(socket instanceof TLSSocket && socket.authorizationError) || !socket.errored) {
        throw connectionFailure(error);
      }
      const cause = `${printable(socket.errored.message)} (${codeOf(error)})`;
      throw new ClusterError("denied", `The certificate of ${peer} does not verify: ${cause}`);
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    const closing = Array.from(this.#sockets, (socket) => {
      const closed = new Promise((resolve) => socket.on("close", resolve));
      // An error, so that a handshake under way fails too.
      socket.destroy(new Error("the client was closed"));
      return closed;
    });
    await Promise.all(closing);
  }

  #track(socket: Socket): Socket {
    this.#sockets.add(socket);
    // Whoever uses the socket hears of its errors; an idle one just goes.
    return socket
      .on("error", () => {})
      .on("close", () => this.#sockets.delete(socket))
      .unref();
  }
}
