/** Renders the second generator of a matrix with one result of the first. */

import type { Path } from "../../../manifests/problem.ts";
import { ExpansionError } from "../../expansion.ts";
import { MISSING_PARAMETER } from "../template/render.ts";
import { isMap, orError, type Parameters } from "../template/values.ts";
import type { Scope } from "./scope.ts";

export function hasTemplates(item: unknown): boolean {
  // JSON has two opening braces in a row only within text.
  return JSON.stringify(item).includes("{{");
}

export function interpolate(
  item: unknown,
  parameters: Parameters,
  itemPath: Path,
  { renderer, budget }: Scope,
): unknown {
  if (Object.keys(parameters).length === 0) return item;

  /** `values` may read the generator's own parameters, and are then left for it to render. */
  const renderEarly = (text: string, path: Path): string => {
    try {
      return renderer.render(text, parameters, path, "error");
    } catch (error) {
      const code = error instanceof ExpansionError && error.finding.code;
      if (code === MISSING_PARAMETER || code === "unsupported-field") return text;
      throw error;
    }
  };

  const visit = (value: unknown, inner: Path): unknown => {
    const path = [...itemPath, ...inner];
    budget.spend(path.length);
    const [generator, field] = inner;
    // Argo CD does not render the post selector, and ignores a nested generator's template.
    if (generator === "selector" || field === "template") return value;
    if (Array.isArray(value)) return value.map((entry, index) => visit(entry, [...inner, index]));
    if (isMap(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, entry]) => [
          renderer.render(key, parameters, path),
          visit(entry, [...inner, key]),
        ]),
      );
    }
    if (typeof value !== "string") return value;
    if (field === "values") return renderEarly(value, path);
    const render = (): string => renderer.render(value, parameters, path);
    return inner.includes("elements") ? orError(render) : render();
  };
  return visit(item, []);
}
