import type { Origin, Position } from "./origin.ts";

/** Something that the user should know about the inputs or the fleet as a whole. */
export interface Diagnostic extends Position {
  readonly severity: "error" | "warning" | "info";
  /** Stable; listed in docs/reasons.md. */
  readonly code: string;
  /** The cause, then the remedy. */
  readonly message: string;
  /** Such as `NamespacePolicy/customers`. */
  readonly object?: string;
  /** Such as `spec.clusters.names[0]`. */
  readonly field?: string;
  readonly cluster?: string;
  readonly namespace?: string;
}

/** The inputs or settings are invalid. Carries every error that was found, not just the first. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(describeDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

/** A diagnostic as text: its file and line, its object and field, then its message. */
export function describeDiagnostic(diagnostic: Diagnostic): string {
  const { object, field, message } = diagnostic;
  return [describePosition(diagnostic), object, field, message].filter(Boolean).join(": ");
}

export function describeOrigin(origin: Origin): string {
  const position = describePosition(origin);
  return `${origin.kind}/${origin.name}${position && ` (${position})`}`;
}

export function describePosition({ file, document, line }: Position): string {
  if (line !== undefined) return file === undefined ? `line ${line}` : `${file}:${line}`;
  return [file, document && `document ${document}`].filter(Boolean).join(", ");
}

/** The parts of a diagnostic that point at an object. */
export function at({ kind, name, ...position }: Origin): Position & { object: string } {
  return { ...position, object: `${kind}/${name}` };
}
