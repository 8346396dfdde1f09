apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: { name: monitoring, namespace: argocd }
spec:
  goTemplate: true
  generators:
    - clusters:
        selector: { matchLabels: { env: prod } }
  template:
    metadata: { name: "monitoring-{{.name}}" }
    spec:
      project: default
      source: { repoURL: "https://git.example.com/monitoring.git", path: deploy }
      destination: { server: "{{.server}}", namespace: monitoring }
      syncPolicy:
        syncOptions: [CreateNamespace=true]
        managedNamespaceMetadata:
          labels: { env: "{{.metadata.labels.env}}" }
