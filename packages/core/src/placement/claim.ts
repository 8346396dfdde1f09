import type { DeclaredNamespace, Member } from "../model.ts";
import { NO_MEMBERS, rosterOf, type ClusterSelector, type Roster } from "./cluster-selector.ts";
import { choosesAmongClusters, type CompiledPolicy } from "./compiled-policy.ts";
import { canPick, pick } from "./pick.ts";

/** What is known of one namespace's copies. */
export interface KnownCopies {
  /** Whether a copy of ours is known to be on the cluster. */
  holds(cluster: string): boolean;
  isRead(cluster: string): boolean;
  /** Whether a known copy records a policy, or this process has seen one claim the namespace. */
  readonly wasClaimed: boolean;
}

type Presence = Pick<KnownCopies, "holds" | "isRead">;

/** Why a policy that claims a namespace does not put it on a cluster. */
export type RefusalReason = "not-selected" | "tainted" | "not-picked" | "pick-pending";

export interface Refusal {
  readonly reason: RefusalReason;
  readonly detail: string;
}

interface Choice {
  readonly selector: ClusterSelector;
  /** Where the policy takes only some of what it selects. */
  readonly picked?: Roster;
  /** An unread cluster that holds up the choice. */
  readonly waitingFor?: string;
}

/** One policy's hold on one namespace. It answers for one cluster without listing the others. */
export class Claim {
  readonly source: CompiledPolicy;
  readonly #namespace: DeclaredNamespace;
  readonly #copies: Presence;
  readonly #choice: Choice;

  constructor(source: CompiledPolicy, namespace: DeclaredNamespace, copies: Presence) {
    this.source = source;
    this.#namespace = namespace;
    this.#copies = copies;
    this.#choice = choosesAmongClusters(source.policy)
      ? this.#choose()
      : { selector: source.alternatives[0] as ClusterSelector };
  }

  get waitingFor(): string | undefined {
    return this.#choice.waitingFor;
  }

  get unknownClusters(): readonly string[] {
    return this.source.alternatives.flatMap((selector) => selector.unknownNames);
  }

  /** Every cluster that it covers is among these; taints may still keep some out. */
  get selection(): Roster {
    return this.#choice.picked ?? this.selected;
  }

  /** The clusters that it `selects`. */
  get selected(): Roster {
    return this.#choice.selector.select(this.#namespace);
  }

  /** Whether it selects as `other` does, on the clusters that both of their rosters have. */
  selectsLike(other: Claim): boolean {
    if (choosesAmongClusters(this.source.policy)) return false;
    const { selector } = this.#choice;
    return (
      this.source.policy === other.source.policy &&
      selector.groupOf(this.#namespace) === selector.groupOf(other.#namespace)
    );
  }

  clusters(): Member[] {
    return [...this.selection.values()].filter((member) => this.#isEligible(member));
  }

  covers(member: Member): boolean {
    const { picked } = this.#choice;
    return picked ? picked.has(member.name) : this.selects(member) && this.#isEligible(member);
  }

  /** Whether it would cover the cluster once a copy was there, taints and picks regardless. */
  selects(member: Member): boolean {
    return this.#choice.selector.mismatch(member, this.#namespace) === undefined;
  }

  /** Why it does not cover a cluster. */
  refusal(member: Member): Refusal {
    const { selector, waitingFor } = this.#choice;
    const mismatch = selector.mismatch(member, this.#namespace);
    if (mismatch) return { reason: "not-selected", detail: mismatch };
    const taint = this.source.untoleratedTaint(member);
    if (taint) {
      const text = `${taint.key}${taint.value ? `=${taint.value}` : ""}:${taint.effect}`;
      return { reason: "tainted", detail: `its taint ${text} is not tolerated` };
    }
    if (waitingFor) {
      return { reason: "pick-pending", detail: `nothing is picked until ${waitingFor} is read` };
    }
    const picks = [...this.selection.keys()].join(", ") || "none, for want of eligible clusters";
    return { reason: "not-picked", detail: `it is eligible, but the picks are ${picks}` };
  }

  /** A taint stops new copies only. */
  #isEligible(member: Member): boolean {
    return !this.source.untoleratedTaint(member) || this.#copies.holds(member.name);
  }

  #choose(): Choice {
    const { pick: rule } = this.source.policy;
    let unfit: Choice | undefined;
    for (const selector of this.source.alternatives) {
      const selected = [...selector.select(this.#namespace).values()];
      const eligible = selected.filter((member) => this.#isEligible(member));
      const fits = canPick(rule, eligible);
      if (fits && !rule) return { selector };

      const kept = eligible.filter(({ name }) => this.#copies.holds(name));
      const held = { selector, picked: rosterOf(kept) };
      if (fits && rule && kept.length >= rule.count) return held;
      // The last, because clusters tend to be read in order, and each one awaited costs a new try.
      const waitingFor = selected.findLast(({ name }) => !this.#copies.isRead(name))?.name;
      if (waitingFor) return { ...held, waitingFor };
      if (fits && rule) {
        return { selector, picked: rosterOf(pick(rule, this.#namespace.name, eligible, kept)) };
      }
      if (!unfit || (unfit.picked === NO_MEMBERS && kept.length > 0)) unfit = held;
    }
    return unfit as Choice;
  }
}
