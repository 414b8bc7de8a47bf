{{- $resourcesByGroup := dict }}
{{- $listedByGroup := dict }}
{{- $asksAccess := false }}
{{- range include "batchwarden.policies" . | fromJson }}
  {{- $asksAccess = or $asksAccess .asksAccess }}
  {{- range .lookups }}
    {{- $_ := set $resourcesByGroup .group (append (index $resourcesByGroup .group | default list) .resource) }}
    {{- if .isListed }}
      {{- $_ := set $listedByGroup .group (append (index $listedByGroup .group | default list) .resource) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if $resourcesByGroup }}
{{- $name := printf "%s-lookups" .Release.Name }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name | quote }}
  labels: {{- include "batchwarden.labels" . | nindent 4 }}
rules:
  {{- range $group, $resources := $resourcesByGroup }}
  - apiGroups: [{{ toJson $group }}]
    resources: {{ $resources | uniq | sortAlpha | toJson }}
    verbs: [get]
  {{- end }}
  {{- /* Kubewarden answers a list from a watch. */}}
  {{- range $group, $resources := $listedByGroup }}
  - apiGroups: [{{ toJson $group }}]
    resources: {{ $resources | uniq | sortAlpha | toJson }}
    verbs: [list, watch]
  {{- end }}
  {{- /* A message suggests a name only to a user who may list such objects. */}}
  {{- if $asksAccess }}
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name | quote }}
  labels: {{- include "batchwarden.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name | quote }}
subjects:
  - kind: ServiceAccount
    namespace: {{ .Values.kubewardenNamespace | quote }}
    name: {{ .Values.policyServer.serviceAccount | quote }}
{{- end }}
