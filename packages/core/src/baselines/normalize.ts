/**
 * Brings a body into the form that the API server stores. Both sides of a comparison pass through
 * here, so what the server rewrites, defaults or drops is no difference.
 */

import type * as z from "zod/mini";
import { isFields } from "../manifests/values.ts";
import type { ObjectBody, StringMap } from "../model.ts";
import { sortedEntries } from "../string-map.ts";
import { canonicalQuantity } from "./quantity.ts";
import type * as schemas from "./schemas.ts";
import { RBAC_GROUP, type Resources } from "./schemas.ts";

type Body<Schema extends z.ZodMiniType> = z.output<Schema>;
type Maybe<Value> = Value | null | undefined;

/** Sorts the keys, and drops nulls and what is empty. An empty selector or list item has a meaning. */
export function compact(fields: ObjectBody): ObjectBody {
  const entries = sortedEntries(fields).map(([key, value]) => [key, compactValue(value)] as const);
  return Object.fromEntries(entries.filter(([key, value]) => !isEmpty(key, value)));
}

function compactValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(compactValue);
  return isFields(value) ? compact(value) : value;
}

function isEmpty(key: string, value: unknown): boolean {
  if (value === null || value === undefined) return true;
  return typeof value === "object" && Object.keys(value).length === 0 && !key.endsWith("Selector");
}

export function mapValues<From, To>(
  map: Maybe<Readonly<Record<string, From>>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(map ?? {}).map(([key, value]) => [key, convert(value, key)]),
  );
}

const quantities = (map: Maybe<Resources>): StringMap => mapValues(map, canonicalQuantity);

export function resourceQuota({ spec }: Body<typeof schemas.resourceQuota>): ObjectBody {
  return { spec: { ...spec, hard: quantities(spec?.hard), scopes: spec?.scopes?.toSorted() } };
}

export function limitRange({ spec }: Body<typeof schemas.limitRange>): ObjectBody {
  const limits = spec?.limits?.map((limit) => {
    const defaulted = limit.type === "Container";
    const defaults = { ...(defaulted && limit.max), ...limit.default };
    const requests = { ...(defaulted && { ...limit.min, ...defaults }), ...limit.defaultRequest };
    return {
      ...limit,
      max: quantities(limit.max),
      min: quantities(limit.min),
      default: quantities(defaults),
      defaultRequest: quantities(requests),
      maxLimitRequestRatio: quantities(limit.maxLimitRequestRatio),
    };
  });
  return { spec: { ...spec, limits } };
}

export function networkPolicy({ spec }: Body<typeof schemas.networkPolicy>): ObjectBody {
  const withPorts = (rule: NonNullable<NonNullable<typeof spec>["egress"]>[number]): object => ({
    ...rule,
    ports: rule.ports?.map((it) => ({
      ...it,
      protocol: it.protocol ?? "TCP",
      port: /^\d+$/.test(String(it.port)) ? Number(it.port) : it.port,
    })),
  });
  const impliedTypes = spec?.egress?.length ? ["Ingress", "Egress"] : ["Ingress"];
  return {
    spec: {
      ...spec,
      podSelector: spec?.podSelector ?? {},
      policyTypes: spec?.policyTypes?.length ? spec.policyTypes : impliedTypes,
      ingress: spec?.ingress?.map(withPorts),
      egress: spec?.egress?.map(withPorts),
    },
  };
}

export function roleBinding({ roleRef, subjects }: Body<typeof schemas.roleBinding>): ObjectBody {
  return {
    roleRef: { ...roleRef, apiGroup: RBAC_GROUP },
    subjects: subjects?.map(({ kind, name, namespace }) => ({
      apiGroup: kind === "ServiceAccount" ? undefined : RBAC_GROUP,
      kind,
      name,
      namespace: namespace || undefined,
    })),
  };
}

export function serviceAccount(body: Body<typeof schemas.serviceAccount>): ObjectBody {
  return { ...body, secrets: body.secrets?.map(({ name }) => ({ name })) };
}

/** Drops line breaks and stray bits. */
const reencode = (base64: string): string => btoa(atob(base64));

function encode(text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join(""));
}

export function configMap(body: Body<typeof schemas.configMap>): ObjectBody {
  return { ...body, binaryData: mapValues(body.binaryData, reencode) };
}

export function secret({ stringData, ...body }: Body<typeof schemas.secret>): ObjectBody {
  return {
    ...body,
    type: body.type || "Opaque",
    data: { ...mapValues(body.data, reencode), ...mapValues(stringData, encode) },
  };
}
