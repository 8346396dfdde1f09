import { SECRET_PREFIX } from "../samples.ts";
import { violationOf, type Violation } from "./violation.ts";

/** Plain, as a Secret holds it, and encoded once more. */
const FORMS = [SECRET_PREFIX, btoa(SECRET_PREFIX), btoa(btoa(SECRET_PREFIX))];

/** Invariant 8, for anything that leaves the engine. */
export function checkOutput(where: string, output: unknown): Violation | undefined {
  const text = JSON.stringify([output], (_key, value: unknown) =>
    value instanceof Error ? [value.message, value.cause, Object.entries(value)] : value,
  );
  return violationOf(8, FORMS.some((form) => text.includes(form)) && `${where} has one: ${text}`);
}
