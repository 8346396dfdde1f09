import type { Entry, InputObject, InputsLike, ObjectKey, Settings } from "namespread";
import type { Clock } from "../clock.ts";
import type { Timing } from "../reconcile/list-and-watch.ts";
import type { EngineEvents, EventListener } from "./events.ts";
import type { Logger } from "./logger.ts";
import type { EngineStatus } from "./status.ts";

/**
 * Takes the inputs as they change. Changes made in one tick act together. Each promise settles
 * when they do, and rejects with an `InputError` if its own objects are invalid; it is safe to ignore.
 */
export interface InputSink {
  /** Replaces all of this source's objects. `hubId` is the identity of the cluster that they come from. */
  setInputs(inputs: InputsLike, options?: { readonly hubId?: string }): Promise<void>;
  /** Adds or replaces one object. */
  put(object: InputObject): Promise<void>;
  delete(object: ObjectKey): Promise<void>;
  /** Keeps to the last complete inputs, and deletes nothing, until the next `setInputs`. */
  markIncomplete(cause: Error): void;
}

/** What a source may know of its engine, to report back to where the inputs come from. */
export interface EngineView extends Pick<Settings, "only" | "owner"> {
  status(): EngineStatus;
  problems(): Iterable<Entry>;
  kept(): Iterable<Entry>;
  on<Event extends keyof EngineEvents>(event: Event, listener: EventListener<Event>): () => void;
  /** The policies that want a copy on this cluster. It walks the cluster's copies. */
  policiesOn(cluster: string): ReadonlySet<string>;
  /** False while the engine is paused, stopping or not the leader. */
  mayWrite(): boolean;
}

/** A few kilobytes that a source reads and sets, and that the next engine's source finds. */
export interface Memory {
  text: string | undefined;
}

/** What an engine gives each of its sources. */
export interface SourceContext extends Timing {
  readonly memory?: Memory;
  readonly engine: EngineView;
  readonly signal: AbortSignal;
  readonly clock: Clock;
  readonly logger: Logger;
}

/** Where an engine's inputs come from. */
export interface InputSource {
  /** Feeds `sink` until the signal aborts, and then resolves with nothing left open. */
  run(sink: InputSink, context: SourceContext): Promise<void>;
}
