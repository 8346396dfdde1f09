/** What the rules refer to, and so has to be read after them: members' Secrets and included objects. */

import { addTo, loadHubInputs, type Baseline } from "#core";
import type { Member, ObjectKind } from "namespread";
import { objectCollection, secretCollection, type Collection } from "./catalog.ts";
import { merged, type Objects } from "./objects.ts";

/** By an ID that is equal for equal collections. */
export type Collections = ReadonlyMap<string, Collection>;

export interface References {
  /** Those that are not left out as invalid. */
  readonly members: readonly Member[];
  /** The members' Secrets, by `namespace/name`. */
  readonly secrets: Collections;
  /** The objects that baselines include. */
  readonly included: Collections;
}

export interface MemberSecrets {
  readonly objects: Objects;
  /** Why a member has no credentials, by its name. The core reports a Secret that is malformed. */
  readonly problems: ReadonlyMap<string, string>;
}

export function referencesOf(rules: Objects): References {
  const { members, baselines } = loadHubInputs(rules.values());
  const secrets = new Map<string, Collection>();
  for (const { secret, origin } of members) {
    // An Argo CD cluster is its own Secret, which is among the rules.
    if (!secret || origin.kind === "Secret") continue;
    secrets.set(idOf(secret), secretCollection(secret.namespace, secret.name));
  }
  return { members, secrets, included: includedCollections(baselines) };
}

/** `resultOf` gives what came of reading one of `secrets`. */
export function memberSecrets(
  { members }: References,
  resultOf: (id: string) => Objects | Error | undefined,
): MemberSecrets {
  const found: Objects[] = [];
  const problems = new Map<string, string>();
  for (const { name, secret, origin, kubeconfig, context } of members) {
    if (!secret || kubeconfig) continue;
    const id = idOf(secret);
    const result = resultOf(id);
    const report = (problem: string): void =>
      void problems.set(name, `The Secret ${id} ${problem}`);
    if (origin.kind === "Secret") {
      if (!context) report("holds no credentials.");
    } else if (result instanceof Error) report(`cannot be read: ${result.message}`);
    else if (result?.size) found.push(result);
    else report("does not exist.");
  }
  return { objects: merged(found), problems };
}

/** One for each kind, or for each name of a Secret. It spans the hub unless one namespace will do. */
function includedCollections(baselines: readonly Baseline[]): Collections {
  const kinds = new Map<ObjectKind, (string | undefined)[]>();
  const secretNames = new Map<string, (string | undefined)[]>();
  for (const { kind, objects, fromNamespace } of baselines.flatMap(({ include }) => include)) {
    if (kind !== "Secret") addTo(kinds, kind, fromNamespace);
    else for (const name of objects.names ?? []) addTo(secretNames, name, fromNamespace);
  }
  const collections = new Map<string, Collection>();
  for (const [kind, namespaces] of kinds) {
    const namespace = new Set(namespaces).size === 1 ? namespaces[0] : undefined;
    collections.set(`${kind}/${namespace ?? ""}`, objectCollection(namespace, kind));
  }
  for (const [name, namespaces] of secretNames) {
    // Never wider than the baselines ask, since a Secret of this name elsewhere is not ours to read.
    for (const namespace of namespaces.includes(undefined) ? [undefined] : namespaces) {
      collections.set(`Secret/${namespace ?? ""}/${name}`, secretCollection(namespace, name));
    }
  }
  return collections;
}

function idOf({ namespace, name }: NonNullable<Member["secret"]>): string {
  return `${namespace}/${name}`;
}
