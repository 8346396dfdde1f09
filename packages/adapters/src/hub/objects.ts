/** A hub's objects, without the fields that change while their meaning stays the same. */

import { isDeepStrictEqual } from "node:util";
import { LAST_APPLIED, OUR_GROUP } from "#core";
import type { StringMap } from "namespread";
import type { Collection } from "./catalog.ts";

interface HubMetadata {
  readonly name: string;
  readonly namespace?: string;
  readonly uid: string;
  readonly generation?: number;
  readonly creationTimestamp?: string;
  readonly deletionTimestamp?: string;
  readonly labels?: StringMap;
  readonly annotations?: StringMap;
}

export interface HubObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: HubMetadata;
  readonly spec?: Readonly<Record<string, unknown>>;
  /** On another tool's object. It tells the core that the author is not trusted with a context. */
  readonly hubContext?: string;
  /** On a namespace. */
  readonly hubState?: HubState;
}

/** What the rule for auto-propagation needs to know of a namespace's age. */
export interface HubState {
  readonly tooNew?: true;
  readonly createdSinceStart?: true;
}

export interface ObjectChange {
  readonly object: HubObject;
  readonly deleted: boolean;
}

/** As the server sends it. */
export interface ServedObject extends Pick<HubObject, "spec"> {
  readonly metadata: HubMetadata & { readonly resourceVersion: string };
  readonly status?: unknown;
  /** The running sync of an Argo CD application. */
  readonly operation?: unknown;
}

/** By `keyOf`. */
export type Objects = ReadonlyMap<string, HubObject>;

export function trim(
  served: ServedObject,
  collection: Collection,
  apiVersion: string,
  hubContext: string,
): HubObject {
  const { kind, group, format } = collection;
  const { name, namespace, uid, generation, deletionTimestamp, labels } = served.metadata;
  const { [LAST_APPLIED]: _applied, ...annotations } = served.metadata.annotations ?? {};
  const metadata = {
    name,
    uid,
    labels,
    annotations,
    ...(deletionTimestamp && { deletionTimestamp }),
  };
  if (kind === "Namespace") {
    const { creationTimestamp } = served.metadata;
    return { apiVersion, kind, metadata: { ...metadata, creationTimestamp } };
  }
  const { spec, status, operation: _operation, ...content } = served;
  return {
    ...content,
    apiVersion,
    kind,
    metadata: {
      ...metadata,
      ...(namespace && { namespace }),
      // Other tools count each change of status as a generation. And only our kinds need
      // LAST_APPLIED, which alone shows the nulls that `kubectl apply` dropped.
      ...(group === OUR_GROUP && { generation, annotations: served.metadata.annotations }),
    },
    ...(format !== undefined && { hubContext }),
    ...(kind === "ClusterResourcePlacement" && { status: pickedClusters(status) }),
    // A bundle carries every manifest that it deploys.
    ...(spec && { spec: kind === "Bundle" ? { ...spec, resources: undefined } : spec }),
  };
}

/** KubeFleet's PickN prefers the clusters that it picked before, which only the status tells. */
function pickedClusters(status: unknown): object {
  const { placementStatuses = [] } = (status ?? {}) as {
    placementStatuses?: { clusterName?: string }[];
  };
  return { placementStatuses: placementStatuses.map(({ clusterName }) => ({ clusterName })) };
}

export function keyOf({ apiVersion, kind, metadata }: HubObject): string {
  const [group] = apiVersion.split("/");
  return [group, kind, metadata.namespace, metadata.name].join("/");
}

export function findNamespace(
  namespaces: Objects | undefined,
  name: string,
): HubObject | undefined {
  return namespaces?.get(`v1/Namespace//${name}`);
}

/** The UID of `kube-system`. */
export function clusterIdOf(namespaces: Objects | undefined): string | undefined {
  return findNamespace(namespaces, "kube-system")?.metadata.uid;
}

export function nameOf({ kind, metadata }: HubObject): string {
  return `${kind}/${metadata.name}`;
}

/** Each object that is new, changed or deleted. */
export function* differences(before: Objects, after: Objects): Generator<ObjectChange> {
  for (const [key, object] of before) if (!after.has(key)) yield { object, deleted: true };
  for (const [key, object] of after) {
    if (!isDeepStrictEqual(before.get(key), object)) yield { object, deleted: false };
  }
}

export function sameObjects(a: Objects, b: Objects): boolean {
  return a === b || differences(a, b).next().done === true;
}

export function merged(parts: readonly Objects[]): Objects {
  return new Map(parts.flatMap((objects) => [...objects]));
}
