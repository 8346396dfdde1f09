/**
 * YAML wants the later lines of a quoted or bracketed value indented past its key. kubectl does not,
 * so users write them anywhere. Indentation means nothing there, so adding some changes no value.
 */

import { parseEvents, YAMLException } from "js-yaml";
import { MAX_DEPTH } from "./limits.ts";

/** Further in than any key that a person writes. */
const PADDING = " ".repeat(64);

/** Each value costs two more parses of its document, so the values of one file share a budget. */
const BUDGET = { least: 2 ** 24, perCharacter: 16 };

export function lacksIndentation(error: unknown): error is YAMLException {
  return error instanceof YAMLException && error.reason === "deficient indentation";
}

export class Reindenter {
  #budget: number;

  constructor(fileLength: number) {
    this.#budget = BUDGET.least + BUDGET.perCharacter * fileLength;
  }

  /** The document with such lines indented, or undefined where that does not help. */
  repair(document: string): string | undefined {
    let lines = document.split("\n");
    let repairedTo = 0;
    for (let error = errorIn(lines); lacksIndentation(error); error = errorIn(lines)) {
      const from = error.mark?.line ?? 0;
      this.#budget -= 2 * document.length + (lines.length - from) * PADDING.length;
      if (from < repairedTo || this.#budget < 0) return undefined;
      // With all that follows indented, the parser stops at the first line past the value.
      const stop = errorIn(indented(lines, from, lines.length));
      // Any other error is inside the value, whose quote or bracket is most likely never closed.
      if (stop && !stop.reason.startsWith("bad indentation")) return undefined;
      repairedTo = Math.max(from + 1, stop?.mark?.line ?? lines.length);
      lines = indented(lines, from, repairedTo);
    }
    return lines.join("\n");
  }
}

function errorIn(lines: readonly string[]): YAMLException | undefined {
  try {
    parseEvents(lines.join("\n"), { maxDepth: MAX_DEPTH });
    return undefined;
  } catch (error) {
    if (error instanceof YAMLException) return error;
    throw error;
  }
}

function indented(lines: readonly string[], from: number, to: number): string[] {
  return lines.map((line, index) =>
    index >= from && index < to && !/^\.\.\.(?:\s|$)/.test(line) ? PADDING + line : line,
  );
}
