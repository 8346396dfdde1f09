import type { Member, Stage } from "../history.ts";
import { termsOn, type Placement, type Terms } from "./placement.ts";
import { matches, millisecondsOf, type Rules } from "./rules.ts";

export interface EarlierCopy {
  readonly member: Member;
  readonly terms: Terms;
  readonly waitMs: number;
}

/** The members that no stage selects come last. */
function positionOf({ stages }: Rules, member: Member): number {
  const index = stages.findIndex(({ clusters }) => matches(clusters, member));
  return index < 0 ? stages.length : index;
}

export const stageOf = (rules: Rules, member: Member): Stage | undefined =>
  rules.stages[positionOf(rules, member)];

/** The wanted copies in the stages before that of `later`. */
export function earlierCopies(rules: Rules, placement: Placement, later: Member): EarlierCopy[] {
  return rules.members.flatMap((member) => {
    const terms = termsOn(placement, member.name);
    if (!terms || positionOf(rules, member) >= positionOf(rules, later)) return [];
    return { member, terms, waitMs: millisecondsOf(stageOf(rules, member)?.wait ?? "0s") };
  });
}
