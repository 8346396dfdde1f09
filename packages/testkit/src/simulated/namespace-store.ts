import { namespaceNameProblem } from "#core";
import type { Observed } from "namespread";
import type { Clock } from "namespread/adapters";
import type { ChangeLog } from "./change-log.ts";
import { remainingConditions, STUCK_OBJECT } from "./conditions.ts";
import type { Contents } from "./contents.ts";
import { mergeMetadata, withManager, type Keys } from "./metadata.ts";
import { checkDelete, checkUpdate, type Preconditions, type Write } from "./preconditions.ts";
import { alreadyExists, forbidden, invalid, namespaceRef, notFound } from "./refusals.ts";
import { uidOf } from "./uids.ts";

export interface NamespaceStoreOptions {
  readonly clock: Clock;
  readonly log: ChangeLog<Observed>;
  readonly contents: Contents;
  /** The first 24 characters of every UID. */
  readonly uidPrefix: string;
  readonly terminationMs: number;
}

const PROTECTED_NAMESPACES: readonly string[] = ["default", "kube-public", "kube-system"];
export const SYSTEM_NAMESPACES: readonly string[] = [...PROTECTED_NAMESPACES, "kube-node-lease"];

/**
 * The namespaces of one cluster, under the API server's rules. It holds no timer: a deletion that
 * is due is finished by the next read.
 */
export class NamespaceStore {
  readonly #options: NamespaceStoreOptions;
  readonly #namespaces = new Map<string, Observed>();
  /** When each deletion is due. All take equally long, so the earliest comes first. */
  readonly #deletions = new Map<string, number>();
  readonly #heldUids = new Set<string>();

  constructor(options: NamespaceStoreOptions) {
    this.#options = options;
  }

  get nextDeletionAt(): number | undefined {
    return this.#deletions.values().next().value;
  }

  get(name: string): Observed | undefined {
    this.finishDeletions();
    return this.#namespaces.get(name);
  }

  names(): string[] {
    this.finishDeletions();
    return [...this.#namespaces.keys()].sort();
  }

  list(): Observed[] {
    return this.names().map((name) => this.#namespaces.get(name)!);
  }

  existing(name: string): Observed {
    const namespace = this.get(name);
    if (!namespace) throw notFound(namespaceRef(name));
    return namespace;
  }

  create(name: string, keys: Keys, write: Write = {}): Observed {
    const ref = namespaceRef(name);
    const problem = namespaceNameProblem(name);
    if (problem) throw invalid(ref, "metadata.name", `Invalid value: "${name}": ${problem}`);
    const { labels, annotations } = mergeMetadata(ref, undefined, keys);
    if (this.get(name)) throw alreadyExists(ref);
    const uid = uidOf(this.#options.uidPrefix, 0, this.#options.log.nextVersion);
    const created = withManager({ name, uid, version: "", labels, annotations }, write);
    return write.dryRun ? created : this.#commit("put", created);
  }

  patch(seen: Preconditions, keys: Keys, write: Write = {}): Observed {
    const ref = namespaceRef(seen.name);
    const before = this.existing(seen.name);
    checkUpdate(ref, seen, before);
    const { labels, annotations } = mergeMetadata(ref, before, keys);
    if (labels === before.labels && annotations === before.annotations) return before;
    const after = withManager({ ...before, labels, annotations }, write);
    return write.dryRun ? after : this.#commit("put", after);
  }

  /** Begins the deletion. */
  delete(seen: Preconditions, write: Write = {}): Observed {
    const { name } = seen;
    if (PROTECTED_NAMESPACES.includes(name)) {
      throw forbidden(`namespaces "${name}" is forbidden: this namespace may not be deleted`);
    }
    const before = this.existing(name);
    checkDelete(namespaceRef(name), seen, before);
    if (before.terminating) return before;
    const after = { ...before, terminating: { conditions: [] } };
    if (write.dryRun) return after;
    this.#deletions.set(name, this.#options.clock.now() + this.#options.terminationMs);
    return this.#commit("put", after);
  }

  /** Takes a namespace away at once, with all that is in it. */
  erase(namespace: Observed): void {
    this.#deletions.delete(namespace.name);
    this.#options.contents.drop(namespace);
    this.#commit("delete", namespace);
  }

  /** Keeps a namespace Terminating. Returns how to let it go. */
  hold({ name, uid }: Observed): () => void {
    this.#heldUids.add(uid);
    return () => {
      this.#heldUids.delete(uid);
      this.resumeDeletion(name);
    };
  }

  finishDeletions(): void {
    if (this.#deletions.size === 0) return;
    const now = this.#options.clock.now();
    for (const [name, due] of this.#deletions) {
      if (due > now) return;
      this.#deletions.delete(name);
      this.#finishDeletion(this.#namespaces.get(name)!);
    }
  }

  /** Call it when something that held up the namespace's deletion is gone. */
  resumeDeletion(name: string): void {
    const namespace = this.get(name);
    if (namespace?.terminating && !this.#deletions.has(name)) this.#finishDeletion(namespace);
  }

  #finishDeletion(namespace: Observed): void {
    const { contents } = this.#options;
    const stuck = this.#heldUids.has(namespace.uid) ? [STUCK_OBJECT] : [];
    if (stuck.length === 0 && !contents.hasFinalizers(namespace)) return this.erase(namespace);
    const conditions = remainingConditions([...contents.empty(namespace), ...stuck]);
    this.#commit("put", { ...namespace, terminating: { conditions } });
  }

  #commit(type: "put" | "delete", namespace: Observed): Observed {
    const { log } = this.#options;
    // A literal takes less memory than a copy made by spreading.
    const { name, uid, labels, annotations, terminating, changedBy } = namespace;
    const plain = { name, uid, version: log.nextVersion, labels, annotations };
    const item = Object.freeze(
      withManager(terminating ? { ...plain, terminating } : plain, { manager: changedBy }),
    );
    if (type === "put") this.#namespaces.set(name, item);
    else this.#namespaces.delete(name);
    log.append(type, item);
    return item;
  }
}
