/** A first-in, first-out set. A fresh iterator for each item would rescan the deleted ones. */
export class FifoSet<Item> extends Set<Item> {
  #cursor: Iterator<Item, undefined> | undefined;

  shift(): Item | undefined {
    if (this.size === 0) return undefined;
    const item = (this.#cursor ??= this.values()).next().value as Item;
    this.delete(item);
    if (this.size === 0) this.#cursor = undefined;
    return item;
  }
}
