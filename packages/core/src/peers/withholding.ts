/** Keeps auto-propagation from spreading a namespace that an object was meant to place. */

import { DEFAULT_LIFE_CYCLE, type Origin, type Policy, type Target } from "../model.ts";

export function withhold(name: string, targets: readonly Target[], origin: Origin): Policy[] {
  return targets.map((namespaces) => ({
    name,
    namespaces,
    clusters: [],
    tolerations: [],
    allowReserved: [],
    priority: 0,
    role: "withholds",
    lifeCycle: DEFAULT_LIFE_CYCLE,
    origin,
  }));
}
