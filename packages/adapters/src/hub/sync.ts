import { sleep } from "../clock.ts";
import type { InputSink, Memory, SourceContext } from "../engine/source.ts";
import { Waiters } from "../queue/waiters.ts";
import { backoffMs, type Backoff } from "../queue/backoff.ts";
import { CollectionCache, type CacheHandler } from "./cache.ts";
import { NAMESPACES, type Collection } from "./catalog.ts";
import { DeletedBaselines } from "./deleted-baselines.ts";
import { CollectionHistory } from "./history.ts";
import type { Hub } from "./hub.ts";
import { NamespaceAges, type NamespaceAge } from "./namespace-ages.ts";
import {
  clusterIdOf,
  findNamespace,
  merged,
  sameObjects,
  type ObjectChange,
  type Objects,
} from "./objects.ts";
import { ReferenceWatches } from "./reference-watches.ts";
import { RestoreGuard } from "./restore-guard.ts";
import { SentInputs } from "./sent-inputs.ts";

/** Rules act once they have not changed for this long, so that one `kubectl apply` acts as one. */
const DEBOUNCE_MS = 250;
/** Rules that keep changing act this often. */
const MAX_DEBOUNCE_MS = 5000;
const RETRY: Backoff = { firstMs: 200, maxMs: 5000 };

/** The cluster that was first found at the hub's address. */
export interface HubIdentity {
  id?: string;
}

interface SyncContext extends SourceContext {
  readonly memory: Memory;
  readonly identity: HubIdentity;
}

/**
 * Sends a hub's changes to the sink in a safe order. Each watch lags by its own amount, so a new
 * namespace or a changed rule is sent only with rules that were read after its event, and rules
 * only with the objects that they include. An edit of an included object goes straight through.
 * So does an edit of a known namespace, unless a change of rules is known to be ahead of it.
 */
export class HubSync {
  readonly sent: SentInputs;
  readonly rules: readonly CollectionCache[];
  /** Why a member has no credentials, by its name. */
  secretProblems: ReadonlyMap<string, string> = new Map();
  /** Why the inputs are no longer or not yet complete, once there is a cause. */
  failure: Error | undefined;
  readonly #hub: Hub;
  readonly #context: SyncContext;
  readonly #namespaces: CollectionCache;
  readonly #ages: NamespaceAges;
  readonly #guards: readonly RestoreGuard[];
  readonly #deletedBaselines: DeletedBaselines;
  readonly #references: ReferenceWatches;
  readonly #waiters = new Waiters();
  /** By name, the changes of namespaces that wait for the next read of the rules. */
  readonly #pending = new Map<string, ObjectChange>();
  /** When the rules first and last changed. Present until the change is sent. */
  #debounce: { readonly first: number; readonly last: number } | undefined;
  #needsSync = false;

  constructor(hub: Hub, rules: readonly Collection[], sink: InputSink, context: SyncContext) {
    this.#hub = hub;
    this.#context = context;
    const requestSync = (): void => this.#requestSync();
    const cache = (of: Collection, onChange: CacheHandler["onChange"]): CollectionCache =>
      new CollectionCache(hub, of, { onChange, onSync: () => this.#onCacheSync() }, context);
    this.#namespaces = cache(NAMESPACES, (change, date) => this.#onNamespace(change, date));
    this.rules = rules.map((collection) => cache(collection, () => this.#onRule()));
    this.sent = new SentInputs(sink, (name) => this.#isTerminating(name));
    this.#ages = new NamespaceAges(context, requestSync);
    this.#deletedBaselines = new DeletedBaselines(context, requestSync);
    this.#references = new ReferenceWatches(hub, context, {
      onIncluded: (change) => this.sent.updateIncluded(change),
      onStale: requestSync,
    });
    const history = new CollectionHistory(context.memory, rules);
    if (history.wasUnreadable) {
      context.logger.warn("What an earlier leader knew of the hub is unreadable, and is replaced");
    }
    this.#guards = rules.map((collection) => new RestoreGuard(hub, collection, history));
  }

  /** Until the context's signal aborts. */
  async run(): Promise<void> {
    const { clock, signal } = this.#context;
    const isReady = (): boolean =>
      this.#needsSync && this.#caches.every(({ hasResult, failure }) => hasResult && !failure);
    let failures = 0;
    while (!signal.aborted) {
      let pauseMs: number;
      try {
        await this.#waiters.until(isReady, signal);
        while (this.#debounceLeftMs() > 0) await sleep(clock, this.#debounceLeftMs(), signal);
        const startedAt = clock.now();
        await this.#sync();
        failures = 0;
        // In a burst of new namespaces, the hub is asked for its rules half of the time at most.
        pauseMs = clock.now() - startedAt;
      } catch (error) {
        if (signal.aborted) break;
        this.#fail(error);
        pauseMs = backoffMs(clock, ++failures, RETRY);
      }
      await sleep(clock, Math.min(pauseMs, RETRY.maxMs), signal).catch(() => {});
    }
    await Promise.all([...this.#caches.map(({ done }) => done), this.#references.done()]);
  }

  /** The UID of one of the hub's namespaces. */
  namespaceUid(name: string): string | undefined {
    return this.sent.namespace(name)?.metadata.uid;
  }

  get #caches(): CollectionCache[] {
    return [this.#namespaces, ...this.rules];
  }

  /** Also once it is gone, until the sink has heard so. */
  #isTerminating(name: string): boolean {
    const current = findNamespace(this.#namespaces.objects, name);
    if (current) return current.metadata.deletionTimestamp !== undefined;
    return this.sent.namespace(name) !== undefined;
  }

  #onNamespace(change: ObjectChange, listDate: number | undefined): void {
    this.#ages.observe(change, listDate);
    const { name, uid } = change.object.metadata;
    const isKnown = this.namespaceUid(name) === uid && !this.#pending.has(name);
    const isSameHub = clusterIdOf(this.#namespaces.objects) === this.#context.identity.id;
    if (isKnown && isSameHub && this.sent.isComplete && !this.#debounce) {
      return this.#sendNamespace(change);
    }
    this.#pending.set(name, change);
    this.#requestSync();
  }

  #onRule(): void {
    const now = this.#context.clock.now();
    this.#debounce = { first: this.#debounce?.first ?? now, last: now };
    this.#requestSync();
  }

  #onCacheSync(): void {
    this.#ages.endList();
    const failure = this.#caches.find((cache) => cache.failure)?.failure;
    if (failure) this.#fail(failure);
    this.#requestSync();
  }

  #requestSync(): void {
    this.#needsSync = true;
    this.#waiters.check();
  }

  #fail(error: unknown): void {
    this.#needsSync = true;
    // Time without complete inputs does not count towards the longest debounce.
    this.#debounce &&= { ...this.#debounce, first: this.#context.clock.now() };
    this.failure = this.#hub.failure(error);
    this.sent.markIncomplete(this.failure);
  }

  #debounceLeftMs(): number {
    if (!this.#debounce) return 0;
    const { first, last } = this.#debounce;
    return Math.min(last + DEBOUNCE_MS, first + MAX_DEBOUNCE_MS) - this.#context.clock.now();
  }

  async #sync(): Promise<void> {
    this.#needsSync = false;
    const debounce = this.#debounce;
    const isOverdue = debounce && this.#context.clock.now() >= debounce.first + MAX_DEBOUNCE_MS;
    // Taken before the rules are read, so that those are the newer.
    const changes = new Map(this.#pending);
    const oldEnough = this.#ages.due();
    this.#requireSameHub();

    const parts = await this.#readRules();
    const matchesCaches = this.rules.every(({ objects = new Map() }, index) =>
      sameObjects(objects, parts[index] as Objects),
    );
    if (!isOverdue && (!matchesCaches || debounce !== this.#debounce)) return this.#onRule();
    const rules = this.#deletedBaselines.addTo(merged(parts));
    await this.#references.read(rules);
    if (this.#caches.some(({ failure }) => failure)) return;

    this.#send(rules, changes, oldEnough);
    const hasChangedAgain = debounce !== this.#debounce;
    this.#debounce = undefined;
    if (hasChangedAgain) this.#onRule();
  }

  #readRules(): Promise<Objects[]> {
    return Promise.all(
      this.#guards.map(async (guard, index) => {
        const { collection, objects } = this.rules[index] as CollectionCache;
        if (collection.bulky) return guard.check(objects && new Map(objects));
        return guard.check((await this.#hub.list(collection))?.objects);
      }),
    );
  }

  #requireSameHub(): void {
    const hubId = this.#hub.identity(this.#namespaces.objects);
    if (hubId === (this.#context.identity.id ??= hubId)) return;
    const predicate = `is another cluster than before. Restart namespread once it holds all of the inputs.`;
    throw this.#hub.refusal("hub-replaced", predicate);
  }

  /** In one tick, so that it all acts together. */
  #send(
    rules: Objects,
    changes: ReadonlyMap<string, ObjectChange>,
    oldEnough: readonly NamespaceAge[],
  ): void {
    for (const [name, change] of changes) {
      if (this.#pending.get(name) === change) this.#pending.delete(name);
      this.#sendNamespace(change);
    }
    for (const age of oldEnough) {
      this.#ages.release(age);
      const object = this.sent.namespace(age.name);
      if (object?.metadata.uid === age.uid) this.#sendNamespace({ object, deleted: false });
    }
    const { secrets, included } = this.#references.commit();
    this.secretProblems = secrets.problems;
    this.sent.replaceRules(merged([rules, secrets.objects]));
    if (included) this.sent.replaceIncluded(included);
    this.failure = undefined;
    this.sent.markComplete(this.#context.identity.id);
  }

  #sendNamespace({ object, deleted }: ObjectChange): void {
    this.sent.updateNamespace({ object: this.#ages.withState(object), deleted });
  }
}
