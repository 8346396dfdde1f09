/** What a server's refusal means for one namespace or object, where its code alone misleads. */

import { ClusterError } from "../contract.ts";
import { HttpError, isNotFound } from "./failures.ts";
import { NAMESPACE, type Address } from "./resources.ts";

/** Without an address, the request was for a collection. */
export function interpret(error: unknown, address?: Address): unknown {
  if (!(error instanceof HttpError)) return error;
  const { code, message, details } = error;
  if (code === 404 && !(address && isMissing(error, address))) {
    return new ClusterError(
      "unavailable",
      "The server answered HTTP 404 without naming what was asked for, as a gateway does. Check its URL.",
    );
  }
  if (code === 403 && details.causes?.some(({ reason }) => reason === "NamespaceTerminating")) {
    return new ClusterError("not-found", "The namespace is being deleted.");
  }
  if (code === 422 && address && message.includes("metadata.uid: Invalid value")) {
    const what = address.type === NAMESPACE ? "namespace" : address.type.kind;
    return new ClusterError("conflict", `The ${what} was deleted and created again meanwhile.`);
  }
  return error;
}

/** Whether Kubernetes itself says that this very object, or its namespace, does not exist. */
function isMissing(error: HttpError, { type, namespace, name }: Address): boolean {
  const { kind: resource, group = "" } = error.details;
  if (isNotFound(error, name) && resource === type.resource && group === type.group) return true;
  return namespace !== undefined && isMissing(error, { type: NAMESPACE, name: namespace });
}
