import type { Http2ServerRequest, Http2ServerResponse } from "node:http2";
import { SimulatedCluster } from "../simulated/cluster.ts";
import { NoAnswer, Refusal } from "../simulated/refusals.ts";
import { unsupported, type Exchange } from "./exchange.ts";
import type { Pages } from "./pages.ts";
import { route } from "./routes.ts";
import { retryAfterSeconds, statusObject } from "./wire.ts";

/** Where a request came in. */
export interface Line {
  readonly cluster: SimulatedCluster;
  readonly token: string;
  readonly pages: Pages;
  readonly cutConnection: () => void;
}

/** The API server's own limit. */
const MAX_BODY_BYTES = 3 * 1024 * 1024;
const JSON_TYPE = { "content-type": "application/json" };

/** Answers one request, over HTTP/2 or HTTP/1.1. It never rejects. */
export async function respond(
  request: Http2ServerRequest,
  response: Http2ServerResponse,
  line: Line,
): Promise<void> {
  const over = new AbortController();
  // A reason of our own saves building an exception for every request.
  const end = (): void => over.abort("over");
  response.once("close", end);
  try {
    if (request.headers.authorization !== `Bearer ${line.token}`) {
      throw new Refusal("denied", "Unauthorized", { code: 401, reason: "Unauthorized" });
    }
    const exchange = await readExchange(request, line.cluster, over.signal);
    const answer = await route(exchange, line.pages);
    if ("json" in answer) {
      response.writeHead(answer.code ?? 200, JSON_TYPE).end(JSON.stringify(answer.json));
      return;
    }
    // The empty write sends the headers, which HTTP/1.1 would keep for the first event.
    response.writeHead(200, JSON_TYPE).write("");
    const seconds = Number(exchange.query.get("timeoutSeconds"));
    if (seconds > 0)
      over.signal.addEventListener("abort", line.cluster.clock.after(seconds * 1000, end));
    for await (const event of answer.events) response.write(`${JSON.stringify(event)}\n`);
    response.end();
  } catch (error) {
    if (over.signal.aborted) response.end();
    else fail(response, error, line);
  }
}

async function readExchange(
  request: Http2ServerRequest,
  cluster: SimulatedCluster,
  signal: AbortSignal,
): Promise<Exchange> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (bytes > MAX_BODY_BYTES) {
    throw unsupported(`a body over ${MAX_BODY_BYTES} bytes`, 413, "RequestEntityTooLarge");
  }
  const { pathname, searchParams } = new URL(request.url, "https://localhost");
  const { accept = "", "content-type": contentType = "application/json" } = request.headers;
  return {
    cluster,
    server: SimulatedCluster.serverOf(cluster),
    method: request.method,
    path: pathname.replace(/\/$/, ""),
    query: searchParams,
    accept,
    contentType: contentType.split(";")[0]!.trim(),
    body: Buffer.concat(chunks),
    signal,
  };
}

function fail(response: Http2ServerResponse, error: unknown, line: Line): void {
  if (error instanceof NoAnswer && error.extent === "connection") return line.cutConnection();
  if (error instanceof NoAnswer || response.headersSent)
    return void response.destroy(error as Error);
  const refusal =
    error instanceof Refusal
      ? error
      : new Refusal("unavailable", String(error), { code: 500, reason: "InternalError" });
  const { code, retryAfterMs } = refusal.status;
  if (retryAfterMs !== undefined)
    response.setHeader("retry-after", retryAfterSeconds(retryAfterMs));
  response.writeHead(code, JSON_TYPE).end(JSON.stringify(statusObject(refusal)));
}
