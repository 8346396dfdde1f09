/** Sends one request to an adapter. It knows no rule, and remembers nothing. */

import { asSentence, objectOf, type Contents, type Read, type Write } from "#core";
import { ClusterError, type ClusterAdapter, type WriteOptions } from "../contract.ts";
import { SECRET_WARNING, secretWriteFailure } from "../kubernetes/secret-messages.ts";
import type { Item, ItemKey } from "./cluster-cache.ts";

const OBJECT_METHODS = [
  "listObjects",
  "getObject",
  "createObject",
  "patchObject",
  "deleteObject",
] as const;

type ObjectAdapter = Required<Pick<ClusterAdapter, (typeof OBJECT_METHODS)[number]>>;

export function objectsOf(adapter: ClusterAdapter): ObjectAdapter {
  const missing = OBJECT_METHODS.find((method) => !adapter[method]);
  if (!missing) return adapter as ObjectAdapter;
  throw new ClusterError(
    "invalid",
    `The cluster's adapter has no ${missing}, which baselines need.`,
  );
}

export function get(
  adapter: ClusterAdapter,
  { namespace, object }: ItemKey,
  signal: AbortSignal,
): Promise<Item | undefined> {
  return object
    ? objectsOf(adapter).getObject(object, { signal })
    : adapter.get(namespace, { signal });
}

/** Returns the item as it is afterwards; a deletion returns none. */
export function send(
  adapter: ClusterAdapter,
  write: Write,
  options: WriteOptions,
): Promise<Item | void> {
  return (objectOf(write)?.kind === "Secret" ? sendSecret : dispatch)(adapter, write, options);
}

/** What an adapter says of a Secret's write may quote its values. */
async function sendSecret(
  adapter: ClusterAdapter,
  write: Write,
  options: WriteOptions,
): Promise<Item | void> {
  const onWarning = (): void => options.onWarning?.(SECRET_WARNING);
  try {
    return await dispatch(adapter, write, { ...options, onWarning });
  } catch (error) {
    throw secretWriteFailure(error);
  }
}

function dispatch(
  adapter: ClusterAdapter,
  write: Write,
  options: WriteOptions,
): Promise<Item | void> {
  switch (write.type) {
    case "create":
      return adapter.create(write.name, write.metadata, options);
    case "patch":
      return adapter.patch(write.seen, write.patch, options);
    case "delete":
      return adapter.delete(write.seen, options);
    case "create-object":
      return objectsOf(adapter).createObject(write.object, options);
    case "patch-object":
      return objectsOf(adapter).patchObject(write.seen, write.patch, options);
    case "delete-object":
      return objectsOf(adapter).deleteObject(write.seen, options);
    case "replace-object":
      return deleteForReplacement(adapter, write, options);
  }
}

/** Its dry run, which must come first, also shows whether the new object would be accepted. */
async function deleteForReplacement(
  adapter: ClusterAdapter,
  { seen, object }: Extract<Write, { type: "replace-object" }>,
  options: WriteOptions,
): Promise<void> {
  if (!adapter.supportsDryRun) {
    throw new ClusterError(
      "invalid",
      "The cluster's adapter has no dry runs, which replacing an object needs.",
    );
  }
  const objects = objectsOf(adapter);
  if (!options.dryRun) return objects.deleteObject(seen, options);
  // The name is still taken, which a server reports only once every other check has passed.
  await objects.createObject(object, options).catch((error: unknown) => {
    if (ClusterError.from(error).kind !== "conflict") throw error;
  });
  await objects.deleteObject(seen, options);
}

/** What cannot be listed is a finding about the namespace, not a fault of the cluster. */
export async function listContents(
  adapter: ClusterAdapter,
  namespace: string,
  { stopAt }: Extract<Read, { type: "check-contents" }>,
  signal: AbortSignal,
): Promise<Contents> {
  if (!adapter.contents) return { failure: "Its cluster's adapter cannot list contents." };
  try {
    return await adapter.contents(namespace, { signal, stopAt });
  } catch (thrown) {
    signal.throwIfAborted();
    const error = ClusterError.from(thrown);
    if (error.kind === "throttled") throw error;
    return { failure: asSentence(error.message) };
  }
}

/** Returns the cluster's warnings. Without dry runs, the one warning says so. */
export async function dryRun(
  adapter: ClusterAdapter,
  write: Write,
  signal: AbortSignal,
): Promise<string[]> {
  if (!adapter.supportsDryRun)
    return [
      "Its cluster's adapter has no dry runs, so neither the write nor PodSecurity was checked.",
    ];
  const warnings: string[] = [];
  await send(adapter, write, {
    signal,
    dryRun: true,
    onWarning: (text) => void warnings.push(text),
  });
  return warnings;
}
