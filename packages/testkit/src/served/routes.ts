import { resourceName } from "../simulated/refusals.ts";
import {
  CORE_VERSIONS,
  groupList,
  groupVersion,
  objectTypes,
  resourceList,
  VERSION,
} from "./discovery.ts";
import { unknownPath, unsupported, type Answer, type Exchange } from "./exchange.ts";
import { answerCollection, answerNamespace, isWatch } from "./namespaces.ts";
import type { Pages } from "./pages.ts";
import { selectorOf } from "./selectors.ts";

const API_PATH =
  /^\/(?:api|apis\/(?<group>[^/]+))\/v1(?<scoped>\/namespaces(?:\/(?<name>[^/]+)(?:\/(?<resource>[^/]+))?)?)?$/;

export async function route(exchange: Exchange, pages: Pages): Promise<Answer> {
  const { path } = exchange;
  if (path === "/version") return discover(exchange, VERSION);
  if (path === "/api") return discover(exchange, CORE_VERSIONS);
  if (path === "/apis") return discover(exchange, groupList(exchange));

  const parts = API_PATH.exec(path)?.groups;
  if (!parts) throw unknownPath(path);
  const { group = "", scoped, name, resource } = parts;
  if (!scoped) return discover(exchange, resourceList(exchange, group));
  if (name && resource) return listObjects(exchange, pages, { group, resource, namespace: name });
  if (group) throw unknownPath(path);
  return name ? answerNamespace(exchange, name) : answerCollection(exchange, pages);
}

function discover({ server, method, path, signal }: Exchange, json: object): Promise<Answer> {
  if (method !== "GET") throw unsupported(`${method} of ${path}`);
  return server.call({ operation: "discovery" }, { signal }, () => ({ json }));
}

async function listObjects(
  exchange: Exchange,
  pages: Pages,
  { group, resource, namespace }: Record<"group" | "resource" | "namespace", string>,
): Promise<Answer> {
  const { cluster, server, method, path, query, accept, signal } = exchange;
  const kind = objectTypes(exchange).find(
    (type) => type.group === group && resourceName(type.kind) === resource,
  )?.kind;
  if (!kind) throw unknownPath(path);
  if (method !== "GET" || isWatch(query)) throw unsupported(`anything but listing ${resource}`);

  const selects = selectorOf(query);
  const page = await server.call({ operation: "contents", name: namespace }, { signal }, () =>
    pages.page(exchange, () => ({
      version: "0",
      items: cluster
        .objects(namespace)
        .filter((object) => object.group === group && object.kind === kind && selects(object))
        .map(({ name, labels, annotations, finalizers }) => ({
          metadata: { name, namespace, labels, annotations, finalizers },
        })),
    })),
  );
  const type = accept.includes("as=PartialObjectMetadataList")
    ? { kind: "PartialObjectMetadataList", apiVersion: "meta.k8s.io/v1" }
    : { kind: `${kind}List`, apiVersion: groupVersion(group) };
  return { json: { ...type, ...page } };
}
