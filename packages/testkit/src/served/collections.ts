/** Lists and watches, of namespaces and of objects alike. */

import type { Ref } from "namespread";
import { selectChange, type LoggedChange } from "../simulated/change-log.ts";
import { Refusal } from "../simulated/refusals.ts";
import type { Call } from "../simulated/request-log.ts";
import { unsupported, wantsMetadata, type Answer, type Exchange } from "./exchange.ts";
import { selectorOf, type Selectable } from "./selectors.ts";
import { statusObject, type TypeMeta, type WireObject } from "./wire.ts";

/** What can be listed. */
export interface Collection<Item> {
  readonly type: TypeMeta;
  /** How a list is logged. */
  readonly call: Call;
  listing(): { readonly cursor: string; readonly items: readonly Item[] };
  encode(item: Item): WireObject;
}

export interface WatchableCollection<Item> extends Collection<Item> {
  watch(cursor: string): Promise<AsyncIterable<LoggedChange<Item>>>;
  isAdded(change: { readonly item: Item; readonly before?: Item }): boolean;
}

const PARTIAL: TypeMeta = { kind: "PartialObjectMetadata", apiVersion: "meta.k8s.io/v1" };

/** One object with its type, or only its metadata where the client asks for that. */
export function typed(exchange: Exchange, type: TypeMeta, object: WireObject): object {
  return wantsMetadata(exchange)
    ? { ...PARTIAL, metadata: object.metadata }
    : { ...type, ...object };
}

export async function list<Item extends Selectable>(
  exchange: Exchange,
  collection: Collection<Item>,
): Promise<Answer> {
  const { server, pages, query, signal } = exchange;
  const selects = selectorOf(query);
  const partial = wantsMetadata(exchange);
  const page = await server.call(collection.call, { signal }, () =>
    pages.page(query, () => {
      const { cursor, items } = collection.listing();
      const objects = items.filter(selects).map((item) => collection.encode(item));
      return {
        version: cursor,
        items: partial ? objects.map(({ metadata }) => ({ ...PARTIAL, metadata })) : objects,
      };
    }),
  );
  const { kind, apiVersion } = partial ? PARTIAL : collection.type;
  return { json: { kind: `${kind}List`, apiVersion, ...page } };
}

export async function watch<Item extends Ref & Selectable>(
  exchange: Exchange,
  collection: WatchableCollection<Item>,
  namespace?: string,
): Promise<Answer> {
  const { query } = exchange;
  if (query.get("sendInitialEvents")) throw unsupported("sendInitialEvents", 422, "Invalid");
  const selector = selectorOf(query);
  const selects = (item: Item): boolean =>
    selector(item) && (namespace === undefined || item.namespace === namespace);
  const version = query.get("resourceVersion") || "0";
  // Without a version, a watch begins with all that exists.
  const { cursor, items } = version === "0" ? collection.listing() : { cursor: version, items: [] };
  const opened = collection.watch(cursor);
  await opened.catch(rethrowUnlessExpired);

  const event = (type: string, object: WireObject): object => ({
    type,
    object: typed(exchange, collection.type, object),
  });
  async function* events(): AsyncGenerator<object> {
    for (const item of items.filter(selects)) yield event("ADDED", collection.encode(item));
    try {
      for await (const logged of await opened) {
        const change = selectChange(logged, selects);
        if (change?.type === "bookmark") {
          if (query.get("allowWatchBookmarks") !== "true") continue;
          yield event("BOOKMARK", { metadata: { resourceVersion: change.cursor } });
        } else if (change) {
          const put = collection.isAdded(change) ? "ADDED" : "MODIFIED";
          yield event(change.type === "put" ? put : "DELETED", collection.encode(change.item));
        }
      }
    } catch (error) {
      yield { type: "ERROR", object: statusObject(rethrowUnlessExpired(error)) };
    }
  }
  return { events: events() };
}

/** An API server reports expiry inside the stream, after a 200. */
function rethrowUnlessExpired(error: unknown): Refusal {
  if (error instanceof Refusal && error.kind === "expired") return error;
  throw error;
}
