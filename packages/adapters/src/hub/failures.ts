import type { SourceContext } from "../engine/source.ts";
import { Yielder } from "../queue/yielder.ts";
import type { Failure } from "./status.ts";

const MAX_FAILURES = 5;

/**
 * The first few troubled copies of each policy and member, by `Kind/name`. First by name, so that
 * every engine shows the same ones.
 */
export async function firstFailures({
  engine,
  clock,
  signal,
}: SourceContext): Promise<Map<string, Failure[]>> {
  const firsts = new Map<string, Failure[]>();
  const offer = (object: string, failure: Failure): void => {
    const kept = firsts.get(object) ?? [];
    kept.splice(kept.findLastIndex((other) => precedes(other, failure)) + 1, 0, failure);
    kept.splice(MAX_FAILURES);
    firsts.set(object, kept);
  };
  const steps = function* (): Iterable<void> {
    for (const { cluster, namespace, reason, message, policies } of engine.problems()) {
      const failure = { cluster, namespace, reason, message };
      for (const policy of policies) offer(`NamespacePolicy/${policy}`, failure);
      yield offer(`MemberCluster/${cluster}`, failure);
    }
  };
  await new Yielder(clock).each(steps(), signal);
  return firsts;
}

function precedes(a: Failure, b: Failure): boolean {
  return a.namespace === b.namespace ? a.cluster < b.cluster : a.namespace < b.namespace;
}
