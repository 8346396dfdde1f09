import { InputError } from "../diagnostics.ts";
import type { Inputs } from "../model.ts";
import { entriesOf, keysOf } from "./entry.ts";
import type { InputObject, InputsLike, ObjectKey } from "./inputs-like.ts";
import { ObjectStore, type InputChange } from "./store/object-store.ts";
import { errorsOf } from "./store/set-aside.ts";
import { contentsOf, toInputs, wholeSetOf, type Provenance } from "./store/snapshot.ts";

/** Inputs that change one object at a time. They are valid as a whole or not at all. */
export class InputSet {
  #objects = new ObjectStore();
  #provenance: Provenance = { notices: [], hubId: undefined };

  /** Goes on from what `loadInputs`, `parseInputs`, `readInputs` or `snapshot` returned. */
  static from(inputs: Inputs): InputSet {
    const set = new InputSet();
    set.#objects = new ObjectStore([], {}, contentsOf(inputs).rules);
    set.replace(inputs);
    return set;
  }

  /**
   * Adds an object, or replaces the one of its group, kind, namespace and name. It never throws:
   * an invalid object is remembered with its errors until it is replaced or deleted.
   */
  put(object: InputObject): void {
    for (const entry of entriesOf(object)) this.#objects.set(entry.key, entry);
  }

  /** Replaces the whole set, so that the next `drain` holds only what really differs. */
  replace(inputs: InputsLike): void {
    const { entries, checkouts, notices, hubId = this.#provenance.hubId } = wholeSetOf(inputs);
    for (const key of this.#objects.entries.keys()) {
      if (!entries.has(key)) this.#objects.set(key, undefined);
    }
    for (const [key, entry] of entries) this.#objects.set(key, entry);
    this.#objects.useCheckouts(checkouts);
    this.#provenance = { notices, hubId };
  }

  /** Removes an object, if it is there. */
  delete(object: ObjectKey): void {
    for (const key of keysOf(object)) this.#objects.set(key, undefined);
  }

  /** The whole set. Throws an `InputError` while anything in it is invalid. */
  snapshot(): Inputs {
    this.#requireValid();
    return toInputs(this.#objects.contents(), this.#provenance);
  }

  /**
   * What changed since the last drain; at first, everything. While anything is invalid it throws
   * an `InputError`, and keeps the changes for the next call.
   */
  drain(): InputChange {
    this.#requireValid();
    return this.#objects.drain();
  }

  #requireValid(): void {
    const { setAside } = this.#objects;
    if (setAside.length > 0) throw new InputError(errorsOf(setAside));
  }
}
