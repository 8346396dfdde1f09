/** Runs an ApplicationSet's generators, and combines their results in `matrix` and `merge`. */

import * as z from "zod/mini";
import { unread } from "../../../manifests/fields.ts";
import { printable, suggest, type Path } from "../../../manifests/problem.ts";
import { fieldsOf, type Fields } from "../../../manifests/values.ts";
import { valueOf } from "../../../string-map.ts";
import { ExpansionError, invalid, parseAt, unsupported } from "../../expansion.ts";
import { isMap, orError, print, toJson, type Parameters } from "../template/values.ts";
import { generateClusters } from "./clusters.ts";
import { generateGit } from "./git.ts";
import { hasTemplates, interpolate } from "./interpolate.ts";
import { generateList } from "./list.ts";
import { checkResults, type Generate, type Scope } from "./scope.ts";
import { select } from "./selector.ts";

const GENERATORS: Readonly<Record<string, Generate>> = {
  list: generateList,
  clusters: generateClusters,
  git: generateGit,
  matrix: generateMatrix,
  merge: generateMerge,
};

/** These ask a service, or the status of an object on a cluster. */
const EXTERNAL = ["scmProvider", "pullRequest", "plugin", "clusterDecisionResource"];

/** Argo CD lets `matrix` and `merge` hold one more level of their kind. */
const MAX_NESTING = 2;

/** What each costs beside its parameters. */
const RESULT_STEPS = 20;
const GENERATOR_STEPS = 100;

const children = z.array(z.unknown());
const matrixSchema = z.strictObject({ generators: children, template: unread });
const mergeSchema = z.extend(matrixSchema, { mergeKeys: z.array(z.string()) });

/** The names of the generators in one item of a list of generators. */
export function generatorsIn(item: unknown): string[] {
  const fields = fieldsOf(item);
  return Object.keys(fields).filter((name) => name !== "selector" && fields[name] !== null);
}

/** `path` leads to the item. */
export function generate(item: Fields, name: string, path: Path, scope: Scope): Parameters[] {
  const own = [...path, name];
  const run = valueOf(GENERATORS, name);
  if (EXTERNAL.includes(name)) {
    throw unsupported("cannot be expanded, since its results come from outside the inputs", own);
  }
  if (!run)
    throw invalid(`is not a known generator: ${suggest(name, Object.keys(GENERATORS))}`, own);
  const results = run(item[name], own, scope);
  checkResults(results.length, own);
  scope.budget.spend(results.length * RESULT_STEPS);
  return select(results, item["selector"], [...path, "selector"], scope.budget);
}

/** `parent` leads to the matrix or merge. */
function generateChild(item: unknown, parent: Path, index: number, scope: Scope): Parameters[] {
  const path = [...parent, "generators", index];
  if (parent.filter((step) => step === "matrix" || step === "merge").length > MAX_NESTING) {
    throw invalid(`nests matrix and merge more than ${MAX_NESTING} deep: flatten it`, parent);
  }
  const [name, ...others] = generatorsIn(item);
  if (name === undefined || others.length > 0) throw invalid("needs exactly one generator", path);
  scope.budget.spend(GENERATOR_STEPS);
  return generate(fieldsOf(item), name, path, scope);
}

function generateMatrix(generator: unknown, path: Path, scope: Scope): Parameters[] {
  const { generators } = parseAt(matrixSchema, generator, path);
  if (generators.length !== 2) throw invalid("needs exactly two generators", path);
  const [first, second] = generators;
  const rows = generateChild(first, path, 0, scope);
  const fixed = rows.length > 0 && !hasTemplates(second) && generateChild(second, path, 1, scope);
  if (fixed) checkResults(rows.length * fixed.length, path);
  const results: Parameters[] = [];
  for (const row of rows) {
    const columns =
      fixed ||
      generateChild(interpolate(second, row, [...path, "generators", 1], scope), path, 1, scope);
    checkResults(results.length + columns.length, path);
    for (const column of columns) {
      results.push(
        scope.renderer.isGo ? override(column, row, scope) : unite(row, column, path, scope),
      );
    }
  }
  return results;
}

/** Flat parameters become text, and may not disagree. */
function unite(row: Parameters, column: Parameters, path: Path, { budget }: Scope): Parameters {
  const united = new Map<string, unknown>();
  for (const [key, value] of [...Object.entries(row), ...Object.entries(column)]) {
    const [earlier, text] = [united.get(key), orError(() => print(value))];
    if (earlier instanceof ExpansionError) continue;
    if (earlier !== undefined && typeof text === "string" && earlier !== text) {
      const message = `gets two values for ${printable(key)} from its generators: rename one, or use pathParamPrefix`;
      throw invalid(message, path);
    }
    united.set(key, text);
  }
  budget.spend(united.size);
  return Object.fromEntries(united);
}

/** Mappings are merged at every depth. All else is replaced. */
function override(base: Parameters, winner: Parameters, scope: Scope): Parameters {
  const overrides = Object.entries(winner).map(([key, value]): [string, unknown] => {
    const old = valueOf(base, key);
    return [key, isMap(old) && isMap(value) ? override(old, value, scope) : value];
  });
  scope.budget.spend(overrides.length + Object.keys(base).length);
  return { ...base, ...Object.fromEntries(overrides) };
}

function generateMerge(generator: unknown, path: Path, scope: Scope): Parameters[] {
  const { generators, mergeKeys } = parseAt(mergeSchema, generator, path);
  if (generators.length < 2 || mergeKeys.length === 0) {
    throw invalid("needs two or more generators, and one or more mergeKeys", path);
  }
  let merged: Map<string, Parameters> | undefined;
  for (const [index, item] of generators.entries()) {
    const byKey = new Map<string, Parameters>();
    for (const result of generateChild(item, path, index, scope)) {
      const values = mergeKeys.map((key) => valueOf(result, key) ?? null);
      const key = toJson(values, scope.budget);
      if (byKey.has(key)) {
        const hint = scope.renderer.isGo ? ", at the top level of its parameters" : "";
        const message = `gives two results with equal mergeKeys: choose keys that tell them apart${hint}`;
        throw invalid(message, [...path, "generators", index]);
      }
      byKey.set(key, result);
      const base = merged?.get(key);
      if (base) merged?.set(key, override(base, result, scope));
    }
    merged ??= byKey;
  }
  return [...(merged?.values() ?? [])];
}
