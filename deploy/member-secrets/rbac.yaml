apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: namespread-member-secrets
rules:
  # namespread lists only the Secrets that it manages, but RBAC cannot select by label.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: namespread-member-secrets
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: namespread-member-secrets
subjects:
  - kind: ServiceAccount
    name: namespread-member
    namespace: namespread-system
