/** Reads the manual's pages for the tests that check or run them. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const read = (path) => readFileSync(join(ROOT, path), "utf8");

const FENCED = /^ *(`{3,})(\w*)\n(.*?)^ *\1$/gms;

export const blocksOf = (page) =>
  [...read(page).matchAll(FENCED)].map(([, , language, code]) => ({ language, code }));

export const proseOf = (page) => read(page).replace(FENCED, "");

/** Matches the whole of an output that a page shows, where a line `...` stands for any lines. */
export function outputPattern(shown) {
  const parts = shown.split(/^\.\.\.\n/m).map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  return new RegExp(`^${parts.join("(?:.*\\n)*?")}$`);
}
