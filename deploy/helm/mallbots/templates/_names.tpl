{{/* Templates for one component take (list $ NAME). */}}

{{- define "mallbots.name" -}}
{{ (first .).Release.Name }}-{{ last . }}
{{- end }}

{{- define "mallbots.url" -}}
http://{{ include "mallbots.name" . }}:8000
{{- end }}

{{- define "mallbots.selector" -}}
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "mallbots.labels" -}}
app.kubernetes.io/name: mallbots
{{ include "mallbots.selector" . }}
{{- end }}

{{- define "mallbots.metadata" -}}
name: {{ include "mallbots.name" . }}
namespace: {{ (first .).Release.Namespace }}
labels:
  {{- include "mallbots.labels" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{/* An optional service is left out if its database is the operator's to give, and is not given. */}}
{{- define "mallbots.topology" -}}
{{- $topology := .Files.Get "files/topology.yaml" | fromYaml }}
{{- if eq (include "mallbots.postgresKind" .) "external" }}
{{- range $name, $service := $topology.services }}
{{- if and $service.optional (not (get $.Values.external.databaseSecrets $name)) }}
{{- $_ := unset $topology.services $name }}
{{- end }}
{{- end }}
{{- end }}
{{- toYaml $topology }}
{{- end }}

{{/* The services that have a database, as a list in JSON. */}}
{{- define "mallbots.withDatabase" -}}
{{- $names := list }}
{{- range $name, $service := (include "mallbots.topology" . | fromYaml).services }}
{{- if $service.topics }}{{ $names = append $names $name }}{{ end }}
{{- end }}
{{- toJson $names }}
{{- end }}

{{/* Takes (list $ IMAGE): adds the release's tag unless IMAGE has one. */}}
{{- define "mallbots.image" -}}
{{- $ := first . }}
{{- last . }}{{ if not (contains ":" (base (last .))) }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}{{ end }}
{{- end }}
