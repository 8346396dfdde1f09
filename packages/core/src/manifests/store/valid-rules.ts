/** Translates the rules with each invalid object replaced by its last valid version, or left out. */

import { at, describePosition, type Diagnostic } from "../../diagnostics.ts";
import { addTo } from "../../lists.ts";
import { EVERYTHING, type Affected } from "../affected.ts";
import type { Checkouts } from "../checkouts.ts";
import { affectsOf, secretKey, type Entry } from "../entry.ts";
import { translate, type Translated } from "../translate.ts";
import type { SetAside, Versions } from "./set-aside.ts";

export interface ValidRules extends Translated {
  readonly setAside: readonly SetAside[];
  /** What is in force in place of each object that was set aside. */
  readonly replacements: ReadonlyMap<string, Entry | undefined>;
}

/** `keys` are those of the objects that a format reads, or would read if they were valid. */
export function translateValid(
  keys: Iterable<string>,
  versions: Versions,
  checkouts: Checkouts,
): ValidRules {
  const setAside = new Map<string, SetAside>();
  const replacements = new Map<string, Entry | undefined>();
  const inForce = (key: string): Entry | undefined =>
    replacements.has(key) ? replacements.get(key) : versions.given(key);

  function reject(entry: Entry, errors: readonly Diagnostic[], users: readonly Affected[]): void {
    const { key, origin } = entry;
    // Its last valid version fails too, beside the other objects as they are now.
    if (setAside.has(key)) return void replacements.set(key, undefined);
    const lastValid = versions.lastValid(key);
    const affects = [...affectsOf(entry), ...(lastValid ? affectsOf(lastValid) : []), ...users];
    setAside.set(key, { key, origin, errors, affects: affects.length ? affects : [EVERYTHING] });
    replacements.set(key, lastValid === entry ? undefined : lastValid);
  }

  const given = [...keys].flatMap((key) => versions.given(key) ?? []);
  for (const entry of given) if (entry.errors.length > 0) reject(entry, entry.errors, []);
  // Each round but the last takes out a version of some object, and no object has more than two.
  for (;;) {
    const entries = given.flatMap(({ key }) => inForce(key) ?? []);
    const translated = translate(entries, inForce, checkouts);
    const errors = translated.diagnostics.filter(({ severity }) => severity === "error");
    const { blamed, unclaimed } = blame(errors, entries);
    for (const [secret, own] of translated.faultySecrets) blamed.set(secret, own);
    const users = new Map<string, Affected[]>();
    for (const { name, secret } of blamed.size > 0 ? translated.rules.members : []) {
      if (secret) addTo(users, secretKey(secret), { member: name });
    }
    for (const [entry, own] of blamed) reject(entry, own, users.get(entry.key) ?? []);
    if (blamed.size > 0) continue;

    if (unclaimed.length > 0) {
      const origin = { kind: "Inputs", name: "rules" };
      setAside.set("", { key: "", origin, errors: unclaimed, affects: [EVERYTHING] });
    }
    return {
      ...translated,
      diagnostics: translated.diagnostics.filter(({ severity }) => severity !== "error"),
      // The Secret of an invalid member is still a credential.
      secrets: new Set([
        ...translated.secrets,
        ...given.flatMap(affectsOf).flatMap((affected) => (affected.secrets ?? []).map(secretKey)),
      ]),
      setAside: [...setAside.values()],
      replacements,
    };
  }
}

/** Finds the object that each error points at. */
function blame(
  errors: readonly Diagnostic[],
  entries: Iterable<Entry>,
): { blamed: Map<Entry, Diagnostic[]>; unclaimed: Diagnostic[] } {
  const blamed = new Map<Entry, Diagnostic[]>();
  const unclaimed: Diagnostic[] = [];
  if (errors.length === 0) return { blamed, unclaimed };
  const byPlace = new Map<string, Entry[]>();
  for (const entry of entries) addTo(byPlace, placeOf(at(entry.origin)), entry);
  for (const error of errors) {
    // An origin has no namespace, so objects that share a kind and a name share the blame.
    const suspects = byPlace.get(placeOf(error)) ?? [];
    if (suspects.length === 0) unclaimed.push(error);
    for (const entry of suspects) addTo(blamed, entry, error);
  }
  return { blamed, unclaimed };
}

const placeOf = (place: Omit<Diagnostic, "severity" | "code" | "message">): string =>
  `${place.object} ${describePosition(place)}`;
