/** Reads the part of a Bundle that concerns its namespace. */

import * as z from "zod/mini";
import { namespaceNameProblem } from "../../kubernetes/syntax.ts";
import { labelSelector, text } from "../../manifests/fields.ts";
import { nearest } from "../../manifests/problem.ts";
import type { Edit, StringMap } from "../../model.ts";
import { labelRequirements } from "../../placement/target.ts";
import { offeredKeys, toOffers } from "../implied.ts";
import { metadata, reader, type Notes } from "../reading.ts";

const namespaceName = z.nullish(text((name) => (name ? namespaceNameProblem(name) : undefined)));

const optionFields = {
  namespace: namespaceName,
  defaultNamespace: namespaceName,
  targetNamespace: z.nullish(z.string()),
  namespaceLabels: z.nullish(offeredKeys),
  namespaceAnnotations: z.nullish(offeredKeys),
};

const criteriaFields = {
  clusterName: z.nullish(z.string()),
  clusterSelector: z.nullish(labelSelector),
  clusterGroup: z.nullish(z.string()),
  clusterGroupSelector: z.nullish(labelSelector),
};

/** Fleet has many options that are none of our concern, but a slip in ours could widen a target. */
function openObject<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>> {
  const known = Object.keys(shape);
  const noSlips = z.check<object>(({ value, issues }) => {
    for (const key of Object.keys(value)) {
      const meant = !known.includes(key) && nearest(key, known);
      const message = `is not a known field: did you mean ${meant}?`;
      if (meant) issues.push({ code: "custom", message, path: [key], input: "" });
    }
  });
  return z.looseObject(shape).check(noSlips) as z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>>;
}

const criteria = openObject(criteriaFields);

const target = openObject({
  ...criteriaFields,
  ...optionFields,
  doNotDeploy: z.nullish(z.boolean()),
});

const specSchema = openObject({
  ...optionFields,
  createNamespace: z.nullish(z.boolean()),
  downstreamResources: z.nullish(z.array(z.unknown())),
  paused: z.nullish(z.boolean()),
  targets: z.nullish(z.array(target)),
  targetRestrictions: z.nullish(z.array(criteria)),
  targetCustomizations: z.nullish(z.array(z.unknown())),
  overrideTargets: z.nullish(z.array(z.unknown())),
  targetCustomizationMode: z.nullish(z.enum(["FirstMatch", "AllMatches", ""])),
  rolloutStrategy: z.nullish(z.object({ partitions: z.nullish(z.array(criteria)) })),
});

export type Criteria = z.output<typeof criteria>;

export interface Options {
  readonly namespace?: string;
  readonly defaultNamespace?: string;
  readonly edits: readonly Edit[];
}

export interface BundleTarget extends Options {
  readonly criteria: Criteria;
  readonly doNotDeploy: boolean;
}

export interface Bundle extends Options {
  readonly labels: StringMap;
  readonly createNamespace: boolean;
  /** Copying resources downstream creates the namespace, whatever else is set. */
  readonly alwaysCreates: boolean;
  readonly paused: boolean;
  readonly targets: readonly BundleTarget[];
  readonly customizations: readonly BundleTarget[];
  readonly allMatches: boolean;
  /** A cluster must be in each of these that is not empty. */
  readonly allowLists: readonly (readonly Criteria[])[];
}

export const readBundle = reader(
  z.object({ metadata, spec: z.nullish(specSchema) }),
  ({ metadata: { labels, deletionTimestamp }, spec }, objectNotes): { bundle?: Bundle } => {
    if (deletionTimestamp || !spec) return {};
    const notes = objectNotes.at("spec");
    if (spec.targetCustomizations?.length) {
      notes
        .at("targetCustomizations")
        .unsupported("belongs in fleet.yaml: in a Bundle, put them first among the targets");
    }
    if (spec.overrideTargets?.length) {
      notes
        .at("overrideTargets")
        .unsupported("belongs in fleet.yaml: in a Bundle, put them in place of the targets");
    }
    const allMatches = spec.targetCustomizationMode === "AllMatches";
    const given = spec.targets ?? [];
    if (given.length === 0) {
      notes.at("targets").ineffective("is empty, so the bundle goes to no cluster: add a target");
    }
    const restrictions = spec.targetRestrictions ?? [];
    const leading = restrictions.length > 0 ? given.length - restrictions.length : 0;
    const targets: BundleTarget[] = [];
    const customizations: BundleTarget[] = [];
    const closed = new Set<BundleTarget[]>();
    for (const [index, item] of given.entries()) {
      const customizes = index < leading;
      const list = customizes ? customizations : targets;
      if (item.doNotDeploy && closed.has(list)) {
        notes
          .at("targets", index, "doNotDeploy")
          .ineffective("is never reached, as an earlier target matches every cluster: move it up");
      }
      if (matchesAll(item) && !item.doNotDeploy && !(customizes && allMatches)) closed.add(list);
      list.push({
        ...toOptions(item, notes.at("targets", index)),
        criteria: criteriaOf(item),
        doNotDeploy: item.doNotDeploy ?? false,
      });
    }
    return {
      bundle: {
        ...toOptions(spec, notes),
        labels: labels ?? {},
        createNamespace: spec.createNamespace ?? true,
        alwaysCreates: Boolean(spec.downstreamResources?.length),
        paused: spec.paused ?? false,
        targets,
        customizations,
        allMatches,
        allowLists: [restrictions, spec.rolloutStrategy?.partitions ?? []].map((list) =>
          list.map(criteriaOf),
        ),
      },
    };
  },
);

function matchesAll({ clusterSelector: selector, ...rest }: Criteria): boolean {
  if (!selector || rest.clusterName || rest.clusterGroup || rest.clusterGroupSelector) return false;
  return labelRequirements({ selector }).length === 0;
}

/** Leaves the rest behind, since Helm values may hold credentials. */
function criteriaOf(given: Criteria): Criteria {
  const { clusterName, clusterSelector, clusterGroup, clusterGroupSelector } = given;
  return { clusterName, clusterSelector, clusterGroup, clusterGroupSelector };
}

function toOptions(given: z.output<z.ZodMiniObject<typeof optionFields>>, notes: Notes): Options {
  if (given.targetNamespace) {
    notes.at("targetNamespace").unsupported("belongs in a GitRepo: in a Bundle, write namespace");
  }
  const labelNotes = notes.at("namespaceLabels");
  for (const key of Object.keys(given.namespaceLabels ?? {})) {
    if (!key.startsWith("pod-security.kubernetes.io/")) continue;
    const message =
      "is written with namespread's rights, where Fleet would use the bundle's service account: check that the bundle's authors may set Pod Security";
    labelNotes.at(key).warn("pod-security-label", message);
  }
  return {
    namespace: given.namespace || undefined,
    defaultNamespace: given.defaultNamespace || undefined,
    edits: [
      ...toOffers("labels", given.namespaceLabels, labelNotes),
      ...toOffers("annotations", given.namespaceAnnotations, notes.at("namespaceAnnotations")),
    ],
  };
}
