{{- /* Renders nothing. It refuses values that would stop or open the cluster. */ -}}
{{- $policies := include "batchwarden.policies" . | fromJson -}}

{{- /* A label that the gate admits and the guard does not protect is one that any user can set. */ -}}
{{- $mustAgree := dict
  "labelKey" (list "job-label-mutation" "managed-label-guard" "managed-pod-gate")
  "labelValue" (list "job-label-mutation" "managed-pod-gate") -}}
{{- range $key, $ids := $mustAgree -}}
  {{- $users := dict -}}
  {{- range $id := $ids -}}
    {{- with index $policies $id }}{{ $_ := set $users (index .effective $key) $id }}{{ end -}}
  {{- end -}}
  {{- if gt (len $users) 1 -}}
    {{- fail (printf "the managed-label policies must have the same %s, but they have %s" $key (toJson $users)) -}}
  {{- end -}}
{{- end -}}

{{- /* `lookup` finds nothing under a plain `helm template`, whose output `batchwarden check` reads as it is. */ -}}
{{- range $policies -}}
  {{- if and (not .native) (hasPrefix "registry.invalid/" $.Values.registry) (lookup "v1" "Namespace" "" "default") -}}
    {{- fail "registry is still the placeholder, and a module that cannot be pulled keeps the whole policy server from starting. Run `batchwarden push REGISTRY/PREFIX > pinned.yaml`, and pass --values pinned.yaml" -}}
  {{- end -}}
{{- end -}}

{{- $service := print "policy-server-" .Values.policyServer.name -}}
{{- if not (lookup "v1" "Service" .Values.kubewardenNamespace $service) -}}
  {{- range (lookup "v1" "Service" "" "").items -}}
    {{- if eq .metadata.name $service -}}
      {{- fail (printf "kubewardenNamespace is %s, but Kubewarden runs in %s, which these policies could then lock out" $.Values.kubewardenNamespace .metadata.namespace) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
