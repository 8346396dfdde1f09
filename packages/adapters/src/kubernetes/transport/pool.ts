import { TLSSocket, type ConnectionOptions } from "node:tls";
import { ClusterError } from "../../contract.ts";
import type { Call } from "../call.ts";
import type { Dialer } from "./dialer.ts";
import { Http1Channel } from "./http1.ts";
import { Http2Channel } from "./http2.ts";
import type { Channel, WireRequest, WireResponse } from "./wire.ts";

/** How often a request is offered to connections that turn out to be going away. */
const MAX_OFFERS = 5;

/** The connections made with one set of TLS settings, in the best protocol that the server offers. */
export class Pool {
  readonly #server: URL;
  readonly #dialer: Dialer;
  readonly #tls: ConnectionOptions;
  #channels: Channel[] = [];
  #opening: Promise<Channel> | undefined;

  constructor(server: URL, dialer: Dialer, tls: ConnectionOptions) {
    this.#server = server;
    this.#dialer = dialer;
    this.#tls = tls;
  }

  async send(request: WireRequest, call: Call): Promise<WireResponse> {
    for (let offer = 0; offer < MAX_OFFERS; offer++) {
      call.throwIfCancelled();
      let channel = this.#channels.find(hasRoom);
      // Others who waited for the same connection may have filled it.
      while (!channel || (channel.isOpen && channel.isFull)) {
        call.awaiting = `a connection to ${this.#server.host}`;
        const followsLoss = this.#channels.some(({ wasLost }) => wasLost);
        channel = await (this.#opening ??= this.#open());
        call.throwIfCancelled();
        // The address may lead to another cluster now. Failing has the caller check that first.
        if (followsLoss && request.method !== "GET") {
          throw new ClusterError("unavailable", "The connection was lost, so nothing was sent.");
        }
      }
      call.awaiting = "an answer";
      const response = channel.isOpen && (await channel.send(request, call));
      if (response) return response;
    }
    throw new ClusterError("unavailable", "The server keeps turning requests away unread.");
  }

  retire(): void {
    for (const channel of this.#channels) channel.retire();
  }

  async #open(): Promise<Channel> {
    try {
      const socket = await this.#dialer.dial({ ...this.#tls, ALPNProtocols: ["h2", "http/1.1"] });
      const channel =
        socket instanceof TLSSocket && socket.alpnProtocol === "h2"
          ? new Http2Channel(this.#server, socket)
          : new Http1Channel(this.#server, socket, () => this.#dialer.dial(this.#tls));
      this.#channels = [...this.#channels.filter(({ isOpen }) => isOpen), channel];
      return channel;
    } finally {
      this.#opening = undefined;
    }
  }
}

function hasRoom(channel: Channel): boolean {
  return channel.isOpen && !channel.isFull;
}
