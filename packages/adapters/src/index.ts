export { sleep, systemClock, type Clock } from "./clock.ts";
export {
  ClusterError,
  type CallOptions,
  type Change,
  type ClusterAdapter,
  type ContentsOptions,
  type FailureKind,
  type Listing,
  type ListObjectsOptions,
  type ObjectListing,
  type WriteOptions,
} from "./contract.ts";
export type { MemberOptions } from "./connections.ts";
export { Engine, type EngineOptions } from "./engine/engine.ts";
export type { EngineEvents } from "./engine/events.ts";
export type { Timing } from "./engine/follow.ts";
export type {
  EngineView,
  InputSink,
  InputSource,
  Logger,
  Memory,
  SourceContext,
} from "./engine/source.ts";
export type { ClusterStatus, EngineStatus, PolicyStatus } from "./engine/status.ts";
export { Fleet } from "./fleet/fleet.ts";
export type {
  ApplyOptions,
  FleetOptions,
  ImportOptions,
  PreviewOptions,
  ReleaseOptions,
  RemoveOptions,
  RunOptions,
} from "./fleet/options.ts";
export type { ProgressEvent } from "./fleet/session.ts";
export type { Limits } from "./queue/queue.ts";
export type { ClusterHealth } from "./reconcile/context.ts";
export type { Counts } from "./reconcile/scoreboard.ts";
export * from "./kubernetes/index.ts";
export * from "./hub/index.ts";
export * from "./sources/index.ts";
export * from "./operate/index.ts";
