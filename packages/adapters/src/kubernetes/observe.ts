/** Reduces what a server sends to what the core works with. */

import { LAST_APPLIED } from "#core";
import type {
  Metadata,
  ObjectKind,
  ObjectRef,
  Observed,
  ObservedObject,
  StringMap,
} from "namespread";
import { notKubernetes } from "./client.ts";
import { printable } from "./failures.ts";
import type { ResourceType } from "./resources.ts";

interface ObjectMeta extends Partial<Metadata> {
  readonly name?: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly resourceVersion?: string;
  readonly deletionTimestamp?: string;
  readonly managedFields?: readonly {
    readonly manager?: string;
    readonly subresource?: string;
    readonly time?: string;
  }[];
}

/** Any object, as a server sends it. */
export interface KubeObject {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly status?: {
    readonly conditions?: readonly { type: string; status: string; message?: string }[];
  };
}

export const FIELD_MANAGER = "namespread";

const NONE: StringMap = Object.freeze({});

/** On a Secret, these annotations repeat its data. */
const COPIES_OF_DATA: ReadonlySet<string> = new Set([
  LAST_APPLIED,
  "kapp.k14s.io/original",
  "objectset.rio.cattle.io/applied",
  "openshift.io/token-secret.value",
]);

export function observeNamespace({ metadata = {}, status }: KubeObject): Observed {
  const observed = observeMetadata(metadata);
  if (!metadata.deletionTimestamp) return observed;
  const conditions = (status?.conditions ?? [])
    .filter((condition) => condition.status === "True")
    .map(({ type, message }) => printable(message ?? type));
  return { ...observed, terminating: { conditions } };
}

export function observeObject(kind: ObjectKind, object: KubeObject): ObservedObject {
  const { apiVersion: _apiVersion, kind: _kind, status: _status, metadata = {}, ...body } = object;
  const { namespace, deletionTimestamp } = metadata;
  if (!namespace) throw notKubernetes();
  const observed = observeMetadata(metadata);
  return {
    kind,
    namespace,
    ...observed,
    ...(kind === "Secret" && { annotations: withoutData(observed.annotations) }),
    ...(deletionTimestamp && { terminating: true }),
    body,
  };
}

export function observeContent(type: ResourceType, { metadata = {} }: KubeObject): ObjectRef {
  const { name, resourceVersion: version, labels = NONE, annotations = NONE } = metadata;
  if (!name) throw notKubernetes();
  const { group, kind } = type;
  return { group, kind, name, version, labels, annotations: withoutData(annotations) };
}

function observeMetadata(metadata: ObjectMeta): Omit<Observed, "terminating"> {
  // What a dry run would create has no version.
  const { name, uid, resourceVersion: version = "", labels = NONE, annotations = NONE } = metadata;
  if (!name || !uid) throw notKubernetes();
  const changedBy = lastOtherManager(metadata);
  return changedBy
    ? { name, uid, version, labels, annotations, changedBy }
    : { name, uid, version, labels, annotations };
}

/** Writers of a subresource, such as the status, cannot have changed what we manage. */
function lastOtherManager({ managedFields }: ObjectMeta): string | undefined {
  let last: string | undefined;
  let lastTime = "";
  for (const { manager, subresource, time = "" } of managedFields ?? []) {
    // The times are all in UTC, so they sort as text.
    if (manager === FIELD_MANAGER || subresource || time < lastTime) continue;
    last = manager;
    lastTime = time;
  }
  return last && printable(last);
}

function withoutData(annotations: StringMap): StringMap {
  const kept = Object.entries(annotations).filter(([key]) => !COPIES_OF_DATA.has(key));
  return Object.fromEntries(kept);
}
