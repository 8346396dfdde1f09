/** Reads one complete set of inputs, from typed objects or from text. */

import { InputError, type Diagnostic } from "../diagnostics.ts";
import type { Inputs } from "../model.ts";
import { compareText } from "../string-map.ts";
import type { Checkouts } from "./checkouts.ts";
import { entriesOf, indexEntries, type Entry } from "./entry.ts";
import { fileNotices, readFile, type FileContents, type InputFile } from "./files.ts";
import type { Checkout } from "./format.ts";
import type { InputObject } from "./inputs-like.ts";
import { printable } from "./problem.ts";
import { ObjectStore } from "./store/object-store.ts";
import { errorsOf } from "./store/set-aside.ts";
import { toInputs } from "./store/snapshot.ts";
import { MAX_INPUT_SIZE } from "./text/limits.ts";

/** What `parseInputs` may need beside the manifests. */
export interface ParseOptions {
  /** The Git repositories that the manifests name, by URL. */
  readonly checkouts?: Readonly<Record<string, Checkout>>;
}

/** Validates typed objects. Throws an `InputError` that holds every error. */
export function loadInputs(objects: Iterable<InputObject>): Inputs {
  const store = storeOf([...objects].flatMap(entriesOf));
  refuse(errorsOf(store.setAside));
  return toInputs(store.contents(), {});
}

/** Like `loadInputs`, but an invalid object is set aside: it is in `invalid` and `diagnostics`. */
export function loadHubInputs(objects: Iterable<object>): Inputs {
  return toInputs(storeOf([...objects].flatMap(entriesOf)).contents(), {});
}

/** Reads YAML or JSON manifests. Throws an `InputError` that holds every error. */
export function parseInputs(
  files: string | readonly InputFile[],
  options: ParseOptions = {},
): Inputs {
  return inputsOfFiles(readFiles(typeof files === "string" ? [{ text: files }] : files), options);
}

export function readFiles(
  files: readonly (Partial<InputFile> & { text: string })[],
): FileContents[] {
  let size = 0;
  for (const { name, text } of files) {
    size += text.length;
    if (size <= MAX_INPUT_SIZE) continue;
    const message = `takes the inputs past ${MAX_INPUT_SIZE / 2 ** 20} MiB: leave out what holds no namespaces or policies`;
    refuse([{ severity: "error", code: "input-limit", message, file: name && printable(name) }]);
  }
  return files.map(readFile);
}

export function inputsOfFiles(files: readonly FileContents[], { checkouts }: ParseOptions): Inputs {
  const entries = files.flatMap((file) => file.entries);
  const store = storeOf(entries, checkouts);
  refuse([...files.flatMap((file) => file.errors), ...errorsOf(store.setAside)]);
  for (const { includable } of entries) includable?.releaseFile();
  return toInputs(store.contents(), { notices: fileNotices(files) });
}

function storeOf(entries: readonly Entry[], checkouts?: Checkouts): ObjectStore {
  return new ObjectStore(indexEntries(entries).values(), checkouts);
}

function refuse(errors: readonly Diagnostic[]): void {
  if (errors.length === 0) return;
  throw new InputError(
    errors.toSorted(
      (a, b) => compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0),
    ),
  );
}
