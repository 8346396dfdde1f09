/** A placement's `policy`: which clusters it takes. */

import * as z from "zod/mini";
import { labelKey } from "../../manifests/fields.ts";
import type { PickRule, Target, Toleration } from "../../model.ts";
import { isLiteral } from "../../placement/glob.ts";
import type { Notes } from "../reading.ts";
import { clusterSelector, toClusterTarget } from "./selectors.ts";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

const toleration = z.strictObject({
  key: z.optional(z.string()),
  operator: z.optional(z.enum(["Equal", "Exists"])),
  value: z.optional(z.string()),
  effect: z.optional(z.enum(["NoSchedule", ""])),
});

const spreadConstraint = z.strictObject({
  topologyKey: labelKey,
  maxSkew: z.optional(z.int32().check(z.gte(1))),
  whenUnsatisfiable: z.optional(z.enum(["DoNotSchedule", "ScheduleAnyway"])),
});

export const schedulingPolicy = z.strictObject({
  placementType: z.optional(z.enum(["PickAll", "PickN", "PickFixed"])),
  clusterNames: z.optional(z.array(z.string())),
  numberOfClusters: z.optional(z.int32().check(z.gte(0))),
  affinity: z.optional(
    z.strictObject({
      clusterAffinity: z.optional(
        z.strictObject({
          [REQUIRED]: z.optional(clusterSelector),
          [PREFERRED]: z.optional(z.array(z.unknown())),
        }),
      ),
    }),
  ),
  topologySpreadConstraints: z.optional(z.array(spreadConstraint)),
  tolerations: z.optional(z.array(toleration)),
});

type SchedulingPolicy = z.output<typeof schedulingPolicy>;

export interface Scheduling {
  readonly clusters: Target;
  readonly tolerations: readonly Toleration[];
  readonly pick?: PickRule;
  /** By how much the picks in two groups of `pick.spreadBy` may differ, where that is a must. */
  readonly maxSkew?: number;
}

/** The fields that each type refuses. */
const NOT_WITH = {
  PickAll: ["clusterNames", "numberOfClusters", "topologySpreadConstraints"],
  PickN: ["clusterNames"],
  PickFixed: ["numberOfClusters", "affinity", "topologySpreadConstraints"],
} as const;

/** `scheduled` are the clusters that KubeFleet itself has chosen, if the object has a status. */
export function toScheduling(
  policy: SchedulingPolicy,
  scheduled: readonly string[],
  notes: Notes,
): Scheduling {
  const { placementType = "PickAll", clusterNames = [], numberOfClusters: count } = policy;
  for (const field of NOT_WITH[placementType]) {
    const value = policy[field];
    if (value === undefined || (Array.isArray(value) && value.length === 0)) continue;
    notes
      .at(field)
      .invalid(`cannot be given with ${placementType}: remove it, or change placementType`);
  }
  if (placementType === "PickFixed") {
    if (clusterNames.length === 0 || !clusterNames.every(isLiteral)) {
      notes.at("clusterNames").invalid("must list one or more exact names");
    }
    return fixed(clusterNames, "it is not among clusterNames");
  }
  if (placementType === "PickN" && count === scheduled.length) {
    return fixed(
      scheduled.filter(isLiteral).sort(),
      "it is not among the clusters that KubeFleet picked",
    );
  }

  const affinity = policy.affinity?.clusterAffinity;
  const affinityNotes = notes.at("affinity", "clusterAffinity");
  const eligible = {
    clusters: toClusterTarget(affinity?.[REQUIRED] ?? {}, affinityNotes.at(REQUIRED)),
    tolerations: (policy.tolerations ?? []).map((it) => ({
      ...it,
      effect: it.effect || undefined,
    })),
  };
  if (placementType === "PickAll") return eligible;
  if (count === undefined) notes.at("numberOfClusters").invalid("is required with PickN: add it");
  if (affinity?.[PREFERRED]?.length) affinityNotes.at(PREFERRED).unsupported(cannotRank("weights"));
  const [spread, ...others] = policy.topologySpreadConstraints ?? [];
  if (others.length > 0)
    notes.at("topologySpreadConstraints", 1).unsupported(cannotRank("a second key"));
  if (!count) return fixed([], "numberOfClusters is 0");
  if (!spread) return { ...eligible, pick: { count } };
  const pick = { count, spreadBy: { label: spread.topologyKey } };
  if (spread.whenUnsatisfiable === "ScheduleAnyway") return { ...eligible, pick };
  return { ...eligible, pick, maxSkew: spread.maxSkew ?? 1 };
}

export const cannotRank = (what: string): string =>
  `ranks clusters by ${what}, which a pick cannot do: use PickFixed, or give the placement with its status, as KubeFleet's hub has it`;

/** KubeFleet reads no taints for clusters that are named. */
function fixed(names: readonly string[], otherwise: string): Scheduling {
  return { clusters: { names, otherwise }, tolerations: [{ operator: "Exists" }] };
}
