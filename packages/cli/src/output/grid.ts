/** Namespaces by clusters. What does not fit is folded, and what needs attention comes first. */

import {
  BY_URGENCY,
  count,
  countOutcomes,
  escapeControls,
  formatNumber,
  groupBy,
  outcomeOf,
  shortened,
  type Group,
} from "#core";
import type { Entry } from "namespread";
import { markOf, MARKS, NO_COPY } from "./marks.ts";
import { styled, type Line, type Span } from "./output.ts";

const MAX_ROWS = 24;
const MAX_HEADING_LENGTH = 22;
const GAP = "  ";
const CORNER = "NAMESPACE";

/** One namespace, or several whose copies all have the same marks. */
interface Row {
  readonly label: string;
  readonly size: number;
  readonly cells: ReadonlyMap<string, Entry>;
}

/** One cluster, or several that look the same in every row shown. */
interface Column {
  readonly heading: string;
  readonly clusters: Group<string>;
}

/** At most one screen, however large the fleet. */
export function* foldedGrid(entries: readonly Entry[], width: number): Iterable<Line> {
  const namespaces = byNamespace(entries);
  const alike = namespaces.length > MAX_ROWS ? groupBy(namespaces, patternOf) : alone(namespaces);
  const rows = alike
    .map((group) => ({ group, urgency: urgencyOf(group[0]) }))
    .sort((a, b) => a.urgency - b.urgency)
    .slice(0, MAX_ROWS)
    .map(({ group }) => rowOf(group, Math.floor(width / 2.5)));

  const room = width - labelWidthOf(rows);
  const clusters = clustersOf(rows);
  let columns = alone(clusters).map((group) => columnOf(group, Infinity));
  if (fitting(columns, room) < columns.length) columns = foldedColumns(clusters, rows);
  const { shown, rest } = splitColumns(columns, rows, room);
  yield* table(rows, shown, rest);

  const hidden = namespaces.length - rows.reduce((sum, { size }) => sum + size, 0);
  const folded = alike.length < namespaces.length || columns.length < clusters.length;
  if (hidden > 0) yield [styled("dim", `... and ${count(hidden, "more namespace")}`)];
  if (folded) yield [styled("dim", "(+N): N more that look the same.")];
  if (hidden > 0 || folded || rest.size > 0) yield [styled("dim", "--verbose shows every copy.")];
}

/** Every copy, in as many tables as the width makes necessary. */
export function* fullGrid(entries: readonly Entry[], width: number): Iterable<Line> {
  const rows = alone(byNamespace(entries)).map((group) => rowOf(group, Infinity));
  const room = width - labelWidthOf(rows);
  const columns = alone(clustersOf(rows)).map((group) => columnOf(group, Infinity));
  while (columns.length > 0) {
    const shown = columns.splice(0, Math.max(1, fitting(columns, room)));
    const present = rows.filter(({ cells }) =>
      shown.some(({ clusters }) => cells.has(clusters[0])),
    );
    yield* table(present, shown, new Set());
    if (columns.length > 0) yield "";
  }
}

function byNamespace(entries: readonly Entry[]): Group<Entry>[] {
  return groupBy(entries, ({ namespace }) => namespace);
}

function alone<Item>(items: readonly Item[]): Group<Item>[] {
  return items.map((item) => [item]);
}

function patternOf(copies: readonly Entry[]): string {
  return copies.map((entry) => markOf(entry).symbol + entry.cluster).join("\n");
}

function urgencyOf(copies: readonly Entry[]): number {
  return copies.reduce((most, one) => Math.min(most, BY_URGENCY.indexOf(outcomeOf(one))), Infinity);
}

/** As it will be printed, so that its length is its width. */
function labelOf(name: string, size: number, length: number): string {
  const more = size > 1 ? ` (+${formatNumber(size - 1)})` : "";
  return shortened(escapeControls(name), Math.max(8, length - more.length)) + more;
}

function rowOf(group: Group<Group<Entry>>, length: number): Row {
  const [copies] = group;
  return {
    label: labelOf(copies[0].namespace, group.length, length),
    size: group.length,
    cells: new Map(copies.map((entry) => [entry.cluster, entry])),
  };
}

function columnOf(clusters: Group<string>, length: number): Column {
  return { heading: labelOf(clusters[0], clusters.length, length), clusters };
}

function clustersOf(rows: readonly Row[]): string[] {
  const clusters = new Set<string>();
  for (const { cells } of rows) for (const cluster of cells.keys()) clusters.add(cluster);
  return [...clusters].sort();
}

function labelWidthOf(rows: readonly Row[]): number {
  return rows.reduce((widest, { label }) => Math.max(widest, label.length), CORNER.length);
}

function foldedColumns(clusters: readonly string[], rows: readonly Row[]): Column[] {
  const symbolsOn = (cluster: string): string =>
    rows.map(({ cells }) => markOf(cells.get(cluster)).symbol).join("");
  return groupBy(clusters, symbolsOn).map((group) => columnOf(group, MAX_HEADING_LENGTH));
}

/** How many of the first columns fit. */
function fitting(columns: readonly Column[], room: number): number {
  let used = 0;
  const first = columns.findIndex(({ heading }) => (used += GAP.length + heading.length) > room);
  return first === -1 ? columns.length : first;
}

/** The most urgent columns that fit beside a last one, which counts the copies on the rest. */
function splitColumns(
  columns: readonly Column[],
  rows: readonly Row[],
  room: number,
): { shown: readonly Column[]; rest: ReadonlySet<string> } {
  if (fitting(columns, room) === columns.length) return { shown: columns, rest: new Set() };
  const ranked = columns
    .map((column) => {
      const copies = rows.map(({ cells }) => cells.get(column.clusters[0]));
      const urgency = urgencyOf(copies.filter((entry) => entry !== undefined));
      return { column, urgency, top: copies.findIndex(Boolean) };
    })
    .sort((a, b) => a.urgency - b.urgency || a.top - b.top)
    .map(({ column }) => column);
  const namesIn = (some: readonly Column[]): Set<string> =>
    new Set(some.flatMap(({ clusters }) => clusters));
  // The counts over all clusters are at least as wide as those over the rest.
  const all = namesIn(columns);
  const widths = rows.map((row) =>
    countsOf(row, all).reduce((sum, one) => sum + one.text.length, 0),
  );
  const reserved = Math.max(GAP.length + restHeading(all).length, ...widths);
  const shown = ranked.slice(0, fitting(ranked, room - reserved));
  return { shown, rest: namesIn(ranked.slice(shown.length)) };
}

function restHeading(rest: ReadonlySet<string>): string {
  return count(rest.size, "other");
}

function countsOf({ cells }: Row, clusters: ReadonlySet<string>): Exclude<Span, string>[] {
  const copies = [...cells.values()].filter(({ cluster }) => clusters.has(cluster));
  if (copies.length === 0) return [{ text: GAP + NO_COPY.symbol, style: NO_COPY.style }];
  return countOutcomes(copies).map(([outcome, amount]) => ({
    text: `${GAP}${MARKS[outcome].symbol}${formatNumber(amount)}`,
    style: MARKS[outcome].style,
  }));
}

function* table(
  rows: readonly Row[],
  columns: readonly Column[],
  rest: ReadonlySet<string>,
): Iterable<Line> {
  const labelWidth = labelWidthOf(rows);
  const headings = [CORNER.padEnd(labelWidth), ...columns.map(({ heading }) => heading)];
  if (rest.size > 0) headings.push(restHeading(rest));
  yield [styled("bold", headings.join(GAP))];
  for (const row of rows) {
    const cells = columns.flatMap(({ heading, clusters }) => {
      const { symbol, style } = markOf(row.cells.get(clusters[0]));
      const padding = " ".repeat(Math.max(0, heading.length - 1));
      return [GAP, styled(style, symbol), padding];
    });
    yield [row.label.padEnd(labelWidth), ...cells, ...(rest.size > 0 ? countsOf(row, rest) : [])];
  }
}
