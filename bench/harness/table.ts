import type { Line } from "./figure.ts";

const HEADINGS = ["Row", "Measure", "namespread", "Baseline", "Ratio", "Target", "Met"];

const NUMBERS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Markdown, aligned as the formatter would, so that it can be pasted into the manual. */
export function formatTable(lines: readonly Line[]): string {
  const runs = Math.max(...lines.map(({ samples }) => samples.length));
  const body = lines.map((line) => cellsOf(line, runs));
  const widths = HEADINGS.map((_, column) =>
    Math.max(...[HEADINGS, ...body].map((cells) => cells[column]!.length)),
  );
  const rule = widths.map((width) => "-".repeat(width));
  return [HEADINGS, rule, ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`)
    .join("\n");
}

function cellsOf(line: Line, runs: number): string[] {
  const { row, what, unit, ours, baseline, ratio, met, samples } = line;
  const amount = (value: number): string => `${NUMBERS.format(value)} ${unit}`.trim();
  return [
    `\`${row}\``,
    samples.length < runs ? `${what} (${samples.length} of ${runs} runs)` : what,
    amount(ours),
    baseline ? `${amount(baseline[1])} (${baseline[0]})` : "",
    ratio === undefined ? "" : `${NUMBERS.format(ratio)}×${line.speedUp ? " as fast" : ""}`,
    targetOf(line),
    met === undefined ? "" : met ? "yes" : "**no**",
  ];
}

function targetOf({ target, unit }: Line): string {
  if (!target) return "";
  const { of, least, most } = target;
  const bounds =
    least === undefined ? `≤ ${most}` : most === undefined ? `≥ ${least}` : `${least} to ${most}`;
  return of === "ratio" ? `${bounds}×` : `${bounds} ${unit}`.trim();
}
