export type { AuditedRequest } from "./real/audit.ts";
export { findKubeBinaries, type KubeBinaries } from "./real/binaries.ts";
export { selfSignedCertificate, type Certificate } from "./real/certificate.ts";
export type { RealCluster } from "./real/cluster.ts";
export { startRealFleet, type RealFleet, type RealFleetOptions } from "./real/fleet.ts";
export type { ChaosOptions } from "./simulated/chaos.ts";
export type { SimulationOptions } from "./simulated/api-server.ts";
export { SimulatedCluster } from "./simulated/cluster.ts";
export type { DirectWriteOptions } from "./simulated/direct.ts";
export type { ObjectChange } from "./simulated/object-store.ts";
export type { Preconditions } from "./simulated/preconditions.ts";
export type { SimulatedObject } from "./simulated/contents.ts";
export type { Fault, FaultScope } from "./simulated/faults.ts";
export {
  simulateFleet,
  type FleetPlacement,
  type FleetSimulationOptions,
  type SimulatedFleet,
} from "./simulated/fleet.ts";
export type { AcceptedWrite, Operation, SimulatedRequest } from "./simulated/request-log.ts";
export type { Rival } from "./simulated/rivals.ts";
export { VirtualClock, type VirtualClockOptions } from "./time/virtual-clock.ts";
export { assertConverged, assertNoWrites, assertPlacement } from "./assertions.ts";
export { adapterContract, type ContractCheck, type ContractOptions } from "./contract/suite.ts";
export { serveFleet } from "./served/serve.ts";
export type { ServedFleet } from "./served/server.ts";
