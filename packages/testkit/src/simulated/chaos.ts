import type { Fault } from "./faults.ts";
import type { Rival } from "./rivals.ts";

/** What `injectChaos` mixes. */
export interface ChaosOptions {
  /** The chance of each kind of fault on each call or event. Default: 0.02. */
  readonly probability?: number;
  /** Rivals too. What they create stays, and is nobody's. Default: false. */
  readonly rivals?: boolean;
}

/** Every fault that leaves no trace once it is lifted. */
export const CHAOS_FAULTS: readonly Fault[] = [
  { type: "latency", ms: [10, 2000] },
  { type: "outage" },
  { type: "hang" },
  { type: "throttle" },
  { type: "forbidden" },
  { type: "admission" },
  { type: "lost-reply" },
  { type: "stuck-deletion" },
  { type: "drop-watch" },
  { type: "silent-watch" },
  { type: "late-watch", ms: [10, 5000] },
  { type: "expire-watch" },
];

export const CHAOS_RIVALS: readonly Rival[] = [
  { action: "create" },
  { action: "relabel" },
  { action: "delete" },
  { action: "recreate" },
];
