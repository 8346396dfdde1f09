/** How Karmada selects namespaces and clusters. */

import * as z from "zod/mini";
import { labelSelector } from "../../manifests/fields.ts";
import type { Problem } from "../../manifests/problem.ts";
import { validate } from "../../manifests/validate.ts";
import { fieldsOf, textOf, type Fields } from "../../manifests/values.ts";
import type { Target } from "../../model.ts";
import { isLiteral } from "../../placement/glob.ts";
import { byLabels, intendedNamespaces, resemblesNamespace } from "../namespace-selector.ts";
import { anyTextMap, listIn, Notes } from "../reading.ts";

const NOTHING: Target = { names: [] };

export const texts = z.optional(z.array(z.string()));

/** Only the shape, since Karmada stores a selector that makes no sense, and it matches nothing. */
const selectorShape = z.strictObject({
  matchLabels: z.optional(anyTextMap),
  matchExpressions: z.optional(
    z.array(z.strictObject({ key: z.string(), operator: z.string(), values: texts })),
  ),
});

const resourceSelector = z.strictObject({
  apiVersion: z.string(),
  kind: z.string(),
  namespace: z.optional(z.string()),
  name: z.optional(z.string()),
  labelSelector: z.optional(selectorShape),
});

const fieldRequirement = z.strictObject({
  key: z.enum(["provider", "region", "zone"]),
  operator: z.enum(["In", "NotIn"]),
  values: texts,
});

export const resourceSelectors = z.array(resourceSelector);

export const affinity = z.strictObject({
  clusterNames: texts,
  exclude: texts,
  labelSelector: z.optional(selectorShape),
  fieldSelector: z.optional(
    z.strictObject({ matchExpressions: z.optional(z.array(fieldRequirement)) }),
  ),
});

/** Karmada's implicit priorities. */
export const SPECIFICITY = { all: 1, labels: 2, name: 3 } as const;

export interface Selection {
  readonly namespaces: Target;
  readonly specificity: number;
}

export function selectorsOf({ spec }: Fields): Fields[] {
  return listIn(fieldsOf(spec)["resourceSelectors"]).map(fieldsOf);
}

export function selectsNamespaces({ apiVersion, kind }: Fields): boolean {
  return apiVersion === "v1" && kind === "Namespace";
}

export function aimsAtNamespaces({ apiVersion, kind }: Fields): boolean {
  return resemblesNamespace(textOf(apiVersion).replace(/\/?[^/]*$/, ""), textOf(kind));
}

/** The namespaces that a policy's selectors were meant to match, and do not. */
export function missedNamespaces(policy: Fields): Target[] {
  const works = (selector: Fields): boolean => {
    const { namespace, name, labelSelector: labels } = selector;
    if (!selectsNamespaces(selector) || namespace) return false;
    return name ? isLiteral(textOf(name)) : !labels || labelSelector.safeParse(labels).success;
  };
  return selectorsOf(policy)
    .filter((selector) => aimsAtNamespaces(selector) && !works(selector))
    .map(intendedNamespaces);
}

/** The warnings about a policy for other kinds. */
export function nearMissesOf(object: Fields): Problem[] {
  const notes = new Notes(["spec", "resourceSelectors"]);
  noteNearMisses(selectorsOf(object), notes);
  return notes.warnings;
}

/** Karmada stores these, and they match nothing. */
function noteNearMisses(selectors: readonly Fields[], notes: Notes): void {
  for (const [index, { apiVersion, kind }] of selectors.entries()) {
    if (!aimsAtNamespaces({ apiVersion, kind })) continue;
    if (apiVersion !== "v1")
      notes.at(index, "apiVersion").ineffective("matches no namespace: write v1");
    if (kind !== "Namespace")
      notes.at(index, "kind").ineffective("matches no namespace: write Namespace");
  }
}

export function toSelections(
  selectors: z.output<typeof resourceSelectors>,
  notes: Notes,
): Selection[] {
  const names: string[] = [];
  const selections: Selection[] = [];
  noteNearMisses(selectors, notes);
  for (const [index, selector] of selectors.entries()) {
    const { namespace, name, labelSelector: labels } = selector;
    if (!selectsNamespaces(selector)) continue;
    if (namespace) {
      notes.at(index, "namespace").ineffective("matches no namespace: select it with name");
    } else if (name) {
      names.push(...exactNames([name], notes.at(index, "name")));
    } else if (labels) {
      const { selector: valid } = toLabelTarget(labels, notes.at(index, "labelSelector"));
      const namespaces = valid ? byLabels(valid) : NOTHING;
      selections.push({ namespaces, specificity: SPECIFICITY.labels });
    } else {
      selections.push({ namespaces: {}, specificity: SPECIFICITY.all });
    }
  }
  if (names.length > 0) selections.push({ namespaces: { names }, specificity: SPECIFICITY.name });
  return selections;
}

export function toClusterTarget(
  given: z.output<typeof affinity> | undefined,
  notes: Notes,
): Target {
  const { clusterNames = [], exclude = [], labelSelector: labels, fieldSelector } = given ?? {};
  const fields = fieldSelector?.matchExpressions ?? [];
  if (fields.some(({ key, values = [] }) => key !== "zone" && values.length === 0)) {
    notes.at("fieldSelector").ineffective("matches no cluster: give each expression a value");
    return NOTHING;
  }
  return {
    ...(clusterNames.length > 0 && { names: exactNames(clusterNames, notes.at("clusterNames")) }),
    exclude: exactNames(exclude, notes.at("exclude")),
    fields,
    ...(labels && toLabelTarget(labels, notes.at("labelSelector"))),
  };
}

function exactNames(names: readonly string[], notes: Notes): string[] {
  const exact = names.filter(isLiteral);
  if (exact.length < names.length) {
    notes.ineffective("takes exact names, so one with * or ? matches nothing: write each name out");
  }
  return exact;
}

function toLabelTarget(given: z.output<typeof selectorShape>, notes: Notes): Target {
  const { value, problems = [] } = validate(labelSelector, given, (selector) => ({ selector }));
  for (const { path, message } of problems) {
    notes.at(...path).ineffective(`makes its selector match nothing: it ${message}`);
  }
  return value ?? NOTHING;
}
