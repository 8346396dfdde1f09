/** The one way to standard output and standard error. */

import { styleText } from "node:util";
import { escapeControls } from "#core";

export type Stream = NodeJS.WritableStream & {
  readonly isTTY?: boolean;
  readonly columns?: number;
};

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan" | "magenta";
export type Span = string | { readonly text: string; readonly style: Style };
/** Style stays apart from text until it is printed, so that no text can bring its own. */
export type Line = string | readonly Span[];

const DEFAULT_WIDTH = 100;
const CHUNK_LENGTH = 65_536;

export function styled(style: Style, text: string): Span {
  return { text, style };
}

export class Output {
  readonly isTerminal: boolean;
  readonly #stream: Stream;
  readonly #hasColor: boolean;
  #readerLeft = false;
  #hasFailed = false;

  constructor(stream: Stream, env: NodeJS.ProcessEnv) {
    this.#stream = stream;
    this.isTerminal = stream.isTTY === true && env.TERM !== "dumb";
    this.#hasColor = this.isTerminal && !env.NO_COLOR;
    // A write's callback hears of the same error.
    stream.on("error", () => {});
  }

  get width(): number {
    return this.#stream.columns || DEFAULT_WIDTH;
  }

  /** Whether text was lost for another cause than that its reader left. */
  get hasFailed(): boolean {
    return this.#hasFailed;
  }

  print(lines: Iterable<Line>): Promise<void> {
    return this.write(this.#render(lines));
  }

  /** Writes text that is safe already, no faster than it is read, until the reader leaves. */
  async write(pieces: Iterable<string>): Promise<void> {
    let chunk = "";
    for (const piece of pieces) {
      if (this.#readerLeft) return;
      chunk += piece;
      if (chunk.length < CHUNK_LENGTH) continue;
      await this.#send(chunk);
      chunk = "";
    }
    if (chunk !== "" && !this.#readerLeft) await this.#send(chunk);
  }

  /** Replaces the terminal's current line. */
  overwrite(text: string): void {
    this.#stream.write(`\r\u001B[K${escapeControls(text).slice(0, this.width - 1)}`);
  }

  *#render(lines: Iterable<Line>): Iterable<string> {
    for (const line of lines) {
      const spans = typeof line === "string" ? [line] : line;
      const text = spans.map((span) => this.#paint(span)).join("");
      yield `${text.trimEnd()}\n`;
    }
  }

  #paint(span: Span): string {
    if (typeof span === "string") return escapeControls(span);
    const text = escapeControls(span.text);
    return this.#hasColor ? styleText(span.style, text, { validateStream: false }) : text;
  }

  #send(chunk: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#stream.write(chunk, (error?: NodeJS.ErrnoException | null) => {
        if (error) this.#readerLeft = true;
        if (!error || error.code === "EPIPE") return resolve();
        this.#hasFailed = true;
        reject(new Error(`The output could not be written: ${error.message}`, { cause: error }));
      });
    });
  }
}
