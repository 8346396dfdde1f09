import { asSentence, type ClusterRecords, type FleetState } from "#core";
import type { ObjectKind, Observed } from "namespread";
import { ClusterError, type Change, type ClusterAdapter, type Listing } from "../contract.ts";
import { HttpError } from "../kubernetes/failures.ts";
import { readWithRetries, type QueueAccess } from "../queue/retrying-read.ts";
import { Scope } from "../queue/scope.ts";
import type { Yielder } from "../queue/yielder.ts";
import type { ClusterCache, Collection, Item } from "./cluster-cache.ts";
import { objectsOf } from "./executor.ts";
import { listAndWatch, type Timing, type Watchable } from "./list-and-watch.ts";

/** How a run reads its members. */
export interface ReadOptions {
  /** Lists and watches for good. Without it, each member is read once. */
  readonly watch?: Timing;
  /** Gets just these namespaces, and lists none. */
  readonly names?: readonly string[];
  /** Beside `names`, reads a few copies of ours, whose marks tell of a swap or of dropped taints. */
  readonly samples?: boolean;
}

export interface ClusterReaderParts extends ReadOptions {
  readonly state: FleetState;
  readonly records: ClusterRecords;
  readonly cache: ClusterCache;
  readonly connect: () => Promise<ClusterAdapter>;
  readonly access: QueueAccess;
  readonly yielder: Yielder;
  /** A list has been taken in, or has failed. */
  readonly onChange: () => void;
}

const SAMPLE_SIZE = 9;

/** Reads one member into its cache: the namespaces, and each kind of object that a copy needs. */
export class ClusterReader {
  adapter: ClusterAdapter | undefined;
  /** The namespaces have been listed with the credentials that the member has now. */
  isListed = false;
  /** A connection has failed, and the next one may lead to another cluster. */
  identityIsDue = false;
  readonly #parts: ClusterReaderParts;
  readonly #failures = new Map<Collection, ClusterError>();
  /** The kinds that are needed. One has no scope while it waits for the namespaces to be listed. */
  readonly #kinds = new Map<ObjectKind, Scope | undefined>();
  #scope: Scope | undefined;

  constructor(parts: ClusterReaderParts) {
    this.#parts = parts;
  }

  get hasStarted(): boolean {
    return this.#scope !== undefined;
  }

  /** Why what is known of the member may be out of date. */
  get failure(): ClusterError | undefined {
    const [ofKind] = this.#failures.values();
    return this.#failures.get("Namespace") ?? ofKind;
  }

  /** Reads the member anew, as after a change of credentials. What is known of it stays meanwhile. */
  start(): void {
    this.#scope?.end();
    for (const kind of this.#kinds.keys()) this.#kinds.set(kind, undefined);
    this.isListed = false;
    const { signal } = (this.#scope = new Scope(this.#parts.access.signal));
    this.#follow(this.#namespaces(signal, this.#parts.names), signal);
  }

  /** Stops waiting for a member that has not answered. */
  giveUp(cause: string): void {
    this.#scope?.end();
    this.#report("Namespace", new ClusterError("unavailable", cause));
  }

  /** For a run that does not watch. It lists, unless `byName`. */
  async readAgain(byName: boolean): Promise<void> {
    const { access, names, records } = this.#parts;
    const { signal } = access;
    await once(this.#namespaces(signal, byName ? names : undefined), signal);
    const kinds = [...this.#kinds.keys()].filter((kind) => records.listed(kind) === true);
    await Promise.all(kinds.map((kind) => once(this.#objects(kind, signal), signal)));
  }

  /** Starts to read the objects of a kind, unless that is under way. */
  needKind(kind: ObjectKind): void {
    if (this.#kinds.get(kind) || !this.#scope) return;
    if (!this.isListed) return void this.#kinds.set(kind, undefined);
    const scope = new Scope(this.#scope.signal);
    this.#kinds.set(kind, scope);
    const { records } = this.#parts;
    // Until the first attempt has ended, the fleet does not count as read.
    records.listsUnderWay++;
    let isUnderWay = true;
    const ended = (): void => {
      if (isUnderWay) records.listsUnderWay--;
      isUnderWay = false;
    };
    scope.signal.addEventListener("abort", ended, { once: true });
    this.#follow(this.#objects(kind, scope.signal, ended), scope.signal);
  }

  /** Reads the member anew if it is another cluster than before. */
  async checkIdentity(signal: AbortSignal): Promise<boolean> {
    const { id } = this.#parts.records;
    const system = await this.adapter?.get("kube-system", { signal });
    // Another read has found a different cluster since, and this answer may be the old one's.
    if (id !== this.#parts.records.id) return false;
    this.identityIsDue = false;
    const isSame = !system || system.uid === id;
    if (!isSame && this.isListed) {
      this.start();
      this.#parts.state.identify(this.#parts.records, undefined);
    }
    return isSame;
  }

  #follow(collection: Watchable<Item>, signal: AbortSignal): void {
    const { watch, access } = this.#parts;
    void (watch
      ? listAndWatch(collection, { ...watch, clock: access.clock, signal })
      : once(collection, signal));
  }

  #namespaces(signal: AbortSignal, names?: readonly string[]): Watchable<Item> {
    const { state, records, cache, connect } = this.#parts;
    let isResumed = false;
    return {
      list: async () => {
        const adapter = await connect();
        signal.throwIfAborted();
        this.adapter = adapter;
        const { clusterId, cursor, items } = await this.#readNamespaces(adapter, names, signal);
        if (clusterId !== records.id) for (const kind of this.#kinds.keys()) this.#dropKind(kind);
        state.identify(records, clusterId);
        await this.#takeIn("Namespace", items, signal);
        this.isListed = true;
        this.identityIsDue = isResumed = false;
        for (const kind of this.#kinds.keys()) this.needKind(kind);
        this.#dropUnusedKinds();
        this.#report("Namespace", undefined);
        return cursor;
      },
      watch: (cursor, watchSignal) => {
        const changes = this.adapter?.watch?.(cursor, { signal: watchSignal });
        const mustCheck = isResumed;
        isResumed = true;
        return changes && this.#checkingIdentity(changes, mustCheck, watchSignal);
      },
      changed: (change) =>
        change.type !== "bookmark" && cache.onEvent(change.item, change.type === "delete"),
      failed: (error) => this.#report("Namespace", error),
    };
  }

  async #readNamespaces(
    adapter: ClusterAdapter,
    names: readonly string[] | undefined,
    signal: AbortSignal,
  ): Promise<Listing> {
    const access = { ...this.#parts.access, signal };
    const { samples, state } = this.#parts;
    if (names && (!samples || adapter.sample)) {
      const sample = async (): Promise<readonly Observed[]> =>
        (await adapter.sample?.(state.placer.config.owner, SAMPLE_SIZE, { signal })) ?? [];
      const [sampled, system, ...found] = await Promise.all([
        samples ? readWithRetries(access, sample) : [],
        ...["kube-system", ...names].map((name) =>
          readWithRetries(access, () => adapter.get(name, { signal })),
        ),
      ]);
      found.push(...sampled.filter(({ name }) => !names.includes(name)));
      // An adapter without a kube-system tells its identity only in a list.
      if (system)
        return { clusterId: system.uid, cursor: "", items: found.filter((it) => it !== undefined) };
    }
    return readWithRetries(access, () => adapter.list({ signal }));
  }

  /** A watch may end with its connection, and the next request or watch then gets a new one. */
  async *#checkingIdentity(
    changes: AsyncIterable<Change>,
    isResumed: boolean,
    signal: AbortSignal,
  ): AsyncIterable<Change> {
    const access = { ...this.#parts.access, signal };
    try {
      if (!isResumed || (await readWithRetries(access, () => this.checkIdentity(signal))))
        yield* changes;
    } finally {
      this.identityIsDue = true;
    }
  }

  #objects(kind: ObjectKind, signal: AbortSignal, onAttempt?: () => void): Watchable<Item> {
    const { state, records, cache, access, names } = this.#parts;
    const namespace = names?.length === 1 ? names[0] : undefined;
    const setListed = (listed: true | { failure: string }): void => {
      onAttempt?.();
      if (records.listed(kind) === true) return;
      records.kinds.set(kind, listed);
      state.sweep(records);
    };
    return {
      list: async () => {
        const objects = objectsOf(this.adapter as ClusterAdapter);
        const list = (): ReturnType<typeof objects.listObjects> =>
          objects.listObjects(kind, { signal, namespace });
        const { cursor, items } = await readWithRetries({ ...access, signal }, list).catch(
          (error: unknown) => {
            // A right that was taken away is like one that was never given: the member is fine.
            if (!signal.aborted && isForbidden(error)) records.kinds.delete(kind);
            throw error;
          },
        );
        await this.#takeIn(kind, items, signal);
        setListed(true);
        this.#report(kind, undefined);
        return cursor;
      },
      watch: (cursor, watchSignal) =>
        this.adapter?.watchObjects?.(kind, cursor, { signal: watchSignal }),
      changed: (change) =>
        change.type !== "bookmark" && cache.onEvent(change.item, change.type === "delete"),
      failed: (error) => {
        // A kind that was never listed fails just the copies that need it.
        const wasListed = records.listed(kind) === true;
        setListed({
          failure: `Its ${kind} objects could not be listed: ${asSentence(error.message)}`,
        });
        this.#report(kind, wasListed ? error : undefined);
      },
    };
  }

  async #takeIn(
    collection: Collection,
    items: readonly Item[],
    signal: AbortSignal,
  ): Promise<void> {
    const { records, cache, yielder } = this.#parts;
    records.listsUnderWay++;
    try {
      await yielder.each(cache.replace(collection, items), signal);
      signal.throwIfAborted();
    } finally {
      records.listsUnderWay--;
    }
  }

  #dropUnusedKinds(): void {
    const { state, records } = this.#parts;
    const isUsed = (kind: ObjectKind): boolean =>
      state.placer.baselineKinds.has(kind) || records.recordsKind(kind);
    for (const kind of this.#kinds.keys()) if (!isUsed(kind)) this.#dropKind(kind);
  }

  #dropKind(kind: ObjectKind): void {
    this.#kinds.get(kind)?.end();
    this.#kinds.delete(kind);
    this.#failures.delete(kind);
    this.#parts.records.kinds.delete(kind);
  }

  #report(collection: Collection, error: ClusterError | undefined): void {
    const { state, records, onChange } = this.#parts;
    if (error) this.#failures.set(collection, error);
    else this.#failures.delete(collection);
    if (collection === "Namespace" && !error) state.setRead(records);
    state.setFailure(records, this.failure && asSentence(this.failure.message));
    onChange();
  }
}

/** Credentials that are not accepted at all are the whole member's trouble. */
function isForbidden(error: unknown): boolean {
  return error instanceof HttpError
    ? error.code === 403
    : ClusterError.from(error).kind === "denied";
}

async function once(collection: Watchable<Item>, signal: AbortSignal): Promise<void> {
  try {
    await collection.list();
  } catch (error) {
    if (!signal.aborted) collection.failed(ClusterError.from(error));
  }
}
