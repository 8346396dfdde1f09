/** The adapter that an engine gets. It judges each write as it is sent, and notes each answer. */

import type { MetadataPatch, ObjectKind, ObjectRef, Observed, ObservedObject } from "namespread";
import { ClusterError, type Change, type ClusterAdapter } from "namespread/adapters";
import { Connection, type Caller } from "./connection.ts";
import { isPlatforms } from "./invariants/convergence.ts";
import { checkDelete } from "./invariants/deletions.ts";
import {
  checkCreateObject,
  checkDeleteObject,
  checkPatchObject,
} from "./invariants/object-writes.ts";
import { checkOutput } from "./invariants/secrets.ts";
import { checkCreate, checkPatch } from "./invariants/writes.ts";
import type { Knowledge } from "./knowledge.ts";
import { expiryIn, OWNER } from "./oracle/marks.ts";
import { USER_OBJECT } from "./samples.ts";
import { keyOf, type Id, type StateOf } from "./truth.ts";

/** The engine, with the counts that its deletions add to. */
export interface Witnessed extends Caller {
  readonly pruned: Set<string>;
  readonly objectsPruned: Set<string>;
  readonly deletionsSent: Record<"copies" | "objects", Set<string>>;
}

export function witness(process: Witnessed, member: string, watches: boolean): ClusterAdapter {
  const { truth, logs } = process;
  const { clock } = truth.fleet;
  const connection = new Connection(process, member);

  function get<Of extends Id>(id: Of, signal: AbortSignal | undefined): Promise<StateOf<Of>> {
    return connection.call("get", id, async (cluster, knowledge) => {
      const asked = truth.since(cluster.name, id, Infinity)[0]?.version ?? 0;
      const found = await (typeof id === "string"
        ? cluster.get(id, { signal })
        : cluster.getObject(id, { signal }));
      const absence = truth.since(cluster.name, id, asked).find(({ state }) => !state);
      knowledge.answered(id, Number((found ?? absence)?.version));
      knowledge.uncertain.delete(keyOf(id));
      knowledge.placed(keyOf(id));
      return found as StateOf<Of>;
    });
  }

  async function* noted<Item extends Observed | ObservedObject>(
    changes: AsyncIterable<Change<Item>>,
    knowledge: Knowledge,
  ): AsyncGenerator<Change<Item>> {
    for await (const change of changes) {
      if (change.type !== "bookmark") {
        const item: Observed | ObservedObject = change.item;
        const id = "kind" in item ? item : item.name;
        process.trace?.(`${member} < watch: ${change.type} ${keyOf(id)} version ${item.version}`);
        knowledge.heard(id, item.version);
      }
      yield change;
    }
  }

  /** With labels of its own, by which `Truth` knows the write when it lands. */
  function outgoing<Sent extends MetadataPatch>(sent: Sent): Sent {
    process.report(checkOutput("a mark", [sent.labels, sent.annotations]));
    return { ...sent, labels: { ...sent.labels } };
  }

  function isUsers(cluster: string, copy: Observed | undefined, ref: ObjectRef): boolean {
    if (isPlatforms(ref)) return false;
    if (!copy || ref.kind === USER_OBJECT.kind) return true;
    const id = { kind: ref.kind as ObjectKind, namespace: copy.name, name: ref.name };
    const object = truth.at(cluster, id, ref.version);
    return !object || !logs.entries.isOnlyOurs(object, copy.uid);
  }

  const adapter: ClusterAdapter = {
    supportsDryRun: true,
    list: (options) =>
      connection.identify("list", async (cluster, knowledge) => {
        try {
          const listing = await cluster.list(options);
          knowledge.listed(listing);
          return listing;
        } catch (error) {
          knowledge.listFailed ||= error instanceof ClusterError;
          throw error;
        }
      }),
    get: (name, options) =>
      name === "kube-system"
        ? connection.identify(`get ${name}`, (cluster) => cluster.get(name, options))
        : get(name, options?.signal),
    contents: (name, { signal, stopAt } = {}) =>
      connection.call("contents", name, async (cluster, knowledge) => {
        const [startedAt, copy] = [clock.now(), cluster.namespace(name)];
        knowledge.foundEmptyAt.delete(name);
        const found = await cluster.contents(name, { signal });
        if (!found.some((ref) => isUsers(cluster.name, copy, ref))) {
          knowledge.foundEmptyAt.set(name, startedAt);
          if (!found.every(isPlatforms)) process.count("a copy with only our objects is empty");
        }
        const last = found.findIndex((ref) => stopAt?.(ref));
        return last < 0 ? found : found.slice(0, last + 1);
      }),
    create(name, metadata, { signal } = {}) {
      const sent = outgoing(metadata);
      return connection.write({
        operation: "create",
        id: name,
        signal,
        check: (view, to) => checkCreate(view, to, name, sent),
        async send(cluster, knowledge) {
          knowledge.placingUntil.set(name, Infinity);
          const created = await cluster.create(name, sent);
          // A new namespace has none of the objects that were in doubt.
          for (const key of knowledge.uncertain.keys())
            if (key.includes(` ${name}/`)) knowledge.uncertain.delete(key);
          return created;
        },
      });
    },
    patch(seen, change, { signal } = {}) {
      const sent = outgoing(change);
      return connection.write({
        operation: "patch",
        id: seen.name,
        signal,
        check: (view, to) => checkPatch(view, to, seen, sent),
        send(cluster, knowledge) {
          if (OWNER in sent.labels) knowledge.placingUntil.set(seen.name, Infinity);
          return cluster.patch(seen, sent);
        },
      });
    },
    delete(seen, { signal } = {}) {
      process.deletionsSent.copies.add(seen.name);
      return connection.write({
        operation: "delete",
        id: seen.name,
        signal,
        check: (view, to) => checkDelete(view, to, seen),
        async send(cluster) {
          const expiry = expiryIn(truth.at(cluster.name, seen.name, seen.version)) ?? Infinity;
          const counts = expiry > clock.now();
          await cluster.delete(seen);
          if (counts) process.pruned.add(seen.name);
        },
      });
    },
    async *watch(cursor, options) {
      const [cluster, knowledge] = connection.reach();
      yield* noted(cluster.watch(cursor, options), knowledge);
    },

    listObjects: (kind, options) =>
      connection.call("list", kind, async (cluster, knowledge) => {
        const listing = await cluster.listObjects(kind, options);
        knowledge.listedObjects(kind, listing, options?.namespace);
        return listing;
      }),
    getObject: (id, options) => get(id, options?.signal),
    createObject(object, options = {}) {
      const sent = outgoing(object);
      if (options.dryRun) {
        return connection.call("try to create", sent, (cluster, { tried }) =>
          cluster.createObject(sent, options).then(
            (created) => (tried.add(keyOf(sent)), created),
            (error: unknown) => {
              // A taken name is the last thing that the server checks.
              if (error instanceof ClusterError && error.kind === "conflict")
                tried.add(keyOf(sent));
              throw error;
            },
          ),
        );
      }
      return connection.write({
        operation: "create",
        id: sent,
        signal: options.signal,
        check: (view, to) => checkCreateObject(view, to, sent),
        send: (cluster) => cluster.createObject(sent),
      });
    },
    patchObject(seen, patch, { signal } = {}) {
      const sent = outgoing(patch);
      return connection.write({
        operation: "patch",
        id: seen,
        signal,
        check: (view, to) => checkPatchObject(view, to, seen, sent),
        send: (cluster) => cluster.patchObject(seen, sent),
      });
    },
    deleteObject(version, options = {}) {
      const { signal, dryRun } = options;
      const seen = { ...version };
      if (dryRun) {
        return connection.call("try to delete", seen, (to) => to.deleteObject(seen, options));
      }
      process.deletionsSent.objects.add(seen.namespace);
      return connection.write({
        operation: "delete",
        id: seen,
        signal,
        check: (view, to) => checkDeleteObject(view, to, seen),
        async send(cluster, { tried }) {
          tried.delete(keyOf(seen));
          await cluster.deleteObject(seen);
          if (seen.kind !== "RoleBinding") process.objectsPruned.add(seen.namespace);
        },
      });
    },
    async *watchObjects(kind, cursor, options) {
      const [cluster, knowledge] = connection.reach();
      yield* noted(cluster.watchObjects(kind, cursor, options), knowledge);
    },
  };
  return watches ? adapter : { ...adapter, watch: undefined, watchObjects: undefined };
}
