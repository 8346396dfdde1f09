import { statusOf, type ClusterRecords, type FleetState, type ItemRecord } from "#core";
import type { ObjectId, ObjectKind, Observed, ObservedObject } from "namespread";
import type { Clock } from "../clock.ts";

/** A namespace or, with `object`, one object in it. */
export interface ItemKey {
  readonly namespace: string;
  readonly object?: ObjectId;
}

export type Item = Observed | ObservedObject;

/** What one list and watch covers: the namespaces, or the objects of one kind. */
export type Collection = ObjectKind | "Namespace";

/**
 * Keeps one cluster's records fresh. Lists and watches lag behind the answers to our own requests,
 * and versions cannot be ordered, so where the two disagree a read decides.
 */
export class ClusterCache {
  readonly #state: FleetState;
  readonly #records: ClusterRecords;
  readonly #clock: Clock;
  /** A cluster that is not watched is listed only while nothing is sent, so nothing can lag. */
  readonly #isWatched: boolean;
  /** For each copy with a request in flight: the last event of each item, to take in afterwards. */
  readonly #deferred = new Map<string, Map<string, () => void> | undefined>();
  readonly #listCounts = new Map<Collection, number>();

  constructor(state: FleetState, records: ClusterRecords, clock: Clock, isWatched: boolean) {
    this.#state = state;
    this.#records = records;
    this.#clock = clock;
    this.#isWatched = isWatched;
  }

  recordOf({ namespace, object }: ItemKey): ItemRecord {
    return object ? this.#records.getOrAddObject(object) : this.#records.getOrAdd(namespace);
  }

  /** Takes in a whole list, one item for each step of the iteration. */
  *replace(collection: Collection, items: readonly Item[]): Iterable<void> {
    const isFirst =
      collection === "Namespace"
        ? !this.#records.isRead
        : this.#records.listed(collection) !== true;
    const lists = this.#listCounts.get(collection) ?? 0;
    const take = (key: ItemKey, item: Item | undefined): void => {
      if (isFirst) return this.#store(key, item);
      this.#afterRequest(key, () => this.#relisted(key, item, lists));
    };
    const unlisted = new Map([...this.#keysOf(collection)].map((key) => [idOf(key), key]));
    for (const item of items) {
      const key = this.#keyOf(item);
      unlisted.delete(idOf(key));
      yield take(key, item);
    }
    for (const key of unlisted.values()) yield take(key, undefined);
    this.#listCounts.set(collection, lists + 1);
  }

  /** A watch shows this version or, with `isDeleted`, that this very UID has ended. */
  onEvent(item: Item, isDeleted: boolean): void {
    const key = this.#keyOf(item);
    this.#afterRequest(key, () => this.#compare(key, item, isDeleted));
  }

  /** The answer to our own request, which is never older than what we had. */
  onAnswer(key: ItemKey, item: Item | undefined): void {
    const record = this.recordOf(key);
    const { watchedVersion, answeredAtListCount } = record.notes;
    const isWatchCurrent =
      !this.#isWatched || (item !== undefined && item.version === watchedVersion);
    const lists = this.#listCounts.get(key.object?.kind ?? "Namespace");
    if (record.uid !== undefined) this.#doubtCopyIfNew(key, item);
    const ahead = item && record.has(item) ? answeredAtListCount : lists;
    this.#store(key, item);
    this.#state.trackingPresence(this.#records, key.namespace, () =>
      record.note({
        needsRead: undefined,
        watchedVersion: undefined,
        unconfirmed: undefined,
        answeredAtListCount: isWatchCurrent ? undefined : ahead,
        knownAbsent: key.object ? !item || undefined : record.notes.knownAbsent,
      }),
    );
  }

  /** Events about the copy wait until `endRequest`, or one could overtake the answer. */
  beginRequest(namespace: string): void {
    this.#deferred.set(namespace, undefined);
  }

  endRequest(namespace: string): void {
    const events = this.#deferred.get(namespace);
    this.#deferred.delete(namespace);
    for (const takeIn of events?.values() ?? []) takeIn();
  }

  /** A refused member is sent no read, so only its lists and watches can end the refusal. */
  get #cannotRead(): boolean {
    return this.#records.refusal !== undefined;
  }

  #relisted(key: ItemKey, item: Item | undefined, lists: number): void {
    const record = this.recordOf(key);
    // This list began after the last one had ended, so it is newer than any answer before that.
    if ((record.notes.answeredAtListCount ?? lists) < lists)
      record.note({ answeredAtListCount: undefined });
    if (!this.#isWatched) {
      if (!record.has(item)) this.#store(key, item);
    } else if (item) {
      this.#compare(key, item, false);
      if (!record.hasNotes) return;
    } else if (record.uid !== undefined) {
      // The list may be older than the answer to our own last request.
      const mustRead =
        record.notes.answeredAtListCount !== undefined ||
        (!key.object && this.#records.get(key.namespace)?.status);
      this.#noteChange(key, record, mustRead ? "now" : "before-write", undefined);
      if (!mustRead || this.#cannotRead) this.#store(key, undefined);
    }
    this.#state.decide(this.#records, key.namespace);
  }

  #compare(key: ItemKey, item: Item, isDeleted: boolean): void {
    const record = this.recordOf(key);
    if (isDeleted ? record.uid === undefined : record.has(item)) {
      if (!isDeleted && record.hasNotes) record.note({ answeredAtListCount: undefined });
      // Deciding drops the record that was made just to find this out.
      if (record.isEmpty) this.#state.decide(this.#records, key.namespace);
      return;
    }
    if (!isDeleted) this.#doubtCopyIfNew(key, item);
    // With two UIDs we cannot tell which is newer. A delete event is always final for its UID.
    const isAmbiguous =
      (record.uid ?? item.uid) !== item.uid ||
      (!isDeleted && record.notes.answeredAtListCount !== undefined);
    this.#noteChange(key, record, isAmbiguous ? "now" : "before-write", item.version);
    if (!isAmbiguous || this.#cannotRead) this.#store(key, isDeleted ? undefined : item);
    this.#state.decide(this.#records, key.namespace, true);
  }

  /** An object with a new UID may have been restored with its namespace, and so not be ours. */
  #doubtCopyIfNew(key: ItemKey, item: Item | undefined): void {
    if (!key.object || !item || item.uid === this.recordOf(key).uid) return;
    this.recordOf({ namespace: key.namespace }).note({ needsRead: "now" });
  }

  #noteChange(
    key: ItemKey,
    record: ItemRecord,
    needsRead: "now" | "before-write",
    watchedVersion: string | undefined,
  ): void {
    const { status, summary } = this.#records.get(key.namespace) ?? {};
    const { notes } = record;
    const wasSettled =
      key.object !== undefined || (status && statusOf(status.reason) !== "pending");
    const isDrift = summary?.isOurs && status?.isWanted && status.reason !== "frozen" && wasSettled;
    record.note({
      needsRead: notes.needsRead === "now" ? "now" : needsRead,
      watchedVersion,
      driftedAt: notes.driftedAt ?? (isDrift ? this.#clock.now() : undefined),
      // A refusal may not hold for the new version, and taking access away must not wait for it.
      failure: key.object ? undefined : notes.failure,
    });
  }

  #store({ namespace, object }: ItemKey, item: Item | undefined): void {
    const records = this.#records;
    if (object) return records.setObject(object, item as ObservedObject | undefined);
    const record = records.getOrAdd(namespace);
    if (record.uid !== undefined && record.uid !== item?.uid) {
      const vanished = (!item && record.summary?.isOurs) || undefined;
      record.note({
        vanished,
        unwantedSince: undefined,
        contents: undefined,
        knownAbsent: undefined,
      });
      records.clearObjects(namespace);
    }
    this.#state.observe(records, namespace, item as Observed | undefined);
  }

  #afterRequest(key: ItemKey, takeIn: () => void): void {
    if (!this.#deferred.has(key.namespace)) return takeIn();
    const events = this.#deferred.get(key.namespace) ?? new Map<string, () => void>();
    const { id } = this.#records;
    // By then the member may have turned out to be another cluster.
    events.set(idOf(key), () => this.#records.id === id && takeIn());
    this.#deferred.set(key.namespace, events);
  }

  #keyOf(item: Item): ItemKey {
    // All clusters share the one string of a declared name.
    const shared = (name: string): string => this.#state.desired.get(name)?.name ?? name;
    if (!("kind" in item)) return { namespace: shared(item.name) };
    const namespace = shared(item.namespace);
    return { namespace, object: { kind: item.kind, namespace, name: item.name } };
  }

  /** The items of which a list's silence says something. */
  *#keysOf(collection: Collection): Iterable<ItemKey> {
    for (const namespace of this.#records.names()) {
      const record = this.#records.get(namespace);
      if (collection === "Namespace" && (record?.uid !== undefined || record?.hasNotes))
        yield { namespace };
      for (const { kind, name } of record?.objects ?? []) {
        if (kind === collection) yield { namespace, object: { kind, namespace, name } };
      }
    }
  }
}

function idOf({ namespace, object }: ItemKey): string {
  return object ? `${namespace}/${object.kind}/${object.name}` : namespace;
}
