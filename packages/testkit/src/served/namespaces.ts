import type { Observed, StringMap } from "namespread";
import type { Change } from "namespread/adapters";
import type { Keys } from "../simulated/metadata.ts";
import { badRequest, namespaceRef, notFound, Refusal } from "../simulated/refusals.ts";
import { isFirstVersion } from "../simulated/uids.ts";
import { readDeleteOptions, readNamespace, readPatch, type NamespaceMetadata } from "./bodies.ts";
import { unsupported, type Answer, type Exchange } from "./exchange.ts";
import type { Pages } from "./pages.ts";
import { selectorOf } from "./selectors.ts";
import { NAMESPACE_TYPE, namespaceItem, namespaceObject, statusObject } from "./wire.ts";

/** `/api/v1/namespaces` */
export async function answerCollection(exchange: Exchange, pages: Pages): Promise<Answer> {
  const { cluster, method, query, signal } = exchange;
  if (method === "GET") return isWatch(query) ? watch(exchange) : list(exchange, pages);
  if (method !== "POST") throw unsupported(`${method} of all namespaces`);
  const metadata = readNamespace(exchange);
  const options = { signal, dryRun: isDryRun(query) };
  if (metadata.resourceVersion && metadata.resourceVersion !== "0") {
    // An API server notices this only in its storage layer, and so answers 500.
    const message = "resourceVersion should not be set on objects to be created";
    throw new Refusal("unavailable", message, { code: 500, reason: "InternalError" });
  }
  const created = await cluster.create(metadata.name ?? "", keysOf(metadata), options);
  return { code: 201, json: namespaceObject(created) };
}

/** `/api/v1/namespaces/NAME` */
export async function answerNamespace(exchange: Exchange, name: string): Promise<Answer> {
  const { cluster, method, query, signal } = exchange;
  switch (method) {
    case "GET": {
      const found = await cluster.get(name, { signal });
      if (!found) throw notFound(namespaceRef(name));
      return { json: namespaceObject(found) };
    }
    case "PATCH": {
      const metadata = readPatch(exchange);
      const dryRun = isDryRun(query);
      if (metadata.name !== undefined && metadata.name !== name) {
        throw badRequest(`the name of the object does not match the name on the URL (${name})`);
      }
      const seen = {
        name,
        uid: metadata.uid || undefined,
        version: metadata.resourceVersion || undefined,
      };
      const keys = keysOf(metadata, cluster.namespace(name));
      return { json: namespaceObject(await cluster.patch(seen, keys, { signal, dryRun })) };
    }
    case "DELETE": {
      const options = readDeleteOptions(exchange);
      const { uid, resourceVersion } = options.preconditions ?? {};
      const seen = { name, uid: uid ?? undefined, version: resourceVersion ?? undefined };
      await cluster.delete(seen, { signal, dryRun: isDryRun(query, options.dryRun) });
      const left = cluster.namespace(name);
      return {
        json: left
          ? namespaceObject(left)
          : { kind: "Status", apiVersion: "v1", status: "Success" },
      };
    }
    default:
      throw unsupported(`${method} of a namespace`);
  }
}

export const isWatch = (query: URLSearchParams): boolean =>
  ["true", "1"].includes(query.get("watch") ?? "");

function isDryRun(query: URLSearchParams, inBody?: readonly string[] | null): boolean {
  const values = [...query.getAll("dryRun"), ...(inBody ?? [])];
  if (values.some((value) => value !== "All")) {
    throw unsupported('a dryRun other than "All"', 422, "Invalid");
  }
  return values.length > 0;
}

/** In a merge patch, null in place of a whole map removes every key. */
function keysOf({ labels, annotations }: NamespaceMetadata, current?: Observed): Keys {
  const removing = (map: StringMap = {}): Record<string, null> =>
    Object.fromEntries(Object.keys(map).map((key) => [key, null]));
  return {
    labels: labels === null ? removing(current?.labels) : labels,
    annotations: annotations === null ? removing(current?.annotations) : annotations,
  };
}

async function list(exchange: Exchange, pages: Pages): Promise<Answer> {
  const { server, query, signal } = exchange;
  const selects = selectorOf(query);
  const page = await server.call({ operation: "list" }, { signal }, () =>
    pages.page(exchange, () => {
      const { cursor, items } = server.listing();
      return { version: cursor, items: items.filter(selects).map(namespaceItem) };
    }),
  );
  return { json: { kind: "NamespaceList", apiVersion: "v1", ...page } };
}

async function watch({ server, query, signal }: Exchange): Promise<Answer> {
  for (const parameter of ["labelSelector", "sendInitialEvents"]) {
    if (query.get(parameter)) throw unsupported(`${parameter} in a watch`, 422, "Invalid");
  }
  const selects = selectorOf(query);
  const version = query.get("resourceVersion") || "0";
  // Without a version, a watch begins by telling of all that exists.
  const { cursor, items } = version === "0" ? server.listing() : { cursor: version, items: [] };
  const opened = server.watch(cursor, { signal });
  await opened.catch(rethrowUnlessExpired);

  async function* events(): AsyncGenerator<object> {
    for (const item of items.filter(selects))
      yield { type: "ADDED", object: namespaceObject(item) };
    try {
      for await (const change of await opened) {
        const wanted =
          change.type === "bookmark"
            ? query.get("allowWatchBookmarks") === "true"
            : selects(change.item);
        if (wanted) yield eventOf(change);
      }
    } catch (error) {
      yield { type: "ERROR", object: statusObject(rethrowUnlessExpired(error)) };
    }
  }
  return { events: events() };
}

/** An API server tells of expiry inside the stream, after a 200. */
function rethrowUnlessExpired(error: unknown): Refusal {
  if (error instanceof Refusal && error.kind === "expired") return error;
  throw error;
}

function eventOf(change: Change): object {
  if (change.type === "bookmark") {
    return {
      type: "BOOKMARK",
      object: { ...NAMESPACE_TYPE, metadata: { resourceVersion: change.cursor } },
    };
  }
  const type =
    change.type === "delete" ? "DELETED" : isFirstVersion(change.item) ? "ADDED" : "MODIFIED";
  return { type, object: namespaceObject(change.item) };
}
