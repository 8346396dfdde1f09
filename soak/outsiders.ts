/** What other people and tools do to the clusters. */

import type { ObjectKind } from "namespread";
import { ClusterError } from "namespread/adapters";
import type { ObjectChange } from "namespread/testkit";
import type { ObjectAction, OutsideMove, Place } from "./history.ts";
import type { Scene } from "./invariants/scene.ts";
import { isClone, stateMarkIn } from "./oracle/marks.ts";
import { MANAGED, OBJECT_MARK } from "./oracle/objects.ts";
import { SAMPLES, subjects, USER_OBJECT, type Listed } from "./samples.ts";

type Clusters = Pick<Scene, "truth" | "logs" | "count">;

/** How somebody opens a guardrail, or adds data of their own. */
export const EDITS: Readonly<Partial<Record<ObjectKind, ObjectChange["body"]>>> = {
  ResourceQuota: { spec: { hard: { pods: "99", secrets: "9" } } },
  LimitRange: { spec: { limits: [{ type: "Pod", max: { cpu: "99" } }] } },
  NetworkPolicy: { spec: { ingress: [{}] } },
  Role: { rules: [{ apiGroups: [""], resources: ["secrets"], verbs: ["get"] }] },
  RoleBinding: { subjects: subjects("ann", "eve") },
  ConfigMap: { data: { theirs: "1" } },
  Secret: { data: { theirs: btoa("1") } },
};

export function meddle(clusters: Clusters, move: OutsideMove): void {
  const { name } = move;
  const cluster = clusters.truth.fleet.cluster(move.cluster);
  switch (move.do) {
    case "label":
      return void cluster.put(name, { labels: move.labels, annotations: move.annotations });
    case "remove":
    case "terminate":
      return cluster[move.do](name);
    case "empty":
      return cluster.removeObject(name, USER_OBJECT);
    case "fill":
      return cluster.namespace(name) && cluster.addObject(name, USER_OBJECT);
    case "restore":
      return restore(clusters, move, move.to);
    default:
      return touchObject(clusters, move, move.do, SAMPLES[move.object]);
  }
}

function touchObject(
  { truth }: Clusters,
  place: Place,
  action: ObjectAction,
  sample: Listed,
): void {
  const cluster = truth.fleet.cluster(place.cluster);
  const id = { kind: sample.kind, namespace: place.name, name: sample.name };
  if (action === "remove-object") return cluster.removeObject(place.name, id);
  if (action !== "put-object" && !cluster.object(id)) return;
  const changes = {
    "put-object": { body: sample.body },
    "edit-object": { body: EDITS[sample.kind], labels: { theirs: "1" } },
    unlabel: { labels: { [MANAGED]: null } },
    unmark: { annotations: { [OBJECT_MARK]: null } },
  };
  try {
    cluster.putObject({ ...id, ...changes[action] });
  } catch (error) {
    // The server refuses others too: a missing namespace, an immutable field, a bad quantity.
    if (!(error instanceof ClusterError)) throw error;
  }
}

/** As a backup tool does: every key and object comes back, under new UIDs. */
function restore({ truth, logs, count }: Clusters, from: Place, to: Place): void {
  const original = truth.now(from.cluster, from.name);
  if (!original || original.terminating) return;
  const objects = [...truth.objectIds.values()]
    .filter(({ namespace }) => namespace === from.name)
    .flatMap((id) => truth.now(from.cluster, id) ?? []);
  const target = truth.fleet.cluster(to.cluster);
  target.remove(to.name);
  const { "kubernetes.io/metadata.name": _, ...labels } = original.labels;
  const restored = target.put(to.name, { labels, annotations: original.annotations });
  logs.keys.inherit(original, restored);
  logs.changes.inherit(original.uid, restored.uid);
  for (const object of objects) {
    logs.entries.inherit(object, target.putObject({ ...object, namespace: to.name }));
  }
  const marks = stateMarkIn(restored);
  if (!marks) return;
  if (isClone(restored, target.clusterId)) {
    count(to.name === from.name ? "a copy is restored on another cluster" : "a copy is cloned");
  } else if (marks.origin === "created") truth.created.add(restored.uid);
}
