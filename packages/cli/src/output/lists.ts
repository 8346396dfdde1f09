/** Long lists, cut to what a screen holds. */

import { formatNumber } from "#core";
import { styled, type Line } from "./output.ts";

/** How much may be shown. */
export interface Limits {
  /** The most items of one list. */
  readonly items: number;
  /** The most names in one sentence. */
  readonly names: number;
  /** The most characters of one value. */
  readonly value: number;
}

export function limitsFor({ verbose }: { readonly verbose?: boolean }): Limits {
  return verbose
    ? { items: Infinity, names: Infinity, value: Infinity }
    : { items: 10, names: 3, value: 100 };
}

/** The lines of the first items, and one that says how to see the others. */
export function* capped<Item>(
  items: readonly Item[],
  most: number,
  linesOf: (item: Item) => Iterable<Line>,
  indent = "  ",
): Iterable<Line> {
  const shown = items.length <= most + 1 ? items : items.slice(0, most);
  for (const item of shown) yield* linesOf(item);
  const left = items.length - shown.length;
  if (left === 0) return;
  yield [styled("dim", `${indent}... and ${formatNumber(left)} more; --verbose shows all`)];
}

/** A heading and its lines, then a blank line; without lines, nothing. */
export function* section(heading: string, lines: Iterable<Line>): Iterable<Line> {
  let empty = true;
  for (const line of lines) {
    if (empty) yield [styled("bold", heading)];
    empty = false;
    yield line;
  }
  if (!empty) yield "";
}
