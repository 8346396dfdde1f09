import { sleep, type Clock } from "../clock.ts";
import { Scope } from "../queue/scope.ts";
import { merged, type HubObject, type Objects } from "./objects.ts";

const GRACE_MS = 10_000;

/** Keeps a deleted baseline in force for a while, since tools replace an object by deleting it first. */
export class DeletedBaselines {
  readonly #clock: Clock;
  readonly #signal: AbortSignal;
  readonly #onExpiry: () => void;
  readonly #baselines = new Map<string, HubObject>();
  readonly #timers = new Map<string, Scope>();

  constructor({ clock, signal }: { clock: Clock; signal: AbortSignal }, onExpiry: () => void) {
    this.#clock = clock;
    this.#signal = signal;
    this.#onExpiry = onExpiry;
  }

  /** These rules, and the baselines that earlier rules had until just now. */
  addTo(rules: Objects): Objects {
    for (const [key, object] of rules) {
      if (object.kind !== "NamespaceBaseline") continue;
      this.#baselines.set(key, object);
      this.#cancel(key);
    }
    for (const key of this.#baselines.keys()) {
      if (!rules.has(key) && !this.#timers.has(key)) this.#expireLater(key);
    }
    return this.#timers.size === 0 ? rules : merged([rules, this.#baselines]);
  }

  #expireLater(key: string): void {
    const timer = new Scope(this.#signal);
    this.#timers.set(key, timer);
    const expire = (): void => {
      this.#cancel(key);
      this.#baselines.delete(key);
      this.#onExpiry();
    };
    sleep(this.#clock, GRACE_MS, timer.signal).then(expire, () => {});
  }

  #cancel(key: string): void {
    this.#timers.get(key)?.end();
    this.#timers.delete(key);
  }
}
