import type { Readable } from "node:stream";
import { ClusterError } from "../contract.ts";

/** Twice a full page of namespaces that all have the most annotations allowed. */
const MAX_BODY_LENGTH = 256 * 2 ** 20;

/** Listens for events, since an async iterator costs as much as the rest of a small request. */
export function readText(body: Readable, limit = MAX_BODY_LENGTH): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const cutShort = (): void => {
      if (body.readableEnded) return;
      reject(body.errored ?? new ClusterError("unavailable", "The answer was cut short."));
    };
    if (body.destroyed) return cutShort();
    body
      .on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        length += chunk.length;
        if (length > limit) body.destroy(tooLarge(limit));
      })
      .on("end", () => resolve(Buffer.concat(chunks).toString()))
      .on("error", reject)
      .on("close", cutShort);
  });
}

/**
 * The lines of each chunk together, since each step of an async iterator has its price. It reads
 * no further ahead than its consumer, which `node:readline` does not promise.
 */
export async function* readLines(body: Readable): AsyncIterable<string[]> {
  let partial = "";
  for await (const chunk of body.setEncoding("utf8") as AsyncIterable<string>) {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    if (partial.length > MAX_BODY_LENGTH) throw tooLarge(MAX_BODY_LENGTH);
    yield lines.filter(Boolean);
  }
  if (partial) yield [partial];
}

/** Undefined for anything but an object. The parser's own message would quote a Secret. */
export function parseJson(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

function tooLarge(limit: number): ClusterError {
  const message = `The answer is larger than the limit of ${limit / 2 ** 20} MiB.`;
  return new ClusterError("invalid", message);
}
