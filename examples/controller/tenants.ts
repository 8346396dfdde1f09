import type { MemberClusterManifest, NamespacePolicyManifest } from "namespread";
import { Engine, type CallOptions, type EngineOptions } from "namespread/adapters";

/** Installs a tenant's workloads into a namespace that is known to exist. */
export type Deploy = (namespace: string, cluster: string) => Promise<void>;

const BY_REGION: NamespacePolicyManifest = {
  apiVersion: "namespread.dev/v1alpha1",
  kind: "NamespacePolicy",
  metadata: { name: "by-region" },
  spec: { namespaces: {}, clusters: { sameLabels: ["region"] } },
};

/** Gives each tenant a namespace on the clusters of its region, and deploys into it. */
export class TenantController {
  readonly engine: Engine;
  readonly #deploy: Deploy;

  constructor(members: readonly MemberClusterManifest[], deploy: Deploy, options: EngineOptions) {
    this.#deploy = deploy;
    this.engine = new Engine({ ...options, owner: "tenants", inputs: [BY_REGION, ...members] });
  }

  /** Each cluster is deployed to as soon as it is ready, so one that is down delays no other. */
  async signUp(tenant: string, region: string, { signal }: CallOptions = {}): Promise<void> {
    const metadata = { name: tenant, labels: { region } };
    await this.engine.put({ apiVersion: "v1", kind: "Namespace", metadata });
    const { clusters } = this.engine.explain(tenant);
    await Promise.all(
      clusters
        .filter(({ wanted }) => wanted)
        .map(async ({ cluster }) => {
          await this.engine.whenReady(tenant, cluster, { signal });
          await this.#deploy(tenant, cluster);
        }),
    );
  }
}
