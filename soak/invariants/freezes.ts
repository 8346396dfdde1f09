import type { Member } from "../history.ts";
import { isFrozen, named, type Rules } from "../oracle/rules.ts";
import { Beliefs } from "./fleet-view.ts";
import type { Violation } from "./violation.ts";

export type Check = (view: Beliefs, member: Member) => Violation | undefined;

/**
 * Judges a create or a patch. Where an invalid object freezes the copy, only drift is repaired, and
 * the write must be right by the last valid inputs that this engine had.
 */
export function checkByValidInputs(
  view: Beliefs,
  member: Member,
  name: string,
  check: Check,
): Violation | undefined {
  const { scene, rules } = view;
  const isFrozenBy = (it: Rules): boolean => isFrozen(it, { name }, member.name);
  const mayBeFrozenBy = (it: Rules): boolean => isFrozenBy(it) || view.mayBeFrozen(name, it);
  if (!mayBeFrozenBy(rules)) return check(view, member);

  let violation: Violation = { invariant: 2, detail: "it is frozen" };
  const place = `${name}@${scene.knowledgeOf(member.name).cluster}`;
  if (isFrozenBy(rules) && !scene.truth.touched.has(place)) return violation;
  for (const valid of [rules, ...scene.earlierRules.toReversed()]) {
    const asThen = named(valid.members, member.name);
    if (asThen && !isFrozenBy(valid)) {
      const then = new Beliefs(scene, { ...valid, invalid: rules.invalid, stages: rules.stages });
      const found = check(then, member) && check(then, asThen);
      if (!found && isFrozenBy(rules)) scene.count("drift is repaired in a frozen copy");
      if (!found) return undefined;
      violation = { ...found, detail: `it may be frozen, and ${found.detail}` };
    }
    if (!mayBeFrozenBy(valid)) break;
  }
  return violation;
}
