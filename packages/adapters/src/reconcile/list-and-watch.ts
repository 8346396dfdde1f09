import { sleep, type Clock } from "../clock.ts";
import { ClusterError, type Change } from "../contract.ts";
import { backoffMs, type Backoff } from "../queue/backoff.ts";
import { Scope } from "../queue/scope.ts";

/** How an engine keeps up with clusters. */
export interface Timing {
  /** How often everything is listed again, and refused writes are tried again. Default: 5 min. */
  readonly resyncMs?: number;
  /** How often an adapter without `watch` is listed. Default: 10 s. */
  readonly pollMs?: number;
  /** A watch with no event or bookmark for this long is opened again. Default: 90 s. */
  readonly silenceMs?: number;
}

export const DEFAULT_TIMING: Required<Timing> = {
  resyncMs: 300_000,
  pollMs: 10_000,
  silenceMs: 90_000,
};

/** One collection to keep up with, and where its news goes. */
export interface Watchable<Item> {
  /** Lists and takes in the whole collection, and returns the cursor to watch from. */
  list(): Promise<string>;
  watch(cursor: string, signal: AbortSignal): AsyncIterable<Change<Item>> | undefined;
  changed(change: Change<Item>): unknown;
  /** What is known may be out of date until the next `list`. */
  failed(error: ClusterError): void;
}

export interface ListAndWatchOptions extends Timing {
  readonly clock: Clock;
  readonly signal: AbortSignal;
}

const RECONNECT: Backoff = { firstMs: 200, maxMs: 30_000 };
/** A watch that lasted this long was healthy, however it ended: it outlived a request's deadline. */
const HEALTHY_MS = 30_000;

/** The list-and-watch loop of members and hub alike. It runs until `signal` aborts, and never rejects. */
export async function listAndWatch<Item>(
  collection: Watchable<Item>,
  options: ListAndWatchOptions,
): Promise<void> {
  const { clock, signal } = options;
  const { resyncMs = DEFAULT_TIMING.resyncMs, pollMs = DEFAULT_TIMING.pollMs } = options;
  const jittered = (ms: number): number => ms * (0.9 + clock.random() / 10);
  let cursor: string | undefined;
  let relistAt = 0;
  /** Attempts in a row that came to nothing. */
  let failures = 0;

  while (!signal.aborted) {
    let waitMs = 0;
    let watchedSince: number | undefined;
    try {
      if (cursor === undefined || clock.now() >= relistAt) {
        cursor = await collection.list();
        relistAt = clock.now() + jittered(resyncMs);
      }
      watchedSince = clock.now();
      const watched = await watchOnce(collection, cursor, relistAt, options, (next) => {
        cursor = next;
        failures = 0;
      });
      if (!watched) [cursor, failures, waitMs] = [undefined, 0, jittered(pollMs)];
      else if (clock.now() - watchedSince >= HEALTHY_MS || clock.now() >= relistAt) failures = 0;
      else waitMs = backoffMs(clock, ++failures, RECONNECT);
    } catch (thrown) {
      if (signal.aborted) return;
      const error = ClusterError.from(thrown);
      if (clock.now() - (watchedSince ?? Infinity) >= HEALTHY_MS) failures = 0;
      waitMs = Math.max(error.retryAfterMs ?? 0, backoffMs(clock, ++failures, RECONNECT));
      // Watches break all the time, so the first break only means taking up where it left off.
      const resumes = watchedSince !== undefined && failures === 1 && error.kind !== "expired";
      if (!resumes) cursor = undefined;
      if (!resumes && error.kind !== "expired") collection.failed(error);
    }
    if (waitMs > 0) await sleep(clock, waitMs, signal).catch(() => {});
  }
}

/** Until the watch ends, falls silent or is due for a relist. False where there is no watching. */
async function watchOnce<Item>(
  collection: Watchable<Item>,
  cursor: string,
  until: number,
  { clock, signal, silenceMs = DEFAULT_TIMING.silenceMs }: ListAndWatchOptions,
  moved: (cursor: string) => void,
): Promise<boolean> {
  const scope = new Scope(signal);
  let heardAt = clock.now();
  let cancel: (() => void) | undefined;
  // One timer that sets itself again is far cheaper than a new one for each event.
  const guard = (): void => {
    const leftMs = Math.min(until, heardAt + silenceMs) - clock.now();
    if (leftMs > 0) cancel = clock.after(leftMs, guard);
    else scope.end();
  };
  scope.signal.addEventListener("abort", () => cancel?.(), { once: true });
  try {
    scope.signal.throwIfAborted();
    const changes = collection.watch(cursor, scope.signal);
    if (!changes) return false;
    guard();
    for await (const change of changes) {
      if (scope.signal.aborted) break;
      heardAt = clock.now();
      collection.changed(change);
      moved(change.cursor);
    }
  } catch (error) {
    if (!scope.signal.aborted) throw error;
  } finally {
    scope.end();
  }
  return true;
}
