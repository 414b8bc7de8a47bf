{{- range $id, $policy := include "batchwarden.policies" . | fromJson }}
{{- if $policy.native }}
{{- $name := printf "%s-%s" $.Release.Name $id }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name | quote }}
  labels: {{- include "batchwarden.labels" $ | nindent 4 }}
  annotations:
    {{- /* With these, `batchwarden check` and `doctor` run the module that gives the same verdicts. */}}
    io.batchwarden.module: {{ $id }}
    io.batchwarden.policy-server: {{ print $.Values.kubewardenNamespace "/" $.Values.policyServer.name | quote }}
    io.batchwarden.settings: {{ toJson $policy.settings | toJson }}
spec:
  failurePolicy: {{ $policy.failurePolicy }}
  matchConstraints:
    resourceRules: {{- toYaml $policy.rules | nindent 6 }}
    {{- with $policy.namespaceSelector }}
    namespaceSelector:
      matchExpressions: {{ toJson . }}
    {{- end }}
  validations:
    - expression: {{ include "batchwarden.cel" (dict "code" $policy.match "settings" $policy.effective) | printf "!(%s)" | toRawJson }}
      messageExpression: {{ include "batchwarden.cel" (dict "code" $policy.message "settings" $policy.effective) | toRawJson }}
      message: refused by {{ $id }}
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name | quote }}
  labels: {{- include "batchwarden.labels" $ | nindent 4 }}
spec:
  policyName: {{ $name | quote }}
  validationActions: {{ eq $policy.mode "monitor" | ternary "[Warn, Audit]" "[Deny]" }}
{{- end }}
{{- end }}
