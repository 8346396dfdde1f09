import type { Member } from "../model.ts";
import type { Stage } from "../settings.ts";
import type { Roster } from "./cluster-selector.ts";
import { compileTarget } from "./target.ts";

const LAST_STAGE: Stage = { name: "(rest)", clusters: {}, waitMs: 0, paused: false };

/** The members in each stage of a rollout. Those that no stage selects form a last one. */
export class Stages {
  readonly exist: boolean;
  /** Without the last one, for which nothing waits. */
  readonly count: number;
  readonly #stages: readonly Stage[];
  readonly #members: readonly Member[][];
  readonly #indexes = new Map<string, number>();

  constructor(stages: readonly Stage[], roster: Roster) {
    this.count = stages.length;
    this.exist = stages.length > 0;
    this.#stages = [...stages, LAST_STAGE];
    this.#members = this.#stages.map(() => []);
    if (!this.exist) return;
    const mismatches = this.#stages.map(({ clusters }) => compileTarget(clusters));
    for (const member of roster.values()) {
      const index = mismatches.findIndex((mismatch) => mismatch(member) === undefined);
      this.#indexes.set(member.name, index);
      this.#members[index]?.push(member);
    }
  }

  indexOf({ name }: Pick<Member, "name">): number {
    return this.#indexes.get(name) ?? 0;
  }

  at(index: number): Stage {
    return this.#stages[index] ?? LAST_STAGE;
  }

  membersOf(index: number): readonly Member[] {
    return this.#members[index] ?? [];
  }
}
