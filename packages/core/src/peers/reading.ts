/** What the translators share in reading another tool's objects. */

import * as z from "zod/mini";
import { at } from "../diagnostics.ts";
import { objectNameProblem } from "../kubernetes/syntax.ts";
import { annotations, labels, text, textMap, unread } from "../manifests/fields.ts";
import type { Context, Read } from "../manifests/format.ts";
import { toError, type Path, type Problem } from "../manifests/problem.ts";
import { validate, type Checked } from "../manifests/validate.ts";
import type { Fields } from "../manifests/values.ts";

export const metadata = z.object({
  name: text(objectNameProblem),
  namespace: z.nullish(z.string()),
  labels: z.nullish(labels),
  annotations: z.nullish(annotations),
  deletionTimestamp: unread,
});

/** Its keys and values are checked where they are used. */
export const anyTextMap = textMap({ key: () => undefined });

export type ObjectMeta = z.output<typeof metadata>;

/** A meaning, with what the user should hear about the object that it came from. */
export type Noted<Value> = Value & { readonly warnings: readonly Problem[] };

/** Collects what a schema cannot say, about one field and those inside it. */
export class Notes {
  readonly #path: Path;
  readonly errors: Problem[];
  readonly warnings: Problem[];

  constructor(path: Path = [], errors: Problem[] = [], warnings: Problem[] = []) {
    this.#path = path;
    this.errors = errors;
    this.warnings = warnings;
  }

  at(...path: Path): Notes {
    return new Notes([...this.#path, ...path], this.errors, this.warnings);
  }

  /** The other tool would refuse it too. */
  invalid(message: string): void {
    this.errors.push({ code: "invalid-value", path: this.#path, message });
  }

  /** It would change placement, and we cannot honour it. */
  unsupported(message: string): void {
    this.errors.push({ code: "unsupported-field", path: this.#path, message });
  }

  /** The object counts, but this field does less than it seems to. */
  ineffective(message: string): void {
    this.warn("ineffective-field", message);
  }

  warn(code: string, message: string): void {
    this.warnings.push({ code, path: this.#path, message });
  }
}

/** Makes the `read` of a kind. */
export function reader<Parsed, Value extends object>(
  schema: z.ZodMiniType<Parsed>,
  convert: (parsed: Parsed, notes: Notes) => Value,
): (object: Fields) => Checked<Noted<Value>> {
  return (object) => {
    const notes = new Notes();
    const checked = validate(schema, object, (parsed) => ({
      ...convert(parsed, notes),
      warnings: notes.warnings,
    }));
    return notes.errors.length > 0 ? { problems: notes.errors } : checked;
  };
}

export function reportWarnings(objects: readonly Read<Noted<object>>[], context: Context): void {
  for (const { origin, value } of objects) {
    for (const problem of value.warnings) {
      context.report({ ...toError(problem, at(origin)), severity: "warning" });
    }
  }
}

/** The objects that one object generates often share a problem, which is then told once. */
export function reportOnce(context: Context): Context["report"] {
  const told = new Set<string>();
  return (diagnostic) => {
    const key = JSON.stringify(diagnostic);
    if (!told.has(key)) context.report(diagnostic);
    told.add(key);
  };
}

export function listIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}
