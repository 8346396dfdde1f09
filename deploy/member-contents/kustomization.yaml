# Optional, for each member: list what is in a namespace, for `deletion: IfEmpty`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - rbac.yaml
