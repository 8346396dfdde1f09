/** Points out what is valid, but most likely not what the user meant. */

import { at, type Diagnostic } from "../diagnostics.ts";
import { NO_MEMBERS } from "../members.ts";
import type { ClusterTarget, DeclaredNamespace, Origin, PickRule } from "../model.ts";
import type { Config } from "../settings.ts";
import type { ClusterSelector, Roster } from "./cluster-selector.ts";
import { anyGlob, isLiteral } from "./glob.ts";
import { places, type Placer } from "./placer.ts";
import { listOf } from "../words.ts";

type Mistake = readonly [code: string, message: string];

export function policyAdvice(placer: Placer): Diagnostic[] {
  const { policies, overlays, baselines, roster } = placer;
  if (roster.size === 0) return [{ severity: "warning", ...NO_MEMBERS }];
  const members = listOf([...roster.keys()]);
  const unknown = (
    selectors: readonly ClusterSelector[],
    code: string,
    remedy = "Correct the name, or declare the cluster",
  ): Mistake[] => {
    const names = selectors.flatMap((selector) => selector.unknownNames);
    if (names.length === 0) return [];
    return [[code, `No member matches ${listOf(names)}. ${remedy}; the members are ${members}.`]];
  };
  // One object may have become several policies.
  const advice = new Map<string, Diagnostic>();
  const report = (name: string, origin: Origin, mistakes: readonly Mistake[]): void => {
    for (const [code, message] of mistakes) {
      advice.set(`${code} ${origin.kind} ${name} ${message}`, {
        severity: "warning",
        code,
        message,
        ...at(origin),
      });
    }
  };
  for (const { policy, alternatives } of policies) {
    if (!places(policy)) continue;
    report(policy.name, policy.origin, unknown(alternatives, "unknown-cluster", policy.remedy));
    if (policy.origin.kind !== "NamespacePolicy") continue;
    report(policy.name, policy.origin, [
      ...policy.clusters.flatMap((target) => wideningMistakes(target, roster)),
      ...spreadMistakes(policy.pick, roster),
    ]);
  }
  for (const { overlay, rules } of overlays) {
    if (overlay.origin.kind !== "NamespaceOverlay") continue;
    report(
      overlay.name,
      overlay.origin,
      unknown(
        rules.map(({ selector }) => selector),
        "no-effect",
      ),
    );
  }
  for (const { baseline, selector } of baselines) {
    report(baseline.name, baseline.origin, unknown([selector], "no-effect"));
  }
  return [...advice.values(), ...emptyStages(placer)];
}

function emptyStages({ config, stages }: Placer): Diagnostic[] {
  return config.stages
    .filter((_, index) => stages.membersOf(index).length === 0)
    .map(({ name }) => ({
      severity: "warning",
      code: "empty-stage",
      message: `The rollout stage ${name} selects no member, so no change waits for it. Check its clusters.`,
    }));
}

/** A policy that lists an exact name which no namespace has. */
export function unknownNamespaceAdvice(
  { policies }: Placer,
  isDeclared: (name: string) => boolean,
): Diagnostic[] {
  return policies.flatMap(({ policy: { namespaces, origin } }) => {
    if (origin.kind !== "NamespacePolicy") return [];
    const unknown = (namespaces.names ?? []).filter((name) => isLiteral(name) && !isDeclared(name));
    if (unknown.length === 0) return [];
    const message = `It names ${listOf(unknown)}, which no Namespace declares. Correct the name, or declare the namespace.`;
    return [{ severity: "warning", code: "unknown-namespace", message, ...at(origin) }];
  });
}

/** No error, since such a glob may be there to prune what is no longer declared. */
export function scopeAdvice(
  { namespaceGlobs }: Config,
  namespaces: readonly DeclaredNamespace[],
): Diagnostic[] {
  const names = namespaces.map(({ name }) => name);
  return namespaceGlobs
    .filter((glob) => !names.some(anyGlob([glob])))
    .map((glob) => ({
      severity: "warning",
      code: "no-effect",
      message: `The run is limited to ${glob}, which matches no declared namespace.`,
    }));
}

function wideningMistakes({ exclude = [], sameLabels }: ClusterTarget, roster: Roster): Mistake[] {
  const idle = exclude.filter((name) => isLiteral(name) && !roster.has(name));
  const mistakes: Mistake[] = [];
  if (idle.length > 0)
    mistakes.push([
      "no-effect",
      `It excludes ${listOf(idle)}, which is no member. Check the name.`,
    ]);
  if (sameLabels?.length === 0)
    mistakes.push([
      "no-effect",
      "Its sameLabels is empty, and so keeps every cluster. List a label.",
    ]);
  return mistakes;
}

function spreadMistakes(pick: PickRule | undefined, roster: Roster): Mistake[] {
  if (!pick?.spreadBy || !("label" in pick.spreadBy)) return [];
  const { label } = pick.spreadBy;
  if ([...roster.values()].some(({ labels }) => Object.hasOwn(labels, label))) return [];
  return [["no-effect", `It spreads by the label ${label}, which no member has. Check the key.`]];
}
