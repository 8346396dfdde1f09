import { groupBy } from "#core";
import { describeDiagnostic, type Diagnostic } from "namespread";
import { capped } from "./lists.ts";
import { styled, type Line, type Style } from "./output.ts";

const STYLES: Record<Diagnostic["severity"], Style> = {
  error: "red",
  warning: "yellow",
  info: "dim",
};

/** Errors first. Each code is capped by itself, so that a common one hides no other. */
export function* diagnosticLines(
  diagnostics: readonly Diagnostic[],
  most = Infinity,
): Iterable<Line> {
  for (const [severity, style] of Object.entries(STYLES)) {
    const ofSeverity = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    for (const group of groupBy(ofSeverity, ({ code }) => code)) {
      const label = styled(style, `${severity} [${group[0].code}]`);
      yield* capped(group, most, (one) => [[label, ` ${describeDiagnostic(one)}`]]);
    }
  }
}
