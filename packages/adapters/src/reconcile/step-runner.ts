import { isDeepStrictEqual } from "node:util";
import {
  afterWrite,
  asSentence,
  checkedContents,
  hasLanded,
  isWrite,
  nextStep,
  objectOf,
  repeatsWrite,
  type ClusterRecords,
  type Decided,
  type Decision,
  type FleetState,
  type ItemRecord,
  type Request,
  type Situation,
  type Step,
  type Write,
} from "#core";
import type { Observed } from "namespread";
import type { Clock } from "../clock.ts";
import { ClusterError, type ClusterAdapter } from "../contract.ts";
import type { Turn } from "../queue/cluster-queue.ts";
import type { ClusterCache, Item, ItemKey } from "./cluster-cache.ts";
import { dryRun, get, listContents, send } from "./executor.ts";

/** A write that was made. */
export interface Written {
  readonly situation: Situation;
  readonly step: Step;
  readonly key: ItemKey;
  readonly warnings: readonly string[];
  /** The copy needs more writes. */
  readonly isPartial: boolean;
}

export interface StepRunnerParts {
  readonly state: FleetState;
  readonly records: ClusterRecords;
  readonly cache: ClusterCache;
  readonly clock: Clock;
  readonly signal: AbortSignal;
  /** How long a refused request is left alone. */
  readonly retryAfterMs: number;
  readonly onWritten: (written: Written) => void;
}

/** One request, with what led to it and where it goes. */
interface Job {
  readonly situation: Situation;
  readonly step: Step;
  readonly key: ItemKey;
  readonly adapter: ClusterAdapter;
  readonly turn: Turn;
}

const CHANGED_MEANWHILE = "It changed while it was being planned, so its write was not checked.";

/** Carries out the request of a step on one cluster, and records what came of it. */
export class StepRunner {
  readonly #parts: StepRunnerParts;
  /** The request that each copy's last turn failed on, for the work queue's verdict. */
  readonly #failed = new Map<string, { readonly step: Step; readonly request: Request }>();
  /** For each object that is to be replaced: the write whose dry run has passed. */
  readonly #checked = new WeakMap<ItemRecord, Write>();

  constructor(parts: StepRunnerParts) {
    this.#parts = parts;
  }

  /** Rejects with the request's `ClusterError`. */
  async run(
    { situation, step }: Decided,
    request: Request,
    adapter: ClusterAdapter,
    queueTurn: Turn,
  ): Promise<void> {
    const { state, records, cache, signal } = this.#parts;
    const key = { namespace: situation.name, object: objectOf(request) };
    const turn = this.#onThisCluster(queueTurn);
    cache.beginRequest(key.namespace);
    try {
      const job = { situation, step: step as Step, key, adapter, turn };
      const isReal = isWrite(request) && situation.mode.writes === "real";
      if (isReal && this.#isChecked(key, request)) return await this.#write(job, request);
      await this.#read(job, request);
      state.decide(records, key.namespace);
    } catch (error) {
      this.#failed.set(key.namespace, { step: step as Step, request });
      throw error;
    } finally {
      if (!signal.aborted) cache.endRequest(key.namespace);
    }
  }

  /** The work queue has given up on the copy or, with `willRetry`, will try again. */
  fail(namespace: string, error: ClusterError, willRetry: boolean): void {
    const { state, records, cache, clock, retryAfterMs } = this.#parts;
    const { step = nextStep(state.situationOf(records, namespace)), request } =
      this.#failed.get(namespace) ?? {};
    this.#failed.delete(namespace);
    const refused = request !== undefined && (error.kind === "denied" || error.kind === "invalid");
    const isLasting = retryAfterMs < Infinity && error.kind === "unavailable";
    if (willRetry && !isLasting) return;
    const object = refused && isWrite(request) ? objectOf(request) : undefined;
    const record = cache.recordOf({ namespace, object });
    const decision = failureOf(record.notes.unconfirmed ?? step, error);
    const retryAt = willRetry ? undefined : clock.now() + retryAfterMs;
    record.note({
      failure: { decision, retryAt, refused: refused && (isWrite(request) || "write" in request) },
    });
  }

  /** Drops an answer that comes after the member has turned out to be another cluster. */
  #onThisCluster(turn: Turn): Turn {
    const { records } = this.#parts;
    const { id } = records;
    const checked = <Answer>(answer: Answer): Answer => {
      if (records.id === id) return answer;
      throw new ClusterError(
        "unavailable",
        "The member became another cluster during the request.",
      );
    };
    return {
      read: (request) => turn.read(request).then(checked),
      write: (request) => turn.write(request).then(checked),
    };
  }

  /** Every request that changes nothing: reads and dry runs. */
  async #read(job: Job, request: Request): Promise<void> {
    const { situation, key, adapter, turn } = job;
    const { cache, clock, signal } = this.#parts;
    const startedAt = clock.now();
    if (request.type === "get") return this.#get(job);
    if (request.type === "check-contents") {
      const found = await turn.read(() => listContents(adapter, key.namespace, request, signal));
      return cache
        .recordOf(key)
        .note({ contents: checkedContents(situation, found, startedAt), failure: undefined });
    }
    if (request.type === "check-pod-security") {
      const warnings = await this.#markingStale(
        key,
        turn.write(() => dryRun(adapter, request.write, signal)),
      );
      const podSecurity = { id: request.id, warnings, answeredAt: clock.now() };
      return cache.recordOf(key).note({ podSecurity, failure: undefined });
    }
    if (situation.mode.writes === "real") {
      await this.#markingStale(
        key,
        turn.write(() => dryRun(adapter, request, signal)),
      );
      return void this.#checked.set(cache.recordOf(key), request);
    }
    const warnings = await turn
      .write(() => dryRun(adapter, request, signal))
      .catch((error: unknown) => {
        // The plan is what it is: sending the same write again could not end otherwise.
        if (isLostRace(ClusterError.from(error))) return [CHANGED_MEANWHILE];
        throw error;
      });
    cache.recordOf(key).note({ dryRun: warnings });
  }

  /** A replacement's dry run takes a turn of its own, so that the deletion is decided after it. */
  #isChecked(key: ItemKey, write: Write): boolean {
    if (write.type !== "replace-object") return true;
    const record = this.#parts.cache.recordOf(key);
    return isDeepStrictEqual(this.#checked.get(record), write) && this.#checked.delete(record);
  }

  async #get({ key, adapter, turn }: Job): Promise<void> {
    const { state, records, cache, signal, onWritten } = this.#parts;
    const item = await turn.read(() => get(adapter, key, signal));
    signal.throwIfAborted();
    const { unconfirmed: step } = cache.recordOf(key).notes;
    cache.onAnswer(key, item);
    const lost = step?.request;
    if (!lost || !isWrite(lost)) return;
    const next = state.decide(records, key.namespace);
    if (!next || !hasLanded(lost, item)) return;
    onWritten({
      situation: next.situation,
      step,
      key,
      warnings: [],
      isPartial: next.request !== undefined,
    });
  }

  async #write({ situation, step, key, adapter, turn }: Job, write: Write): Promise<void> {
    const { state, records, cache, clock, signal, onWritten } = this.#parts;
    const { namespace, object } = key;
    const warnings: string[] = [];
    const options = { signal, onWarning: (text: string) => void warnings.push(text) };
    // Both are noted before it is sent, since its answer may be lost.
    const uncount = this.#countDeletion(step, write, key);
    this.#noteUnconfirmed(key, step);
    if (write.type === "delete") cache.recordOf(key).note({ deletedUid: write.seen.uid });
    let answer: Item | void;
    try {
      answer = await this.#markingStale(
        key,
        turn.write(() => send(adapter, write, options)),
      );
    } catch (error) {
      if (ClusterError.from(error).kind === "unavailable") throw error;
      uncount?.();
      this.#noteUnconfirmed(key, undefined);
      throw error;
    }
    signal.throwIfAborted();

    const record = cache.recordOf(key);
    const before = record.notes;
    const terminating = { ...(situation.observed as Observed), terminating: { conditions: [] } };
    cache.onAnswer(key, answer ?? (object ? undefined : terminating));
    const knownAbsent = write.type === "create" || record.notes.knownAbsent;
    record.note({
      ...afterWrite(before, clock.now(), false),
      failure: undefined,
      vanished: undefined,
      knownAbsent,
    });
    const next = state.decide(records, namespace);
    const isSameInputs =
      next?.situation.placement === situation.placement &&
      next?.situation.member === situation.member;
    if (isSameInputs && repeatsWrite(step, write, next?.step)) {
      record.note(afterWrite(before, clock.now(), true));
      state.decide(records, namespace);
    }
    onWritten({ situation, step, key, warnings, isPartial: next?.request !== undefined });
  }

  /** A write that fails in these ways shows, or may have made, our record wrong. */
  async #markingStale<Answer>(key: ItemKey, answer: Promise<Answer>): Promise<Answer> {
    try {
      return await answer;
    } catch (thrown) {
      const error = ClusterError.from(thrown);
      const { cache } = this.#parts;
      if (error.kind === "unavailable" || isLostRace(error))
        cache.recordOf(key).note({ needsRead: "now" });
      if (error.kind === "not-found")
        cache.recordOf({ namespace: key.namespace }).note({ needsRead: "now" });
      throw thrown;
    }
  }

  #noteUnconfirmed(key: ItemKey, unconfirmed: Step | undefined): void {
    const { state, records, cache } = this.#parts;
    state.trackingPresence(records, key.namespace, () => cache.recordOf(key).note({ unconfirmed }));
  }

  /** Returns how to take that back. */
  #countDeletion({ counted, objects }: Step, write: Write, key: ItemKey): (() => void) | undefined {
    const { state, records, clock } = this.#parts;
    const counts =
      write.type === "delete" || objects?.some((it) => it.write === write && it.countsForBudget);
    if (!counted || !counts) return undefined;
    return state.budgets[counted].history.add(records.name, key.namespace, clock.now());
  }
}

function isLostRace({ kind }: ClusterError): boolean {
  return kind === "conflict" || kind === "not-found";
}

/** What a copy's entry says once a step could not be carried out. */
function failureOf(step: Step | undefined, { kind, message }: ClusterError): Decision {
  const reason = kind === "denied" ? "denied" : kind === "invalid" ? "rejected" : "unavailable";
  return {
    action: step?.action ?? "none",
    reason,
    changes: step?.changes,
    detail: asSentence(message),
  };
}
