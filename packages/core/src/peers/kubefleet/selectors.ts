/** How KubeFleet selects namespaces and clusters. */

import * as z from "zod/mini";
import { labelSelector, unread } from "../../manifests/fields.ts";
import { fieldsOf, textOf, type Fields } from "../../manifests/values.ts";
import type { Target } from "../../model.ts";
import { resemblesNamespace } from "../namespace-selector.ts";
import { listIn, type Notes } from "../reading.ts";

export const resourceSelectors = z.array(
  z.strictObject({
    group: z.nullish(z.string()),
    version: z.nullish(z.string()),
    kind: z.string(),
    name: z.optional(z.string()),
    labelSelector: z.optional(labelSelector),
    selectionScope: z.optional(
      z.enum(["NamespaceOnly", "NamespaceWithResources", "NamespaceWithResourceSelectors"]),
    ),
  }),
);

export const clusterSelector = z.strictObject({
  clusterSelectorTerms: z.nullish(
    z.array(
      z.strictObject({
        labelSelector: z.optional(labelSelector),
        propertySelector: unread,
        propertySorter: unread,
      }),
    ),
  ),
});

export const aimsAtNamespaces = ({ group, kind }: Fields): boolean =>
  resemblesNamespace(textOf(group), textOf(kind));

/** The `concerns` of a kind that has its resource selectors in this field. */
export function concernsNamespaces(field: string): (object: Fields) => boolean {
  return ({ spec }) => listIn(fieldsOf(spec)[field]).map(fieldsOf).some(aimsAtNamespaces);
}

/** False for a selector of another kind, and for a near miss, which `notes` is told of. */
export function selectsNamespaces(
  selector: Fields,
  notes: Notes,
  nearMiss: "invalid" | "ineffective",
): boolean {
  if (!aimsAtNamespaces(selector)) return false;
  const wrong = Object.entries({ group: "", version: "v1", kind: "Namespace" }).filter(
    ([field, right]) => textOf(selector[field]) !== right,
  );
  for (const [field, right] of wrong) {
    notes.at(field)[nearMiss](`matches no namespace: write ${right || '""'}`);
  }
  return wrong.length === 0;
}

/** Its terms are ORed, and no terms match every cluster. */
export function toClusterTarget(
  { clusterSelectorTerms: terms }: z.output<typeof clusterSelector>,
  notes: Notes,
): Target {
  if (!terms?.length) return {};
  const anyOf = terms.map(({ labelSelector: selector, propertySelector }, index) => {
    if (propertySelector) {
      notes
        .at("clusterSelectorTerms", index, "propertySelector")
        .unsupported("depends on a cluster's live properties, which are not read: select by label");
    }
    return { selector };
  });
  return { anyOf };
}
