/** Reads Git repositories that the user has on disk, and nothing outside them. */

import { readFileSync, realpathSync, statSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { repositoryId } from "#core";
import { InputError, MAX_INPUT_SIZE, type Checkout, type Diagnostic } from "namespread";
import { decode, fileError, unreadable } from "./file-text.ts";

const MAX_ENTRIES = 500_000;
const MAX_FILE_BYTES = 16 * 2 ** 20;

export interface CheckoutListing {
  readonly checkouts: Readonly<Record<string, Checkout>>;
  /** The paths of all their files. */
  readonly paths: readonly string[];
  readonly errors: readonly Diagnostic[];
}

/** Lists each folder now. A file is read when a format first asks for it, and then remembered. */
export async function listCheckouts(
  folders: Readonly<Record<string, string>>,
  signal?: AbortSignal,
): Promise<CheckoutListing> {
  const checkouts: [string, Checkout][] = [];
  const paths: string[][] = [];
  const errors: Diagnostic[] = [];
  const folderOf = new Map<string, string>();
  for (const [url, folder] of Object.entries(folders)) {
    try {
      const root = await realpath(folder);
      if ((folderOf.get(repositoryId(url)) ?? root) !== root) {
        throw refusal(
          "invalid-checkout",
          folder,
          "is a second checkout of one repository: keep one",
        );
      }
      folderOf.set(repositoryId(url), root);
      const files = await filesIn(root, signal);
      if (files.length === 0) {
        throw refusal("invalid-checkout", folder, "is empty: check the repository out there first");
      }
      checkouts.push([url, checkoutOf(root, files)]);
      paths.push(files.map((file) => join(root, file)));
    } catch (error) {
      signal?.throwIfAborted();
      errors.push(...asInputError(folder, error).diagnostics);
    }
  }
  return { checkouts: Object.fromEntries(checkouts), paths: paths.flat(), errors };
}

/** Like Git, it does not follow a link to a folder. */
async function filesIn(root: string, signal?: AbortSignal): Promise<string[]> {
  const files: string[] = [];
  const prefixes = [""];
  let count = 0;
  for (const prefix of prefixes) {
    signal?.throwIfAborted();
    for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
      if (++count > MAX_ENTRIES) {
        const message = `has over ${MAX_ENTRIES} files and folders: give a sparse checkout`;
        throw refusal("input-limit", root, message);
      }
      const path = prefix + entry.name;
      if (entry.name === ".git") continue;
      if (entry.isDirectory()) prefixes.push(`${path}/`);
      else if (entry.isFile() || (await linksToOwnFile(root, path))) files.push(path);
    }
  }
  return files.sort();
}

async function linksToOwnFile(root: string, path: string): Promise<boolean> {
  const target = await realpath(join(root, path)).catch(() => undefined);
  return target !== undefined && isInside(root, target) && (await stat(target)).isFile();
}

function isInside(root: string, target: string): boolean {
  const path = relative(root, target);
  return !isAbsolute(path) && !path.split(sep).some((part) => part === ".." || part === ".git");
}

function checkoutOf(root: string, files: readonly string[]): Checkout {
  const listed = new Set(files);
  const texts = new Map<string, string>();
  let room = MAX_INPUT_SIZE;

  function readText(path: string): string {
    // It may have become a link since it was listed.
    const target = listed.has(path) && realpathSync(join(root, path));
    if (!target || !isInside(root, target)) throw new Error("not a file of the checkout");
    const stats = statSync(target);
    if (!stats.isFile()) throw new Error("not a regular file");
    if (stats.size > Math.min(room, MAX_FILE_BYTES)) {
      const message = `is too large: a checkout's files may have ${MAX_FILE_BYTES / 2 ** 20} MiB each, and ${MAX_INPUT_SIZE / 2 ** 20} MiB together`;
      throw refusal("input-limit", target, message);
    }
    room -= stats.size;
    return decode(readFileSync(target));
  }

  return {
    files: () => files,
    read(path) {
      try {
        const text = texts.get(path) ?? readText(path);
        texts.set(path, text);
        return text;
      } catch (error) {
        throw asInputError(join(root, path), error);
      }
    },
  };
}

function refusal(code: string, file: string, message: string): InputError {
  return new InputError([fileError(code, file, message)]);
}

function asInputError(file: string, error: unknown): InputError {
  return error instanceof InputError ? error : new InputError([unreadable(file, error)]);
}
