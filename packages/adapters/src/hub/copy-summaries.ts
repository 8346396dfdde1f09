/** What status says beyond the engine's counts, and so needs a walk of the copies that are not ready. */

import type { Entry } from "namespread";
import type { SourceContext } from "../engine/source.ts";
import type { CopyCounts } from "../engine/status.ts";
import { deletionsOf, Waits } from "../operate/waits.ts";
import { Yielder } from "../queue/yielder.ts";

const MAX_FAILURES = 5;

/** The key of the summary of all copies. */
export const FLEET = "";

export type Failure = Pick<Entry, "cluster" | "namespace" | "reason" | "message">;

export class CopySummary {
  /** The first few by name, so that every engine shows the same ones. */
  readonly failures: Failure[] = [];
  readonly waits = new Waits();

  add(entry: Entry): void {
    this.waits.add(entry);
    if (entry.status === "kept") return;
    const { cluster, namespace, reason, message } = entry;
    const index = this.failures.findLastIndex((other) => precedes(other, entry)) + 1;
    this.failures.splice(index, 0, { cluster, namespace, reason, message });
    this.failures.splice(MAX_FAILURES);
  }
}

/** For the fleet, and for each policy, member and baseline by `Kind/name`. */
export async function summarizeCopies(
  { engine, clock, signal }: SourceContext,
  counts: CopyCounts,
): Promise<Map<string, CopySummary>> {
  const summaries = new Map<string, CopySummary>();
  const add = (entry: Entry): void => {
    for (const key of keysOf(entry)) {
      const summary = summaries.get(key) ?? new CopySummary();
      summaries.set(key, summary);
      summary.add(entry);
    }
  };
  const steps = function* (): Iterable<void> {
    for (const entry of engine.problems()) yield add(entry);
    if (deletionsOf(counts).scheduled > 0) for (const entry of engine.kept()) yield add(entry);
  };
  await new Yielder(clock).each(steps(), signal);
  return summaries;
}

function keysOf({ cluster, policies, placedBy = [], objects = [] }: Entry): Set<string> {
  const keys = new Set([FLEET, `MemberCluster/${cluster}`]);
  for (const policy of [...policies, ...placedBy]) keys.add(`NamespacePolicy/${policy}`);
  for (const { status, baseline } of objects) {
    if (baseline && (status === "failed" || status === "conflict"))
      keys.add(`NamespaceBaseline/${baseline}`);
  }
  return keys;
}

function precedes(a: Failure, b: Failure): boolean {
  return a.namespace === b.namespace ? a.cluster < b.cluster : a.namespace < b.namespace;
}
