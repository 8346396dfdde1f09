export type { Counts, ReasonCounts } from "#core";
export { sleep, systemClock, type Clock } from "./clock.ts";
export type { MemberOptions } from "./connections.ts";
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
export { Engine } from "./engine/engine.ts";
export type { EngineOptions } from "./engine/options.ts";
export type { EngineEvents, EventListener } from "./engine/events.ts";
export type { Logger } from "./engine/logger.ts";
export type { EngineView, InputSink, InputSource, Memory, SourceContext } from "./engine/source.ts";
export type {
  ClusterStatus,
  CopyCounts,
  EngineStatus,
  NamespaceStatus,
  PolicyStatus,
} from "./engine/status.ts";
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
export type { HubFormat, HubFormatName } from "./hub/catalog.ts";
export type { HubOptions } from "./hub/hub.ts";
export { hubSource, type HubSourceOptions } from "./hub/hub-source.ts";
export type { HubLease } from "./hub/lease-memory.ts";
export { readHub, type ReadHubOptions } from "./hub/read-hub.ts";
export { KubernetesAdapter } from "./kubernetes/adapter.ts";
export type {
  ConnectionOptions,
  KubeClient,
  KubeRequest,
  ListOptions,
  Page,
  Query,
} from "./kubernetes/client.ts";
export type { ClusterAccess, ExpiringToken } from "./kubernetes/cluster-access.ts";
export { connectCluster } from "./kubernetes/connect-cluster.ts";
export { loadKubeconfig, type Kubeconfig, type KubeConfigLike } from "./kubernetes/kubeconfig.ts";
export { LeaderElection, type ElectionOptions, type LeaderWork } from "./operate/election.ts";
export { createMetrics, type EngineMetrics } from "./operate/metrics.ts";
export type { Term } from "./operate/term.ts";
export type { Limits } from "./queue/fleet-queue.ts";
export type { ClusterHealth } from "./reconcile/cluster-worker.ts";
export type { Timing } from "./reconcile/list-and-watch.ts";
export { fileSource } from "./sources/file-source.ts";
export {
  readInputs,
  type FileSourceOptions,
  type ReadInputsOptions,
} from "./sources/read-files.ts";
