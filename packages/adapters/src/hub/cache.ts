import { isDeepStrictEqual } from "node:util";
import { OUR_GROUP } from "#core";
import type { Change, ClusterError } from "../contract.ts";
import { listAndWatch, type ListAndWatchOptions } from "../reconcile/list-and-watch.ts";
import { pathOf, type Collection } from "./catalog.ts";
import type { Hub } from "./hub.ts";
import {
  differences,
  keyOf,
  trim,
  type HubObject,
  type ObjectChange,
  type ServedObject,
} from "./objects.ts";

export interface CacheHandler {
  /** An object's meaning changed. `listDate` is the hub's time where a list, not a watch, showed it. */
  onChange(change: ObjectChange, listDate?: number): void;
  /** A list succeeded, or a list or watch failed. */
  onSync(): void;
}

/** What a write of an object's status needs. */
export interface StoredStatus {
  readonly uid: string;
  readonly version: string;
  readonly status: unknown;
}

/** One collection of the hub, kept current by a list and a watch. */
export class CollectionCache {
  readonly collection: Collection;
  /** Undefined until the first list, and while the hub does not serve the kind. */
  objects: Map<string, HubObject> | undefined;
  /** Of our own kinds only. */
  statuses = new Map<string, StoredStatus>();
  failure: ClusterError | undefined;
  /** The first list has succeeded or failed. */
  hasResult = false;
  /** Resolves once `options.signal` has aborted. */
  readonly done: Promise<void>;
  readonly #hub: Hub;
  readonly #handler: CacheHandler;
  #apiVersion = "";

  constructor(
    hub: Hub,
    collection: Collection,
    handler: CacheHandler,
    options: ListAndWatchOptions,
  ) {
    this.#hub = hub;
    this.collection = collection;
    this.#handler = handler;
    this.done = listAndWatch<ServedObject>(
      {
        list: () => this.#list(),
        // A kind that is not served is polled for.
        watch: (cursor, signal) =>
          this.objects &&
          hub.client.watch(pathOf(collection, this.#apiVersion), cursor, {
            query: collection.query,
            signal,
          }),
        changed: (change) => this.#onEvent(change),
        failed: (error) => this.#setResult(error),
      },
      options,
    );
  }

  async #list(): Promise<string> {
    const statuses = new Map<string, StoredStatus>();
    const listing = await this.#hub.list(this.collection, (key, served) =>
      this.#keepStatus(statuses, key, served),
    );
    const isStillAbsent = !listing && !this.objects && this.hasResult && !this.failure;
    if (isStillAbsent) return "";
    const changes = [...differences(this.objects ?? new Map(), listing?.objects ?? new Map())];
    this.objects = listing?.objects;
    this.statuses = statuses;
    this.#apiVersion = listing?.apiVersion ?? "";
    for (const change of changes) this.#handler.onChange(change, listing?.date);
    this.#setResult(undefined);
    return listing?.cursor ?? "";
  }

  #onEvent(event: Change<ServedObject>): void {
    if (event.type === "bookmark") return;
    const object = trim(event.item, this.collection, this.#apiVersion, this.#hub.context);
    const key = keyOf(object);
    const deleted = event.type === "delete";
    if (deleted) {
      this.statuses.delete(key);
      this.objects?.delete(key);
    } else {
      this.#keepStatus(this.statuses, key, event.item);
      if (isDeepStrictEqual(this.objects?.get(key), object)) return;
      this.objects?.set(key, object);
    }
    this.#handler.onChange({ object, deleted });
  }

  #keepStatus(into: Map<string, StoredStatus>, key: string, served: ServedObject): void {
    if (this.collection.group !== OUR_GROUP) return;
    const { metadata, status } = served;
    into.set(key, { uid: metadata.uid, version: metadata.resourceVersion, status });
  }

  #setResult(failure: ClusterError | undefined): void {
    this.failure = failure;
    this.hasResult = true;
    this.#handler.onSync();
  }
}
