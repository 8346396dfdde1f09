/** Turns an application's destination into a request for its namespace. */

import { addTo } from "../../lists.ts";
import type { Identity } from "../../manifests/format.ts";
import { printable } from "../../manifests/problem.ts";
import type { Member } from "../../model.ts";
import { isLiteral } from "../../placement/glob.ts";
import { listOf } from "../../words.ts";
import type { Request } from "../implied.ts";
import type { Application } from "./application.ts";
import { IN_CLUSTER } from "./cluster-secret.ts";

/** The members that a destination may stand for. */
export type Resolve = (destination: Application["destination"]) => readonly string[];

const IN_CLUSTER_REMEDY =
  "That is the cluster that Argo CD runs in: declare a MemberCluster named in-cluster, with its kubeconfig context as spec.context";

export const policyName = ({ namespace, name }: Pick<Identity, "namespace" | "name">): string =>
  `argocd:${namespace && `${namespace}/`}${name}`;

/** A server is looked up in Argo CD's own Secrets first, and then in other inventories. */
export function resolver(own: readonly Member[], others: readonly Member[]): Resolve {
  const [listed, elsewhere] = [namesByServer(own), namesByServer(others)];
  const redefined = own.some(({ name }) => name === IN_CLUSTER.name);
  return ({ name, server }) => {
    if (server === IN_CLUSTER.server || (name === IN_CLUSTER.name && !redefined)) {
      return listed.get(IN_CLUSTER.server) ?? [];
    }
    if (name) return isLiteral(name) ? [printable(name)] : [];
    return listed.get(server) ?? elsewhere.get(server) ?? [];
  };
}

function namesByServer(members: readonly Member[]): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const { name, server } of members) if (server) addTo(names, server(), name);
  return names;
}

export function toRequest(
  { namespace, destination, creates }: Application,
  resolve: Resolve,
  onUnknownCluster: (message: string) => void,
): Omit<Request, "name" | "origin"> {
  const known = resolve(destination);
  if (!creates) {
    // A destination that is not known might be any member.
    const clusters = known.length > 0 ? { names: known } : {};
    return { namespace, role: "uses", clusters };
  }
  const local = destination.name === IN_CLUSTER.name || destination.server === IN_CLUSTER.server;
  const names = local && known.length === 0 ? [IN_CLUSTER.name] : known;
  if (names.length !== 1) {
    onUnknownCluster(
      names.length > 1
        ? `matches the members ${listOf(names)}, which have one server, so none is chosen: keep one of them, or give them one name`
        : "matches no cluster Secret: add that Secret to the inputs, or give a member's exact name",
    );
  }
  const field = `destination.${destination.name ? "name" : "server"}`;
  const clusters =
    names.length === 1
      ? { names, otherwise: `${field} means ${listOf(names)}` }
      : { names: [], otherwise: `${field} matches no single member` };
  return {
    namespace,
    role: "creates",
    clusters,
    remedy: local ? IN_CLUSTER_REMEDY : undefined,
    // Argo CD uses a namespace that exists, whoever made it.
    lifeCycle: { adoption: "Always", deletion: creates.deletes ? "IfEmpty" : "Never" },
    rules: creates.edits.length > 0 ? [{ clusters, edits: creates.edits }] : [],
  };
}
