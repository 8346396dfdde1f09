/** Numbers, lists and values as people read them. */

import { addTo } from "../lists.ts";
import { UNPRINTABLE } from "../manifests/problem.ts";

export type Group<Item> = [Item, ...Item[]];

/** In the order of first appearance. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Group<Item>[] {
  const groups = new Map<string, Group<Item>>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return [...groups.values()];
}

/** Not `toLocaleString`, whose first call takes longer than a small plan. */
export function formatNumber(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? one : many}`;
}

/** Never says "and 1 more", which takes as much room as the name. */
export function firstNames(names: readonly string[], most: number): string {
  if (names.length <= most + 1) return names.join(", ");
  return `${names.slice(0, most).join(", ")} and ${formatNumber(names.length - most)} more`;
}

/** Cuts out the middle, since names tend to differ at their ends. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = Math.floor((length - 1) / 3);
  return `${text.slice(0, head)}…${text.slice(head + 1 - length)}`;
}

/** Shortens two texts around their first difference, so that they never look equal. */
export function shortenedPair(a: string, b: string, length: number): [string, string] {
  if (Math.max(a.length, b.length) <= length) return [a, b];
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const lead = Math.floor(length / 4);
  const start = same > lead ? same - lead : 0;
  const cut = (text: string): string =>
    shortened(start > 0 ? `…${text.slice(start + 1)}` : text, length);
  return [cut(a), cut(b)];
}

/** Writes control characters as `\u001b`, so that a text stays on its line and steers no terminal. */
export function escapeControls(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
