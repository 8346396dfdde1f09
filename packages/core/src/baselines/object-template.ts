import { LRUCache } from "lru-cache";
import { describeOrigin } from "../diagnostics.ts";
import { printable, toError } from "../manifests/problem.ts";
import { isFields, type Fields } from "../manifests/values.ts";
import type { Blocked, DeclaredObject, ObjectKind } from "../model.ts";
import { fillTemplate, isTemplate } from "../placement/template.ts";
import { desiredFrom, idOf, type DesiredObject } from "./desired-object.ts";
import { OBJECT_KINDS } from "./kinds.ts";
import { stringsIn } from "./listed.ts";
import { mapValues } from "./normalize.ts";
import { contentOf, objectProblems } from "./read.ts";

export type Subjects = Parameters<typeof fillTemplate>[1];

/** Enough for the sizes or tiers of a fleet, and for the namespaces that are being worked on. */
const REMEMBERED_RESULTS = 256;

/** An object that a baseline lists. Copies whose references have the same values share a result. */
export class ObjectTemplate {
  readonly kind: ObjectKind;
  readonly #object: DeclaredObject;
  readonly #baseline: string;
  /** The string values that hold a reference. */
  readonly #templates: readonly string[];
  #constant: DesiredObject | undefined;
  #results: LRUCache<string, DesiredObject | Blocked> | undefined;

  constructor(object: DeclaredObject, baseline: string) {
    this.kind = object.kind;
    this.#object = object;
    this.#baseline = baseline;
    const strings = stringsIn(manifestOf(object)).map(([, value]) => value);
    this.#templates = [...new Set(strings.filter(isTemplate))];
  }

  get isConstant(): boolean {
    return this.#templates.length === 0;
  }

  name(subjects: Subjects): string | Blocked {
    const { name } = this.#object;
    return this.isConstant ? name : this.#fillText(name, subjects);
  }

  fill(subjects: Subjects): DesiredObject | Blocked {
    if (this.isConstant) return (this.#constant ??= desiredFrom(this.#object, this.#baseline));
    const values = new Map<string, string>();
    for (const template of this.#templates) {
      const value = this.#fillText(template, subjects);
      if (typeof value !== "string") return value;
      values.set(template, value);
    }
    this.#results ??= new LRUCache({ maxSize: REMEMBERED_RESULTS, sizeCalculation: () => 1 });
    const key = JSON.stringify([...values.values()]);
    let result = this.#results.get(key);
    if (!result) this.#results.set(key, (result = this.#withValues(values)));
    return result;
  }

  #fillText(template: string, subjects: Subjects): string | Blocked {
    const value = fillTemplate(template, subjects);
    if (typeof value === "string") return value;
    return this.#blocked(`from ${printable(value.missing)}, which is missing`);
  }

  #withValues(values: ReadonlyMap<string, string>): DesiredObject | Blocked {
    const manifest = substitute(manifestOf(this.#object), values) as Fields;
    const [problem] = objectProblems(manifest);
    if (!problem) {
      return desiredFrom({ ...contentOf(manifest), origin: this.#object.origin }, this.#baseline);
    }
    const { field, message } = toError(problem, {});
    return this.#blocked(`with an invalid value: ${field} ${message}`);
  }

  #blocked(problem: string): Blocked {
    const object = printable(idOf(this.#object));
    return { blocked: `${describeOrigin(this.#object.origin)} fills in ${object} ${problem}.` };
  }
}

function manifestOf({ kind, name, labels, annotations, body }: DeclaredObject): Fields {
  const { apiVersion } = OBJECT_KINDS[kind];
  return { apiVersion, kind, metadata: { name, labels, annotations }, ...body() };
}

function substitute(value: unknown, values: ReadonlyMap<string, string>): unknown {
  if (typeof value === "string") return values.get(value) ?? value;
  if (Array.isArray(value)) return value.map((item) => substitute(item, values));
  return isFields(value) ? mapValues(value, (item) => substitute(item, values)) : value;
}
