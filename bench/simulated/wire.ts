import type { ClusterAdapter } from "namespread/adapters";
import type { SimulatedCluster } from "namespread/testkit";

export interface Reads {
  lists: number;
  gets: number;
}

function copy<Value>(value: Value): Value {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as Value);
}

/**
 * Passes everything through JSON, as a real adapter does. The engine and the simulator then share
 * no object or string, so that neither hides what the other keeps.
 */
export function overTheWire(cluster: SimulatedCluster, reads: Reads): ClusterAdapter {
  const read = <Value>(kind: keyof Reads, answer: Promise<Value>): Promise<Value> => {
    reads[kind]++;
    return answer.then(copy);
  };
  return {
    list: (options) => read("lists", cluster.list(options)),
    get: (name, options) => read("gets", cluster.get(name, options)),
    create: (name, metadata, options) =>
      cluster.create(copy(name), copy(metadata), options).then(copy),
    patch: (seen, change, options) => cluster.patch(seen, copy(change), options).then(copy),
    delete: (seen, options) => cluster.delete(seen, options),
    contents: (name, options) => cluster.contents(name, options),
    async *watch(cursor, options) {
      for await (const change of cluster.watch(cursor, options)) yield copy(change);
    },
    listObjects: (kind, options) => read("lists", cluster.listObjects(kind, options)),
    getObject: (id, options) => read("gets", cluster.getObject(id, options)),
    createObject: (object, options) => cluster.createObject(copy(object), options).then(copy),
    patchObject: (seen, patch, options) =>
      cluster.patchObject(seen, copy(patch), options).then(copy),
    deleteObject: (seen, options) => cluster.deleteObject(seen, options),
    async *watchObjects(kind, cursor, options) {
      for await (const change of cluster.watchObjects(kind, cursor, options)) yield copy(change);
    },
  };
}
