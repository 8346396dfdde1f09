/** Renders one text of an ApplicationSet, in either of Argo CD's two syntaxes. */

import { printable, type Path } from "../../../manifests/problem.ts";
import { ExpansionError, invalid, within, type Budget } from "../../expansion.ts";
import { checkLength, FUNCTIONS } from "./functions.ts";
import { parseTemplate, type Call, type Node, type Operand, type Pipeline } from "./parse.ts";
import { entryOf, isMap, isOfStrings, isTrue, print, type Parameters } from "./values.ts";

/** What a Go template makes of a key that is not there: Go's option `missingkey`. */
export type MissingKey = "default" | "zero" | "error";

/** The code of the error for a key that is not there. */
export const MISSING_PARAMETER = "missing-parameter";

interface Scope {
  readonly parameters: Parameters;
  readonly missingKey: MissingKey;
  readonly budget: Budget;
}

export class Renderer {
  /** Go templates have nested parameters. The default syntax has flat ones, with dots in their names. */
  readonly isGo: boolean;
  readonly #missingKey: MissingKey;
  readonly #budget: Budget;
  readonly #parsed = new Map<string, Node[]>();

  constructor(isGo: boolean, missingKey: MissingKey, budget: Budget) {
    this.isGo = isGo;
    this.#missingKey = missingKey;
    this.#budget = budget;
  }

  render(text: string, parameters: Parameters, path: Path, missingKey = this.#missingKey): string {
    const budget = this.#budget;
    budget.spendOnText(text.length);
    if (!text.includes("{{")) return text;
    return within(path, () => {
      checkLength(text.length);
      const pieces = this.isGo
        ? execute(this.#parse(text), { parameters, missingKey, budget })
        : substitute(text, parameters);
      let rendered = "";
      for (const piece of pieces) checkLength((rendered += piece).length);
      budget.spendOnText(rendered.length);
      return rendered;
    });
  }

  #parse(text: string): Node[] {
    const nodes = this.#parsed.get(text) ?? parseTemplate(text);
    this.#parsed.set(text, nodes);
    return nodes;
  }
}

/** A tag stays as it is unless it names a parameter that is text. */
function* substitute(text: string, parameters: Parameters): Generator<string> {
  let offset = 0;
  for (let start; (start = text.indexOf("{{", offset)) >= 0;) {
    const end = text.indexOf("}}", start + 2);
    if (end < 0 && offset === 0) break;
    if (end < 0) throw invalid("has a {{ without its }}: close it");
    const value = entryOf(parameters, text.slice(start + 2, end).trim());
    yield typeof value === "string"
      ? text.slice(offset, start) + value
      : text.slice(offset, end + 2);
    offset = end + 2;
  }
  yield text.slice(offset);
}

function* execute(nodes: readonly Node[], scope: Scope): Generator<string> {
  for (const node of nodes) {
    if (typeof node === "string") yield node;
    else if ("prints" in node) yield print(evaluate(node.prints, scope) ?? "<no value>");
    else
      yield* execute(
        node[isTrue(evaluate(node.condition, scope)) ? "whenTrue" : "whenFalse"],
        scope,
      );
  }
}

function evaluate({ first, calls }: Pipeline, scope: Scope): unknown {
  const start = "name" in first ? call(first, [], scope) : valueOf(first, scope);
  return calls.reduce((value, next) => call(next, [value], scope), start);
}

function call({ name, args }: Call, piped: readonly unknown[], scope: Scope): unknown {
  const body = FUNCTIONS[name];
  if (body) {
    const values = [...args.map((arg) => valueOf(arg, scope)), ...piped];
    return charge(body(values, scope.budget), scope);
  }
  // What is left is `and` or `or`, which stop at the first argument that decides.
  if (args.length + piped.length === 0) throw invalid(`calls ${name} without a value: add one`);
  let value: unknown;
  for (const arg of args) {
    value = valueOf(arg, scope);
    if (isTrue(value) === (name === "or")) return value;
  }
  return piped.length > 0 ? piped[0] : value;
}

/** Spends for what will be done with the value. Past this point, null is the same as missing. */
function charge(value: unknown, { budget }: Scope): unknown {
  if (typeof value === "string") budget.spendOnText(value.length);
  else budget.spend(1 + Object.keys(value ?? {}).length);
  return value ?? undefined;
}

function valueOf(operand: Operand, scope: Scope): unknown {
  if ("literal" in operand) return operand.literal;
  let value = operand.of ? evaluate(operand.of, scope) : scope.parameters;
  for (const key of operand.fields) {
    const next = fieldOf(value, key, scope.missingKey);
    if (next === FAILS) {
      const name = printable(`.${operand.fields.join(".")}`);
      const message = `reads ${name}, which a generator's result lacks: check the name, or use index and default`;
      throw new ExpansionError({ code: MISSING_PARAMETER, path: [], message });
    }
    value = next;
  }
  return charge(value, scope);
}

const FAILS = Symbol("fails");

/** Go reads on through a key that is not there, but not through one that is null. */
function fieldOf(value: unknown, key: string, missingKey: MissingKey): unknown {
  if (!isMap(value)) return value === undefined && missingKey !== "error" ? undefined : FAILS;
  const entry = entryOf(value, key);
  if (entry !== undefined || missingKey === "default") return entry;
  if (missingKey === "error") return FAILS;
  return isOfStrings(value) ? "" : null;
}
