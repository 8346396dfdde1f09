export { KubernetesAdapter } from "./adapter.ts";
export type {
  ConnectionOptions,
  KubeClient,
  KubeRequest,
  ListOptions,
  Page,
  Query,
} from "./client.ts";
export type { ClusterAccess, ExpiringToken } from "./cluster-access.ts";
export { connectCluster } from "./connect-cluster.ts";
export { loadKubeconfig, type Kubeconfig, type KubeConfigLike } from "./kubeconfig.ts";
