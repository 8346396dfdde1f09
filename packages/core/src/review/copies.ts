/** Names the copies of a finding. */

import type { Entry } from "../report.ts";
import { count, firstNames, groupBy } from "./text.ts";

/** Each of these namespaces, on each of these clusters. */
export interface Block {
  readonly namespaces: readonly string[];
  readonly clusters: readonly string[];
}

/** Namespaces that are on the same clusters are named together. */
export function blocksOf(copies: readonly Entry[]): Block[] {
  const clustersOf = (some: readonly Entry[]): string[] => some.map(({ cluster }) => cluster);
  const byNamespace = groupBy(copies, ({ namespace }) => namespace);
  return groupBy(byNamespace, (ofNamespace) => clustersOf(ofNamespace).join("\n")).map((alike) => ({
    namespaces: alike.map(([{ namespace }]) => namespace),
    clusters: clustersOf(alike[0]),
  }));
}

export function sizeOf({ namespaces, clusters }: Block): number {
  return namespaces.length * clusters.length;
}

export function countCopies(amount: number): string {
  return count(amount, "copy", "copies");
}

/** Such as `a, b on eu-1; c on eu-1, eu-2`, with about `most` names in each list. */
export function describeCopies(copies: readonly Entry[], most: number): string {
  const shown = blocksOf(copies).slice(0, most - 1);
  const parts = shown.map(
    ({ namespaces, clusters }) =>
      `${firstNames(namespaces, most)} on ${firstNames(clusters, most)}`,
  );
  const left = shown.reduce((sum, block) => sum - sizeOf(block), copies.length);
  if (left > 0) parts.push(`and ${count(left, "more copy", "more copies")}`);
  const total = copies.length > most ? `${countCopies(copies.length)}: ` : "";
  return total + parts.join("; ");
}
