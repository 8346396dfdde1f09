import { InputError, type Diagnostic } from "../../diagnostics.ts";
import { hasEmptySource, inputsOf } from "../../inputs-of.ts";
import { messageOf } from "../../lifecycle/reasons.ts";
import type { InputsLike } from "../../manifests/inputs-like.ts";
import { same } from "../../manifests/values.ts";
import { allMembers, namedMember, requireChosenMembers } from "../../members.ts";
import type { Inputs, Member } from "../../model.ts";
import { resolveSettings } from "../../owner-settings.ts";
import { placementAdvice } from "../../placement/advice.ts";
import { Placer } from "../../placement/placer.ts";
import { reportOf, type Entry, type Report } from "../../report.ts";
import { configure, type Settings } from "../../settings.ts";
import { inputDiagnostics } from "../../state/views.ts";
import { Comparison } from "./comparison.ts";
import { ConvergedFleet } from "./converged-fleet.ts";
import { Planner } from "./planner.ts";
import { sharingUnchanged } from "./unchanged.ts";

/** For {@link planFromBase}. The settings hold for both sets of inputs. */
export interface BasePlanOptions extends Settings {
  /** The names of kubeconfig contexts that are members too. */
  readonly contexts?: readonly string[];
  /** Milliseconds since the epoch, for grace periods, waits and expiry. */
  readonly now?: number;
}

const ASSUMPTIONS: Diagnostic = {
  severity: "info",
  code: "compared-offline",
  message:
    "No cluster was read. This plan assumes that the clusters match the base, that new names are free there, and that every namespace to delete is empty.",
};

/**
 * What changes from `base` to `inputs`: the plan of `inputs` on a fleet that has converged on
 * `base`, without the copies that stay as they are. The copies on a member that was dropped have
 * the reason `unmanaged`. Pure, and its work grows with the change, not with the fleet's copies.
 */
export function planFromBase(
  base: InputsLike,
  inputs: InputsLike,
  options: BasePlanOptions = {},
): Report {
  const { contexts = [], now = 0, ...given } = options;
  const named = contexts.map(namedMember);
  const after = withMembers(inputs, named);
  const before = sharingUnchanged(withMembers(base, named), after);
  requireChosenMembers([...before.members, ...after.members], given);

  const { settings, diagnostics } = resolveSettings(after, given);
  const baseSettings = resolveSettings(before, given).settings;
  const basePlacer = new Placer(before, configure(baseSettings));
  const config = same(settings, baseSettings) ? basePlacer.config : configure(settings);
  const placer = new Placer(after, config, basePlacer);
  const fleet = new ConvergedFleet(basePlacer, before.namespaces);
  const comparison = new Comparison(fleet, placer, after.namespaces);

  const affected = [...comparison.affectedNamespaces()];
  const entries = new Planner(comparison, !hasEmptySource(after), now).plan(affected);
  const advice = affected.filter(config.actsOnNamespace).flatMap((name) => {
    const placement = comparison.placementOf(name);
    return placement ? placementAdvice(placement, config) : [];
  });
  return reportOf(
    [...entries, ...unmanaged(comparison)],
    [
      ...after.diagnostics,
      ...diagnostics,
      ...inputDiagnostics({ placer }, after),
      ...advice,
      ASSUMPTIONS,
    ],
  );
}

/** What an invalid object freezes depends on the clusters, so it is refused as it is in a file. */
function withMembers(given: InputsLike, named: readonly Member[]): Inputs {
  const inputs = inputsOf(given);
  if (inputs.invalid.length > 0)
    throw new InputError(inputs.invalid.flatMap(({ errors }) => errors));
  return { ...inputs, members: allMembers(inputs, named) };
}

function* unmanaged({ base, dropped, placer: { config } }: Comparison): Iterable<Entry> {
  const reason = "unmanaged";
  const outcome = {
    action: "none",
    reason,
    status: "kept",
    message: messageOf({ reason }),
  } as const;
  const nothingWanted = { policies: [], changes: [], labels: {}, annotations: {} };
  for (const member of dropped.filter(({ name }) => config.actsOnCluster(name))) {
    for (const namespace of base.namespaces.keys()) {
      if (!config.actsOnNamespace(namespace) || !base.holds(namespace, member)) continue;
      const placedBy = base.placementOf(namespace)?.termsOn(member)?.policies;
      yield { cluster: member.name, namespace, ...outcome, ...nothingWanted, placedBy };
    }
  }
}
