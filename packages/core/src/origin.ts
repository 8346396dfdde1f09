/** Where something is in the user's input. Typed objects have no file. */
export interface Position {
  readonly file?: string;
  /** Counted from 1, like `line`. */
  readonly document?: number;
  readonly line?: number;
}

/** The object that the user wrote, whatever it was translated into. */
export interface Origin extends Position {
  readonly kind: string;
  readonly name: string;
}
