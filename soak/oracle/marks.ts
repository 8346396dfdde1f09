/** The marks on a copy, and what they say about whose it is. */

import type { Metadata, MetadataPatch, Observed } from "namespread";
import type { LifeCycle, Member } from "../history.ts";
import { mostCautious, type Terms } from "./placement.ts";
import { ownerOf, type Rules } from "./rules.ts";

export const OWNER = "namespread.dev/owner";
const STATE = "namespread.dev/state";
const COPY = "namespread.dev/copy";

/** A namespace on a cluster, or its absence. */
export type State = Observed | undefined;

export interface StateMark extends LifeCycle {
  readonly origin: "created" | "adopted";
  readonly policies: readonly string[];
  readonly unwanted?: object;
}

export interface CopyMark {
  readonly name: string;
  readonly cluster: string;
  readonly member: string;
  readonly tainted?: true;
  /** A digest of each value that we wrote. */
  readonly labels?: object;
  readonly annotations?: object;
  readonly kinds?: readonly string[];
  readonly rollout?: { readonly digest: string; readonly changed: string };
  readonly expires?: string;
}

export interface Key {
  readonly field: keyof Metadata;
  readonly key: string;
  readonly value: string | null;
}

type Marked = Partial<MetadataPatch> | undefined;

const parsed = new WeakMap<object, Record<string, unknown>>();

/** The JSON in an annotation. Each is parsed once, since every check asks again. */
export function annotationIn(marked: Marked, key: string): unknown {
  const text = marked?.annotations?.[key];
  if (!text) return undefined;
  const known = parsed.get(marked) ?? {};
  parsed.set(marked, known);
  return (known[key] ??= JSON.parse(text));
}

export const stateMarkIn = (marked: Marked) => annotationIn(marked, STATE) as StateMark | undefined;

export const copyMarkIn = (marked: Marked) => annotationIn(marked, COPY) as CopyMark | undefined;

/** The time that we wrote on a copy. */
export function expiryIn(marked: Marked): number | undefined {
  const text = copyMarkIn(marked)?.expires;
  return text === undefined ? undefined : Date.parse(text);
}

export function ourMarks({ settings }: Rules, state: State): StateMark | undefined {
  return state?.labels[OWNER] === ownerOf(settings) ? stateMarkIn(state) : undefined;
}

/** Its marks were written for another namespace or cluster. */
export function isClone(state: Observed, clusterId: string | undefined): boolean {
  const mark = copyMarkIn(state);
  return mark !== undefined && (mark.name !== state.name || mark.cluster !== clusterId);
}

export const namesMember = (mark: CopyMark | undefined, { name, taints = [] }: Member): boolean =>
  mark?.member === name && Boolean(mark.tainted) === taints.length > 0;

export const isNobodys = ({ labels, annotations }: Metadata): boolean =>
  !(OWNER in labels || STATE in annotations);

/** All but the marks. */
export function keysOf(metadata: Partial<MetadataPatch>): Key[] {
  return (["labels", "annotations"] as const).flatMap((field) =>
    Object.entries(metadata[field] ?? {})
      .filter(([key]) => key !== OWNER && key !== STATE && key !== COPY)
      .map(([key, value]) => ({ field, key, value })),
  );
}

export const shows = (state: Metadata, desired: Metadata): boolean =>
  keysOf(desired).every(({ field, key, value }) => state[field][key] === value);

/** Whether the marks record these terms, and no grace period runs. */
export function records(marks: StateMark, terms: Terms): boolean {
  const { deletion, graceMs } = mostCautious([marks]);
  const samePolicies = marks.policies.join() === terms.policies.join();
  return (
    samePolicies && deletion === terms.deletion && graceMs === terms.graceMs && !marks.unwanted
  );
}

/** Ours, or another tool's. It knows the marks that histories use. */
export function hasKeepMark({ labels = {}, annotations = {} }: Partial<Metadata>): boolean {
  const either = { ...labels, ...annotations };
  const syncOptions = annotations["argocd.argoproj.io/sync-options"] ?? "";
  return (
    "namespread.dev/protect" in either ||
    either["kustomize.toolkit.fluxcd.io/prune"]?.toLowerCase() === "disabled" ||
    syncOptions.split(",").some((it) => /^(Prune|Delete)=(false|confirm)$/.test(it.trim())) ||
    annotations["helm.sh/resource-policy"] === "keep" ||
    labels["resourcetemplate.karmada.io/deletion-protected"] === "Always"
  );
}
