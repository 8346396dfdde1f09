import { DEFAULT_OWNER } from "#core";
import { createHash } from "node:crypto";
import type { Flags } from "./flags.ts";

/** The same for replicas, in whatever order they list their globs, and different for each shard. */
export function defaultLeaseName({
  owner = DEFAULT_OWNER,
  cluster = [],
  namespace = [],
}: Flags): string {
  const readable = owner.toLowerCase().replaceAll(/[^a-z\d]+/g, "-");
  const shard = [cluster, namespace].map((globs) => [...new Set(globs)].sort());
  if (readable === owner && shard.flat().length === 0) return `namespread-${owner}`;
  const digest = createHash("sha256")
    .update(JSON.stringify([owner, shard]))
    .digest("hex");
  return `namespread-${readable}.${digest.slice(0, 10)}`;
}
