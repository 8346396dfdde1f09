import type { SourceContext } from "../engine/source.ts";
import { Waiters } from "../queue/waiters.ts";
import { Scope } from "../queue/scope.ts";
import { CollectionCache, type CacheHandler } from "./cache.ts";
import type { Collection } from "./catalog.ts";
import type { Hub } from "./hub.ts";
import { merged, sameObjects, type ObjectChange, type Objects } from "./objects.ts";
import {
  memberSecrets,
  referencesOf,
  type Collections,
  type MemberSecrets,
  type References,
} from "./references.ts";

export interface ReferenceHandler {
  /** A watch event for an object that the committed rules include. */
  onIncluded(change: ObjectChange): void;
  /** Something changed that only the next `read` and `commit` bring. */
  onStale(): void;
}

/** Watches what the rules refer to, for as long as they do. */
export class ReferenceWatches {
  readonly #context: SourceContext;
  readonly #secrets: CacheSet;
  readonly #included: CacheSet;
  #latest: { readonly rules: Objects; readonly references: References } | undefined;
  /** The included collections that the sink has, and whose events go straight to it. */
  readonly #committed = new Set<string>();
  #problems: MemberSecrets["problems"] = new Map();
  #mustResend = false;

  constructor(hub: Hub, context: SourceContext, handler: ReferenceHandler) {
    this.#context = context;
    const onStale = (): void => handler.onStale();
    this.#secrets = new CacheSet(hub, context, onStale, onStale);
    const onIncluded = (id: string, change: ObjectChange, listDate?: number): void => {
      if (!this.#committed.has(id)) return;
      if (listDate === undefined) return handler.onIncluded(change);
      // A new list may be that of another cluster, so it waits for the checks that the rules get.
      this.#mustResend = true;
      onStale();
    };
    this.#included = new CacheSet(hub, context, onIncluded, onStale);
  }

  /** Waits until all that these rules refer to has been read. Throws where included objects cannot be. */
  async read(rules: Objects): Promise<void> {
    if (!this.#latest || !sameObjects(rules, this.#latest.rules)) {
      this.#latest = { rules, references: referencesOf(rules) };
    }
    const { secrets, included } = this.#latest.references;
    this.#secrets.keepOnly((id) => secrets.has(id));
    this.#included.keepOnly((id) => included.has(id) || this.#committed.has(id));
    const [, caches] = await Promise.all([
      this.#secrets.sync(secrets),
      this.#included.sync(included),
    ]);
    const failure = caches.find((cache) => cache.failure)?.failure;
    if (failure) throw failure;
  }

  /** What goes to the sink with the rules of the last `read`. `included` is left out if it has them. */
  commit(): { readonly secrets: MemberSecrets; readonly included?: Objects } {
    const { references } = this.#latest!;
    const secrets = memberSecrets(references, (id) => {
      const { objects, failure } = this.#secrets.get(id) ?? {};
      // Credentials that were read once outlast a failure to read them again.
      return objects ?? failure;
    });
    this.#warnOfNew(secrets.problems);

    const ids = [...references.included.keys()];
    const isSame =
      ids.length === this.#committed.size && ids.every((id) => this.#committed.has(id));
    if (isSame && !this.#mustResend) return { secrets };
    this.#mustResend = false;
    this.#committed.clear();
    for (const id of ids) this.#committed.add(id);
    this.#included.keepOnly((id) => this.#committed.has(id));
    return {
      secrets,
      included: merged(ids.flatMap((id) => this.#included.get(id)?.objects ?? [])),
    };
  }

  async done(): Promise<void> {
    await Promise.all([this.#secrets.done(), this.#included.done()]);
  }

  #warnOfNew(problems: MemberSecrets["problems"]): void {
    for (const [cluster, cause] of problems) {
      if (this.#problems.get(cluster) === cause) continue;
      this.#context.logger.warn("A cluster's Secret is unusable", { cluster, cause });
    }
    this.#problems = problems;
  }
}

type OnChange = (id: string, ...args: Parameters<CacheHandler["onChange"]>) => void;

/** Caches that come and go. */
class CacheSet {
  readonly #hub: Hub;
  readonly #context: SourceContext;
  readonly #onChange: OnChange;
  readonly #onFailureChange: () => void;
  readonly #caches = new Map<string, { cache: CollectionCache; scope: Scope }>();
  readonly #waiters = new Waiters();

  constructor(hub: Hub, context: SourceContext, onChange: OnChange, onFailureChange: () => void) {
    this.#hub = hub;
    this.#context = context;
    this.#onChange = onChange;
    this.#onFailureChange = onFailureChange;
  }

  get(id: string): CollectionCache | undefined {
    return this.#caches.get(id)?.cache;
  }

  /** Starts those that are new, and waits until each first list has succeeded or failed. */
  async sync(collections: Collections): Promise<CollectionCache[]> {
    const caches = [...collections].map(([id, each]) => this.get(id) ?? this.#start(id, each));
    await this.#waiters.until(
      () => caches.every(({ hasResult }) => hasResult),
      this.#context.signal,
    );
    return caches;
  }

  keepOnly(isWanted: (id: string) => boolean): void {
    for (const [id, { scope }] of this.#caches) {
      if (isWanted(id)) continue;
      scope.end();
      this.#caches.delete(id);
    }
  }

  async done(): Promise<void> {
    await Promise.all([...this.#caches.values()].map(({ cache }) => cache.done));
  }

  #start(id: string, collection: Collection): CollectionCache {
    const scope = new Scope(this.#context.signal);
    let lastFailure: string | undefined;
    const handler: CacheHandler = {
      // A list that was under way when the cache was dropped still reports.
      onChange: (...args) => {
        if (!scope.signal.aborted) this.#onChange(id, ...args);
      },
      onSync: () => {
        if (cache.failure?.message !== lastFailure) this.#onFailureChange();
        lastFailure = cache.failure?.message;
        this.#waiters.check();
      },
    };
    const options = { ...this.#context, signal: scope.signal };
    const cache: CollectionCache = new CollectionCache(this.#hub, collection, handler, options);
    this.#caches.set(id, { cache, scope });
    return cache;
  }
}
