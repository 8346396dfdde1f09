import { OBJECT_KINDS, OBJECT_LABEL, OWNER_LABEL } from "#core";
import type {
  Metadata,
  MetadataPatch,
  NewObject,
  ObjectId,
  ObjectKind,
  ObjectPatch,
  ObjectRef,
  ObjectVersion,
  Observed,
  ObservedObject,
  Ref,
} from "namespread";
import {
  ClusterError,
  type CallOptions,
  type Change,
  type ClusterAdapter,
  type ContentsOptions,
  type Listing,
  type ListObjectsOptions,
  type ObjectListing,
  type WriteOptions,
} from "../contract.ts";
import type { KubeClient, ListOptions } from "./client.ts";
import { ContentsReader } from "./contents.ts";
import { printable } from "./failures.ts";
import { FIELD_MANAGER, observeNamespace, observeObject, type KubeObject } from "./observe.ts";
import { interpret } from "./refusals.ts";
import { collectionPath, NAMESPACE, objectPath, typeOfKind } from "./resources.ts";
import type { Address } from "./resources.ts";
import { SECRET_WARNING, withoutSecretValues } from "./secret-messages.ts";

const NAMESPACES = collectionPath(NAMESPACE);
const ONLY_OURS = { labelSelector: `${OBJECT_LABEL}=true` };

/** The adapter for a Kubernetes cluster, as in `new KubernetesAdapter(kubeconfig.connect("eu"))`. */
export class KubernetesAdapter implements ClusterAdapter {
  readonly supportsDryRun = true;
  readonly #client: KubeClient;
  readonly #contents: ContentsReader;

  constructor(client: KubeClient) {
    this.#client = client;
    this.#contents = new ContentsReader(client);
  }

  async list({ signal }: CallOptions = {}): Promise<Listing> {
    const { cursor, items } = await this.#list(NAMESPACES, { signal }, observeNamespace);
    const clusterId = items.find(({ name }) => name === "kube-system")?.uid;
    if (clusterId === undefined) {
      const message = "The list lacks kube-system: the server is starting, or hides namespaces.";
      throw new ClusterError("unavailable", message);
    }
    return { clusterId, cursor, items };
  }

  async sample(owner: string, limit: number, { signal }: CallOptions = {}): Promise<Observed[]> {
    const query = { labelSelector: `${OWNER_LABEL}=${owner}`, limit };
    return (await this.#list(NAMESPACES, { signal, query }, observeNamespace, limit)).items;
  }

  async get(name: string, options?: CallOptions): Promise<Observed | undefined> {
    const found = await this.#get({ type: NAMESPACE, name }, options);
    return found && observeNamespace(found);
  }

  async create(name: string, metadata: Metadata, options?: WriteOptions): Promise<Observed> {
    const { labels, annotations } = metadata;
    const body = { apiVersion: "v1", kind: "Namespace", metadata: { name, labels, annotations } };
    return observeNamespace(await this.#write("POST", { type: NAMESPACE, name }, body, options));
  }

  async patch(seen: Ref, change: MetadataPatch, options?: WriteOptions): Promise<Observed> {
    const address = { type: NAMESPACE, name: seen.name };
    const body = { metadata: metadataPatch(seen, change) };
    return observeNamespace(await this.#write("PATCH", address, body, options));
  }

  async delete(seen: Ref, options?: WriteOptions): Promise<void> {
    const address = { type: NAMESPACE, name: seen.name };
    await this.#write("DELETE", address, deleteOptions(seen, options), options);
  }

  watch(cursor: string, { signal }: CallOptions = {}): AsyncIterable<Change> {
    return this.#watch(NAMESPACES, cursor, { signal }, observeNamespace);
  }

  contents(name: string, options?: ContentsOptions): Promise<readonly ObjectRef[]> {
    return this.#contents.read(name, options);
  }

  async listObjects(kind: ObjectKind, options: ListObjectsOptions = {}): Promise<ObjectListing> {
    const { namespace, signal } = options;
    const path = collectionPath(typeOfKind(kind), namespace);
    return this.#list(path, { query: ONLY_OURS, signal }, (item) => observeObject(kind, item));
  }

  watchObjects(
    kind: ObjectKind,
    cursor: string,
    { signal }: CallOptions = {},
  ): AsyncIterable<Change<ObservedObject>> {
    const path = collectionPath(typeOfKind(kind));
    const options = { query: ONLY_OURS, signal };
    return this.#watch(path, cursor, options, (item) => observeObject(kind, item));
  }

  async getObject(id: ObjectId, options?: CallOptions): Promise<ObservedObject | undefined> {
    const found = await this.#get(addressOf(id), options);
    return found && observeObject(id.kind, found);
  }

  async createObject(object: NewObject, options?: WriteOptions): Promise<ObservedObject> {
    const { kind, namespace, name, labels, annotations } = object;
    const { apiVersion } = OBJECT_KINDS[kind];
    const metadata = { namespace, name, labels, annotations };
    const body = { ...object.body, apiVersion, kind, metadata };
    return observeObject(kind, await this.#write("POST", addressOf(object), body, options));
  }

  async patchObject(
    seen: ObjectVersion,
    patch: ObjectPatch,
    options?: WriteOptions,
  ): Promise<ObservedObject> {
    const body = { ...patch.body, metadata: metadataPatch(seen, patch) };
    return observeObject(seen.kind, await this.#write("PATCH", addressOf(seen), body, options));
  }

  async deleteObject(seen: ObjectVersion, options?: WriteOptions): Promise<void> {
    await this.#write("DELETE", addressOf(seen), deleteOptions(seen, options), options);
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  async #list<Item>(
    path: string,
    options: ListOptions,
    observe: (item: KubeObject) => Item,
    enough = Infinity,
  ): Promise<{ cursor: string; items: Item[] }> {
    const items: Item[] = [];
    let cursor = "";
    try {
      for await (const page of this.#client.pages<KubeObject>(path, options)) {
        for (const item of page.items) items.push(observe(item));
        cursor = page.cursor;
        if (items.length >= enough) break;
      }
    } catch (error) {
      throw interpret(error);
    }
    return { cursor, items };
  }

  async *#watch<Item>(
    path: string,
    cursor: string,
    options: ListOptions,
    observe: (item: KubeObject) => Item,
  ): AsyncIterable<Change<Item>> {
    try {
      for await (const change of this.#client.watch<KubeObject>(path, cursor, options)) {
        if (change.type === "bookmark") yield change;
        else yield { type: change.type, item: observe(change.item), cursor: change.cursor };
      }
    } catch (error) {
      throw interpret(error);
    }
  }

  async #get(address: Address, { signal }: CallOptions = {}): Promise<KubeObject | undefined> {
    try {
      return await this.#client.request({ method: "GET", path: objectPath(address), signal });
    } catch (error) {
      const failure = interpret(error, address);
      if (failure instanceof ClusterError && failure.kind === "not-found") return undefined;
      throw failure;
    }
  }

  async #write(
    method: "POST" | "PATCH" | "DELETE",
    address: Address,
    body: object,
    { signal, dryRun, onWarning }: WriteOptions = {},
  ): Promise<KubeObject> {
    const { type, namespace } = address;
    const isSecret = type.kind === "Secret";
    const hasFields = method !== "DELETE";
    try {
      return await this.#client.request({
        method,
        path: method === "POST" ? collectionPath(type, namespace) : objectPath(address),
        query: {
          fieldManager: hasFields ? FIELD_MANAGER : undefined,
          // Otherwise the server drops a misspelt field of the user's, and accepts the rest.
          fieldValidation: hasFields && type !== NAMESPACE ? "Strict" : undefined,
          dryRun: dryRun ? "All" : undefined,
        },
        body,
        signal,
        onWarning: isSecret ? () => onWarning?.(SECRET_WARNING) : onWarning,
      });
    } catch (error) {
      const failure = interpret(error, address);
      throw isSecret ? withoutSecretValues(failure) : failure;
    }
  }
}

function addressOf({ kind, namespace, name }: ObjectId): Address {
  return { type: typeOfKind(kind), namespace, name };
}

function metadataPatch(seen: Ref, { labels, annotations }: MetadataPatch): object {
  const { uid, resourceVersion } = preconditions(seen);
  return { uid, resourceVersion, labels, annotations };
}

function deleteOptions(seen: Ref, { dryRun }: WriteOptions = {}): object {
  return {
    apiVersion: "v1",
    kind: "DeleteOptions",
    preconditions: preconditions(seen),
    // Where a delete has a body, the server ignores the query's dryRun and really deletes.
    dryRun: dryRun ? ["All"] : undefined,
  };
}

function preconditions({ name, uid, version }: Ref): { uid: string; resourceVersion: string } {
  // The server takes an empty one to mean any.
  if (!uid || !version) {
    throw new ClusterError("invalid", `A write to "${printable(name)}" needs its UID and version.`);
  }
  return { uid, resourceVersion: version };
}
