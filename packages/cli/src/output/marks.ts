/** How each outcome of a copy shows in the grid and its legend. */

import { outcomeOf, type Outcome } from "#core";
import type { Entry } from "namespread";
import type { Style } from "./output.ts";

export interface Mark {
  readonly symbol: string;
  readonly style: Style;
}

export const MARKS: Readonly<Record<Outcome, Mark>> = {
  failed: { symbol: "x", style: "red" },
  conflict: { symbol: "!", style: "red" },
  delete: { symbol: "-", style: "magenta" },
  scheduled: { symbol: "d", style: "magenta" },
  unmanaged: { symbol: "u", style: "yellow" },
  waiting: { symbol: "?", style: "yellow" },
  create: { symbol: "+", style: "green" },
  adopt: { symbol: "a", style: "green" },
  update: { symbol: "~", style: "cyan" },
  release: { symbol: "r", style: "cyan" },
  kept: { symbol: "k", style: "yellow" },
  expired: { symbol: "e", style: "dim" },
  gone: { symbol: "_", style: "dim" },
  terminating: { symbol: ">", style: "dim" },
  unchanged: { symbol: "=", style: "dim" },
};

export const NO_COPY: Mark = { symbol: ".", style: "dim" };

export function markOf(entry: Entry | undefined): Mark {
  return entry ? MARKS[outcomeOf(entry)] : NO_COPY;
}
