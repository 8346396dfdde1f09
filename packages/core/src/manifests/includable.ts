import { readIncluded } from "../baselines/read.ts";
import { at, type Diagnostic } from "../diagnostics.ts";
import type { DeclaredObject, ObjectKind, Origin, StringMap } from "../model.ts";
import { toError, type Locate, type Problem } from "./problem.ts";
import { fieldsOf, same, type Fields } from "./values.ts";

export interface Included {
  /** Undefined for an invalid object, and for one that is never copied. */
  readonly object?: DeclaredObject;
  readonly errors: readonly Diagnostic[];
}

const NOT_JSON: Problem = {
  code: "invalid-value",
  path: [],
  message: "cannot be written as JSON: give plain data, without cycles",
};

/**
 * An object of a kind that a baseline may include. Most are never included, so it is kept as JSON
 * text and validated on first use. Its fields are private, so that nothing prints a Secret.
 */
export class Includable {
  readonly kind: ObjectKind;
  readonly #origin: Origin;
  readonly #json: string | undefined;
  #locate: Locate | undefined;
  #labels: StringMap | undefined;
  #included: Included | undefined;

  constructor(kind: ObjectKind, object: Fields, origin: Origin, locate: Locate) {
    this.kind = kind;
    this.#origin = origin;
    this.#locate = locate;
    try {
      this.#json = JSON.stringify({ ...object, hubContext: undefined });
    } catch {
      // `read` reports it.
    }
  }

  /** As a selector should see them, even where a value lacks its quotes. */
  labels(): StringMap {
    if (this.#labels) return this.#labels;
    const given = fieldsOf(
      fieldsOf(fieldsOf(JSON.parse(this.#json ?? "{}"))["metadata"])["labels"],
    );
    const labels = Object.entries(given).map(([key, value]) => [
      key,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
    return (this.#labels = Object.fromEntries(labels) as StringMap);
  }

  read(): Included {
    if (this.#included) return this.#included;
    const { value, problems = [] } =
      this.#json === undefined
        ? { value: undefined, problems: [NOT_JSON] }
        : readIncluded(JSON.parse(this.#json), this.#origin);
    const errors = problems.map((problem) =>
      toError(problem, { ...at(this.#origin), ...this.#locate?.(problem.path) }),
    );
    return (this.#included = { object: value, errors });
  }

  /** Lets go of the parsed file. From then on an error points at the object, not at its field. */
  releaseFile(): void {
    this.#locate = undefined;
  }

  means(other: Includable): boolean {
    if (this.#json !== undefined && this.#json === other.#json) return true;
    const [a, b] = [this.read(), other.read()];
    const valid = a.errors.length + b.errors.length === 0;
    return valid && same(a.object, b.object && { ...b.object, origin: a.object?.origin });
  }
}
