import { at, describeOrigin } from "../../diagnostics.ts";
import type { Context, Format, Read } from "../../manifests/format.ts";
import { printable } from "../../manifests/problem.ts";
import type { Member, Origin, Policy } from "../../model.ts";
import { Budget, keepDefinition, toExpand, type Unexpanded } from "../expansion.ts";
import { translateRequests, type Request } from "../implied.ts";
import { toMember } from "../inventory.ts";
import { reportWarnings, type Noted } from "../reading.ts";
import { Repositories } from "../repository.ts";
import { withhold } from "../withholding.ts";
import { expandSet, fixedNamespaces, mayHaveNamespaces } from "./application-set.ts";
import { hasNamespace, readApplication, type ReadApplication } from "./application.ts";
import { ClusterList, type ClusterSecret, type SelectClusters } from "./cluster-list.ts";
import {
  IN_CLUSTER,
  isClusterSecret,
  readClusterSecret,
  type ArgoCluster,
} from "./cluster-secret.ts";
import { policyName, resolver, toRequest, type Resolve } from "./destination.ts";

interface Argo extends ReadApplication, Unexpanded {
  readonly cluster?: ArgoCluster;
}

type Cluster = ArgoCluster & { readonly origin: Origin };

const ARGO = { group: "argoproj.io", clusterScoped: false };

const APPLICATIONS = {
  plural: "Applications",
  exporter: "kubectl get applications.argoproj.io -A -o yaml",
};

export const argoCdFormat: Format<Noted<Argo>> = {
  kinds: [
    {
      group: "",
      kind: "Secret",
      clusterScoped: false,
      concerns: isClusterSecret,
      read: readClusterSecret,
    },
    { ...ARGO, kind: "Application", concerns: hasNamespace, read: readApplication },
    { ...ARGO, kind: "ApplicationSet", read: keepDefinition },
  ],
  translate(objects, context) {
    reportWarnings(objects, context);
    const clusters = objects
      .flatMap(({ value: { cluster }, origin }) => (cluster ? { ...cluster, origin } : []))
      .sort((a, b) => Number(a.scoped) - Number(b.scoped));
    const members = toMembers(clusters, context);
    const resolve = resolver(members, context.members);
    const given = objects.flatMap(({ id, origin, value: { application } }) => {
      if (!application) return [];
      const report = (message: string): void =>
        context.report({
          severity: "warning",
          code: "unknown-cluster",
          ...at(origin),
          field: "spec.destination",
          message,
        });
      return { ...toRequest(application, resolve, report), name: policyName(id), origin };
    });
    const { requests, withheld } = expandSets(objects, clusters, resolve, context);
    // An application that is given replaces the one that a set would generate under its name.
    const names = new Set(given.map(({ name }) => name));
    const generated = requests.filter(({ name }) => !names.has(name));
    return { members, ...translateRequests([...given, ...generated], withheld) };
  },
};

function expandSets(
  objects: readonly Read<Argo>[],
  clusters: readonly Cluster[],
  resolve: Resolve,
  context: Context,
): { requests: Request[]; withheld: Policy[] } {
  const requests: Request[] = [];
  const withheld: Policy[] = [];
  if (!objects.some(({ value }) => value.definition)) return { requests, withheld };
  const budget = new Budget();
  const repositories = new Repositories(context, budget);
  const list = new ClusterList(
    clusters.map((cluster) => toSecret(cluster, context)),
    budget,
  );
  for (const { id, origin, object, reporter } of toExpand(objects, APPLICATIONS, budget, context)) {
    const selectClusters: SelectClusters = (selector) => list.select(id.namespace, selector);
    const applications = reporter.attempt(mayHaveNamespaces(object), () =>
      expandSet(object, { budget, repositories, selectClusters, reporter }),
    );
    const path = ["spec", "template", "spec", "destination"];
    const report = (message: string): void =>
      reporter.warn({ code: "unknown-cluster", path, message });
    for (const [name, application] of applications ?? []) {
      requests.push({
        ...toRequest(application, resolve, report),
        name: policyName({ ...id, name }),
        origin,
      });
    }
    // A set that selects nothing still says that its namespace is not for every cluster.
    const unplaced = applications?.size === 0 ? fixedNamespaces(object) : [];
    const targets = unplaced.map((name) => ({ names: [name] }));
    withheld.push(...withhold(printable(policyName(id)), targets, origin));
  }
  return { requests, withheld };
}

function toSecret({ member, origin }: Cluster, context: Context): ClusterSecret {
  const { name, server, secret, labels, annotations } = member;
  const project = secret && context.secretValue(secret, "project", origin, "optional");
  return {
    name,
    namespace: secret?.namespace ?? "",
    server: server?.() ?? "",
    project: project?.() ?? "",
    metadata: { labels, annotations },
  };
}

/** Several projects may each have a Secret for one cluster, which still is one member. */
function toMembers(clusters: readonly Cluster[], context: Context): Member[] {
  const members = new Map<string, Member>();
  for (const cluster of clusters) {
    const { member, origin } = cluster;
    const key = `${member.name}\0${member.server?.()}`;
    const first = members.get(key);
    if (!first) {
      members.set(key, memberOf(cluster, origin));
      continue;
    }
    context.report({
      severity: "warning",
      code: "ineffective-field",
      ...at(origin),
      message: `has the name and server of ${describeOrigin(first.origin)}, whose labels and credentials are used: to use these, leave that one out`,
    });
  }
  return [...members.values()];
}

/** Whoever writes a Secret on a hub chooses its name, so that name may not choose a context. */
function memberOf({ member, kubeconfig, hubContext }: ArgoCluster, origin: Origin): Member {
  if (kubeconfig || hubContext === undefined) return toMember(member, origin, kubeconfig);
  const isHub = member.server?.() === IN_CLUSTER.server;
  return { ...member, ...(isHub && { context: hubContext }), origin };
}
