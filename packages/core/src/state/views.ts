/** Reads a fleet's state into entries and diagnostics. Nothing here changes it. */

import type { Diagnostic } from "../diagnostics.ts";
import { nextStep } from "../lifecycle/next-step.ts";
import type { Reason } from "../lifecycle/reasons.ts";
import { unusableAdvice } from "../members.ts";
import type { Inputs } from "../model.ts";
import { placementAdvice } from "../placement/advice.ts";
import { policyAdvice, scopeAdvice, unknownNamespaceAdvice } from "../placement/likely-mistakes.ts";
import { entryOf, withWarnings, type Entry } from "../report.ts";
import type { ClusterRecords } from "./cluster-records.ts";
import type { FleetState } from "./fleet-state.ts";

export function entryFor(
  state: FleetState,
  cluster: ClusterRecords,
  name: string,
): Entry | undefined {
  const record = cluster.get(name);
  if (!record?.status?.isInScope) return undefined;
  const situation = state.situationOf(cluster, name);
  const step = nextStep(situation);
  if (!step) return undefined;
  const dryRuns = [record, ...(record.objects ?? [])].flatMap(({ notes }) => notes.dryRun ?? []);
  return withWarnings(entryOf(situation, step), dryRuns);
}

/** Every copy that the run acts on, or just some of those that are kept or in trouble. */
export function* entriesOf(
  state: FleetState,
  isChosen?: (reason: Reason) => boolean,
): Iterable<Entry> {
  for (const cluster of state.members.values()) {
    for (const name of isChosen ? cluster.troubled : cluster.names()) {
      if (isChosen && !isChosen(cluster.get(name)?.status?.reason as Reason)) continue;
      const entry = entryFor(state, cluster, name);
      if (entry) yield entry;
    }
  }
}

export function entriesOfNamespace(state: FleetState, name: string): Entry[] {
  return [...state.members.values()].flatMap((cluster) => entryFor(state, cluster, name) ?? []);
}

/** The members that could not be read, or are refused. */
export function memberDiagnostics({ members, placer }: FleetState): Diagnostic[] {
  return [...members.values()].flatMap(({ name, unusable }) =>
    unusable ? [unusableAdvice(name, unusable, placer.config.actsOnCluster(name))] : [],
  );
}

/** The namespaces that go nowhere, or not as far as they should. */
export function placementDiagnostics(state: FleetState, names: readonly string[]): Diagnostic[] {
  return names.flatMap((name) => {
    const placement =
      state.scope.includesNamespace(name, state) && state.desired.get(name)?.placement;
    return placement ? placementAdvice(placement, state.placer.config) : [];
  });
}

/** What is valid in the inputs, and most likely a mistake. */
export function inputDiagnostics(
  { placer }: Pick<FleetState, "placer">,
  inputs: Inputs,
): Diagnostic[] {
  const declared = new Set(inputs.namespaces.map(({ name }) => name));
  return [
    ...policyAdvice(placer),
    ...unknownNamespaceAdvice(placer, (name) => declared.has(name)),
    ...scopeAdvice(placer.config, inputs.namespaces),
  ];
}

/** All that a plan or an apply of these inputs has to say beside its entries. */
export function diagnosticsOf(state: FleetState, inputs: Inputs): Diagnostic[] {
  return [
    ...inputs.diagnostics,
    ...inputDiagnostics(state, inputs),
    ...memberDiagnostics(state),
    ...placementDiagnostics(
      state,
      inputs.namespaces.map(({ name }) => name),
    ),
  ];
}
