/** Namespaces that an application or a bundle asks for without declaring them. */

import { platformReservation } from "../kubernetes/reserved.ts";
import type { Translation } from "../manifests/format.ts";
import {
  DEFAULT_LIFE_CYCLE,
  type Edit,
  type LifeCycle,
  type MetadataField,
  type OverlayRule,
  type Policy,
  type StringMap,
  type Target,
} from "../model.ts";
import { sortedEntries } from "../string-map.ts";
import { isWritable } from "./keys.ts";
import type { Notes } from "./reading.ts";

/** What one object asks of one namespace. */
export interface Request extends Required<Pick<Policy, "name" | "role" | "origin">> {
  readonly namespace: string;
  readonly clusters: Target;
  readonly remedy?: string;
  readonly lifeCycle?: Partial<LifeCycle>;
  readonly rules?: readonly OverlayRule[];
}

/** Offers are settled among themselves before any overlay applies. */
const OFFER_PRIORITY = -(2 ** 32);

export function toOffers(
  field: MetadataField,
  map: StringMap | null | undefined,
  notes: Notes,
): Edit[] {
  return sortedEntries(map ?? {})
    .filter(([key, value]) => isWritable(field, key, value, notes.at(key)))
    .map(([key, value]) => ({ field, op: "offer", key, value }));
}

export function translateRequests(
  requests: readonly Request[],
  withheld: readonly Policy[] = [],
): Translation {
  const implying = requests.filter(({ role }) => role !== "uses");
  return {
    namespaces: implying.map(({ namespace: name, origin }) => ({
      name,
      labels: {},
      annotations: {},
      implied: true,
      origin,
    })),
    policies: requests
      .map(({ name, namespace, clusters, lifeCycle, role, remedy, origin }): Policy => ({
        name,
        namespaces: { names: [namespace], otherwise: `it deploys into ${namespace}` },
        clusters: [clusters],
        // Neither tool knows of taints, but one on a member of ours still means "nothing new here".
        tolerations: [],
        allowReserved: [],
        priority: 0,
        role,
        remedy,
        lifeCycle: { ...DEFAULT_LIFE_CYCLE, ...lifeCycle },
        origin,
      }))
      .concat(withheld),
    overlays: implying.flatMap(({ name, namespace, rules = [], origin }) =>
      rules.length === 0 || platformReservation(namespace)
        ? []
        : { name, namespaces: { names: [namespace] }, priority: OFFER_PRIORITY, rules, origin },
    ),
  };
}
