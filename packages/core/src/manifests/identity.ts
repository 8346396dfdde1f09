/** Tells what an object is, and catches the typos that would have it ignored as another tool's. */

import { OBJECT_KIND_NAMES, OBJECT_KINDS } from "../baselines/kinds.ts";
import type { ObjectKind } from "../model.ts";
import type { Identity } from "./format.ts";
import { FORMATS } from "./formats.ts";
import { nativeFormat } from "./native/format.ts";
import { API_VERSION, GROUP } from "./native/schemas.ts";
import { typeFinder } from "./near-miss.ts";
import { nearest, suggest, type Problem } from "./problem.ts";
import { fieldsOf, isFields, textOf } from "./values.ts";

const OWN_KINDS = nativeFormat.kinds.map(({ kind }) => kind);
const CORE_KINDS = ["Namespace", "NamespaceList", "List"];
const KINDS = [...CORE_KINDS, ...OWN_KINDS];

/** Argo CD's Secrets are left out: to all other readers they are plain Secrets. */
const findPeerType = typeFinder(
  FORMATS.flatMap((format) => (format === nativeFormat ? [] : format.kinds)).filter(
    ({ group }) => group !== "",
  ),
);

const findIncludableType = typeFinder(
  OBJECT_KIND_NAMES.map((kind) => ({ kind, group: OBJECT_KINDS[kind].group })),
);

const TYPE_SYNTAX = { apiVersion: /^(?:[\w.-]+\/)?[\w.-]+$/, kind: /^[A-Za-z][\w-]*$/ };

/** Our types in any letter case, and with any punctuation. */
const OWN_TYPE = new RegExp(
  String.raw`\b(?:apiVersion\W+namespread|kind\W+(?:Namespace|${OWN_KINDS.join("|")})\b)`,
  "i",
);

/** Groups that have a MemberCluster of their own. */
const NAMESAKE_GROUP = /(?:^|\.)(?:kubernetes-fleet\.io|fleet\.azure\.com)$/;

export function identify(object: unknown): Identity {
  const { apiVersion, kind, metadata } = fieldsOf(object);
  const { namespace, name } = fieldsOf(metadata);
  const groupVersion = textOf(apiVersion);
  const slash = groupVersion.indexOf("/");
  return {
    group: groupVersion.slice(0, Math.max(slash, 0)),
    version: groupVersion.slice(slash + 1),
    kind: textOf(kind),
    namespace: asWritten(namespace ?? ""),
    name: textOf(name),
  };
}

/** A namespace that YAML read as something other than text still is a namespace, not none. */
function asWritten(value: unknown): string {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return typeof value === "string" ? value : "(not text)";
}

/** What is wrong with an object's `apiVersion` and `kind`. */
export function typeProblems(object: unknown, id: Identity): Problem[] {
  if (!isFields(object)) {
    const remedy = namesOwnType(object)
      ? "put a colon and a plain space after each key"
      : "give a mapping with apiVersion, kind and metadata";
    const message = `is not a Kubernetes object: ${remedy}`;
    return [{ code: "not-a-manifest", path: [], message }];
  }
  const faulty = Object.entries(TYPE_SYNTAX).filter(
    ([field, syntax]) => !syntax.test(textOf(object[field])),
  );
  if (faulty.length === 0) return spellingProblems(id);
  return faulty.map(([field]) => {
    const isMisspelt = Object.keys(object).some((key) => nearest(key, [field]));
    const example =
      field === "kind" ? (nearest(id.kind, KINDS) ?? "Namespace") : apiVersionOf(id.kind);
    const message = `is required, such as ${example}: ${isMisspelt ? "check its spelling" : "add it"}`;
    return { code: "not-a-manifest", path: [field], message };
  });
}

const apiVersionOf = (kind: string): string => (OWN_KINDS.includes(kind) ? API_VERSION : "v1");

function spellingProblems(id: Identity): Problem[] {
  const { group, version, kind } = id;
  const apiVersion = group ? `${group}/${version}` : version;
  if (KINDS.includes(kind) && apiVersion === apiVersionOf(kind)) return [];

  const meant = nearest(kind, KINDS);
  const nearOurGroup = /^namespread\b/i.test(apiVersion) || nearest(group, [GROUP]) !== undefined;
  if (!nearOurGroup && !(meant && isTypoFor(meant, id))) return peerSpellingProblems(id);

  const problems: Problem[] = [];
  const wanted = meant ? apiVersionOf(meant) : API_VERSION;
  if (apiVersion !== wanted) {
    const message = `is not a known version of ${meant ?? "namespread"}: did you mean ${wanted}?`;
    problems.push({ code: "unknown-version", path: ["apiVersion"], message });
  }
  if (kind !== meant) {
    const message = `is not a known kind: ${suggest(kind, meant ? [meant] : OWN_KINDS)}`;
    problems.push({ code: "unknown-kind", path: ["kind"], message });
  }
  return problems;
}

function peerSpellingProblems(id: Identity): Problem[] {
  const meant = findPeerType(id);
  const problems: Problem[] = [];
  if (meant && meant.group !== id.group) {
    const message = `is not the group and version of ${meant.kind}: did you mean ${meant.group}/VERSION?`;
    problems.push({ code: "unknown-version", path: ["apiVersion"], message });
  }
  if (meant && meant.kind !== id.kind) {
    const message = `is not a known kind: did you mean ${meant.kind}?`;
    problems.push({ code: "unknown-kind", path: ["kind"], message });
  }
  return problems;
}

/** The kind that an object with a faulty type was meant to have, as far as can be told. */
export function meantKind(id: Identity): string {
  return nearest(id.kind, KINDS) ?? findPeerType(id)?.kind ?? "";
}

/** A misspelt kind counts too, so that it is an error once a baseline includes that kind. */
export function includableKind(id: Identity): ObjectKind | undefined {
  return findIncludableType(id)?.kind;
}

/** Other projects may have a `Namespace` or a `NamespacedPolicy`; Kubernetes' own groups do not. */
function isTypoFor(meant: string, { group, kind }: Identity): boolean {
  if (!group.includes(".") || group.endsWith(".k8s.io")) return true;
  const sameKind = OWN_KINDS.includes(meant) && kind.toLowerCase() === meant.toLowerCase();
  return sameKind && !NAMESAKE_GROUP.test(group);
}

/** Tells a manifest, even a broken one, from a Chart.yaml, a values.yaml or a package.json. */
export function resemblesManifest(value: unknown): boolean {
  const resembles = (object: unknown): boolean => {
    const { version, kind, name } = identify(object);
    const fields = fieldsOf(object);
    if (name !== "" || (version !== "" && kind !== "") || namesOwnType(object)) return true;
    if (version !== "") return !("name" in fields && "version" in fields);
    return KINDS.includes(kind) || (kind !== "" && ("spec" in fields || "metadata" in fields));
  };
  const { items } = fieldsOf(value);
  return [value, items].flat().some(resembles);
}

/** Without a space after its colons, a manifest parses as one text, or as keys without values. */
function namesOwnType(object: unknown): boolean {
  if (typeof object === "string") return OWN_TYPE.test(object);
  return Object.entries(fieldsOf(object)).some(
    ([key, value]) => `${key}:${textOf(value)}`.search(OWN_TYPE) === 0,
  );
}
