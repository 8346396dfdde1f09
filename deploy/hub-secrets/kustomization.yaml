# Optional, for the hub: read the Secrets in namespread-system that members and baselines name.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - rbac.yaml
