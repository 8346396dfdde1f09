export type { HubFormat, HubFormatName } from "./catalog.ts";
export type { HubOptions } from "./hub.ts";
export { hubSource, type HubSourceOptions } from "./hub-source.ts";
export type { HubLease } from "./lease-memory.ts";
export { readHub, type ReadHubOptions } from "./read-hub.ts";
