/** Our own kinds. The TypeScript types and the CRDs are both derived from these schemas. */

import * as z from "zod/mini";
import { OBJECT_KIND_NAMES, OBJECT_KINDS } from "../../baselines/kinds.ts";
import {
  COPY_ANNOTATION,
  EXPIRES_ANNOTATION,
  NAME_LABEL,
  OWNER_LABEL,
  STATE_ANNOTATION,
} from "../../kubernetes/keys.ts";
import {
  annotationKeyProblem,
  labelKeyProblem,
  labelValueProblem,
  namespaceLabelProblem,
} from "../../kubernetes/syntax.ts";
import type { ObjectKind, StringMap } from "../../model.ts";
import { globProblem, isLiteral } from "../../placement/glob.ts";
import { isTemplate, templateProblem } from "../../placement/template.ts";
import {
  labelKey,
  labelValue,
  list,
  metadataFields,
  narrowing,
  rule,
  text,
  textMap,
  unread,
} from "../fields.ts";
import type { NamespaceManifest } from "../namespace.ts";
import { misspeltLabelProblem, mistypedReference } from "../mistakes.ts";
import {
  byNameOrLabel,
  contextName,
  duration,
  lifeCycle,
  namespaceGlob,
  namespaceName,
  objectName,
  selection,
} from "./shared-fields.ts";

export const GROUP = "namespread.dev";
export const VERSION = "v1alpha1";
export const API_VERSION = `${GROUP}/${VERSION}`;

const UNSETTABLE_KEYS = [OWNER_LABEL, STATE_ANNOTATION, COPY_ANNOTATION, NAME_LABEL];

const effect = z.enum(["NoSchedule", "NoExecute"]);

const taint = z.strictObject({ key: labelKey, value: z.optional(labelValue), effect });

const toleration = z
  .strictObject({
    key: z.optional(labelKey),
    operator: z.optional(z.enum(["Equal", "Exists"])),
    value: z.optional(labelValue),
    effect: z.optional(effect),
  })
  .check(
    rule(({ key, operator, value }) => {
      if (operator === "Exists") return value ? "takes no value with Exists: use Equal" : undefined;
      return key ? undefined : "needs a key, or operator: Exists to tolerate every taint";
    }),
  );

const secretRef = z.strictObject({
  namespace: namespaceName,
  name: objectName,
  key: z.optional(
    text(
      (key) =>
        /^[\w.-]{1,253}$/.test(key) ? undefined : "must be letters, digits, '-', '_' or '.'",
      { maxLength: 253, pattern: String.raw`^[\w.-]+$` },
    ),
  ),
});

function unsettableProblem(key: string): string | undefined {
  if (key === EXPIRES_ANNOTATION) return "cannot differ by cluster: set it on the Namespace";
  if (UNSETTABLE_KEYS.includes(key)) return "is set by namespread or the server alone: remove it";
  return undefined;
}

type OverlayValues = Readonly<Record<string, string | null>>;

const TEXT_OR_NULL = { type: ["string", "null"] };

const overlayLabels = textMap<OverlayValues>({
  key: (key) => unsettableProblem(key) ?? labelKeyProblem(key) ?? misspeltLabelProblem(key),
  value: (key, value) =>
    mistypedReference("labels", value) ??
    (isTemplate(value) ? templateProblem(value) : namespaceLabelProblem(key, value)),
  nullable: true,
  openApi: TEXT_OR_NULL,
});

const overlayAnnotations = textMap<OverlayValues>({
  key: (key) => unsettableProblem(key) ?? annotationKeyProblem(key),
  value: (_key, value) => mistypedReference("annotations", value) ?? templateProblem(value),
  nullable: true,
  openApi: TEXT_OR_NULL,
});

const envelope = {
  apiVersion: z.literal(API_VERSION),
  metadata: z.strictObject({ name: objectName, ...metadataFields }),
  status: unread,
};

export const memberClusterSchema = z.strictObject({
  ...envelope,
  kind: z.literal("MemberCluster"),
  metadata: z.strictObject({ name: contextName, ...metadataFields }),
  spec: z.nullish(
    z
      .strictObject({
        id: narrowing(contextName),
        context: z.optional(contextName),
        secretRef: z.optional(secretRef),
        taints: z.optional(list(taint)),
        paused: z.optional(z.boolean()),
      })
      .check(
        rule(
          (spec) =>
            spec.context !== undefined && spec.secretRef
              ? "cannot be given with secretRef: keep one of the two"
              : undefined,
          "context",
        ),
      ),
  ),
});

export const namespacePolicySchema = z.strictObject({
  ...envelope,
  kind: z.literal("NamespacePolicy"),
  spec: z.strictObject({
    ...selection,
    tolerations: z.optional(list(toleration)),
    pick: z.optional(
      z.strictObject({ count: z.int32().check(z.gte(1)), spreadBy: z.optional(labelKey) }),
    ),
    allowReserved: z.optional(list(namespaceName)),
    ...lifeCycle,
  }),
});

export const namespaceOverlaySchema = z.strictObject({
  ...envelope,
  kind: z.literal("NamespaceOverlay"),
  spec: z.strictObject({
    ...selection,
    labels: z.optional(overlayLabels),
    annotations: z.optional(overlayAnnotations),
  }),
});

/** An object that a baseline lists. Its string values may hold `$(...)` references. */
export interface BaselineObjectManifest {
  readonly apiVersion: string;
  readonly kind: ObjectKind;
  readonly metadata: {
    readonly name: string;
    readonly labels?: StringMap;
    readonly annotations?: StringMap;
  };
  readonly [field: string]: unknown;
}

const objectKind = z.enum(OBJECT_KIND_NAMES);

/** Only its outline: `listedProblems` checks each object by its kind. */
export const listedObject = z.looseObject({}) as unknown as z.ZodMiniType<
  BaselineObjectManifest,
  BaselineObjectManifest
>;

const includeFields = z.strictObject({
  apiVersion: z.string(),
  kind: objectKind,
  ...byNameOrLabel,
  fromNamespace: narrowing(namespaceName),
});

const include = includeFields.check(
  rule(({ apiVersion, kind }) => {
    const wanted = OBJECT_KINDS[kind].apiVersion;
    return apiVersion === wanted ? undefined : `must be ${wanted} for a ${kind}`;
  }, "apiVersion"),
  rule(
    ({ kind, names }) =>
      OBJECT_KINDS[kind].confidential && !names?.every(isLiteral)
        ? `must list each ${kind} by its exact name, so that none is copied by accident`
        : undefined,
    "names",
  ),
);

export const namespaceBaselineSchema = z.strictObject({
  ...envelope,
  kind: z.literal("NamespaceBaseline"),
  spec: z.strictObject({
    ...selection,
    objects: z.optional(list(listedObject)),
    include: z.optional(list(include)),
  }),
});

const shortName = text(
  (name) => (name === "" ? "must not be empty" : labelValueProblem(name)?.replace("empty or ", "")),
  { minLength: 1, maxLength: 63 },
);

const stage = z.strictObject({
  name: shortName,
  clusters: z.strictObject(byNameOrLabel),
  wait: z.optional(duration),
  paused: z.optional(z.boolean()),
});

const distinctNames = z.check<readonly { readonly name: string }[]>(({ value, issues }) => {
  const seen = new Set<string>();
  for (const [index, { name }] of value.entries()) {
    const message = "is the name of an earlier stage: rename one of the two";
    if (seen.has(name)) issues.push({ code: "custom", message, path: [index, "name"], input: "" });
    seen.add(name);
  }
});

export const rolloutSchema = z.strictObject({
  onWarning: z.optional(z.enum(["Proceed", "Hold"])),
  stages: z.optional(list(stage).check(distinctNames)),
});

const ignoredContent = text((pattern) => {
  const match = /^[A-Z]\w*(?:\.[a-z0-9.-]+)?(?:\/(.+))?$/.exec(pattern);
  if (match) return globProblem(match[1] ?? "*");
  return "must be Kind[.group][/name], such as ConfigMap/ca-bundle";
});

export const autoPropagation = z.strictObject(lifeCycle);

const settings = z.strictObject({
  prune: z.optional(z.boolean()),
  maxDeletions: z.optional(z.int32().check(z.gte(0))),
  autoPropagate: z.optional(z.union([z.boolean(), autoPropagation])),
  exclude: z.optional(list(namespaceGlob)),
  ignoreContents: z.optional(list(ignoredContent)),
  rollout: z.optional(rolloutSchema),
});

export const ownerSettingsSchema = z.strictObject({
  ...envelope,
  kind: z.literal("OwnerSettings"),
  metadata: z.strictObject({ name: shortName, ...metadataFields }),
  spec: z.nullish(settings),
});

/** The same with one form of `autoPropagate`, since a union cannot say which field is wrong. */
export function ownerSettingsSchemaFor(
  form: z.ZodMiniBoolean | typeof autoPropagation,
): z.ZodMiniType<OwnerSettingsManifest> {
  const spec = z.nullish(z.extend(settings, { autoPropagate: z.optional(form) }));
  return z.extend(ownerSettingsSchema, { spec });
}

/** A cluster of the fleet, and how to reach it. */
export type MemberClusterManifest = z.input<typeof memberClusterSchema>;

/** Where namespaces go, and their life cycle there. */
export type NamespacePolicyManifest = z.input<typeof namespacePolicySchema>;

/** What namespaces look like on some clusters. It never places anything. */
export type NamespaceOverlayManifest = z.input<typeof namespaceOverlaySchema>;

/** The objects inside namespaces, such as quotas and role bindings. It never places anything. */
export type NamespaceBaselineManifest = z.input<typeof namespaceBaselineSchema>;

/** The settings of one owner, so that a laptop, CI and the controller decide alike. */
export type OwnerSettingsManifest = z.input<typeof ownerSettingsSchema>;

/** A Namespace, or an object of one of namespread's own kinds. */
export type Manifest =
  | NamespaceManifest
  | MemberClusterManifest
  | NamespacePolicyManifest
  | NamespaceOverlayManifest
  | NamespaceBaselineManifest
  | OwnerSettingsManifest;
