apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: namespread-hub
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  - apiGroups: [namespread.dev]
    resources:
      - memberclusters
      - namespacebaselines
      - namespaceoverlays
      - namespacepolicies
      - ownersettings
    verbs: [list, watch]
  - apiGroups: [namespread.dev]
    resources:
      - memberclusters/status
      - namespacebaselines/status
      - namespaceoverlays/status
      - namespacepolicies/status
      - ownersettings/status
    verbs: [patch]
  # Events about cluster-scoped objects are recorded in the namespace default.
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  # To tell a policy that was deleted from one that went with its CRD.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      - memberclusters.namespread.dev
      - namespacebaselines.namespread.dev
      - namespaceoverlays.namespread.dev
      - namespacepolicies.namespread.dev
      - ownersettings.namespread.dev
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: namespread-hub
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: namespread-hub
subjects:
  - kind: ServiceAccount
    name: namespread
    namespace: namespread-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: namespread-lease
  namespace: namespread-system
rules:
  # The Lease's name follows --owner, --cluster and --namespace, so none is listed here.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: namespread-lease
  namespace: namespread-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: namespread-lease
subjects:
  - kind: ServiceAccount
    name: namespread
    namespace: namespread-system
