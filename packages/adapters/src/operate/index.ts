export { LeaderElection, type ElectionOptions, type LeaderWork } from "./election.ts";
export { createMetrics, type EngineMetrics } from "./metrics.ts";
export type { Term } from "./term.ts";
