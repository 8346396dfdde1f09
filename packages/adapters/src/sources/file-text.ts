import { getSystemErrorMap } from "node:util";
import { printable } from "#core";
import type { Diagnostic } from "namespread";

export function fileError(code: string, file: string, message: string): Diagnostic {
  return { severity: "error", code, message, file: printable(file) };
}

export function unreadable(file: string, error: unknown): Diagnostic {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  const cause = getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
  const remedy =
    code === "ERR_ENCODING_INVALID_ENCODED_DATA"
      ? "save it as UTF-8"
      : "check the path, any link in it and its permissions";
  return fileError("unreadable-file", file, `cannot be read (${cause}): ${remedy}`);
}

/** Throws for bytes that are not UTF-8, and drops a byte order mark. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}
