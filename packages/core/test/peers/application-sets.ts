import { argoCluster, object } from "./helpers.ts";

export const CLUSTERS = [
  argoCluster(
    "eu",
    { project: "shop" },
    { labels: { env: "prod", "example.com/zone": "a" }, annotations: { team: "red" } },
  ),
  argoCluster("us", {}, { labels: { env: "prod" } }),
  argoCluster("lab", {}, { labels: { env: "dev" } }),
];

export const env = (value) => ({ selector: { matchLabels: { env: value } } });
export const list = (...elements) => ({ list: { elements } });
export const matrix = (...generators) => ({ matrix: { generators } });
export const merge = (mergeKeys, ...generators) => ({ merge: { mergeKeys, generators } });

/** A set that creates `namespace` on the cluster that `cluster` names. */
export function applicationSet(
  generators,
  {
    namespace = "shop",
    cluster = "{{name}}",
    name = `${namespace}.${cluster}`,
    syncPolicy = {},
    ...spec
  } = {},
) {
  const template = {
    metadata: { name },
    spec: {
      destination: { name: cluster, namespace },
      syncPolicy: { syncOptions: ["CreateNamespace=true"], ...syncPolicy },
    },
  };
  const metadata = { name: "set", namespace: "argocd" };
  return object("argoproj.io/v1alpha1", "ApplicationSet", metadata, {
    spec: { generators: [generators].flat(), template, ...spec },
  });
}

export const goSet = (generators, options = {}) =>
  applicationSet(generators, { goTemplate: true, cluster: "{{.name}}", ...options });
