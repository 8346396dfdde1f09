apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: namespread-hub-objects
rules:
  - apiGroups: [""]
    resources: [configmaps, limitranges, resourcequotas, serviceaccounts]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [list, watch]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings, roles]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: namespread-hub-objects
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: namespread-hub-objects
subjects:
  - kind: ServiceAccount
    name: namespread
    namespace: namespread-system
