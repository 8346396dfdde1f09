const INVARIANTS = {
  1: "nothing is deleted that we did not create, or that a guard should have held",
  2: "nothing is created where the inputs do not want it",
  3: "no other writer's key is lost",
  4: "once the faults stop, the fleet converges and the writes stop",
  5: "the rate and concurrency limits are never passed",
  6: "no binding comes before its guardrails",
  7: "no object of someone else's is changed or removed",
  8: "no Secret's value is in any output",
  9: "no stage gets a change before the earlier ones have had it for their wait",
  10: "nothing is deleted before its latest expiry",
} as const;

export interface Violation {
  readonly invariant: keyof typeof INVARIANTS;
  readonly detail: string;
}

export function describeViolation({ invariant, detail }: Violation): string {
  return `invariant ${invariant} (${INVARIANTS[invariant]}): ${detail}`;
}

/** The first objection, unless some case raises none. */
export function unlessAny<Case, Objection>(
  cases: readonly Case[],
  object: (it: Case) => Objection | undefined,
): Objection | undefined {
  const objections = cases.map(object);
  return objections.includes(undefined) ? undefined : objections[0];
}

/** Undefined where nothing is wrong. */
export function violationOf(
  invariant: Violation["invariant"],
  detail: string | false | undefined,
): Violation | undefined {
  return detail ? { invariant, detail } : undefined;
}
