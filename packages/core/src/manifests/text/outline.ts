import { EVENT_ID, getScalarValue, SCALAR_STYLE, type Event } from "js-yaml";
import type { Path } from "../problem.ts";
import { VALUE_SIZE } from "./limits.ts";

/** The shape of parsed documents: where their fields are, and what their aliases stand for. */
export class Outline {
  /** Infinite if an alias is inside its own anchor. */
  readonly aliasedSize: number;
  readonly #source: string;
  readonly #events: readonly Event[];
  /** For each node, the index of the event after it. */
  readonly #ends: Uint32Array;
  /** The index of each document's root. */
  readonly #roots: number[] = [];
  readonly #children = new Map<number, ReadonlyMap<PropertyKey, number>>();

  constructor(source: string, events: readonly Event[]) {
    this.#source = source;
    this.#events = events;
    this.#ends = new Uint32Array(events.length);
    this.aliasedSize = this.#measure();
  }

  get documents(): number {
    return this.#roots.length;
  }

  /** Makes every key text, in place: the key `010` or `1.20` would otherwise become a number. */
  quoteKeys(): void {
    for (const [index, { type }] of this.#events.entries()) {
      if (type !== EVENT_ID.MAPPING) continue;
      for (let node = index + 1; !this.#closes(node); node = this.#after(this.#after(node))) {
        const key = this.#events[node];
        if (key?.type !== EVENT_ID.SCALAR || key.style !== SCALAR_STYLE.PLAIN || !key.fast)
          continue;
        if (!this.#source.startsWith("<<", key.valueStart)) key.style = SCALAR_STYLE.SINGLE_QUOTED;
      }
    }
  }

  /** Where a field's key or a list's item begins, or else the nearest one around it. */
  offsetOf(document: number, path: Path): number {
    let node = this.#roots[document] ?? 0;
    let offset = this.#startOf(node) ?? 0;
    for (const step of path) {
      const child = this.#childrenOf(node).get(step);
      if (child === undefined) break;
      offset = this.#startOf(child) ?? offset;
      node = this.#events[node]?.type === EVENT_ID.MAPPING ? this.#after(child) : child;
    }
    return offset;
  }

  /** Whether the root has a key twice, as it does where `---` is missing between two objects. */
  repeatsRootKey(document: number): boolean {
    const root = this.#roots[document] ?? 0;
    let nodes = 0;
    for (let node = root + 1; !this.#closes(node); node = this.#after(node)) nodes++;
    return nodes > 2 * this.#childrenOf(root).size;
  }

  #measure(): number {
    const anchors = new Map<string, number>();
    const open: { index: number; anchor: string; sizeBefore: number }[] = [];
    let size = 0;
    let aliased = 0;
    for (const [index, event] of this.#events.entries()) {
      this.#ends[index] = index + 1;
      if (event.type === EVENT_ID.DOCUMENT) {
        this.#roots.push(index + 1);
        continue;
      }
      if (event.type === EVENT_ID.POP) {
        const node = open.pop();
        if (node) this.#ends[node.index] = index + 1;
        if (node?.anchor) anchors.set(node.anchor, size - node.sizeBefore);
        continue;
      }
      const anchor = this.#source.slice(event.anchorStart, event.anchorEnd);
      if (event.type === EVENT_ID.ALIAS) {
        const added = anchors.get(anchor) ?? 0;
        if (added === Infinity) return added;
        aliased += added;
        size += added;
      } else if (event.type === EVENT_ID.SCALAR) {
        const added = Math.max(VALUE_SIZE, event.valueEnd - event.valueStart);
        if (anchor) anchors.set(anchor, added);
        size += added;
      } else {
        if (anchor) anchors.set(anchor, Infinity);
        open.push({ index, anchor, sizeBefore: size });
        size += VALUE_SIZE;
      }
    }
    return aliased;
  }

  /** The items of a sequence by index, or the keys of a mapping by their text. */
  #childrenOf(parent: number): ReadonlyMap<PropertyKey, number> {
    const known = this.#children.get(parent);
    if (known) return known;
    const children = new Map<PropertyKey, number>();
    const type = this.#events[parent]?.type;
    if (type !== EVENT_ID.SEQUENCE && type !== EVENT_ID.MAPPING) return children;
    for (let node = parent + 1; !this.#closes(node); node = this.#after(node)) {
      const event = this.#events[node];
      if (type === EVENT_ID.SEQUENCE) {
        children.set(children.size, node);
      } else {
        if (event?.type === EVENT_ID.SCALAR)
          children.set(getScalarValue(this.#source, event), node);
        node = this.#after(node);
      }
    }
    this.#children.set(parent, children);
    return children;
  }

  #startOf(node: number): number | undefined {
    const event = this.#events[node];
    if (event?.type === EVENT_ID.ALIAS) return event.anchorStart;
    if (event?.type === EVENT_ID.SCALAR) return event.valueStart < 0 ? undefined : event.valueStart;
    return event && "start" in event ? event.start : undefined;
  }

  #after(node: number): number {
    return this.#ends[node] ?? this.#events.length;
  }

  #closes(node: number): boolean {
    return (this.#events[node]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;
  }
}
