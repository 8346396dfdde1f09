{{- /* Templates, since Helm never upgrades what is in a chart's crds/ folder. */}}
{{- if and .Values.hub.enabled .Values.hub.crds }}
{{- /* Deleting a CRD deletes its objects. */}}
{{- $keep := dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep")) }}
{{- $files := .Files.Glob "files/crds/*.yaml" }}
{{- if not $files }}
{{- fail "files/crds must be a symbolic link to deploy/crds. Clone with `git clone -c core.symlinks=true`, and copy the chart with `helm package`." }}
{{- end }}
{{- range $path, $_ := $files }}
{{- range $.Files.Get $path | splitList "\n---" }}
{{- $object := fromYaml . }}
{{- if eq $object.kind "CustomResourceDefinition" }}
---
{{ merge $object $keep | toYaml }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
