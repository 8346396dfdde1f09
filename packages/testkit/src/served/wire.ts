/** Simulated state in the JSON shapes of the Kubernetes API. */

import type { Observed } from "namespread";
import type { Refusal } from "../simulated/refusals.ts";

export const NAMESPACE_TYPE = { kind: "Namespace", apiVersion: "v1" } as const;

// The simulator records no times.
const TIMESTAMP = "2020-01-01T00:00:00Z";

const CONDITIONS = [
  { type: "NamespaceContentRemaining", reason: "SomeResourcesRemain" },
  { type: "NamespaceFinalizersRemaining", reason: "SomeFinalizersRemain" },
];

/** As in a list, where items carry no `kind`. */
export function namespaceItem(namespace: Observed): object {
  const { name, uid, version, labels, annotations, terminating } = namespace;
  const conditions = (terminating?.conditions ?? []).map((message, index) => ({
    ...CONDITIONS[index],
    status: "True",
    lastTransitionTime: TIMESTAMP,
    message,
  }));
  return {
    metadata: {
      name,
      uid,
      resourceVersion: version || undefined,
      creationTimestamp: TIMESTAMP,
      deletionTimestamp: terminating && TIMESTAMP,
      labels,
      annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
    },
    spec: { finalizers: ["kubernetes"] },
    status: {
      phase: terminating ? "Terminating" : "Active",
      conditions: conditions.length > 0 ? conditions : undefined,
    },
  };
}

export function namespaceObject(namespace: Observed): object {
  return { ...NAMESPACE_TYPE, ...namespaceItem(namespace) };
}

export function statusObject({ message, status }: Refusal): object {
  const { code, reason, details, retryAfterMs } = status;
  return {
    kind: "Status",
    apiVersion: "v1",
    metadata: {},
    status: "Failure",
    message,
    reason,
    details: {
      ...details,
      retryAfterSeconds: retryAfterMs === undefined ? undefined : retryAfterSeconds(retryAfterMs),
    },
    code,
  };
}

export const retryAfterSeconds = (ms: number): number => Math.ceil(ms / 1000);
