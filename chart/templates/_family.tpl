{{/*
Policies of one family guard one thing. With different settings they protect nothing, or refuse each other's work.
harness/src/family.rs makes the same check for the commands.
*/}}
{{- define "batchwarden.refuseDisagreement" -}}
{{- range $id, $policy := . -}}
  {{- range $otherId, $other := $ -}}
    {{- if and $policy.family (eq (toString $policy.family) (toString $other.family)) -}}
      {{- range $key := $policy.familySettings -}}
        {{- $own := include "batchwarden.canonical" (list (index $policy.effective $key)) -}}
        {{- $theirs := include "batchwarden.canonical" (list (index $other.effective $key)) -}}
        {{- if and (has $key $other.familySettings) (ne $own $theirs) -}}
          {{- fail (printf "the policies %s and %s must have the same %s, but have %s and %s" $id $otherId $key $own $theirs) -}}
        {{- end -}}
      {{- end -}}
      {{- range $key := $policy.familyAllows -}}
        {{- $own := index $policy.effective $key -}}
        {{- $theirs := index $other.effective $key -}}
        {{- $allowsAll := or (kindIs "slice" $theirs) $own (not $theirs) -}}
        {{- if kindIs "slice" $theirs }}{{ range $theirs }}{{ $allowsAll = and $allowsAll (has . $own) }}{{ end }}{{ end -}}
        {{- if not $allowsAll -}}
          {{- fail (printf "the policies %s and %s differ in %s, so that the first refuses what the second does: they have %s and %s" $id $otherId $key (toJson $own) (toJson $theirs)) -}}
        {{- end -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* Takes a list of one value, and gives it as JSON. The order of a list does not count, and an empty one inside a map is none. */}}
{{- define "batchwarden.canonical" -}}
{{- $value := index . 0 -}}
{{- $parts := list -}}
{{- if kindIs "slice" $value -}}
  {{- range $value }}{{ $parts = append $parts (include "batchwarden.canonical" (list .)) }}{{ end -}}
  [{{ $parts | uniq | sortAlpha | join "," }}]
{{- else if kindIs "map" $value -}}
  {{- range $key, $member := $value -}}
    {{- if $member }}{{ $parts = append $parts (printf "%s:%s" (toJson $key) (include "batchwarden.canonical" (list $member))) }}{{ end -}}
  {{- end -}}
  {{- printf "{%s}" (join "," $parts) -}}
{{- else -}}
  {{- toJson $value -}}
{{- end -}}
{{- end -}}
