/** The body of each kind, with the checks of the API server that need no cluster. */

import * as z from "zod/mini";
import { labelKeyProblem, objectNameProblem } from "../kubernetes/syntax.ts";
import { labels, labelSelector, list, rule, text, textMap } from "../manifests/fields.ts";
import { isFields } from "../manifests/values.ts";
import { parseQuantity } from "./quantity.ts";

export const RBAC_GROUP = "rbac.authorization.k8s.io";
export const TOKEN_TYPE = "kubernetes.io/service-account-token";

const COMPUTE_RESOURCE =
  /^(?:(?:requests\.|limits\.)?(?:cpu|memory|ephemeral-storage)|(?:requests\.)?(?:storage|hugepages-.+))$/;
const COUNTED_RESOURCE =
  /^(?:pods|services(?:\.nodeports|\.loadbalancers)?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|count\/.+)$/;
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const PORT_NAME = /^(?=.*[a-z])(?=.{1,15}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;

const nonEmpty = text((value) => (value === "" ? "must not be empty" : undefined));
const texts = z.nullish(list(z.string()));

export function rbacNameProblem(name: string): string | undefined {
  if (/^(?!\.\.?$)[^/%\p{Cc}]+$/u.test(name)) return undefined;
  return "must not be empty, '.' or '..', nor hold '/', '%' or a control character";
}

export function dataKeyProblem(key: string): string | undefined {
  if (/^(?!\.$|\.\.)[\w.-]{1,253}$/.test(key)) return undefined;
  return "must be at most 253 letters, digits, '-', '_' or '.'";
}

function resourceProblem(name: string, value: unknown): string | undefined {
  const counted = COUNTED_RESOURCE.test(name);
  if (labelKeyProblem(name) || !(counted || name.includes("/") || COMPUTE_RESOURCE.test(name))) {
    return "is not a known resource: use such as pods, requests.cpu, limits.memory or count/jobs.batch";
  }
  const quantity = (typeof value === "string" || typeof value === "number") && parseQuantity(value);
  if (!quantity) return "must be a quantity of 0 or more, such as 10, 500m or 2Gi";
  return counted && quantity.thousandths % 1000n !== 0n ? "must be a whole number" : undefined;
}

export type Resources = Readonly<Record<string, string | number>>;

const resources = z.nullish(
  z.custom<Resources>().check(
    z.check<Resources>(({ value: map, issues }) => {
      if (!isFields(map)) issues.push({ code: "invalid_type", expected: "record", input: map });
      for (const [name, value] of isFields(map) ? Object.entries(map) : []) {
        const message = resourceProblem(name, value);
        if (message) issues.push({ code: "custom", message, path: [name], input: "" });
      }
    }),
    z.meta({ type: "object", additionalProperties: { type: ["string", "number"] } }),
  ),
);

const scopeRequirement = z.strictObject({
  scopeName: nonEmpty,
  operator: z.enum(["In", "NotIn", "Exists", "DoesNotExist"]),
  values: texts,
});

export const resourceQuota = z.strictObject({
  spec: z.nullish(
    z.strictObject({
      hard: resources,
      scopes: z.nullish(list(nonEmpty)),
      scopeSelector: z.nullish(
        z.strictObject({ matchExpressions: z.nullish(list(scopeRequirement)) }),
      ),
    }),
  ),
});

const limit = z.strictObject({
  type: text((type) =>
    /^(?:Container|Pod|PersistentVolumeClaim|.+\/.+)$/.test(type)
      ? undefined
      : "must be Container, Pod or PersistentVolumeClaim",
  ),
  max: resources,
  min: resources,
  default: resources,
  defaultRequest: resources,
  maxLimitRequestRatio: resources,
});

export const limitRange = z.strictObject({
  spec: z.nullish(z.strictObject({ limits: z.nullish(list(limit)) })),
});

/** Widely copied policies leave `matchLabels:` empty to select every pod. */
const selector = z.nullish(z.extend(labelSelector, { matchLabels: z.nullish(labels) }));

const cidr = text((value) =>
  /^(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]*:[\da-f:.]+)\/\d{1,3}$/i.test(value)
    ? undefined
    : "must be a CIDR, such as 10.0.0.0/8 or fd00::/8",
);

const peer = z
  .strictObject({
    podSelector: selector,
    namespaceSelector: selector,
    ipBlock: z.nullish(z.strictObject({ cidr, except: z.nullish(list(cidr)) })),
  })
  .check(
    rule(({ podSelector, namespaceSelector, ipBlock }) =>
      Boolean(ipBlock) === Boolean(podSelector ?? namespaceSelector)
        ? "needs either ipBlock, or one or both of podSelector and namespaceSelector"
        : undefined,
    ),
  );

/** A number may be text too, since a reference yields text. */
function portProblem(port: unknown): string | undefined {
  const written = typeof port === "string" || typeof port === "number" ? String(port) : "";
  const valid = /^[1-9]\d*$/.test(written) ? Number(written) <= 65_535 : PORT_NAME.test(written);
  return valid ? undefined : "must be a number from 1 to 65535, or the name of a port";
}

const port = z.strictObject({
  protocol: z.nullish(z.enum(["TCP", "UDP", "SCTP"])),
  port: z.optional(
    z.custom<string | number>().check(rule(portProblem), z.meta({ type: ["string", "integer"] })),
  ),
  endPort: z.nullish(z.int().check(z.gte(1), z.lte(65_535))),
});

// Left out, these allow everything. A null is more likely a mistake, and so is refused.
const peers = z.optional(list(peer));
const ports = z.optional(list(port));

export const networkPolicy = z.strictObject({
  spec: z.nullish(
    z.strictObject({
      podSelector: selector,
      policyTypes: z.nullish(list(z.enum(["Ingress", "Egress"]))),
      ingress: z.nullish(list(z.strictObject({ from: peers, ports }))),
      egress: z.nullish(list(z.strictObject({ to: peers, ports }))),
    }),
  ),
});

const policyRule = z
  .strictObject({ verbs: texts, apiGroups: texts, resources: texts, resourceNames: texts })
  .check(
    ...(["verbs", "apiGroups", "resources"] as const).map((field) =>
      rule<Partial<Record<typeof field, readonly string[] | null>>>(
        (given) => (given[field]?.length ? undefined : "must list at least one value"),
        field,
      ),
    ),
  );

export const role = z.strictObject({ rules: z.nullish(list(policyRule)) });

const rbacGroup = z.nullish(z.enum([RBAC_GROUP, ""]));

const subject = z
  .strictObject({
    kind: z.enum(["User", "Group", "ServiceAccount"]),
    apiGroup: rbacGroup,
    name: nonEmpty,
    namespace: z.nullish(z.string()),
  })
  .check(
    rule(
      ({ kind, apiGroup }) =>
        kind === "ServiceAccount" && apiGroup ? "must be left out for a ServiceAccount" : undefined,
      "apiGroup",
    ),
    rule(
      ({ kind, name }) => (kind === "ServiceAccount" ? objectNameProblem(name) : undefined),
      "name",
    ),
  );

export const roleBinding = z.strictObject({
  roleRef: z.strictObject({
    apiGroup: rbacGroup,
    kind: z.enum(["Role", "ClusterRole"]),
    name: text(rbacNameProblem),
  }),
  subjects: z.nullish(list(subject)),
});

const optionalText = z.nullish(z.string());

const secretReference = z.strictObject({
  name: nonEmpty,
  apiVersion: optionalText,
  kind: optionalText,
  namespace: optionalText,
  uid: optionalText,
  resourceVersion: optionalText,
  fieldPath: optionalText,
});

export const serviceAccount = z.strictObject({
  secrets: z.nullish(list(secretReference)),
  imagePullSecrets: z.nullish(list(z.strictObject({ name: nonEmpty }))),
  automountServiceAccountToken: z.nullish(z.boolean()),
});

function base64Problem(_key: string, value: string): string | undefined {
  const joined = value.replace(/[\r\n]/g, "");
  return joined.length % 4 === 0 && BASE64.test(joined) ? undefined : "must be base64: encode it";
}

const textData = z.nullish(textMap({ key: dataKeyProblem }));
const binaryData = z.nullish(textMap({ key: dataKeyProblem, value: base64Problem }));
const immutable = z.nullish(z.boolean());

export const configMap = z.strictObject({ data: textData, binaryData, immutable });

export const secret = z.strictObject({
  type: z.nullish(
    text((type) =>
      type === TOKEN_TYPE
        ? "must not be a service account's token, which is never copied"
        : undefined,
    ),
  ),
  data: binaryData,
  stringData: textData,
  immutable,
});
