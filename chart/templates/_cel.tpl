{{/*
CEL from a module's `code`, with each $key$ replaced by that setting as a literal. It makes one pass, so a
$ inside a setting stays text. harness/src/cel.rs does the same for `batchwarden webhooks`.
*/}}
{{- define "batchwarden.cel" -}}
{{- $settings := .settings -}}
{{- range $index, $part := splitList "$" .code -}}
  {{- if eq (mod $index 2) 0 }}{{ $part }}{{ else }}{{ include "batchwarden.celLiteral" (list (index $settings $part)) }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* Takes a list of one value. Kubernetes refuses a map literal whose values differ in type, unless each is dyn. */}}
{{- define "batchwarden.celLiteral" -}}
{{- $value := index . 0 -}}
{{- $parts := list -}}
{{- if kindIs "slice" $value -}}
  {{- range $value }}{{ $parts = append $parts (include "batchwarden.celLiteral" (list .)) }}{{ end -}}
  [{{ join ", " $parts }}]
{{- else if kindIs "map" $value -}}
  {{- range $key, $member := $value -}}
    {{- if not (kindIs "invalid" $member) -}}
      {{- $parts = append $parts (printf "%s: dyn(%s)" (toRawJson $key) (include "batchwarden.celLiteral" (list $member))) -}}
    {{- end -}}
  {{- end -}}
  {{- printf "{%s}" (join ", " $parts) -}}
{{- else -}}
  {{- toRawJson $value -}}
{{- end -}}
{{- end -}}
