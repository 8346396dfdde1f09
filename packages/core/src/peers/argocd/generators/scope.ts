/** What the generators of one ApplicationSet share. */

import type { Path } from "../../../manifests/problem.ts";
import type { StringMap } from "../../../model.ts";
import { overLimit, type Budget, type Reporter } from "../../expansion.ts";
import type { Repositories } from "../../repository.ts";
import type { Renderer } from "../template/render.ts";
import { isMap, ofStrings, orError, type Parameters } from "../template/values.ts";
import type { SelectClusters } from "../cluster-list.ts";

const MAX_RESULTS = 100_000;

export interface Scope {
  readonly renderer: Renderer;
  readonly budget: Budget;
  readonly reporter: Reporter;
  readonly repositories: Repositories;
  readonly selectClusters: SelectClusters;
}

export type Generate = (generator: unknown, path: Path, scope: Scope) => Parameters[];

export function checkResults(count: number, path: Path): void {
  if (count > MAX_RESULTS)
    throw overLimit(`gives more than ${MAX_RESULTS} results: split it`, path);
}

/** The parameters in the shape that the set's syntax reads. */
export function inSyntax(nested: Parameters, { renderer, budget }: Scope): Parameters {
  return renderer.isGo ? nested : flatten(nested, budget);
}

export function flatten(nested: Parameters, budget: Budget): Parameters {
  const flat: [string, unknown][] = [];
  const add = (key: string, value: unknown): void => {
    budget.spendOnText(key.length);
    if (!isMap(value) && !Array.isArray(value)) flat.push([key, value]);
    else for (const [inner, item] of Object.entries(value)) add(`${key}.${inner}`, item);
  };
  for (const [key, value] of Object.entries(nested)) add(key, value);
  return Object.fromEntries(flat);
}

/** Adds a generator's `values`, which are rendered with its other parameters. */
export function withValues(
  parameters: Parameters,
  values: StringMap | null | undefined,
  path: Path,
  scope: Scope,
): Parameters {
  scope.budget.spend(1 + Object.keys(parameters).length);
  const rendered = Object.entries(values ?? {}).map(([key, text]) => [
    key,
    orError(() => scope.renderer.render(text, parameters, [...path, "values", key])),
  ]);
  if (rendered.length === 0) return parameters;
  return { ...parameters, ...inSyntax({ values: ofStrings(Object.fromEntries(rendered)) }, scope) };
}
