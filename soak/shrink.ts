import type { History } from "./history.ts";
import type { Violation } from "./invariants/violation.ts";
import { play, World } from "./world.ts";

/** The fields without which a history means nothing. */
const REQUIRED: ReadonlySet<string> = new Set(
  `seed settings polled inputs steps do input kind name namespaces clusters drop add labels
   fault type ms rival action count matchLabels key effect operator gracePeriod
   objects object revision stages to routes body owner`.split(/\s+/),
);

export interface Failure {
  readonly history: History;
  readonly violation: Violation;
}

/** Takes away steps, inputs and fields for as long as the same invariant still breaks. */
export async function shrink(failure: Failure): Promise<Failure> {
  let { history, violation } = failure;
  // Settling takes most of the time, so it is left out where the violation comes before it.
  const playSteps = async (it: History) => {
    const world = new World(it);
    await world.playSteps();
    await world.process?.stop(true);
    return world.violation;
  };
  const attempt = (await playSteps(history)) ? playSteps : play;
  for (let shrunk = true; shrunk;) {
    shrunk = false;
    let candidates = simplifications(history) as History[];
    for (let index = 0; index < candidates.length; index++) {
      const smaller = candidates[index] as History;
      const found = await attempt(smaller).catch(() => undefined);
      if (found?.invariant !== violation.invariant) continue;
      [history, violation, shrunk] = [smaller, found, true];
      candidates = simplifications(history) as History[];
      index--;
    }
  }
  return { history, violation };
}

/** Each copy of a value that lacks a run of items or one field, the largest parts first. */
function simplifications(value: unknown): unknown[] {
  if (Array.isArray(value)) {
    const without = (length: number): unknown[] =>
      value.flatMap((_, index) => (index % length === 0 ? [value.toSpliced(index, length)] : []));
    return [
      ...[16, 4, 1].filter((length) => length <= value.length).flatMap(without),
      ...value.flatMap((item, index) => simplifications(item).map((it) => value.with(index, it))),
    ];
  }
  if (typeof value !== "object" || value === null) return [];
  // Steps first, as every later try is quicker for their loss.
  return Object.entries(value)
    .reverse()
    .flatMap(([field, part]) => {
      const { [field]: _, ...rest } = value as Record<string, unknown>;
      const isRequired = REQUIRED.has(field) || (field === "cluster" && "name" in value);
      // Part of a body may be one that no server accepts.
      if (field === "body") return [];
      const simpler = simplifications(part).map((it) => ({ ...value, [field]: it }));
      return isRequired ? simpler : [rest, ...simpler];
    });
}
