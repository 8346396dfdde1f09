/** ClusterResourceOverride. */

import * as z from "zod/mini";
import { labelKeyProblem } from "../../kubernetes/syntax.ts";
import { unread } from "../../manifests/fields.ts";
import type { OverlayRule, Target } from "../../model.ts";
import { isLiteral } from "../../placement/glob.ts";
import { isTemplate } from "../../placement/template.ts";
import { patchEdits, patchOperator } from "../json-patch.ts";
import { metadata, reader, type Notes } from "../reading.ts";
import {
  clusterSelector,
  resourceSelectors,
  selectsNamespaces,
  toClusterTarget,
} from "./selectors.ts";

const rule = z.strictObject({
  clusterSelector: z.optional(clusterSelector),
  overrideType: z.optional(z.enum(["JSONPatch", "Delete"])),
  jsonPatchOverrides: z.nullish(
    z.array(z.strictObject({ op: patchOperator, path: z.string(), value: unread })),
  ),
});

const overrideSchema = z.object({
  metadata,
  spec: z.strictObject({
    placement: z.optional(z.strictObject({ name: z.string(), scope: unread })),
    clusterResourceSelectors: resourceSelectors,
    policy: z.strictObject({ overrideRules: z.array(rule) }),
  }),
});

export interface Override {
  readonly namespaces: readonly string[];
  /** The one placement that it applies to, if not to all. */
  readonly placement?: string;
  readonly rules: readonly OverlayRule[];
  /** The clusters that get no copy. */
  readonly deletedFrom: readonly Target[];
}

export const readOverride = reader(
  overrideSchema,
  ({ metadata: { deletionTimestamp }, spec }, objectNotes): { override?: Override } => {
    if (deletionTimestamp) return {};
    const notes = objectNotes.at("spec");
    const namespaces = spec.clusterResourceSelectors.flatMap((selector, index) => {
      const where = notes.at("clusterResourceSelectors", index);
      const { name, labelSelector } = selector;
      // Passing over a near miss could put a copy where a Delete rule forbids it.
      if (!selectsNamespaces(selector, where, "invalid")) return [];
      if (name && isLiteral(name) && !labelSelector) return name;
      where.invalid("must select by exact name alone");
      return [];
    });
    const rules: OverlayRule[] = [];
    const deletedFrom: Target[] = [];
    for (const [index, given] of spec.policy.overrideRules.entries()) {
      const where = notes.at("policy", "overrideRules", index);
      const clusters = clustersOf(given, where.at("clusterSelector"));
      if (given.overrideType === "Delete") {
        deletedFrom.push(clusters);
        continue;
      }
      const patches = (given.jsonPatchOverrides ?? []).map(({ op, ...patch }, step) => ({
        ...patch,
        operator: op,
        notes: where.at("jsonPatchOverrides", step),
      }));
      rules.push({ clusters, edits: patchEdits(patches, toTemplate) });
    }
    return { override: { namespaces, placement: spec.placement?.name, rules, deletedFrom } };
  },
);

function clustersOf({ clusterSelector: selector }: z.output<typeof rule>, notes: Notes): Target {
  if (!selector) {
    notes.ineffective(
      "is left out, so the rule matches no cluster: for all, write clusterSelectorTerms: []",
    );
    return { names: [] };
  }
  if (selector.clusterSelectorTerms?.some(({ labelSelector }) => !labelSelector)) {
    notes.at("clusterSelectorTerms").invalid("needs a labelSelector in each term");
  }
  return toClusterTarget(selector, notes);
}

const VARIABLE = /\$\{MEMBER-CLUSTER-(?:NAME\}|LABEL-KEY-([^${}]*)(\}?))/g;

function toTemplate(value: string, notes: Notes): string | undefined {
  const template = value.replace(VARIABLE, (_, key?: string, closed?: string) => {
    if (key === undefined) return "$(cluster.name)";
    if (!closed || labelKeyProblem(key))
      notes.invalid("has a variable without a label's key and a }: complete it");
    return `$(cluster.labels.${key})`;
  });
  if (template === value) return undefined;
  if (isTemplate(value)) {
    notes.unsupported("has both a variable and text that reads as an overlay's $(...): keep one");
  }
  return template;
}
