export type { HubFormat } from "./catalog.ts";
export type { HubOptions } from "./hub.ts";
export { hubSource, type HubSourceOptions } from "./hub-source.ts";
export { readHub } from "./read-hub.ts";
