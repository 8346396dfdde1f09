import type { Diagnostic } from "../diagnostics.ts";
import type { Position } from "../model.ts";

export type Path = readonly PropertyKey[];

/** What is wrong with one field, before it is known where the object is. */
export interface Problem {
  readonly code: string;
  readonly path: Path;
  readonly message: string;
}

/** Finds a field of one object in the user's input, or else the nearest field around it. */
export type Locate = (path: Path) => Position;

const MAX_QUOTED_LENGTH = 320;

/** What steers a terminal: controls, line separators, and the marks that reorder text. */
export const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** An invisible character may be the very fault that a message is about. */
const UNPRINTABLE_OR_INVISIBLE = new RegExp(`${UNPRINTABLE.source}|\\p{Cf}`, "gu");

export function toError({ code, path, message }: Problem, place: Partial<Diagnostic>): Diagnostic {
  const field = describePath(path);
  return { severity: "error", code, message, ...place, ...(field && { field }) };
}

function describePath(path: Path): string {
  const steps = path.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    const key = printable(String(step));
    return /^[\w-]+$/.test(key) ? `.${key}` : `["${key}"]`;
  });
  return steps.join("").replace(/^\./, "");
}

/** A user's text, cut short and with nothing in it that a terminal would obey or hide. */
export function printable(text: string): string {
  const short = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}...` : text;
  return short.replace(
    UNPRINTABLE_OR_INVISIBLE,
    (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`,
  );
}

/** The candidate that a word is most likely a typo of, if any is close. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  let best: string | undefined;
  let fewest = 3;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue;
    const edits = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < fewest && edits < candidate.length) [best, fewest] = [candidate, edits];
  }
  return best;
}

/** The remedy for a word that is none of the candidates. */
export function suggest(word: string, candidates: readonly string[]): string {
  const near = nearest(word, candidates);
  return near ? `did you mean ${near}?` : `use one of ${candidates.join(", ")}`;
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 0; row < a.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const replace = above[column]! + (a[row] === b[column] ? 0 : 1);
      costs.push(Math.min(replace, above[column + 1]! + 1, costs[column]! + 1));
    }
    above = costs;
  }
  return above[b.length]!;
}
