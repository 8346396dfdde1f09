/** A release that finds nothing succeeds, so these tell where it may have missed its aim. */

import type { Diagnostic } from "../diagnostics.ts";
import { OWNER_LABEL, STATE_ANNOTATION } from "../kubernetes/keys.ts";
import type { Observed } from "../observed.ts";
import { listOf } from "../words.ts";
import type { FleetState } from "./fleet-state.ts";
import type { Entry } from "../report.ts";

export function releaseAllAdvice(
  { members, placer }: FleetState,
  entries: readonly Entry[],
): Diagnostic[] {
  const { owner, actsOnCluster } = placer.config;
  const released = new Set(entries.map(({ cluster }) => cluster));
  return [...members.values()].flatMap((cluster) => {
    const items = [...cluster.names()].flatMap((name) => cluster.observed(name) ?? []);
    return actsOnCluster(cluster.name)
      ? adviceOn(cluster.name, items, released.has(cluster.name) ? undefined : owner)
      : [];
  });
}

/** `idleOwner` is ours, where nothing of it was found. */
function adviceOn(
  cluster: string,
  items: readonly Observed[],
  idleOwner: string | undefined,
): Diagnostic[] {
  const messages: string[] = [];
  const owners = [...new Set(items.flatMap(({ labels }) => labels[OWNER_LABEL] ?? []))].sort();
  if (idleOwner && owners.length > 0 && !owners.includes(idleOwner)) {
    messages.push(
      `Nothing on ${cluster} belongs to ${idleOwner}. The owners there are ${listOf(owners)}.`,
    );
  }
  const ownerless = items
    .filter(({ labels, annotations }) => !labels[OWNER_LABEL] && annotations[STATE_ANNOTATION])
    .map(({ name }) => name);
  if (ownerless.length > 0) {
    messages.push(
      `On ${cluster}, the marks of ${listOf(ownerless)} name no owner. Release them by name.`,
    );
  }
  return messages.map((message) => ({
    severity: "warning",
    code: "not-released",
    cluster,
    message,
  }));
}

export function handOverAdvice(entries: readonly Entry[]): Diagnostic[] {
  const missing = new Set(entries.map(({ namespace }) => namespace));
  for (const { namespace, reason } of entries) if (reason !== "gone") missing.delete(namespace);
  return [...missing].map((namespace) => ({
    severity: "error",
    code: "not-released",
    namespace,
    message: `No member has a namespace ${namespace} to hand over. Check the name.`,
  }));
}
