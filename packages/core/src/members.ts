import { describeOrigin, type Diagnostic } from "./diagnostics.ts";
import { messageOf, type Reason } from "./lifecycle/reasons.ts";
import type { InvalidObject, Member, Rules } from "./model.ts";
import { globProblem } from "./placement/glob.ts";
import { checked, checkedGlobs, type Settings } from "./settings.ts";
import { asSentence, listOf } from "./words.ts";

/** Why nothing is done on a member. */
export interface Unusable {
  readonly reason: Extract<
    Reason,
    "cluster-unread" | "duplicate-cluster" | "swapped-cluster" | "wrong-cluster"
  >;
  readonly detail: string;
}

export const NO_MEMBERS = {
  code: "no-members",
  message: "There is no member. Declare a MemberCluster, or name kubeconfig contexts.",
};

/** A member known by name alone, such as a kubeconfig context. */
export function namedMember(name: string): Member {
  const origin = { kind: "context", name };
  return { name, context: name, labels: {}, annotations: {}, taints: [], paused: false, origin };
}

export function isDeclared({ origin }: Member): boolean {
  return origin.kind !== "context";
}

/** The declared members, the invalid ones, and those of `named` that none of them already names. */
export function allMembers(
  { members: declared, invalid }: Pick<Rules, "members" | "invalid">,
  named: readonly Member[],
): Member[] {
  const taken = new Set(
    declared.flatMap(({ name, context, kubeconfig }) => [name, kubeconfig ? name : context]),
  );
  const others = new Map(named.filter(({ name }) => !taken.has(name)).map((it) => [it.name, it]));
  const isKnown = (name: string): boolean => declared.some((it) => it.name === name);
  for (const { member } of invalid) {
    if (member !== undefined && !isKnown(member)) others.set(member, invalidPlaceholder(member));
  }
  return [...declared, ...others.values()];
}

/** It has no context, so that nothing reaches a cluster under its name. */
function invalidPlaceholder(name: string): Member {
  return { ...namedMember(name), context: undefined };
}

export function chosenContexts(contexts: readonly string[], globs: readonly string[]): string[] {
  const chosen = matching("contexts", globs, contexts, "the kubeconfig's contexts");
  // The pod's own cluster is usually the hub, so no wildcard makes it a member.
  return chosen.filter((context) => context !== "in-cluster" || globs.includes(context));
}

export function requireChosenMembers(members: readonly Member[], { only }: Settings): void {
  matching(
    "only.clusters",
    only?.clusters ?? [],
    members.map(({ name }) => name),
    "the members",
  );
}

/** A glob that matches nothing is most likely mistyped, and would make a run do nothing. */
function matching(
  field: string,
  globs: readonly string[],
  names: readonly string[],
  what: string,
): string[] {
  return checked((check) => {
    const matches = globs.flatMap((glob) => {
      const matched = names.filter(checkedGlobs(check, field, [glob]));
      if (matched.length === 0 && !globProblem(glob))
        check(field, glob, `matches none of ${what}: ${listOf(names) || "there are none"}`);
      return matched;
    });
    return [...new Set(matches)];
  });
}

export function unreadCluster(cause: string): Unusable {
  return { reason: "cluster-unread", detail: asSentence(cause) };
}

export function invalidMember({ origin }: InvalidObject): Unusable {
  return unreadCluster(`${describeOrigin(origin)} is invalid`);
}

/** It is an error only where we were to act on the cluster. */
export function unusableAdvice(cluster: string, why: Unusable, actedOn: boolean): Diagnostic {
  const message =
    why.reason === "cluster-unread"
      ? `Cluster ${cluster} could not be read: ${why.detail}`
      : `Cluster ${cluster} is refused: ${messageOf(why)}`;
  return { severity: actedOn ? "error" : "warning", code: why.reason, cluster, message };
}
