/** Two sets of inputs share no object, while placement tells what changed by identity. */

import { addTo } from "../../lists.ts";
import { isFields, same } from "../../manifests/values.ts";
import type { Inputs } from "../../model.ts";

/** `base`, in which whatever `inputs` leave unchanged is the very object of `inputs`. */
export function sharingUnchanged(base: Inputs, inputs: Inputs): Inputs {
  return {
    ...base,
    namespaces: shared(base.namespaces, inputs.namespaces),
    members: shared(base.members, inputs.members),
    policies: shared(base.policies, inputs.policies),
    overlays: shared(base.overlays, inputs.overlays),
    baselines: shared(base.baselines, inputs.baselines),
  };
}

function shared<Item extends { readonly name: string }>(
  items: readonly Item[],
  others: readonly Item[],
): Item[] {
  const byName = new Map<string, Item[]>();
  for (const other of others) addTo(byName, other.name, other);
  return items.map((item) => byName.get(item.name)?.find((it) => isAlike(it, item)) ?? item);
}

/** Equal but for files and lines, which differ for everything in another checkout. */
function isAlike(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isAlike(item, b[index]));
  }
  if (!isFields(a) || !isFields(b)) return same(a, b);
  for (const key in a) {
    // A label may be called `origin` too, but its value is a string.
    const isPosition = key === "origin" && isFields(a[key]) && isFields(b[key]);
    if (!isPosition && !isAlike(a[key], b[key])) return false;
  }
  for (const key in b) if (!Object.hasOwn(a, key) && b[key] !== undefined) return false;
  return true;
}
