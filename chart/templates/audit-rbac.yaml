{{- /* Kubewarden lets its audit scanner list Kubernetes' own kinds, and the scanner passes over the others in silence. */}}
{{- $account := dig "auditScanner" "serviceAccount" "audit-scanner" (deepCopy .Values.AsMap) }}
{{- $resourcesByGroup := dict }}
{{- range $policy := include "batchwarden.policies" . | fromJson }}
  {{- range $rule := $policy.backgroundAudit | ternary $policy.rules list }}
    {{- $group := first $rule.apiGroups }}
    {{- if and (contains "." $group) (has "CREATE" $rule.operations) }}
      {{- $_ := set $resourcesByGroup $group (concat (index $resourcesByGroup $group | default list) $rule.resources) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if and $account $resourcesByGroup }}
{{- $name := printf "%s-audit" .Release.Name }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name | quote }}
  labels: {{- include "batchwarden.labels" . | nindent 4 }}
rules:
  {{- range $group, $resources := $resourcesByGroup }}
  - apiGroups: [{{ toJson $group }}]
    resources: {{ $resources | uniq | sortAlpha | toJson }}
    verbs: [list]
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
    name: {{ $account | quote }}
{{- end }}
