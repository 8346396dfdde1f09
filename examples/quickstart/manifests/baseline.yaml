# What a customer's namespace holds. The binding is written last, once the rest is in place.
apiVersion: namespread.dev/v1alpha1
kind: NamespaceBaseline
metadata:
  name: customers
spec:
  namespaces: { names: ["*-shop"] }
  clusters: {}
  objects:
    - apiVersion: v1
      kind: ResourceQuota
      metadata: { name: tenant }
      spec: { hard: { pods: 20 } }
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: default-deny }
      spec: { podSelector: {}, policyTypes: [Ingress] }
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: developers }
      roleRef: { kind: ClusterRole, name: edit }
      subjects: [{ kind: Group, name: "$(namespace.labels.customer)-developers" }]
