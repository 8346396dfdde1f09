import type { Knowledge } from "../knowledge.ts";
import type { Rules } from "../oracle/rules.ts";
import type { Truth } from "../truth.ts";
import type { ChangeLog } from "./changes.ts";
import type { EntryLog } from "./entries.ts";
import type { KeyLog } from "./keys.ts";

/** What our writes have really done, in every engine so far. The marks are not asked. */
export interface WriteLogs {
  readonly keys: KeyLog;
  readonly entries: EntryLog;
  readonly changes: ChangeLog;
}

/** One engine's situation, at the moment at which it is judged. */
export interface Scene {
  readonly truth: Truth;
  readonly logs: WriteLogs;
  /** The inputs in force, and whether every source is complete now. */
  readonly rules: Rules;
  readonly complete: boolean;
  /** All that it has had in force before, the latest last. */
  readonly earlierRules: readonly Rules[];
  /** For each namespace that it has seen claimed: whether it must remember that, or only may. */
  readonly claims: ReadonlyMap<string, "must" | "may">;
  /** The namespaces that count against its budget, and those against its budget for objects. */
  readonly pruned: ReadonlySet<string>;
  readonly objectsPruned: ReadonlySet<string>;
  /** The members whose connection has changed since they were last listed. */
  readonly reconnecting: ReadonlySet<string>;
  /** The cluster that a member really reaches. */
  routeOf(member: string): string;
  knowledgeOf(member: string): Knowledge;
  /** The last time at which it must have taken the copy as wanted or paused, or did not know of it. */
  graceStart(member: string, name: string): number;
  /** Notes that a rule was put to the test. */
  count(event: string): void;
}
