/** Fields as the API server decodes them: null stands for absent, and what is empty is dropped. */

import type { ObjectBody } from "namespread";
import { z } from "zod";
import { normalizeQuantity } from "./quantity.ts";

/** Why a field is refused, in the server's words. */
export type Problem = readonly [field: string, message: string];

/** How the API server treats the body of one kind. */
export interface KindRules<Body = ObjectBody> {
  readonly group: string;
  /** Decodes a body, and fills in its defaults. */
  readonly schema: z.ZodType<Body>;
  /** `before` is given for an update. */
  problems(body: Body, before: Body | undefined): Iterable<Problem>;
}

/** Infers the type of the body from the schema. */
export const kindRules = <Body extends ObjectBody>(rules: KindRules<Body>): KindRules => rules;

type Decoder<Value> = z.ZodType<Value>;

export const optional = <Value>(value: Decoder<Value>): Decoder<Value | undefined> =>
  value.nullish().transform((given) => given ?? undefined);

export const text: Decoder<string | undefined> = z
  .string()
  .nullish()
  .transform((given) => given || undefined);

/** A string in a list or a map, where an empty one is kept. */
export const element: Decoder<string> = text.transform((given) => given ?? "");

export const list = <Item>(item: Decoder<Item>): Decoder<Item[] | undefined> =>
  optional(z.array(item)).transform((items) => (items?.length ? items : undefined));

export const map = <Value>(value: Decoder<Value>): Decoder<Record<string, Value> | undefined> =>
  optional(z.record(z.string(), value)).transform(unlessEmpty);

/** An object that is there even if it was left out. */
export const struct = <Shape extends z.ZodRawShape>(
  shape: Shape,
): Decoder<z.output<z.ZodObject<Shape>>> =>
  z.preprocess((given) => given ?? {}, z.strictObject(shape));

export const quantities = map(
  z
    .union([z.string(), z.number(), z.null()])
    .transform((given) => normalizeQuantity(given ?? 0))
    .pipe(z.string("quantities must match the regular expression of a quantity")),
);

export function unlessEmpty<Value extends object>(value: Value | undefined): Value | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

export const invalidValue = (field: string, value: unknown, why: string): Problem => [
  field,
  `Invalid value: ${JSON.stringify(value ?? null)}: ${why}`,
];

export const required = (field: string, why?: string): Problem => [
  field,
  why ? `Required value: ${why}` : "Required value",
];

export function* oneOf(field: string, value = "", supported: string[]): Iterable<Problem> {
  if (supported.includes(value)) return;
  yield [field, `Unsupported value: "${value}": supported values: "${supported.join('", "')}"`];
}

/** Each item with its field path. */
export function indexed<Item>(field: string, items: readonly Item[] = []): [string, Item][] {
  return items.map((item, index) => [`${field}[${index}]`, item]);
}
