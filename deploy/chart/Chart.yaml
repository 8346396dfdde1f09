apiVersion: v2
name: namespread
description: Decides which Kubernetes namespaces belong on which clusters, and keeps them there.
type: application
version: 0.2.0
appVersion: 0.2.0
