/** ResourceQuota and LimitRange. */

import { isDeepStrictEqual } from "node:util";
import type { StringMap } from "namespread";
import { z } from "zod";
import {
  element,
  indexed,
  invalidValue,
  kindRules,
  list,
  optional,
  quantities,
  required,
  struct,
  text,
  unlessEmpty,
  type Problem,
} from "./fields.ts";
import { millisOf } from "./quantity.ts";

const COUNTED =
  /^(pods|resourcequotas|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;
const MEASURED =
  /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|requests\.storage|(requests\.)?hugepages-.+)$/;
const SCOPE =
  /^((Not)?(Terminating|BestEffort)|PriorityClass|CrossNamespacePodAffinity|VolumeAttributesClass)$/;

const isQualified = (name: string): boolean => name.includes("/");

const scopeRequirement = struct({ scopeName: text, operator: text, values: list(element) });

export const RESOURCE_QUOTA = kindRules({
  group: "",
  schema: struct({
    spec: struct({
      hard: quantities,
      scopes: list(element),
      scopeSelector: optional(z.strictObject({ matchExpressions: list(scopeRequirement) })),
    }),
  }),
  *problems({ spec: { hard = {}, scopes } }, before) {
    for (const [resource, amount] of Object.entries(hard)) {
      const field = `spec.hard[${resource}]`;
      if (!(COUNTED.test(resource) || MEASURED.test(resource) || isQualified(resource))) {
        yield invalidValue(field, resource, "must be a standard resource for quota");
      }
      if (millisOf(amount) < 0n) {
        yield invalidValue(field, amount, "must be greater than or equal to 0");
      }
      const counted = COUNTED.test(resource) || resource.startsWith("count/");
      if (counted && millisOf(amount) % 1000n !== 0n) {
        yield invalidValue(field, amount, "must be an integer");
      }
    }
    if (scopes?.some((scope) => !SCOPE.test(scope))) {
      yield invalidValue("spec.scopes", scopes, "unsupported scope");
    }
    if (before && !isDeepStrictEqual(new Set(scopes), new Set(before.spec.scopes))) {
      yield invalidValue("spec.scopes", scopes, "field is immutable");
    }
  },
});

const limit = struct({
  type: text,
  max: quantities,
  min: quantities,
  default: quantities,
  defaultRequest: quantities,
  maxLimitRequestRatio: quantities,
}).transform((given) => {
  if (given.type !== "Container") return given;
  const limits = unlessEmpty<StringMap>({ ...given.max, ...given.default });
  const requests = unlessEmpty<StringMap>({ ...given.min, ...limits, ...given.defaultRequest });
  return { ...given, default: limits, defaultRequest: requests };
});

/** No value may be greater than one that comes after it. */
const ASCENDING = ["min", "defaultRequest", "default", "max"] as const;

export const LIMIT_RANGE = kindRules({
  group: "",
  schema: struct({ spec: struct({ limits: list(limit).transform((limits) => limits ?? null) }) }),
  *problems({ spec }) {
    const types = new Set<string | undefined>();
    for (const [field, item] of indexed("spec.limits", spec.limits ?? [])) {
      if (types.has(item.type)) yield [`${field}.type`, `Duplicate value: "${item.type}"`];
      types.add(item.type);
      yield* limitProblems(field, item);
    }
  },
});

function* limitProblems(field: string, item: z.output<typeof limit>): Iterable<Problem> {
  const { type = "", min, max } = item;
  if (!["Container", "Pod", "PersistentVolumeClaim"].includes(type) && !isQualified(type)) {
    yield invalidValue(`${field}.type`, type, "must be a standard limit type or fully qualified");
  }
  if (type === "PersistentVolumeClaim" && !min?.["storage"] && !max?.["storage"]) {
    yield required(`${field}.limits`, "either minimum or maximum storage value is required");
  }
  for (const key of ["default", "defaultRequest"] as const) {
    if (type !== "Pod" || !item[key]) continue;
    yield [`${field}.${key}`, "Forbidden: may not be specified when `type` is 'Pod'"];
  }
  for (const [index, lower] of ASCENDING.entries()) {
    for (const [resource, amount] of Object.entries(item[lower] ?? {})) {
      for (const upper of ASCENDING.slice(index + 1)) {
        const bound = item[upper]?.[resource];
        if (bound === undefined || millisOf(amount) <= millisOf(bound)) continue;
        const why = `${lower} value ${amount} is greater than ${upper} value ${bound}`;
        yield invalidValue(`${field}.${lower}[${resource}]`, amount, why);
      }
    }
  }
}
