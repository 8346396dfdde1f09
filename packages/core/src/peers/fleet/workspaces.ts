/** Fleet's clusters and groups, which a bundle sees only within its own namespace: its workspace. */

import { addTo } from "../../lists.ts";
import { printable } from "../../manifests/problem.ts";
import type { LabelSelector, Member, StringMap, Target } from "../../model.ts";
import { isLiteral } from "../../placement/glob.ts";
import { compileTarget } from "../../placement/target.ts";
import { valueOf } from "../../string-map.ts";
import { UNLISTED } from "../inventory.ts";
import type { Criteria } from "./bundle.ts";

/** Also that of objects without a namespace, and of our own members where Fleet lists none. */
const DEFAULT_WORKSPACE = "fleet-default";
const DISPLAY_NAME = "management.cattle.io/cluster-display-name";
const NOTHING: Target = { names: [], otherwise: "a target without criteria matches no cluster" };

export interface Group {
  readonly name: string;
  readonly labels: StringMap;
  readonly selector?: LabelSelector;
}

export const workspaceOf = (namespace: string | null | undefined): string =>
  namespace || DEFAULT_WORKSPACE;

export class Workspaces {
  readonly #hasClusters: boolean;
  readonly #listed = new Set<string>();
  /** By `workspace/name`, and by display name likewise. */
  readonly #clusters = new Map<string, string[]>();
  /** By `workspace/name`, and all of a workspace's by `workspace/`. */
  readonly #groups = new Map<string, Group[]>();

  /** `hasClusters` counts those being deleted too, so that losing the last one widens nothing. */
  constructor(hasClusters: boolean) {
    this.#hasClusters = hasClusters;
  }

  addCluster(workspace: string, { name, labels }: Pick<Member, "name" | "labels">): void {
    this.#listed.add(name);
    for (const alias of new Set([name, valueOf(labels, DISPLAY_NAME) ?? name])) {
      addTo(this.#clusters, `${workspace}/${alias}`, name);
    }
  }

  addGroup(workspace: string, group: Group): void {
    addTo(this.#groups, `${workspace}/${group.name}`, group);
    addTo(this.#groups, `${workspace}/`, group);
  }

  hasGroup(workspace: string, name: string): boolean {
    return this.#groups.has(`${workspace}/${name}`);
  }

  toTarget(workspace: string, criteria: Criteria): Target {
    const { clusterName, clusterSelector, clusterGroup, clusterGroupSelector } = criteria;
    const byGroup = clusterGroup || clusterGroupSelector;
    if (!clusterName && !clusterSelector && !byGroup) return NOTHING;
    return {
      ...(clusterName ? this.#named(workspace, clusterName) : this.#within(workspace)),
      ...(clusterSelector && { selector: clusterSelector }),
      ...(byGroup && { anyOf: this.#grouped(workspace, criteria) }),
    };
  }

  /** A name that Fleet does not know may be that of any other member. */
  #named(workspace: string, name: string): Target {
    const unlisted = isLiteral(name) && !this.#listed.has(name);
    return {
      names: this.#clusters.get(`${workspace}/${name}`) ?? (unlisted ? [name] : []),
      otherwise: printable(
        `it is not what clusterName ${name} means in the workspace ${workspace}`,
      ),
    };
  }

  /** Selectors and groups never reach into another tool's inventory. */
  #within(workspace: string): Target {
    if (!this.#hasClusters && workspace === DEFAULT_WORKSPACE) return UNLISTED;
    return {
      fields: [{ key: "workspace", operator: "In", values: [workspace] }],
      otherwise: `it is no Fleet Cluster of the workspace ${printable(workspace)}`,
    };
  }

  #grouped(workspace: string, { clusterGroup, clusterGroupSelector }: Criteria): Target[] {
    const mismatch = compileTarget({ selector: clusterGroupSelector ?? {} });
    return (this.#groups.get(`${workspace}/${clusterGroup ?? ""}`) ?? [])
      .filter((group) => group.selector && !mismatch(group))
      .map(({ selector }) => ({ selector }));
  }
}
