import { ClusterError, sleep, type Clock } from "namespread/adapters";
import type { Faults, ActiveFault } from "./faults.ts";
import { forbidden, NoAnswer, outage, resourceName, throttled } from "./refusals.ts";
import { isWrite, type SimulatedRequest } from "./request-log.ts";

/** An adapter gives up on a silent server, so the simulated one does too. */
const DEADLINE_MS = 15_000;

/** The way from a caller to a cluster's store: where calls are logged, delayed, refused and lost. */
export class RequestHandler {
  requests: SimulatedRequest[] = [];
  logging: boolean;
  missedWrites = false;
  peakInFlight = 0;
  readonly #clock: Clock;
  readonly #faults: Faults;
  #inFlight = 0;

  constructor(clock: Clock, faults: Faults, logging: boolean) {
    this.#clock = clock;
    this.#faults = faults;
    this.logging = logging;
  }

  clearLog(): void {
    this.requests = [];
    this.missedWrites = false;
    this.peakInFlight = this.#inFlight;
  }

  async handle<Result>(
    request: SimulatedRequest,
    signal: AbortSignal | undefined,
    answer: () => Result,
  ): Promise<Result> {
    signal?.throwIfAborted();
    if (this.logging) this.requests.push(request);
    else this.missedWrites ||= isWrite(request);
    this.peakInFlight = Math.max(this.peakInFlight, ++this.#inFlight);
    try {
      // Half each way, so that an answer can be stale and an aborted write can have landed.
      const oneWayMs = this.#faults.delay("latency", request) / 2;
      await (oneWayMs > 0 ? sleep(this.#clock, oneWayMs, signal) : undefined);
      signal?.throwIfAborted();
      const [hang] = this.#faults.trigger("hang", request);
      if (hang) await this.#hang(hang, signal);
      let result: Result;
      try {
        this.#admit(request);
        const write = isWrite(request);
        for (const { fault } of write ? this.#faults.trigger("before-write", request) : []) {
          // Other calls must not come between a synchronous rival and the write.
          const running = fault.run(request);
          if (running instanceof Promise) await running;
        }
        result = answer();
        if (write && this.#faults.triggers("lost-reply", request)) {
          throw new NoAnswer("request", "the reply was lost");
        }
      } finally {
        if (oneWayMs > 0) await sleep(this.#clock, oneWayMs, signal);
      }
      request.outcome = "ok";
      return result;
    } catch (error) {
      request.outcome = error instanceof ClusterError ? error.kind : "aborted";
      throw error;
    } finally {
      this.#inFlight--;
    }
  }

  #admit(request: SimulatedRequest): void {
    const faults = this.#faults;
    if (faults.triggers("outage", request)) throw outage();
    for (const { fault } of faults.trigger("throttle", request)) {
      throw throttled(fault.retryAfterMs ?? 1000);
    }
    for (const { fault } of faults.trigger("forbidden", request)) {
      const resource = resourceName(request.kind ?? "Namespace");
      throw forbidden(
        fault.message ?? `${resource} is forbidden: this user cannot ${request.operation} them`,
      );
    }
    for (const { fault } of faults.trigger("admission", request)) {
      const quoted = fault.quote && request.sent ? `: ${JSON.stringify(request.sent)}` : "";
      const why = (fault.message ?? "not allowed") + quoted;
      throw forbidden(`admission webhook "simulated.namespread.dev" denied the request: ${why}`);
    }
  }

  /** Resolves when the fault is lifted, so the call lands late. */
  #hang({ onLift }: ActiveFault, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const ending = (settle: () => void) => (): void => {
        cancelDeadline();
        onLift.delete(lifted);
        signal?.removeEventListener("abort", aborted);
        settle();
      };
      const lifted = ending(resolve);
      const aborted = ending(() => reject(signal?.reason));
      const timedOut = ending(() =>
        reject(new NoAnswer("request", `no answer within ${DEADLINE_MS} ms`)),
      );
      const cancelDeadline = this.#clock.after(DEADLINE_MS, timedOut);
      onLift.add(lifted);
      signal?.addEventListener("abort", aborted);
    });
  }
}
