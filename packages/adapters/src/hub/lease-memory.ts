import { isForbidden, type Hub } from "./hub.ts";
import { leasesPath, MEMORY_ANNOTATION, type LeaseObject } from "../operate/lease.ts";

/** The Lease of the engine that follows this hub. */
export interface HubLease {
  readonly name: string;
  /** Default: `namespread-system` or `default`, whichever has the Lease that was renewed last. */
  readonly namespace?: string;
  /** Default: the hub's. */
  readonly context?: string;
}

/** Where the manifests in `deploy` put the Lease, and where an election does by default. */
const USUAL_NAMESPACES = ["namespread-system", "default"];

/** What the leader last saved. Undefined where there is no such Lease, or we may not read it. */
export async function readLeaseMemory(
  cluster: Hub,
  { name, namespace }: HubLease,
): Promise<string | undefined> {
  const leases = await Promise.all(
    (namespace === undefined ? USUAL_NAMESPACES : [namespace]).map((each) =>
      cluster.get<LeaseObject>(leasesPath(each), name).catch((error: unknown) => {
        if (isForbidden(error)) return undefined;
        throw error;
      }),
    ),
  );
  const renewedAt = (lease: LeaseObject): number => Date.parse(lease.spec?.renewTime ?? "") || 0;
  const [latest] = leases
    .flatMap((lease) => lease ?? [])
    .sort((a, b) => renewedAt(b) - renewedAt(a));
  return latest?.metadata?.annotations?.[MEMORY_ANNOTATION];
}
