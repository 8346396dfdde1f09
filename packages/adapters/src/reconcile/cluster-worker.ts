import { waitForOthersMs, type ClusterRecords, type Decided, type FleetState } from "#core";
import type { Member } from "namespread";
import { sameAccess, type Connections } from "../connections.ts";
import { ClusterError, type ClusterAdapter } from "../contract.ts";
import { HttpError } from "../kubernetes/failures.ts";
import type { Turn } from "../queue/cluster-queue.ts";
import type { FleetQueue } from "../queue/fleet-queue.ts";
import { Scope } from "../queue/scope.ts";
import { Timers } from "../queue/timers.ts";
import { WorkQueue } from "../queue/work-queue.ts";
import { ClusterCache } from "./cluster-cache.ts";
import { ClusterReader, type ReadOptions } from "./cluster-reader.ts";
import { DEFAULT_TIMING } from "./list-and-watch.ts";
import { StepRunner, type Written } from "./step-runner.ts";

/**
 * How a member is doing. `duplicate`: another member is the same cluster. `refused`: it is not the
 * cluster that its `spec.id` or its copies say.
 */
export interface ClusterHealth {
  readonly cluster: string;
  readonly state: "reading" | "connected" | "unreachable" | "duplicate" | "refused";
  readonly message?: string;
}

export interface ClusterWorkerParts {
  readonly state: FleetState;
  readonly records: ClusterRecords;
  readonly queue: FleetQueue;
  readonly connections: Connections;
  readonly read: ReadOptions;
  readonly signal: AbortSignal;
  /** Asked just before each request. */
  readonly mayWork: () => boolean;
  readonly onWritten: (written: Written) => void;
  readonly onChange: () => void;
  /** The member has been read, has failed, or is done waiting. */
  readonly onMemberChange: () => void;
}

/** Past this many urgent keys a new copy takes its turn, so a flood cannot bury a single edit. */
const MAX_URGENT_CREATES = 16;
/** No namespace has this name. */
const WAIT_FOR_OTHERS_TIMER = "";

/** Works on the copies of one member, one request at a time for each. */
export class ClusterWorker {
  readonly records: ClusterRecords;
  readonly reader: ClusterReader;
  readonly queue: WorkQueue;
  readonly #parts: ClusterWorkerParts;
  readonly #scope: Scope;
  readonly #runner: StepRunner;
  readonly #timers: Timers;
  #member: Member;
  /** When it was first read, until it has waited for a member that may be the same cluster. */
  #readAt: number | "waited" | undefined;

  constructor(parts: ClusterWorkerParts) {
    const { state, records, queue, connections, read, mayWork, onWritten, onChange } = parts;
    const { clock, yielder } = queue;
    const { signal } = (this.#scope = new Scope(parts.signal));
    const access = { queue: queue.forCluster(records.name), clock, signal };
    const cache = new ClusterCache(state, records, clock, read.watch !== undefined);
    const connect = (): Promise<ClusterAdapter> => connections.adapterFor(records.member);
    const retryAfterMs = read.watch ? (read.watch.resyncMs ?? DEFAULT_TIMING.resyncMs) : Infinity;
    this.#parts = parts;
    this.#member = records.member;
    this.records = records;
    this.#timers = new Timers(clock, signal);
    this.reader = new ClusterReader({
      ...read,
      state,
      records,
      cache,
      connect,
      access,
      yielder,
      onChange: parts.onMemberChange,
    });
    this.#runner = new StepRunner({
      state,
      records,
      cache,
      clock,
      signal,
      retryAfterMs,
      onWritten,
    });
    this.queue = new WorkQueue({
      ...access,
      retriesForever: read.watch !== undefined,
      // On a member that is refused or unread no step has a request, so its keys just drain.
      isOpen: () =>
        (records.unusable !== undefined || (this.reader.isListed && this.#readAt === "waited")) &&
        mayWork(),
      handle: (name, turn) => this.#handle(name, turn),
      onFailure: (name, error, willRetry) => {
        this.#runner.fail(name, error, willRetry);
        state.decide(records, name);
        onChange();
      },
      onIdle: onChange,
    });
  }

  get health(): ClusterHealth {
    const { name: cluster, refusal, failure } = this.records;
    if (refusal && refusal.reason !== "cluster-unread") {
      const state = refusal.reason === "duplicate-cluster" ? "duplicate" : "refused";
      return { cluster, state, message: refusal.detail };
    }
    const message = refusal?.detail ?? failure;
    if (message) return { cluster, state: "unreachable", message };
    return { cluster, state: this.reader.isListed ? "connected" : "reading" };
  }

  /** Its kubeconfig was refused before any server had a say. */
  get secretIsBroken(): boolean {
    const { failure } = this.reader;
    if (!this.records.member.secret || failure instanceof HttpError) return false;
    return failure?.kind === "invalid" || failure?.kind === "denied";
  }

  /** Starts to read the member, or does so anew where its credentials have changed. */
  connect(): void {
    const { member, wasValid } = this.records;
    const isCurrent = this.reader.hasStarted && sameAccess(this.#member, member);
    this.#member = member;
    if (wasValid && !isCurrent) this.reader.start();
  }

  /** `stillReading` are the addresses of the members whose first read is under way. */
  wake(stillReading: ReadonlySet<unknown>): void {
    const { queue, connections, onMemberChange } = this.#parts;
    if (this.#readAt !== "waited" && this.records.isRead) {
      const now = queue.clock.now();
      const waitMs = waitForOthersMs(
        this.records,
        connections.addressOf(this.records.member),
        stillReading,
      );
      const readAt: number = (this.#readAt = this.#readAt ?? now);
      const leftMs = readAt + waitMs - now;
      this.#timers.set(WAIT_FOR_OTHERS_TIMER, leftMs > 0 ? leftMs : undefined, onMemberChange);
      if (leftMs <= 0) this.#readAt = "waited";
    }
    this.queue.wake();
  }

  /** Arranges what a step asks for: a request, a list of objects, a timer. */
  schedule({ situation, step, isUrgent, request }: Decided): void {
    const { name, mode } = situation;
    const { state, onChange } = this.#parts;
    for (const kind of step?.needsKinds ?? []) this.reader.needKind(kind);
    if (mode.continuous) {
      this.#timers.set(name, step?.recheckInMs, () => {
        state.decide(this.records, name);
        onChange();
      });
    }
    if (!request) return this.queue.forget(name);
    const isFlood = request.type === "create" && this.queue.urgentCount >= MAX_URGENT_CREATES;
    this.queue.add(name, isUrgent && !isFlood);
    // Behind other slow checks, the one just made would be too old for its deletion every time.
    if (request.type === "delete") this.queue.putFirst(name);
  }

  stop(): void {
    this.#scope.end();
  }

  /** The decision is made now that the copy's turn has come, so a newer input or a pause counts. */
  async #handle(name: string, turn: Turn): Promise<void> {
    const { state, onChange } = this.#parts;
    const { reader, records } = this;
    const decided = state.decide(records, name);
    const request = decided?.request;
    if (!request) return onChange();
    try {
      // Deciding has queued the copy again, so its request follows the check.
      if (reader.identityIsDue) await turn.read(() => reader.checkIdentity(this.#scope.signal));
      else await this.#runner.run(decided, request, reader.adapter as ClusterAdapter, turn);
    } catch (error) {
      reader.identityIsDue ||= ClusterError.from(error).kind === "unavailable";
      throw error;
    }
    onChange();
  }
}
