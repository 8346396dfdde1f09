/** Renders folders with the user's own kustomize. */

import { execFile, type ExecFileException } from "node:child_process";
import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { fileNotices, printable, readFiles } from "#core";
import { MAX_INPUT_SIZE, type Diagnostic, type InputFile } from "namespread";
import { decode, fileError, unreadable } from "./file-text.ts";
import { filesOfKustomizations } from "./kustomization.ts";

export interface Rendered {
  readonly texts: readonly InputFile[];
  readonly errors: readonly Diagnostic[];
  readonly notices: readonly Diagnostic[];
}

/** The first that is installed is used. */
const PROGRAMS = [
  ["kustomize", "build"],
  ["kubectl", "kustomize"],
] as const;

/** Long enough to clone several remote bases. */
const TIMEOUT_MS = 300_000;

/** What a failed generator leaves, and kustomize accepts, is smaller than this. */
const SMALL_FILE_BYTES = 1024;

const MAX_CAUSE_LENGTH = 300;

export async function render(folders: readonly string[], signal?: AbortSignal): Promise<Rendered> {
  const texts: InputFile[] = [];
  const errors: Diagnostic[] = [];
  for (const folder of new Set(folders)) {
    const output = await renderOne(folder, signal);
    if (typeof output === "string") texts.push({ name: `${folder} (rendered)`, text: output });
    else errors.push(output);
  }
  return { texts, errors, notices: await emptyResources(folders) };
}

async function renderOne(folder: string, signal?: AbortSignal): Promise<string | Diagnostic> {
  try {
    await stat(folder);
  } catch (error) {
    return unreadable(folder, error);
  }
  for (const [program, verb] of PROGRAMS) {
    try {
      // An absolute path cannot be taken for a flag or a URL.
      const { stdout } = await promisify(execFile)(program, [verb, resolve(folder)], {
        encoding: "buffer",
        maxBuffer: MAX_INPUT_SIZE,
        timeout: TIMEOUT_MS,
        signal,
      });
      return decode(stdout);
    } catch (error) {
      signal?.throwIfAborted();
      const failure = error as ExecFileException;
      if (failure.code === "ENOENT") continue;
      const message = `cannot be rendered (${causeOf(failure)}): run \`${program} ${verb}\` on it to see more`;
      return fileError("render-failed", folder, message);
    }
  }
  const message = "cannot be rendered: install kustomize or kubectl, and put it on the PATH";
  return fileError("kustomize-missing", folder, message);
}

function causeOf({ code, killed, signal, stderr = "" }: ExecFileException): string {
  if (code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return `the output is over ${MAX_INPUT_SIZE / 2 ** 20} MiB`;
  }
  if (killed) return `no result after ${TIMEOUT_MS / 1000} s`;
  // kustomize quotes what it cannot use: whole objects, a generator's values, and URLs with tokens.
  const [, error = ""] = /(?:^error: | err=")([^\n[{`]*)/im.exec(String(stderr)) ?? [];
  const isSafe = error !== "" && !/literal|env source|\bSecret\b|@|\?/.test(error);
  if (!isSafe) return `it ended with ${signal ?? code}`;
  // Each base wraps the error of the next, so the cause comes last.
  const end = error.trim().slice(-MAX_CAUSE_LENGTH);
  return printable(end === error.trim() ? end : `...${end}`);
}

/** kustomize passes over a resource file that is empty, which would prune its namespaces. */
async function emptyResources(folders: readonly string[]): Promise<Diagnostic[]> {
  const small: InputFile[] = [];
  for (const name of (await filesOfKustomizations(folders)).resources) {
    const { size = 0 } = (await stat(name).catch(() => undefined)) ?? {};
    if (size >= SMALL_FILE_BYTES) continue;
    small.push({ name, text: await readFile(name, "utf8").catch(() => "") });
  }
  return fileNotices(readFiles(small));
}
