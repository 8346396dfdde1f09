import { count, formatNumber } from "#core";
import type { ProgressEvent } from "namespread/adapters";
import type { Output } from "./output.ts";

/** Also how long work may take before anything shows. */
const REDRAW_MS = 500;

/** One line that is drawn over and over, on a terminal only. */
export class Progress {
  readonly #output: Output;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #started = Date.now();
  readonly #clusters = new Map<string, string>();
  #copies = { done: 0, total: 0 };
  #drawn = false;

  constructor(output: Output) {
    this.#output = output;
    if (output.isTerminal) this.#timer = setInterval(() => this.#draw(), REDRAW_MS);
  }

  readonly note = (event: ProgressEvent): void => {
    if (event.type === "cluster") this.#clusters.set(event.cluster, event.state);
    else this.#copies = event;
  };

  end(): void {
    clearInterval(this.#timer);
    if (this.#drawn) this.#output.overwrite("");
  }

  #draw(): void {
    const states = [...this.#clusters.values()];
    const read = states.filter((state) => state === "connected").length;
    const unreachable = states.filter((state) => state === "unreachable").length;
    const { done, total } = this.#copies;
    const parts = [
      read > 0 && `${count(read, "cluster")} read`,
      unreachable > 0 && `${formatNumber(unreachable)} unreachable`,
      total > 0 && `${formatNumber(done)} of ${count(total, "write")}`,
      `${Math.floor((Date.now() - this.#started) / 1000)}s`,
    ];
    this.#output.overwrite(`Working: ${parts.filter(Boolean).join(", ")}`);
    this.#drawn = true;
  }
}
