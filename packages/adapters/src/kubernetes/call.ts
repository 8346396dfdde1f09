import { ClusterError } from "../contract.ts";
import { onAbort } from "../on-abort.ts";

/**
 * The life of one request: its deadline, its caller's signal and how to break it off. The deadline's
 * timer is what keeps the process alive; connections do not.
 */
export class Call {
  /** What is awaited, for the message of a missed deadline. */
  awaiting = "an answer";
  /** Frees what the request holds at present. */
  onCancel: (() => void) | undefined;
  readonly #leaveSignal: (() => void) | undefined;
  #timeoutMs = 0;
  #timer: NodeJS.Timeout | undefined;
  #cancelled: { readonly reason: unknown } | undefined;
  #interrupt: ((reason: unknown) => void) | undefined;

  constructor(timeoutMs: number, signal: AbortSignal | undefined) {
    signal?.throwIfAborted();
    this.setDeadline(timeoutMs);
    this.#leaveSignal = signal && onAbort(signal, () => this.cancel(signal.reason));
  }

  setDeadline(ms: number): void {
    clearTimeout(this.#timer);
    this.#timeoutMs = ms;
    if (this.#cancelled) return;
    this.#timer = setTimeout(() => {
      const message = `The deadline of ${ms / 1000} s passed while waiting for ${this.awaiting}.`;
      this.cancel(new ClusterError("unavailable", message));
    }, ms);
  }

  pauseDeadline(): void {
    clearTimeout(this.#timer);
  }

  restartDeadline(): void {
    this.setDeadline(this.#timeoutMs);
  }

  /** Settles as `work` does, or as soon as the call is cancelled. */
  wait<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      work.then(resolve, reject);
      this.throwIfCancelled();
    });
  }

  throwIfCancelled(): void {
    if (this.#cancelled) throw this.#cancelled.reason;
  }

  cancel(reason: unknown): void {
    if (this.#cancelled) return;
    this.#cancelled = { reason };
    this.#interrupt?.(reason);
    this.onCancel?.();
    this.finish();
  }

  finish(): void {
    clearTimeout(this.#timer);
    this.#leaveSignal?.();
    // A finished call may stay in memory until a full garbage collection, and its answer need not.
    this.onCancel = undefined;
    this.#interrupt = undefined;
  }
}
