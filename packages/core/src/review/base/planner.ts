/** Decides the copies that differ by the same rules as a live plan, and answers for the others. */

import {
  countDeclaredIfEmptied,
  overBudget,
  type BudgetCount,
  type CopyOutlook,
} from "../../lifecycle/budget.ts";
import type { Decision } from "../../lifecycle/decision.ts";
import { ownership } from "../../lifecycle/marks.ts";
import { nextStep } from "../../lifecycle/next-step.ts";
import { statusOf, type Status } from "../../lifecycle/reasons.ts";
import type { Evidence, Notes, Situation, StageProgress } from "../../lifecycle/situation.ts";
import type { BudgetName, Step } from "../../lifecycle/step.ts";
import { addTo } from "../../lists.ts";
import type { Member } from "../../model.ts";
import { entryOf, type Entry } from "../../report.ts";
import { ceilToSecond } from "../../time.ts";
import type { Comparison } from "./comparison.ts";
import { factsOf, OFFLINE } from "./converged-fleet.ts";

interface Decided {
  readonly situation: Situation;
  readonly step: Step | undefined;
}

/** Its contents cannot be known, so a copy that may be deleted shows as deleted. */
const FOUND_EMPTY: Notes = { contents: { hold: undefined, startedAt: 0, count: 1, emptyCount: 1 } };

export class Planner implements Evidence {
  readonly inputsComplete: boolean;
  readonly declaresNamespaces: boolean;
  readonly unread = [];
  readonly isReading = false;
  readonly #comparison: Comparison;
  readonly #now: number;
  /** By namespace, then by cluster. Undefined until the copy has been decided. */
  readonly #touched = new Map<string, Map<string, Decided | undefined>>();
  readonly #holds: Record<BudgetName, Map<string, Decision | undefined>> = {
    copies: new Map(),
    objects: new Map(),
  };

  constructor(comparison: Comparison, inputsComplete: boolean, now: number) {
    const { namespaces, placer } = comparison;
    this.#comparison = comparison;
    this.#now = now;
    this.inputsComplete = inputsComplete;
    this.declaresNamespaces = [...namespaces.keys()].some((it) => !placer.config.reservation(it));
  }

  /** An entry for each copy of these namespaces that is not left as it was. */
  plan(names: readonly string[]): Entry[] {
    const copies = names.flatMap((name) => {
      const members = this.#comparison.touchedMembers(name);
      this.#touched.set(name, new Map(members.map((member) => [member.name, undefined])));
      return members.map((member) => this.#decide(name, member));
    });
    this.#countBudget("copies", copies);
    this.#countBudget("objects", copies);
    return copies.flatMap(({ situation, step }) => {
      const final = step?.counted ? nextStep(situation) : step;
      if (!final || !this.#actsOn(situation)) return [];
      const isUnchanged = statusOf(final.reason) === "ready" && !final.warning;
      return isUnchanged ? [] : entryOf(situation, final);
    });
  }

  statusOf(namespace: string, cluster: string): Status | undefined {
    const isTouched = this.#touched.get(namespace)?.has(cluster);
    if (!isTouched && this.#comparison.holds(namespace, cluster)) return "ready";
    const member = this.#comparison.placer.roster.get(cluster) as Member;
    const { situation, step } = this.#decide(namespace, member);
    const status = step && statusOf(step.reason);
    // A plan counts on its own writes, so that it shows both halves of a move.
    return status === "pending" && this.#actsOn(situation) ? "ready" : status;
  }

  hasAutoPropagatedCopy(namespace: string): boolean {
    return this.#comparison.hasCopy(namespace, "auto-propagated");
  }

  /** Every copy of a namespace records the same one. */
  latestExpiry(namespace: string): number | undefined {
    return this.#comparison.base.namespaces.get(namespace)?.expiresAt;
  }

  stageProgress(namespace: string, stage: number): StageProgress {
    const placement = this.#comparison.placementOf(namespace);
    let changedAt = -Infinity;
    for (const member of this.#comparison.placer.stages.membersOf(stage)) {
      if (!placement?.termsOn(member)) continue;
      if (this.statusOf(namespace, member.name) !== "ready") return { notReadyOn: member.name };
      const { step } = this.#touched.get(namespace)?.get(member.name) ?? {};
      if (step?.startsWait) changedAt = ceilToSecond(this.#now);
    }
    return { changedAt };
  }

  budgetHold(budget: BudgetName, _namespace: string, cluster: string): Decision | undefined {
    return this.#holds[budget].get(cluster);
  }

  #actsOn({ name, member, placer: { config } }: Situation): boolean {
    return config.actsOnNamespace(name) && config.actsOnCluster(member.name);
  }

  #decide(name: string, member: Member): Decided {
    const known = this.#touched.get(name)?.get(member.name);
    if (known) return known;
    const situation = this.#situationOf(name, member);
    const decided = { situation, step: nextStep(situation) };
    this.#touched.get(name)?.set(member.name, decided);
    return decided;
  }

  #situationOf(name: string, member: Member): Situation {
    const { base, placer } = this.#comparison;
    const earlier = this.#comparison.earlier(member);
    const { observed, objects } = base.copyOf(name, earlier);
    const placement = this.#comparison.placementOf(name);
    const cluster = factsOf(earlier ?? member);
    return {
      name,
      member,
      time: { wall: this.#now, monotonic: 0 },
      placer,
      placement,
      wanted: placement?.wantedOn(member),
      observed,
      ownership: observed && ownership(observed, placer.config.owner, cluster.id),
      notes: FOUND_EMPTY,
      objects: objects.map((it) => ({ kind: it.kind, name: it.name, observed: it, notes: {} })),
      cluster,
      fleet: this,
      ...OFFLINE,
    };
  }

  #countBudget(budget: BudgetName, copies: readonly Decided[]): void {
    const byCluster = new Map<string, string[]>();
    for (const { situation, step } of copies) {
      if (step?.counted === budget) addTo(byCluster, situation.member.name, situation.name);
    }
    const upForDeletion = new Set([...byCluster.values()].flat()).size;
    const members = [...this.#comparison.placer.roster.keys()];
    const loseObjects = budget === "objects";
    const fleetHold = this.#overBudget({ loseObjects, upForDeletion }, members);
    for (const [cluster, names] of byCluster) {
      const declaredIfEmptied = loseObjects ? 0 : countDeclaredIfEmptied(this.#outlookOn(cluster));
      const count = { cluster, loseObjects, upForDeletion: names.length, declaredIfEmptied };
      this.#holds[budget].set(cluster, fleetHold ?? this.#overBudget(count, [cluster]));
    }
  }

  /** The limit grows with what we own on `clusters`, which is counted only until it is enough. */
  #overBudget(
    count: Omit<BudgetCount, "owned">,
    clusters: readonly string[],
  ): Decision | undefined {
    const { base, placer } = this.#comparison;
    const { maxDeletions } = placer.config;
    let owned = 0;
    let hold = overBudget({ ...count, owned }, maxDeletions);
    for (const name of base.namespaces.keys()) {
      if (!hold || maxDeletions !== undefined) break;
      if (!clusters.some((cluster) => this.#comparison.holds(name, cluster))) continue;
      hold = overBudget({ ...count, owned: ++owned }, maxDeletions);
    }
    return hold;
  }

  *#outlookOn(cluster: string): Iterable<CopyOutlook> {
    const { base, namespaces } = this.#comparison;
    for (const name of new Set([...base.namespaces.keys(), ...this.#touched.keys()])) {
      const step = this.#touched.get(name)?.get(cluster)?.step;
      yield {
        reason: step?.reason,
        // A copy that the change does not touch is as the base wanted it.
        isWanted: !step?.unwanted,
        isOurs: this.#comparison.holds(name, cluster),
        isDeclared: namespaces.has(name),
      };
    }
  }
}
