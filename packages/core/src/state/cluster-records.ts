import { ourMarks, ownership } from "../lifecycle/marks.ts";
import { isTrouble, statusOf } from "../lifecycle/reasons.ts";
import type { ClusterFacts, ObjectState } from "../lifecycle/situation.ts";
import type { Unusable } from "../members.ts";
import type { Member, ObjectKind } from "../model.ts";
import type { ObjectId, Observed, ObservedObject } from "../observed.ts";
import {
  CopyRecord,
  ObjectRecord,
  summarize,
  type CopyStatus,
  type MarksSummary,
} from "./records.ts";
import { StatusCounts } from "./status-counts.ts";
import type { TextPool } from "./text-pool.ts";

const NO_OBJECTS: readonly never[] = [];

/** What one member holds, as far as it has been read: one record for each copy. */
export class ClusterRecords implements ClusterFacts {
  readonly name: string;
  member: Member;
  id: string | undefined;
  isHub = false;
  /** A whole list of its namespaces has been taken in, at some time. */
  isRead = false;
  /** Lists that are being taken in. */
  listsUnderWay = 0;
  /** Why its last read failed. What is known of it may then be out of date. */
  failure: string | undefined;
  /** Why it may not be written although it can be read. */
  refusal: Unusable | undefined;
  /** This process has seen a MemberCluster give it taints, and none take them off. */
  wasDeclaredWithTaints = false;
  /** The member was valid at some time, so drift on it can be repaired under a freeze. */
  wasValid = false;
  /** The number of copies that are ours. */
  owned = 0;
  readonly counts = new StatusCounts();
  /** The copies that are neither ready nor on their way there. */
  readonly troubled = new Set<string>();
  /** The kinds of object that have been listed, or why they could not be. */
  readonly kinds = new Map<ObjectKind, true | { readonly failure: string }>();
  readonly #records = new Map<string, CopyRecord>();
  /** How many copies have each summary. */
  readonly #summaries = new Map<MarksSummary, number>();
  /** How many copies record each member. */
  readonly #recordedMembers = new Map<string, number>();
  #taintedCopies = 0;
  readonly #owner: string;
  readonly #pool: TextPool;

  constructor(member: Member, owner: string, pool: TextPool) {
    this.name = member.name;
    this.member = member;
    this.#owner = owner;
    this.#pool = pool;
  }

  get unusable(): Unusable | undefined {
    if (this.refusal || this.isRead || this.failure === undefined) return this.refusal;
    return { reason: "cluster-unread", detail: this.failure };
  }

  /** Its first read has neither finished nor failed. */
  get isReading(): boolean {
    return !this.isRead && !this.unusable;
  }

  get hadTaints(): boolean {
    return this.wasDeclaredWithTaints || this.#taintedCopies > 0;
  }

  /** The member that most of our copies here record, if more than half agree. */
  get recordedMember(): string | undefined {
    let total = 0;
    for (const count of this.#recordedMembers.values()) total += count;
    for (const [member, count] of this.#recordedMembers) if (count > total / 2) return member;
    return undefined;
  }

  listed(kind: ObjectKind): boolean | { readonly failure: string } {
    return this.kinds.get(kind) ?? false;
  }

  /** Whether the marks of any copy here list this kind. */
  recordsKind(kind: ObjectKind): boolean {
    return [...this.#summaries.keys()].some(({ kinds }) => kinds?.includes(kind));
  }

  names(): IterableIterator<string> {
    return this.#records.keys();
  }

  get(name: string): CopyRecord | undefined {
    return this.#records.get(name);
  }

  getOrAdd(name: string): CopyRecord {
    let record = this.#records.get(name);
    if (!record) this.#records.set(name, (record = new CopyRecord()));
    return record;
  }

  getOrAddObject({ kind, namespace, name }: ObjectId): ObjectRecord {
    const copy = this.getOrAdd(namespace);
    const known = copy.object(kind, name);
    if (known) return known;
    const record = new ObjectRecord(kind, name);
    // Not `push`, which would leave room for sixteen more.
    copy.objects = copy.objects?.concat(record) ?? [record];
    return record;
  }

  /** Whether a copy of ours is here, or may be by now: a pick that forgot it would add another. */
  holds(name: string): boolean {
    const record = this.#records.get(name);
    const action = record?.notes.unconfirmed?.action;
    return record?.summary?.isOurs === true || action === "create" || action === "adopt";
  }

  observed(name: string): Observed | undefined {
    return this.#records.get(name)?.get(this.#namesIn(name));
  }

  objectsIn(namespace: string): readonly ObjectState[] {
    return (
      this.#records.get(namespace)?.objects?.map((record) => {
        const { kind, name, notes, packedWith } = record;
        return { kind, name, notes, observed: record.get([packedWith, namespace]) };
      }) ?? NO_OBJECTS
    );
  }

  /** Call through `FleetState.observe`, which tells the rest of the fleet. */
  set(name: string, observed: Observed | undefined): void {
    const record = this.getOrAdd(name);
    const marks = observed && ourMarks(ownership(observed, this.#owner, this.id));
    this.#count(record.summary, -1);
    record.set(observed, this.#pool);
    record.summary = observed && summarize(observed, marks);
    this.#count(record.summary, 1);
  }

  /** Returns the status that the copy had. */
  setStatus(name: string, status: CopyStatus | undefined): CopyStatus | undefined {
    const record = this.getOrAdd(name);
    const before = record.status;
    if (status === before) return before;
    record.status = status;
    this.counts.move(before, status);
    const kind = status?.isInScope && statusOf(status.reason);
    if (kind && (kind === "kept" || isTrouble(kind))) this.troubled.add(name);
    else if (this.troubled.size > 0) this.troubled.delete(name);
    return before;
  }

  setObject(id: ObjectId, observed: ObservedObject | undefined): void {
    this.getOrAddObject(id).set(observed, this.#pool);
  }

  clearObjects(name: string): void {
    const record = this.getOrAdd(name);
    for (const object of record.objects ?? NO_OBJECTS) object.set(undefined, this.#pool);
    record.objects = undefined;
  }

  /** For a copy with no work left: packs what it holds, and drops what says nothing. */
  compact(name: string): void {
    const record = this.#records.get(name);
    if (!record) return;
    record.pack(this.#pool, this.#namesIn(name));
    for (const object of record.objects ?? NO_OBJECTS) {
      if (object.content && "uid" in object.content) object.packedWith = record.uid ?? "";
      object.pack(this.#pool, [object.packedWith, name]);
    }
    if (record.objects?.some(({ isEmpty }) => isEmpty)) {
      const objects = record.objects.filter(({ isEmpty }) => !isEmpty);
      record.objects = objects.length > 0 ? objects.slice() : undefined;
    }
    if (record.isEmpty && !record.status && !record.objects) this.#records.delete(name);
  }

  #namesIn(name: string): string[] {
    return [this.id ?? "", this.name, name];
  }

  #count(summary: MarksSummary | undefined, step: 1 | -1): void {
    if (!summary?.isOurs) return;
    const count = (this.#summaries.get(summary) ?? 0) + step;
    if (count > 0) this.#summaries.set(summary, count);
    else this.#summaries.delete(summary);
    const { member } = summary;
    if (member) this.#recordedMembers.set(member, (this.#recordedMembers.get(member) ?? 0) + step);
    this.owned += step;
    if (summary.tainted) this.#taintedCopies += step;
  }
}
