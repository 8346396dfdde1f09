import {
  carriedOut,
  entriesOf,
  isTrouble,
  leave,
  withOutcome,
  withWarnings,
  type FleetState,
} from "#core";
import type { Entry, KeyChange, ObjectEntry } from "namespread";

/** The writes of one run, as one entry for each copy. */
export class WriteLog {
  /** The number of writes. */
  size = 0;
  readonly #byCluster = new Map<string, Map<string, Entry>>();

  add(entry: Entry): void {
    const entries = this.#byCluster.get(entry.cluster) ?? new Map<string, Entry>();
    const first = entries.get(entry.namespace);
    this.#byCluster.set(
      entry.cluster,
      entries.set(entry.namespace, first ? joined(first, entry) : entry),
    );
    this.size++;
  }

  /** Where each copy ended up, with what was written to it. Every write is in one of the entries. */
  entries(state: FleetState, isReal: boolean): Entry[] {
    const entries: Entry[] = [];
    for (const entry of entriesOf(state)) {
      const ofCluster = this.#byCluster.get(entry.cluster);
      const written = ofCluster?.get(entry.namespace);
      ofCluster?.delete(entry.namespace);
      const isCutShort = entry.status === "pending" && (isReal || entry.reason === "under-review");
      const last = isCutShort ? withOutcome(entry, leave("aborted")) : entry;
      entries.push(written ? withWrites(last, written) : last);
    }
    for (const rest of this.#byCluster.values())
      for (const entry of rest.values()) entries.push(carriedOut(entry));
    return entries;
  }
}

function joined(first: Entry, next: Entry): Entry {
  const changes = next.changes.length > 0 ? [...first.changes, ...next.changes] : first.changes;
  // A write under a hold is followed by the change that was held.
  const main = isTrouble(first.status) ? next : first;
  return withWarnings(
    withObjects({ ...main, changes }, next.objects, first.objects),
    next.warnings ?? [],
  );
}

function withWrites(last: Entry, written: Entry): Entry {
  const { action, changes, warnings = [] } = written;
  const outcome =
    isTrouble(last.status) || isTrouble(written.status)
      ? { ...last, action, changes: united(changes, last.changes) }
      : carriedOut(written);
  return withWarnings(withObjects(outcome, last.objects, written.objects), [
    ...warnings,
    ...(last.warnings ?? []),
  ]);
}

/** What was written, and what is still held. */
function united(written: Entry["changes"], held: Entry["changes"]): Entry["changes"] {
  const isHeld = ({ field, key }: KeyChange): boolean =>
    held.some((it) => it.field === field && it.key === key);
  return [...held, ...written.filter((change) => !isHeld(change))];
}

/** Of two entries for one object, that in `winners` counts, unless the other tells of trouble. */
function withObjects(
  entry: Entry,
  objects?: readonly ObjectEntry[],
  winners?: readonly ObjectEntry[],
): Entry {
  if (!objects && !winners) return entry;
  const byId = new Map(objects?.map((object) => [`${object.kind}/${object.name}`, object]));
  for (const winner of winners ?? []) {
    const id = `${winner.kind}/${winner.name}`;
    const other = byId.get(id);
    byId.set(id, other && isTrouble(other.status) ? { ...other, action: winner.action } : winner);
  }
  return { ...entry, objects: [...byId.values()] };
}
