# The objects have the same fixed names as in the kustomizations, so install one release a cluster.

image:
  # Required on the hub. No image is published: build deploy/Dockerfile and push it.
  repository: ""
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The cluster that holds the inputs and runs the controller.
hub:
  enabled: true
  # Install and upgrade the CRDs. Uninstalling keeps them, and so keeps your policies.
  crds: true
  rights:
    # Read the objects that baselines include, except Secrets, in every namespace.
    objects: false
    # Read the Secrets in the release's namespace that members and baselines name.
    secrets: false
    # Other namespaces whose Secrets may be read, such as a baseline's `fromNamespace`.
    secretNamespaces: []

# A cluster that receives namespaces. It gets an account, and runs nothing. The hub may be one too.
member:
  enabled: false
  # Without these, the account creates and labels namespaces, and does nothing else.
  rights:
    # Delete namespaces, for pruning and `namespread delete`.
    delete: false
    # List everything, for `deletion: IfEmpty`. This also shows the data of every Secret.
    contents: false
    # Write the objects of baselines, except Secrets. This includes `bind` and `escalate`, so
    # guard the account's token like an administrator's.
    objects: false
    # Write the Secrets of baselines.
    secrets: false

# More flags for `namespread run`, such as [--owner=platform, --prune].
extraArgs: []
env: []
replicas: 2
resources:
  requests: { cpu: 50m, memory: 160Mi }
  limits: { memory: 1Gi }
# Its key `config` holds a context for each member that names no Secret of its own. Optional.
kubeconfigSecret: namespread-kubeconfig
serviceAccountAnnotations: {}
podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}

# A PodMonitor and a PrometheusRule, which need the Prometheus Operator's CRDs.
monitoring:
  enabled: false
  # The labels by which your Prometheus selects the two.
  labels: {}
