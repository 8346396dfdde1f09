import { isDeepStrictEqual } from "node:util";
import { objectNameProblem } from "#core";
import type { MetadataPatch, ObjectBody, ObjectId, ObjectKind, ObjectRef } from "namespread";
import { isStored, type Contents, type SimulatedObject, type StoredObject } from "./contents.ts";
import { mergeMetadata, withManager } from "./metadata.ts";
import type { NamespaceStore } from "./namespace-store.ts";
import { RBAC } from "./objects/access.ts";
import { decodeBody, KINDS, mergePatch, refOf } from "./objects/kinds.ts";
import { checkDelete, checkUpdate, type Preconditions, type Write } from "./preconditions.ts";
import {
  alreadyExists,
  badRequest,
  invalid,
  invalidPatch,
  namespaceTerminating,
  notFound,
} from "./refusals.ts";

/** What to write into an object, as a JSON merge patch: null removes a key or a field. */
export interface ObjectChange extends Partial<MetadataPatch> {
  readonly body?: ObjectBody;
}

export type ObjectPreconditions = ObjectId & Preconditions;

/** The objects inside one cluster's namespaces, under the API server's rules. */
export class ObjectStore {
  readonly #namespaces: NamespaceStore;
  readonly #contents: Contents;

  constructor(namespaces: NamespaceStore, contents: Contents) {
    this.#namespaces = namespaces;
    this.#contents = contents;
  }

  get(id: ObjectId): StoredObject | undefined {
    return this.#entry(id.namespace, refOf(id)) as StoredObject | undefined;
  }

  /** Sorted by namespace and name. */
  list(kind: ObjectKind, namespace?: string): StoredObject[] {
    return (namespace === undefined ? this.#namespaces.names() : [namespace]).flatMap((name) => {
      const parent = this.#namespaces.get(name);
      return (parent ? this.#contents.entries(parent) : [])
        .filter(isStored)
        .filter((object) => object.kind === kind)
        .sort((a, b) => (a.name < b.name ? -1 : 1));
    });
  }

  /** The metadata of all that is in a namespace, of any type. */
  refs(namespace: string): SimulatedObject[] {
    const parent = this.#namespaces.get(namespace);
    return parent ? this.#contents.refs(parent) : [];
  }

  create(id: ObjectId, sent: ObjectChange, write: Write = {}): StoredObject {
    const { kind, namespace, name } = id;
    const ref = refOf(id);
    const body = decodeBody(kind, sent.body);
    if (typeof body === "string") {
      throw badRequest(`${kind} in version "v1" cannot be handled as a ${kind}: ${body}`);
    }
    if (this.#namespaces.existing(namespace).terminating)
      throw namespaceTerminating(ref, namespace);
    const problem = nameProblem(ref);
    if (problem) throw invalid(ref, "metadata.name", `Invalid value: "${name}": ${problem}`);
    const metadata = mergeMetadata(ref, undefined, sent);
    validate(id, body, undefined);
    if (this.get(id)) throw alreadyExists(ref);
    const uid = this.#contents.nextUid(kind);
    const object = withManager(
      { kind, namespace, name, uid, version: "", ...metadata, body },
      write,
    );
    return write.dryRun ? object : this.#contents.put(object, undefined);
  }

  patch(seen: ObjectPreconditions, sent: ObjectChange, write: Write = {}): StoredObject {
    const ref = refOf(seen);
    const before = this.#existing(seen);
    const merged = mergePatch(before.body, sent.body ?? {});
    const body = decodeBody(seen.kind, merged);
    if (typeof body === "string") throw invalidPatch(merged, body);
    checkUpdate(ref, seen, before);
    const after = { ...before, ...mergeMetadata(ref, before, sent), body };
    validate(seen, body, before.body);
    if (isDeepStrictEqual(after, before)) return before;
    return write.dryRun ? after : this.#contents.put(withManager(after, write), before);
  }

  /** Returns the object if a finalizer, or `held`, keeps it. */
  delete(seen: ObjectPreconditions, { dryRun }: Write, held = false): StoredObject | undefined {
    const before = this.#existing(seen);
    checkDelete(refOf(seen), seen, before);
    if (dryRun || before.terminating) return before;
    if (held || before.finalizers?.length) {
      return this.#contents.put({ ...before, terminating: true }, before);
    }
    this.remove(seen.namespace, refOf(seen));
    return undefined;
  }

  /** Finishes a deletion that was held, unless a finalizer still holds it. */
  release(held: StoredObject): void {
    const object = this.get(held);
    if (object?.uid === held.uid && !object.finalizers?.length) {
      this.remove(held.namespace, refOf(held));
    }
  }

  /** Sets an object's metadata unchecked, so that a test need not give it a valid body. */
  add(id: ObjectId, { labels, annotations, finalizers }: SimulatedObject): StoredObject {
    const before = this.get(id);
    const object = {
      ...id,
      uid: before?.uid ?? this.#contents.nextUid(id.kind),
      version: "",
      labels: Object.freeze({ ...labels }),
      annotations: Object.freeze({ ...annotations }),
      body: before?.body ?? (decodeBody(id.kind, {}) as ObjectBody),
      ...(finalizers && { finalizers }),
    };
    return this.#contents.put(object, before);
  }

  /** Takes an object of any type away at once, whatever its finalizers. */
  remove(namespace: string, ref: ObjectRef): void {
    const entry = this.#entry(namespace, ref);
    if (!entry) return;
    this.#contents.remove(namespace, entry);
    this.#namespaces.resumeDeletion(namespace);
  }

  #entry(namespace: string, ref: ObjectRef): StoredObject | SimulatedObject | undefined {
    const parent = this.#namespaces.get(namespace);
    return parent && this.#contents.get(parent, ref);
  }

  #existing(id: ObjectId): StoredObject {
    const object = this.get(id);
    if (!object) throw notFound(refOf(id));
    return object;
  }
}

function validate(id: ObjectId, body: ObjectBody, before: ObjectBody | undefined): void {
  const [problem] = KINDS[id.kind].problems(body, before);
  if (problem) throw invalid(refOf(id), ...problem);
}

function nameProblem({ group, name }: ObjectRef): string | undefined {
  if (group !== RBAC) return objectNameProblem(name);
  return /^\.{0,2}$|[/%]/.test(name) ? "must be usable as one segment of a path" : undefined;
}
