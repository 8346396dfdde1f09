import { KINDS, objectKindOf } from "../simulated/objects/kinds.ts";
import { resourceName } from "../simulated/refusals.ts";
import { unknownPath, type Answer, type Exchange } from "./exchange.ts";
import { groupVersion, type ObjectType } from "./wire.ts";

/** Beside the kinds that baselines manage. */
const COMMON_KINDS = {
  "": ["PersistentVolumeClaim", "Pod", "Service"],
  apps: ["Deployment", "StatefulSet"],
  batch: ["Job"],
};

const BUILT_IN_TYPES: readonly ObjectType[] = [
  ...Object.entries(KINDS).map(([kind, { group }]) => ({ group, kind })),
  ...Object.entries(COMMON_KINDS).flatMap(([group, kinds]) =>
    kinds.map((kind) => ({ group, kind })),
  ),
];

const VERBS = ["create", "delete", "get", "list", "patch", "watch"];
/** Only `list` is served, but clients take a type without `delete` for a view, and skip it. */
const OTHER_VERBS = ["delete", "list"];

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

interface Resource {
  readonly name: string;
  readonly singularName: string;
  readonly namespaced: boolean;
  readonly kind: string;
  readonly verbs: readonly string[];
  readonly shortNames?: readonly string[];
}

const NAMESPACES: Resource = {
  name: "namespaces",
  singularName: "namespace",
  namespaced: false,
  kind: "Namespace",
  verbs: VERBS,
  shortNames: ["ns"],
};

export const VERSION = { major: "1", minor: "34", gitVersion: "v1.34.0+simulated" };

/** The namespaced types: a few common ones, and that of every object that a test has added. */
export function objectTypes({ server }: Exchange): ObjectType[] {
  const types = [...BUILT_IN_TYPES, ...server.contents.otherTypes.values()];
  return [...new Map(types.map((type) => [`${type.group}/${type.kind}`, type])).values()];
}

/** `/api` or `/apis`, aggregated if the client asks for that. */
export function apiIndex(exchange: Exchange): Answer {
  const isCore = exchange.path === "/api";
  const allGroups = new Set(objectTypes(exchange).map(({ group }) => group));
  const names = isCore ? [""] : [...allGroups].filter(Boolean);
  if (exchange.accept.split(",").includes(AGGREGATED)) {
    const items = names.map((name) => aggregatedGroup(exchange, name));
    const json = { kind: "APIGroupDiscoveryList", apiVersion: "apidiscovery.k8s.io/v2", items };
    return { json, contentType: AGGREGATED };
  }
  if (isCore) return { json: { kind: "APIVersions", versions: ["v1"] } };
  const groups = names.map((name) => {
    const version = { groupVersion: groupVersion(name), version: "v1" };
    return { name, versions: [version], preferredVersion: version };
  });
  return { json: { kind: "APIGroupList", apiVersion: "v1", groups } };
}

export function resourceList(exchange: Exchange, group: string): object {
  const resources = resourcesOf(exchange, group);
  if (resources.length === 0) throw unknownPath(exchange.path);
  return {
    kind: "APIResourceList",
    apiVersion: "v1",
    groupVersion: groupVersion(group),
    resources,
  };
}

function aggregatedGroup(exchange: Exchange, group: string): object {
  const resources = resourcesOf(exchange, group).map((resource) => ({
    resource: resource.name,
    singularResource: resource.singularName,
    responseKind: { group, version: "v1", kind: resource.kind },
    scope: resource.namespaced ? "Namespaced" : "Cluster",
    verbs: resource.verbs,
    shortNames: resource.shortNames,
  }));
  return {
    metadata: { name: group || undefined },
    versions: [{ version: "v1", resources, freshness: "Current" }],
  };
}

function resourcesOf(exchange: Exchange, group: string): Resource[] {
  const resources = objectTypes(exchange)
    .filter((type) => type.group === group)
    .map((type) => ({
      name: resourceName(type.kind),
      singularName: type.kind.toLowerCase(),
      namespaced: true,
      kind: type.kind,
      verbs: objectKindOf(type) ? VERBS : OTHER_VERBS,
    }));
  return group === "" ? [...resources, NAMESPACES] : resources;
}
