import type { Ref } from "namespread";
import type { Clock } from "namespread/adapters";
import type { ChangeLog } from "./change-log.ts";
import type { Fault, Faults } from "./faults.ts";
import type { NamespaceStore } from "./namespace-store.ts";
import type { Call } from "./request-log.ts";
import { Watch } from "./watch.ts";

export interface WatchesOptions {
  readonly clock: Clock;
  readonly faults: Faults;
  readonly namespaces: NamespaceStore;
  readonly bookmarkMs: number;
}

/** A cluster's open watches, and its only lasting timer, which runs while there is one. */
export class Watches {
  readonly #options: WatchesOptions;
  /** Each with the log that it follows. */
  readonly #open = new Map<Watch<unknown>, { readonly cursor: string }>();
  #bookmarkAt = Infinity;
  #timerAt = Infinity;
  #cancelTimer: (() => void) | undefined;

  constructor(options: WatchesOptions) {
    this.#options = options;
  }

  open<Item extends Ref>(
    log: ChangeLog<Item>,
    call: Call,
    cursor: string,
    signal: AbortSignal | undefined,
  ): Watch<Item> {
    const { clock, faults, namespaces, bookmarkMs } = this.#options;
    signal?.throwIfAborted();
    namespaces.finishDeletions();
    const missed = log.since(cursor);
    const onClose = (): void => {
      unsubscribe();
      this.#open.delete(watch);
      this.setTimer();
    };
    const watch = new Watch<Item>({ clock, faults, call, cursor, signal, onClose });
    const unsubscribe = log.subscribe((change) => watch.send(change));
    if (this.#open.size === 0) this.#bookmarkAt = clock.now() + bookmarkMs;
    this.#open.set(watch, log);
    watch.applyFaults();
    for (const change of missed) watch.send(change);
    this.setTimer();
    return watch;
  }

  apply(injected: Fault): void {
    for (const watch of this.#open.keys()) {
      if (injected.type === "outage") watch.applyOutage();
      else watch.applyFaults();
    }
  }

  /** For the next bookmark, or the next deletion that is due. */
  setTimer(): void {
    const { clock, namespaces } = this.#options;
    const at =
      this.#open.size === 0
        ? Infinity
        : Math.min(this.#bookmarkAt, namespaces.nextDeletionAt ?? Infinity);
    if (at === this.#timerAt) return;
    this.#cancelTimer?.();
    this.#timerAt = at;
    this.#cancelTimer =
      at < Infinity ? clock.after(at - clock.now(), () => this.#onTimer()) : undefined;
  }

  #onTimer(): void {
    const { clock, namespaces, bookmarkMs } = this.#options;
    this.#timerAt = Infinity;
    namespaces.finishDeletions();
    if (clock.now() >= this.#bookmarkAt) {
      this.#bookmarkAt = clock.now() + bookmarkMs;
      for (const [watch, { cursor }] of this.#open) watch.send({ type: "bookmark", cursor });
    }
    this.setTimer();
  }
}
