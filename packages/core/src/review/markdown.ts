/**
 * A report as a comment on a pull request. Users' text stands only inside code blocks, after a sign
 * or an indent, with its line breaks escaped. So it cannot close the block, link or mention anyone.
 */

import { describeDiagnostic, type Diagnostic } from "../diagnostics.ts";
import type { Report } from "../report.ts";
import { blocksOf, countCopies, describeCopies } from "./copies.ts";
import { isDifference } from "./differences.ts";
import { listsEveryCopy, review, type Finding, type ReviewSection } from "./findings.ts";
import { countOutcomes, summaryOf } from "./outcome.ts";
import { count, escapeControls, shortened } from "./text.ts";

/** For {@link formatMarkdown}. */
export interface MarkdownOptions {
  /** The report tells what was done, and is no plan. */
  readonly done?: boolean;
}

/** Lines that are shown together or not at all. */
interface Item {
  readonly lines: readonly string[];
  /** How much of its section's total it stands for. */
  readonly size: number;
}

interface Part {
  readonly heading: string;
  readonly items: Iterable<Item>;
  readonly total: number;
  /** What `total` counts. */
  readonly unit: readonly [one: string, many: string];
}

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 65_000;
/** What each later part is sure to get, so that a long list of deletions hides no other danger. */
const RESERVED_LENGTH = 1200;
/** For a part's fences, and its note on what is left out. */
const FRAME_LENGTH = 160;
const MAX_FINDINGS = 50;
const MAX_DETAILS = 30;
const MAX_NAMES = 5;
const MAX_TEXT_LENGTH = 600;
const LINE_LENGTH = 100;
const INDENT = "      ";

/**
 * A report as Markdown of at most 65,000 characters, with what is dangerous first. Deletions get
 * room before anything else, and each list that is cut short says how much is missing. Pure.
 */
export function formatMarkdown(report: Report, { done }: MarkdownOptions = {}): string {
  const summary = summaryOf(report, countOutcomes(report.entries), done ? "done" : "planned");
  const sections = review(report);
  const dangers = sections.filter(({ dangerous }) => dangerous);
  const parts = [
    ...dangers.map(partOf),
    ...diagnosticParts(report.diagnostics),
    ...sections.filter(({ dangerous }) => !dangerous).map(partOf),
  ];
  let text = `### namespread\n\n**${summary}**\n`;
  if (dangers.length > 0) text += `\n> [!WARNING]\n> ${describeDangers(dangers)}\n`;
  for (const [index, part] of parts.entries()) {
    const reserved = (parts.length - index - 1) * RESERVED_LENGTH;
    text += formatPart(part, MAX_LENGTH - text.length - reserved);
  }
  return text;
}

/** Such as `Check first: deletions (2 copies), access changes (1 copy).` */
export function describeDangers(dangers: readonly ReviewSection[]): string {
  const named = dangers.map(
    ({ title, copies }) => `${title.toLowerCase()} (${countCopies(copies)})`,
  );
  return `Check first: ${named.join(", ")}.`;
}

function formatPart({ heading, items, total, unit }: Part, room: number): string {
  let body = "";
  let left = total;
  for (const { lines, size } of items) {
    const text = lines.map((line) => `${line}\n`).join("");
    if (heading.length + body.length + text.length + FRAME_LENGTH > room) break;
    body += text;
    left -= size;
  }
  const block = body && `\n\`\`\`diff\n${body}\`\`\`\n`;
  const note =
    left > 0 ? `\n**Not shown: ${count(left, ...unit)}.** The JSON report has all.\n` : "";
  return `\n#### ${heading}\n${block}${note}`;
}

function partOf(section: ReviewSection): Part {
  const { title, copies, findings } = section;
  const heading = `${title} (${countCopies(copies)})`;
  if (listsEveryCopy(section)) {
    const unit = ["more deletion", "more deletions"] as const;
    return { heading, items: deletionItems(findings), total: copies, unit };
  }
  const items = findings.slice(0, MAX_FINDINGS).map(findingItem);
  return { heading, items, total: findings.length, unit: ["more item", "more items"] };
}

function* deletionItems(findings: readonly Finding[]): Iterable<Item> {
  for (const { summary, copies } of findings) {
    for (const { namespaces, clusters } of blocksOf(copies)) {
      const where = `on ${clusters.join(", ")}${summary && ` (${summary})`}`;
      if (namespaces.length === 1) {
        yield { lines: wrapped("- ", `${namespaces[0]} ${where}`), size: clusters.length };
        continue;
      }
      let heading = wrapped("- ", `${where}:`);
      for (const names of rowsOf(namespaces)) {
        const line = `-     ${escapeControls(names.join(" "))}`;
        yield { lines: [...heading, line], size: names.length * clusters.length };
        heading = [];
      }
    }
  }
}

function findingItem({ summary, details, copies }: Finding): Item {
  const lines = isDifference(summary) ? [clipped(summary)] : wrapped("! ", clipped(summary));
  for (const detail of details.slice(0, MAX_DETAILS).map(clipped)) {
    // The sign goes first, where it colours the line.
    if (isDifference(detail)) lines.push(`${detail[0]}    ${detail.slice(1)}`);
    else lines.push(...wrapped(INDENT, detail));
  }
  if (details.length > MAX_DETAILS) {
    lines.push(`${INDENT}... and ${count(details.length - MAX_DETAILS, "more field")}`);
  }
  return {
    lines: [...lines, ...wrapped(INDENT, clipped(describeCopies(copies, MAX_NAMES)))],
    size: 1,
  };
}

function diagnosticParts(diagnostics: readonly Diagnostic[]): Part[] {
  const titles = {
    error: "Errors",
    warning: "Warnings about the inputs and clusters",
    info: "Notes",
  };
  return Object.entries(titles).flatMap(([severity, title]) => {
    const alike = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    const items = alike.slice(0, MAX_FINDINGS).map((one) => ({
      lines: wrapped("! ", clipped(`[${one.code}] ${describeDiagnostic(one)}`)),
      size: 1,
    }));
    const total = alike.length;
    return total === 0
      ? []
      : { heading: title, items, total, unit: ["more message", "more messages"] };
  });
}

function clipped(text: string): string {
  return shortened(escapeControls(text), MAX_TEXT_LENGTH);
}

/** A code block does not wrap by itself. */
function wrapped(prefix: string, text: string): string[] {
  return rowsOf(escapeControls(text).split(" ")).map(
    (words, index) => (index === 0 ? prefix : INDENT) + words.join(" "),
  );
}

function rowsOf(words: readonly string[]): string[][] {
  const rows: string[][] = [];
  let length = Infinity;
  for (const word of words) {
    length += word.length + 1;
    if (length > LINE_LENGTH) {
      rows.push([]);
      length = word.length;
    }
    rows.at(-1)?.push(word);
  }
  return rows;
}
