/** The cluster Secrets among the inputs, as the generator `clusters` selects from them. */

import { addTo } from "../../lists.ts";
import type { LabelSelector, Metadata } from "../../model.ts";
import { compileTarget, labelRequirements } from "../../placement/target.ts";
import { compareText } from "../../string-map.ts";
import { ExpansionError, unsupported, type Budget } from "../expansion.ts";
import { IN_CLUSTER } from "./cluster-secret.ts";

export interface ListedCluster {
  readonly name: string;
  readonly server: string;
  readonly project: string;
  /** Argo CD's own cluster has none, unless it has a Secret. */
  readonly metadata?: Metadata;
}

export interface ClusterSecret extends Required<ListedCluster> {
  readonly namespace: string;
}

export type SelectClusters = (selector: LabelSelector) => readonly ListedCluster[];

export class ClusterList {
  readonly #byNamespace = new Map<string, ClusterSecret[]>();
  readonly #selections = new Map<string, readonly ListedCluster[]>();
  readonly #budget: Budget;

  /** Of two Secrets with one name, the earlier counts. */
  constructor(secrets: readonly ClusterSecret[], budget: Budget) {
    for (const secret of secrets) addTo(this.#byNamespace, secret.namespace, secret);
    this.#budget = budget;
  }

  select(setNamespace: string, selector: LabelSelector): readonly ListedCluster[] {
    const key = JSON.stringify([setNamespace, selector]);
    const selected = this.#selections.get(key) ?? this.#select(setNamespace, selector);
    this.#selections.set(key, selected);
    return selected;
  }

  #select(setNamespace: string, selector: LabelSelector): ListedCluster[] {
    const secrets = this.#secretsFor(setNamespace);
    const requirements = labelRequirements({ selector }).length;
    if (requirements > 0 && secrets.length === 0) {
      const message = "selects cluster Secrets, but none is among the inputs: add them";
      throw new ExpansionError({ code: "missing-dependency", path: [], message });
    }
    this.#budget.spend(secrets.length * (1 + requirements));
    const mismatch = compileTarget({ selector });
    const byName = new Map<string, ListedCluster>();
    for (const secret of secrets) {
      const { name, metadata } = secret;
      if (!byName.has(name) && !mismatch({ name, labels: metadata.labels }))
        byName.set(name, secret);
    }
    const addsOwn =
      requirements === 0 && !secrets.some(({ server }) => server === IN_CLUSTER.server);
    const selected = [...byName.values()].sort((a, b) => compareText(a.name, b.name));
    return [...selected, ...(addsOwn ? [{ ...IN_CLUSTER, project: "" }] : [])];
  }

  /** Those in Argo CD's namespace. A set usually lives there too, but need not. */
  #secretsFor(setNamespace: string): ClusterSecret[] {
    const namespaces = [...this.#byNamespace.keys()].filter((namespace) => namespace !== "");
    const [home, ...others] = namespaces.includes(setNamespace) ? [setNamespace] : namespaces;
    if (others.length > 0) {
      throw unsupported(
        "selects the cluster Secrets in Argo CD's namespace, but the inputs have them in several: give only those of one",
      );
    }
    return [home, ""].flatMap((namespace) =>
      namespace === undefined ? [] : (this.#byNamespace.get(namespace) ?? []),
    );
  }
}
