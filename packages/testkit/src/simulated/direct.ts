/** Writes that bypass the request log and the faults. Watches and `onWrite` see them. */

import type { ObjectId, ObjectRef, Observed, ObservedObject } from "namespread";
import { idOf, type ApiServer } from "./api-server.ts";
import type { SimulatedObject } from "./contents.ts";
import type { Keys } from "./metadata.ts";
import type { ObjectChange } from "./object-store.ts";
import { objectKindOf } from "./objects/kinds.ts";

/** Who makes a direct write. */
export interface DirectWriteOptions {
  /** A field manager's name, which then shows as `changedBy`. */
  readonly manager?: string;
}

export function put(
  server: ApiServer,
  name: string,
  keys: Keys,
  options: DirectWriteOptions,
): Observed {
  const { namespaces } = server;
  const operation = namespaces.get(name) ? "patch" : "create";
  return server.accept("direct", { operation, name }, () =>
    operation === "patch"
      ? namespaces.patch({ name }, keys, options)
      : namespaces.create(name, keys, options),
  );
}

export function terminate(server: ApiServer, name: string): void {
  if (!server.namespaces.get(name)) return;
  server.accept("direct", { operation: "delete", name }, () => server.namespaces.delete({ name }));
}

export function remove(server: ApiServer, name: string): void {
  const namespace = server.namespaces.get(name);
  if (!namespace) return;
  server.accept("direct", { operation: "delete", name }, () => server.namespaces.erase(namespace));
}

export function putObject(
  server: ApiServer,
  object: ObjectId,
  change: ObjectChange,
  options: DirectWriteOptions,
): ObservedObject {
  const id = idOf(object);
  const operation = server.objects.get(id) ? "patch" : "create";
  return server.accept("direct", { operation, ...id }, () =>
    server.objects[operation](id, change, options),
  );
}

/** The object stays, terminating, until it is removed. */
export function terminateObject(server: ApiServer, object: ObjectId): void {
  const id = idOf(object);
  if (!server.objects.get(id)) return;
  server.accept("direct", { operation: "delete", ...id }, () =>
    server.objects.delete(id, {}, true),
  );
}

export function addObject(server: ApiServer, namespace: string, object: SimulatedObject): void {
  server.namespaces.existing(namespace);
  const kind = objectKindOf(object);
  if (!kind) return server.contents.addOther(namespace, object);
  const id = { kind, namespace, name: object.name };
  const operation = server.objects.get(id) ? "patch" : "create";
  server.accept("direct", { operation, ...id }, () => server.objects.add(id, object));
}

export function removeObject(server: ApiServer, namespace: string, ref: ObjectRef): void {
  const kind = objectKindOf(ref);
  const id = kind && { kind, namespace, name: ref.name };
  const write = (): void => server.objects.remove(namespace, ref);
  if (id && server.objects.get(id)) server.accept("direct", { operation: "delete", ...id }, write);
  else write();
}
