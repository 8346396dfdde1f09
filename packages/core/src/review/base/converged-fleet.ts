/** A fleet that has converged on some inputs. Each copy is worked out only when it is asked for. */

import { simulatedObjects } from "../../baselines/inventory.ts";
import { isSharedAccount } from "../../baselines/marks.ts";
import { converge } from "../../lifecycle/converge.ts";
import { ownership } from "../../lifecycle/marks.ts";
import type { ClusterFacts, Evidence, Situation } from "../../lifecycle/situation.ts";
import type { DeclaredNamespace, Member, StringMap } from "../../model.ts";
import type { MetadataPatch, Observed, ObservedObject } from "../../observed.ts";
import type { KnownCopies } from "../../placement/claim.ts";
import type { Placement, Wanted } from "../../placement/placement.ts";
import type { Placer } from "../../placement/placer.ts";

interface Copy {
  readonly observed?: Observed;
  readonly objects: readonly ObservedObject[];
}

const BARE = { uid: "uid", version: "1", labels: {}, annotations: {} };
const DEFAULT_ACCOUNT = { kind: "ServiceAccount", name: "default", body: {}, ...BARE } as const;
const BUILT_IN = ["default", "kube-node-lease", "kube-public", "kube-system"];

/** What all decisions without a cluster have in common. */
export const OFFLINE = {
  operation: { type: "apply" },
  isNamed: false,
  mode: { writes: "report", offline: true },
  freeze: undefined,
} as const satisfies Partial<Situation>;

/** Before any `now`, so that every wait of a rollout is over and no expiry has passed. */
const LONG_AGO = { wall: Date.UTC(1900, 0), monotonic: 0 };

const NO_COPIES: KnownCopies = { holds: () => false, isRead: () => true, wasClaimed: false };

const NOTHING_IN_THE_WAY: Evidence = {
  inputsComplete: true,
  declaresNamespaces: true,
  unread: [],
  isReading: false,
  statusOf: () => "ready",
  hasAutoPropagatedCopy: () => false,
  latestExpiry: () => undefined,
  stageProgress: () => ({ changedAt: -Infinity }),
  budgetHold: () => undefined,
};

export class ConvergedFleet {
  readonly placer: Placer;
  readonly namespaces: ReadonlyMap<string, DeclaredNamespace>;
  readonly #placements = new Map<string, Placement | undefined>();

  constructor(placer: Placer, namespaces: readonly DeclaredNamespace[]) {
    this.placer = placer;
    this.namespaces = new Map(namespaces.map((namespace) => [namespace.name, namespace]));
  }

  /** As it was placed on empty clusters. */
  placementOf(name: string): Placement | undefined {
    if (!this.#placements.has(name)) {
      const declared = this.namespaces.get(name);
      this.#placements.set(name, declared && this.placer.place(declared, NO_COPIES));
    }
    return this.#placements.get(name);
  }

  /** Whether the member has a copy with our marks. Far cheaper than `copyOf`. */
  holds(name: string, member: Member): boolean {
    const wanted = this.placementOf(name)?.wantedOn(member);
    if (!wanted || "blocked" in wanted.metadata || "blocked" in (wanted.objects ?? []))
      return false;
    return !existsWithoutUs(name, wanted) || wanted.terms.adoption !== "Never";
  }

  /**
   * Made by the real rules, as if before any pause, and after other tools had created what they
   * should. Without `member`, the cluster is new.
   */
  copyOf(name: string, member: Member | undefined): Copy {
    const { observed, objects } = this.#written(name, member);
    if (!observed || objects.some(isSharedAccount)) return { observed, objects };
    const account = { namespace: name, ...DEFAULT_ACCOUNT };
    return { observed, objects: [...objects, account] };
  }

  #written(name: string, member: Member | undefined): Copy {
    const placement = this.placementOf(name);
    const given = member && placement?.wantedOn(member);
    const bare = { name, ...BARE };
    const found = existsWithoutUs(name, given) ? bare : undefined;
    if (!member || !given) return { observed: found, objects: [] };
    const wanted: Wanted = given.terms.paused
      ? { ...given, terms: { ...given.terms, paused: false } }
      : given;
    const situation: Situation = {
      name,
      member: member.paused ? { ...member, paused: false } : member,
      time: LONG_AGO,
      placer: this.placer,
      placement,
      wanted,
      observed: found,
      ownership: found && ownership(found, this.placer.config.owner),
      notes: {},
      objects: [],
      cluster: factsOf(member),
      fleet: NOTHING_IN_THE_WAY,
      ...OFFLINE,
    };
    const { write } = converge(situation, wanted);
    if (!write || write.type === "delete") return { observed: found, objects: [] };
    const keys: MetadataPatch = write.type === "create" ? write.metadata : write.patch;
    const desired = wanted.objects && !("blocked" in wanted.objects) ? wanted.objects : [];
    return {
      observed: { ...bare, labels: present(keys.labels), annotations: present(keys.annotations) },
      objects: simulatedObjects(name, bare.uid, desired),
    };
  }
}

/** `member` is the cluster's member in the base, whose name stands in for the cluster's identity. */
export function factsOf({ name, taints }: Member): ClusterFacts {
  const hadTaints = taints.length > 0;
  return { id: name, isHub: false, unusable: undefined, hadTaints, listed: () => true };
}

function existsWithoutUs(name: string, wanted: Wanted | undefined): boolean {
  return BUILT_IN.includes(name) || wanted?.terms.creation === "Never";
}

function present(keys: MetadataPatch["labels"]): StringMap {
  return Object.fromEntries(
    Object.entries(keys).filter(([, value]) => value !== null),
  ) as StringMap;
}
