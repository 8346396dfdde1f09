/** What the hub's collections last held, kept where it outlives both the CRDs and this process. */

import { createHash } from "node:crypto";
import * as z from "zod/mini";
import type { Memory } from "../engine/source.ts";
import { resourceName, type Collection } from "./catalog.ts";

/** The memory is sent with every renewal of a Lease. The collections share this much for names. */
const MAX_NAME_BYTES = 40_000;

// Every release reads and writes this format, on one Lease.
const recordSchema = z.object({
  /** Of the CRD and the namespace whose deletion would empty the collection. */
  uids: z.array(z.string()),
  count: z.number(),
  /** Of the objects; where they are too many to keep, their digest. */
  names: z.union([z.array(z.string()), z.string()]),
});
const historySchema = z.record(z.string(), recordSchema);

/** What a collection held when it was last accepted as inputs. */
export type CollectionRecord = z.infer<typeof recordSchema>;

export function digestOf(names: Iterable<string>): string {
  return createHash("sha256")
    .update([...names].sort().join())
    .digest("base64url");
}

/** One record for each collection, stored in a source's memory. */
export class CollectionHistory {
  /** The memory held something else, which the next `set` replaces. */
  readonly wasUnreadable: boolean = false;
  readonly #memory: Memory;
  readonly #maxBytes: number;
  readonly #records: Record<string, CollectionRecord> = {};

  constructor(memory: Memory, collections: readonly Collection[]) {
    this.#memory = memory;
    this.#maxBytes = MAX_NAME_BYTES / collections.length;
    try {
      this.#records = historySchema.parse(JSON.parse(memory.text ?? "{}"));
    } catch {
      this.wasUnreadable = true;
    }
  }

  get(collection: Collection): CollectionRecord | undefined {
    return this.#records[idOf(collection)];
  }

  set(collection: Collection, record: CollectionRecord & { names: string[] }): void {
    const fits = JSON.stringify(record.names).length <= this.#maxBytes;
    const names = fits ? record.names : digestOf(record.names);
    this.#records[idOf(collection)] = { ...record, names };
    this.#memory.text = JSON.stringify(this.#records);
  }
}

function idOf(collection: Collection): string {
  return [collection.namespace, resourceName(collection)].filter(Boolean).join("/");
}
