import { sleep, type Clock } from "namespread/adapters";
import type { LoggedChange } from "./change-log.ts";
import type { Faults, ActiveFault } from "./faults.ts";
import { expired, NoAnswer, outage } from "./refusals.ts";
import type { Call } from "./request-log.ts";

export interface WatchOptions {
  readonly clock: Clock;
  readonly faults: Faults;
  readonly call: Call;
  readonly cursor: string;
  readonly signal: AbortSignal | undefined;
  readonly onClose: () => void;
}

/** One open watch: the changes on their way to its reader, and what the faults do to them. */
export class Watch<Item> implements AsyncIterable<LoggedChange<Item>> {
  readonly #options: WatchOptions;
  /** Aborted with the error that the reader gets. */
  readonly #ended = new AbortController();
  #queue: { readonly change: LoggedChange<Item>; readonly dueAt: number }[] = [];
  #silencedBy: ActiveFault | undefined;
  #wakeReader: (() => void) | undefined;

  constructor(options: WatchOptions) {
    this.#options = options;
    options.signal?.addEventListener("abort", this.#abort);
  }

  send(change: LoggedChange<Item>): void {
    this.applyFaults();
    if (this.#ended.signal.aborted) return;
    const { clock, faults, call } = this.#options;
    this.#queue.push({ change, dueAt: clock.now() + faults.delay("late-watch", call) });
    this.#wakeReader?.();
  }

  /** Faults get their chance when a watch opens, when one is injected, and at every event. */
  applyFaults(): void {
    const { faults, call, cursor } = this.#options;
    if (this.#ended.signal.aborted) return;
    if (faults.triggers("drop-watch", call))
      return this.#end(new NoAnswer("request", "the watch was cut"));
    if (faults.triggers("expire-watch", call)) return this.#end(expired(cursor));
    this.#silencedBy ??= faults.trigger("silent-watch", call)[0];
    this.#silencedBy?.onLift.add(this.#resume);
  }

  applyOutage(): void {
    const { faults, call } = this.#options;
    if (faults.triggers("outage", call)) this.#end(outage());
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<LoggedChange<Item>> {
    const { clock } = this.#options;
    const { signal } = this.#ended;
    try {
      for (;;) {
        signal.throwIfAborted();
        if (this.#silencedBy || this.#queue.length === 0) {
          await new Promise<void>((resolve) => (this.#wakeReader = resolve));
          continue;
        }
        for (const { change, dueAt } of this.#queue.splice(0)) {
          if (dueAt > clock.now()) await sleep(clock, dueAt - clock.now(), signal);
          signal.throwIfAborted();
          yield change;
        }
      }
    } finally {
      this.#end(null);
    }
  }

  readonly #abort = (): void => this.#end(this.#options.signal?.reason);

  readonly #resume = (): void => {
    this.#silencedBy = undefined;
    this.#wakeReader?.();
  };

  #end(reason: unknown): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort(reason);
    this.#queue = [];
    this.#silencedBy?.onLift.delete(this.#resume);
    this.#options.signal?.removeEventListener("abort", this.#abort);
    this.#options.onClose();
    this.#wakeReader?.();
  }
}
