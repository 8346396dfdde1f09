import { entryOf, isTrouble, statusOf, type Decided } from "#core";
import { EventEmitter } from "eventemitter3";
import { InputError, type Entry } from "namespread";
import type { ClusterHealth } from "../reconcile/cluster-worker.ts";
import type { Written } from "../reconcile/step-runner.ts";
import { writtenEntry } from "../reconcile/written-entry.ts";
import { shielded, type Logger } from "./logger.ts";

/** The engine's events, with the arguments of their listeners. */
export interface EngineEvents {
  /** A write was made, of the namespace or of the one object in `objects`. */
  written: [entry: Entry];
  /** Something deleted a copy of ours, and it was created again: empty. Follows `written`. */
  recreated: [entry: Entry];
  /** Something changed a copy or its objects, and that was undone. Follows `written`. */
  repaired: [entry: Entry, changedBy: string | undefined];
  /** A copy is newly failed, in conflict or waiting. */
  problem: [entry: Entry];
  /** Something keeps undoing our writes to a copy, so they are slowed. Follows `problem`. */
  contested: [entry: Entry];
  /** A copy is not wanted, and this guard keeps it. */
  kept: [entry: Entry];
  /** What `engine.namespace(name)` returns has changed. Changes close together come as one. */
  changed: [namespace: string];
  cluster: [health: ClusterHealth];
  /** The inputs have become complete or, with an error, have stopped being so. */
  inputs: [error: Error | undefined];
  converged: [];
}

/** A listener for one of the engine's events. */
export type EventListener<Event extends keyof EngineEvents> = (
  ...args: EngineEvents[Event]
) => unknown;

/** Tells the host what happens, by events and by its logger. Nothing that they throw reaches us. */
export class EventPublisher {
  readonly logger: Logger;
  readonly #emitter = new EventEmitter<keyof EngineEvents>();
  readonly #changed = new Set<string>();

  constructor(logger: Logger | undefined) {
    this.logger = shielded(logger);
  }

  on<Event extends keyof EngineEvents>(event: Event, listener: EventListener<Event>): () => void {
    const complain = (error: unknown): void =>
      this.logger.error("A listener failed", { event, cause: String(error) });
    const guarded = (...args: unknown[]): void => {
      try {
        const result = listener(...(args as EngineEvents[Event]));
        if (result instanceof Promise) result.catch(complain);
      } catch (error) {
        complain(error);
      }
    };
    this.#emitter.on(event, guarded);
    return () => void this.#emitter.off(event, guarded);
  }

  emit<Event extends keyof EngineEvents>(event: Event, ...args: EngineEvents[Event]): void {
    this.#emitter.emit(event, ...args);
  }

  written(written: Written): void {
    const { situation, key, warnings } = written;
    const entry = writtenEntry(written);
    const fields = fieldsOf(entry);
    if (entry.action === "delete") this.logger.info("Deleted a copy", fields);
    else if (entry.objects?.[0]?.action === "delete") this.logger.info("Deleted an object", fields);
    else this.logger.debug("Wrote a copy", fields);
    if (warnings.length > 0) this.logger.warn("A cluster accepted a write with warnings", fields);
    this.emit("written", entry);

    const { object } = key;
    const before = object
      ? situation.objects.find((it) => it.kind === object.kind && it.name === object.name)
      : situation;
    if (before?.notes.vanished) {
      this.logger.warn("A copy was deleted by something else, and was created again", fields);
      this.emit("recreated", entry);
    } else if (before?.notes.driftedAt !== undefined) {
      const changedBy = before.observed?.changedBy;
      const repaired = [
        ...entry.changes.map(({ key }) => key),
        ...(entry.objects?.[0]?.changes.map(({ path }) => path) ?? []),
      ];
      this.logger.info("Repaired drift", { ...fields, repaired, changedBy });
      this.emit("repaired", entry, changedBy);
    }
  }

  decided({ situation, step, request }: Decided): void {
    this.noteChange(situation.name);
    const status = step && statusOf(step.reason);
    if (!status || situation.cluster.unusable) return;
    if (!isTrouble(status) && (status !== "kept" || request?.type === "patch")) return;
    const entry = entryOf(situation, step);
    const isExpected = status === "kept" || status === "waiting";
    this.logger[isExpected ? "info" : "warn"](entry.message, fieldsOf(entry));
    this.emit(status === "kept" ? "kept" : "problem", entry);
    const reasons = [entry.reason, ...(entry.objects ?? []).map(({ reason }) => reason)];
    if (reasons.includes("contested")) this.emit("contested", entry);
  }

  noteChange(namespace: string): void {
    if (this.#emitter.listenerCount("changed") > 0) this.#changed.add(namespace);
  }

  publishChanges(): void {
    for (const namespace of this.#changed) {
      this.#changed.delete(namespace);
      this.emit("changed", namespace);
    }
  }

  /** `namespaces` are those on the cluster, which are ready only while it is connected. */
  cluster(health: ClusterHealth, namespaces: Iterable<string> = []): void {
    const { cluster, state, message: cause } = health;
    if (this.#emitter.listenerCount("changed") > 0)
      for (const namespace of namespaces) this.#changed.add(namespace);
    this.logger[cause ? "warn" : "info"](`A cluster is ${state}`, { cluster, cause });
    this.emit("cluster", health);
  }

  inputs(error: Error | undefined): void {
    const code = error instanceof InputError ? error.diagnostics[0]?.code : undefined;
    if (!error) this.logger.info("The inputs are complete");
    else
      this.logger.error("The inputs are incomplete, so nothing is deleted", {
        code,
        cause: error.message,
      });
    this.emit("inputs", error);
  }
}

/** Not the labels and annotations, which are long and may be private. */
function fieldsOf({ cluster, namespace, action, reason, warnings, objects }: Entry): object {
  const [only, second] = objects ?? [];
  const object = only && !second ? `${only.kind}/${only.name}` : undefined;
  return {
    cluster,
    namespace,
    action,
    reason,
    ...(object && { object }),
    ...(warnings && { warnings }),
  };
}
