/**
 * The API server's rules for the kinds that baselines manage. They are written apart from the
 * core's on purpose: the simulator is what checks those.
 */

import { LRUCache } from "lru-cache";
import type { ObjectBody, ObjectId, ObjectKind, ObjectRef } from "namespread";
import { ROLE, ROLE_BINDING, SERVICE_ACCOUNT } from "./access.ts";
import { CONFIG_MAP, SECRET } from "./data.ts";
import type { KindRules } from "./fields.ts";
import { LIMIT_RANGE, RESOURCE_QUOTA } from "./limits.ts";
import { NETWORK_POLICY } from "./network-policy.ts";

export const KINDS: Readonly<Record<ObjectKind, KindRules>> = {
  ResourceQuota: RESOURCE_QUOTA,
  LimitRange: LIMIT_RANGE,
  NetworkPolicy: NETWORK_POLICY,
  Role: ROLE,
  RoleBinding: ROLE_BINDING,
  ServiceAccount: SERVICE_ACCOUNT,
  ConfigMap: CONFIG_MAP,
  Secret: SECRET,
};

export const isObjectKind = (kind: string): kind is ObjectKind => Object.hasOwn(KINDS, kind);

/** Which of these kinds a type is, if any. */
export const objectKindOf = ({
  group,
  kind,
}: Pick<ObjectRef, "group" | "kind">): ObjectKind | undefined =>
  isObjectKind(kind) && KINDS[kind].group === group ? kind : undefined;

export function refOf({ kind, name }: Pick<ObjectId, "kind" | "name">): ObjectRef {
  if (isObjectKind(kind)) return { group: KINDS[kind].group, kind, name };
  throw new TypeError(`Unknown kind "${String(kind)}": use ${Object.keys(KINDS).join(", ")}`);
}

/** A baseline sends one body to many namespaces, which then share the decoded one. */
const decoded = new LRUCache<string, ObjectBody | string>({
  maxSize: 4_000_000,
  sizeCalculation: (_, key) => key.length,
});

/** The body as the server would store it, or why it cannot be decoded. */
export function decodeBody(kind: ObjectKind, body: unknown): ObjectBody | string {
  const json = JSON.stringify(body ?? {});
  let result = decoded.get(kind + json);
  if (result === undefined) decoded.set(kind + json, (result = decode(kind, JSON.parse(json))));
  return result;
}

function decode(kind: ObjectKind, body: unknown): ObjectBody | string {
  const { data, error } = KINDS[kind].schema.safeParse(body);
  if (!error) return frozen(data) as ObjectBody;
  const issue = error.issues[0]!;
  return issue.code === "unrecognized_keys"
    ? `strict decoding error: unknown field "${fieldPath([...issue.path, issue.keys[0]!])}"`
    : `${fieldPath(issue.path)}: ${issue.message}`;
}

/** Tells `onUnknown` the path of each field that it drops. */
export function withoutUnknownFields(
  kind: ObjectKind,
  body: ObjectBody,
  onUnknown: (field: string) => void,
): ObjectBody {
  type Node = Record<PropertyKey, unknown>;
  const known = structuredClone(body) as Node;
  for (const issue of KINDS[kind].schema.safeParse(body).error?.issues ?? []) {
    if (issue.code !== "unrecognized_keys") continue;
    const parent = issue.path.reduce((node, step) => node[step] as Node, known);
    for (const key of issue.keys) {
      delete parent[key];
      onUnknown(fieldPath([...issue.path, key]));
    }
  }
  return known;
}

const fieldPath = (path: readonly PropertyKey[]): string =>
  path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`))
    .join("")
    .slice(1);

/** RFC 7386. */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isMap(patch)) return patch;
  const merged = new Map(Object.entries(isMap(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else if (value !== undefined) merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

const isMap = (value: unknown): value is ObjectBody =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A copy without undefined fields. It is frozen, because callers are handed what is stored. */
function frozen(value: unknown): unknown {
  if (Array.isArray(value)) return Object.freeze(value.map(frozen));
  if (!isMap(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.freeze(Object.fromEntries(fields.map(([key, field]) => [key, frozen(field)])));
}
