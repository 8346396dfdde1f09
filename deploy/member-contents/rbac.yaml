apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: namespread-member-contents
rules:
  # namespread asks only for metadata, but this right also shows the data of every Secret.
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [list]
  # Calico lists only the policies of the tiers that the account may get.
  - apiGroups: [projectcalico.org]
    resources: [tiers]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: namespread-member-contents
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: namespread-member-contents
subjects:
  - kind: ServiceAccount
    name: namespread-member
    namespace: namespread-system
