{{/*
What Helm sees of Kueue and Kubewarden. It goes by cluster-scoped objects and by Kueue's own namespace, which no tenant can
write. `lookup` finds nothing under `helm template`.
*/}}

{{/* As a JSON list, the webhooks in configurations of `kind` that are for `group` and whose names end in `suffix`. */}}
{{- define "batchwarden.webhooksOf" -}}
{{- $found := list -}}
{{- range (lookup "admissionregistration.k8s.io/v1" .kind "" "").items -}}
  {{- range $webhook := .webhooks -}}
    {{- $groups := list -}}
    {{- range $webhook.rules }}{{ $groups = concat $groups (.apiGroups | default list) }}{{ end -}}
    {{- if and (hasSuffix $.suffix $webhook.name) (has $.group $groups) }}{{ $found = append $found $webhook }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- toJson $found -}}
{{- end -}}

{{/* As JSON, the parts of Kueue's configuration that say which jobs it manages. A kind that no module knows is left out. */}}
{{- define "batchwarden.kueueScope" -}}
{{- $configurations := list -}}
{{- range (lookup "v1" "ConfigMap" .Values.kueueNamespace "").items -}}
  {{- range $file := .data -}}
    {{- $parsed := fromYaml $file -}}
    {{- if hasPrefix "config.kueue.x-k8s.io/" (toString $parsed.apiVersion) }}{{ $configurations = append $configurations $parsed }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- $scope := dict -}}
{{- if eq (len $configurations) 1 -}}
  {{- $scope = pick (first $configurations) "manageJobsWithoutQueueName" "managedJobsNamespaceSelector" -}}
  {{- $known := .Files.Get "integrations.json" | fromJson -}}
  {{- $given := (first $configurations).integrations | default dict -}}
  {{- $frameworks := list -}}
  {{- range $given.frameworks }}{{ if has . $known.frameworks }}{{ $frameworks = append $frameworks . }}{{ end }}{{ end -}}
  {{- $external := list -}}
  {{- range $given.externalFrameworks }}{{ if regexMatch $known.externalFramework . }}{{ $external = append $external . }}{{ end }}{{ end -}}
  {{- if $frameworks }}{{ $_ := set $scope "integrations" (dict "frameworks" $frameworks "externalFrameworks" $external) }}{{ end -}}
{{- end -}}
{{- toJson $scope -}}
{{- end -}}
