/** Role, RoleBinding and ServiceAccount. */

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import {
  element,
  indexed,
  invalidValue,
  kindRules,
  list,
  oneOf,
  optional,
  required,
  struct,
  text,
} from "./fields.ts";

export const RBAC = "rbac.authorization.k8s.io";

const strings = list(element);

const rule = struct({
  verbs: strings,
  apiGroups: strings,
  resources: strings,
  resourceNames: strings,
  nonResourceURLs: strings,
});

export const ROLE = kindRules({
  group: RBAC,
  schema: struct({ rules: list(rule).transform((rules) => rules ?? null) }),
  *problems({ rules }) {
    for (const [field, given] of indexed("rules", rules ?? [])) {
      if (given.nonResourceURLs) {
        const why = "namespaced rules cannot apply to non-resource URLs";
        yield invalidValue(`${field}.nonResourceURLs`, given.nonResourceURLs, why);
      }
      for (const key of ["verbs", "apiGroups", "resources"] as const) {
        if (!given[key]) yield required(`${field}.${key}`);
      }
    }
  },
});

const groupOf = (subjectKind: string | undefined): string | undefined =>
  subjectKind === "ServiceAccount" ? undefined : RBAC;

const subject = struct({ kind: text, apiGroup: text, name: text, namespace: text }).transform(
  (given) => ({ ...given, apiGroup: given.apiGroup ?? groupOf(given.kind) }),
);

export const ROLE_BINDING = kindRules({
  group: RBAC,
  schema: struct({
    subjects: list(subject),
    roleRef: struct({ apiGroup: text.transform((group) => group ?? RBAC), kind: text, name: text }),
  }),
  *problems({ subjects, roleRef }, before) {
    yield* oneOf("roleRef.apiGroup", roleRef.apiGroup, [RBAC]);
    yield* oneOf("roleRef.kind", roleRef.kind, ["Role", "ClusterRole"]);
    if (!roleRef.name) yield required("roleRef.name");
    for (const [field, { kind, apiGroup, name }] of indexed("subjects", subjects)) {
      if (!name) yield required(`${field}.name`);
      yield* oneOf(`${field}.kind`, kind, ["ServiceAccount", "User", "Group"]);
      yield* oneOf(`${field}.apiGroup`, apiGroup, [groupOf(kind) ?? ""]);
    }
    if (before && !isDeepStrictEqual(roleRef, before.roleRef)) {
      yield invalidValue("roleRef", roleRef, "cannot change roleRef");
    }
  },
});

/** The server keeps only the name of such a reference. */
const secretReference = struct({
  apiVersion: text,
  kind: text,
  namespace: text,
  name: text,
  uid: text,
  resourceVersion: text,
  fieldPath: text,
}).transform(({ name }) => ({ name }));

export const SERVICE_ACCOUNT = kindRules({
  group: "",
  schema: struct({
    secrets: list(secretReference),
    imagePullSecrets: list(struct({ name: text })),
    automountServiceAccountToken: optional(z.boolean()),
  }),
  problems: () => [],
});
