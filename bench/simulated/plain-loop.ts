/** Placement as a careful user would write it: each target is compiled once, and then all are tried. */

import micromatch from "micromatch";
import type { NamespaceManifest, NamespacePolicyManifest } from "namespread";
import { nameOf } from "../inputs/manifests.ts";
import type { Workload } from "../inputs/workload.ts";

type Target = NamespacePolicyManifest["spec"]["clusters"];
type Subject = Pick<NamespaceManifest, "metadata">;

/** It knows only what the workloads use: no `matchExpressions`, taints or picks. */
export function compilePlainLoop(load: Workload): (namespace: NamespaceManifest) => string[] {
  const policies = load.policies
    .map(({ spec }) => ({
      priority: spec.priority ?? 0,
      matches: compile(spec.namespaces),
      clusters: load.members.filter(compile(spec.clusters)),
      sameLabels: spec.clusters.sameLabels ?? [],
    }))
    .sort((a, b) => b.priority - a.priority);
  return (namespace) => {
    const matching = policies.filter(({ matches }) => matches(namespace));
    const chosen = new Set<string>();
    for (const { priority, clusters, sameLabels } of matching) {
      if (priority < matching[0]!.priority) break;
      for (const cluster of clusters) {
        const same = (key: string): boolean =>
          cluster.metadata.labels?.[key] === namespace.metadata.labels?.[key];
        if (sameLabels.every(same)) chosen.add(nameOf(cluster));
      }
    }
    return [...chosen];
  };
}

function compile({ names, exclude = [], selector }: Target): (subject: Subject) => boolean {
  const [named, excluded] = [names && anyOf(names), anyOf(exclude)];
  const wanted = Object.entries(selector?.matchLabels ?? {});
  return ({ metadata: { name, labels } }) =>
    (named?.(name) ?? true) &&
    !excluded(name) &&
    wanted.every(([key, value]) => labels?.[key] === value);
}

function anyOf(globs: readonly string[]): (name: string) => boolean {
  const literals = new Set(globs);
  const patterns = globs
    .filter((glob) => glob.includes("*"))
    .map((glob) => micromatch.makeRe(glob));
  return (name) => literals.has(name) || patterns.some((pattern) => pattern.test(name));
}
