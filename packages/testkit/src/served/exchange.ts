import type { ApiServer } from "../simulated/api-server.ts";
import type { SimulatedCluster } from "../simulated/cluster.ts";
import { Refusal } from "../simulated/refusals.ts";

/** One authenticated request to one cluster. */
export interface Exchange {
  readonly cluster: SimulatedCluster;
  readonly server: ApiServer;
  readonly method: string;
  readonly path: string;
  readonly query: URLSearchParams;
  readonly accept: string;
  /** Without its parameters. */
  readonly contentType: string;
  readonly body: Buffer;
  /** Aborts when the client goes away. */
  readonly signal: AbortSignal;
}

export type Answer =
  | { readonly code?: number; readonly json: unknown }
  | { readonly events: AsyncIterable<unknown> };

export const unsupported = (what: string, code = 405, reason = "MethodNotAllowed"): Refusal =>
  new Refusal("invalid", `the simulated cluster does not support ${what}`, { code, reason });

export const unknownPath = (path: string): Refusal => unsupported(path, 404, "NotFound");
