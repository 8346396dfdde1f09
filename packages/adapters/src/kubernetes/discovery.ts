import type { V1APIGroupList, V1APIResourceList, V1APIVersions } from "@kubernetes/client-node";
import { ClusterError } from "../contract.ts";
import { notKubernetes, type KubeClient } from "./client.ts";
import { printable } from "./failures.ts";
import { groupPath, typeName, type ResourceType } from "./resources.ts";

interface AggregatedGroup {
  readonly metadata?: { readonly name?: string };
  readonly versions?: readonly {
    readonly version: string;
    readonly freshness?: string;
    readonly resources?: readonly {
      readonly resource: string;
      readonly scope: string;
      readonly verbs?: readonly string[];
      readonly responseKind?: { readonly kind?: string };
    }[];
  }[];
}

/** What `/api` or `/apis` answers: `items` where discovery is aggregated, else one of the others. */
interface Index extends Partial<V1APIVersions>, Partial<V1APIGroupList> {
  readonly items?: readonly AggregatedGroup[];
}

/** Runs a request once there is room for it. */
export type Limit = <T>(task: () => Promise<T>) => Promise<T>;

const AGGREGATED =
  "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";

/**
 * The types whose objects are deleted with their namespace, each once and in its best version.
 * It asks afresh, and fails unless every group answers.
 */
export async function discoverTypes(
  client: KubeClient,
  limit: Limit,
  signal: AbortSignal | undefined,
): Promise<ResourceType[]> {
  const get = <T>(path: string, accept?: string): Promise<T> =>
    limit(() => client.request<T>({ method: "GET", path, accept, signal })).catch(
      (error: unknown) => {
        throw cannotList(`The types under ${path}`, error, signal);
      },
    );

  const typesOf = async (group: string, version: string): Promise<ResourceType[]> => {
    const { resources } = await get<Partial<V1APIResourceList>>(groupPath(group, version));
    if (resources === undefined) throw notKubernetes();
    return (resources ?? [])
      .filter(
        ({ name, namespaced, verbs }) => namespaced && isDeletable(verbs) && !name.includes("/"),
      )
      .map(({ name, kind }) => ({ group, version, resource: name, kind }));
  };

  const typesUnder = async (root: string): Promise<ResourceType[]> => {
    const { items, versions, groups } = await get<Index>(root, AGGREGATED);
    if (items) return items.flatMap(aggregatedTypes);
    const lists =
      versions?.map((version) => typesOf("", version)) ??
      groups?.flatMap((group) => group.versions.map(({ version }) => typesOf(group.name, version)));
    if (!lists) throw notKubernetes();
    return (await Promise.all(lists)).flat();
  };

  const [core, others] = await Promise.all([typesUnder("/api"), typesUnder("/apis")]);
  if (core.length === 0) throw notKubernetes();
  // Servers give a group's versions best first.
  const best = new Map<string, ResourceType>();
  for (const type of [...core, ...others]) {
    if (!best.has(typeName(type))) best.set(typeName(type), type);
  }
  return [...best.values()];
}

function aggregatedTypes({ metadata, versions = [] }: AggregatedGroup): ResourceType[] {
  const group = metadata?.name ?? "";
  return versions.flatMap(({ version, freshness, resources = [] }) => {
    if (freshness === "Stale") {
      const api = printable(`${group}/${version}`);
      const message = `The API ${api} does not answer, so its objects cannot be listed.`;
      throw new ClusterError("unavailable", message);
    }
    return resources
      .filter(({ scope, verbs }) => scope === "Namespaced" && isDeletable(verbs))
      .map(({ resource, responseKind }) => {
        return { group, version, resource, kind: responseKind?.kind ?? resource };
      });
  });
}

/** The namespace controller's own test. It skips views, such as pod metrics. */
function isDeletable(verbs: readonly string[] | null | undefined): boolean {
  return ["list", "delete"].every((verb) => verbs?.includes(verb));
}

/** Names what could not be listed. A type that is not found must not read as a missing namespace. */
export function cannotList(what: string, error: unknown, signal?: AbortSignal): unknown {
  if (signal?.aborted) return signal.reason;
  const { kind, message, retryAfterMs } = ClusterError.from(error);
  return new ClusterError(
    kind === "not-found" ? "unavailable" : kind,
    `${printable(what)} cannot be listed: ${message}`,
    { retryAfterMs },
  );
}
