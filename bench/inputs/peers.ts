/** Other tools' objects, for `size` namespaces. Each set comes to `COPIES_EACH` copies of each. */

import { times } from "../harness/run.ts";
import { member, nameOf, namespace, policy, tenants } from "./manifests.ts";

export const COPIES_EACH = 2;

/** Clusters come in pairs, and there are more of them as there are more namespaces. */
const pairsFor = (size: number): number => Math.ceil(size / 100);

function clustersFor(size: number): { name: string; labels: Record<string, string> }[] {
  return times(pairsFor(size) * COPIES_EACH, (index) => ({
    name: `cluster-${index}`,
    labels: { pair: `p${Math.floor(index / COPIES_EACH)}` },
  }));
}

const pairOf = (index: number, size: number): object => ({
  matchLabels: { pair: `p${index % pairsFor(size)}` },
});

function secret(name: string, labels: object, stringData: object): object {
  return {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name, namespace: "hub", labels },
    stringData,
  };
}

function karmada(size: number): object[] {
  const apiVersion = "policy.karmada.io/v1alpha1";
  const clusters = clustersFor(size).flatMap((metadata) => [
    {
      apiVersion: "cluster.karmada.io/v1alpha1",
      kind: "Cluster",
      metadata,
      spec: { region: "eu" },
    },
    {
      apiVersion,
      kind: "ClusterOverridePolicy",
      metadata,
      spec: {
        overrideRules: [
          {
            targetCluster: { clusterNames: [metadata.name] },
            overriders: { labelsOverrider: [{ operator: "add", value: { home: metadata.name } }] },
          },
        ],
      },
    },
  ]);
  const namespaces = tenants(size);
  const policies = namespaces.map(nameOf).map((name, index) => ({
    apiVersion,
    kind: "ClusterPropagationPolicy",
    metadata: { name },
    spec: {
      resourceSelectors: [{ apiVersion: "v1", kind: "Namespace", name }],
      placement: { clusterAffinity: { labelSelector: pairOf(index, size) } },
    },
  }));
  return [...clusters, ...policies, ...namespaces];
}

function fleetObject(kind: string, metadata: object, spec: object = {}): object {
  return {
    apiVersion: "fleet.cattle.io/v1alpha1",
    kind,
    metadata: { ...metadata, namespace: "fleet-default" },
    spec,
  };
}

function fleet(size: number): object[] {
  return [
    ...clustersFor(size).map((cluster) => fleetObject("Cluster", cluster)),
    ...tenants(size).map(({ metadata: { name, labels } }, index) =>
      fleetObject(
        "Bundle",
        { name },
        {
          defaultNamespace: name,
          namespaceLabels: labels,
          targets: [{ clusterSelector: pairOf(index, size) }],
        },
      ),
    ),
  ];
}

const serverOf = (cluster: string): string => `https://${cluster}.invalid`;

function argoSecrets(size: number): object[] {
  return clustersFor(size).map(({ name, labels }) =>
    secret(
      name,
      { ...labels, "argocd.argoproj.io/secret-type": "cluster" },
      { name, server: serverOf(name), config: '{"bearerToken":"t"}' },
    ),
  );
}

function argocd(size: number): object[] {
  const clusters = clustersFor(size);
  return [
    ...argoSecrets(size),
    ...tenants(size).flatMap(({ metadata: { name, labels } }, index) =>
      times(COPIES_EACH, (copy) => ({
        apiVersion: "argoproj.io/v1alpha1",
        kind: "Application",
        metadata: { name: `${name}-${copy}`, namespace: "hub" },
        spec: {
          destination: {
            namespace: name,
            server: serverOf(clusters[(index + copy) % clusters.length]!.name),
          },
          syncPolicy: {
            syncOptions: ["CreateNamespace=true"],
            managedNamespaceMetadata: { labels },
          },
        },
      })),
    ),
  ];
}

/** An inventory has only clusters, so here it is they that number `size`. */
function clusterApi(size: number): object[] {
  return [
    ...times(size, (index) => `cluster-${index}`).flatMap((name) => [
      {
        apiVersion: "cluster.x-k8s.io/v1beta1",
        kind: "Cluster",
        metadata: { name, namespace: "hub" },
      },
      secret(`${name}-kubeconfig`, {}, { value: '{"apiVersion":"v1","kind":"Config"}' }),
    ]),
    ...times(COPIES_EACH, (index) => namespace(`shared-${index}`)),
    policy("everywhere"),
  ];
}

function kubefleet(size: number): object[] {
  const apiVersion = "placement.kubernetes-fleet.io/v1";
  const clusters = clustersFor(size).map((metadata) => ({
    apiVersion: "cluster.kubernetes-fleet.io/v1",
    kind: "MemberCluster",
    metadata,
  }));
  const namespaces = tenants(size);
  const rules = namespaces.map(nameOf).flatMap((name, index) => {
    const selectors = [{ group: "", version: "v1", kind: "Namespace", name }];
    const pair = { clusterSelectorTerms: [{ labelSelector: pairOf(index, size) }] };
    const clusterAffinity = { requiredDuringSchedulingIgnoredDuringExecution: pair };
    const jsonPatchOverrides = [
      { op: "add", path: "/metadata/labels/home", value: "${MEMBER-CLUSTER-NAME}" },
    ];
    return [
      {
        apiVersion,
        kind: "ClusterResourcePlacement",
        metadata: { name },
        spec: { resourceSelectors: selectors, policy: { affinity: { clusterAffinity } } },
      },
      {
        apiVersion,
        kind: "ClusterResourceOverride",
        metadata: { name },
        spec: {
          placement: { name },
          clusterResourceSelectors: selectors,
          policy: { overrideRules: [{ clusterSelector: pair, jsonPatchOverrides }] },
        },
      },
    ];
  });
  return [...clusters, ...rules, ...namespaces];
}

export const PEERS = { karmada, fleet, argocd, "cluster-api": clusterApi, kubefleet };

export const REPOSITORY = "https://git.invalid/platform";

/** Objects that need a folder beside them, which has one subfolder for each pair of clusters. */
export interface WithFolder {
  readonly objects: readonly object[];
  /** The value in each file, by its path. */
  readonly files: readonly (readonly [path: string, value: object])[];
  /** The subfolders to render. Without any, the folder is a checkout of `REPOSITORY`. */
  readonly kustomize?: readonly string[];
}

const pairNames = (size: number): string[] => times(pairsFor(size), (index) => `p${index}`);

function tenantsByPair(size: number): { name: string; labels?: object; pair: string }[] {
  return tenants(size).map(({ metadata: { name, labels } }, index) => ({
    name,
    labels: labels ?? {},
    pair: `p${index % pairsFor(size)}`,
  }));
}

function applicationSets(size: number): WithFolder {
  const sets = pairNames(size).map((name) => {
    const generators = [
      { git: { repoURL: REPOSITORY, files: [{ path: `${name}/*/config.json` }] } },
      { clusters: { selector: { matchLabels: { pair: "{{.pair}}" } } } },
    ];
    const template = {
      metadata: { name: "{{.path.basename}}-{{.name}}" },
      spec: {
        destination: { server: "{{.server}}", namespace: "{{.path.basename | normalize}}" },
        syncPolicy: {
          syncOptions: ["CreateNamespace=true"],
          managedNamespaceMetadata: {
            labels: { team: '{{index .labels "team" | default "none"}}' },
          },
        },
      },
    };
    return {
      apiVersion: "argoproj.io/v1alpha1",
      kind: "ApplicationSet",
      metadata: { name, namespace: "hub" },
      spec: { goTemplate: true, generators: [{ matrix: { generators } }], template },
    };
  });
  return {
    objects: [...argoSecrets(size), ...sets],
    files: tenantsByPair(size).map(({ name, labels, pair }) => [
      `${pair}/${name}/config.json`,
      { labels, pair },
    ]),
  };
}

function gitRepos(size: number): WithFolder {
  const repos = pairNames(size).map((name, index) =>
    fleetObject(
      "GitRepo",
      { name },
      { repo: REPOSITORY, paths: [name], targets: [{ clusterSelector: pairOf(index, size) }] },
    ),
  );
  return {
    objects: [...clustersFor(size).map((cluster) => fleetObject("Cluster", cluster)), ...repos],
    files: tenantsByPair(size).map(({ name, labels, pair }) => [
      `${pair}/${name}/fleet.yaml`,
      {
        defaultNamespace: name,
        namespaceLabels: labels,
        helm: { chart: "oci://charts.invalid/app" },
      },
    ]),
  };
}

/** It is the folders that grow in number, since kustomize's own time is quadratic within one. */
function kustomizations(size: number): WithFolder {
  const all = tenantsByPair(size);
  const folders = pairNames(size);
  return {
    objects: [...times(COPIES_EACH, (index) => member(`cluster-${index}`)), policy("everywhere")],
    files: folders.flatMap((pair): WithFolder["files"] => {
      const items = all.filter((tenant) => tenant.pair === pair).map(({ name }) => namespace(name));
      return [
        [`${pair}/namespaces.json`, { apiVersion: "v1", kind: "List", items }],
        [
          `${pair}/kustomization.yaml`,
          { resources: ["namespaces.json"], labels: [{ pairs: { pair } }] },
        ],
      ];
    }),
    kustomize: folders,
  };
}

export const WITH_FOLDERS = {
  applicationset: applicationSets,
  gitrepo: gitRepos,
  kustomize: kustomizations,
};
