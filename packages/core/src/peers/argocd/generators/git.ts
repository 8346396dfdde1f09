import * as z from "zod/mini";
import { unread } from "../../../manifests/fields.ts";
import { isFields } from "../../../manifests/values.ts";
import { compareText } from "../../../string-map.ts";
import { ExpansionError, invalid, parseAt, within } from "../../expansion.ts";
import { compilePattern, hasWildcard } from "../../path-pattern.ts";
import { anyTextMap } from "../../reading.ts";
import { partsOf, pathIn, type Repository } from "../../repository.ts";
import { normalize } from "../template/functions.ts";
import { ofStrings, print, type Parameters } from "../template/values.ts";
import { checkResults, inSyntax, withValues, type Generate, type Scope } from "./scope.ts";

/** The length of the path `spec.generators[0].git`. */
const TOP_LEVEL = 4;

const patterns = z.nullish(
  z.array(z.strictObject({ path: z.string(), exclude: z.nullish(z.boolean()) })),
);

const gitSchema = z.strictObject({
  repoURL: z.string(),
  revision: z.nullish(z.string()),
  directories: patterns,
  files: patterns,
  pathParamPrefix: z.nullish(z.string()),
  values: z.nullish(anyTextMap),
  requeueAfterSeconds: unread,
  template: unread,
});

export const generateGit: Generate = (generator, path, scope) => {
  const git = parseAt(gitSchema, generator, path);
  const field = git.directories?.length ? "directories" : "files";
  const items = git[field] ?? [];
  if (items.length === 0) throw invalid("needs directories or files: add one", path);
  const repository = within([...path, "repoURL"], () =>
    scope.repositories.open(git.repoURL, git.revision ?? ""),
  );
  const find = field === "files" ? findFiles : findFolders;
  const [included, excluded] = [new Set<string>(), new Set<string>()];
  for (const [index, { path: pattern, exclude }] of items.entries()) {
    const found = within([...path, field, index, "path"], () => find(repository, pattern));
    for (const match of found) (exclude ? excluded : included).add(match);
  }
  const matches = [...included].filter((match) => !excluded.has(match)).sort(compareText);
  checkResults(matches.length, path);
  // A later generator of a matrix or a merge often has nothing for some results of the first.
  const isLater = path.length > TOP_LEVEL && path.at(-2) !== 0;
  if (included.size === 0 && !isLater) {
    const message = "matches nothing in the checkout: check the path, and the checkout's revision";
    scope.reporter.warn({ code: "ineffective-field", path: [...path, field], message });
  }
  return matches.flatMap((match) => {
    const parts = match.split("/");
    const filename = field === "files" ? parts.pop() : undefined;
    const place = pathParameters(parts, filename, git.pathParamPrefix, scope);
    const contents = filename === undefined ? [{}] : contentsOf(repository, match, scope);
    return contents.map((content) => withValues({ ...content, ...place }, git.values, path, scope));
  });
};

function findFolders(repository: Repository, pattern: string): string[] {
  const paths = repository.glob(pattern.split("/")).map(({ path }) => path);
  return paths.filter((path) => !/(?:^|\/)\./.test(path));
}

/** As `git ls-files` does: a wildcard matches `/` too, and a folder stands for all that it holds. */
function findFiles(repository: Repository, pattern: string): string[] {
  const parts = partsOf(pattern);
  const firstWild = parts.findIndex(hasWildcard);
  const below = (top: readonly string[]): string[] =>
    repository
      .glob(top)
      .flatMap((folder) => [...repository.walk(folder)])
      .flatMap((folder) => [...folder.files].map((name) => pathIn(folder, name)));
  if (firstWild >= 0) {
    const matcher = compilePattern(parts.join("/"));
    return below(parts.slice(0, firstWild)).filter((path) => matcher.test(path));
  }
  return repository.has(pattern) ? [parts.join("/")] : below(parts);
}

function contentsOf(repository: Repository, file: string, scope: Scope): Parameters[] {
  const { value, locate } = repository.parse(file);
  const objects: unknown[] = Array.isArray(value) ? value : [value ?? {}];
  if (!objects.every(isFields)) {
    const message = "matches a file that is neither a mapping nor a list of mappings: exclude it";
    throw new ExpansionError({ ...invalid(message).finding, position: locate([]) });
  }
  if (scope.renderer.isGo) return objects;
  return objects.map((object) =>
    Object.fromEntries(
      Object.entries(inSyntax(object, scope)).map(([key, item]) => [key, print(item)]),
    ),
  );
}

function pathParameters(
  folder: readonly string[],
  filename: string | undefined,
  prefix: string | null | undefined,
  scope: Scope,
): Parameters {
  const segments = folder.length > 0 ? [...folder] : ["."];
  const [path, basename] = [segments.join("/"), segments.at(-1) ?? ""];
  const names = {
    basename,
    basenameNormalized: normalize(basename),
    ...(filename !== undefined && { filename, filenameNormalized: normalize(filename) }),
  };
  if (scope.renderer.isGo) {
    const nested = { path: { path, segments: ofStrings(segments), ...names } };
    return prefix ? { [prefix]: nested } : nested;
  }
  const key = prefix ? `${prefix}.path` : "path";
  return {
    [key]: path,
    ...inSyntax({ [key]: names }, scope),
    ...Object.fromEntries(segments.map((segment, index) => [`${key}[${index}]`, segment])),
  };
}
