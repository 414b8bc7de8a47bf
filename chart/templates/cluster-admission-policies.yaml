{{- range $id, $policy := include "batchwarden.policies" . | fromJson }}
{{- if not $policy.native }}
{{- $version := empty $policy.digest | ternary (print ":v" $.Chart.AppVersion) (print "@" $policy.digest) }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  {{- /* Kubewarden forbids going from protect to monitor, so a rollback replaces the policy. Mutators run in name order, so the mode comes last. */}}
  name: {{ printf "%s-%s-%s" $.Release.Name $id $policy.mode | quote }}
  labels: {{- include "batchwarden.labels" $ | nindent 4 }}
  annotations:
    io.batchwarden.module: {{ $id }}
    io.batchwarden.policy-server: {{ print $.Values.kubewardenNamespace "/" $.Values.policyServer.name | quote }}
    {{- toYaml $policy.annotations | nindent 4 }}
spec:
  policyServer: {{ $.Values.policyServer.name | quote }}
  module: {{ printf "registry://%s/%s%s" $.Values.registry $id $version | quote }}
  mode: {{ $policy.mode }}
  mutating: {{ $policy.mutating }}
  failurePolicy: {{ $policy.failurePolicy }}
  backgroundAudit: {{ $policy.backgroundAudit }}
  settings: {{ toJson $policy.settings }}
  rules: {{- toYaml $policy.rules | nindent 4 }}
  {{- with $policy.namespaceSelector }}
  namespaceSelector:
    matchExpressions: {{ toJson . }}
  {{- end }}
  {{- with $policy.match }}
  matchConditions:
    - name: batchwarden-has-work
      expression: {{ include "batchwarden.cel" (dict "code" . "settings" $policy.effective) | toRawJson }}
  {{- end }}
  {{- with $policy.lookups }}
  contextAwareResources:
    {{- range . }}
    - {{ pick . "apiVersion" "kind" | toJson }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
