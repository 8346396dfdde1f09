import { inputDiagnostics, requireChosenMembers, type FleetState, type Placer } from "#core";
import {
  describeDiagnostic,
  InputError,
  type Diagnostic,
  type Inputs,
  type Settings,
} from "namespread";
import type { Logger } from "./logger.ts";

/** Logs what is most likely a mistake, and each invalid object, once for as long as it lasts. */
export class Advisor {
  readonly #logger: Logger;
  readonly #settings: Settings;
  #said: ReadonlyMap<string, Diagnostic> = new Map();

  constructor(logger: Logger, settings: Settings) {
    this.#logger = logger;
    this.#settings = settings;
  }

  review(inputs: Inputs, state: FleetState): void {
    const { placer } = state;
    const advice = [
      ...inputs.diagnostics.filter(({ severity }) => severity === "warning"),
      ...placer.freezes.all.flatMap(({ errors }) => errors),
      ...inputDiagnostics(state, inputs),
      ...this.#idleClusterGlobs(placer),
    ];
    const said = new Map(advice.map((each) => [describeDiagnostic(each), each]));
    for (const [message, { code, severity }] of said) {
      if (!this.#said.has(message))
        this.#logger[severity === "error" ? "error" : "warn"](message, { code });
    }
    this.#said = said;
  }

  /** An error to a one-off command; here the member may yet join. */
  #idleClusterGlobs({ roster }: Placer): Diagnostic[] {
    try {
      requireChosenMembers([...roster.values()], this.#settings);
      return [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return error.diagnostics.map(({ message }) => ({
        severity: "warning",
        code: "no-effect",
        message: `The run is limited to clusters, and ${message}`,
      }));
    }
  }
}
