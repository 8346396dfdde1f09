/** Translates our own kinds into the model. */

import * as z from "zod/mini";
import { listedProblems } from "../../baselines/listed.ts";
import { contentOf } from "../../baselines/read.ts";
import { parseDuration } from "../../duration.ts";
import {
  DEFAULT_LIFE_CYCLE,
  METADATA_FIELDS,
  type Baseline,
  type DeclaredObject,
  type Edit,
  type Member,
  type Origin,
  type Overlay,
  type OwnerSettings,
  type Policy,
} from "../../model.ts";
import { isTemplate } from "../../placement/template.ts";
import { sortedEntries } from "../../string-map.ts";
import type { Context, Format } from "../format.ts";
import type { Checked } from "../validate.ts";
import { fieldsOf, isFields, type Fields } from "../values.ts";
import { validateAsApplied } from "./applied-nulls.ts";
import {
  autoPropagation,
  GROUP,
  memberClusterSchema,
  namespaceBaselineSchema,
  namespaceOverlaySchema,
  namespacePolicySchema,
  ownerSettingsSchemaFor,
  type MemberClusterManifest,
  type NamespaceBaselineManifest,
  type NamespaceOverlayManifest,
  type NamespacePolicyManifest,
} from "./schemas.ts";

interface MemberSource extends Omit<Member, "origin"> {
  readonly secretKey: string;
}

interface BaselineSource extends Omit<Baseline, "origin" | "objects"> {
  readonly objects: readonly Omit<DeclaredObject, "origin">[];
}

interface Native {
  readonly member?: MemberSource;
  readonly policy?: Omit<Policy, "origin">;
  readonly overlay?: Omit<Overlay, "origin">;
  readonly baseline?: BaselineSource;
  readonly settings?: Omit<OwnerSettings, "origin">;
}

const OURS = { group: GROUP, clusterScoped: true };

export const nativeFormat: Format<Native> = {
  kinds: [
    {
      ...OURS,
      kind: "MemberCluster",
      read: (it) => validateAsApplied(memberClusterSchema, it, toMember),
    },
    {
      ...OURS,
      kind: "NamespacePolicy",
      read: (it) => validateAsApplied(namespacePolicySchema, it, toPolicy),
    },
    {
      ...OURS,
      kind: "NamespaceOverlay",
      read: (it) => validateAsApplied(namespaceOverlaySchema, it, toOverlay),
    },
    { ...OURS, kind: "NamespaceBaseline", read: readBaseline },
    { ...OURS, kind: "OwnerSettings", read: readSettings },
  ],
  translate: (objects, context) => ({
    members: objects.flatMap(({ value: { member }, origin }) =>
      member ? withCredentials(member, origin, context) : [],
    ),
    policies: objects.flatMap(({ value: { policy }, origin }) =>
      policy ? { ...policy, origin } : [],
    ),
    overlays: objects.flatMap(({ value: { overlay }, origin }) =>
      overlay ? { ...overlay, origin } : [],
    ),
    baselines: objects.flatMap(({ value: { baseline }, origin }) =>
      baseline
        ? { ...baseline, objects: baseline.objects.map((it) => ({ ...it, origin })), origin }
        : [],
    ),
    ownerSettings: objects.flatMap(({ value: { settings }, origin }) =>
      settings ? { ...settings, origin } : [],
    ),
  }),
};

function toMember({ metadata, spec }: MemberClusterManifest): Native {
  const { id, context = metadata.name, secretRef, taints = [], paused = false } = spec ?? {};
  return {
    member: {
      name: metadata.name,
      labels: metadata.labels ?? {},
      annotations: metadata.annotations ?? {},
      taints,
      paused,
      ...(id && { id }),
      ...(secretRef
        ? { secret: { namespace: secretRef.namespace, name: secretRef.name } }
        : { context }),
      secretKey: secretRef?.key ?? "kubeconfig",
    },
  };
}

function withCredentials(source: MemberSource, origin: Origin, context: Context): Member {
  const { secretKey, ...member } = source;
  const kubeconfig = member.secret && context.secretValue(member.secret, secretKey, origin);
  return { ...member, ...(kubeconfig && { kubeconfig }), origin };
}

function toPolicy({ metadata, spec }: NamespacePolicyManifest): Native {
  const { pick } = spec;
  return {
    policy: {
      name: metadata.name,
      namespaces: spec.namespaces,
      clusters: [spec.clusters],
      tolerations: spec.tolerations ?? [],
      ...(pick && {
        pick: { count: pick.count, ...(pick.spreadBy && { spreadBy: { label: pick.spreadBy } }) },
      }),
      allowReserved: spec.allowReserved ?? [],
      priority: spec.priority ?? 0,
      lifeCycle: {
        creation: spec.creation ?? DEFAULT_LIFE_CYCLE.creation,
        adoption: spec.adoption ?? DEFAULT_LIFE_CYCLE.adoption,
        deletion: spec.deletion ?? DEFAULT_LIFE_CYCLE.deletion,
        gracePeriodMs: parseDuration(spec.gracePeriod ?? "") ?? DEFAULT_LIFE_CYCLE.gracePeriodMs,
        paused: spec.paused ?? DEFAULT_LIFE_CYCLE.paused,
      },
    },
  };
}

function toOverlay({ metadata, spec }: NamespaceOverlayManifest): Native {
  const edits = METADATA_FIELDS.flatMap((field) =>
    sortedEntries(spec[field] ?? {}).map(([key, value]): Edit => {
      if (value === null) return { field, op: "remove", key };
      return { field, op: isTemplate(value) ? "template" : "set", key, value };
    }),
  );
  return {
    overlay: {
      name: metadata.name,
      namespaces: spec.namespaces,
      priority: spec.priority ?? 0,
      rules: [{ clusters: spec.clusters, edits }],
    },
  };
}

function readBaseline(object: Fields): Checked<Native> {
  const { value, problems } = validateAsApplied(namespaceBaselineSchema, object, (it) => it);
  if (problems) return { problems };
  const inObjects = listedProblems(value.spec.objects ?? []);
  if (inObjects.length === 0) return { value: { baseline: toBaseline(value) } };
  return { problems: inObjects.map((it) => ({ ...it, path: ["spec", "objects", ...it.path] })) };
}

function toBaseline({ metadata, spec }: NamespaceBaselineManifest): BaselineSource {
  return {
    name: metadata.name,
    namespaces: spec.namespaces,
    clusters: spec.clusters,
    priority: spec.priority ?? 0,
    objects: (spec.objects ?? []).map(contentOf),
    include: (spec.include ?? []).map(
      ({ apiVersion: _apiVersion, kind, fromNamespace, ...objects }) => ({
        kind,
        objects,
        ...(fromNamespace && { fromNamespace }),
      }),
    ),
  };
}

function readSettings(object: Fields): Checked<Native> {
  const form = isFields(fieldsOf(object["spec"])["autoPropagate"]) ? autoPropagation : z.boolean();
  return validateAsApplied(ownerSettingsSchemaFor(form), object, ({ metadata, spec }) => ({
    settings: { name: metadata.name, settings: spec ?? {} },
  }));
}
