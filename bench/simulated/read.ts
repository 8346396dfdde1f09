/** Apart from its row, so that a process that only reads loads no other code. */

import { parseInputs } from "namespread";
import { readFileSync } from "node:fs";

export const READ = import.meta.url;

/** Returns the number of namespaces in these files. */
export function read(files: readonly string[]): number {
  const counts = files.map((file) => parseInputs(readFileSync(file, "utf8")).namespaces.length);
  return counts.reduce((sum, count) => sum + count);
}
