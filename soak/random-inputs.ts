import type { Dice } from "./dice.ts";
import {
  CLUSTERS,
  type Baseline,
  type Input,
  type Labels,
  type LifeCycle,
  type Member,
  type Namespace,
  type Overlay,
  type OwnerSettings,
  type Policy,
  type Stage,
  type Target,
} from "./history.ts";
import { labelOf } from "./oracle/desired.ts";
import { SAMPLES, SOURCE_SECRET, type Sample } from "./samples.ts";

/** More than the deletion budget, and one of them reserved. */
const NAMESPACES: readonly string[] = ["a1", "b1", "a2", "kube-x", "b2", "a3", "b3", "a4", "b4"];
export const POLICIES: readonly string[] = ["p1", "p2", "p3"];
export const OVERLAYS: readonly string[] = ["o1", "o2"];
export const BASELINES: readonly string[] = ["base1", "base2"];
/** Also the name of its `OwnerSettings`. */
export const OWNER = "soak";

/** Other tools' marks that hold a deletion, and two like them that do not. */
export const KEEP_MARKS: readonly Pick<Namespace, "labels" | "annotations">[] = [
  { labels: { "kustomize.toolkit.fluxcd.io/prune": "Disabled" } },
  { labels: { "resourcetemplate.karmada.io/deletion-protected": "Always" } },
  { annotations: { "argocd.argoproj.io/sync-options": "Validate=false, Delete=confirm" } },
  { annotations: { "helm.sh/resource-policy": "keep" } },
  { labels: { "kustomize.toolkit.fluxcd.io/prune": "enabled" } },
  { annotations: { "argocd.argoproj.io/sync-options": "PruneLast=true" } },
];

/** The share of histories that use each feature. One with few of them goes deeper into those. */
const SHARES = {
  keepMarks: 0.2,
  restores: 0.25,
  routes: 0.2,
  source: 0.2,
  invalid: 0.2,
  objects: 0.35,
  stages: 0.3,
  expiry: 0.2,
} as const;

export type Feature = keyof typeof SHARES;

/** Inputs from a world so small that they keep running into one another. */
export class RandomInputs {
  readonly namespaces: readonly string[];
  readonly clusters: readonly string[];
  readonly features: ReadonlySet<Feature>;
  /** The objects that this history's baselines choose from. */
  readonly samples: readonly Sample[];
  readonly #dice: Dice;
  /** How often a pick is used, and how often any other optional field. */
  readonly #picks: number;
  readonly #extras: number;

  constructor(dice: Dice, without: readonly Feature[]) {
    this.#dice = dice;
    this.namespaces = NAMESPACES.slice(0, dice.oneOf([1, 2, 2, 3, 4, 5, 9]));
    this.clusters = CLUSTERS.slice(0, dice.between(2, 4));
    this.#picks = dice.oneOf([0, 0.3, 0.8]);
    this.#extras = dice.oneOf([0.03, 0.1, 0.25]);
    const features = (Object.keys(SHARES) as Feature[]).filter((it) => dice.chance(SHARES[it]));
    this.features = new Set(features.filter((feature) => !without.includes(feature)));
    const samples = dice.someOf(Object.keys(SAMPLES) as Sample[], dice.oneOf([0.2, 0.5]));
    this.samples = [...new Set<Sample>([...samples, "quota-5", "view-both", "config-ab"])];
  }

  /** The names of all inputs but the members and namespaces. */
  get rules(): string[] {
    return [
      ...POLICIES,
      ...OVERLAYS,
      ...(this.features.has("objects") ? [...BASELINES, SOURCE_SECRET.name] : []),
      ...(this.features.has("stages") ? [OWNER] : []),
    ];
  }

  named(name: string): Input {
    if (CLUSTERS.includes(name)) return this.#member(name);
    if (POLICIES.includes(name)) return this.#policy(name);
    if (BASELINES.includes(name)) return this.#baseline(name);
    if (name === OWNER) return this.#ownerSettings();
    if (name === SOURCE_SECRET.name) {
      return { kind: "Secret", name, revision: this.#dice.between(3, 5) };
    }
    return OVERLAYS.includes(name) ? this.#overlay(name) : this.#namespace(name);
  }

  invalid(name: string): Input {
    const input = this.named(name);
    const isInSelection = "namespaces" in input && this.#dice.chance(0.2);
    return { ...input, invalid: isInSelection ? "namespaces" : "field" };
  }

  lifeCycle(): LifeCycle {
    const dice = this.#dice;
    return {
      ...dice.maybe(this.#extras / 2, { creation: "Never" }),
      ...dice.maybe(0.6, { adoption: dice.oneOf(["IfCompatible", "Always"]) }),
      ...dice.maybe(0.85, { deletion: dice.oneOf(["IfEmpty", "Always", "Always"]) }),
      gracePeriod: dice.oneOf(["0s", "0s", "5s", "60s"]),
      ...dice.maybe(this.#extras / 2, { paused: true }),
    };
  }

  #team(): Labels {
    return { team: this.#dice.oneOf(["x", "y"]) };
  }

  #namespace(name: string): Namespace {
    const dice = this.#dice;
    const keepMark = this.#maybe("keepMarks", 0.3, dice.oneOf(KEEP_MARKS));
    const labels = {
      ...keepMark?.labels,
      ...dice.maybe(0.8, this.#team()),
      ...dice.maybe(0.4, { tier: dice.oneOf(["1", "2"]) }),
      ...dice.maybe(this.#extras / 2, { "namespread.dev/skip-auto-propagation": "true" }),
    };
    const note = dice.maybe(0.2, { note: dice.oneOf(["old", "new"]) });
    const annotations = { ...keepMark?.annotations, ...note };
    // All but the last pass before the fleet has settled.
    const expiresIn = dice.oneOf([-5, 2, 10, 10, 30, 90, 86_400]);
    return {
      kind: "Namespace",
      name,
      labels,
      ...(Object.keys(annotations).length > 0 && { annotations }),
      ...this.#maybe("expiry", 0.6, { expiresIn }),
    };
  }

  #member(name: string): Member {
    const dice = this.#dice;
    return {
      kind: "MemberCluster",
      name,
      labels: { ...this.#team(), ...dice.maybe(0.85, { zone: dice.oneOf(["east", "west"]) }) },
      ...dice.maybe(this.#extras, { context: `${name}-rotated` }),
      ...this.#maybe("routes", 0.15, { pinnedTo: dice.oneOf([name, name, ...this.clusters]) }),
      ...dice.maybe(this.#extras, { taints: [{ key: "full", effect: "NoSchedule" }] }),
      ...dice.maybe(this.#extras / 2, { paused: true }),
    };
  }

  #policy(name: string): Policy {
    const dice = this.#dice;
    const pick = { count: dice.oneOf([1, 1, 2]), ...dice.maybe(0.4, { spreadBy: "zone" }) };
    return {
      kind: "NamespacePolicy",
      name,
      ...this.#targets(),
      ...this.lifeCycle(),
      ...dice.maybe(this.#picks, { pick }),
      ...dice.maybe(this.#extras, { tolerations: [{ key: "full", operator: "Exists" }] }),
      ...dice.maybe(this.#extras, { allowReserved: ["kube-x"] }),
    };
  }

  #overlay(name: string): Overlay {
    const dice = this.#dice;
    return {
      kind: "NamespaceOverlay",
      name,
      ...this.#targets(),
      labels: { tier: dice.oneOf(["3", null, "$(cluster.labels.zone)"]) },
      ...dice.maybe(0.3, { annotations: { note: "$(namespace.name) on $(cluster.name)" } }),
    };
  }

  #baseline(name: string): Baseline {
    const dice = this.#dice;
    const shuffled = dice.shuffled(dice.someOf(this.samples, 0.6));
    const oneOfEach = new Map(shuffled.map((sample) => [labelOf(SAMPLES[sample]), sample]));
    return {
      kind: "NamespaceBaseline",
      name,
      ...(dice.chance(0.5) ? this.#targets() : { namespaces: {}, clusters: {} }),
      objects: [...oneOfEach.values()],
      ...dice.maybe(0.25, { includes: true }),
    };
  }

  #ownerSettings(): OwnerSettings {
    const dice = this.#dice;
    const stages = dice
      .shuffled(this.clusters)
      .slice(0, dice.between(1, 2))
      .map((cluster, index): Stage => ({
        name: `stage-${index + 1}`,
        clusters: dice.chance(0.8)
          ? { names: [cluster] }
          : { selector: { matchLabels: this.#team() } },
        ...dice.maybe(0.85, { wait: dice.oneOf(["5s", "20s", "60s"]) }),
        ...dice.maybe(this.#extras / 2, { paused: true }),
      }));
    return { kind: "OwnerSettings", name: OWNER, stages };
  }

  #maybe<const Fields extends object>(feature: Feature, probability: number, fields: Fields) {
    return this.features.has(feature) ? this.#dice.maybe(probability, fields) : undefined;
  }

  #targets(): { namespaces: Target; clusters: Target; priority?: number } {
    const dice = this.#dice;
    const target = (names: readonly string[], all: readonly string[]): Target => ({
      ...dice.maybe(0.35, { names }),
      ...dice.maybe(this.#extras, { exclude: [dice.oneOf(all)] }),
      ...dice.maybe(this.#extras, { selector: { matchLabels: this.#team() } }),
    });
    return {
      namespaces: target([dice.oneOf(["a*", "*1", "b1"])], this.namespaces),
      clusters: {
        ...target(dice.someOf(this.clusters, 0.5), this.clusters),
        ...dice.maybe(this.#extras, { sameLabels: ["team"] }),
      },
      ...dice.maybe(0.25, { priority: 1 }),
    };
  }
}
