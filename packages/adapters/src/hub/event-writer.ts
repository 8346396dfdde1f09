import { listOf } from "#core";
import { LRUCache } from "lru-cache";
import type { Entry } from "namespread";
import { sleep, timeOf } from "../clock.ts";
import { ClusterError } from "../contract.ts";
import type { SourceContext } from "../engine/source.ts";
import { Waiters } from "../queue/waiters.ts";
import { printable } from "../kubernetes/failures.ts";
import { isForbidden, type Hub } from "./hub.ts";

/** Kubernetes keeps the Events of cluster-scoped objects in `default`. */
const EVENTS = "/api/v1/namespaces/default/events";

const ROUND_MS = 1000;
/** For each reason, so that a flood of failures does not hide a deletion. */
const WRITES_PER_ROUND = 2;
const MAX_QUEUED = 1000;
/** One Event's count is raised this often at most. */
const REPEAT_MS = 10_000;
const MAX_REMEMBERED = 4096;
const MAX_MESSAGE_LENGTH = 1024;
const AFTER_FORBIDDEN_MS = 600_000;

/** Each reason of an Event, with its type and what it says of the members. */
const REASONS = {
  CopyFailed: ["Warning", "Failed on"],
  CopyInConflict: ["Warning", "In conflict on"],
  CopyDeleted: ["Normal", "Deleted on"],
  CopyRecreated: ["Warning", "Deleted by something else, and created again, on"],
  DriftRepaired: ["Warning", "Repaired on"],
} as const;

type EventReason = keyof typeof REASONS;

/** What happened to one namespace for one reason since its Event was last written. */
interface Occurrences {
  count: number;
  readonly members: Set<string>;
  /** Of the latest. */
  detail: string;
}

interface WrittenEvent {
  readonly name: string;
  readonly count: number;
  readonly at: number;
}

/** Writes Kubernetes Events on the hub, about the namespace that something happened to. */
export class EventWriter {
  readonly #hub: Hub;
  readonly #context: SourceContext;
  readonly #uidOf: (namespace: string) => string | undefined;
  /** By reason, and then by namespace. */
  readonly #queues = new Map<EventReason, Map<string, Occurrences>>();
  /** By reason and namespace. */
  readonly #written = new LRUCache<string, WrittenEvent>({ max: MAX_REMEMBERED });
  readonly #waiters = new Waiters();
  #forbiddenUntil: number | undefined;

  constructor(hub: Hub, context: SourceContext, uidOf: (namespace: string) => string | undefined) {
    this.#hub = hub;
    this.#context = context;
    this.#uidOf = uidOf;
  }

  /** Until the context's signal aborts. */
  async run(): Promise<void> {
    const { engine, clock, signal } = this.#context;
    const listeners = [
      engine.on("problem", (entry) => this.#onProblem(entry)),
      engine.on("written", (entry) => {
        if (entry.action === "delete") this.#add("CopyDeleted", entry, entry.message);
      }),
      engine.on("recreated", (entry) => this.#add("CopyRecreated", entry)),
      engine.on("repaired", (entry, changedBy) =>
        this.#add("DriftRepaired", entry, describeRepair(entry, changedBy)),
      ),
    ];
    try {
      for (;;) {
        await this.#waiters.until(
          () => [...this.#queues.values()].some(({ size }) => size > 0),
          signal,
        );
        // The wait comes first, so that the same news from several members makes one Event.
        await sleep(clock, ROUND_MS, signal);
        await this.#round().catch((error: unknown) => this.#onFailure(error));
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      for (const remove of listeners) remove();
    }
  }

  /** The engine reports none for a member that is unread or refused, whose status says so once. */
  #onProblem(entry: Entry): void {
    const { status, message } = entry;
    if (status === "failed") this.#add("CopyFailed", entry, message);
    else if (status === "conflict") this.#add("CopyInConflict", entry, message);
  }

  #add(reason: EventReason, { namespace, cluster }: Entry, detail = ""): void {
    if (this.#context.clock.now() < (this.#forbiddenUntil ?? -Infinity)) return;
    const queue = this.#queues.get(reason) ?? new Map<string, Occurrences>();
    if (queue.size >= MAX_QUEUED && !queue.has(namespace)) return;
    const occurrences = queue.get(namespace) ?? { count: 0, members: new Set(), detail };
    occurrences.count++;
    occurrences.members.add(cluster);
    occurrences.detail = detail;
    this.#queues.set(reason, queue.set(namespace, occurrences));
    this.#waiters.check();
  }

  async #round(): Promise<void> {
    const { engine, clock } = this.#context;
    for (const [reason, queue] of this.#queues) {
      let writes = 0;
      for (const [namespace, occurrences] of queue) {
        if (writes === WRITES_PER_ROUND || !engine.mayWrite()) break;
        const key = `${reason}/${namespace}`;
        const previous = this.#written.get(key);
        if (previous && clock.now() < previous.at + REPEAT_MS) continue;
        writes++;
        queue.delete(namespace);
        this.#written.set(key, await this.#write(reason, namespace, occurrences, previous));
      }
    }
  }

  async #write(
    reason: EventReason,
    namespace: string,
    { count, members, detail }: Occurrences,
    previous: WrittenEvent | undefined,
  ): Promise<WrittenEvent> {
    const { client, signal } = this.#hub;
    const { monotonic: at, wall } = timeOf(this.#context.clock);
    const time = new Date(wall).toISOString();
    const [type, phrase] = REASONS[reason];
    const text = `${phrase} ${listOf([...members].sort())}. ${detail}`;
    const message = printable(text.slice(0, MAX_MESSAGE_LENGTH));
    if (previous) {
      const body = { count: previous.count + count, lastTimestamp: time, message };
      try {
        await client.request({ method: "PATCH", path: `${EVENTS}/${previous.name}`, body, signal });
        return { name: previous.name, count: body.count, at };
      } catch (error) {
        // Events expire, by default after an hour.
        if (ClusterError.from(error).kind !== "not-found") throw error;
      }
    }
    const name = `${namespace}.${crypto.randomUUID()}`;
    const body = {
      apiVersion: "v1",
      kind: "Event",
      metadata: { name },
      involvedObject: {
        apiVersion: "v1",
        kind: "Namespace",
        name: namespace,
        uid: this.#uidOf(namespace),
      },
      source: { component: "namespread" },
      type,
      reason,
      message,
      count,
      firstTimestamp: time,
      lastTimestamp: time,
    };
    await client.request({ method: "POST", path: EVENTS, body, signal });
    return { name, count, at };
  }

  /** An Event that cannot be written is dropped: the log and the status have the same news. */
  #onFailure(error: unknown): void {
    const { clock, logger } = this.#context;
    const fields = { hub: this.#hub.name, cause: ClusterError.from(error).message };
    if (!isForbidden(error)) return logger.debug("An Event could not be written", fields);
    if (this.#forbiddenUntil === undefined) {
      logger.warn(
        "No Events are written: grant create and patch on events in the hub's namespace default",
        fields,
      );
    }
    this.#forbiddenUntil = clock.now() + AFTER_FORBIDDEN_MS;
    this.#queues.clear();
  }
}

/** Names keys and objects, and never their values. */
function describeRepair({ changes, objects = [] }: Entry, changedBy: string | undefined): string {
  const repaired = [
    ...changes.map(({ key }) => key),
    ...objects.map(({ kind, name }) => `${kind}/${name}`),
  ];
  return `${changedBy ?? "Something else"} had changed ${listOf(repaired) || "its marks"}.`;
}
