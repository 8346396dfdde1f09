import {
  countOutcomes,
  describeDangers,
  OUTCOMES,
  summaryOf,
  type OutcomeCounts,
  type Tense,
} from "#core";
import { formatMarkdown, review, type Report } from "namespread";
import { EXIT, type ExitStatus, type Io } from "../command.ts";
import { reportWithFlags } from "../flag-names.ts";
import type { Flags } from "../flags.ts";
import { diagnosticLines } from "./diagnostics.ts";
import { foldedGrid, fullGrid } from "./grid.ts";
import { jsonOf } from "./json.ts";
import { limitsFor } from "./lists.ts";
import { MARKS, NO_COPY } from "./marks.ts";
import { styled, type Line, type Span } from "./output.ts";
import { reviewLines } from "./review.ts";

/** Prints a plan or a result in the format asked for, and gives its exit status. */
export async function printReport(
  given: Report,
  flags: Flags,
  { out }: Io,
  tense: Tense,
): Promise<ExitStatus> {
  const report = reportWithFlags(given);
  const { entries, diagnostics } = report;
  if (flags.output === "json") {
    await out.write(jsonOf({ entries, diagnostics }));
  } else if (flags.output === "markdown") {
    await out.write([formatMarkdown(report, { done: tense === "done" })]);
  } else {
    await out.print(reportLines(report, flags, out.width, tense));
  }
  return report.ok ? EXIT.done : EXIT.trouble;
}

/** What is dangerous comes first. The last lines name it again, for a terminal that has scrolled. */
function* reportLines(report: Report, flags: Flags, width: number, tense: Tense): Iterable<Line> {
  const { entries, diagnostics } = report;
  const limits = limitsFor(flags);
  const counts = countOutcomes(entries);
  const sections = review(report, { maxValueLength: limits.value });
  const dangers = sections.filter(({ dangerous }) => dangerous);
  const others = sections.filter(({ dangerous }) => !dangerous);
  yield* reviewLines(dangers, limits);
  if (entries.length > 0) {
    yield* (flags.verbose ? fullGrid : foldedGrid)(entries, width);
    yield "";
    yield* legend(counts, width, tense);
    yield "";
  }
  yield* reviewLines(others, limits);
  yield* diagnosticLines(diagnostics, limits.items);
  if (diagnostics.length > 0) yield "";
  if (dangers.length > 0 && tense === "planned")
    yield [styled("magenta", describeDangers(dangers))];
  yield [styled(report.ok ? "bold" : "red", summaryOf(report, counts, tense))];
}

function* legend(counts: OutcomeCounts, width: number, tense: Tense): Iterable<Line> {
  const keys = counts.map(([outcome]) => ({ ...MARKS[outcome], text: OUTCOMES[outcome][tense] }));
  let line: Span[] = [];
  let used = 0;
  for (const { symbol, style, text } of [...keys, { ...NO_COPY, text: "no copy" }]) {
    if (used > 0 && used + text.length + 2 > width) {
      yield line;
      [line, used] = [[], 0];
    }
    line.push(styled(style, symbol), ` ${text}   `);
    used += text.length + 5;
  }
  yield line;
}
