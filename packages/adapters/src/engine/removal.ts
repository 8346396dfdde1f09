/** `Engine.remove`: until a namespace is gone, the engine decides on it as `Fleet.remove` would. */

import {
  carriedOut,
  entriesOfNamespace,
  memberDiagnostics,
  reportOf,
  type FleetState,
  type Operation,
} from "#core";
import { InputError, type Entry, type Report } from "namespread";
import { failingIfKept } from "../fleet/commands.ts";
import type { Reconciler } from "../reconcile/reconciler.ts";
import type { EventPublisher } from "./events.ts";
import { isGone } from "./status.ts";

export interface Removal {
  readonly operation: Operation;
  readonly reconciler: Reconciler;
  readonly events: EventPublisher;
  /** Resolves once the condition holds. */
  readonly until: (holds: () => boolean) => Promise<void>;
}

/** Resolves once each copy is being deleted, is kept, or is out of reach. */
export async function removeCopies(
  name: string,
  { operation, reconciler, events, until }: Removal,
): Promise<Report> {
  const { state } = reconciler;
  if (state.desired.get(name)?.declared) {
    const message = `The inputs still declare ${name}, so it would be created again. Take it out of its source first.`;
    throw new InputError([{ severity: "error", code: "still-declared", namespace: name, message }]);
  }
  const deleted = new Map<string, Entry>();
  const stopListening = events.on("written", (entry) => {
    if (entry.namespace === name && entry.action === "delete")
      deleted.set(entry.cluster, carriedOut(entry));
  });
  state.scope.removals.set(name, operation);
  state.decideEverywhere(name);
  reconciler.changed();
  const isPending = (cluster: string): boolean =>
    state.evidence.statusOf(name, cluster) === "pending";
  await until(() => state.isSettled && ![...state.members.keys()].some(isPending)).finally(
    stopListening,
  );
  const others = entriesOfNamespace(state, name).filter(({ cluster }) => !deleted.has(cluster));
  return failingIfKept(reportOf([...deleted.values(), ...others], memberDiagnostics(state)));
}

export function endFinishedRemovals(state: FleetState): void {
  const { removals } = state.scope;
  for (const name of removals.keys()) {
    if (isGone(state, name) && removals.delete(name)) state.decideEverywhere(name);
  }
}
