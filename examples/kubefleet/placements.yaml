apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata: { name: shop }
spec:
  resourceSelectors:
    - { group: "", version: v1, kind: Namespace, name: shop }
  policy:
    affinity:
      clusterAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          clusterSelectorTerms:
            - labelSelector: { matchLabels: { env: prod } }
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourceOverride
metadata: { name: residency }
spec:
  placement: { name: shop }
  clusterResourceSelectors:
    - { group: "", version: v1, kind: Namespace, name: shop }
  policy:
    overrideRules:
      - clusterSelector: { clusterSelectorTerms: [] }
        jsonPatchOverrides:
          - op: add
            path: /metadata/labels/residency
            value: ${MEMBER-CLUSTER-LABEL-KEY-region}
