/** What a change of the inputs can touch, so that an engine looks at nothing else. */

import type { CompiledBaseline } from "../baselines/desired.ts";
import { memoizePair } from "../memoize.ts";
import type { DeclaredNamespace, Policy } from "../model.ts";
import type { Claim } from "./claim.ts";
import type { Roster } from "./cluster-selector.ts";
import type { CompiledOverlay } from "./overlays.ts";
import type { Placement } from "./placement.ts";
import type { Placer } from "./placer.ts";
import { TargetIndex, type Targeting } from "./target-index.ts";

/** Tells the namespaces that must be placed again under the new rules. */
export function affectedBy(
  before: Placer,
  after: Placer,
): (namespace: DeclaredNamespace) => boolean {
  if (before.roster !== after.roster || before.config !== after.config) return () => true;
  const compiled = (placer: Placer): Set<Targeting> =>
    new Set([
      ...placer.policies,
      ...placer.overlays,
      ...placer.baselines,
      ...placer.freezes.targets,
    ]);
  const index = new TargetIndex(inOneOnly(compiled(before), compiled(after)));
  return (namespace) => index.matching(namespace).length > 0;
}

/**
 * The clusters on which two placements of one namespace may differ, and perhaps a few more.
 * Members that themselves changed are left to the caller.
 */
export function touchedClusters(
  before: Placement | undefined,
  after: Placement | undefined,
): Set<string> {
  const touched = new Set<string>();
  const touch = (clusters: Iterable<string>): void => {
    for (const cluster of clusters) touched.add(cluster);
  };
  const edited = before?.namespace !== after?.namespace;
  // Another claim's copy records a pick even on a cluster that the pick does not take.
  const shared = !edited && [before, after].some((placement) => placement?.claims[1]);
  const reach = (claim: Claim): Roster => (shared ? claim.selected : claim.selection);
  const unpaired = new Set(before?.claims);
  for (const claim of after?.claims ?? []) {
    const old = edited ? undefined : [...unpaired].find((other) => sameTerms(claim, other));
    if (!old) {
      touch(reach(claim).keys());
    } else if (!claim.selectsLike(old)) {
      touch(difference(old.selection, claim.selection));
      if (shared) touch(difference(old.selected, claim.selected));
    }
    if (old) unpaired.delete(old);
  }
  for (const old of unpaired) touch(reach(old).keys());
  if (!before || !after || edited) return touched;

  for (const { rules } of changedOverlays(before.overlays, after.overlays)) {
    for (const { selector } of rules) touch(selector.select(after.namespace).keys());
  }
  for (const { selector } of changedBaselines(before.baselines, after.baselines)) {
    touch(selector.select(after.namespace).keys());
  }
  return touched;
}

function sameTerms({ source: a }: Claim, { source: b }: Claim): boolean {
  const terms = ({ name, lifeCycle, tolerations, pausedOn, pick, clusters }: Policy): string =>
    JSON.stringify([name, lifeCycle, tolerations, pausedOn, pick, clusters.length]);
  return a.policy === b.policy || terms(a.policy) === terms(b.policy);
}

/** Compares two lists by what each item was compiled from. */
function changedIn<Compiled>(
  sourceOf: (item: Compiled) => object,
): (before: readonly Compiled[], after: readonly Compiled[]) => readonly Compiled[] {
  return memoizePair((before: readonly Compiled[], after: readonly Compiled[]) => {
    const changed = new Set(inOneOnly(new Set(before.map(sourceOf)), new Set(after.map(sourceOf))));
    return [...before, ...after].filter((item) => changed.has(sourceOf(item)));
  });
}

const changedOverlays = changedIn(({ overlay }: CompiledOverlay) => overlay);
const changedBaselines = changedIn(({ baseline }: CompiledBaseline) => baseline);

/** Remembered, because all the namespaces of one policy ask about the same two selections. */
const difference = memoizePair((before: Roster, after: Roster) => inOneOnly(before, after));

interface Keyed<Key> {
  keys(): Iterable<Key>;
  has(key: Key): boolean;
}

function inOneOnly<Key>(a: Keyed<Key>, b: Keyed<Key>): Key[] {
  return [
    ...[...a.keys()].filter((key) => !b.has(key)),
    ...[...b.keys()].filter((key) => !a.has(key)),
  ];
}
