import { checked, type ShapeOf } from "#core";
import type { InputsLike } from "namespread";
import { FLEET_SHAPE, type FleetOptions } from "../fleet/options.ts";
import { DEFAULT_TIMING, type Timing } from "../reconcile/list-and-watch.ts";
import type { Logger } from "./logger.ts";
import type { InputSource, Memory } from "./source.ts";

/** What an `Engine` takes, beside the options of a `Fleet`. */
export interface EngineOptions extends FleetOptions, Timing {
  /** The host's own objects. Without these or a `source`, nothing is written until `setInputs`. */
  readonly inputs?: InputsLike;
  /** One source or several. They add up, with one another and with the host's own objects. */
  readonly source?: InputSource | readonly InputSource[];
  readonly logger?: Logger;
  /**
   * Asked just before each request, such as whether a lease still holds. Once it has said no,
   * call `resume` when it would say yes again.
   */
  readonly mayWrite?: () => boolean;
  /** A term's `memory`, by which `hubSource` tells the next leader what the hub's CRDs held. */
  readonly memory?: Memory;
}

export const ENGINE_SHAPE: ShapeOf<EngineOptions> = {
  ...FLEET_SHAPE,
  inputs: ["object"],
  source: ["object"],
  logger: ["object", "function"],
  mayWrite: ["function"],
  memory: ["object"],
  resyncMs: ["number"],
  pollMs: ["number"],
  silenceMs: ["number"],
};

export function timingOf(options: Timing): Required<Timing> {
  const {
    resyncMs = DEFAULT_TIMING.resyncMs,
    pollMs = DEFAULT_TIMING.pollMs,
    silenceMs = DEFAULT_TIMING.silenceMs,
  } = options;
  const timing = { resyncMs, pollMs, silenceMs };
  checked((check) => {
    for (const [field, ms] of Object.entries(timing))
      if (!(ms > 0)) check(field, ms, "must be more than 0");
  });
  return timing;
}
