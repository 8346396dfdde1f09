/** Real API servers, and what they say happened. */

import type { NamespaceManifest } from "namespread";
import { startRealFleet, type RealCluster, type RealFleet } from "namespread/testkit";
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { times } from "../harness/run.ts";
import { nameOf } from "../inputs/manifests.ts";
import { objectsFor } from "../inputs/objects.ts";
import { NAMESPACES, open, type Endpoint, type Write } from "./bare.ts";

export const MEMBERS = times(4, (index) => `member-${index + 1}`);

export interface KubeObject {
  readonly metadata: NamespaceManifest["metadata"] & { readonly namespace?: string };
}

const WRITE_VERBS = ["create", "update", "patch", "delete"];

/** Every contestant has new servers, since what one leaves behind would slow the next. */
export async function onFreshServers<Result>(
  clusters: readonly string[],
  work: (fleet: RealFleet) => Promise<Result>,
): Promise<Result> {
  const fleet = await startRealFleet({ clusters, audit: true });
  return work(fleet).finally(() => fleet.stop());
}

export function endpointOf(
  { server, ca, tokens }: RealCluster,
  user: keyof RealCluster["tokens"],
): Endpoint {
  return { server, ca, token: tokens[user] };
}

export function creates(namespaces: readonly NamespaceManifest[]): Write[] {
  return namespaces.map((body) => ({ method: "POST", path: NAMESPACES, body }));
}

/** As `creates`, with the four objects of each in the order that a baseline keeps. */
export function createsWithObjects(namespaces: readonly NamespaceManifest[]): Write[] {
  return namespaces.map((body) => {
    const objects = objectsFor(body.metadata.labels!["team"]!).map(([resource, object]): Write => ({
      method: "POST",
      path: collectionOf(object.apiVersion, `namespaces/${nameOf(body)}/${resource}`),
      body: object,
    }));
    const followedBy = [objects.slice(0, -1), objects.slice(-1)];
    return { method: "POST", path: NAMESPACES, body, followedBy };
  });
}

export function collectionOf(apiVersion: string, resource: string): string {
  return `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}/${resource}`;
}

/** By the audit logs: all that the user `namespread` sent, refused or not, but for its Lease. */
export async function writesTo(clusters: readonly RealCluster[]): Promise<number> {
  const requests = await Promise.all(clusters.map((cluster) => cluster.requests()));
  return requests
    .flat()
    .filter(
      ({ user, verb, resource }) =>
        user === "namespread" && WRITE_VERBS.includes(verb) && resource !== "leases",
    ).length;
}

export async function assertCopies(
  clusters: readonly RealCluster[],
  namespaces: readonly NamespaceManifest[],
): Promise<void> {
  for (const cluster of clusters) {
    const { body } = await cluster.request<{ items: NamespaceManifest[] }>("GET", NAMESPACES);
    const found = new Map(body.items.map(({ metadata }) => [metadata.name, metadata.labels]));
    for (const { metadata } of namespaces) {
      const labels = found.get(metadata.name);
      assert.deepEqual(
        { ...labels, ...metadata.labels },
        labels,
        `${metadata.name} on ${cluster.name}`,
      );
    }
  }
}

/** Checks that each of these namespaces has its four objects. */
export async function assertObjects(
  clusters: readonly RealCluster[],
  namespaces: readonly NamespaceManifest[],
): Promise<void> {
  for (const cluster of clusters) {
    for (const [resource, { apiVersion }] of objectsFor("")) {
      const path = collectionOf(apiVersion, resource);
      const { body } = await cluster.request<{ items: KubeObject[] }>("GET", path);
      const found = new Set(body.items.map(({ metadata }) => metadata.namespace));
      const lacking = namespaces.map(nameOf).find((name) => !found.has(name));
      assert.equal(lacking, undefined, `${lacking} on ${cluster.name} has no ${resource}.`);
    }
  }
}

/** Resolves once the watch is open. It ends with the server. */
export function watch(
  cluster: RealCluster,
  collection: string,
  onChange: (object: KubeObject) => void,
): Promise<unknown> {
  const stream = open(
    endpointOf(cluster, "admin"),
    "GET",
    `${collection}?watch=1&resourceVersion=0`,
  );
  return new Promise((resolve, reject) => {
    stream.on("response", resolve).on("error", reject);
    createInterface({ input: stream })
      .on("line", (line) => onChange((JSON.parse(line) as { object: KubeObject }).object))
      .on("error", reject);
  });
}
