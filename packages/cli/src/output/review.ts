/** The sections of a review, for a terminal. */

import { countCopies, describeCopies, groupBy, isDifference, listsEveryCopy } from "#core";
import type { Finding, ReviewSection } from "namespread";
import { capped, section, type Limits } from "./lists.ts";
import { MARKS } from "./marks.ts";
import { styled, type Line, type Span, type Style } from "./output.ts";

const INDENT = "      ";

/** By a line's first word. */
const STYLES = new Map<string | undefined, Style>([
  ["+", "green"],
  ["-", "magenta"],
  ["~", "cyan"],
  ["!", "magenta"],
  ["failed", "red"],
  ["conflict", "red"],
]);

export function* reviewLines(sections: readonly ReviewSection[], limits: Limits): Iterable<Line> {
  for (const one of sections) {
    const { title, copies, findings } = one;
    const lines = listsEveryCopy(one) ? deletionLines(findings) : findingLines(findings, limits);
    yield* section(`${title} (${countCopies(copies)})`, lines);
  }
}

function* deletionLines(findings: readonly Finding[]): Iterable<Line> {
  for (const { summary, copies } of findings) {
    for (const alike of groupBy(copies, ({ namespace }) => namespace)) {
      const text = `- ${alike[0].namespace} on ${alike.map(({ cluster }) => cluster).join(", ")}`;
      yield ["  ", styled(MARKS.delete.style, text), summary && ` (${summary})`];
    }
  }
}

/** Each reason code is capped by itself, so that a common one hides no other. */
function* findingLines(findings: readonly Finding[], limits: Limits): Iterable<Line> {
  const reasonOf = ({ summary }: Finding): string => /^\w+ \[[\w-]+\]/.exec(summary)?.[0] ?? "";
  for (const alike of groupBy(findings, reasonOf)) {
    yield* capped(alike, limits.items, (finding) => linesOf(finding, limits));
  }
}

function* linesOf({ summary, details, copies }: Finding, limits: Limits): Iterable<Line> {
  const where = describeCopies(copies, limits.names);
  const detailLine = (text: string): Line[] => [
    [INDENT, isDifference(text) ? colored(text) : text],
  ];
  const namesReason = summary.endsWith("]");
  yield ["  ", colored(summary), namesReason ? ` ${where}` : ""];
  yield* capped(details, limits.items, detailLine, INDENT);
  if (!namesReason) yield [styled("dim", INDENT + where)];
}

function colored(text: string): Span {
  return styled(STYLES.get(text.split(" ", 1)[0]) ?? "yellow", text);
}
