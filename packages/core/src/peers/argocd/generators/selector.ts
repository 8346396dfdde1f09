/** A generator's post selector, which filters its results by their parameters. */

import * as z from "zod/mini";
import { labelKeyProblem } from "../../../kubernetes/syntax.ts";
import { labelKey, rule, textMap } from "../../../manifests/fields.ts";
import type { Path } from "../../../manifests/problem.ts";
import type { Fields } from "../../../manifests/values.ts";
import { compileTarget, labelRequirements } from "../../../placement/target.ts";
import { parseAt, type Budget } from "../../expansion.ts";
import { entryOf, isOfStrings, print, type Parameters } from "../template/values.ts";

/** Unlike a label's, a value may be any text, such as a URL. */
const selectorSchema = z.nullish(
  z.strictObject({
    matchLabels: z.optional(textMap({ key: labelKeyProblem })),
    matchExpressions: z.optional(
      z.array(
        z
          .strictObject({
            key: labelKey,
            operator: z.enum(["In", "NotIn", "Exists", "DoesNotExist"]),
            values: z.optional(z.array(z.string())),
          })
          .check(
            rule(({ operator, values = [] }) =>
              operator.endsWith("In") === values.length > 0
                ? undefined
                : "needs values with In and NotIn, and only with those",
            ),
          ),
      ),
    ),
  }),
);

export function select(
  results: Parameters[],
  given: unknown,
  path: Path,
  budget: Budget,
): Parameters[] {
  const selector = parseAt(selectorSchema, given, path);
  if (!selector) return results;
  const mismatch = compileTarget({ selector });
  const keys = labelRequirements({ selector }).map(({ key }) => key);
  return results.filter((parameters) => {
    budget.spend(keys.length);
    const found = keys.flatMap((key) => textAt(parameters, key).map((text) => [key, text]));
    return !mismatch({ name: "", labels: Object.fromEntries(found) });
  });
}

/** The value that a key has once the parameters are flattened, if any. Their own keys may hold dots. */
function textAt(value: unknown, key: string | undefined): string[] {
  const isNested = typeof value === "object" && value !== null;
  if (key === undefined) return value === undefined || isNested ? [] : [print(value)];
  if (!isNested || (Array.isArray(value) && isOfStrings(value))) return [];
  const parts = key.split(".");
  return parts.flatMap((_, last) => {
    const rest = last + 1 < parts.length ? parts.slice(last + 1).join(".") : undefined;
    return textAt(entryOf(value as Fields, parts.slice(0, last + 1).join(".")), rest);
  });
}
