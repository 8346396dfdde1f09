/** Tells a misspelt `apiVersion` or `kind` from another project's type. */

import { LRUCache } from "lru-cache";
import type { Identity } from "./format.ts";
import { nearest } from "./problem.ts";

interface Type {
  readonly group: string;
  readonly kind: string;
}

/** Real kinds that are within a typo of one that we read. */
const LOOKALIKES: ReadonlySet<string> = new Set(["fleet.cattle.io/HelmApp"]);

/** A kind of three words or more is no coincidence among the groups of one project. */
const LONG_KIND = /^(?:[A-Z][a-z]+){3,}$/;

const domainOf = (group: string): string => group.split(".").slice(-2).join(".");

/** Finds the type that an object has, or else the one that it was most likely meant to have. */
export function typeFinder<Known extends Type>(
  types: readonly Known[],
): (id: Identity) => Known | undefined {
  // Inputs have many objects of few types, and edit distances are slow.
  const found = new LRUCache<string, { readonly type: Known | undefined }>({ max: 1000 });
  return (id) => {
    const key = `${id.group}/${id.version}/${id.kind}/${id.name === ""}`;
    let result = found.get(key);
    if (!result) found.set(key, (result = { type: closestType(id, types) }));
    return result.type;
  };
}

function closestType<Known extends Type>(id: Identity, types: readonly Known[]): Known | undefined {
  const exact = types.find(({ group, kind }) => group === id.group && kind === id.kind);
  if (exact || LOOKALIKES.has(`${id.group}/${id.kind}`)) return exact;
  const candidates = types.filter((type) => couldBeOf(id, type));
  const kind = nearest(
    id.kind,
    candidates.map((type) => type.kind),
  );
  return candidates.find((type) => type.kind === kind);
}

function couldBeOf(id: Identity, { group, kind }: Type): boolean {
  // An `apiVersion` that lacks its version reads as a version of the core group.
  const written = id.group || (id.version.includes(".") ? id.version : "");
  if (written === group || nearest(written, [group])) return true;
  if (LONG_KIND.test(kind) && domainOf(written) === domainOf(group)) return true;
  // A project's group has a dot. Kubernetes' own have only config files of such kinds, unnamed.
  return !written.includes(".") && id.kind === kind && id.name !== "";
}
