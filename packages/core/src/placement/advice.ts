/** Tells the user of namespaces that go nowhere. */

import { at, describeOrigin, type Diagnostic } from "../diagnostics.ts";
import type { Config } from "../settings.ts";
import type { Placement } from "./placement.ts";
import { skipLabel } from "./placer.ts";
import { listOf } from "../words.ts";

/** Why a namespace goes where it goes, and how to change that. */
export function describePlacement(placement: Placement, config: Config): string {
  const { namespace, claims } = placement;
  switch (placement.reason) {
    case "claimed":
      return `It is claimed by ${listOf([...new Set(claims.map(({ source }) => describeOrigin(source.policy.origin)))])}.`;
    case "auto-propagated":
      return "No policy claims it, so auto-propagation sends it to every cluster.";
    case "reserved":
      return `It is reserved by ${config.reservation(namespace.name)}, so it goes nowhere. To place it, list it in a matching policy's allowReserved.`;
    case "unclaimed":
      return "No policy claims it, so it goes nowhere. Write a NamespacePolicy that matches it, or turn on auto-propagation.";
    case "skipped":
      return `Its label ${skipLabel(namespace)} holds it back from auto-propagation. Remove the label, or write a NamespacePolicy that matches it.`;
    case "withheld":
      return "Another tool's object that cannot be read as it is may have been meant to place it, so it is not auto-propagated. Correct that object, or write a NamespacePolicy that matches it.";
    case "previously-claimed":
      if (namespace.formerPolicy) {
        return `Its annotation says that ${namespace.formerPolicy} placed it, and no policy claims it here, so it is not auto-propagated. Add that policy to the inputs, or write one that matches it.`;
      }
      return "A policy once placed it and none claims it now, so it is not auto-propagated. Restore that policy, or write one with `clusters: {}`.";
  }
}

export function placementAdvice(placement: Placement, config: Config): Diagnostic[] {
  const { namespace, reason, claims, waitingFor } = placement;
  const advise = (
    severity: Diagnostic["severity"],
    code: string,
    message: string,
  ): Diagnostic[] => [
    { severity, code, message, ...at(namespace.origin), namespace: namespace.name },
  ];
  if (claims.length === 0) {
    const intended = reason === "reserved" || reason === "skipped";
    return advise(intended ? "info" : "warning", reason, describePlacement(placement, config));
  }
  if (waitingFor) {
    const message = `No cluster is picked for it until ${waitingFor} has been read. Restore access to that cluster, or exclude it in the policy.`;
    return advise("error", "pick-pending", message);
  }
  if (reason === "claimed" && claims.every((claim) => claim.clusters().length === 0)) {
    const message = `${describePlacement(placement, config)} No cluster is eligible, so it goes nowhere; \`explain ${namespace.name}\` shows why.`;
    return advise("warning", "no-cluster", message);
  }
  const { formerPolicy } = namespace;
  const changed =
    formerPolicy && !placement.policies.includes(formerPolicy)
      ? advise(
          "warning",
          "claim-changed",
          `${describePlacement(placement, config)} Its annotation says that ${formerPolicy} placed it, so its clusters may change. To keep them, give that policy the higher priority.`,
        )
      : [];
  const short = claims.flatMap(({ source: { policy }, selection }) => {
    // With a minimum, as Karmada has, `count` is only the most that may be picked.
    if (!policy.pick || selection.size >= (policy.pick.minCount ?? policy.pick.count)) return [];
    const message = `${describeOrigin(policy.origin)} picks ${policy.pick.count} clusters, but only ${selection.size} are eligible. Add clusters, or lower the count.`;
    return advise("warning", "pick-short", message);
  });
  return [...changed, ...short];
}
