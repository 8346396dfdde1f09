/** Reads one set of inputs from files, folders, pipes, standard input and kustomizations. */

import {
  checkShape,
  inputsOfFiles,
  printable,
  pruningHold,
  readFiles,
  type FileContents,
  type ShapeOf,
} from "#core";
import { InputError, type Diagnostic, type Inputs } from "namespread";
import { listCheckouts, type CheckoutListing } from "./checkout.ts";
import { asKustomization, KustomizationCheck } from "./kustomization.ts";
import { render, type Rendered } from "./kustomize.ts";
import { listFiles, type FileListing } from "./list-files.ts";
import { readTexts, type Texts } from "./read-texts.ts";

/** What `fileSource` reads beside its paths. */
export interface FileSourceOptions {
  /** Folders to render with the installed `kustomize`, or else with `kubectl kustomize`. */
  readonly kustomize?: readonly string[];
  /** By URL: the folder with each Git repository that the inputs name. Nothing is cloned. */
  readonly checkouts?: Readonly<Record<string, string>>;
}

/** The options of `readInputs`. */
export interface ReadInputsOptions extends FileSourceOptions {
  /** What the path `-` reads. Default: the process's standard input. */
  readonly stdin?: NodeJS.ReadableStream;
  readonly signal?: AbortSignal;
}

interface Parts {
  readonly listing: FileListing;
  readonly repositories: CheckoutListing;
  readonly read: Texts;
  readonly rendered: Rendered;
}

const SHAPE: ShapeOf<ReadInputsOptions> = {
  kustomize: ["list"],
  checkouts: ["object"],
  stdin: ["object"],
  signal: ["object"],
};

/** A misspelt option would leave inputs out, and their namespaces would be pruned. */
export function checkOptions(options: ReadInputsOptions): void {
  checkShape(options, SHAPE, "refuse");
}

/**
 * Reads files, folders, pipes and `-` as one set of inputs. Unless all of them are read in full and
 * valid, it rejects with an `InputError` that holds every error.
 */
export async function readInputs(
  paths: string | readonly string[],
  options: ReadInputsOptions = {},
): Promise<Inputs> {
  checkOptions(options);
  const { kustomize = [], checkouts = {}, signal } = options;
  const listing = await listFiles(paths, signal);
  return assemble({
    listing,
    repositories: await listCheckouts(checkouts, signal),
    read: await readTexts(listing.files, options),
    rendered: await render(kustomize, signal),
  });
}

/** Throws an `InputError` with the errors of all parts. */
export function assemble({ listing, repositories, read, rendered }: Parts): Inputs {
  const errors = [listing, repositories, read, rendered].flatMap((part) => part.errors);
  try {
    const kustomizations = read.texts.map(asKustomization);
    const texts = read.texts.filter((_, index) => !kustomizations[index]);
    const files = readFiles([...texts, ...rendered.texts]);
    const byPath = new Map(texts.map(({ name }, index) => [name, files[index] as FileContents]));

    if (kustomizations.some(Boolean)) {
      const check = new KustomizationCheck(
        read.texts.map(({ name: path }) => ({ path, hasObjects: hasObjects(byPath.get(path)) })),
      );
      const refusals = kustomizations.flatMap((each) => (each && check.errorOf(each)) ?? []);
      // Alone, since patches and overlays read as plain files give errors that only mislead.
      if (refusals.length > 0) throw new InputError(refusals);
    }

    const inputs = inputsOfFiles(files, { checkouts: repositories.checkouts });
    const notices = [...rendered.notices, ...emptyFolders(listing, byPath)];
    if (errors.length === 0) return { ...inputs, diagnostics: [...inputs.diagnostics, ...notices] };
  } catch (error) {
    if (error instanceof InputError) throw new InputError([...errors, ...error.diagnostics]);
    throw error;
  }
  throw new InputError(errors);
}

function hasObjects(file: FileContents | undefined): boolean {
  return file !== undefined && file.entries.length + file.errors.length > 0;
}

/** What a failed checkout or a missing mount leaves. Any other file there speaks for itself. */
function emptyFolders(
  { namedFolders }: FileListing,
  byPath: ReadonlyMap<string, FileContents>,
): Diagnostic[] {
  const message =
    "holds no manifests, so nothing is pruned: check the path and whatever fills it, or leave a YAML file with only a comment in it";
  return [...namedFolders]
    .filter(([, paths]) => paths.every((path) => (byPath.get(path)?.holds ?? "other") === "other"))
    .map(([folder]) => pruningHold(printable(folder), message));
}
