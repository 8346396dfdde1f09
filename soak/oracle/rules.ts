/** The inputs that are in force, what each selects, and what invalid ones freeze. */

import { isDeepStrictEqual } from "node:util";
import type {
  Baseline,
  Input,
  Labels,
  Member,
  Namespace,
  Overlay,
  Policy,
  Rule,
  Settings,
  SourceSecret,
  Stage,
  Target,
} from "../history.ts";

export interface Rules {
  readonly settings: Settings;
  /** With the last valid version of each invalid object, where this engine had one. */
  readonly inForce: readonly Input[];
  /** Each version of the objects that have a mistake, or that differ between the sources. */
  readonly invalid: readonly Input[];
  readonly namespaces: readonly Namespace[];
  readonly members: readonly Member[];
  readonly policies: readonly Policy[];
  readonly overlays: readonly Overlay[];
  readonly baselines: readonly Baseline[];
  readonly secret: SourceSecret | undefined;
  readonly stages: readonly Stage[];
}

/** A namespace as a selector sees it, declared or live. */
export interface Subject {
  readonly name: string;
  readonly labels?: Labels;
}

/** `given` holds the objects of all sources, and `earlier` what was in force until now. */
export function rulesOf(
  settings: Settings,
  given: readonly Input[],
  earlier: readonly Input[] = [],
): Rules {
  const invalid = given.filter((input) =>
    given.some((it) => it.name === input.name && (it.invalid || !isDeepStrictEqual(it, input))),
  );
  const inForce = [...new Set(given.map(({ name }) => name))]
    .sort()
    .flatMap((name) => named(named(invalid, name) ? earlier : given, name) ?? []);
  const ofOwner = named(inForce, ownerOf(settings));
  return {
    settings,
    inForce,
    invalid,
    namespaces: inForce.filter((input) => input.kind === "Namespace"),
    members: inForce.filter((input) => input.kind === "MemberCluster"),
    policies: inForce.filter((input) => input.kind === "NamespacePolicy"),
    overlays: inForce.filter((input) => input.kind === "NamespaceOverlay"),
    baselines: inForce.filter((input) => input.kind === "NamespaceBaseline"),
    secret: inForce.find((input) => input.kind === "Secret"),
    stages: ofOwner?.kind === "OwnerSettings" ? ofOwner.stages : [],
  };
}

/** Whether an invalid object freezes a copy. One that is not declared goes by its own labels. */
export function isFrozen(rules: Rules, copy: Subject, member?: string): boolean {
  const subject = named(rules.namespaces, copy.name) ?? copy;
  return rules.invalid.some((input) => {
    if (input.kind === "MemberCluster") return input.name === member;
    if (input.kind === "OwnerSettings") return input.name === ownerOf(rules.settings);
    if (!("namespaces" in input)) return input.kind === "Namespace" && input.name === copy.name;
    return input.invalid === "namespaces" || matches(input.namespaces, subject);
  });
}

/**
 * Whether an invalid object could affect a namespace in any way: also by its last valid version,
 * by the labels of a copy, or as one of the `recorded` policies.
 */
export function mayBeFrozen(rules: Rules, name: string, recorded: readonly string[]): boolean {
  const declared = named(rules.namespaces, name);
  const reaches = (input: Input | undefined): boolean => {
    if (!input || !("namespaces" in input)) return false;
    const { selector: _, ...byName } = input.namespaces;
    return declared ? matches(input.namespaces, declared) : matches(byName, { name });
  };
  const isAffectedBy = (input: Input): boolean =>
    input.kind === "OwnerSettings" ||
    (input.kind === "Secret" && rules.baselines.some((it) => it.includes && reaches(it))) ||
    recorded.includes(input.name) ||
    [input, named(rules.inForce, input.name)].some(reaches);
  return isFrozen(rules, { name }) || rules.invalid.some(isAffectedBy);
}

export function selects({ clusters }: Rule, member: Member, { labels }: Subject): boolean {
  const agrees = (key: string): boolean =>
    labels?.[key] !== undefined && labels[key] === member.labels?.[key];
  return matches(clusters, member) && (clusters.sameLabels ?? []).every(agrees);
}

export const covers = (rule: Rule, member: Member, namespace: Subject): boolean =>
  matches(rule.namespaces, namespace) && selects(rule, member, namespace);

export function matches({ names, exclude, selector }: Target, subject: Subject): boolean {
  const fits = (glob: string): boolean => {
    const [start = "", end] = glob.split("*");
    if (end === undefined) return subject.name === glob;
    return subject.name.startsWith(start) && subject.name.endsWith(end);
  };
  const labels = Object.entries(selector?.matchLabels ?? {});
  return (
    (names?.some(fits) ?? true) &&
    !exclude?.some(fits) &&
    labels.every(([key, value]) => subject.labels?.[key] === value)
  );
}

export const ownerOf = ({ owner = "default" }: Settings): string => owner;

export const isReserved = (name: string): boolean => name.startsWith("kube-");

export function named<Item extends { readonly name: string }>(
  items: readonly Item[],
  name: string,
) {
  return items.find((item) => item.name === name);
}

export function millisecondsOf(duration: string): number {
  return Number.parseInt(duration) * (duration.endsWith("m") ? 60_000 : 1000);
}
