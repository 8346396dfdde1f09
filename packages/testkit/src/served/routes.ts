import { objectKindOf } from "../simulated/objects/kinds.ts";
import { resourceName } from "../simulated/refusals.ts";
import { apiIndex, objectTypes, resourceList, VERSION } from "./discovery.ts";
import {
  isWatch,
  unknownPath,
  unsupported,
  wantsMetadata,
  type Answer,
  type Exchange,
} from "./exchange.ts";
import { answerNamespace, answerNamespaces } from "./namespaces.ts";
import { answerContents, answerObject, answerObjects } from "./objects.ts";

const API_PATH =
  /^\/(?:api|apis\/(?<group>[^/]+))\/v1(?:(?:\/namespaces\/(?<namespace>[^/]+))?\/(?<resource>[^/]+)(?:\/(?<name>[^/]+))?)?$/;

export async function route(exchange: Exchange): Promise<Answer> {
  const { method, path, query } = exchange;
  if (path === "/version") return discover(exchange, { json: VERSION });
  if (path === "/api" || path === "/apis") return discover(exchange, apiIndex(exchange));

  const parts = API_PATH.exec(path)?.groups;
  if (!parts) throw unknownPath(path);
  const { group = "", namespace, resource } = parts;
  const name = parts["name"] && decodeURIComponent(parts["name"]);
  if (!resource) return discover(exchange, { json: resourceList(exchange, group) });
  if (resource === "namespaces" && !group && !namespace) {
    return name ? answerNamespace(exchange, name) : answerNamespaces(exchange);
  }

  const type = objectTypes(exchange).find(
    (each) => each.group === group && resourceName(each.kind) === resource,
  );
  if (!type) throw unknownPath(path);
  const kind = objectKindOf(type);
  const isList = method === "GET" && !name && !isWatch(query);
  const isContents = !kind || (wantsMetadata(exchange) && !query.has("labelSelector"));
  if (isList && isContents) return answerContents(exchange, type, namespace);
  if (!kind) throw unsupported(`anything but listing ${resource}`);
  if (!name) return answerObjects(exchange, kind, namespace);
  if (!namespace) throw unknownPath(path);
  return answerObject(exchange, { kind, namespace, name });
}

function discover({ server, method, path, signal }: Exchange, answer: Answer): Promise<Answer> {
  if (method !== "GET") throw unsupported(`${method} of ${path}`);
  return server.call({ operation: "discovery" }, { signal }, () => answer);
}
