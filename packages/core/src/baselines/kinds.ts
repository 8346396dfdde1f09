/** All that differs between the kinds that a baseline may hold. */

import type * as z from "zod/mini";
import { objectNameProblem } from "../kubernetes/syntax.ts";
import type { ObjectBody, ObjectKind } from "../model.ts";
import * as normal from "./normalize.ts";
import * as schemas from "./schemas.ts";

export interface KindInfo {
  readonly apiVersion: string;
  /** Empty for the core group. */
  readonly group: string;
  readonly plural: string;
  /** We own its whole body. Of other kinds we own only the entries that we wrote. */
  readonly guardrail: boolean;
  /** It restricts what a namespace's users can do, so new access waits for it. */
  readonly restricts: boolean;
  /** Its values reach no plan, report, error or mark. */
  readonly confidential: boolean;
  /** An unwanted one is removed only with pruning on. Access and credentials must not linger. */
  readonly needsPrune: boolean;
  readonly nameProblem: (name: string) => string | undefined;
  readonly schema: z.ZodMiniObject;
  /** The body as the API server stores it, with sorted keys. */
  readonly normalize: (body: ObjectBody) => ObjectBody;
  /** The paths that the API server refuses to change in an object with this body. */
  readonly immutable: (body: ObjectBody) => readonly string[];
}

function defineKind<Schema extends z.ZodMiniObject>(
  group: string,
  plural: string,
  schema: Schema,
  applyDefaults: (body: z.output<Schema>) => ObjectBody,
  traits: Partial<KindInfo>,
): KindInfo {
  return {
    apiVersion: group ? `${group}/v1` : "v1",
    group,
    plural,
    guardrail: false,
    restricts: false,
    confidential: false,
    needsPrune: true,
    nameProblem: objectNameProblem,
    schema,
    normalize: (body) => normal.compact(applyDefaults(body as z.output<Schema>)),
    immutable: () => [],
    ...traits,
  };
}

const RESTRICTS = { guardrail: true, restricts: true };
const RBAC = { guardrail: true, nameProblem: schemas.rbacNameProblem };

const asGiven = (body: ObjectBody): ObjectBody => body;

const frozenData = (body: ObjectBody): string[] =>
  body["immutable"] === true ? ["data", "binaryData", "immutable"] : [];

/** In the order in which a namespace gets them. */
export const OBJECT_KINDS: Readonly<Record<ObjectKind, KindInfo>> = {
  ResourceQuota: defineKind("", "resourcequotas", schemas.resourceQuota, normal.resourceQuota, {
    ...RESTRICTS,
    immutable: () => ["spec.scopes"],
  }),
  LimitRange: defineKind("", "limitranges", schemas.limitRange, normal.limitRange, RESTRICTS),
  NetworkPolicy: defineKind(
    "networking.k8s.io",
    "networkpolicies",
    schemas.networkPolicy,
    normal.networkPolicy,
    RESTRICTS,
  ),
  Role: defineKind(schemas.RBAC_GROUP, "roles", schemas.role, asGiven, RBAC),
  ConfigMap: defineKind("", "configmaps", schemas.configMap, normal.configMap, {
    immutable: frozenData,
  }),
  Secret: defineKind("", "secrets", schemas.secret, normal.secret, {
    confidential: true,
    needsPrune: false,
    immutable: (body) => ["type", ...frozenData(body)],
  }),
  ServiceAccount: defineKind(
    "",
    "serviceaccounts",
    schemas.serviceAccount,
    normal.serviceAccount,
    {},
  ),
  RoleBinding: defineKind(
    schemas.RBAC_GROUP,
    "rolebindings",
    schemas.roleBinding,
    normal.roleBinding,
    { ...RBAC, needsPrune: false, immutable: () => ["roleRef"] },
  ),
};

export const OBJECT_KIND_NAMES = Object.keys(OBJECT_KINDS) as readonly ObjectKind[];
