import { holdsPruning, InputStore, type Source } from "#core";
import {
  InputError,
  type Diagnostic,
  type InputChange,
  type InputObject,
  type Inputs,
  type InputsLike,
  type ObjectKey,
} from "namespread";
import type { InputSink } from "./source.ts";

export interface InputConsumer {
  /** The feed's `error` may still be set: one source goes on while another is incomplete. */
  accept(change: InputChange, hubId: string | undefined): void;
  /** Follows `accept` for whole inputs and changed rules, since it costs as much as those. */
  review(inputs: Inputs): void;
  refuse(cause: Error): void;
}

/**
 * Passes the input store's changes on, those of one tick together. It is the host's own sink. A
 * call rejects only for a fault of its own source or its own object.
 */
export class InputFeed implements InputSink {
  readonly #store = new InputStore();
  readonly #host = this.#sinkOf(this.#store.host);
  readonly #consumer: InputConsumer;
  #flush: Promise<void> | undefined;
  #error = this.#store.error;
  #hasEmptySource = false;

  constructor(consumer: InputConsumer) {
    this.#consumer = consumer;
  }

  /** Why the inputs are not complete. Objects that were set aside are in the rules instead. */
  get error(): Error | undefined {
    return this.#error;
  }

  /** Changes were made that have not been passed on. */
  get isPending(): boolean {
    return this.#flush !== undefined;
  }

  /** A file or folder of some source yields no object. */
  get hasEmptySource(): boolean {
    return this.#hasEmptySource;
  }

  /** The sink for one more source. */
  addSource(): InputSink {
    const sink = this.#sinkOf(this.#store.addSource());
    this.#error = this.#store.error;
    return sink;
  }

  setInputs(inputs: InputsLike, options?: { readonly hubId?: string }): Promise<void> {
    return this.#host.setInputs(inputs, options);
  }

  put(object: InputObject): Promise<void> {
    return this.#host.put(object);
  }

  delete(object: ObjectKey): Promise<void> {
    return this.#host.delete(object);
  }

  markIncomplete(cause: Error): void {
    this.#host.markIncomplete(cause);
  }

  #sinkOf(source: Source): InputSink {
    return {
      setInputs: (inputs, options) => {
        source.replace(inputs, options?.hubId);
        return this.#settle(source, () => []);
      },
      put: (object) => {
        const entries = source.put(object);
        return this.#settle(source, () => this.#store.errorsOf(source, entries));
      },
      delete: (object) => {
        const errors = source.delete(object);
        return this.#settle(source, () => errors);
      },
      markIncomplete: (cause) => {
        source.markIncomplete(cause);
        this.#refuse(cause);
      },
    };
  }

  #settle(source: Source, errorsOfCall: () => readonly Diagnostic[]): Promise<void> {
    const dropped = source.incomplete;
    this.#flush ??= Promise.resolve().then(() => this.#passOn());
    const settled = this.#flush.then(() => {
      const error = dropped ?? source.heldBackBy;
      if (error) throw error;
      const errors = errorsOfCall();
      if (errors.length > 0) throw new InputError(errors);
    });
    // The consumer hears of the error, so a caller need not.
    settled.catch(() => {});
    return settled;
  }

  #passOn(): void {
    this.#flush = undefined;
    const store = this.#store;
    const committed = store.commit();
    this.#error = store.error;
    if (!committed) {
      if (store.failure) this.#refuse(store.failure);
      return;
    }
    const { change, isWhole } = committed;
    const { notices, hubId } = store.provenance;
    this.#hasEmptySource = holdsPruning(notices);
    const whole = (isWhole || change.rules) && store.snapshot();
    this.#consumer.accept(change, hubId);
    if (whole) this.#consumer.review(whole);
  }

  #refuse(cause: Error): void {
    this.#error = cause;
    this.#consumer.refuse(cause);
  }
}
