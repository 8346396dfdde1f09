import { OBJECT_KIND_NAMES, OBJECT_KINDS } from "../../baselines/kinds.ts";
import { mapValues } from "../../baselines/normalize.ts";
import { manifestSchema } from "../../baselines/read.ts";
import { namespaceSchema } from "../namespace.ts";
import { KINDS } from "./crds.ts";
import { describeFields } from "./descriptions.ts";
import { toOpenApi, type OpenApi } from "./open-api.ts";
import { API_VERSION } from "./schemas.ts";

const REFERENCE = { type: "string", pattern: String.raw`\$\((cluster|namespace)\.` };

/** One JSON Schema for editors, of Namespaces and namespread's own kinds. Other kinds pass it. */
export function manifestJsonSchema(): object {
  const listed = {
    required: ["apiVersion", "kind", "metadata"],
    properties: { kind: { enum: OBJECT_KIND_NAMES } },
    allOf: OBJECT_KIND_NAMES.map((kind) =>
      when({ kind }, withReferences(toOpenApi(manifestSchema(OBJECT_KINDS[kind]), "draft-07"))),
    ),
  };
  const ours = KINDS.map(({ kind, description, schema }) => {
    const { properties = {}, ...rest } = toOpenApi(schema, "draft-07", listed);
    const described = { description, ...rest, properties: describeFields(properties, kind) };
    return when({ apiVersion: API_VERSION, kind }, described);
  });
  return structuredClone({
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "namespread manifests",
    allOf: [
      when(
        { apiVersion: API_VERSION },
        { properties: { kind: { enum: KINDS.map((it) => it.kind) } } },
      ),
      when({ apiVersion: "v1", kind: "Namespace" }, toOpenApi(namespaceSchema, "draft-07")),
      ...ours,
    ],
  });
}

function when(fields: Readonly<Record<string, string>>, schema: OpenApi): OpenApi {
  const properties = mapValues(fields, (value) => ({ const: value }));
  // oxlint-disable-next-line unicorn/no-thenable -- a keyword of JSON Schema
  return { if: { type: "object", required: Object.keys(fields), properties }, then: schema };
}

/** Lets a reference stand wherever text must otherwise have a certain form. */
function withReferences(schema: OpenApi): OpenApi {
  const { properties, additionalProperties, items, anyOf } = schema;
  if (schema["pattern"] ?? schema["enum"]) return { anyOf: [schema, REFERENCE] };
  return {
    ...schema,
    ...(properties && { properties: mapValues(properties, withReferences) }),
    ...(additionalProperties && { additionalProperties: withReferences(additionalProperties) }),
    ...(items && { items: withReferences(items) }),
    ...(anyOf && { anyOf: anyOf.map(withReferences) }),
  };
}
