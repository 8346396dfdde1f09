import type { ObjectId, ObjectKind } from "namespread";
import type { Listing, ObjectListing } from "namespread/adapters";
import type { State } from "./oracle/marks.ts";
import { MANAGED, type ObjectState } from "./oracle/objects.ts";
import { keyOf, type Id, type StateOf, type Truth } from "./truth.ts";

interface Shown {
  readonly namespace: string;
  /** The engine has no excuse for acting on a version older than this. */
  known: number;
  /** The newest version in a list or a watch, which the engine may want to confirm first. */
  heard: number;
  /** The newest answer to a request of its own, which counts from the next instant. */
  answer?: { readonly version: number; readonly at: number };
}

/** What one engine has been shown of one cluster through one member, and so what it may believe. */
export class Knowledge {
  readonly cluster: string;
  /** When its first list arrived. */
  readAt: number | undefined;
  listFailed = false;
  /** The namespaces and objects whose last request failed. */
  readonly troubled = new Set<string>();
  /** The write that met a conflict or a timeout, for each that has not been read since. */
  readonly uncertain = new Map<string, string>();
  /** When the last contents check of each namespace began, if it found nothing. */
  readonly foundEmptyAt = new Map<string, number>();
  /** When it learnt what came of its last create or adoption: Infinity until it has. */
  readonly placingUntil = new Map<string, number>();
  /** The objects that a dry run has shown could be created. */
  readonly tried = new Set<string>();
  readonly #truth: Truth;
  readonly #shown = new Map<string, Shown>();

  constructor(cluster: string, truth: Truth) {
    this.cluster = cluster;
    this.#truth = truth;
  }

  /** It may not have taken in its first list yet. */
  get mayBeUnread(): boolean {
    return (this.readAt ?? Infinity) >= this.#now;
  }

  listed({ items, cursor }: Listing): void {
    for (const name of this.#truth.names) {
      this.heard(name, items.find((item) => item.name === name)?.version ?? cursor);
    }
    if (this.readAt === undefined) this.catchUp([]);
    this.readAt ??= this.#now;
  }

  listedObjects(kind: ObjectKind, { items, cursor }: ObjectListing, namespace?: string): void {
    for (const [key, id] of this.#truth.objectIds) {
      if (id.kind !== kind || id.namespace !== (namespace ?? id.namespace)) continue;
      const isFirst = this.#shownOf(id).heard === 0;
      const version = items.find((item) => keyOf(item) === key)?.version ?? cursor;
      this.heard(id, version);
      if (isFirst) this.answered(id, Number(version));
    }
  }

  heard(id: Id, version: string): void {
    const shown = this.#shownOf(id);
    shown.heard = Math.max(shown.heard, Number(version));
  }

  answered(id: Id, version: number): void {
    this.#shownOf(id).answer = { version, at: this.#now };
  }

  /** The engine has nothing queued, so it has taken in all that it heard. */
  catchUp(exceptIn: readonly string[]): void {
    for (const [key, shown] of this.#shown) {
      if (this.troubled.has(key) || exceptIn.includes(shown.namespace)) continue;
      shown.known = Math.max(shown.known, shown.heard);
    }
  }

  /** The states that it may take a copy to be in. */
  copies(name: string): State[] {
    if (this.readAt === undefined) return [undefined];
    const states = this.#statesOf(name);
    return this.mayBeUnread && this.listFailed ? [undefined, ...states] : states;
  }

  /** Lists and watches do not show an object without our label. */
  objects(id: ObjectId): ObjectState[] {
    const states = this.#statesOf(id);
    return states.some((state) => state && !state.labels[MANAGED])
      ? [undefined, ...states]
      : states;
  }

  /** It has learnt whether the copy is there. */
  placed(name: string): void {
    if (this.placingUntil.get(name) === Infinity) this.placingUntil.set(name, this.#now);
  }

  get #now(): number {
    return this.#truth.fleet.clock.now();
  }

  #statesOf<Of extends Id>(id: Of): StateOf<Of>[] {
    return this.#truth.since(this.cluster, id, this.#shownOf(id).known).map(({ state }) => state);
  }

  #shownOf(id: Id): Shown {
    const key = keyOf(id);
    let shown = this.#shown.get(key);
    if (!shown) {
      const namespace = typeof id === "string" ? id : id.namespace;
      this.#shown.set(key, (shown = { namespace, known: 0, heard: 0 }));
    }
    if (shown.answer && shown.answer.at < this.#now) {
      shown.known = Math.max(shown.known, shown.answer.version);
    }
    return shown;
  }
}
