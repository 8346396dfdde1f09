/** What `kubectl explain` and an editor say of each field. */

import { mapValues } from "../../baselines/normalize.ts";
import { valueOf } from "../../string-map.ts";
import type { OpenApi } from "./open-api.ts";

/** By the end of a field's path, which begins with the kind. The longest match counts. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  apiVersion: "The API group and version of the object.",
  kind: "The kind of the object.",
  metadata: "The object's name, labels and annotations.",
  "metadata.name": "The name of the object.",
  spec: "The desired state.",

  namespaces: "The namespaces that this applies to. The parts are ANDed; {} is all.",
  clusters: "The member clusters that this applies to. The parts are ANDed; {} is all.",
  names: "Names or globs to select, with the wildcards * and ?. An empty list selects nothing.",
  exclude: "Names or globs to leave out.",
  selector: "A Kubernetes label selector.",
  matchLabels: "Labels that must all be present, with these values.",
  matchExpressions: "Requirements on labels that must all hold.",
  "matchExpressions.key": "The key of the label.",
  "matchExpressions.operator": "How the label relates to the values.",
  "matchExpressions.values": "At least one for In and NotIn; none for Exists and DoesNotExist.",
  sameLabels: "Labels whose value must be the same on the cluster and on the namespace.",

  creation: "Whether a missing namespace is created, or left to another tool. Default: IfMissing.",
  adoption:
    "Whether a namespace or object that exists without an owner is taken over. IfCompatible does so only if no value would change and no other tool tracks it. Default: Never.",
  deletion:
    "Whether pruning may delete a copy that namespread created and that is no longer wanted. Default: Never.",
  gracePeriod: "How long a copy stays unwanted before pruning deletes it. Default: 10m.",
  paused: "Stops every write to the copies that this applies to.",

  "MemberCluster.spec.id":
    "The UID of the cluster's kube-system namespace. A cluster with another UID is refused.",
  "MemberCluster.spec.paused": "Stops every write to this cluster.",
  context: "The kubeconfig context that reaches the cluster. Default: the name of this object.",
  secretRef: "The Secret that holds a kubeconfig for the cluster, in place of a context.",
  "secretRef.namespace": "The namespace of the Secret.",
  "secretRef.name": "The name of the Secret.",
  "secretRef.key": "The key of the Secret that holds the kubeconfig. Default: kubeconfig.",
  taints: "Keep namespaces off this cluster, unless their policy tolerates each taint.",
  "taints.key": "The key of the taint.",
  "taints.value": "The value of the taint.",
  "taints.effect": "NoSchedule and NoExecute both stop new copies, and evict none.",

  "NamespacePolicy.spec.priority":
    "Of the policies that claim a namespace, those with the highest priority apply. Default: 0.",
  tolerations: "The taints that do not keep these namespaces off a cluster.",
  "tolerations.key": "The key of the taint. Left out, with Exists, it matches every taint.",
  "tolerations.operator": "Equal compares the value, and Exists does not. Default: Equal.",
  "tolerations.value": "The value of the taint, for Equal.",
  "tolerations.effect": "The effect to tolerate. Default: both.",
  pick: "Places each namespace on some of the selected clusters, not on all of them.",
  "pick.count": "How many clusters get each namespace.",
  "pick.spreadBy": "A cluster label, such as a region, over whose values the picks are spread.",
  allowReserved: "The reserved namespaces, by exact name, that this policy may place.",

  "NamespaceOverlay.spec.priority":
    "Of two overlays that set one key, the higher wins. Default: 0.",
  "NamespaceOverlay.spec.labels":
    "Labels to set. A value may hold references such as $(cluster.name); null removes the key.",
  "NamespaceOverlay.spec.annotations":
    "Annotations to set. A value may hold references such as $(cluster.name); null removes the key.",

  "NamespaceBaseline.spec.priority":
    "Of two objects of one kind and name, that of the higher priority wins whole. Default: 0.",
  objects:
    "The objects to put into each namespace. String values may hold references such as $(namespace.name).",
  include: "Objects among the inputs to copy into each namespace, as they are.",
  "include.apiVersion": "The API group and version of the objects to copy.",
  "include.kind": "The kind of the objects to copy.",
  "include.names":
    "Names or globs to copy. Secrets need exact names. An exact name that is missing blocks the copy.",
  fromNamespace: "The one namespace to copy from. Default: each namespace gets its own objects.",

  prune: "Deletes unwanted copies and objects that pass every guard. Default: false.",
  maxDeletions: "The most namespaces that pruning may delete from, in place of the default budget.",
  autoPropagate:
    "Sends a namespace that no policy claims to every cluster. Either true, false, or a life cycle with creation, adoption, deletion, gracePeriod and paused.",
  "OwnerSettings.spec.exclude":
    "Globs of namespaces to treat as reserved, beside the built-in ones.",
  ignoreContents: "More objects that leave a namespace empty, each as Kind[.group][/name glob].",
  "spec.rollout": "How changes reach the clusters.",
  onWarning:
    "Hold keeps back a Pod Security change while running pods would violate it. Default: Proceed.",
  stages: "A cluster is in the first stage that selects it. The rest form a last stage.",
  "stages.name": "The name of the stage, for reports.",
  "stages.clusters": "The member clusters of this stage. The parts are ANDed; {} is all.",
  "stages.wait": "How long a change must have been on this stage before the next gets it.",
  "stages.paused": "A paused stage takes no change.",

  status: "What the controller last observed.",
  owner: "The owner whose controller wrote this status.",
  observedGeneration: "The generation of the object that this describes.",
  conditions: "The conditions of the object, such as Ready.",
  "conditions.type": "The name of the condition.",
  "conditions.status": "Whether the condition holds.",
  "conditions.lastTransitionTime": "When the condition last changed its status.",
  reason: "A stable code for the cause.",
  message: "What happened, and what to do next.",
  copies: "Counts of copies. A copy is one namespace on one cluster.",
  "copies.wanted": "The copies that should exist.",
  "copies.ready": "The copies that are as wanted, with all of their objects.",
  "copies.pending": "The copies with a write still to be made.",
  "copies.waiting": "The copies for which something else must happen first.",
  "copies.conflict": "The copies that exist and may not be written.",
  "copies.failed": "The copies that cannot be read or written.",
  "copies.kept": "The copies that are no longer wanted and that a guard keeps.",
  failures: "Some of the copies that failed or are in conflict.",
  "failures.cluster": "The member cluster of the copy.",
  "failures.namespace": "The namespace of the copy.",
  deletions: "The unwanted copies that still exist.",
  "deletions.scheduled": "How many will be deleted once their time comes.",
  "deletions.held": "How many a guard keeps until something changes.",
  "deletions.nextDueAt": "When the next scheduled deletion is due.",
  "deletions.reasons": "How many copies each reason code keeps.",
  invalid: "Invalid objects that were set aside. What they could affect is frozen.",
  "invalid.object": "The kind and name of the object.",
  "status.rollout": "The stages in which copies wait for a change.",
  "rollout.stage": "The name of the stage.",
  "rollout.waiting": "How many copies in the stage wait for a change.",
  "rollout.until": "When the wait ends, if it is only a matter of time.",
};

/** The fields at `path`, with a description on each of them and on each field inside. */
export function describeFields(
  fields: Readonly<Record<string, OpenApi>>,
  ...path: readonly string[]
): Record<string, OpenApi> {
  return mapValues(fields, (schema, field) => {
    const steps = [...path, field];
    const description = steps
      .map((_, start) => valueOf(DESCRIPTIONS, steps.slice(start).join(".")))
      .find(Boolean);
    return { ...(description && { description }), ...describeInside(schema, steps) };
  });
}

function describeInside(schema: OpenApi, path: readonly string[]): OpenApi {
  const { properties, items, anyOf } = schema;
  return {
    ...schema,
    ...(properties && { properties: describeFields(properties, ...path) }),
    ...(items && { items: describeInside(items, path) }),
    ...(anyOf && { anyOf: anyOf.map((option) => describeInside(option, path)) }),
  };
}
