import { createHash } from "node:crypto";
import type { ObjectId, ObjectKind, Observed, ObservedObject } from "namespread";
import {
  systemClock,
  type CallOptions,
  type Change,
  type Clock,
  type Listing,
  type ObjectListing,
  type WriteOptions,
} from "namespread/adapters";
import { seededRandom } from "../time/random.ts";
import { ChangeLog, type LoggedChange } from "./change-log.ts";
import { Contents } from "./contents.ts";
import { Faults } from "./faults.ts";
import type { Keys } from "./metadata.ts";
import { NamespaceStore, SYSTEM_NAMESPACES } from "./namespace-store.ts";
import { ObjectStore, type ObjectChange, type ObjectPreconditions } from "./object-store.ts";
import { podSecurityWarnings } from "./pod-security.ts";
import type { Preconditions, Write } from "./preconditions.ts";
import { RequestHandler } from "./request-handler.ts";
import type { AcceptedWrite, Call } from "./request-log.ts";
import { Watches } from "./watches.ts";

/** How a simulated cluster behaves. */
export interface SimulationOptions {
  /** Default: the system clock. */
  readonly clock?: Clock;
  /** Decides the faults that occur by chance. Without it, the clock's `random` does. */
  readonly seed?: number;
  /** Whether to keep `requests`. Default: true. */
  readonly log?: boolean;
  /** How long a namespace is Terminating. Default: 5 seconds. */
  readonly terminationMs?: number;
  /** How many changes a watch can be behind and still resume. Default: 1,000. */
  readonly history?: number;
  /** How often a watch gets a bookmark. Default: a minute. */
  readonly bookmarkMs?: number;
}

type WriteCall = Call & Pick<AcceptedWrite, "operation" | "name">;
type Options = WriteOptions & Write;

/** The state of one simulated cluster, and the requests that its adapter and its HTTP server share. */
export class ApiServer {
  readonly name: string;
  readonly clock: Clock;
  readonly clusterId: string;
  readonly namespaces: NamespaceStore;
  readonly contents: Contents;
  readonly objects: ObjectStore;
  readonly faults: Faults;
  readonly handler: RequestHandler;
  readonly watches: Watches;
  readonly listeners = new Set<(write: AcceptedWrite) => void>();
  readonly #log: ChangeLog<Observed>;

  constructor(name: string, options: SimulationOptions) {
    const { clock = systemClock, seed, log: logging = true } = options;
    const { terminationMs = 5000, history = 1000, bookmarkMs = 60_000 } = options;
    const digest = createHash("sha256").update(`${seed}/${name}`).digest();
    const uidPrefix = digest
      .toString("hex", 0, 10)
      .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
    const random = seed === undefined ? () => clock.random() : seededRandom(digest.readInt32BE(10));
    const faults = (this.faults = new Faults(random));
    const log = (this.#log = new ChangeLog(history));
    const contents = (this.contents = new Contents(uidPrefix, history));
    const namespaces = new NamespaceStore({ clock, log, contents, uidPrefix, terminationMs });
    this.namespaces = namespaces;
    this.objects = new ObjectStore(namespaces, contents);
    this.watches = new Watches({ clock, faults, namespaces, bookmarkMs });
    this.handler = new RequestHandler(clock, faults, logging);
    log.subscribe(() => this.watches.setTimer());
    for (const system of SYSTEM_NAMESPACES) namespaces.create(system, {});
    this.name = name;
    this.clock = clock;
    this.clusterId = namespaces.existing("kube-system").uid;
  }

  /** Logs a request, and applies the faults to it. */
  call<Result>(
    call: Call,
    options: CallOptions | undefined,
    answer: () => Result,
  ): Promise<Result> {
    const time = this.clock.now();
    const request = { cluster: this.name, time, outcome: "pending" as const, ...call };
    return this.handler.handle(request, options?.signal, answer);
  }

  listing(): Listing {
    const items = this.namespaces.list();
    return { clusterId: this.clusterId, cursor: this.#log.cursor, items };
  }

  /** With our label or without. */
  objectListing(kind: ObjectKind, namespace?: string): ObjectListing {
    const items = this.objects.list(kind, namespace);
    return { cursor: this.contents.log(kind).cursor, items };
  }

  /** Resolves once the watch is open. */
  watch(cursor: string, options?: CallOptions): Promise<AsyncIterable<Change>> {
    const call = { operation: "watch" } as const;
    return this.call(call, options, () =>
      this.watches.open(this.#log, call, cursor, options?.signal),
    );
  }

  watchObjects(
    kind: ObjectKind,
    cursor: string,
    options?: CallOptions,
  ): Promise<AsyncIterable<LoggedChange<ObservedObject>>> {
    const call = { operation: "watch", kind } as const;
    return this.call(call, options, () =>
      this.watches.open(this.contents.log(kind), call, cursor, options?.signal),
    );
  }

  create(name: string, sent: Keys, options: Options): Promise<Observed> {
    return this.#write({ operation: "create", name, sent }, options, (call) =>
      this.namespaces.create(name, this.#mutated(call, sent), options),
    );
  }

  patch(seen: Preconditions, sent: Keys, options: Options): Promise<Observed> {
    const { name } = seen;
    return this.#write({ operation: "patch", name, seen, sent }, options, (call) => {
      const before = this.namespaces.existing(name);
      const after = this.namespaces.patch(seen, this.#mutated(call, sent), options);
      for (const warning of podSecurityWarnings(before, after, () => this.objects.refs(name))) {
        options.onWarning?.(warning);
      }
      return after;
    });
  }

  delete(seen: Preconditions, options: Options): Promise<Observed> {
    return this.#write({ operation: "delete", name: seen.name, seen }, options, (call) => {
      const after = this.namespaces.delete(seen, options);
      const [stuck] = options.dryRun ? [] : this.faults.trigger("stuck-deletion", call);
      stuck?.onLift.add(this.namespaces.hold(after));
      return after;
    });
  }

  createObject(id: ObjectId, sent: ObjectChange, options: Options): Promise<ObservedObject> {
    return this.#write({ operation: "create", ...idOf(id), sent }, options, (call) =>
      this.objects.create(id, this.#mutated(call, sent), options),
    );
  }

  patchObject(
    seen: ObjectPreconditions,
    sent: ObjectChange,
    options: Options,
  ): Promise<ObservedObject> {
    return this.#write({ operation: "patch", ...idOf(seen), seen, sent }, options, (call) =>
      this.objects.patch(seen, this.#mutated(call, sent), options),
    );
  }

  /** Resolves to the object if it is still there. */
  deleteObject(seen: ObjectPreconditions, options: Options): Promise<ObservedObject | undefined> {
    return this.#write({ operation: "delete", ...idOf(seen), seen }, options, (call) => {
      this.objects.delete(seen, { dryRun: true });
      const [stuck] = options.dryRun ? [] : this.faults.trigger("stuck-deletion", call);
      const after = this.objects.delete(seen, options, stuck !== undefined);
      stuck?.onLift.add(() => this.objects.release(after!));
      return after;
    });
  }

  /** Makes a write, and tells the listeners of it. */
  accept<After>(by: AcceptedWrite["by"], call: WriteCall, write: () => After): After {
    if (this.listeners.size === 0) return write();
    const { operation, kind, namespace, name } = call;
    const id = kind && { kind, namespace: namespace!, name };
    const before = id ? this.objects.get(id) : this.namespaces.get(name);
    const after = write();
    const time = this.clock.now();
    const accepted = { cluster: this.name, time, by, operation, name, ...id, before, after };
    for (const listener of this.listeners) listener(accepted as AcceptedWrite);
    return after;
  }

  #write<After>(call: WriteCall, options: Options, write: (call: Call) => After): Promise<After> {
    if (options.dryRun) return this.call({ ...call, dryRun: true }, options, () => write(call));
    return this.call(call, options, () => this.accept("adapter", call, () => write(call)));
  }

  /** What was sent, after the mutating webhooks. */
  #mutated(call: Call, sent: ObjectChange): ObjectChange {
    return this.faults.trigger("rewrite", call).reduce<ObjectChange>(
      (change, { fault }) => ({
        labels: { ...change.labels, ...fault.labels },
        annotations: { ...change.annotations, ...fault.annotations },
        body: { ...change.body, ...fault.body },
      }),
      sent,
    );
  }
}

export const idOf = ({ kind, namespace, name }: ObjectId): ObjectId => ({ kind, namespace, name });
