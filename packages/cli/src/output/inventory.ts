/** The table of `get`: a row for the copies of a namespace whose marks say the same. */

import { count, countCopies, escapeControls, firstNames, formatNumber, groupBy } from "#core";
import type { MarkedCopy } from "namespread";
import type { Limits } from "./lists.ts";
import { styled, type Line } from "./output.ts";

const NONE = "-";

/** A column is left out where no copy has a value for it. */
const COLUMNS: Readonly<Record<string, (copy: MarkedCopy) => string | undefined>> = {
  OWNER: ({ owner }) => owner ?? NONE,
  ORIGIN: ({ origin }) => origin,
  POLICIES: ({ policies }) => policies && (policies.join(",") || "(auto-propagated)"),
  DELETION: ({ deletion }) => deletion,
  OBJECTS: ({ kinds }) => kinds?.join(","),
  REVISION: ({ rollout }) => rollout?.digest.slice(0, 7),
  STATE: stateOf,
};

/** What is about to go comes first. */
export function* inventoryLines(copies: readonly MarkedCopy[], limits: Limits): Iterable<Line> {
  const columns = Object.entries(COLUMNS).filter(([, cellOf]) => copies.some(cellOf));
  const cellsOf = (copy: MarkedCopy): string[] => columns.map(([, cellOf]) => cellOf(copy) ?? NONE);
  const rows = groupBy(copies, (copy) => `${copy.namespace}\n${cellsOf(copy).join("\n")}`)
    .sort(([a], [b]) => Number(isGoing(b)) - Number(isGoing(a)))
    .map((alike) => {
      const clusters = alike.map(({ cluster }) => cluster);
      const cells = [alike[0].namespace, firstNames(clusters, limits.names), ...cellsOf(alike[0])];
      return cells.map(escapeControls);
    });
  if (rows.length > 0) {
    yield* table(["NAMESPACE", "CLUSTERS", ...columns.map(([heading]) => heading)], rows);
    yield "";
  }
  yield [styled("bold", summaryOf(copies))];
}

function isGoing({ dueAt, terminating }: MarkedCopy): boolean {
  return dueAt !== undefined || terminating === true;
}

function stateOf(copy: MarkedCopy): string | undefined {
  const { terminating, dueAt, expiresAt, protectedBy, problem } = copy;
  const facts = [
    terminating && "terminating",
    dueAt && `deletion due at ${dueAt}`,
    expiresAt && `expires at ${expiresAt}`,
    protectedBy && `protected by ${protectedBy}`,
    problem,
  ];
  return facts.filter(Boolean).join("; ") || undefined;
}

function* table(headings: readonly string[], rows: readonly string[][]): Iterable<Line> {
  const widths = headings.map((heading, index) =>
    rows.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), heading.length),
  );
  const format = (cells: readonly string[]): string =>
    cells.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join("  ");
  yield [styled("bold", format(headings).trimEnd())];
  for (const row of rows) yield format(row);
}

function summaryOf(copies: readonly MarkedCopy[]): string {
  if (copies.length === 0) return "No copies were found.";
  const namespaces = new Set(copies.map(({ namespace }) => namespace)).size;
  const due = copies.filter(({ dueAt }) => dueAt).length;
  const expiring = copies.filter(({ expiresAt }) => expiresAt).length;
  const parts = [
    `${countCopies(copies.length)} of ${count(namespaces, "namespace")}`,
    due > 0 && `${formatNumber(due)} due for deletion`,
    expiring > 0 && `${formatNumber(expiring)} with an expiry`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}
