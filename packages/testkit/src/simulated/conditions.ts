import type { SimulatedObject } from "./contents.ts";
import { resourceName } from "./refusals.ts";

/** What a stuck deletion blames. It is never listed, so it changes no namespace's emptiness. */
export const STUCK_OBJECT: SimulatedObject = {
  group: "",
  kind: "PersistentVolumeClaim",
  name: "stuck",
  finalizers: ["kubernetes.io/pvc-protection"],
};

/** The messages of `NamespaceContentRemaining` and `NamespaceFinalizersRemaining`. */
export function remainingConditions(objects: readonly SimulatedObject[]): string[] {
  const types = objects.map(({ kind, group }) => `${resourceName(kind)}.${group}`);
  const finalizers = objects.flatMap((object) => object.finalizers ?? []);
  return [
    `Some resources are remaining: ${tally(types, "has")}`,
    `Some content in the namespace has finalizers remaining: ${tally(finalizers, "in")}`,
  ];
}

function tally(names: readonly string[], verb: string): string {
  const counts = new Map<string, number>();
  for (const name of names.toSorted()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => `${name} ${verb} ${count} resource instances`).join(
    ", ",
  );
}
