import type { Clock } from "../clock.ts";
import type { ClusterQueue } from "./cluster-queue.ts";
import { Scope } from "./scope.ts";
import { WorkQueue } from "./work-queue.ts";

export interface QueueAccess {
  readonly queue: ClusterQueue;
  readonly clock: Clock;
  readonly signal: AbortSignal;
}

/** One read, with the queue's limits and retries. */
export async function readWithRetries<Result>(
  access: QueueAccess,
  request: () => Promise<Result>,
): Promise<Result> {
  access.signal.throwIfAborted();
  const scope = new Scope(access.signal);
  try {
    return await new Promise((resolve, reject) => {
      scope.signal.addEventListener("abort", () => reject(access.signal.reason), { once: true });
      new WorkQueue({
        ...access,
        signal: scope.signal,
        handle: (_, turn) => turn.read(request).then(resolve),
        onFailure: (_, error, willRetry) => willRetry || reject(error),
      }).add("");
    });
  } finally {
    scope.end();
  }
}
