/** Which objects the baselines want in one copy. */

import { describeOrigin } from "../diagnostics.ts";
import { memoize } from "../memoize.ts";
import type {
  Baseline,
  Blocked,
  DeclaredNamespace,
  DeclaredObject,
  Include,
  Member,
  ObjectKind,
  Target,
} from "../model.ts";
import { ClusterSelector, type Roster } from "../placement/cluster-selector.ts";
import { anyGlob, isLiteral } from "../placement/glob.ts";
import type { Targeting } from "../placement/target-index.ts";
import { compileTarget, type Mismatch } from "../placement/target.ts";
import { compareText, sortedEntries } from "../string-map.ts";
import { byKindAndName, desiredFrom, idOf, type DesiredObject } from "./desired-object.ts";
import { OBJECT_KINDS } from "./kinds.ts";
import { ObjectTemplate, type Subjects } from "./object-template.ts";
import type { IncludedObject } from "./read.ts";

/** At equal priority the later of these wins, so that a tenant cannot override the platform. */
const SOURCES = ["own", "fromNamespace", "listed"] as const;

/** A baseline's offer for one kind and name. Only the winner is resolved, so only it can block. */
interface Candidate {
  readonly kind: ObjectKind;
  readonly name: string | Blocked;
  readonly baseline: Baseline;
  readonly source: (typeof SOURCES)[number];
  readonly resolve: () => DesiredObject | Blocked;
}

export class CompiledBaseline implements Targeting {
  readonly baseline: Baseline;
  readonly namespaces: Target;
  readonly namespaceMismatch: Mismatch;
  readonly selector: ClusterSelector;

  constructor(baseline: Baseline, roster: Roster) {
    this.baseline = baseline;
    this.namespaces = baseline.namespaces;
    this.namespaceMismatch = compileTarget(baseline.namespaces);
    this.selector = new ClusterSelector(baseline.clusters, roster);
  }
}

/** What a baseline offers. Remembered apart from the members, which change more often. */
const offersOf = memoize((baseline: Baseline) => {
  const toDesired = memoize((object: DeclaredObject) => desiredFrom(object, baseline.name));
  const templates = baseline.objects.map((object) => new ObjectTemplate(object, baseline.name));
  const ownIncludes = baseline.include.filter((it) => it.fromNamespace === undefined);
  const shared = baseline.include
    .filter((it) => it.fromNamespace !== undefined)
    .flatMap((include) => included(baseline, include, include.sources ?? [], toDesired));
  return {
    sameForAllCopies: ownIncludes.length === 0 && templates.every((it) => it.isConstant),
    candidates: (subjects: Subjects, own: readonly DeclaredObject[]): Candidate[] => [
      ...ownIncludes.flatMap((include) => included(baseline, include, own, toDesired)),
      ...shared,
      ...templates.map((template): Candidate => ({
        kind: template.kind,
        name: template.name(subjects),
        baseline,
        source: "listed",
        resolve: () => template.fill(subjects),
      })),
    ],
  };
});

/** For each list of matching baselines, the results that no namespace or cluster changes. */
const sharedResults = memoize(
  (_matching: readonly CompiledBaseline[]) => new Map<string, readonly DesiredObject[] | Blocked>(),
);

/**
 * The objects that one copy should hold, in the order of `OBJECT_KINDS` and then by name.
 * Undefined where none of the baselines that match the namespace selects the cluster.
 */
export function desiredObjects(
  matching: readonly CompiledBaseline[],
  namespace: DeclaredNamespace,
  member: Member,
): readonly DesiredObject[] | Blocked | undefined {
  const selected = matching.filter((it) => it.selector.mismatch(member, namespace) === undefined);
  if (selected.length === 0) return undefined;
  const key = selected.map(({ baseline }) => baseline.name).join();
  const known = sharedResults(matching).get(key);
  if (known) return known;

  const offers = selected.map(({ baseline }) => offersOf(baseline));
  const subjects = { namespace, cluster: member };
  const result = resolve(offers.flatMap((it) => it.candidates(subjects, namespace.objects ?? [])));
  if (offers.every((it) => it.sameForAllCopies)) sharedResults(matching).set(key, result);
  return result;
}

function resolve(candidates: readonly Candidate[]): readonly DesiredObject[] | Blocked {
  const winners = new Map<string, Candidate>();
  for (const candidate of candidates.toSorted(byPrecedence)) {
    const { kind, name } = candidate;
    if (typeof name !== "string") return name;
    winners.set(idOf({ kind, name }), candidate);
  }
  const objects: DesiredObject[] = [];
  for (const winner of winners.values()) {
    const object = winner.resolve();
    if ("blocked" in object) return object;
    objects.push(object);
  }
  return objects.sort(byKindAndName);
}

function byPrecedence(a: Candidate, b: Candidate): number {
  return (
    a.baseline.priority - b.baseline.priority ||
    SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source) ||
    compareText(a.baseline.name, b.baseline.name)
  );
}

const requiredNames = memoize(({ names = [], exclude = [] }: Target) => {
  const excluded = anyGlob(exclude);
  return names.filter((name) => isLiteral(name) && !excluded(name));
});

function included(
  baseline: Baseline,
  { kind, objects: target, fromNamespace }: Include,
  available: readonly IncludedObject[],
  toDesired: (object: DeclaredObject) => DesiredObject,
): Candidate[] {
  const common = { kind, baseline, source: fromNamespace ? "fromNamespace" : "own" } as const;
  const mismatch = compileTarget(target);
  const ofKind = available.filter((object) => object.kind === kind);
  const found = ofKind
    .filter(({ name, labels, sourceLabels }) => !mismatch({ name, labels: sourceLabels ?? labels }))
    .map((object) => ({ ...common, name: object.name, resolve: () => toDesired(object) }));
  const place = fromNamespace ? `the namespace ${fromNamespace}` : "this namespace";
  const missing = requiredNames(target)
    .filter((name) => !ofKind.some((object) => object.name === name))
    .map((name) => ({
      ...common,
      name,
      resolve: () => ({
        blocked: `${describeOrigin(baseline.origin)} includes ${kind}/${name} from ${place}, but the inputs hold no such object that may be copied.`,
      }),
    }));
  return [...found, ...missing];
}

const canonicalText = memoize(({ kind, name, labels, annotations, body }: DesiredObject) =>
  JSON.stringify([kind, name, sortedEntries(labels), sortedEntries(annotations), body()]),
);

/**
 * The text whose change is a change for a rollout. Secrets are no part of it. Bindings are, since
 * new access is rolled out; `decideObjects` takes access away even while a change is held.
 */
export const digestInput: (objects: readonly DesiredObject[]) => string = memoize((objects) =>
  objects
    .filter(({ kind }) => !OBJECT_KINDS[kind].confidential)
    .map(canonicalText)
    .join("\n"),
);
