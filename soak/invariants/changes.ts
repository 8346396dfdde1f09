import { labelOf, type Desired } from "../oracle/desired.ts";
import { keysOf } from "../oracle/marks.ts";
import type { Listed } from "../samples.ts";
import { describeKeys } from "./keys.ts";

interface Delivered {
  /** Each object that it was to have, with the one that we last wrote, if we did. */
  readonly objects: Map<string, Listed | undefined>;
  /** For each desired state, when the last write that brought it was sent. */
  readonly changedAt: Map<string, number>;
}

/** What each copy, by its UID, has been given so far. It tells a change from a repair. */
export class ChangeLog {
  readonly #copies = new Map<string, Delivered>();

  objectsOf(uid: string): Delivered["objects"] {
    return this.#of(uid).objects;
  }

  /** From now on, to create one of these objects is no change. With `only`, any other is one. */
  expect(uid: string, { objects }: Desired, only: boolean): void {
    const known = this.objectsOf(uid);
    const others = [...known.keys()].filter((label) => !objects.map(labelOf).includes(label));
    for (const label of only ? others : []) known.delete(label);
    for (const label of objects.map(labelOf)) known.set(label, known.get(label));
  }

  changed(uid: string, desired: Desired, sentAt: number): void {
    this.#of(uid).changedAt.set(textOf(desired), sentAt);
  }

  changedAt(uid: string, desired: Desired): number {
    return this.#of(uid).changedAt.get(textOf(desired)) ?? -Infinity;
  }

  inherit(originalUid: string, restoredUid: string): void {
    this.#copies.set(restoredUid, structuredClone(this.#of(originalUid)));
  }

  #of(uid: string): Delivered {
    const delivered = this.#copies.get(uid) ?? { objects: new Map(), changedAt: new Map() };
    this.#copies.set(uid, delivered);
    return delivered;
  }
}

/** A Secret is no part of a rollout. */
function textOf(desired: Desired): string {
  const objects = desired.objects.filter(({ kind }) => kind !== "Secret");
  return [describeKeys(keysOf(desired)), ...objects.map((it) => JSON.stringify(it)).sort()].join();
}
