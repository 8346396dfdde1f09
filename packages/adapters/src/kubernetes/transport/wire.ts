import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import type { Call } from "../call.ts";

export interface WireRequest {
  readonly method: string;
  readonly path: string;
  readonly headers: OutgoingHttpHeaders;
  readonly body: string | undefined;
  /** Whether the answer may be large enough to be worth compressing. */
  readonly compress?: boolean;
}

export interface WireResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Readable;
}

/** A successful response. */
export interface Answer extends WireResponse {
  /** What the request was signed with, to keep out of messages that quote the server. */
  readonly secrets: readonly string[];
}

/** A way to one server that carries many requests, in either version of HTTP. */
export interface Channel {
  /** Whether it takes new requests. */
  readonly isOpen: boolean;
  /** It has ended without either side announcing that. */
  readonly wasLost?: boolean;
  /** Whether a new request would have to wait for another to end, which a watch may never do. */
  readonly isFull: boolean;
  /** Resolves to nothing where the server is known not to have taken the request up. */
  send(request: WireRequest, call: Call): Promise<WireResponse | undefined>;
  /** Lets the requests under way finish, then closes. */
  retire(): void;
}
