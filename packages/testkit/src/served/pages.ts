import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { expired } from "../simulated/refusals.ts";

/** A whole list at one version. */
export interface Snapshot {
  readonly version: string;
  readonly items: readonly object[];
}

const MAX_UNFINISHED_LISTS = 1000;

/** Hands lists out a page at a time, each page from the state that the first one saw. */
export class Pages {
  readonly #unfinished = new LRUCache<string, Snapshot & { from: number }>({
    max: MAX_UNFINISHED_LISTS,
  });

  /** The page that the query's `limit` and `continue` ask for. */
  page(query: URLSearchParams, take: () => Snapshot): { metadata: object; items: object[] } {
    const token = query.get("continue");
    const snapshot = token ? this.#unfinished.get(token) : { ...take(), from: 0 };
    if (!snapshot) throw expired("that of the continue token");
    const { version, items, from } = snapshot;
    const limit = Number(query.get("limit"));
    const to = limit > 0 ? from + limit : Infinity;
    const next = to < items.length ? randomUUID() : undefined;
    if (next) this.#unfinished.set(next, { version, items, from: to });
    return { metadata: { resourceVersion: version, continue: next }, items: items.slice(from, to) };
  }
}
