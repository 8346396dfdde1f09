/** Finds the files that a list of paths stands for. */

import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import ignore, { type Ignore } from "ignore";
import type { Diagnostic } from "namespread";
import { decode, unreadable } from "./file-text.ts";
import { KUSTOMIZATION_NAMES } from "./kustomization.ts";

export const STDIN = "-";

export interface ListedFile {
  readonly path: string;
  /** Found in a folder, not named by the user. */
  readonly discovered: boolean;
}

export interface FileListing {
  readonly files: readonly ListedFile[];
  /** Each folder that the user named, with the paths of its files. */
  readonly namedFolders: ReadonlyMap<string, readonly string[]>;
  /** The folders that were entered, and their ignore files: a change to one changes the listing. */
  readonly consulted: readonly string[];
  readonly errors: readonly Diagnostic[];
}

/** The rules of one ignore file, which hold for its folder and those below. */
interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

const IGNORE_FILE = ".namespreadignore";

const isManifestFile = (path: string): boolean =>
  /\.(?:ya?ml|json)$/i.test(path) || KUSTOMIZATION_NAMES.includes(basename(path));

export async function listFiles(
  paths: string | readonly string[],
  signal?: AbortSignal,
): Promise<FileListing> {
  const files: ListedFile[] = [];
  const namedFolders = new Map<string, readonly string[]>();
  const consulted: string[] = [];
  const errors: Diagnostic[] = [];
  /** By real path, so that a folder which is reached twice is read once. */
  const entered = new Map<string, string[]>();

  /** Returns the files at or under `path`. `ignoreFiles` is left out for a path that was named. */
  async function visit(path: string, ignoreFiles?: readonly IgnoreFile[]): Promise<string[]> {
    const discovered = ignoreFiles !== undefined;
    try {
      const stats = await stat(path);
      if (discovered && isIgnored(path, stats.isDirectory(), ignoreFiles)) return [];
      if (stats.isDirectory()) {
        const found = await enter(path, ignoreFiles ?? []);
        if (!discovered) namedFolders.set(path, found);
        return found;
      }
      if (discovered && !isManifestFile(path)) return [];
      // A pipe that nobody named may have no writer, and reading it would never end.
      if (discovered && !stats.isFile()) throw new Error("not a regular file");
      files.push({ path, discovered });
      return [path];
    } catch (error) {
      signal?.throwIfAborted();
      if (!discovered || !isIgnored(path, false, ignoreFiles)) errors.push(unreadable(path, error));
      return [];
    }
  }

  async function enter(folder: string, outer: readonly IgnoreFile[]): Promise<string[]> {
    const real = await realpath(folder);
    const known = entered.get(real);
    if (known) return known;
    entered.set(real, []);
    consulted.push(folder);
    const names = (await readdir(folder)).sort();
    // A file that ignores this folder was overruled, and must not go on to ignore what is in it.
    const ignoreFiles = outer.filter((file) => !isIgnored(folder, true, [file]));
    if (names.includes(IGNORE_FILE)) ignoreFiles.push(await readIgnoreFile(folder));
    const found: string[][] = [];
    // Dot entries are `.git`, editors' lock files, and the `..data` of a mounted ConfigMap.
    for (const name of names.filter((each) => !each.startsWith("."))) {
      signal?.throwIfAborted();
      found.push(await visit(join(folder, name), ignoreFiles));
    }
    const all = found.flat();
    entered.set(real, all);
    return all;
  }

  async function readIgnoreFile(folder: string): Promise<IgnoreFile> {
    const path = join(folder, IGNORE_FILE);
    const rules = ignore({ ignorecase: false });
    consulted.push(path);
    try {
      if (!(await stat(path)).isFile()) throw new Error("not a regular file");
      rules.add(decode(await readFile(path)));
    } catch (error) {
      errors.push(unreadable(path, error));
    }
    return { folder, rules };
  }

  for (const path of new Set([paths].flat())) {
    if (path === STDIN) files.push({ path, discovered: false });
    else await visit(path);
  }
  return { files, namedFolders, consulted, errors };
}

/** As in Git, the deepest file that has a rule for the path decides. */
function isIgnored(path: string, isFolder: boolean, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { folder, rules } of ignoreFiles.toReversed()) {
    const { ignored, unignored } = rules.test(relative(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
