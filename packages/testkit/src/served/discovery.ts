import type { ObjectRef } from "namespread";
import { resourceName } from "../simulated/refusals.ts";
import { unknownPath, type Exchange } from "./exchange.ts";

export type ObjectType = Pick<ObjectRef, "group" | "kind">;

const BUILT_IN_KINDS = {
  "": ["ConfigMap", "PersistentVolumeClaim", "Pod", "Secret", "Service", "ServiceAccount"],
  apps: ["Deployment", "StatefulSet"],
  batch: ["Job"],
};

const BUILT_IN_TYPES: readonly ObjectType[] = Object.entries(BUILT_IN_KINDS).flatMap(
  ([group, kinds]) => kinds.map((kind) => ({ group, kind })),
);

const NAMESPACES = {
  name: "namespaces",
  singularName: "namespace",
  namespaced: false,
  kind: "Namespace",
  verbs: ["create", "delete", "get", "list", "patch", "watch"],
  shortNames: ["ns"],
};

/** Every group has the one version, `v1`. */
export const groupVersion = (group: string): string => (group ? `${group}/v1` : "v1");

/** The namespaced types: a few common ones, and that of every object that a test has added. */
export function objectTypes({ server }: Exchange): ObjectType[] {
  const types = [...BUILT_IN_TYPES, ...server.contents.otherTypes.values()];
  return [...new Map(types.map((type) => [`${type.group}/${type.kind}`, type])).values()];
}

export const VERSION = { major: "1", minor: "34", gitVersion: "v1.34.0+simulated" };

export const CORE_VERSIONS = { kind: "APIVersions", versions: ["v1"] };

export function groupList(exchange: Exchange): object {
  const names = new Set(
    objectTypes(exchange)
      .map(({ group }) => group)
      .filter(Boolean),
  );
  const groups = Array.from(names, (name) => {
    const version = { groupVersion: groupVersion(name), version: "v1" };
    return { name, versions: [version], preferredVersion: version };
  });
  return { kind: "APIGroupList", apiVersion: "v1", groups };
}

export function resourceList(exchange: Exchange, group: string): object {
  const resources: object[] = objectTypes(exchange)
    .filter((type) => type.group === group)
    .map(({ kind }) => ({
      name: resourceName(kind),
      singularName: kind.toLowerCase(),
      namespaced: true,
      kind,
      verbs: ["delete", "list"],
    }));
  if (resources.length === 0) throw unknownPath(exchange.path);
  if (group === "") resources.push(NAMESPACES);
  return {
    kind: "APIResourceList",
    apiVersion: "v1",
    groupVersion: groupVersion(group),
    resources,
  };
}
