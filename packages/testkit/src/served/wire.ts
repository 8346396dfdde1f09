/** Simulated state in the JSON shapes of the Kubernetes API. */

import type { ObjectBody, ObjectRef, Observed, StringMap } from "namespread";
import { unlessEmpty } from "../simulated/objects/fields.ts";
import { detailsOf, type Refusal } from "../simulated/refusals.ts";

export type ObjectType = Pick<ObjectRef, "group" | "kind">;

export interface TypeMeta {
  readonly kind: string;
  readonly apiVersion: string;
}

/** As in a list, where items carry no `kind`. */
export interface WireObject {
  readonly metadata: object;
  readonly [field: string]: unknown;
}

/** A namespace, or an object of any type. */
interface Item {
  readonly name: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly version?: string;
  readonly labels?: StringMap;
  readonly annotations?: StringMap;
  readonly finalizers?: readonly string[];
  readonly terminating?: unknown;
  readonly changedBy?: string;
  readonly body?: ObjectBody;
}

export const NAMESPACE_TYPE: TypeMeta = { kind: "Namespace", apiVersion: "v1" };

/** Every group has the one version, `v1`. */
export const groupVersion = (group: string): string => (group ? `${group}/v1` : "v1");

export const typeMetaOf = ({ group, kind }: ObjectType): TypeMeta => ({
  kind,
  apiVersion: groupVersion(group),
});

// The simulator records no times.
const TIMESTAMP = "2020-01-01T00:00:00Z";

const CONDITIONS = [
  { type: "NamespaceContentRemaining", reason: "SomeResourcesRemain" },
  { type: "NamespaceFinalizersRemaining", reason: "SomeFinalizersRemain" },
];

export function encodeObject(item: Item): WireObject {
  const { name, namespace, uid, version, finalizers, terminating, changedBy: manager } = item;
  const metadata = {
    name,
    namespace,
    uid,
    resourceVersion: version || undefined,
    creationTimestamp: TIMESTAMP,
    deletionTimestamp: terminating ? TIMESTAMP : undefined,
    labels: unlessEmpty(item.labels),
    annotations: unlessEmpty(item.annotations),
    finalizers,
    managedFields: manager && [{ manager, operation: "Update", time: TIMESTAMP }],
  };
  return { metadata, ...item.body };
}

export function encodeNamespace(namespace: Observed): WireObject {
  const { terminating } = namespace;
  const conditions = (terminating?.conditions ?? []).map((message, index) => ({
    ...CONDITIONS[index],
    status: "True",
    lastTransitionTime: TIMESTAMP,
    message,
  }));
  return {
    metadata: encodeObject(namespace).metadata,
    spec: { finalizers: ["kubernetes"] },
    status: {
      phase: terminating ? "Terminating" : "Active",
      conditions: conditions.length > 0 ? conditions : undefined,
    },
  };
}

export function successStatus(about: ObjectRef): object {
  const details = detailsOf(about);
  return { kind: "Status", apiVersion: "v1", metadata: {}, status: "Success", details };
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
