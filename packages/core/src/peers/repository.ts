/** The Git repositories that ApplicationSets and GitRepos name. */

import { repositoryId } from "../manifests/checkouts.ts";
import type { Checkout, Context } from "../manifests/format.ts";
import { printable } from "../manifests/problem.ts";
import type { Document } from "../manifests/text/documents.ts";
import { ExpansionError, type Budget } from "./expansion.ts";
import { firstDocument } from "./go-yaml.ts";
import { compilePattern, hasWildcard } from "./path-pattern.ts";

export interface Folder {
  /** From the repository's root, which itself is `.`. */
  readonly path: string;
  readonly folders: Map<string, Folder>;
  readonly files: Set<string>;
}

export const pathIn = ({ path }: Folder, name: string): string =>
  path === "." ? name : `${path}/${name}`;

/** The parts of a path, however it starts and ends. */
export const partsOf = (path: string): string[] =>
  path.split("/").filter((part) => part !== "" && part !== ".");

const emptyFolder = (path: string): Folder => ({ path, folders: new Map(), files: new Set() });

export class Repository {
  readonly #checkout: Checkout;
  readonly #budget: Budget;
  readonly #root = emptyFolder(".");

  constructor(checkout: Checkout, budget: Budget) {
    this.#checkout = checkout;
    this.#budget = budget;
    for (const path of checkout.files()) {
      const parts = path.split("/");
      let folder = this.#root;
      for (const name of parts.slice(0, -1)) {
        const child = folder.folders.get(name) ?? emptyFolder(pathIn(folder, name));
        folder.folders.set(name, child);
        folder = child;
      }
      folder.files.add(parts.at(-1) ?? "");
    }
  }

  /** The folders whose path matches these patterns, one for each part. */
  glob(parts: readonly string[]): Folder[] {
    let found = [this.#root];
    for (const part of parts) {
      const pattern = hasWildcard(part) ? compilePattern(part) : undefined;
      found = found.flatMap(({ folders }) => {
        this.#budget.spend(pattern ? folders.size : 1);
        if (!pattern) return folders.get(part) ?? [];
        return [...folders].flatMap(([name, folder]) => (pattern.test(name) ? folder : []));
      });
    }
    return found;
  }

  /** A folder and all below it, less what is in or below one that `enters` turns down. */
  *walk(top: Folder, enters: (folder: Folder) => boolean = () => true): Generator<Folder> {
    const pending = [top];
    for (const folder of pending) {
      if (!enters(folder)) continue;
      this.#budget.spend(1 + folder.files.size);
      yield folder;
      for (const child of folder.folders.values()) pending.push(child);
    }
  }

  has(path: string): boolean {
    const parts = partsOf(path);
    const name = parts.pop() ?? "";
    const parent = parts.reduce<Folder | undefined>(
      (it, part) => it?.folders.get(part),
      this.#root,
    );
    return parent?.files.has(name) ?? false;
  }

  read(path: string): string {
    const text = this.#checkout.read(path);
    this.#budget.spendOnText(text.length);
    return text;
  }

  parse(givenPath: string): Pick<Document, "value" | "locate"> {
    const path = partsOf(givenPath).join("/");
    return firstDocument(this.read(path), this.#budget, printable(path));
  }
}

export class Repositories {
  readonly #context: Context;
  readonly #budget: Budget;
  readonly #opened = new Map<Checkout, Repository>();
  /** The revision for which each repository's checkout is used. */
  readonly #revisions = new Map<string, string>();

  constructor(context: Context, budget: Budget) {
    this.#context = context;
    this.#budget = budget;
  }

  /** A checkout holds one revision, so each further one needs its own, named `URL#REVISION`. */
  open(url: string, revision: string): Repository {
    const checkout = this.#context.checkout?.(`${url}#${revision}`) ?? this.#shared(url, revision);
    const repository = this.#opened.get(checkout) ?? new Repository(checkout, this.#budget);
    this.#opened.set(checkout, repository);
    return repository;
  }

  #shared(url: string, revision: string): Checkout {
    // The id leaves out the user and the password that a URL may hold.
    const id = repositoryId(url);
    const checkout = this.#context.checkout?.(url);
    if (!checkout) {
      throw missingCheckout(
        `needs the repository ${id}, which has no checkout: clone it, and say where it is with \`checkouts\``,
      );
    }
    if (revision === "" || revision === "HEAD") return checkout;
    const first = this.#revisions.get(id) ?? revision;
    this.#revisions.set(id, first);
    if (first === revision) return checkout;
    throw missingCheckout(
      `needs ${id} at ${revision}, but its checkout is already used for ${first}: add a checkout for the URL followed by #${revision}`,
    );
  }
}

const missingCheckout = (message: string): ExpansionError =>
  new ExpansionError({ code: "missing-checkout", path: [], message: printable(message) });
