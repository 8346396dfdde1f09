import { isDeepStrictEqual } from "node:util";
import { configure } from "#core";
import { sleep, timeOf } from "../clock.ts";
import { ClusterError } from "../contract.ts";
import type { SourceContext } from "../engine/source.ts";
import type { ClusterStatus, EngineStatus } from "../engine/status.ts";
import { pathSegment } from "../kubernetes/client.ts";
import type { CollectionCache, StoredStatus } from "./cache.ts";
import { pathOf, type Collection } from "./catalog.ts";
import { summarizeCopies } from "./copy-summaries.ts";
import { isForbidden, type Hub } from "./hub.ts";
import { nameOf, type HubObject, type ServedObject } from "./objects.ts";
import { ReadinessReport, whileIncomplete, type CopyFacts } from "./readiness.ts";
import { forOldCrds, mergePatch, statusFor, type ObjectStatus, type Readiness } from "./status.ts";
import type { HubSync } from "./sync.ts";

const ROUND_MS = 1000;
const AFTER_FAILURE_MS = 10_000;
/** While no count changes, the copies are walked only this often. */
const FACTS_LAST_MS = 10_000;

type Assess = (object: HubObject) => Readiness | undefined;

/** Our last write of one object's status. */
interface LastWrite {
  readonly sent: ObjectStatus;
  /** What the server made of it. A CRD drops the fields that it does not know. */
  readonly stored: unknown;
  /** The version at which we took the status from another owner, if we ever did. */
  readonly takenAt: string | undefined;
}

/** Keeps the status of our objects on the hub, in rounds that are a second apart. */
export class StatusWriter {
  readonly #hub: Hub;
  readonly #sync: HubSync;
  readonly #context: SourceContext;
  readonly #isOursToWrite: (object: HubObject) => boolean;
  /** Known only with the first inputs, where those name it. */
  #owner = "";
  /** By UID. */
  readonly #lastWrites = new Map<string, LastWrite>();
  readonly #otherOwners = new Set<string>();
  /** By kind, when to try again after the hub has refused its status. */
  readonly #retryAt = new Map<string, number>();
  #facts: (CopyFacts & { readonly counts: string; readonly until: number }) | undefined;

  constructor(hub: Hub, sync: HubSync, context: SourceContext) {
    this.#hub = hub;
    this.#sync = sync;
    this.#context = context;
    const { only = {} } = context.engine;
    const { actsOnCluster } = configure({ only });
    // An engine that counts only a part of an object's copies would contradict the other parts.
    this.#isOursToWrite = ({ kind, metadata: { name } }) => {
      if (only.namespaces || (kind === "OwnerSettings" && name !== this.#owner)) return false;
      return kind === "MemberCluster" ? actsOnCluster(name) : !only.clusters;
    };
  }

  /** Until the context's signal aborts. */
  async run(): Promise<void> {
    const { clock, signal } = this.#context;
    let lastCause: string | undefined;
    while (!signal.aborted) {
      const cause = await this.#round().catch((error: unknown) => ClusterError.from(error).message);
      if (cause && cause !== lastCause && !signal.aborted) this.#warn(cause);
      lastCause = cause;
      await sleep(clock, cause ? AFTER_FAILURE_MS : ROUND_MS, signal).catch(() => {});
    }
  }

  async #round(): Promise<undefined> {
    const { engine, clock } = this.#context;
    const { failure, sent, rules: caches } = this.#sync;
    // Taken in one tick with the engine's status, so that the counts are those of these generations.
    const { rules, isComplete } = sent;
    const hubAnswers =
      failure instanceof ClusterError ? failure.kind === "denied" : failure !== undefined;
    const mayWrite = (): boolean => sent.isComplete === isComplete && engine.mayWrite();
    if (!(isComplete || hubAnswers) || !mayWrite()) return;
    const status = engine.status();
    this.#owner = status.owner;
    const assess = await this.#assess(status, failure);
    const hasOldCrds = caches.some(isNewKindAndAbsent);
    this.#forgetDeleted(caches);
    for (const { collection, statuses, objects } of caches) {
      if (hasOldCrds && collection.kind === "NamespaceOverlay") continue;
      for (const [key, stored] of statuses) {
        if (clock.now() < (this.#retryAt.get(collection.kind) ?? -Infinity)) break;
        const object = (isComplete ? rules : objects)?.get(key);
        if (object?.metadata.uid !== stored.uid || !this.#isOursToWrite(object)) continue;
        const readiness = assess(object);
        const next =
          readiness && this.#next(object, stored, hasOldCrds ? forOldCrds(readiness) : readiness);
        if (!next) continue;
        if (!mayWrite()) return;
        await this.#write(collection, object, stored, next);
      }
    }
  }

  /** The status to write, if any. */
  #next(object: HubObject, stored: StoredStatus, readiness: Readiness): ObjectStatus | undefined {
    const current = stored.status as ObjectStatus | undefined;
    if (this.#leavesToOtherOwner(object, current?.owner, stored.version)) return undefined;
    const now = timeOf(this.#context.clock).wall;
    const next = {
      owner: this.#owner,
      ...statusFor(readiness, object.metadata.generation, current, now),
    };
    const last = this.#lastWrites.get(stored.uid);
    const isRepeat = isDeepStrictEqual([next, current], [last?.sent, last?.stored]);
    return isRepeat || isDeepStrictEqual(next, current) ? undefined : next;
  }

  /** Another owner's status is replaced once, since that owner may be gone. If not, it keeps it. */
  #leavesToOtherOwner(object: HubObject, owner: string | undefined, version: string): boolean {
    const takenAt = this.#lastWrites.get(object.metadata.uid)?.takenAt;
    if (!owner || owner === this.#owner || takenAt === undefined) return false;
    // The same version means only that the watch has yet to bring our write.
    if (takenAt !== version && !this.#otherOwners.has(owner)) {
      this.#otherOwners.add(owner);
      const fields = { hub: this.#hub.name, owner, object: nameOf(object) };
      this.#context.logger.warn("Another owner writes status on this hub, and keeps it", fields);
    }
    return true;
  }

  async #write(
    collection: Collection,
    { apiVersion, metadata }: HubObject,
    { uid, version, status }: StoredStatus,
    sent: ObjectStatus,
  ): Promise<void> {
    const { client, signal } = this.#hub;
    const path = `${pathOf(collection, apiVersion)}/${pathSegment(metadata.name)}/status`;
    const body = { metadata: { resourceVersion: version }, status: mergePatch(status, sent) };
    const query = { fieldManager: "namespread" };
    try {
      const written = await client.request<ServedObject>({
        method: "PATCH",
        path,
        query,
        body,
        signal,
      });
      const { owner = this.#owner } = (status ?? {}) as ObjectStatus;
      const takenAt = owner === this.#owner ? this.#lastWrites.get(uid)?.takenAt : version;
      this.#lastWrites.set(uid, { sent, stored: written.status, takenAt });
    } catch (error) {
      const { kind, message } = ClusterError.from(error);
      // An object that has changed is assessed again in the next round.
      if (kind === "conflict" || kind === "not-found") return;
      if (kind !== "invalid" && !isForbidden(error)) throw error;
      if (!this.#retryAt.has(collection.kind)) this.#warn(message);
      this.#retryAt.set(collection.kind, this.#context.clock.now() + AFTER_FAILURE_MS);
    }
  }

  async #assess(status: EngineStatus, failure = status.inputError): Promise<Assess> {
    if (failure) return () => whileIncomplete(failure);
    if (!status.counted) return () => undefined;
    const { secretProblems } = this.#sync;
    const report = new ReadinessReport(status, await this.#copyFacts(status), secretProblems);
    return (object) => report.of(object);
  }

  async #copyFacts(status: EngineStatus): Promise<CopyFacts> {
    const { clusters, policies } = status;
    const { clock, engine } = this.#context;
    const now = clock.now();
    const counts = JSON.stringify([clusters, policies]);
    if (counts === this.#facts?.counts && now < this.#facts.until) return this.#facts;
    const disconnected = new Map<string, ClusterStatus>();
    // One with no ready copy makes no policy look readier than it is.
    for (const each of clusters.filter((it) => it.state !== "connected" && it.copies.ready > 0)) {
      for (const policy of engine.policiesOn(each.cluster)) disconnected.set(policy, each);
    }
    const summaries = await summarizeCopies(this.#context, status);
    this.#facts = { counts, until: now + FACTS_LAST_MS, summaries, disconnected };
    return this.#facts;
  }

  #forgetDeleted(caches: readonly CollectionCache[]): void {
    const uids = new Set(
      caches.flatMap(({ statuses }) => [...statuses.values()].map(({ uid }) => uid)),
    );
    for (const uid of this.#lastWrites.keys()) if (!uids.has(uid)) this.#lastWrites.delete(uid);
  }

  #warn(cause: string): void {
    this.#context.logger.warn("A status could not be written", { hub: this.#hub.name, cause });
  }
}

/** The CRDs are installed together, so the others are then those of 0.1.0, whose overlays have no status. */
function isNewKindAndAbsent({ collection, objects }: CollectionCache): boolean {
  return collection.needsDiscovery === true && !objects;
}
