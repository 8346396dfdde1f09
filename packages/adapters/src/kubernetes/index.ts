export { KubernetesAdapter } from "./adapter.ts";
export type { ConnectionOptions, KubeClient } from "./client.ts";
export { loadKubeconfig, type Kubeconfig, type KubeConfigLike } from "./kubeconfig.ts";
