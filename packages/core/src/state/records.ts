/** All that is kept of one copy. */

import { LRUCache } from "lru-cache";
import { ourMarks, recordsPolicy, type Marks } from "../lifecycle/marks.ts";
import type { Reason } from "../lifecycle/reasons.ts";
import type { Notes, Situation } from "../lifecycle/situation.ts";
import type { Step } from "../lifecycle/step.ts";
import type { ObjectKind } from "../model.ts";
import type { Observed, ObservedObject, Ref } from "../observed.ts";
import { PooledText, unpack, type TextPool } from "./text-pool.ts";

export const NO_NOTES: Notes = Object.freeze({});

const NO_ITEMS: readonly never[] = [];

/** A namespace, or an object in one, as its cluster last showed it. */
export class ItemRecord<Item extends Ref = Ref> {
  /** Undefined while it does not exist. */
  uid: string | undefined;
  version = "";
  notes = NO_NOTES;
  content: Item | PooledText | undefined;

  get hasNotes(): boolean {
    return this.notes !== NO_NOTES;
  }

  /** It does not exist, and there is nothing to remember of it. */
  get isEmpty(): boolean {
    return this.uid === undefined && this.notes === NO_NOTES;
  }

  /** Sets these notes; undefined removes one. */
  note(changes: Notes): void {
    const notes: Record<string, unknown> = {};
    let isEmpty = true;
    for (const source of [this.notes, changes] as Record<string, unknown>[]) {
      for (const key in source) {
        if (source[key] === undefined || (source !== changes && key in changes)) continue;
        notes[key] = source[key];
        isEmpty = false;
      }
    }
    this.notes = isEmpty ? NO_NOTES : notes;
  }

  clearNotes(): void {
    this.notes = NO_NOTES;
  }

  /** Whether this is the very version that we have. */
  has(item: Ref | undefined): boolean {
    return this.uid === item?.uid && (!item || this.version === item.version);
  }

  get(names: readonly string[]): Item | undefined {
    const { content, uid, version } = this;
    if (!(content instanceof PooledText)) return content;
    return Object.assign(unpack(content, names) as Item, { uid, version });
  }

  set(item: Item | undefined, pool: TextPool): void {
    if (this.content instanceof PooledText) pool.release(this.content);
    this.content = item;
    this.uid = item?.uid;
    this.version = item?.version ?? "";
  }

  pack(pool: TextPool, names: readonly string[]): void {
    const { content } = this;
    if (!content || content instanceof PooledText) return;
    this.content = pool.pack({ ...content, uid: "", version: "" }, names);
  }
}

export class ObjectRecord extends ItemRecord<ObservedObject> {
  readonly kind: ObjectKind;
  readonly name: string;
  /** The UID of its copy when it was packed, which its marks most likely hold. */
  packedWith = "";

  constructor(kind: ObjectKind, name: string) {
    super();
    this.kind = kind;
    this.name = name;
  }
}

/** Where a copy is, by its last step. Copies in the same state share one. */
export interface CopyStatus {
  readonly reason: Reason;
  readonly isWanted: boolean;
  /** The policies that want it or, if it is not wanted, that placed it. */
  readonly policies: readonly string[];
  /** Whether the run acts on it. Other copies are evidence only. */
  readonly isInScope: boolean;
}

/** What decisions on other copies need to know of a copy's marks. Copies alike share one. */
export interface MarksSummary {
  readonly isOurs: boolean;
  /** A policy placed it, under whatever owner. */
  readonly recordsPolicy: boolean;
  readonly isAutoPropagated: boolean;
  readonly member?: string;
  readonly tainted?: true;
  readonly kinds?: readonly ObjectKind[];
  readonly changedAt?: number;
  readonly expiresAt?: number;
}

export class CopyRecord extends ItemRecord<Observed> {
  /** Undefined where it has no marks that matter. */
  summary: MarksSummary | undefined;
  /** Undefined until it has been decided, and where it is none of our business. */
  status: CopyStatus | undefined;
  /** It has been ready since its desired state last changed, so what differs now is drift. */
  wasReady = false;
  /** Undefined without baselines. */
  objects: ObjectRecord[] | undefined;

  /** Itself and its objects, as far as they have notes. */
  itemsWithNotes(): readonly ItemRecord[] {
    if (!this.hasNotes && !this.objects) return NO_ITEMS;
    return [this, ...(this.objects ?? NO_ITEMS)].filter(({ hasNotes }) => hasNotes);
  }

  object(kind: ObjectKind, name: string): ObjectRecord | undefined {
    return this.objects?.find((object) => object.kind === kind && object.name === name);
  }
}

const summaries = new LRUCache<string, MarksSummary>({ max: 4096 });

export function summarize(observed: Observed, marks: Marks | undefined): MarksSummary | undefined {
  const isPlaced = recordsPolicy(observed);
  if (!marks && !isPlaced) return undefined;
  // A clone's marks tell of another cluster.
  const copy = marks?.isClone ? undefined : marks?.copy;
  const summary: MarksSummary = {
    isOurs: marks !== undefined,
    recordsPolicy: isPlaced,
    isAutoPropagated: marks !== undefined && !marks.isClone && !isPlaced,
    member: copy?.member,
    tainted: copy?.tainted,
    kinds: copy?.kinds,
    changedAt: copy?.rollout?.changedAt,
    expiresAt: copy?.expiresAt,
  };
  const key = Object.values(summary).join("\n");
  const known = summaries.get(key);
  if (!known) summaries.set(key, summary);
  return known ?? summary;
}

const statuses = new WeakMap<readonly string[], CopyStatus[]>();

export function statusAfter(
  { wanted, ownership }: Situation,
  step: Step,
  isInScope: boolean,
): CopyStatus {
  const { reason } = step;
  const isWanted = wanted !== undefined && !step.unwanted;
  const policies = isWanted
    ? wanted.terms.policies
    : (ourMarks(ownership)?.state.policies ?? NO_ITEMS);
  const known = statuses.get(policies) ?? NO_ITEMS;
  const shared = known.find(
    (it) => it.reason === reason && it.isWanted === isWanted && it.isInScope === isInScope,
  );
  if (shared) return shared;
  const status = { reason, isWanted, policies, isInScope };
  statuses.set(policies, [...known, status]);
  return status;
}
