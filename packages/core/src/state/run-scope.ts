import type { Operation, Situation } from "../lifecycle/situation.ts";
import type { Step } from "../lifecycle/step.ts";

/** What a run does to each namespace, and which copies it acts on. The rest are evidence only. */
export class RunScope {
  readonly operation: Operation;
  /** Undefined where the run is about every namespace. */
  readonly names: ReadonlySet<string> | undefined;
  /** The namespaces that a running engine was asked to remove. */
  readonly removals = new Map<string, Operation>();

  constructor(operation: Operation, names: readonly string[] | undefined) {
    this.operation = operation;
    this.names = names && new Set(names);
  }

  operationFor(name: string): Operation {
    return (this.removals.size > 0 && this.removals.get(name)) || this.operation;
  }

  includesNamespace(name: string, { placer }: Pick<Situation, "placer">): boolean {
    return (this.names?.has(name) ?? true) && placer.config.actsOnNamespace(name);
  }

  /** Whether a request about a copy that is not in scope is still sent, for the evidence that it gives. */
  needsAnyway({ request, reason }: Step): boolean {
    if (request?.type === "check-contents") return this.operation.type === "apply";
    return request?.type === "get" && reason === "under-review";
  }

  includes(situation: Situation, step: Step | undefined): boolean {
    const { name, member, placer, operation, observed, wanted, cluster } = situation;
    if (!this.includesNamespace(name, situation) || !placer.config.actsOnCluster(member.name))
      return false;
    if (operation.type === "prune") return !wanted;
    if (operation.type !== "prune-expired") return true;
    return (
      step?.unwanted === true &&
      step.reason !== "past-expiry" &&
      (observed ?? cluster.unusable) !== undefined
    );
  }
}
