/** The types of the Kubernetes API, and the paths at which their objects are served. */

import { OBJECT_KINDS } from "#core";
import type { ObjectKind } from "namespread";
import { pathSegment } from "./client.ts";

export interface ResourceType {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  /** The plural name, such as `secrets`. */
  readonly resource: string;
  readonly kind: string;
}

/** Names one namespace, or one object inside a namespace. */
export interface Address {
  readonly type: ResourceType;
  readonly namespace?: string;
  readonly name: string;
}

export const NAMESPACE: ResourceType = {
  group: "",
  version: "v1",
  resource: "namespaces",
  kind: "Namespace",
};

export function typeOfKind(kind: ObjectKind): ResourceType {
  const { group, plural } = OBJECT_KINDS[kind];
  return { group, version: "v1", resource: plural, kind };
}

export function typeName({ group, resource }: ResourceType): string {
  return group ? `${resource}.${group}` : resource;
}

export function groupPath(group: string, version: string): string {
  return `${group ? `/apis/${pathSegment(group)}` : "/api"}/${pathSegment(version)}`;
}

/** Without a namespace, the path covers the whole cluster. */
export function collectionPath(type: ResourceType, namespace?: string): string {
  const scope = namespace === undefined ? "" : `/namespaces/${pathSegment(namespace)}`;
  return `${groupPath(type.group, type.version)}${scope}/${pathSegment(type.resource)}`;
}

export function objectPath({ type, namespace, name }: Address): string {
  return `${collectionPath(type, namespace)}/${pathSegment(name)}`;
}
