/** What is shared by the objects that generate others: ApplicationSet, GitRepo and HelmOp. */

import type * as z from "zod/mini";
import { at, type Diagnostic } from "../diagnostics.ts";
import type { Context, Identity, Read } from "../manifests/format.ts";
import { toError, type Path, type Problem } from "../manifests/problem.ts";
import { validate, type Checked } from "../manifests/validate.ts";
import { fieldsOf, type Fields } from "../manifests/values.ts";
import type { Origin, Position } from "../model.ts";
import { reportOnce, type Noted } from "./reading.ts";

/** Above what an API server stores. */
const MAX_OBJECT_LENGTH = 4 * 2 ** 20;

/** These two hold for all of one tool's objects together. */
const MAX_GENERATED = 200_000;
const MAX_STEPS = 30_000_000;

/** A problem with a generating object or, where it has a position, with a file of its repository. */
export interface Finding extends Problem {
  readonly position?: Position;
}

/** Why an object cannot be expanded. */
export class ExpansionError extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.finding = finding;
  }
}

/** The other tool would fail here too. */
export const invalid = (message: string, path: Path = []): ExpansionError =>
  new ExpansionError({ code: "invalid-value", path, message });

export const unsupported = (message: string, path: Path = []): ExpansionError =>
  new ExpansionError({ code: "unsupported-field", path, message });

export const overLimit = (message: string, path: Path = []): ExpansionError =>
  new ExpansionError({ code: "input-limit", path, message });

/** Blames the field at `path` for an error that names no field or file yet. */
export function within<Result>(path: Path, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    if (!(error instanceof ExpansionError)) throw error;
    const { finding } = error;
    throw finding.path.length > 0 || finding.position
      ? error
      : new ExpansionError({ ...finding, path });
  }
}

/** Throws the first problem, as one of the field at `path`. */
export function parseAt<Parsed>(schema: z.ZodMiniType<Parsed>, value: unknown, path: Path): Parsed {
  const { value: parsed, problems: [problem] = [] } = validate(schema, value, (it) => it);
  if (problem) throw new ExpansionError({ ...problem, path: [...path, ...problem.path] });
  return parsed as Parsed;
}

/** Bounds the time and memory that expanding takes. */
export class Budget {
  #steps = 0;
  #generated = 0;

  get isSpent(): boolean {
    return this.#steps > MAX_STEPS || this.#generated > MAX_GENERATED;
  }

  /** A step is about one parameter copied, one cluster or path tried, or a few words read. */
  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps <= MAX_STEPS) return;
    throw overLimit(`takes the inputs past ${MAX_STEPS} steps of expansion: narrow its selection`);
  }

  spendOnText(length: number): void {
    this.spend(1 + length / 8);
  }

  generate(objects: number): void {
    this.#generated += objects;
    if (this.#generated <= MAX_GENERATED) return;
    throw overLimit(`takes the inputs past ${MAX_GENERATED} generated objects: split the inputs`);
  }
}

export interface Unexpanded {
  /** The object as JSON. A function, since its parameters and URLs may hold credentials. */
  readonly definition?: () => string;
  /** On a generated object, the object that generated it, as `Kind/name`. */
  readonly generatedBy?: string;
}

/** Validation waits for the expansion, which is left out where the generated objects are given. */
export function keepDefinition({ metadata, spec }: Fields): Checked<Noted<Unexpanded>> {
  const { name, labels, deletionTimestamp } = fieldsOf(metadata);
  let json: string;
  try {
    json = JSON.stringify({ metadata: { name, labels, deletionTimestamp }, spec });
  } catch {
    return { problems: [invalid("must be plain data, without cycles", ["spec"]).finding] };
  }
  if (json.length <= MAX_OBJECT_LENGTH) return { value: { definition: () => json, warnings: [] } };
  const limit = `${MAX_OBJECT_LENGTH / 2 ** 20} MiB`;
  return { problems: [overLimit(`is larger than ${limit}: split it`).finding] };
}

/** What a tool generates, and the command that exports it from the tool's cluster. */
export interface Products {
  readonly plural: string;
  readonly exporter: string;
}

export interface Generating {
  readonly id: Identity;
  readonly origin: Origin;
  readonly object: Fields;
  readonly reporter: Reporter;
}

/** The generating objects whose products are not among the inputs, for as long as the budget lasts. */
export function* toExpand(
  objects: readonly Read<Unexpanded>[],
  products: Products,
  budget: Budget,
  context: Context,
): Generator<Generating> {
  // An object in Git often leaves its namespace to whatever applies it.
  const owners = new Set(
    objects.flatMap(({ id, value: { generatedBy: owner } }) =>
      owner ? [`${id.namespace}/${owner}`, `/${owner}`] : [],
    ),
  );
  for (const { id, origin, value } of objects) {
    const { definition } = value;
    if (!definition || budget.isSpent) continue;
    const reporter = new Reporter(origin, products, context);
    if (owners.has(`${id.namespace}/${id.kind}/${id.name}`)) reporter.productsAreGiven();
    else yield { id, origin, object: JSON.parse(definition()) as Fields, reporter };
  }
}

/** Tells the user about one generating object. */
export class Reporter {
  readonly #origin: Origin;
  readonly #products: Products;
  readonly #report: Context["report"];

  constructor(origin: Origin, products: Products, context: Context) {
    this.#origin = origin;
    this.#products = products;
    this.#report = reportOnce(context);
  }

  warn(finding: Finding): void {
    this.#tell(finding, "warning");
  }

  productsAreGiven(): void {
    const message = `is not expanded: namespread reads the ${this.#products.plural} that it generated, which are among the inputs`;
    this.warn({ code: "unexpanded-object", path: [], message });
  }

  /**
   * Undefined if `expand` fails. That is an error if the object may have namespaces, since they
   * could then be auto-propagated or pruned.
   */
  attempt<Result>(mayHaveNamespaces: boolean, expand: () => Result): Result | undefined {
    try {
      return expand();
    } catch (error) {
      if (!(error instanceof ExpansionError)) throw error;
      const { plural, exporter } = this.#products;
      const { finding } = error;
      const message = `${finding.message.replace(/(?<!\?)$/, ".")} If you also give what it generated, namespread reads the ${plural} instead: \`${exporter}\``;
      if (mayHaveNamespaces || finding.code === "input-limit") {
        this.#tell({ ...finding, message }, "error");
      } else {
        this.warn({ ...finding, code: "unexpanded-object", message });
      }
      return undefined;
    }
  }

  #tell(finding: Finding, severity: Diagnostic["severity"]): void {
    this.#report(toError(finding, { ...at(this.#origin), ...finding.position, severity }));
  }
}
