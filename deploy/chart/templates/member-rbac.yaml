{{- if .Values.member.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: namespread-member
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "namespread.labels" . | nindent 4 }}

{{ include "namespread.role" (dict "root" $ "name" "namespread-member" "account" "namespread-member") }}
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch, create, patch]

{{- if .Values.member.rights.delete }}
{{ include "namespread.role" (dict "root" $ "name" "namespread-member-delete" "account" "namespread-member") }}
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [delete]
{{- end }}

{{- if .Values.member.rights.contents }}
{{ include "namespread.role" (dict "root" $ "name" "namespread-member-contents" "account" "namespread-member") }}
rules:
  # namespread asks only for metadata, but this right also shows the data of every Secret.
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [list]
  # Calico lists only the policies of the tiers that the account may get.
  - apiGroups: [projectcalico.org]
    resources: [tiers]
    verbs: [get]
{{- end }}

{{- if .Values.member.rights.objects }}
{{ include "namespread.role" (dict "root" $ "name" "namespread-member-objects" "account" "namespread-member") }}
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
{{- end }}

{{- if .Values.member.rights.secrets }}
{{ include "namespread.role" (dict "root" $ "name" "namespread-member-secrets" "account" "namespread-member") }}
rules:
  # namespread lists only the Secrets that it manages, but RBAC cannot select by label.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, patch, delete]
{{- end }}
{{- else if has true (values .Values.member.rights) }}
{{- fail "member.rights is set, but member.enabled is not. Set the rights in the release on each member, with member.enabled=true." }}
{{- end }}
