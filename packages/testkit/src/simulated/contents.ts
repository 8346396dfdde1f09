import type { ObjectKind, ObjectRef, Observed, ObservedObject } from "namespread";
import { ChangeLog } from "./change-log.ts";
import { NO_KEYS } from "./metadata.ts";
import { KINDS, refOf } from "./objects/kinds.ts";
import { creationVersion, uidOf } from "./uids.ts";

/** An object of any type inside a simulated namespace. */
export interface SimulatedObject extends ObjectRef {
  /** They keep the namespace Terminating until the object is removed. */
  readonly finalizers?: readonly string[];
  /** For a Pod: the mildest Pod Security level that it violates. */
  readonly violates?: "baseline" | "restricted";
}

/** An object of a kind that baselines manage. */
export interface StoredObject extends ObservedObject, Pick<SimulatedObject, "finalizers"> {}

type Entry = StoredObject | SimulatedObject;

/** What the controller manager puts into every namespace. */
const PLATFORM_OBJECTS = [
  { kind: "ServiceAccount", name: "default", body: Object.freeze({}) },
  {
    kind: "ConfigMap",
    name: "kube-root-ca.crt",
    body: Object.freeze({ data: Object.freeze({ "ca.crt": "simulated" }) }),
  },
] as const;

const PLATFORM_VERSION = 1;
const KIND_NAMES = Object.keys(KINDS);

const keyOf = ({ group, kind, name }: ObjectRef): string => [group, kind, name].join("/");

const PLATFORM_KEYS = PLATFORM_OBJECTS.map((object) => keyOf(refOf(object)));

export const isStored = (entry: Entry): entry is StoredObject => !("group" in entry);

/** What is inside the namespaces of one cluster. It checks nothing. */
export class Contents {
  readonly #uidPrefix: string;
  readonly #history: number;
  /**
   * The platform's objects are implied until they are changed, or removed (null), so that a
   * namespace with nothing else takes no room.
   */
  readonly #namespaces = new Map<string, Map<string, Entry | null>>();
  readonly #logs = new Map<ObjectKind, ChangeLog<ObservedObject>>();
  /** One object of each type that `addOther` has seen, for discovery. */
  readonly otherTypes = new Map<string, ObjectRef>();

  constructor(uidPrefix: string, history: number) {
    this.#uidPrefix = uidPrefix;
    this.#history = history;
  }

  log(kind: ObjectKind): ChangeLog<ObservedObject> {
    let log = this.#logs.get(kind);
    if (!log) this.#logs.set(kind, (log = new ChangeLog(this.#history, PLATFORM_VERSION)));
    return log;
  }

  nextUid(kind: ObjectKind): string {
    return uidOf(this.#uidPrefix, 1 + KIND_NAMES.indexOf(kind), this.log(kind).nextVersion);
  }

  get(namespace: Observed, ref: ObjectRef): Entry | undefined {
    const key = keyOf(ref);
    const entry = this.#namespaces.get(namespace.name)?.get(key);
    return entry === undefined ? this.#platformObject(namespace, key) : (entry ?? undefined);
  }

  entries(namespace: Observed): Entry[] {
    const stored = this.#namespaces.get(namespace.name);
    const implied = PLATFORM_KEYS.filter((key) => !stored?.has(key));
    return [
      ...implied.map((key) => this.#platformObject(namespace, key)!),
      ...Array.from(stored?.values() ?? []).filter((entry) => entry !== null),
    ];
  }

  refs(namespace: Observed): SimulatedObject[] {
    return this.entries(namespace).map(metadataOf);
  }

  /** Every object of the kinds that baselines manage, but the platform's that are unchanged. */
  written(): StoredObject[] {
    return [...this.#namespaces.values()].flatMap((entries) =>
      [...entries.values()].filter((entry) => entry !== null && isStored(entry)),
    );
  }

  /** Stores the object under a new version. */
  put(object: StoredObject, before: StoredObject | undefined): StoredObject {
    const log = this.log(object.kind);
    // A literal takes less memory than a copy made by spreading.
    const { kind, namespace, name, uid, version: _, labels, annotations, body, ...rare } = object;
    const plain = {
      kind,
      namespace,
      name,
      uid,
      version: log.nextVersion,
      labels,
      annotations,
      body,
    };
    const stored = Object.freeze(Object.assign(plain, rare));
    this.#entriesOf(object.namespace).set(keyOf(refOf(object)), stored);
    log.append("put", stored, before);
    return stored;
  }

  addOther(namespace: string, object: SimulatedObject): void {
    this.#entriesOf(namespace).set(keyOf(object), Object.freeze({ ...object }));
    this.otherTypes.set(keyOf({ ...object, name: "" }), object);
  }

  remove(namespace: string, entry: Entry): void {
    const key = keyOf(isStored(entry) ? refOf(entry) : entry);
    if (PLATFORM_KEYS.includes(key)) this.#entriesOf(namespace).set(key, null);
    else this.#entriesOf(namespace).delete(key);
    if (!isStored(entry)) return;
    const log = this.log(entry.kind);
    log.append("delete", Object.freeze({ ...entry, version: log.nextVersion }));
  }

  /** Removes all that has no finalizer, and returns the rest. */
  empty(namespace: Observed): SimulatedObject[] {
    for (const entry of this.entries(namespace)) {
      if (!entry.finalizers?.length) this.remove(namespace.name, entry);
    }
    return this.refs(namespace);
  }

  /** The namespace is gone. */
  drop(namespace: Observed): void {
    if (this.#logs.size > 0) {
      for (const entry of this.entries(namespace)) this.remove(namespace.name, entry);
    }
    this.#namespaces.delete(namespace.name);
  }

  /** Whether anything in it has a finalizer. */
  hasFinalizers(namespace: Observed): boolean {
    const entries = this.#namespaces.get(namespace.name)?.values() ?? [];
    return [...entries].some((entry) => entry?.finalizers?.length);
  }

  #entriesOf(namespace: string): Map<string, Entry | null> {
    let entries = this.#namespaces.get(namespace);
    if (!entries) this.#namespaces.set(namespace, (entries = new Map()));
    return entries;
  }

  #platformObject(namespace: Observed, key: string): StoredObject | undefined {
    const index = PLATFORM_KEYS.indexOf(key);
    if (index < 0) return undefined;
    return {
      ...PLATFORM_OBJECTS[index]!,
      namespace: namespace.name,
      uid: uidOf(this.#uidPrefix, 15 - index, creationVersion(namespace.uid)),
      version: String(PLATFORM_VERSION),
      labels: NO_KEYS,
      annotations: NO_KEYS,
    };
  }
}

function metadataOf(entry: Entry): SimulatedObject {
  if (!isStored(entry)) return entry;
  const { labels, annotations, version, finalizers } = entry;
  return { ...refOf(entry), labels, annotations, version, ...(finalizers && { finalizers }) };
}
