import { ClusterError, type CallOptions, type Change } from "../contract.ts";
import { parseJson, readLines, readText } from "./body.ts";
import { Call } from "./call.ts";
import {
  connectionFailure,
  HttpError,
  printable,
  redact,
  redactStatus,
  type Status,
} from "./failures.ts";
import type { Transport } from "./transport/transport.ts";
import type { Answer } from "./transport/wire.ts";

/** Options for the connections to clusters. */
export interface ConnectionOptions {
  /** The deadline of each request. Default: 15 s. */
  readonly requestTimeoutMs?: number;
  /**
   * The exec plugins that a kubeconfig from a Secret may run: each an exact command, alone or with
   * the arguments that must come first. `*` stands for one of them: `aws --region * eks get-token`.
   */
  readonly allowExec?: readonly string[];
}

/** The parameters of a URL. Those that are undefined are left out. */
export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

/** Options for a read through a `KubeClient`. */
export interface ListOptions extends CallOptions {
  readonly query?: Query;
  readonly accept?: string;
}

/** One request of a `KubeClient`. */
export interface KubeRequest extends ListOptions {
  readonly method: string;
  /** Already escaped, such as `/api/v1/namespaces`. */
  readonly path: string;
  /** Sent as JSON: for `PATCH`, as a merge patch. */
  readonly body?: unknown;
  readonly onWarning?: (message: string) => void;
}

/** One page of a collection. */
export interface Page<T> {
  readonly items: T[];
  readonly cursor: string;
  /** The token for the following page, unless this is the last. */
  readonly next?: string;
  /** When it was sent by the server's own clock, in milliseconds since the epoch. */
  readonly date?: number;
}

/** Plain JSON to and from one API server. It fails as a `ClusterAdapter` does. */
export interface KubeClient {
  request<T>(request: KubeRequest): Promise<T>;
  /** A collection, one page at a time. It fails past a million items. */
  pages<T>(path: string, options?: ListOptions): AsyncIterable<Page<T>>;
  /** The changes after `cursor`, until the server ends the stream a few minutes on. */
  watch<T>(path: string, cursor: string, options?: ListOptions): AsyncIterable<Change<T>>;
  /** Fails the calls under way and all later ones, and frees every connection. */
  close(): Promise<void>;
}

interface ListBody<T> {
  readonly items?: T[] | null;
  readonly metadata?: { readonly resourceVersion?: string; readonly continue?: string };
}

interface WatchEvent {
  readonly type?: string;
  readonly object?: Status & { readonly metadata?: { readonly resourceVersion?: string } };
}

export const PAGE_SIZE = 500;
const MAX_LIST_ITEMS = 1_000_000;
const MIN_WATCH_SECONDS = 180;

/** At most a day, since Node fires a timer of weeks at once. */
export function requestTimeoutOf({ requestTimeoutMs = 15_000 }: ConnectionOptions): number {
  return Math.min(Math.ceil(requestTimeoutMs), 86_400_000);
}

export class JsonClient implements KubeClient {
  readonly #makeTransport: () => Promise<Transport>;
  readonly #timeoutMs: number;
  readonly #calls = new Set<Call>();
  #transport: Promise<Transport> | undefined;
  #closed = false;

  /** Nothing is loaded, read or dialled before the first request. */
  constructor(makeTransport: () => Promise<Transport>, options: ConnectionOptions) {
    this.#makeTransport = makeTransport;
    this.#timeoutMs = requestTimeoutOf(options);
  }

  request<T>(request: KubeRequest): Promise<T> {
    return this.#exchange(request, (body) => body as T);
  }

  async #exchange<T>(request: KubeRequest, read: (body: object, answer: Answer) => T): Promise<T> {
    const call = this.#begin(request);
    try {
      const response = await call.wait(this.#send(request, call));
      const text = await call.wait(readText(response.body));
      if (request.onWarning) for (const warning of warnings(response)) request.onWarning(warning);
      return read(parse(text), response);
    } catch (error) {
      throw this.#fail(call, error);
    } finally {
      call.finish();
      this.#calls.delete(call);
    }
  }

  async *pages<T>(path: string, options: ListOptions = {}): AsyncIterable<Page<T>> {
    let next: string | undefined;
    let room = MAX_LIST_ITEMS;
    do {
      if (room <= 0) throw endlessList();
      const query = { limit: PAGE_SIZE, ...options.query, continue: next };
      const page = await this.#exchange({ ...options, method: "GET", path, query }, toPage<T>);
      yield page;
      // A short page counts as a full one, so that a run of empty ones ends too.
      room -= Math.max(page.items.length, PAGE_SIZE);
      next = page.next;
    } while (next);
  }

  async *watch<T>(path: string, cursor: string, options?: ListOptions): AsyncIterable<Change<T>> {
    // Spread, so that a fleet's watches do not all end at once.
    const timeoutSeconds = Math.round(MIN_WATCH_SECONDS * (1 + Math.random()));
    const query = {
      ...options?.query,
      watch: true,
      resourceVersion: cursor,
      allowWatchBookmarks: true,
      timeoutSeconds,
    };
    const request = { ...options, method: "GET", path, query };
    const call = this.#begin(request);
    try {
      const response = await call.wait(this.#send(request, call));
      call.setDeadline(timeoutSeconds * 1000 + this.#timeoutMs);
      for await (const lines of readLines(response.body)) {
        for (const line of lines) {
          call.throwIfCancelled();
          yield toChange<T>(parse(line), response.secrets);
        }
      }
      call.throwIfCancelled();
    } catch (error) {
      throw this.#fail(call, error);
    } finally {
      call.cancel(undefined);
      this.#calls.delete(call);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const call of this.#calls) call.cancel(closed());
    const transport = await this.#transport?.catch(() => undefined);
    await transport?.close();
  }

  #begin({ signal }: KubeRequest): Call {
    if (this.#closed) throw closed();
    const call = new Call(this.#timeoutMs, signal);
    this.#calls.add(call);
    return call;
  }

  async #send(request: KubeRequest, call: Call): Promise<Answer> {
    const { method, path, query, accept = "application/json" } = request;
    const headers: Record<string, string> = { accept };
    const body = request.body === undefined ? undefined : JSON.stringify(request.body);
    if (body !== undefined) {
      headers["content-length"] = String(Buffer.byteLength(body));
      headers["content-type"] =
        method === "PATCH" ? "application/merge-patch+json" : "application/json";
    }
    const transport = await (this.#transport ??= this.#makeTransport());
    const compress = method === "GET" && !query?.watch;
    return transport.send(
      { method, path: path + queryString(query), headers, body, compress },
      call,
    );
  }

  /** Whatever breaks after a call was cancelled is only the echo of that. */
  #fail(call: Call, error: unknown): ClusterError {
    call.throwIfCancelled();
    call.cancel(error);
    return connectionFailure(error);
  }
}

/** Escapes a name for a path. Servers decode `%2F` before they route, so escaping is not enough. */
export function pathSegment(name: string): string {
  if (/^\.{0,2}$|[/%\p{Cs}]/u.test(name)) {
    throw new ClusterError("invalid", `"${printable(name)}" cannot be the name of an object.`);
  }
  return encodeURIComponent(name);
}

function queryString(query: Query = {}): string {
  let text = "";
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined) text += `${text ? "&" : "?"}${key}=${encodeURIComponent(value)}`;
  }
  return text;
}

function parse(text: string): object {
  const value = parseJson(text);
  if (!value) throw notKubernetes();
  return value;
}

function toPage<T>({ items, metadata }: ListBody<T>, { headers }: Answer): Page<T> {
  // Any other answer must not pass for an empty collection.
  if (items !== null && !Array.isArray(items)) throw notKubernetes();
  return {
    items: items ?? [],
    cursor: metadata?.resourceVersion ?? "",
    next: metadata?.continue || undefined,
    date: Date.parse(headers.date ?? "") || undefined,
  };
}

function toChange<T>({ type, object }: WatchEvent, secrets: readonly string[]): Change<T> {
  if (type === "ERROR")
    throw new HttpError(object?.code ?? 500, object && redactStatus(object, secrets));
  const cursor = object?.metadata?.resourceVersion;
  if (cursor === undefined) throw notKubernetes();
  if (type === "BOOKMARK") return { type: "bookmark", cursor };
  return { type: type === "DELETED" ? "delete" : "put", item: object as T, cursor };
}

/** Each is `299 - "text"`, and Node joins repeated headers with commas. */
function warnings({ headers, secrets }: Answer): string[] {
  if (!headers.warning) return [];
  const quoted = headers.warning.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g);
  return Array.from(quoted, ([, text = ""]) =>
    printable(redact(Buffer.from(text.replaceAll(/\\(.)/g, "$1"), "latin1").toString(), secrets)),
  );
}

export function notKubernetes(): ClusterError {
  return new ClusterError("unavailable", "The answer was cut short, or is not from Kubernetes.");
}

function endlessList(): ClusterError {
  const limit = `${MAX_LIST_ITEMS} items or ${MAX_LIST_ITEMS / PAGE_SIZE} pages`;
  return new ClusterError("invalid", `The list goes on past the limit of ${limit}.`);
}

function closed(): ClusterError {
  return new ClusterError("unavailable", "The connection to this cluster was closed.");
}
