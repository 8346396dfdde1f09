apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: namespread-member-objects
rules:
  - apiGroups: [""]
    resources: [configmaps, limitranges, resourcequotas, serviceaccounts]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings, roles]
    verbs: [get, list, watch, create, patch, delete]
  # Kubernetes lets an account grant rights that it lacks only with `bind` (a RoleBinding) or
  # `escalate` (a Role). Either lets whoever holds the token take any right in any namespace,
  # kube-system included, so guard the token like an administrator's.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    verbs: [bind]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles]
    verbs: [bind, escalate]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: namespread-member-objects
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: namespread-member-objects
subjects:
  - kind: ServiceAccount
    name: namespread-member
    namespace: namespread-system
