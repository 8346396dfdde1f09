import type { ObjectBody, ObjectId, ObjectKind, ObjectRef, ObservedObject } from "namespread";
import { refOf, withoutUnknownFields } from "../simulated/objects/kinds.ts";
import { badRequest, notFound } from "../simulated/refusals.ts";
import { readCreate, readPatch } from "./bodies.ts";
import { list, typed, watch, type WatchableCollection } from "./collections.ts";
import { isWatch, unsupported, type Answer, type Exchange } from "./exchange.ts";
import { encodeObject, successStatus, typeMetaOf, type ObjectType, type TypeMeta } from "./wire.ts";
import { keysOf, nameToCreate, patchPreconditions, readDeletion, writeOptions } from "./writes.ts";

const typeOf = (kind: ObjectKind): TypeMeta => typeMetaOf(refOf({ kind, name: "" }));

const answer = (exchange: Exchange, object: ObservedObject, code = 200): Answer => ({
  code,
  json: typed(exchange, typeOf(object.kind), encodeObject(object)),
});

/** The metadata of the objects of any type, which is what a contents check asks for. */
export function answerContents(
  exchange: Exchange,
  type: ObjectType,
  namespace: string | undefined,
): Promise<Answer> {
  const { server } = exchange;
  const inside = (name: string): ObjectRef[] =>
    server.objects
      .refs(name)
      .filter(({ group, kind }) => group === type.group && kind === type.kind);
  return list(exchange, {
    type: typeMetaOf(type),
    call: { operation: "contents", name: namespace },
    listing: () => ({
      cursor: "0",
      items: (namespace === undefined ? server.namespaces.names() : [namespace]).flatMap((name) =>
        inside(name).map((object) => ({ ...object, namespace: name })),
      ),
    }),
    encode: encodeObject,
  });
}

/** The objects of one kind, in a namespace or in all. */
export async function answerObjects(
  exchange: Exchange,
  kind: ObjectKind,
  namespace: string | undefined,
): Promise<Answer> {
  const { server, method, query, signal } = exchange;
  if (method === "POST" && namespace !== undefined) {
    const { metadata, body } = readCreate(exchange, typeOf(kind));
    if ((metadata.namespace || namespace) !== namespace) {
      throw badRequest("the namespace of the object does not match the namespace on the URL");
    }
    const id = { kind, namespace, name: nameToCreate(metadata) };
    const sent = { ...keysOf(metadata), body: validateFields(exchange, kind, body) };
    return answer(exchange, await server.createObject(id, sent, writeOptions(exchange)), 201);
  }
  if (method !== "GET") throw unsupported(`${method} of ${exchange.path}`);
  const collection: WatchableCollection<ObservedObject> = {
    type: typeOf(kind),
    call: { operation: "list", kind, namespace },
    listing: () => server.objectListing(kind, namespace),
    encode: encodeObject,
    watch: (cursor) => server.watchObjects(kind, cursor, { signal }),
    isAdded: ({ before }) => !before,
  };
  return isWatch(query) ? watch(exchange, collection, namespace) : list(exchange, collection);
}

/** One object. */
export async function answerObject(exchange: Exchange, id: ObjectId): Promise<Answer> {
  const { server, method, signal } = exchange;
  const current = (): ObservedObject | undefined => server.objects.get(id);
  switch (method) {
    case "GET": {
      const found = await server.call({ operation: "get", ...id }, { signal }, current);
      if (!found) throw notFound(refOf(id));
      return answer(exchange, found);
    }
    case "PATCH": {
      const { metadata, body } = readPatch(exchange, typeOf(id.kind));
      const seen = { ...id, ...patchPreconditions(id.name, metadata) };
      const sent = {
        ...keysOf(metadata, current()),
        body: validateFields(exchange, id.kind, body),
      };
      return answer(exchange, await server.patchObject(seen, sent, writeOptions(exchange)));
    }
    case "DELETE": {
      const { seen, options } = readDeletion(exchange, id.name);
      const left = await server.deleteObject({ ...id, ...seen }, options);
      return left?.terminating ? answer(exchange, left) : { json: successStatus(refOf(id)) };
    }
    default:
      throw unsupported(`${method} of a ${id.kind}`);
  }
}

/** Under `Strict`, unknown fields stay in the body, and the cluster refuses it. */
function validateFields({ query, warn }: Exchange, kind: ObjectKind, body: ObjectBody): ObjectBody {
  const directive = query.get("fieldValidation") || "Warn";
  if (directive === "Strict") return body;
  if (directive !== "Warn" && directive !== "Ignore") {
    throw unsupported(`the fieldValidation "${directive}"`, 422, "Invalid");
  }
  return withoutUnknownFields(kind, body, (field) => {
    if (directive === "Warn") warn(`unknown field "${field}"`);
  });
}
