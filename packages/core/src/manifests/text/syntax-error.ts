import { YAMLException } from "js-yaml";
import type { Diagnostic } from "../../diagnostics.ts";
import type { Position } from "../../model.ts";
import { toError } from "../problem.ts";
import { MAX_DEPTH } from "./limits.ts";

/** A line where `{{` opens a value. YAML takes that for a mapping whose key is a mapping. */
const UNRENDERED = /^(?:[^#\n]*?(?:[:-] |[,[]))? *\{\{/m;

export class LimitError extends Error {}

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof YAMLException && error.reason === "duplicated mapping key";
}

/** Says what is wrong without any of the text, which may be a Secret's. */
export function syntaxError(
  error: unknown,
  source: string,
  positionAt: (offset: number) => Position,
): Diagnostic {
  const { reason, mark } = error instanceof YAMLException ? error : new YAMLException("bad syntax");
  // The parser gives no place for a complex key.
  const template = reason.includes("complex keys") ? source.search(UNRENDERED) : -1;
  const offset = template >= 0 ? template : Math.min(mark?.position ?? 0, source.length - 1);
  const found = (code: string, message: string): Diagnostic =>
    toError({ code, path: [], message }, positionAt(offset));

  if (error instanceof LimitError) return found("input-limit", error.message);
  if (isDuplicateKey(error)) {
    return found("duplicate-key", "this key is given twice: keep one, or put --- between objects");
  }
  if (reason.includes("maxDepth")) {
    return found("input-limit", `values may nest at most ${MAX_DEPTH} deep: flatten them`);
  }
  // The parser puts what it quotes, such as an alias or a tag, after its own words.
  const [cause] = template >= 0 ? ["an unrendered {{ }}"] : reason.split(/ ["!]|: /);
  const line = source.slice(source.lastIndexOf("\n", offset) + 1).split("\n", 1)[0] ?? "";
  return found(
    "invalid-syntax",
    `is not valid YAML or JSON (${cause}): ${remedy(reason, line, source)}`,
  );
}

function remedy(reason: string, line: string, source: string): string {
  if (reason.includes("null byte")) return "save the file as UTF-8";
  if (line.includes("{{")) return "render the template first";
  if (/^ *\t/.test(line)) return "indent with spaces";
  if (reason.includes("alias")) return "quote a value that begins with *, or define the anchor";
  if (reason.includes("tag")) return "quote a value that begins with !";
  if (source.includes(":\u00A0")) return "replace the non-breaking space after a colon";
  if (/^\s*(?:\/\/|```)/m.test(source)) return "remove lines that begin with // or ```";
  if (reason === "deficient indentation") {
    return "close the quote or bracket above, or indent this line further than its key";
  }
  return "check the indentation, quotes and brackets here";
}
