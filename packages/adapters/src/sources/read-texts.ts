/** Reads the text of files, pipes and standard input. */

import { constants, createReadStream, openSync, statSync } from "node:fs";
import { Socket } from "node:net";
import { addAbortSignal, PassThrough, pipeline } from "node:stream";
import { MAX_INPUT_SIZE, type Diagnostic, type InputFile } from "namespread";
import { decode, fileError, unreadable } from "./file-text.ts";
import { STDIN, type ListedFile } from "./list-files.ts";

interface ReadOptions {
  readonly stdin?: NodeJS.ReadableStream;
  readonly signal?: AbortSignal;
}

export interface Texts {
  readonly texts: readonly InputFile[];
  readonly errors: readonly Diagnostic[];
}

export async function readTexts(
  files: readonly ListedFile[],
  { stdin, signal }: ReadOptions = {},
): Promise<Texts> {
  const texts: InputFile[] = [];
  const errors: Diagnostic[] = [];
  let room = MAX_INPUT_SIZE;
  for (const { path, discovered } of files) {
    signal?.throwIfAborted();
    const name = path === STDIN ? "stdin" : path;
    try {
      const source = path === STDIN ? (stdin ?? process.stdin) : open(path);
      const bytes = await readAtMost(source, room, signal);
      if (!bytes) return { texts: [], errors: [...errors, tooLarge(name)] };
      room -= bytes.length;
      texts.push({ name, text: decode(bytes), discovered });
    } catch (error) {
      signal?.throwIfAborted();
      errors.push(unreadable(name, error));
    }
  }
  return { texts, errors };
}

/**
 * A file stream's read of a quiet pipe cannot be broken off, and keeps the process from exiting.
 * A socket's can, but only Linux reliably tells it when a named pipe's writer has come and gone.
 */
function open(path: string): NodeJS.ReadableStream {
  if (process.platform !== "linux" || !statSync(path).isFIFO()) return createReadStream(path);
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  return new Socket({ fd, writable: false });
}

/** All of a stream, or undefined as soon as it is known to be longer. */
async function readAtMost(
  source: NodeJS.ReadableStream,
  limit: number,
  signal: AbortSignal | undefined,
): Promise<Buffer | undefined> {
  // An abort reaches this stream at once, even while the source is stuck in a read of a pipe.
  const bytes = pipeline(source, new PassThrough(), () => {});
  if (signal) addAbortSignal(signal, bytes);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function tooLarge(file: string): Diagnostic {
  const message = `is more than fits in the ${MAX_INPUT_SIZE / 2 ** 20} MiB that all inputs may have: name fewer or smaller files`;
  return fileError("input-limit", file, message);
}
