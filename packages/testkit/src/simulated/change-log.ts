import type { Ref } from "namespread";
import type { Change } from "namespread/adapters";
import { expired } from "./refusals.ts";

/** A change, with the item as it was before, for watches that select by label. */
export type LoggedChange<Item> = Change<Item> & { readonly before?: Item };

/** Numbers the changes of one kind, and keeps the latest for watches to resume from. */
export class ChangeLog<Item extends Ref> {
  readonly #ring: LoggedChange<Item>[] = [];
  readonly #capacity: number;
  readonly #start: number;
  readonly #listeners = new Set<(change: LoggedChange<Item>) => void>();
  #count = 0;

  /** The first change gets the version after `start`. */
  constructor(capacity: number, start = 0) {
    this.#capacity = capacity;
    this.#start = start;
  }

  get cursor(): string {
    return String(this.#start + this.#count);
  }

  get nextVersion(): string {
    return String(this.#start + this.#count + 1);
  }

  /** `item` must have `nextVersion`. */
  append(type: "put" | "delete", item: Item, before?: Item): void {
    const cursor = item.version;
    const change = before ? { type, item, cursor, before } : { type, item, cursor };
    if (this.#capacity > 0) this.#ring[this.#count % this.#capacity] = change;
    this.#count++;
    for (const listener of this.#listeners) listener(change);
  }

  since(cursor: string): LoggedChange<Item>[] {
    const from = Number(cursor) - this.#start;
    const missed = this.#count - from;
    if (!(Number.isInteger(missed) && missed >= 0 && missed <= this.#ring.length)) {
      throw expired(cursor);
    }
    return Array.from({ length: missed }, (_, step) => this.#ring[(from + step) % this.#capacity]!);
  }

  /** Returns how to stop. */
  subscribe(listener: (change: LoggedChange<Item>) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

/** A change as a watch with a selector shows it: an item that stops matching is deleted. */
export function selectChange<Item extends Ref>(
  change: LoggedChange<Item>,
  selects: (item: Item) => boolean,
): LoggedChange<Item> | undefined {
  if (change.type === "bookmark") return change;
  const { type, item, cursor, before } = change;
  const matched = before !== undefined && selects(before);
  if (selects(item)) return matched ? change : { type, item, cursor };
  return matched ? { type: "delete", item: { ...before, version: cursor }, cursor } : undefined;
}
