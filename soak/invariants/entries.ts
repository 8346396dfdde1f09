import type { ObjectPatch, ObservedObject } from "namespread";
import { entriesOf, ourObjectMark } from "../oracle/objects.ts";
import type { Truth } from "../truth.ts";
import { ByVersion } from "./by-version.ts";

/** Which entries of a ConfigMap or Secret our writes have set. */
export class EntryLog extends ByVersion<readonly string[]> {
  readonly #truth: Truth;

  constructor(truth: Truth) {
    super();
    this.#truth = truth;
  }

  sending(sent: ObjectPatch): void {
    const entries = entriesOf(sent.body);
    this.#truth.whenLands(sent.labels, (_before, after) => {
      if (!after) return;
      const keys = new Set([...(this.get(after) ?? []), ...Object.keys(entries)]);
      this.set(
        after,
        [...keys].filter((key) => entries[key] !== null),
      );
    });
  }

  /** The entries that other writers put there. */
  theirs(object: ObservedObject): string[] {
    return Object.keys(entriesOf(object.body)).filter((key) => !this.get(object)?.includes(key));
  }

  /** We created it for this copy, and it holds nobody else's data. */
  isOnlyOurs(object: ObservedObject, copyUid: string): boolean {
    const isCreated = this.#truth.created.has(object.uid);
    const isMarked = ourObjectMark(object, copyUid)?.origin === "created";
    return isCreated && isMarked && this.theirs(object).length === 0;
  }
}
