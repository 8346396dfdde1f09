/** Parses YAML and JSON text into values that know the places of their fields. */

import {
  constructFromEvents,
  CORE_SCHEMA,
  mergeTag,
  parseEvents,
  YAMLException,
  type Schema,
} from "js-yaml";
import type { Diagnostic } from "../../diagnostics.ts";
import type { Position } from "../../model.ts";
import type { Locate } from "../problem.ts";
import { fieldsOf } from "../values.ts";
import { MAX_ALIASED_SIZE, MAX_DEPTH, MAX_DOCUMENT_ENTRIES } from "./limits.ts";
import { Outline } from "./outline.ts";
import { lacksIndentation, Reindenter } from "./reindent.ts";
import { lineCounter, piecesOf, type Piece } from "./split.ts";
import { isDuplicateKey, LimitError, syntaxError } from "./syntax-error.ts";

export interface Document {
  readonly value: unknown;
  readonly locate: Locate;
  /** With any of these there is no value. */
  readonly errors: readonly Diagnostic[];
  /** Errors that do not matter in an object that is ignored: charts often repeat a label. */
  readonly flaws: readonly Diagnostic[];
}

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);

/** Starting the parser costs more than a small document does, so those are parsed in runs. */
const RUN_LENGTH = 16_384;

/** The documents of a file that are not empty. */
export function* documentsOf(
  raw: string,
  file: string | undefined,
  schema = SCHEMA,
): Generator<Document> {
  // Files that were joined with `cat` have a byte order mark at the start of each.
  const text = raw.replace(/\r\n?/g, "\n").replace(/(?<=^|\n)\uFEFF/g, "");
  const parser = new FileParser(text, file, schema);
  let run: Piece[] = [];
  for (const piece of piecesOf(text)) {
    if (run[0] && piece.start + piece.text.length - run[0].start > RUN_LENGTH) {
      yield* parser.parse(run);
      run = [];
    }
    run.push(piece);
  }
  yield* parser.parse(run);
}

class FileParser {
  readonly #text: string;
  readonly #file: string | undefined;
  readonly #schema: Schema;
  readonly #lineAt: (offset: number) => number;
  readonly #reindenter: Reindenter;
  #parsed = 0;
  #aliasedSize = 0;

  constructor(text: string, file: string | undefined, schema: Schema) {
    this.#schema = schema;
    this.#text = text;
    this.#file = file;
    this.#lineAt = lineCounter(text);
    this.#reindenter = new Reindenter(text.length);
  }

  /** Parses adjacent documents. Where that fails, each is parsed alone and has its own error. */
  parse(run: readonly Piece[], repaired?: string): Document[] {
    const start = run[0]?.start ?? 0;
    const last = run.at(-1);
    const source =
      repaired ?? this.#text.slice(start, last ? last.start + last.text.length : start);
    const first = this.#parsed + 1;
    const lineInRepaired = repaired === undefined ? undefined : lineCounter(repaired);
    const lineAt = (offset: number): number =>
      lineInRepaired
        ? this.#lineAt(start) - 1 + lineInRepaired(offset)
        : this.#lineAt(start + offset);
    const positionAt = (offset: number, index = 0): Position => {
      const [file, document, line] = [this.#file, first + index, lineAt(offset)];
      return file === undefined ? { document, line } : { file, document, line };
    };
    try {
      const { values, outline, flaw } = this.#construct(source, run.length);
      this.#parsed += run.length;
      const flaws = flaw ? [syntaxError(flaw, source, positionAt)] : [];
      return values.flatMap((value, index) => {
        const locate: Locate = (path) => positionAt(outline.offsetOf(index, path), index);
        return value === null ? [] : { value, locate, errors: [], flaws };
      });
    } catch (error) {
      if (run.length > 1) return run.flatMap((piece) => this.parse([piece]));
      const indented = !repaired && lacksIndentation(error) && this.#reindenter.repair(source);
      if (indented) return this.parse(run, indented);
      this.#parsed++;
      const errors = [syntaxError(error, source, positionAt)];
      return [{ value: undefined, locate: () => positionAt(0), errors, flaws: [] }];
    }
  }

  #construct(
    source: string,
    count: number,
  ): { values: unknown[]; outline: Outline; flaw?: unknown } {
    if (hasTooManyEntries(source)) {
      throw new LimitError(
        `a document may have ${MAX_DOCUMENT_ENTRIES} lines or entries: split it`,
      );
    }
    const events = parseEvents(source, { maxDepth: MAX_DEPTH });
    const outline = new Outline(source, events);
    if (outline.documents > count) throw new YAMLException("a document marker is out of place");
    if (this.#aliasedSize + outline.aliasedSize > MAX_ALIASED_SIZE) {
      const limit = `${MAX_ALIASED_SIZE / 2 ** 20} MiB`;
      throw new LimitError(`aliases are circular or stand for over ${limit}: write the values out`);
    }
    outline.quoteKeys();

    const options = { source, schema: this.#schema, maxTotalMergeKeys: -1 };
    let values: unknown[];
    let flaw: unknown;
    try {
      values = constructFromEvents(events, options);
    } catch (error) {
      if (count > 1 || !isDuplicateKey(error) || outline.repeatsRootKey(0)) throw error;
      values = constructFromEvents(events, { ...options, json: true });
      // In a list, the repeated key may have swallowed a whole object.
      if (Array.isArray(values[0]) || "items" in fieldsOf(values[0])) throw error;
      flaw = error;
    }
    this.#aliasedSize += outline.aliasedSize;
    return { values, outline, flaw };
  }
}

function hasTooManyEntries(source: string): boolean {
  if (source.length <= MAX_DOCUMENT_ENTRIES) return false;
  const separator = /[,[]\n?|\n/g;
  let count = 0;
  while (count <= MAX_DOCUMENT_ENTRIES && separator.test(source)) count++;
  return count > MAX_DOCUMENT_ENTRIES;
}
