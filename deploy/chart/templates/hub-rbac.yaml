{{- if .Values.hub.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: namespread
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "namespread.labels" . | nindent 4 }}
  {{- with .Values.serviceAccountAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}

{{ include "namespread.role" (dict "root" $ "name" "namespread-hub" "account" "namespread") }}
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

{{ include "namespread.role" (dict "root" $ "name" "namespread-lease" "account" "namespread" "namespace" .Release.Namespace) }}
rules:
  # The Lease's name follows --owner, --cluster and --namespace, so none is listed here.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]

{{- if .Values.hub.rights.objects }}
{{ include "namespread.role" (dict "root" $ "name" "namespread-hub-objects" "account" "namespread") }}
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
{{- end }}

{{- $secretNamespaces := .Values.hub.rights.secretNamespaces }}
{{- if .Values.hub.rights.secrets }}
{{- $secretNamespaces = append $secretNamespaces .Release.Namespace }}
{{- end }}
{{- range uniq $secretNamespaces }}
{{ include "namespread.role" (dict "root" $ "name" "namespread-secrets" "account" "namespread" "namespace" .) }}
rules:
  # Each Secret is read by its name, so `resourceNames` can narrow this to the ones in use.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
{{- end }}
{{- end }}
