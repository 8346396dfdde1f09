import * as z from "zod/mini";
import { listedObject } from "./schemas.ts";

/** A JSON Schema, or the OpenAPI dialect of it that a CRD holds. */
export interface OpenApi {
  readonly properties?: Readonly<Record<string, OpenApi>>;
  readonly additionalProperties?: OpenApi | false;
  readonly items?: OpenApi;
  readonly anyOf?: readonly OpenApi[];
  readonly required?: readonly string[];
  readonly [keyword: string]: unknown;
}

/** `listed` describes each object that a baseline lists. */
export function toOpenApi(
  schema: z.core.$ZodType,
  target: "openapi-3.0" | "draft-07",
  listed: OpenApi = {},
): OpenApi {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    target,
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if ((zodSchema as unknown) !== listedObject) return;
      delete jsonSchema.additionalProperties;
      Object.assign(jsonSchema, listed);
    },
  });
  return converted as OpenApi;
}
