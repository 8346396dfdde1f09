apiVersion: cluster.kubernetes-fleet.io/v1
kind: MemberCluster
metadata: { name: eu-1, labels: { env: prod, region: eu } }
spec:
  identity: { kind: ServiceAccount, name: eu-1, namespace: fleet-system }
---
apiVersion: cluster.kubernetes-fleet.io/v1
kind: MemberCluster
metadata: { name: lab, labels: { env: dev, region: eu } }
spec:
  identity: { kind: ServiceAccount, name: lab, namespace: fleet-system }
