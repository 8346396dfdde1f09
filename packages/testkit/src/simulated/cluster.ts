import { OBJECT_LABEL, OWNER_LABEL } from "#core";
import type {
  MetadataPatch,
  ObjectId,
  ObjectKind,
  ObjectRef,
  Observed,
  ObservedObject,
} from "namespread";
import type {
  CallOptions,
  Change,
  Clock,
  ClusterAdapter,
  ContentsOptions,
  Listing,
  ListObjectsOptions,
  ObjectListing,
  WriteOptions,
} from "namespread/adapters";
import { ApiServer, idOf, type SimulationOptions } from "./api-server.ts";
import { selectChange } from "./change-log.ts";
import type { SimulatedObject } from "./contents.ts";
import * as direct from "./direct.ts";
import type { Fault } from "./faults.ts";
import type { ObjectChange } from "./object-store.ts";
import { isObjectKind, KINDS } from "./objects/kinds.ts";
import type { Preconditions } from "./preconditions.ts";
import { isWrite, type AcceptedWrite, type SimulatedRequest } from "./request-log.ts";
import { rivalFault, type Rival } from "./rivals.ts";

const isManaged = ({ labels }: ObservedObject): boolean => labels[OBJECT_LABEL] === "true";

/** A cluster in memory that answers as an API server does, and misbehaves on request. */
export class SimulatedCluster implements ClusterAdapter {
  readonly name: string;
  readonly clock: Clock;
  readonly clusterId: string;
  readonly supportsDryRun = true;
  readonly #server: ApiServer;

  /** UIDs follow from the name and the seed, so give each cluster its own name. */
  constructor(name = "simulated", options: SimulationOptions = {}) {
    this.#server = new ApiServer(name, options);
    this.name = name;
    this.clock = this.#server.clock;
    this.clusterId = this.#server.clusterId;
  }

  // The adapter. Every call is logged, and the faults apply to it.

  list(options?: CallOptions): Promise<Listing> {
    return this.#server.call({ operation: "list" }, options, () => this.#server.listing());
  }

  sample(owner: string, limit: number, options?: CallOptions): Promise<readonly Observed[]> {
    return this.#server.call({ operation: "list" }, options, () => {
      const { items } = this.#server.listing();
      return items.filter(({ labels }) => labels[OWNER_LABEL] === owner).slice(0, limit);
    });
  }

  get(name: string, options?: CallOptions): Promise<Observed | undefined> {
    return this.#server.call({ operation: "get", name }, options, () => this.namespace(name));
  }

  create(
    name: string,
    sent: Partial<MetadataPatch>,
    options: WriteOptions = {},
  ): Promise<Observed> {
    return this.#server.create(name, sent, options);
  }

  patch(
    seen: Preconditions,
    sent: Partial<MetadataPatch>,
    options: WriteOptions = {},
  ): Promise<Observed> {
    return this.#server.patch(seen, sent, options);
  }

  async delete(seen: Preconditions, options: WriteOptions = {}): Promise<void> {
    await this.#server.delete(seen, options);
  }

  async *watch(cursor: string, options?: CallOptions): AsyncGenerator<Change> {
    yield* await this.#server.watch(cursor, options);
  }

  contents(name: string, options: ContentsOptions = {}): Promise<readonly ObjectRef[]> {
    return this.#server.call({ operation: "contents", name }, options, () => {
      const objects = this.objects(name);
      const last = objects.findIndex((object) => options.stopAt?.(object));
      return last < 0 ? objects : objects.slice(0, last + 1);
    });
  }

  listObjects(kind: ObjectKind, options: ListObjectsOptions = {}): Promise<ObjectListing> {
    const { namespace } = options;
    return this.#server.call({ operation: "list", kind, namespace }, options, () => {
      const { cursor, items } = this.#server.objectListing(kind, namespace);
      return { cursor, items: items.filter(isManaged) };
    });
  }

  async *watchObjects(
    kind: ObjectKind,
    cursor: string,
    options?: CallOptions,
  ): AsyncGenerator<Change<ObservedObject>> {
    for await (const logged of await this.#server.watchObjects(kind, cursor, options)) {
      const change = selectChange(logged, isManaged);
      if (change?.type === "bookmark") yield change;
      else if (change) yield { type: change.type, item: change.item, cursor: change.cursor };
    }
  }

  getObject(id: ObjectId, options?: CallOptions): Promise<ObservedObject | undefined> {
    return this.#server.call({ operation: "get", ...idOf(id) }, options, () => this.object(id));
  }

  createObject(
    object: ObjectId & ObjectChange,
    options: WriteOptions = {},
  ): Promise<ObservedObject> {
    const { labels, annotations, body } = object;
    return this.#server.createObject(object, { labels, annotations, body }, options);
  }

  patchObject(
    seen: ObjectId & Preconditions,
    patch: ObjectChange,
    options: WriteOptions = {},
  ): Promise<ObservedObject> {
    return this.#server.patchObject(seen, patch, options);
  }

  async deleteObject(seen: ObjectId & Preconditions, options: WriteOptions = {}): Promise<void> {
    await this.#server.deleteObject(seen, options);
  }

  // The log.

  /** Every adapter call, in the order in which they began. */
  get requests(): readonly SimulatedRequest[] {
    return this.#server.handler.requests;
  }

  /** The creates, patches and deletes among `requests`, refused ones too, without dry runs. */
  get writes(): readonly SimulatedRequest[] {
    return this.requests.filter(isWrite);
  }

  /** The most calls that were in flight at once. An open watch is not in flight. */
  get peakInFlight(): number {
    return this.#server.handler.peakInFlight;
  }

  /** Whether `requests` is being kept. */
  get logging(): boolean {
    return this.#server.handler.logging;
  }

  set logging(on: boolean) {
    this.#server.handler.logging = on;
  }

  /** Starts `requests` and `peakInFlight` afresh. */
  clearLog(): void {
    this.#server.handler.clearLog();
  }

  /** Calls `listener` right after each accepted write, log or no log. Returns how to stop. */
  onWrite(listener: (write: AcceptedWrite) => void): () => void {
    this.#server.listeners.add(listener);
    return () => void this.#server.listeners.delete(listener);
  }

  // Faults.

  /** Makes the cluster misbehave. Returns how to lift the fault. */
  inject(fault: Fault): () => void {
    const lift = this.#server.faults.add(fault);
    this.#server.watches.apply(fault);
    return lift;
  }

  /** Sets another tool against the adapter's writes. Returns how to call it off. */
  addRival(rival: Rival): () => void {
    return this.inject(rivalFault(this.#server, rival));
  }

  /** Lifts every fault, and calls off every rival. */
  heal(): void {
    this.#server.faults.liftAll();
  }

  // Direct access, outside the log and the faults. Watches see it.

  /** One namespace, if it exists. */
  namespace(name: string): Observed | undefined {
    return this.#server.namespaces.get(name);
  }

  /** Sorted, with system and terminating namespaces. */
  names(): string[] {
    return this.#server.namespaces.names();
  }

  /** Creates the namespace, or merges the keys into it; null removes one. */
  put(
    name: string,
    keys: Partial<MetadataPatch> = {},
    options: direct.DirectWriteOptions = {},
  ): Observed {
    return direct.put(this.#server, name, keys, options);
  }

  /** Begins a deletion, as `kubectl delete` does. */
  terminate(name: string): void {
    direct.terminate(this.#server, name);
  }

  /** Takes the namespace away at once, with no Terminating. */
  remove(name: string): void {
    direct.remove(this.#server, name);
  }

  /** The metadata of all that is in a namespace, of any type. */
  objects(namespace: string): readonly SimulatedObject[] {
    return this.#server.objects.refs(namespace);
  }

  /** One object of a kind that baselines manage, with its body. */
  object(id: ObjectId): ObservedObject | undefined {
    return this.#server.objects.get(id);
  }

  /** Every object of such a kind, whoever wrote it, sorted by namespace and name. */
  objectsOfKind(kind: ObjectKind, namespace?: string): readonly ObservedObject[] {
    return this.#server.objects.list(kind, namespace);
  }

  /** Creates such an object, or applies a merge patch to it, under the API server's rules. */
  putObject(
    object: ObjectId & ObjectChange,
    options: direct.DirectWriteOptions = {},
  ): ObservedObject {
    return direct.putObject(this.#server, object, object, options);
  }

  /** Adds an object of any type by its metadata alone, unchecked. */
  addObject(namespace: string, object: SimulatedObject): void {
    direct.addObject(this.#server, namespace, object);
  }

  /** Takes an object away at once. `group` may be left out for core types and baselines' kinds. */
  removeObject(
    namespace: string,
    { group, kind, name }: Pick<ObjectRef, "kind" | "name"> & { readonly group?: string },
  ): void {
    group ??= isObjectKind(kind) ? KINDS[kind].group : "";
    direct.removeObject(this.#server, namespace, { group, kind, name });
  }

  /** For the served fleet and the assertions. @internal */
  static serverOf(cluster: SimulatedCluster): ApiServer {
    return cluster.#server;
  }
}
