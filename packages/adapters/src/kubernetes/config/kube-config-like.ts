/** A `KubeConfig` of any version of `@kubernetes/client-node`. */
export interface KubeConfigLike {
  readonly clusters: readonly { readonly name: string; readonly server: string }[];
  readonly users: readonly { readonly name: string }[];
  readonly contexts: readonly { readonly name: string; readonly cluster: string }[];
}
