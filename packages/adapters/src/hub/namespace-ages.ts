/** `kubectl apply -k` sends namespaces before policies, so a new one is not auto-propagated at once. */

import { sleep, type Clock } from "../clock.ts";
import type { HubObject, HubState, ObjectChange } from "./objects.ts";

const TOO_NEW_MS = 10_000;
/** The precision of Kubernetes' timestamps and of the `Date` header. */
const SECOND_MS = 1000;

/** For how much longer a namespace is too new, if it was listed at `date` by the hub's clock. */
export function tooNewForMs(namespace: HubObject, date: number): number {
  const leftMs = createdAt(namespace) + SECOND_MS + TOO_NEW_MS - date;
  return Number.isNaN(leftMs) ? TOO_NEW_MS : Math.min(Math.max(leftMs, 0), TOO_NEW_MS);
}

function createdAt({ metadata }: HubObject): number {
  return Date.parse(metadata.creationTimestamp ?? "");
}

/** One namespace, from its creation to its deletion. */
export interface NamespaceAge {
  readonly name: string;
  readonly uid: string;
  readonly createdSinceStart: boolean;
  tooNew: boolean;
}

/** Knows which namespaces of a watched hub are new. */
export class NamespaceAges {
  readonly #clock: Clock;
  readonly #signal: AbortSignal;
  readonly #onDue: () => void;
  readonly #byName = new Map<string, NamespaceAge>();
  /** By the second in which their wait ends, so that a burst shares one timer and one read. */
  readonly #waiting = new Map<number, NamespaceAge[]>();
  readonly #due = new Set<NamespaceAge>();
  /** By the hub's clock. */
  #firstListDate: number | undefined;
  #hasListed = false;

  constructor({ clock, signal }: { clock: Clock; signal: AbortSignal }, onDue: () => void) {
    this.#clock = clock;
    this.#signal = signal;
    this.#onDue = onDue;
  }

  observe({ object, deleted }: ObjectChange, listDate: number | undefined): void {
    const { name, uid } = object.metadata;
    if (deleted) return void this.#byName.delete(name);
    if (this.#byName.get(name)?.uid === uid) return;
    const firstListDate = (this.#firstListDate ??= listDate ?? Infinity);
    const waitMs = this.#hasListed ? TOO_NEW_MS : tooNewForMs(object, firstListDate);
    // One that comes back with a restore of etcd is new to us, but may have copies already.
    const createdSinceStart = this.#hasListed && createdAt(object) >= firstListDate;
    const age = { name, uid, createdSinceStart, tooNew: waitMs > 0 };
    this.#byName.set(name, age);
    if (age.tooNew) this.#wait(age, waitMs);
  }

  /** Call it once all that a list showed has been observed. */
  endList(): void {
    this.#hasListed = this.#firstListDate !== undefined;
  }

  /** Those whose wait has ended. Read the rules after this call, and then `release` them. */
  due(): NamespaceAge[] {
    return [...this.#due];
  }

  release(age: NamespaceAge): void {
    age.tooNew = false;
    this.#due.delete(age);
  }

  /** The namespace as the sink gets it. */
  withState({ hubState: _old, ...namespace }: HubObject): HubObject {
    const age = this.#byName.get(namespace.metadata.name);
    const hubState: HubState =
      age?.uid === namespace.metadata.uid
        ? {
            ...(age.tooNew && { tooNew: true }),
            ...(age.createdSinceStart && { createdSinceStart: true }),
          }
        : { tooNew: true };
    return { ...namespace, hubState };
  }

  #wait(age: NamespaceAge, waitMs: number): void {
    const now = this.#clock.now();
    const dueAt = Math.ceil((now + waitMs) / SECOND_MS) * SECOND_MS;
    const sharing = this.#waiting.get(dueAt);
    if (sharing) return void sharing.push(age);
    const ages = [age];
    this.#waiting.set(dueAt, ages);
    const end = (): void => {
      this.#waiting.delete(dueAt);
      for (const each of ages) this.#due.add(each);
      this.#onDue();
    };
    sleep(this.#clock, dueAt - now, this.#signal).then(end, () => {});
  }
}
