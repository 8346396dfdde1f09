/** Which folders of a repository Fleet makes into bundles. */

import { fieldsOf, textOf, type Fields } from "../../manifests/values.ts";
import { invalid } from "../expansion.ts";
import { compilePattern, hasWildcard } from "../path-pattern.ts";
import { listIn } from "../reading.ts";
import { partsOf, pathIn, type Folder, type Repository } from "../repository.ts";

export interface BundleFolder {
  readonly folder: Folder;
  /** The name of the file that holds its options, from the folder. */
  readonly options?: string;
  /** The GitRepo named that file. */
  readonly named?: true;
}

const fleetYamlIn = ({ files }: Folder): string | undefined =>
  ["fleet.yaml", "fleet.yml"].find((name) => files.has(name));

/** Each folder with a `fleet.yaml`, and the path itself if it has YAML outside those. */
export function foldersUnder(repository: Repository, pattern: string): BundleFolder[] {
  return repository.glob(partsOf(pattern)).flatMap((top) => {
    const found = [...repository.walk(top)].flatMap((folder): BundleFolder[] => {
      const options = fleetYamlIn(folder);
      return options ? [{ folder, options }] : [];
    });
    const outside = [...repository.walk(top, (folder) => !fleetYamlIn(folder))];
    const hasYaml = outside.some(({ files }) => [...files].some((name) => /\.ya?ml$/.test(name)));
    return hasYaml ? [{ folder: top }, ...found] : found;
  });
}

/** One item of `spec.bundles`. */
export function listedFolder(
  repository: Repository,
  base: string,
  options: string,
): BundleFolder[] {
  const [folder] = hasWildcard(base) ? [] : repository.glob(partsOf(base));
  if (!folder) return [];
  if (!options) return [{ folder, options: fleetYamlIn(folder) }];
  if (repository.has(pathIn(folder, options))) return [{ folder, options, named: true }];
  throw invalid("names options that are not in the checkout: check the file's name");
}

/** Fleet skips a bundle that has neither a chart nor any file beside its own configuration. */
export function hasResources(
  repository: Repository,
  { folder: top, options, named }: BundleFolder,
  fleetYaml: Fields,
): boolean {
  const helms = [
    fleetYaml,
    ...listIn(fleetYaml["targets"]),
    ...listIn(fleetYaml["targetCustomizations"]),
  ].map((layer) => fieldsOf(fieldsOf(layer)["helm"]));
  if (helms.some(({ chart, repo }) => chart || repo)) return true;
  const valuesFiles = helms.flatMap((helm) => listIn(helm["valuesFiles"])).map(textOf);
  const configuration = new Set(
    [
      "fleet.yaml",
      ...(named && options ? [options] : []),
      ...valuesFiles,
      ...valuesFiles.map((path) => path.split("/").at(-1) ?? ""),
    ].map((name) => pathIn(top, name)),
  );
  const ignored = new Map<Folder, readonly RegExp[]>([[top, []]]);
  for (const folder of repository.walk(top, (it) => ignored.has(it))) {
    const patterns = [...(ignored.get(folder) ?? []), ...ignorePatterns(repository, folder)];
    const counts = (name: string): boolean =>
      !name.startsWith(".") && !patterns.some((pattern) => pattern.test(name));
    if (
      [...folder.files].some((name) => counts(name) && !configuration.has(pathIn(folder, name)))
    ) {
      return true;
    }
    for (const [name, child] of folder.folders) if (counts(name)) ignored.set(child, patterns);
  }
  return false;
}

/** Each line of a `.fleetignore` is matched against the names in and below its folder. */
function ignorePatterns(repository: Repository, folder: Folder): RegExp[] {
  if (!folder.files.has(".fleetignore")) return [];
  const lines = repository.read(pathIn(folder, ".fleetignore")).split("\n");
  return lines
    .map((line) => line.trimEnd().replace(/\/\*$/, ""))
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map(compilePattern);
}
