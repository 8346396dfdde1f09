/** One reconciler, run until it is idle. Every call of a `Fleet` is one such run. */

import {
  entryOf,
  hasEmptySource,
  isTrouble,
  Placer,
  statusOf,
  type Config,
  type DeclaredNamespace,
  type DeletionHistories,
  type FleetState,
  type Operation,
  type RunMode,
} from "#core";
import type { Entry, Inputs, Reason } from "namespread";
import type { Connections } from "../connections.ts";
import type { FleetQueue } from "../queue/fleet-queue.ts";
import { Waiters } from "../queue/waiters.ts";
import { Reconciler } from "../reconcile/reconciler.ts";
import { writtenEntry } from "../reconcile/written-entry.ts";
import type { ProgressEvent } from "./options.ts";
import { pollAwaited } from "./poll.ts";
import { WriteLog } from "./write-log.ts";

/** What a `Fleet` gives each of its calls. */
export interface Call {
  /** With every member, declared or named. */
  readonly inputs: Inputs;
  readonly config: Config;
  readonly queue: FleetQueue;
  readonly connections: Connections;
  /** What this fleet has deleted for this owner. */
  readonly history: DeletionHistories;
  readonly signal: AbortSignal;
  readonly emit: ((event: ProgressEvent) => void) | undefined;
}

/** What sets one call apart from the others. */
export interface Task {
  readonly operation: Operation;
  readonly writes: RunMode["writes"];
  /** It acts on just these namespaces. */
  readonly names?: readonly string[];
  /** It needs to know of no other namespace, so a few names are read one by one. */
  readonly isSelfContained?: boolean;
  /** The declared namespaces that bear on it. */
  readonly namespaces?: (state: FleetState) => readonly DeclaredNamespace[];
  /** The members to read. Default: those that it acts on. */
  readonly members?: (placer: Placer) => (name: string) => boolean;
  /** It keeps on, until the signal aborts, while a copy has one of these reasons. */
  readonly waitFor?: readonly Reason[];
  /** The longest that auto-propagation waits for a member that has not answered. */
  readonly patienceMs?: number;
}

export interface Outcome {
  readonly state: FleetState;
  readonly writes: WriteLog;
}

/** For more names than this, one list is cheaper than reading each. */
const MAX_NAMES_TO_GET = 8;

export async function run(call: Call, task: Task): Promise<Outcome> {
  const { inputs, config, queue, signal, emit } = call;
  const { operation, names, patienceMs } = task;
  const writes = new WriteLog();
  const waiters = new Waiters();
  const progress = (entry: Entry): void =>
    emit?.({
      type: "copy",
      entry,
      done: writes.size,
      total: writes.size + state.counts.copies.pending,
    });
  const byName = task.isSelfContained && (names?.length ?? Infinity) <= MAX_NAMES_TO_GET;
  const reconciler = new Reconciler({
    ...call,
    operation,
    names,
    mode: { writes: task.writes },
    read: { names: byName ? names : undefined, samples: operation.type === "ensure" },
    listener: {
      written(written) {
        const entry = writtenEntry(written);
        writes.add(entry);
        progress(entry);
      },
      decided({ situation, step, request }) {
        const status = step && statusOf(step.reason);
        const isResult = status && !request && (status === "kept" || isTrouble(status));
        if (emit && isResult && !situation.cluster.unusable) progress(entryOf(situation, step));
      },
      cluster: (health) => emit?.({ type: "cluster", ...health }),
      changed() {
        const isWaiting = isOutOfPatience && state.counts.of("under-review") > 0;
        if (isWaiting) giveUpReading("it did not answer within `patienceMs`");
        waiters.check();
      },
    },
  });
  const { state } = reconciler;
  const idle = (): Promise<void> => waiters.until(() => reconciler.isQuiet, signal);
  const giveUpReading = (cause: string): void => {
    for (const { name } of state.members.reading)
      reconciler.workers.get(name)?.reader.giveUp(cause);
  };
  const stop = (): void => reconciler.stop();
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop, { once: true });
  let isOutOfPatience = false;
  const cancelPatience =
    patienceMs === undefined || !config.autoPropagate
      ? undefined
      : queue.clock.after(patienceMs, () => {
          isOutOfPatience = true;
          reconciler.changed();
        });

  const placer = new Placer(inputs, config);
  reconciler.setRules(placer, inputs.hubId, task.members?.(placer) ?? config.actsOnCluster);
  state.setInputsComplete(!hasEmptySource(inputs));
  state.declare(new Map(task.namespaces?.(state).map((it) => [it.name, it])));
  reconciler.changed();
  try {
    await idle();
    const wait = { reasons: task.waitFor ?? [], clock: queue.clock, signal };
    for (let round = 0; await pollAwaited(reconciler, wait, round); round++) await idle();
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener("abort", stop);
    cancelPatience?.();
    stop();
  }
  // After an abort, mark unread members as failed and decide the rest, so every copy gets an entry.
  giveUpReading("the run was stopped before it answered");
  while (state.hasWork) state.work();
  return { state, writes };
}
