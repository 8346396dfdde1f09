import { hasEmptySource, isInputs } from "#core";
import {
  InputError,
  InputSet,
  type Diagnostic,
  type InputChange,
  type Inputs,
  type InputsLike,
  type ObjectKey,
} from "namespread";
import type { InputSink } from "./source.ts";

export interface InputConsumer {
  accept(change: InputChange, hubId: string | undefined): void;
  /** Follows `accept` for whole inputs and changed rules, since it costs as much as those. */
  review(inputs: Inputs): void;
  refuse(cause: Error): void;
}

const NOT_YET = new InputError([
  {
    severity: "error",
    code: "no-inputs",
    message: "There are no complete inputs yet. Give `inputs` or a `source`, or call setInputs.",
  },
]);

/** Gathers changes to the inputs, and passes them on only as a complete and valid whole. */
export class InputFeed implements InputSink {
  /** One of the files of the last whole inputs was empty. */
  hasEmptySource = false;
  readonly #set = new InputSet();
  readonly #consumer: InputConsumer;
  #hubId: string | undefined;
  /** What the reader of the last whole inputs had to say. */
  #notices: readonly Diagnostic[] = [];
  #isReplaced = false;
  #incomplete: Error | undefined = NOT_YET;
  #flush: Promise<void> | undefined;
  #error: Error | undefined = NOT_YET;

  constructor(consumer: InputConsumer) {
    this.#consumer = consumer;
  }

  /** Why the inputs do not count now. */
  get error(): Error | undefined {
    return this.#error;
  }

  /** Changes were made that have not been passed on. */
  get isPending(): boolean {
    return this.#flush !== undefined;
  }

  /** The sink for one more source. */
  addSource(): InputSink {
    return this;
  }

  setInputs(inputs: InputsLike, options: { readonly hubId?: string } = {}): Promise<void> {
    this.#set.replace(inputs);
    this.hasEmptySource = isInputs(inputs) && hasEmptySource(inputs);
    this.#hubId = options.hubId ?? ("hubId" in inputs ? inputs.hubId : undefined);
    this.#notices = isInputs(inputs) ? inputs.diagnostics : [];
    this.#isReplaced = true;
    this.#incomplete = undefined;
    return this.#schedule();
  }

  put(object: object): Promise<void> {
    this.#set.put(object);
    return this.#schedule();
  }

  delete(object: ObjectKey): Promise<void> {
    this.#set.delete(object);
    return this.#schedule();
  }

  markIncomplete(cause: Error): void {
    this.#incomplete = cause;
    this.#refuse(cause);
  }

  #schedule(): Promise<void> {
    if (!this.#flush) {
      this.#flush = Promise.resolve().then(() => this.#passOn());
      // The consumer hears of the error, so a caller need not.
      this.#flush.catch(() => {});
    }
    return this.#flush;
  }

  #passOn(): void {
    this.#flush = undefined;
    let change: InputChange;
    try {
      if (this.#incomplete) throw this.#incomplete;
      change = this.#set.drain();
    } catch (error) {
      this.#refuse(error as Error);
      throw error;
    }
    this.#error = undefined;
    // Taken first: a listener may change the set while the consumer accepts.
    const whole = (this.#isReplaced || change.rules) && this.#set.snapshot();
    this.#isReplaced = false;
    this.#consumer.accept(change, this.#hubId);
    if (!whole) return;
    this.#consumer.review({ ...whole, diagnostics: [...this.#notices, ...whole.diagnostics] });
  }

  #refuse(cause: Error): void {
    this.#error = cause;
    this.#consumer.refuse(cause);
  }
}
