import { listOf } from "#core";
import { ClusterError } from "../contract.ts";
import { resourceName, type Collection } from "./catalog.ts";
import { digestOf, type CollectionHistory, type CollectionRecord } from "./history.ts";
import { isForbidden, type Hub } from "./hub.ts";
import { sameObjects, type HubObject, type Objects, type ServedObject } from "./objects.ts";

/** An object whose deletion takes all of a collection's objects with it, one by one. */
interface Parent {
  readonly type: "crd" | "namespace";
  readonly name: string;
}

const PATHS = {
  crd: "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
  namespace: "/api/v1/namespaces",
};
const REFILLED = "namespread.dev/refilled";
const NO_OBJECTS: Objects = new Map();

/** Refuses a collection while its CRD or namespace is being removed, or its objects restored. */
export class RestoreGuard {
  readonly #hub: Hub;
  readonly #collection: Collection;
  readonly #history: CollectionHistory;
  readonly #crd: Parent;
  readonly #parents: Parent[] = [];
  /** What this guard last accepted. */
  #accepted: Objects | undefined;
  /** What this guard or an earlier leader's last accepted. */
  #record: CollectionRecord | undefined;
  #crdIsForbidden = false;

  constructor(hub: Hub, collection: Collection, history: CollectionHistory) {
    this.#hub = hub;
    this.#collection = collection;
    this.#history = history;
    this.#record = history.get(collection);
    this.#crd = { type: "crd", name: resourceName(collection) };
    const { servedBy, namespace } = collection;
    if (servedBy === "crd") this.#parents.push(this.#crd);
    if (namespace) this.#parents.push({ type: "namespace", name: namespace });
  }

  /**
   * Returns the objects if they can be used, and else throws. Read them before the call:
   * a parent that is intact afterwards was intact then. Undefined stands for a kind that is not served.
   */
  async check(objects: Objects | undefined): Promise<Objects> {
    if (!objects) {
      await this.#requireNeverInstalled();
      return NO_OBJECTS;
    }
    const [accepted, previous] = [this.#accepted, this.#record];
    if (accepted && sameObjects(accepted, objects)) return accepted;
    const uids: string[] = [];
    for (const [index, parent] of this.#parents.entries()) {
      const { metadata } = await this.#requireIntact(parent);
      const isNew = previous && previous.uids[index] !== metadata.uid;
      if (isNew && metadata.annotations?.[REFILLED] !== metadata.uid) {
        this.#requireRestored(parent, metadata.uid, previous, objects);
      }
      uids.push(metadata.uid);
    }
    const record = { uids, count: objects.size, names: [...objects.values()].map(idOf) };
    this.#accepted = objects;
    this.#record = record;
    this.#history.set(this.#collection, record);
    return objects;
  }

  #get({ type, name }: Parent): Promise<ServedObject | undefined> {
    return this.#hub.get(PATHS[type], name);
  }

  async #requireNeverInstalled(): Promise<void> {
    const { optional, needsDiscovery } = this.#collection;
    const hasDisappeared = this.#record?.count || (needsDiscovery && this.#accepted);
    if (!optional || hasDisappeared) throw this.#missing(this.#crd);
    if (this.#crdIsForbidden) return;
    // A gateway or a starting server answers 404 too, so we ask for the CRD wherever we may.
    const crd = await this.#get(this.#crd).catch((error: unknown) => {
      this.#crdIsForbidden = needsDiscovery === true && isForbidden(error);
      if (!this.#crdIsForbidden) throw error;
    });
    if (!crd) return;
    throw new ClusterError(
      "unavailable",
      `It has ${describe(this.#crd)}, but does not serve it now.`,
    );
  }

  async #requireIntact(parent: Parent): Promise<ServedObject> {
    const found = await this.#get(parent);
    if (!found) throw this.#missing(parent);
    if (!found.metadata.deletionTimestamp) return found;
    const predicate = `is deleting ${describe(parent)}, and every ${this.#collection.kind} with it. Install it again, and restore its objects.`;
    throw this.#hub.refusal("hub-uninstalling", predicate);
  }

  #requireRestored(parent: Parent, uid: string, previous: CollectionRecord, now: Objects): void {
    const { names, count } = previous;
    const { kind } = this.#collection;
    const restored = new Set(
      [...now]
        // One with its old UID has been deleted, though the watch has not told us yet.
        .filter(([key, { metadata }]) => this.#accepted?.get(key)?.metadata.uid !== metadata.uid)
        .map(([, object]) => idOf(object)),
    );
    const awaited =
      typeof names === "string"
        ? digestOf(restored) !== names && `exactly the ${count} objects that it had`
        : listOf(
            names.filter((id) => !restored.has(id)).map((id) => `${kind}/${id.split("/").pop()}`),
          );
    if (!awaited) return;
    const command = `${this.#hub.kubectl} annotate --overwrite ${parent.type} ${parent.name} ${REFILLED}=${uid}`;
    const predicate = `has ${describe(parent)} again, but not yet ${awaited}. Restore what is missing, or go on without it: ${command}`;
    throw this.#hub.refusal("hub-refilling", predicate);
  }

  #missing(parent: Parent): Error {
    const { format } = this.#collection;
    const remedy =
      parent.type === "namespace"
        ? `Name the one that holds these objects, as in ${format}:NAMESPACE.`
        : format
          ? `Check that this is the cluster that ${format} runs on, or leave that format out.`
          : `Install the CRDs with \`namespread crds | ${this.#hub.kubectl} apply -f -\`.`;
    return this.#hub.refusal("hub-not-installed", `lacks ${describe(parent)}. ${remedy}`);
  }
}

function idOf({ metadata: { namespace, name } }: HubObject): string {
  return namespace ? `${namespace}/${name}` : name;
}

function describe({ type, name }: Parent): string {
  return `the ${type === "crd" ? "resource" : type} ${name}`;
}
