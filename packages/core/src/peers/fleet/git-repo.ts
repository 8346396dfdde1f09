/** Expands a GitRepo, with the `fleet.yaml` files under its paths, into its bundles. */

import * as z from "zod/mini";
import { platformReservation } from "../../kubernetes/reserved.ts";
import { labels } from "../../manifests/fields.ts";
import { printable, type Problem } from "../../manifests/problem.ts";
import { validate } from "../../manifests/validate.ts";
import { fieldsOf, textOf, type Fields } from "../../manifests/values.ts";
import {
  ExpansionError,
  invalid,
  parseAt,
  within,
  type Finding,
  type Reporter,
} from "../expansion.ts";
import { metadata, Notes } from "../reading.ts";
import { partsOf, pathIn, type Repositories, type Repository } from "../repository.ts";
import { foldersUnder, hasResources, listedFolder, type BundleFolder } from "./bundle-folders.ts";
import {
  bundleFields,
  criteria,
  criteriaOf,
  DEFAULT_TARGET,
  namespaceName,
  openObject,
  REPO_LABEL,
  target,
  toBundle,
  written,
  type Bundle,
  type BundleTarget,
  type Named,
} from "./bundle.ts";

const optionalText = z.nullish(z.string());

const gitRepoSchema = z.object({
  metadata,
  spec: openObject({
    repo: z.string(),
    branch: optionalText,
    revision: optionalText,
    paths: z.nullish(z.array(z.string())),
    bundles: z.nullish(z.array(z.strictObject({ base: optionalText, options: optionalText }))),
    targets: z.nullish(z.array(criteria)),
    targetNamespace: namespaceName,
    paused: z.nullish(z.boolean()),
  }),
});

const fleetYamlSchema = openObject({
  ...bundleFields,
  name: optionalText,
  labels: z.nullish(labels),
  targetCustomizations: z.nullish(z.array(target)),
  overrideTargets: z.nullish(z.array(criteria)),
});

type GitRepo = z.output<typeof gitRepoSchema>;
type FleetYaml = z.output<typeof fleetYamlSchema>;

/** A `targetNamespace` replaces that of every bundle. */
export function mayHaveNamespaces({ spec }: Fields): boolean {
  return Boolean(spec) && !platformReservation(textOf(fieldsOf(spec)["targetNamespace"]));
}

/** Throws an `ExpansionError`. */
export function expandGitRepo(
  object: Fields,
  repositories: Repositories,
  reporter: Reporter,
): Named[] {
  const gitRepo = parseAt(gitRepoSchema, object, []);
  const { repo, revision, branch } = gitRepo.spec;
  const repository = within(["spec", "repo"], () =>
    repositories.open(repo, revision || branch || ""),
  );
  const bundles = new Map<string, Named>();
  for (const source of foldersOf(gitRepo, repository, reporter)) {
    const { name, bundle } = readFolder(gitRepo, source, repository, reporter);
    const id = name ?? idOf(gitRepo, source);
    if (bundles.has(id)) {
      throw invalid(
        `gives two bundles the name ${printable(id)}: set another name in one fleet.yaml`,
      );
    }
    const plain = id
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/-$/, "");
    bundles.set(id, { name: name ?? plain, bundle });
  }
  return [...bundles.values()];
}

function foldersOf({ spec }: GitRepo, repository: Repository, reporter: Reporter): BundleFolder[] {
  const field = spec.bundles?.length ? "bundles" : "paths";
  const listed = spec.bundles?.length ? spec.bundles : spec.paths?.length ? spec.paths : ["."];
  const found = listed.map((item, index) =>
    within(["spec", field, index], () =>
      typeof item === "string"
        ? foldersUnder(repository, item)
        : listedFolder(repository, item.base ?? "", item.options ?? ""),
    ),
  );
  const message = "has no bundle in the checkout: check the path, and the checkout's revision";
  if (found.flat().length === 0) throw invalid(message, ["spec", field]);
  for (const [index, folders] of found.entries()) {
    if (folders.length > 0) continue;
    reporter.warn({ code: "ineffective-field", path: ["spec", field, index], message });
  }
  // Paths may overlap.
  return [...new Map(found.flat().map((it) => [pathIn(it.folder, it.options ?? ""), it])).values()];
}

/** What Fleet makes a bundle's name from. We leave out the hash that it adds to a long or odd one. */
function idOf(
  { metadata: { name } }: GitRepo,
  { folder, options = "", named }: BundleFolder,
): string {
  const file = named ? options.replace(/\.[^./]*$/, "") : "";
  return [name, ...partsOf(pathIn(folder, file))].join("-");
}

function readFolder(
  gitRepo: GitRepo,
  source: BundleFolder,
  repository: Repository,
  reporter: Reporter,
): { name?: string; bundle: Bundle } {
  const file = source.options ? repository.parse(pathIn(source.folder, source.options)) : undefined;
  const inFile = (problem: Problem): Finding => ({
    ...problem,
    position: file?.locate(problem.path),
  });
  const notes = new Notes();
  const { value: read, problems = notes.errors } = validate(
    fleetYamlSchema,
    file?.value ?? {},
    (options) => ({
      name: options.name ? printable(options.name) : undefined,
      bundle: bundleOf(gitRepo, options, notes),
    }),
  );
  if (!read || problems[0]) throw new ExpansionError(inFile(problems[0] as Problem));
  for (const warning of notes.warnings) reporter.warn(inFile(warning));
  if (hasResources(repository, source, fieldsOf(file?.value))) return read;
  // Without targets it still keeps its namespace from auto-propagation.
  const message = `has no resources in ${printable(source.folder.path)}, so Fleet deploys nothing from there: add some`;
  reporter.warn(inFile({ code: "ineffective-field", path: [], message }));
  return { ...read, bundle: { ...read.bundle, targets: [] } };
}

function bundleOf({ metadata: meta, spec }: GitRepo, options: FleetYaml, notes: Notes): Bundle {
  const selecting =
    options.overrideTargets ?? (spec.targets?.length ? spec.targets : [DEFAULT_TARGET]);
  const restrictions = selecting.map(criteriaOf);
  const targets = [
    ...written(options.targets, notes.at("targets")),
    ...written(options.targetCustomizations, notes.at("targetCustomizations")),
    ...written(restrictions, notes),
  ];
  const bundle = toBundle(
    {
      ...options,
      paused: options.paused || spec.paused,
      targetRestrictions: [...(options.targetRestrictions ?? []), ...restrictions],
    },
    targets.length > 0 ? targets : written([DEFAULT_TARGET], notes),
    { ...meta.labels, [REPO_LABEL]: meta.name, ...options.labels },
    notes,
  );
  const namespace = spec.targetNamespace;
  if (!namespace) return bundle;
  const unnamed = (item: BundleTarget): BundleTarget => ({ ...item, namespace: undefined });
  return {
    ...bundle,
    namespace,
    targets: bundle.targets.map(unnamed),
    customizations: bundle.customizations.map(unnamed),
  };
}
