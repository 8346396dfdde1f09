/** Tells cheaply whether files have changed, without reading them. */

import { stat } from "node:fs/promises";
import { listCheckouts, type CheckoutListing } from "./checkout.ts";
import { filesOfKustomizations } from "./kustomization.ts";
import { listFiles, STDIN, type FileListing } from "./list-files.ts";
import type { FileSourceOptions } from "./read-files.ts";

export interface FileSnapshot {
  readonly listing: FileListing;
  readonly repositories: CheckoutListing;
  /** Equal for two snapshots between which no file was written, replaced, added or removed. */
  readonly signature: string;
  /** The inode of each regular file. The others are pipes, which can be read only once. */
  readonly inodes: ReadonlyMap<string, number>;
  /** When the last file or folder changed, by the system's clock. */
  readonly changedAt: number;
}

export async function snapshotFiles(
  paths: readonly string[],
  { kustomize = [], checkouts = {} }: FileSourceOptions,
  signal: AbortSignal,
): Promise<FileSnapshot> {
  const listing = await listFiles(paths, signal);
  const repositories = await listCheckouts(checkouts, signal);
  const watched = [
    ...listing.files.map((file) => file.path),
    ...listing.consulted,
    ...(await filesOfKustomizations(kustomize)).all,
    ...repositories.paths,
  ];
  const marks: unknown[] = [listing.errors, repositories.errors];
  const inodes = new Map<string, number>();
  let changedAt = 0;
  for (const path of watched) {
    if (path === STDIN) continue;
    // Through links, so that the swap of a mounted ConfigMap shows as new inodes.
    const stats = await stat(path).catch(() => undefined);
    if (!stats) marks.push([path, "gone"]);
    if (stats?.isFile() || stats?.isDirectory()) changedAt = Math.max(changedAt, stats.ctimeMs);
    if (!stats?.isFile()) continue;
    inodes.set(path, stats.ino);
    marks.push([path, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs]);
  }
  return { listing, repositories, signature: JSON.stringify(marks), inodes, changedAt };
}
