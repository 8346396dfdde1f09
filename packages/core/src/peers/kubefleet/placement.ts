/** ClusterResourcePlacement. */

import * as z from "zod/mini";
import { unread } from "../../manifests/fields.ts";
import { fieldsOf, textOf } from "../../manifests/values.ts";
import { DEFAULT_LIFE_CYCLE, type LifeCycle, type Target } from "../../model.ts";
import { isLiteral } from "../../placement/glob.ts";
import { byLabels, intendedNamespaces } from "../namespace-selector.ts";
import { listIn, metadata, reader, type Notes } from "../reading.ts";
import { schedulingPolicy, toScheduling, type Scheduling } from "./scheduling.ts";
import { aimsAtNamespaces, resourceSelectors, selectsNamespaces } from "./selectors.ts";

const applyStrategy = z.strictObject({
  type: z.optional(z.enum(["ClientSideApply", "ServerSideApply", "ReportDiff"])),
  whenToTakeOver: z.optional(z.enum(["Always", "IfNoDiff", "Never"])),
  whenToApply: z.optional(z.enum(["Always", "IfNotDrifted"])),
  comparisonOption: z.optional(z.enum(["PartialComparison", "FullComparison"])),
  allowCoOwnership: unread,
  serverSideApplyConfig: unread,
});

const strategy = z.strictObject({
  type: z.optional(z.enum(["RollingUpdate", "External"])),
  applyStrategy: z.nullish(applyStrategy),
  // Nothing is deletable by translation, as if this said Abandon.
  deleteStrategy: unread,
  // These concern the pace and the status of workloads.
  rollingUpdate: unread,
  reportBackStrategy: unread,
});

const placementSchema = z.object({
  metadata,
  spec: z.strictObject({
    resourceSelectors,
    policy: z.optional(schedulingPolicy),
    strategy: z.nullish(strategy),
    revisionHistoryLimit: unread,
    statusReportingScope: unread,
  }),
  status: unread,
});

const ADOPTION = { Always: "Always", IfNoDiff: "IfCompatible", Never: "Never" } as const;

/** KubeFleet keeps these for itself, beside those that are reserved everywhere. */
const RESERVED = ["fleet-*"];

export interface Placement extends Scheduling {
  /** One for each way in which it selects namespaces. */
  readonly selections: readonly Target[];
  /** The namespaces that it was meant to place, and does not. */
  readonly missed: readonly Target[];
  readonly lifeCycle: LifeCycle;
}

export const readPlacement = reader(
  placementSchema,
  ({ metadata: { deletionTimestamp }, spec, status }, objectNotes): { placement?: Placement } => {
    if (deletionTimestamp) return {};
    const notes = objectNotes.at("spec");
    const scheduled = listIn(fieldsOf(status)["placementStatuses"])
      .map((entry) => textOf(fieldsOf(entry)["clusterName"]))
      .filter((name) => name !== "");
    const scheduling = toScheduling(spec.policy ?? {}, scheduled, notes.at("policy"));
    const { selections, missed } = toSelections(
      spec.resourceSelectors,
      notes.at("resourceSelectors"),
    );
    const selectsOne = selections.length === 1 && selections[0]?.names?.length === 1;
    if (scheduling.pick && selections.length > 0 && !selectsOne) {
      notes
        .at("policy", "numberOfClusters")
        .ineffective("is picked for each namespace alone: to keep them together, use PickFixed");
    }
    const lifeCycle = toLifeCycle(spec.strategy ?? {}, notes.at("strategy"));
    return { placement: { ...scheduling, selections, missed, lifeCycle } };
  },
);

function toSelections(
  selectors: z.output<typeof resourceSelectors>,
  listNotes: Notes,
): Pick<Placement, "selections" | "missed"> {
  const names: string[] = [];
  const selections: Target[] = [];
  const missed: Target[] = [];
  for (const [index, selector] of selectors.entries()) {
    const { name, labelSelector, selectionScope } = selector;
    const notes = listNotes.at(index);
    if (!selectsNamespaces(selector, notes, "ineffective")) {
      if (aimsAtNamespaces(selector)) missed.push(intendedNamespaces(selector));
    } else if (name && labelSelector) {
      notes.invalid("has both name and labelSelector: keep one");
    } else if (name && !isLiteral(name)) {
      notes.at("name").invalid("must be an exact name: select several with labelSelector");
    } else if (name) {
      names.push(name);
    } else if (selectionScope === "NamespaceWithResourceSelectors") {
      notes.at("selectionScope").invalid("needs one namespace by name: add name");
    } else {
      selections.push(byLabels(labelSelector ?? {}));
    }
  }
  if (names.length > 0) selections.push({ names });
  return { selections: selections.map((target) => ({ ...target, exclude: RESERVED })), missed };
}

function toLifeCycle(given: z.output<typeof strategy>, notes: Notes): LifeCycle {
  const {
    type,
    whenToTakeOver = "Always",
    whenToApply,
    comparisonOption,
  } = given.applyStrategy ?? {};
  // It only reports, so nothing else about writing matters.
  if (type === "ReportDiff") return { ...DEFAULT_LIFE_CYCLE, paused: true };
  if (given.type === "External") {
    notes
      .at("type")
      .unsupported(
        "waits for staged update runs, which are not read: remove it, or use a rollout of OwnerSettings",
      );
  }
  if (whenToApply === "IfNotDrifted") {
    notes
      .at("applyStrategy", "whenToApply")
      .unsupported("cannot be honoured, since drift is always repaired: remove it");
  }
  if (whenToTakeOver === "IfNoDiff" && comparisonOption === "FullComparison") {
    notes
      .at("applyStrategy", "comparisonOption")
      .unsupported(
        "cannot be honoured, since only declared keys are compared: remove it, or set whenToTakeOver: Never",
      );
  }
  return { ...DEFAULT_LIFE_CYCLE, adoption: ADOPTION[whenToTakeOver] };
}
