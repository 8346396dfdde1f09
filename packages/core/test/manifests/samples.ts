import { InputError, type Diagnostic, type Inputs } from "namespread";

export const apiVersion = "namespread.dev/v1alpha1";

export const namespace = (name: string, labels: object = {}) => ({
  apiVersion: "v1",
  kind: "Namespace",
  metadata: { name, labels },
});

export const member = (name: string, spec: object = {}) => ({
  apiVersion,
  kind: "MemberCluster",
  metadata: { name },
  spec,
});

const selecting =
  (kind: string) =>
  (name: string, spec: object = {}) => ({
    apiVersion,
    kind,
    metadata: { name },
    spec: { namespaces: {}, clusters: {}, ...spec },
  });

export const policy = selecting("NamespacePolicy");
export const overlay = selecting("NamespaceOverlay");

export const secret = (name: string, content: object) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { namespace: "fleet", name },
  ...content,
});

export const SAMPLE = `apiVersion: v1
kind: Namespace
metadata:
  name: acme-shop
  labels: &acme
    customer: acme
  annotations:
    <<: *acme
    note: |
      two
      lines
---
apiVersion: namespread.dev/v1alpha1
kind: MemberCluster
metadata: {name: eu-1, labels: {env: prod}}
spec:
  taints: [{key: dedicated, value: acme, effect: NoSchedule}]
---
apiVersion: namespread.dev/v1alpha1
kind: NamespacePolicy
metadata: {name: customers}
spec:
  namespaces: {names: ["*-shop"], exclude: [demo-shop]}
  clusters:
    selector: {matchExpressions: [{key: env, operator: In, values: [prod]}]}
    sameLabels: [customer]
  tolerations: [{key: dedicated, operator: Exists}]
  pick: {count: 2, spreadBy: region}
  deletion: IfEmpty
  gracePeriod: 1h30m
---
apiVersion: namespread.dev/v1alpha1
kind: NamespaceOverlay
metadata: {name: prod}
spec:
  namespaces: {}
  clusters: {selector: {matchLabels: {env: prod}}}
  labels: {tier: gold, debug: null}
  annotations: {home: "$(cluster.name)", built: "$(date)"}
`;

export function errorsOf(read: () => unknown): readonly Diagnostic[] {
  try {
    read();
  } catch (error) {
    if (error instanceof InputError) return error.diagnostics;
    throw error;
  }
  throw new Error("The inputs were accepted.");
}

/** The inputs, less where each object stood. */
export function meaningOf({ namespaces, members, policies, overlays }: Inputs) {
  return [namespaces, members, policies, overlays].map((list) =>
    list.map((item) => ({ ...item, origin: undefined })),
  );
}

export const baseline = selecting("NamespaceBaseline");

export const configMap = (where: string, name: string, rest: object = {}, labels = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { namespace: where, name, labels },
  ...rest,
});

export const application = (name: string, destination: object) => ({
  apiVersion: "argoproj.io/v1alpha1",
  kind: "Application",
  metadata: { namespace: "argocd", name },
  spec: { destination, syncPolicy: { syncOptions: ["CreateNamespace=true"] } },
});

export const argoSecret = (name: string, stringData: object) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { namespace: "argocd", name, labels: { "argocd.argoproj.io/secret-type": "cluster" } },
  stringData: { server: "https://a.example", ...stringData },
});

export const karmadaPolicy = (name: string, resourceSelectors: unknown, rest: object = {}) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "ClusterPropagationPolicy",
  metadata: { name },
  spec: { resourceSelectors, ...rest },
});
