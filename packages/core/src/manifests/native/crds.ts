import { OBJECT_KIND_NAMES } from "../../baselines/kinds.ts";
import { describeFields } from "./descriptions.ts";
import { toOpenApi, type OpenApi } from "./open-api.ts";
import {
  GROUP,
  memberClusterSchema,
  namespaceBaselineSchema,
  namespaceOverlaySchema,
  namespacePolicySchema,
  ownerSettingsSchema,
  VERSION,
} from "./schemas.ts";
import { FULL_STATUS, READY_STATUS } from "./status.ts";

const TEXT = { type: "string" };

const READY_COLUMN = {
  name: "Ready",
  type: "string",
  jsonPath: '.status.conditions[?(@.type=="Ready")].status',
};
const STATUS_COLUMNS = [
  READY_COLUMN,
  { name: "Wanted", type: "integer", jsonPath: ".status.copies.wanted" },
  { name: "Ready copies", type: "integer", jsonPath: ".status.copies.ready" },
  { name: "Failed", type: "integer", jsonPath: ".status.copies.failed" },
  { name: "Kept", type: "integer", jsonPath: ".status.copies.kept" },
];
const PRIORITY_COLUMN = { name: "Priority", type: "integer", jsonPath: ".spec.priority" };
const AGE_COLUMN = { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" };

export const KINDS = [
  {
    kind: "MemberCluster",
    plural: "memberclusters",
    description: "A cluster of the fleet, and how to reach it.",
    schema: memberClusterSchema,
    spec: memberClusterSchema.shape.spec.def.innerType.def.innerType,
    status: FULL_STATUS,
    columns: STATUS_COLUMNS,
    rules: [
      {
        rule: "!has(self.context) || !has(self.secretRef)",
        message: "give context or secretRef, not both",
      },
    ],
  },
  {
    kind: "NamespacePolicy",
    plural: "namespacepolicies",
    description: "Where namespaces go, and their life cycle there.",
    schema: namespacePolicySchema,
    spec: namespacePolicySchema.shape.spec,
    status: FULL_STATUS,
    columns: [PRIORITY_COLUMN, ...STATUS_COLUMNS],
    rules: [],
  },
  {
    kind: "NamespaceOverlay",
    plural: "namespaceoverlays",
    description: "The labels and annotations of namespaces on some clusters.",
    schema: namespaceOverlaySchema,
    spec: namespaceOverlaySchema.shape.spec,
    status: READY_STATUS,
    columns: [PRIORITY_COLUMN, READY_COLUMN],
    rules: [],
  },
  {
    kind: "NamespaceBaseline",
    plural: "namespacebaselines",
    description: "The objects inside namespaces, such as quotas and role bindings.",
    schema: namespaceBaselineSchema,
    spec: namespaceBaselineSchema.shape.spec,
    status: READY_STATUS,
    columns: [PRIORITY_COLUMN, READY_COLUMN],
    rules: [],
  },
  {
    kind: "OwnerSettings",
    plural: "ownersettings",
    description: "The settings of the owner that it is named after.",
    schema: ownerSettingsSchema,
    spec: ownerSettingsSchema.shape.spec.def.innerType.def.innerType,
    status: FULL_STATUS,
    columns: STATUS_COLUMNS,
    rules: [],
  },
];

/** The server keeps a listed object as it is, and our reader checks it by its kind. */
const LISTED_OBJECT: OpenApi = {
  type: "object",
  required: ["apiVersion", "kind", "metadata"],
  properties: {
    apiVersion: TEXT,
    kind: { ...TEXT, enum: OBJECT_KIND_NAMES },
    metadata: { type: "object", required: ["name"], properties: { name: TEXT } },
  },
};

/** The CustomResourceDefinitions that let a hub cluster hold namespread's own kinds. */
export function customResourceDefinitions(): object[] {
  const definitions = KINDS.map(({ kind, plural, description, status, columns, ...from }) => {
    const spec = structural(toOpenApi(from.spec, "openapi-3.0", LISTED_OBJECT), from.rules);
    const openAPIV3Schema = {
      type: "object",
      description,
      ...(spec.required && { required: ["spec"] }),
      properties: {
        ...describeFields({ apiVersion: TEXT, kind: TEXT, spec, status }, kind),
        // The server allows no description here, and supplies its own.
        metadata: { type: "object" },
      },
    };
    return {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `${plural}.${GROUP}` },
      spec: {
        group: GROUP,
        scope: "Cluster",
        names: { kind, plural, singular: kind.toLowerCase(), categories: ["namespread"] },
        versions: [
          {
            name: VERSION,
            served: true,
            storage: true,
            schema: { openAPIV3Schema },
            subresources: { status: {} },
            additionalPrinterColumns: [...columns, AGE_COLUMN],
          },
        ],
      },
    };
  });
  return structuredClone(definitions);
}

/**
 * A server drops nulls and unknown fields before it validates, which would turn `names: null` or
 * `nmes: [a]` into "matches all". So both are kept. Outside of lists a rule then refuses them;
 * inside, where the server cannot bound a rule's cost, our reader does.
 */
function structural(schema: OpenApi, rules?: readonly object[]): OpenApi {
  const { properties, additionalProperties, items, anyOf, ...rest } = schema;
  // A structural schema has no unions, so our reader alone checks such a field.
  if (anyOf) return { "x-kubernetes-preserve-unknown-fields": true };
  if (items) return { ...rest, items: structural(items) };
  if (additionalProperties) {
    return { ...rest, additionalProperties: { ...additionalProperties, ...TEXT, nullable: true } };
  }
  if (!properties) return rest;
  const fields = Object.entries(properties).map(([field, child]) => [
    field,
    {
      ...structural(child, rules && []),
      ...(!rest.required?.includes(field) && { nullable: true }),
    },
  ]);
  return {
    ...rest,
    properties: Object.fromEntries(fields),
    "x-kubernetes-preserve-unknown-fields": true,
    ...(rules && { "x-kubernetes-validations": [onlyFields(properties), ...rules] }),
  };
}

/** CEL cannot name an unknown field, but `size` counts it, and `has` is false for a null. */
function onlyFields(properties: Readonly<Record<string, OpenApi>>): object {
  const fields = Object.keys(properties);
  const present = fields.map((field) => {
    const self = properties[field]?.anyOf ? "dyn(self)" : "self";
    return `(has(${self}.${field === "namespace" ? "__namespace__" : field}) ? 1 : 0)`;
  });
  return {
    rule: `size(dyn(self)) == ${present.join(" + ")}`,
    message: `has a null or unknown field: give values to ${fields.join(", ")} only`,
  };
}
