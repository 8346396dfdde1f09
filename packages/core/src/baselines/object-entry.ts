import type { Status } from "../lifecycle/reasons.ts";
import type { ObjectKind } from "../model.ts";

/** One field of an object that differs; null stands for absent. */
export interface FieldChange {
  /** Such as `spec.hard.pods`. */
  readonly path: string;
  /** JSON values. For a Secret's data, the text `(hidden)`. */
  readonly from: unknown;
  readonly to: unknown;
}

/** One object inside a copy, in a report. */
export interface ObjectEntry {
  readonly kind: ObjectKind;
  readonly name: string;
  readonly action: "create" | "adopt" | "update" | "replace" | "delete" | "none";
  readonly status: Status;
  /** Stable; listed in the reference of reason codes. */
  readonly reason: string;
  readonly message: string;
  readonly changes: readonly FieldChange[];
  /** The baseline that wants it, if one does. */
  readonly baseline?: string;
}
