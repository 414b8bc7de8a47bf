{{- /* Renders nothing. It refuses values that would stop or open the cluster. */ -}}
{{- $policies := include "batchwarden.policies" . | fromJson -}}

{{- /* Policies of one family guard one thing. A label that one admits and another does not protect, any user can set. */ -}}
{{- range $member := $policies -}}
  {{- range $key := $member.familySettings -}}
    {{- $idsByValue := dict -}}
    {{- range $id, $other := $policies -}}
      {{- if and (eq (toString $other.family) $member.family) (has $key $other.familySettings) -}}
        {{- $_ := set $idsByValue (index $other.effective $key | toString) $id -}}
      {{- end -}}
    {{- end -}}
    {{- if gt (len $idsByValue) 1 -}}
      {{- fail (printf "the %s policies must have the same %s, but they have %s" $member.family $key (toJson $idsByValue)) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}

{{- range $id, $policy := $policies -}}
  {{- $action := (include "batchwarden.setting" (dict "policy" $policy "role" "action") | fromJson).value -}}
  {{- if and (eq (toString $action) "deny") (ne $policy.mode "protect") -}}
    {{- fail (printf "policies.%s has the action deny, which does nothing in monitor mode. Set its mode to protect, in which a timeout refuses the request too" $id) -}}
  {{- end -}}
{{- end -}}

{{- /* A plain `helm template` is for `batchwarden check`. Argo CD has no `lookup` either, but names the cluster's APIs. */ -}}
{{- $isForCluster := or (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1") (lookup "v1" "Namespace" "" "default") -}}
{{- range $policies -}}
  {{- if and (not .native) (hasPrefix "registry.invalid/" $.Values.registry) $isForCluster -}}
    {{- fail "registry is still the placeholder, and a module that cannot be pulled keeps the whole policy server from starting. Run `batchwarden push REGISTRY/PREFIX > pinned.yaml`, and pass --values pinned.yaml" -}}
  {{- end -}}
{{- end -}}

{{- /* Where `lookup` finds nothing, `batchwarden doctor --manifests` makes this check. */ -}}
{{- $service := print "policy-server-" .Values.policyServer.name -}}
{{- if not (lookup "v1" "Service" .Values.kubewardenNamespace $service) -}}
  {{- range (lookup "v1" "Service" "" "").items -}}
    {{- if eq .metadata.name $service -}}
      {{- fail (printf "kubewardenNamespace is %s, but Kubewarden runs in %s, which these policies could then lock out" $.Values.kubewardenNamespace .metadata.namespace) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
