import type { Observed } from "namespread";
import { namespaceRef, notFound } from "../simulated/refusals.ts";
import { isFirstVersion } from "../simulated/uids.ts";
import { readCreate, readPatch } from "./bodies.ts";
import { list, typed, watch, type WatchableCollection } from "./collections.ts";
import { isWatch, unsupported, type Answer, type Exchange } from "./exchange.ts";
import { encodeNamespace, NAMESPACE_TYPE, successStatus } from "./wire.ts";
import { keysOf, nameToCreate, patchPreconditions, readDeletion, writeOptions } from "./writes.ts";

const answer = (exchange: Exchange, namespace: Observed, code = 200): Answer => ({
  code,
  json: typed(exchange, NAMESPACE_TYPE, encodeNamespace(namespace)),
});

/** `/api/v1/namespaces` */
export async function answerNamespaces(exchange: Exchange): Promise<Answer> {
  const { server, method, query, signal } = exchange;
  if (method === "POST") {
    const { metadata } = readCreate(exchange, NAMESPACE_TYPE);
    const options = writeOptions(exchange);
    const created = await server.create(nameToCreate(metadata), keysOf(metadata), options);
    return answer(exchange, created, 201);
  }
  if (method !== "GET") throw unsupported(`${method} of all namespaces`);
  const collection: WatchableCollection<Observed> = {
    type: NAMESPACE_TYPE,
    call: { operation: "list" },
    listing: () => server.listing(),
    encode: encodeNamespace,
    watch: (cursor) => server.watch(cursor, { signal }),
    isAdded: ({ item }) => isFirstVersion(item),
  };
  if (!isWatch(query)) return list(exchange, collection);
  if (query.get("labelSelector")) {
    throw unsupported("labelSelector in a watch of namespaces", 422, "Invalid");
  }
  return watch(exchange, collection);
}

/** `/api/v1/namespaces/NAME` */
export async function answerNamespace(exchange: Exchange, name: string): Promise<Answer> {
  const { server, method, signal } = exchange;
  const current = (): Observed | undefined => server.namespaces.get(name);
  switch (method) {
    case "GET": {
      const found = await server.call({ operation: "get", name }, { signal }, current);
      if (!found) throw notFound(namespaceRef(name));
      return answer(exchange, found);
    }
    case "PATCH": {
      const { metadata } = readPatch(exchange, NAMESPACE_TYPE);
      const options = writeOptions(exchange);
      const seen = patchPreconditions(name, metadata);
      return answer(exchange, await server.patch(seen, keysOf(metadata, current()), options));
    }
    case "DELETE": {
      const { seen, options } = readDeletion(exchange, name);
      await server.delete(seen, options);
      const left = current();
      return left ? answer(exchange, left) : { json: successStatus(namespaceRef(name)) };
    }
    default:
      throw unsupported(`${method} of a namespace`);
  }
}
