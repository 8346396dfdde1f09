/** Reads the text of one file into entries, and tells whether a failed generator may have left it. */

import type { Diagnostic } from "../diagnostics.ts";
import { listOf } from "../words.ts";
import { readEntry, type Entry } from "./entry.ts";
import { resemblesManifest } from "./identity.ts";
import { itemsOf } from "./lists.ts";
import { countOf } from "./notices.ts";
import { printable, toError, type Locate } from "./problem.ts";
import { documentsOf, type Document } from "./text/documents.ts";

/** The text of one file. */
export interface InputFile {
  /** As messages should show it. */
  readonly name: string;
  readonly text: string;
  /** It was found in a folder and not named by the user, so it may be no manifest at all. */
  readonly discovered?: boolean;
}

export interface FileContents {
  readonly name: string | undefined;
  readonly discovered: boolean;
  readonly entries: readonly Entry[];
  readonly errors: readonly Diagnostic[];
  /**
   * `comments` is a file that is empty on purpose, and `other` is another tool's file in a folder.
   * `blank`, `status` and `no-object` are what a failed generator or download leaves.
   */
  readonly holds: "objects" | "comments" | "other" | "blank" | "status" | "no-object";
}

const HOLD_CODE = "empty-file";

/** Text without any of these holds no manifest, valid or not. NUL shows a wrong encoding. */
const MANIFEST_SIGN = /\b(?:apiVersion|kind|metadata)\b|\0/i;

const OTHER_TOOLS_FILE =
  /(?:^|[/\\])(?:(?:Chart|values[^/\\]*)\.ya?ml|(?:package[^/\\]*|tsconfig[^/\\]*|renovate)\.json)$/;

const HOLD_MESSAGES: Partial<Record<FileContents["holds"], string>> = {
  blank:
    "is empty, so nothing is pruned: check that whatever wrote it succeeded, or leave a comment in it",
  status:
    "holds an API server's Status in place of objects, so nothing is pruned: run whatever wrote it again",
  "no-object":
    "yields no object, so nothing is pruned: check that whatever wrote it succeeded. If it is meant to hold none, leave only a comment in it, or list it in .namespreadignore",
};

export function readFile(file: Partial<InputFile> & { text: string }): FileContents {
  const { text, discovered = false } = file;
  const name = file.name === undefined ? undefined : printable(file.name);
  const entries: Entry[] = [];
  const errors: Diagnostic[] = [];
  for (const document of manifestsIn(text, name, discovered)) {
    errors.push(...document.errors);
    if (document.errors.length > 0) continue;
    for (const { object, path, problem } of itemsOf(document.value)) {
      const locate: Locate = (field) => document.locate([...path, ...field]);
      if (problem) errors.push(toError(problem, locate(problem.path)));
      else entries.push(readEntry(object, locate, document.flaws));
    }
  }
  const isOthers = discovered && OTHER_TOOLS_FILE.test(file.name ?? "");
  return { name, discovered, entries, errors, holds: classify(text, entries, isOthers) };
}

/** In a file that was named, or that has one manifest, every document must be one. */
function* manifestsIn(
  text: string,
  name: string | undefined,
  discovered: boolean,
): Generator<Document> {
  if (discovered && !MANIFEST_SIGN.test(text)) return;
  let holdsManifests = !discovered;
  const undecided: Document[] = [];
  for (const document of documentsOf(text, name)) {
    holdsManifests ||= document.errors.length > 0 || resemblesManifest(document.value);
    undecided.push(document);
    if (holdsManifests) yield* undecided.splice(0);
  }
}

function classify(
  text: string,
  entries: readonly Entry[],
  isOthers: boolean,
): FileContents["holds"] {
  if (entries.some(({ id }) => id.group === "" && id.kind === "Status")) return "status";
  if (entries.length > 0) return "objects";
  if (isOthers) return "other";
  const uncommented = text.replace(/#.*/g, "");
  if (uncommented.replace(/---|\.\.\.|null|~/gi, "").trim() !== "") return "no-object";
  return uncommented === text ? "blank" : "comments";
}

export function fileNotices(files: readonly FileContents[]): Diagnostic[] {
  const holds = files.flatMap(({ name, holds: content }) => {
    const message = HOLD_MESSAGES[content];
    return message ? pruningHold(name, message) : [];
  });
  const skipped = files.flatMap(({ name = "", discovered, entries, holds: content }) =>
    discovered && entries.length === 0 && !HOLD_MESSAGES[content] ? name : [],
  );
  if (skipped.length === 0) return holds;
  const message = `ignored ${countOf(skipped.length, "file")} without manifests: ${listOf(skipped)}`;
  return [...holds, { severity: "info", code: "ignored-files", message }];
}

export function pruningHold(file: string | undefined, message: string): Diagnostic {
  return { severity: "warning", code: HOLD_CODE, message, ...(file !== undefined && { file }) };
}

/** Whether objects may be missing: such inputs are valid to place from, but not to delete by. */
export function holdsPruning(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ code }) => code === HOLD_CODE);
}
