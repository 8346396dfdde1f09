/** Reads just enough of a kustomization to know which files it uses, and whether it changes them. */

import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { addTo, documentsOf, fieldsOf, listOf, printable, type Fields } from "#core";
import type { Diagnostic, InputFile } from "namespread";
import { fileError } from "./file-text.ts";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** The fields that add no object and change none. */
const PLAIN_FIELDS = ["apiVersion", "kind", "metadata", "resources", "bases", "sortOptions"];

/** Names a local file or folder, perhaps after a generator's `key=`. */
const PATH = /^(?:[\w.-]+=)?([^\n]{1,1024})$/;

export interface Kustomization {
  readonly path: string;
  readonly fields: Fields;
  /** It cannot be parsed. */
  readonly error?: Diagnostic;
}

/** Undefined for any other file, such as Flux's object of the same name. */
export function asKustomization({ name, text }: InputFile): Kustomization | undefined {
  if (!KUSTOMIZATION_NAMES.includes(basename(name))) return undefined;
  const [first] = documentsOf(text, name);
  const fields = fieldsOf(first?.value);
  const { apiVersion } = fields;
  const isOthers = typeof apiVersion === "string" && !apiVersion.startsWith("kustomize.config.");
  return isOthers && "metadata" in fields
    ? undefined
    : { path: name, fields, error: first?.errors[0] };
}

function resourcesOf({ resources, bases }: Fields): string[] {
  return [resources, bases].flat().filter((item) => typeof item === "string");
}

/** Tells kustomizations that give just the objects of the files that were read from the others. */
export class KustomizationCheck {
  /** The files that were read, and each folder above them, by absolute path. */
  readonly #read = new Set<string>();
  /** By folder: the files at any depth under it that hold objects. */
  readonly #manifestsIn = new Map<string, string[]>();

  constructor(files: readonly { readonly path: string; readonly hasObjects: boolean }[]) {
    for (const { path, hasObjects } of files) {
      const file = resolve(path);
      this.#read.add(file);
      for (const folder of foldersAbove(file)) {
        this.#read.add(folder);
        if (hasObjects) addTo(this.#manifestsIn, folder, file);
      }
    }
  }

  /** An error, unless it only lists all the manifests beside and under it. */
  errorOf(kustomization: Kustomization): Diagnostic | undefined {
    if (kustomization.error) return kustomization.error;
    const cause = this.#difference(kustomization);
    if (!cause) return undefined;
    const message = `${printable(cause)}, so reading the files would give other objects than kustomize does: render the folder with \`kustomize\``;
    return fileError("needs-kustomize", kustomization.path, message);
  }

  #difference({ path, fields }: Kustomization): string | undefined {
    const active = Object.keys(fields).filter(
      (key) => !PLAIN_FIELDS.includes(key) && !isEmpty(fields[key]),
    );
    if (active.length > 0) return `has ${listOf(active)}`;
    const folder = resolve(dirname(path));
    const resources = resourcesOf(fields);
    const unread = resources.find((resource) => {
      const target = resolve(folder, resource);
      return !target.startsWith(join(folder, sep)) || !this.#read.has(target);
    });
    if (unread)
      return `lists ${withoutCredentials(unread)}, which is not among the files read in its folder`;
    const listed = new Set(resources.map((resource) => resolve(folder, resource)));
    const unlisted = this.#manifestsIn
      .get(folder)
      ?.find((file) => ![file, ...foldersAbove(file)].some((part) => listed.has(part)));
    return unlisted && `does not list ${unlisted.slice(join(folder, sep).length)}`;
  }
}

function* foldersAbove(path: string): Generator<string> {
  for (let child = path; dirname(child) !== child; child = dirname(child)) yield dirname(child);
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

/** A remote base may have a token before its host or in its query. */
const withoutCredentials = (resource: string): string =>
  resource.replace(/[^/]*@/, "").replace(/\?.*/s, "");

export interface KustomizeFiles {
  /** The kustomizations, and every local file that they name. */
  readonly all: readonly string[];
  /** Those that they list as resources. */
  readonly resources: readonly string[];
}

/** Follows whatever names a local path, through bases. Errors are left for kustomize to report. */
export async function filesOfKustomizations(roots: readonly string[]): Promise<KustomizeFiles> {
  const all: string[] = [];
  const resources: string[] = [];
  const entered = new Set<string>();

  async function enter(folder: string): Promise<void> {
    const real = await realpath(folder).catch(() => undefined);
    if (!real || entered.has(real)) return;
    entered.add(real);
    for (const name of KUSTOMIZATION_NAMES.map((each) => join(folder, each))) {
      if (!(await stat(name).catch(() => undefined))?.isFile()) continue;
      all.push(name);
      const text = await readFile(name, "utf8").catch(() => "");
      const { fields = {} } = asKustomization({ name, text }) ?? {};
      const listed = new Set(resourcesOf(fields));
      for (const value of textsIn(fields)) {
        const path = join(folder, PATH.exec(value)?.[1] ?? "");
        const stats = await stat(path).catch(() => undefined);
        if (stats?.isDirectory()) await enter(path);
        if (stats?.isFile()) all.push(path);
        if (stats?.isFile() && listed.has(value)) resources.push(path);
      }
    }
  }

  for (const root of roots) await enter(root);
  return { all, resources };
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(textsIn) : [];
}
