import { timeOf, type Clock } from "../clock.ts";
import { ClusterError } from "../contract.ts";
import type { Memory } from "../engine/source.ts";
import { pathSegment, type KubeClient } from "../kubernetes/client.ts";

export const MEMORY_ANNOTATION = "namespread.dev/memory";

export function leasesPath(namespace: string): string {
  return `/apis/coordination.k8s.io/v1/namespaces/${pathSegment(namespace)}/leases`;
}

/** Whatever else the object holds is sent back as it came. */
export interface LeaseObject {
  readonly metadata?: {
    readonly name?: string;
    readonly resourceVersion?: string;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  readonly spec?: {
    readonly holderIdentity?: string;
    readonly leaseDurationSeconds?: number;
    readonly acquireTime?: string;
    readonly renewTime?: string;
    readonly leaseTransitions?: number;
  };
}

export interface LeaseOptions {
  readonly client: Pick<KubeClient, "request">;
  readonly namespace: string;
  readonly name: string;
  readonly identity: string;
  readonly durationMs: number;
  readonly clock: Clock;
}

/**
 * One candidate's view of a Lease. The times in the object are for people: a lease has run out
 * when it has stayed unchanged for its duration by our own clock, so hosts need not agree on time.
 */
export class Lease {
  /** Read from other holders, and sent with each write of ours. It too outlives a deletion. */
  readonly memory: Memory = { text: undefined };
  readonly #options: LeaseOptions;
  readonly #collection: string;
  readonly #path: string;
  /** As last seen. It outlives a deletion of the object, since its holder may still be writing. */
  #seen: LeaseObject = {};
  #exists = false;
  #changedAt = 0;
  /** A write of ours may have landed, whatever its answer. */
  #mayHold = false;

  constructor(options: LeaseOptions) {
    this.#options = options;
    this.#collection = leasesPath(options.namespace);
    this.#path = `${this.#collection}/${pathSegment(options.name)}`;
  }

  get holder(): string | undefined {
    return this.#seen.spec?.holderIdentity || undefined;
  }

  /** Takes or renews the lease. False where another candidate holds it. */
  async claim(signal: AbortSignal): Promise<boolean> {
    if (this.#isOurs && (await this.#hold(signal))) return true;
    await this.#read(signal);
    if (!this.#isOurs && !this.#hasRunOut) return false;
    if (await this.#hold(signal)) return true;
    await this.#read(signal);
    if (this.holder !== undefined && !this.#isOurs) return false;
    throw new ClusterError("conflict", "The Lease changed while it was being written.");
  }

  /** Lets the next candidate have it at once. */
  async release(signal: AbortSignal): Promise<void> {
    if (!this.#mayHold) return;
    await this.#read(signal);
    if (!this.#isOurs || !this.#exists) return;
    await this.#write({ ...this.#seen.spec, holderIdentity: undefined }, signal);
  }

  get #isOurs(): boolean {
    return this.holder === this.#options.identity;
  }

  get #hasRunOut(): boolean {
    const { clock, durationMs } = this.#options;
    const seconds = this.#seen.spec?.leaseDurationSeconds;
    const lastsMs = seconds === undefined ? durationMs : seconds * 1000;
    return this.holder === undefined || clock.now() - this.#changedAt >= lastsMs;
  }

  async #read(signal: AbortSignal): Promise<void> {
    const { client, clock } = this.#options;
    try {
      this.#see(await client.request({ method: "GET", path: this.#path, signal }));
    } catch (error) {
      if (ClusterError.from(error).kind !== "not-found") throw error;
      if (this.#exists) this.#changedAt = clock.now();
      this.#exists = false;
    }
  }

  #hold(signal: AbortSignal): Promise<boolean> {
    const { identity, durationMs, clock } = this.#options;
    const { spec } = this.#seen;
    // The server refuses any other number of decimals than six.
    const now = new Date(timeOf(clock).wall).toISOString().replace("Z", "000Z");
    const takeover = { acquireTime: now, leaseTransitions: (spec?.leaseTransitions ?? -1) + 1 };
    this.#mayHold = true;
    return this.#write(
      {
        ...spec,
        ...(!this.#isOurs && takeover),
        holderIdentity: identity,
        leaseDurationSeconds: Math.ceil(durationMs / 1000),
        renewTime: now,
      },
      signal,
    );
  }

  /** False where the object is no longer as it was seen. */
  async #write(spec: LeaseObject["spec"], signal: AbortSignal): Promise<boolean> {
    const { client, name } = this.#options;
    const fresh = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata: { name } };
    const base: LeaseObject = this.#exists ? this.#seen : fresh;
    const annotations = { ...base.metadata?.annotations, [MEMORY_ANNOTATION]: this.memory.text };
    const body = { ...base, metadata: { ...base.metadata, annotations }, spec };
    const request = this.#exists
      ? { method: "PUT", path: this.#path, body }
      : { method: "POST", path: this.#collection, body };
    try {
      this.#see(await client.request({ ...request, signal }));
      return true;
    } catch (error) {
      const { kind } = ClusterError.from(error);
      if (kind === "conflict" || (kind === "not-found" && this.#exists)) return false;
      throw error;
    }
  }

  #see(lease: LeaseObject): void {
    if (lease.metadata?.resourceVersion !== this.#seen.metadata?.resourceVersion) {
      this.#changedAt = this.#options.clock.now();
    }
    this.#seen = lease;
    this.#exists = true;
    if (!this.#isOurs)
      this.memory.text = lease.metadata?.annotations?.[MEMORY_ANNOTATION] ?? this.memory.text;
  }
}
