import { connect, constants, type ClientHttp2Session } from "node:http2";
import type { Socket } from "node:net";
import { ClusterError } from "../../contract.ts";
import type { Call } from "../call.ts";
import type { Channel, WireRequest, WireResponse } from "./wire.ts";

// Counted in ticks of a second, not by the clock, so that a pause of our own condemns no connection.
const PING_AFTER_TICKS = 2;
const DEAD_AFTER_TICKS = 7;
const IDLE_AFTER_TICKS = 30;

/** The default of 64 KiB would cost a large list one round trip for each. */
const WINDOW_BYTES = 4 * 2 ** 20;

/** What Node assumes too, until the server has stated its limit. */
const USUAL_MAX_STREAMS = 100;

/** One HTTP/2 connection, which pings when it hears nothing and gives up when that stays so. */
export class Http2Channel implements Channel {
  readonly #session: ClientHttp2Session;
  readonly #socket: Socket;
  #streams = 0;
  #maxStreams = USUAL_MAX_STREAMS;
  #unanswered = false;
  #bytesRead = 0;
  #silentTicks = 0;
  #idleTicks = 0;
  #lastAcceptedStream = Infinity;
  #failure: Error | undefined;
  #isRetired = false;

  constructor(server: URL, socket: Socket) {
    this.#socket = socket;
    this.#session = connect(server.origin, {
      createConnection: () => socket,
      settings: { enablePush: false, initialWindowSize: WINDOW_BYTES },
      maxSessionMemory: 256,
    })
      .on("connect", (session: ClientHttp2Session) => {
        if (!session.destroyed) session.setLocalWindowSize(WINDOW_BYTES);
      })
      .on("remoteSettings", ({ maxConcurrentStreams = Infinity }) => {
        this.#maxStreams = maxConcurrentStreams;
      })
      .on("goaway", (_code, lastStream) => {
        this.#lastAcceptedStream = lastStream;
        this.#isRetired = true;
      })
      .on("error", (error: Error) => (this.#failure = error));
    const heartbeat = setInterval(() => this.#tick(), 1000).unref();
    socket.on("close", () => clearInterval(heartbeat));
  }

  get isOpen(): boolean {
    return !this.#session.closed && !this.#session.destroyed && this.#socket.writable;
  }

  get wasLost(): boolean {
    return !this.isOpen && !this.#isRetired;
  }

  get isFull(): boolean {
    return this.#streams >= this.#maxStreams;
  }

  send(request: WireRequest, call: Call): Promise<WireResponse | undefined> {
    return new Promise((resolve, reject) => {
      const { method, path, headers, body } = request;
      const stream = this.#session.request(
        Object.assign({ ":method": method, ":path": path }, headers),
        { endStream: body === undefined },
      );
      this.#streams++;
      this.#unanswered = true;
      this.#idleTicks = 0;
      call.onCancel = () => {
        stream.close(constants.NGHTTP2_CANCEL);
        stream.destroy();
      };
      let answered = false;
      let failure: Error | undefined;
      stream
        .on("response", (answer) => {
          answered = true;
          resolve({ status: answer[":status"] ?? 0, headers: answer, body: stream });
        })
        .on("error", (error: Error) => (failure = error))
        .on("close", () => {
          this.#streams--;
          // Node keeps a stream until a full garbage collection, with all that its listeners hold.
          stream.removeAllListeners();
          if (answered) return;
          const refused =
            stream.rstCode === constants.NGHTTP2_REFUSED_STREAM ||
            (stream.id ?? 0) > this.#lastAcceptedStream;
          if (refused) resolve(undefined);
          else reject(failure ?? this.#failure ?? new Error("it closed before the answer came"));
        });
      if (body !== undefined) stream.end(body);
    });
  }

  retire(): void {
    this.#isRetired = true;
    this.#session.close();
  }

  #tick(): void {
    const { bytesRead } = this.#socket;
    if (bytesRead !== this.#bytesRead) {
      this.#bytesRead = bytesRead;
      this.#silentTicks = 0;
      this.#unanswered = false;
    } else if (this.#streams > 0 || this.#unanswered) {
      this.#silentTicks++;
      if (this.#silentTicks === PING_AFTER_TICKS) this.#ping();
      if (this.#silentTicks === DEAD_AFTER_TICKS) this.#giveUp();
    } else if (++this.#idleTicks === IDLE_AFTER_TICKS) {
      this.#isRetired = true;
      this.#session.destroy();
      this.#socket.destroy();
    }
  }

  #ping(): void {
    // The reply counts as bytes read.
    if (!this.#session.destroyed) this.#session.ping(() => {});
  }

  #giveUp(): void {
    // Node cancels pings on a closing session, so its silence proves nothing; deadlines still hold.
    if (this.#session.closed && this.#streams > 0) {
      this.#silentTicks = 0;
      return;
    }
    const message = `The connection went silent for ${DEAD_AFTER_TICKS} s and answers no ping.`;
    this.#session.destroy(new ClusterError("unavailable", message));
    this.#socket.destroy();
  }
}
