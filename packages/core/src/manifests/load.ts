/** Reads one complete set of inputs, from typed objects or from text. */

import { InputError, type Diagnostic } from "../diagnostics.ts";
import type { Inputs } from "../model.ts";
import { compareText } from "../string-map.ts";
import { listOf } from "../words.ts";
import type { Checkouts } from "./checkouts.ts";
import { duplicateError, readEntry, sameMeaning, type Entry } from "./entry.ts";
import { resemblesManifest } from "./identity.ts";
import { InputSet } from "./input-set.ts";
import { itemsOf } from "./lists.ts";
import type { Manifest } from "./native/schemas.ts";
import { countOf } from "./notices.ts";
import { printable, toError, type Locate } from "./problem.ts";
import { documentsOf, type Document } from "./text/documents.ts";
import { MAX_INPUT_SIZE } from "./text/limits.ts";

/** The text of one file. */
export interface InputFile {
  /** As messages should show it. */
  readonly name: string;
  readonly text: string;
  /** It was found in a folder and not named by the user, so it may be no manifest at all. */
  readonly discovered?: boolean;
}

/** What `parseInputs` may need beside the manifests. */
export interface ParseOptions {
  /** The Git repositories that the manifests name, by URL. */
  readonly checkouts?: Checkouts;
}

/** Text without any of these holds no manifest, valid or not. NUL shows a wrong encoding. */
const MANIFEST_SIGN = /\b(?:apiVersion|kind|metadata)\b|\0/i;

/** Validates typed objects. Throws an `InputError` that holds every error. */
export function loadInputs(objects: Iterable<Manifest | object>): Inputs {
  const reading = new Reading();
  for (const value of objects) reading.add({ value, locate: () => ({}), errors: [], flaws: [] });
  return reading.finish();
}

/** Reads YAML or JSON manifests. Throws an `InputError` that holds every error. */
export function parseInputs(
  files: string | readonly InputFile[],
  options: ParseOptions = {},
): Inputs {
  const texts: readonly (Partial<InputFile> & { text: string })[] =
    typeof files === "string" ? [{ text: files }] : files;
  const reading = new Reading();
  const skipped: string[] = [];
  const notices: Diagnostic[] = [];
  let size = 0;
  for (const { name, text, discovered } of texts) {
    const file = name === undefined ? undefined : printable(name);
    size += text.length;
    if (size > MAX_INPUT_SIZE) throw new InputError([inputSizeError(file)]);
    if (readFile(reading, text, file, discovered) || file === undefined) continue;
    if (isBlank(text)) notices.push(emptyFileWarning(file));
    else if (discovered) skipped.push(file);
  }
  const inputs = reading.finish(options.checkouts);
  if (skipped.length > 0) {
    const message = `ignored ${countOf(skipped.length, "file")} without manifests: ${listOf(skipped)}`;
    notices.push({ severity: "info", code: "ignored-files", message });
  }
  return { ...inputs, diagnostics: [...inputs.diagnostics, ...notices] };
}

/** What a failed generator leaves. A comment shows that a file is meant to hold nothing. */
function isBlank(text: string): boolean {
  return text.replace(/---|\.\.\.|null|~/gi, "").trim() === "";
}

function emptyFileWarning(file: string): Diagnostic {
  const message =
    "is empty, so nothing is pruned: check that whatever wrote it succeeded, or leave a comment in it";
  return { severity: "warning", code: "empty-file", message, file };
}

function inputSizeError(file: string | undefined): Diagnostic {
  const message = `takes the inputs past ${MAX_INPUT_SIZE / 2 ** 20} MiB: leave out what holds no namespaces or policies`;
  return { severity: "error", code: "input-limit", message, file };
}

/** False if there was nothing to read. In a file with one manifest, every document must be one. */
function readFile(
  reading: Reading,
  text: string,
  file: string | undefined,
  discovered = false,
): boolean {
  if (discovered && !MANIFEST_SIGN.test(text)) return false;
  let holdsManifests = false;
  const undecided: Document[] = [];
  for (const document of documentsOf(text, file)) {
    holdsManifests ||=
      !discovered || document.errors.length > 0 || resemblesManifest(document.value);
    undecided.push(document);
    if (holdsManifests) for (const next of undecided.splice(0)) reading.add(next);
  }
  return holdsManifests;
}

/** Gathers objects that are all meant to hold at once, so that none replaces another. */
class Reading {
  readonly #entries = new Map<string, Entry>();
  readonly #errors: Diagnostic[] = [];

  add({ value, locate, errors, flaws }: Document): void {
    this.#errors.push(...errors);
    if (errors.length > 0) return;
    for (const { object, path, problem } of itemsOf(value)) {
      const within: Locate = (field) => locate([...path, ...field]);
      if (problem) this.#errors.push(toError(problem, within(problem.path)));
      else this.#keep(readEntry(object, within, flaws));
    }
  }

  #keep(entry: Entry): void {
    const { key, id, ignored, errors, origin } = entry;
    const first = this.#entries.get(key);
    if (!ignored && errors.length > 0) {
      for (const error of errors) this.#errors.push(error);
    } else if (!first) {
      this.#entries.set(key, entry);
    } else if (id.name === "") {
      // Objects with a generateName are all different.
      const unique = `${key}\0${this.#entries.size}`;
      this.#entries.set(unique, { ...entry, key: unique });
    } else if (!sameMeaning(first, entry)) {
      const duplicate = duplicateError(first.origin, origin);
      if (ignored && first.ignored) this.#entries.set(key, { ...first, errors: [duplicate] });
      else this.#errors.push(duplicate);
    }
  }

  finish(checkouts?: Checkouts): Inputs {
    let errors = this.#errors;
    try {
      const inputs = InputSet.of(this.#entries.values(), checkouts).snapshot();
      if (errors.length === 0) return inputs;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors = [...errors, ...error.diagnostics];
    }
    throw new InputError(
      errors.sort(
        (a, b) => compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0),
      ),
    );
  }
}
