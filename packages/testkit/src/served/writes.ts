/** What the writes of namespaces and of objects have in common. */

import type { Metadata, StringMap } from "namespread";
import type { WriteOptions } from "namespread/adapters";
import type { Keys } from "../simulated/metadata.ts";
import type { Preconditions, Write } from "../simulated/preconditions.ts";
import { badRequest, Refusal } from "../simulated/refusals.ts";
import { readDeleteOptions, type SentMetadata } from "./bodies.ts";
import { unsupported, type Exchange } from "./exchange.ts";

type Options = WriteOptions & Write;

export function writeOptions(exchange: Exchange, dryRunInBody?: readonly string[] | null): Options {
  const { query, signal, warn } = exchange;
  const dryRun = [...query.getAll("dryRun"), ...(dryRunInBody ?? [])];
  if (dryRun.some((value) => value !== "All")) {
    throw unsupported('a dryRun other than "All"', 422, "Invalid");
  }
  const manager = query.get("fieldManager");
  return {
    signal,
    dryRun: dryRun.length > 0,
    manager: manager && manager !== "namespread" ? manager : undefined,
    onWarning: warn,
  };
}

export function nameToCreate({ name, resourceVersion }: SentMetadata): string {
  if (resourceVersion && resourceVersion !== "0") {
    // An API server notices this only in its storage layer, and so answers 500.
    const message = "resourceVersion should not be set on objects to be created";
    throw new Refusal("unavailable", message, { code: 500, reason: "InternalError" });
  }
  return name ?? "";
}

export function patchPreconditions(name: string, sent: SentMetadata): Preconditions {
  if (sent.name !== undefined && sent.name !== name) {
    throw badRequest(`the name of the object does not match the name on the URL (${name})`);
  }
  return { name, uid: sent.uid || undefined, version: sent.resourceVersion || undefined };
}

export function readDeletion(
  exchange: Exchange,
  name: string,
): { seen: Preconditions; options: Options } {
  const { preconditions, dryRun } = readDeleteOptions(exchange);
  const { uid, resourceVersion } = preconditions ?? {};
  const seen = { name, uid: uid ?? undefined, version: resourceVersion ?? undefined };
  return { seen, options: writeOptions(exchange, dryRun) };
}

/** In a merge patch, null in place of a whole map removes every key. */
export function keysOf({ labels, annotations }: SentMetadata, current?: Metadata): Keys {
  const removing = (map: StringMap = {}): Record<string, null> =>
    Object.fromEntries(Object.keys(map).map((key) => [key, null]));
  return {
    labels: labels === null ? removing(current?.labels) : labels,
    annotations: annotations === null ? removing(current?.annotations) : annotations,
  };
}
