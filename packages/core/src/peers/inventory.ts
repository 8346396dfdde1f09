/** Turns other tools' records of their clusters into members. */

import { at, describeOrigin } from "../diagnostics.ts";
import type { Context } from "../manifests/format.ts";
import type { Member, Origin, Target } from "../model.ts";
import type { ObjectMeta } from "./reading.ts";

export type MemberSource = Omit<Member, "origin" | "context" | "kubeconfig">;

/** A member has the name of the tool that lists it as its field `inventory`. Ours have none. */
export type Inventory =
  | "Karmada"
  | "Fleet"
  | "Argo CD"
  | "KubeFleet"
  | "Cluster API"
  | "SIG Multicluster";

/** Where tools keep a copy of the whole object, credentials included. */
const SNAPSHOT_KEY = /last-applied|^kapp\.k14s\.io\/original|^objectset\.rio\.cattle\.io\/applied/;
const SNAPSHOT_OF_SECRET = /"(?:data|stringData)"\s*:/;

/** Undefined for a cluster that is being removed: it has left the inventory. */
export function memberSource(
  inventory: Inventory,
  { name, labels, annotations, deletionTimestamp }: ObjectMeta,
  rest: Partial<MemberSource> = {},
): MemberSource | undefined {
  if (deletionTimestamp) return undefined;
  const harmless = Object.entries(annotations ?? {}).filter(
    ([key, value]) => !SNAPSHOT_KEY.test(key) && !SNAPSHOT_OF_SECRET.test(value),
  );
  return {
    name,
    labels: labels ?? {},
    annotations: Object.fromEntries(harmless),
    taints: [],
    paused: false,
    ...rest,
    fields: { ...rest.fields, inventory: [inventory] },
  };
}

/** Without credentials, a member is reached through the kubeconfig context of its name. */
export function toMember(source: MemberSource, origin: Origin, kubeconfig?: () => string): Member {
  return { ...source, ...(kubeconfig ? { kubeconfig } : { context: source.name }), origin };
}

/** One member of each name. Labels are never merged, since that could widen a selector. */
export function distinctMembers(members: readonly Member[], context: Context): Member[] {
  const named = new Map<string, Member>();
  for (const member of members) {
    const first = named.get(member.name);
    if (!first) {
      named.set(member.name, member);
    } else if (isRancherPair(first, member)) {
      const { labels, annotations, fields, origin } = first;
      const paused = first.paused || member.paused;
      named.set(member.name, { ...member, labels, annotations, fields, origin, paused });
    } else {
      context.report({
        severity: "error",
        code: "duplicate-object",
        ...at(member.origin),
        message: `is ${inventoryOf(member)}'s cluster ${member.name}, and ${inventoryOf(first)} has one of that name in ${describeOrigin(first.origin)}: keep one of the two`,
      });
    }
  }
  return [...named.values()];
}

const inventoryOf = ({ fields }: Member): string => fields?.["inventory"]?.[0] ?? "namespread";

/** Rancher makes both for one cluster, in one namespace. */
function isRancherPair(first: Member, second: Member): boolean {
  return (
    inventoryOf(first) === "Fleet" &&
    inventoryOf(second) === "Cluster API" &&
    first.fields?.["workspace"]?.[0] === second.secret?.namespace
  );
}

/** Our own members and plain contexts, which stand in for a tool's clusters where it lists none. */
export const UNLISTED: Target = {
  fields: [{ key: "inventory", operator: "DoesNotExist" }],
  otherwise: "it is in another tool's inventory, which only its exact name reaches",
};

export function normalServer(url: string): string {
  return url.trim().replace(/(?<!\/)\/+$/, "");
}

/** A kubeconfig of one context. Fields that are undefined are left out. */
export function formatKubeconfig(cluster: object, user: object): string {
  const name = "member";
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  });
}
