import type { Http2ServerRequest, Http2ServerResponse } from "node:http2";
import { gzipSync } from "node:zlib";
import type { ApiServer } from "../simulated/api-server.ts";
import { NoAnswer, Refusal } from "../simulated/refusals.ts";
import { unsupported, type Answer, type Exchange } from "./exchange.ts";
import type { Pages } from "./pages.ts";
import { route } from "./routes.ts";
import { retryAfterSeconds, statusObject } from "./wire.ts";

/** Where a request came in. */
export interface Connection {
  readonly server: ApiServer;
  readonly token: string;
  readonly pages: Pages;
  readonly cut: () => void;
}

// The API server's own limits.
const MAX_BODY_BYTES = 3 * 1024 * 1024;
const MIN_GZIP_BYTES = 128 * 1024;
const JSON_TYPE = { "content-type": "application/json" };

/** Answers one request, over HTTP/2 or HTTP/1.1. It never rejects. */
export async function respond(
  request: Http2ServerRequest,
  response: Http2ServerResponse,
  connection: Connection,
): Promise<void> {
  const over = new AbortController();
  // A reason of our own saves building an exception for every request.
  const end = (): void => over.abort("over");
  response.once("close", end);
  try {
    if (request.headers.authorization !== `Bearer ${connection.token}`) {
      throw new Refusal("denied", "Unauthorized", { code: 401, reason: "Unauthorized" });
    }
    const exchange = await readExchange(request, response, connection, over.signal);
    const answer = await route(exchange);
    if ("json" in answer) return sendJson(request, response, answer);
    // The empty write sends the headers, which HTTP/1.1 would keep for the first event.
    response.writeHead(200, JSON_TYPE).write("");
    const seconds = Number(exchange.query.get("timeoutSeconds"));
    if (seconds > 0)
      over.signal.addEventListener("abort", connection.server.clock.after(seconds * 1000, end));
    for await (const event of answer.events) response.write(`${JSON.stringify(event)}\n`);
    response.end();
  } catch (error) {
    if (over.signal.aborted) response.end();
    else fail(response, error, connection);
  }
}

async function readExchange(
  request: Http2ServerRequest,
  response: Http2ServerResponse,
  { server, pages }: Connection,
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
  const warnings: string[] = [];
  return {
    server,
    pages,
    method: request.method,
    path: pathname.replace(/\/$/, ""),
    query: searchParams,
    accept,
    contentType: contentType.split(";")[0]!.trim(),
    body: Buffer.concat(chunks),
    signal,
    warn(message) {
      warnings.push(`299 - ${JSON.stringify(message)}`);
      response.setHeader("warning", warnings);
    },
  };
}

function sendJson(
  request: Http2ServerRequest,
  response: Http2ServerResponse,
  { code = 200, contentType = "application/json", json }: Extract<Answer, { json: unknown }>,
): void {
  const text = JSON.stringify(json);
  const compress =
    text.length > MIN_GZIP_BYTES && request.headers["accept-encoding"]?.includes("gzip");
  if (compress) response.setHeader("content-encoding", "gzip");
  response.writeHead(code, { "content-type": contentType });
  response.end(compress ? gzipSync(text, { level: 1 }) : text);
}

function fail(response: Http2ServerResponse, error: unknown, connection: Connection): void {
  if (error instanceof NoAnswer && error.extent === "connection") return connection.cut();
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
