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
export type { EngineView, InputSink, InputSource, Memory, SourceContext } from "./engine/source.ts";
export { Fleet } from "./fleet/fleet.ts";
export type {
  ApplyOptions,
  EnsureOptions,
  FleetOptions,
  ImportOptions,
  PreviewOptions,
  ProgressEvent,
  PruneOptions,
  ReleaseOptions,
  RemoveOptions,
  RunOptions,
} from "./fleet/options.ts";
export * from "./kubernetes/index.ts";
export * from "./hub/index.ts";
export * from "./sources/index.ts";
export * from "./operate/index.ts";
export type { Counts } from "namespread";
export type { EngineEvents, EventListener } from "./engine/events.ts";
export type { Logger } from "./engine/logger.ts";
export type {
  ClusterStatus,
  CopyCounts,
  EngineStatus,
  NamespaceStatus,
  PolicyStatus,
} from "./engine/status.ts";
export type { Limits } from "./queue/fleet-queue.ts";
export type { ClusterHealth } from "./reconcile/cluster-worker.ts";
export type { Timing } from "./reconcile/list-and-watch.ts";
