/** Reads the part of a Bundle that concerns its namespace. */

import * as z from "zod/mini";
import { namespaceNameProblem } from "../../kubernetes/syntax.ts";
import { labelSelector, text } from "../../manifests/fields.ts";
import { nearest } from "../../manifests/problem.ts";
import type { Edit, StringMap } from "../../model.ts";
import { labelRequirements } from "../../placement/target.ts";
import { toOffers } from "../implied.ts";
import { anyTextMap, metadata, reader, type Notes } from "../reading.ts";

export const namespaceName = z.nullish(
  text((name) => (name ? namespaceNameProblem(name) : undefined)),
);

const optionFields = {
  namespace: namespaceName,
  defaultNamespace: namespaceName,
  targetNamespace: z.nullish(z.string()),
  namespaceLabels: z.nullish(anyTextMap),
  namespaceAnnotations: z.nullish(anyTextMap),
};

const criteriaFields = {
  clusterName: z.nullish(z.string()),
  clusterSelector: z.nullish(labelSelector),
  clusterGroup: z.nullish(z.string()),
  clusterGroupSelector: z.nullish(labelSelector),
};

/** In a shorter field, a typo cannot be told from another of Fleet's fields, as `yaml` from `name`. */
const MIN_CHECKED_LENGTH = 5;

/** Fleet has many options that are none of our concern, but a typo in ours could widen a target. */
export function openObject<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>> {
  const known = Object.keys(shape).filter((key) => key.length >= MIN_CHECKED_LENGTH);
  const noTypos = z.check<object>(({ value, issues }) => {
    for (const key of Object.keys(value)) {
      const meant = !known.includes(key) && nearest(key, known);
      const message = `is not a known field: did you mean ${meant}?`;
      if (meant) issues.push({ code: "custom", message, path: [key], input: "" });
    }
  });
  return z.looseObject(shape).check(noTypos) as z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>>;
}

export const criteria = openObject(criteriaFields);

export const target = openObject({
  ...criteriaFields,
  ...optionFields,
  doNotDeploy: z.nullish(z.boolean()),
});

/** What a Bundle, a HelmOp and a `fleet.yaml` all have. */
export const bundleFields = {
  ...optionFields,
  createNamespace: z.nullish(z.boolean()),
  downstreamResources: z.nullish(z.array(z.unknown())),
  paused: z.nullish(z.boolean()),
  targets: z.nullish(z.array(target)),
  targetRestrictions: z.nullish(z.array(criteria)),
  targetCustomizationMode: z.nullish(z.enum(["FirstMatch", "AllMatches", ""])),
  rolloutStrategy: z.nullish(z.object({ partitions: z.nullish(z.array(criteria)) })),
};

const specSchema = openObject({
  ...bundleFields,
  targetCustomizations: z.nullish(z.array(z.unknown())),
  overrideTargets: z.nullish(z.array(z.unknown())),
});

export const REPO_LABEL = "fleet.cattle.io/repo-name";
const HELM_OP_LABEL = "fleet.cattle.io/fleet-helm-name";

/** Fleet adds it to a bundle that it generates without any target. */
export const DEFAULT_TARGET = { clusterGroup: "default" };

type Spec = z.output<z.ZodMiniObject<typeof bundleFields>>;

/** A target, with the notes for the place where it was written. */
export type Written = readonly [z.output<typeof target>, Notes];

export const written = (targets: Spec["targets"], notes: Notes): Written[] =>
  (targets ?? []).map((item, index) => [item, notes.at(index)]);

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

export interface Named {
  readonly name: string;
  readonly bundle: Bundle;
}

export const readBundle = reader(
  z.object({ metadata, spec: z.nullish(specSchema) }),
  ({ metadata: meta, spec }, objectNotes): { bundle?: Bundle; generatedBy?: string } => {
    const labels = meta.labels ?? {};
    const { [REPO_LABEL]: gitRepo, [HELM_OP_LABEL]: helmOp } = labels;
    const generatedBy = (gitRepo && `GitRepo/${gitRepo}`) || (helmOp && `HelmOp/${helmOp}`);
    if (meta.deletionTimestamp || !spec) return { generatedBy };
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
    const targets = written(spec.targets, notes.at("targets"));
    if (targets.length === 0) {
      notes.at("targets").ineffective("is empty, so the bundle goes to no cluster: add a target");
    }
    return { generatedBy, bundle: toBundle(spec, targets, labels, notes) };
  },
);

/** Where there are restrictions, the targets beyond their number, which come first, only customize. */
export function toBundle(
  spec: Omit<Spec, "targets">,
  given: readonly Written[],
  labels: StringMap,
  notes: Notes,
): Bundle {
  const allMatches = spec.targetCustomizationMode === "AllMatches";
  const restrictions = spec.targetRestrictions ?? [];
  const leading = restrictions.length > 0 ? given.length - restrictions.length : 0;
  const targets: BundleTarget[] = [];
  const customizations: BundleTarget[] = [];
  const closed = new Set<BundleTarget[]>();
  for (const [index, [item, itemNotes]] of given.entries()) {
    const customizes = index < leading;
    const list = customizes ? customizations : targets;
    if (item.doNotDeploy && closed.has(list)) {
      itemNotes
        .at("doNotDeploy")
        .ineffective("is never reached, as an earlier target matches every cluster: move it up");
    }
    if (matchesAll(item) && !item.doNotDeploy && !(customizes && allMatches)) closed.add(list);
    list.push({
      ...toOptions(item, itemNotes),
      criteria: criteriaOf(item),
      doNotDeploy: item.doNotDeploy ?? false,
    });
  }
  return {
    ...toOptions(spec, notes),
    labels,
    createNamespace: spec.createNamespace ?? true,
    alwaysCreates: Boolean(spec.downstreamResources?.length),
    paused: spec.paused ?? false,
    targets,
    customizations,
    allMatches,
    allowLists: [restrictions, spec.rolloutStrategy?.partitions ?? []].map((list) =>
      list.map(criteriaOf),
    ),
  };
}

function matchesAll({ clusterSelector: selector, ...rest }: Criteria): boolean {
  if (!selector || rest.clusterName || rest.clusterGroup || rest.clusterGroupSelector) return false;
  return labelRequirements({ selector }).length === 0;
}

/** Leaves the rest behind, since Helm values may hold credentials. */
export function criteriaOf(given: Criteria): Criteria {
  const { clusterName, clusterSelector, clusterGroup, clusterGroupSelector } = given;
  return { clusterName, clusterSelector, clusterGroup, clusterGroupSelector };
}

function toOptions(given: z.output<z.ZodMiniObject<typeof optionFields>>, notes: Notes): Options {
  if (given.targetNamespace) {
    notes.at("targetNamespace").unsupported("belongs in a GitRepo: here, write namespace");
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
