import type { ApiServer } from "../simulated/api-server.ts";
import { Refusal } from "../simulated/refusals.ts";
import type { Pages } from "./pages.ts";

/** One authenticated request to one cluster. */
export interface Exchange {
  readonly server: ApiServer;
  readonly pages: Pages;
  readonly method: string;
  readonly path: string;
  readonly query: URLSearchParams;
  readonly accept: string;
  /** Without its parameters. */
  readonly contentType: string;
  readonly body: Buffer;
  /** Aborts when the client goes away. */
  readonly signal: AbortSignal;
  /** Adds a `Warning` header to the answer. */
  readonly warn: (message: string) => void;
}

export type Answer =
  | { readonly code?: number; readonly contentType?: string; readonly json: unknown }
  | { readonly events: AsyncIterable<unknown> };

export const isWatch = (query: URLSearchParams): boolean =>
  ["true", "1"].includes(query.get("watch") ?? "");

export const wantsMetadata = ({ accept }: Exchange): boolean =>
  accept.includes("as=PartialObjectMetadata");

export const unsupported = (what: string, code = 405, reason = "MethodNotAllowed"): Refusal =>
  new Refusal("invalid", `the simulated cluster does not support ${what}`, { code, reason });

export const unknownPath = (path: string): Refusal => unsupported(path, 404, "NotFound");
