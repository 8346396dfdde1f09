import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Metadata, Observed, ObservedObject } from "namespread";
import {
  ClusterError,
  type CallOptions,
  type Change,
  type ClusterAdapter,
  type FailureKind,
} from "namespread/adapters";

/** Promises of the contract, and how to check each. */
export type Checks = Readonly<Record<string, (subject: Subject) => Promise<void>>>;

type ItemChange<Item> = Exclude<Change<Item>, { type: "bookmark" }>;

export type Changes<Item> = AsyncGenerator<ItemChange<Item>, never>;

export const next = async <Item>(changes: Changes<Item>): Promise<ItemChange<Item>> =>
  (await changes.next()).value;

export const NO_METADATA: Metadata = { labels: {}, annotations: {} };

const POLL_MS = 50;

export const labelled = (labels: Metadata["labels"]): Metadata => ({ labels, annotations: {} });

export const keyed = (keys: Metadata["labels"]): Metadata => ({ labels: keys, annotations: keys });

/** The adapter under test, with namespaces of its own, so that the cluster need not be empty. */
export class Subject {
  readonly adapter: ClusterAdapter;
  /** Aborts when the check is over, or out of time. */
  readonly signal: AbortSignal;
  readonly #names: string[] = [];

  constructor(adapter: ClusterAdapter, signal: AbortSignal) {
    this.adapter = adapter;
    this.signal = signal;
  }

  freshName(): string {
    const name = `contract-${randomBytes(6).toString("hex")}`;
    this.#names.push(name);
    return name;
  }

  create(metadata = NO_METADATA): Promise<Observed> {
    return this.adapter.create(this.freshName(), metadata);
  }

  /** Deletes a namespace, and waits until it is gone. */
  async erase(namespace: Observed): Promise<void> {
    await this.adapter.delete(namespace);
    while (await this.adapter.get(namespace.name)) await this.pause();
  }

  /** The changes that `selects` accepts. A watch may end at any time, so it is resumed. */
  async *follow<Item>(
    watch: (cursor: string, options: CallOptions) => AsyncIterable<Change<Item>>,
    cursor: string,
    selects: (item: Item) => boolean,
  ): Changes<Item> {
    for (;;) {
      for await (const change of watch(cursor, { signal: this.signal })) {
        cursor = change.cursor;
        if (change.type !== "bookmark" && selects(change.item)) yield change;
      }
      await this.pause();
    }
  }

  pause(): Promise<void> {
    return setTimeout(POLL_MS, undefined, { signal: this.signal });
  }

  async assertUnchanged(namespace: Observed): Promise<void> {
    const now = await this.adapter.get(namespace.name);
    assert.deepEqual(now && comparable(now), comparable(namespace));
  }

  /** Begins to delete what the check made. A failure here would hide the check's own. */
  async cleanUp(): Promise<void> {
    await Promise.allSettled(
      this.#names.map(async (name) => {
        const left = await this.adapter.get(name);
        if (left && !left.terminating) await this.adapter.delete(left);
      }),
    );
  }
}

/** The fields of the contract, as plain data: an adapter may add its own, or use classes. */
export function comparable({
  name,
  uid,
  version,
  labels,
  annotations,
  terminating,
}: Observed | ObservedObject): object {
  const metadata = { labels: { ...labels }, annotations: { ...annotations } };
  return { name, uid, version, ...metadata, terminating: Boolean(terminating) };
}

export async function assertFails(
  expected: FailureKind | readonly FailureKind[],
  call: Promise<unknown>,
): Promise<void> {
  const kinds = [expected].flat();
  const kind = kinds.join('" or "');
  const error = await call.then(
    () => assert.fail(`Expected a ClusterError of the kind "${kind}", but the call succeeded`),
    (thrown: unknown) => thrown,
  );
  assert.ok(error instanceof ClusterError, `Expected a ClusterError, but got ${String(error)}`);
  assert.ok(
    kinds.includes(error.kind),
    `Expected the kind "${kind}", but got "${error.kind}": ${error.message}`,
  );
}

export async function assertOneWins(
  writes: readonly Promise<unknown>[],
  losing: readonly FailureKind[] = ["conflict"],
): Promise<void> {
  const results = await Promise.allSettled(writes);
  const lost = writes.filter((_, index) => results[index]?.status === "rejected");
  assert.equal(writes.length - lost.length, 1, `${writes.length - lost.length} writes succeeded`);
  for (const loser of lost) await assertFails(losing, loser);
}

/** Makes each call with a signal that has already aborted. */
export async function assertAborts(
  calls: Readonly<Record<string, (options: CallOptions) => Promise<unknown>>>,
): Promise<void> {
  const signal = AbortSignal.abort(new Error("called off"));
  const isReason = (error: unknown): boolean => error === signal.reason;
  for (const [method, call] of Object.entries(calls)) {
    const message = `${method} must reject with the signal's reason`;
    await assert.rejects(() => call({ signal }), isReason, message);
  }
}
