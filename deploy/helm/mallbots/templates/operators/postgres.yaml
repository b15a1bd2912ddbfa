{{- define "mallbots.cluster" -}}
{{- $postgres := .Values.operators.postgres -}}
instances: {{ $postgres.instances }}
{{- with $postgres.image }}
imageName: {{ . }}
{{- end }}
bootstrap:
  initdb: {database: {{ .service }}, owner: {{ .service }}}
managed:
  roles:
    - {name: {{ .service }}, login: true, replication: true}
postgresql:
  # An order that was answered 202 is on a standby before the answer goes out.
  synchronous: {method: any, number: 1}
  parameters:
    hot_standby_feedback: "on"
    sync_replication_slots: "on"
    max_slot_wal_keep_size: {{ $postgres.maxSlotWal }}
replicationSlots:
  highAvailability: {enabled: true, synchronizeLogicalDecoding: true}
storage:
  size: {{ $postgres.storage }}
  {{- with .Values.operators.storageClass }}
  storageClass: {{ . }}
  {{- end }}
resources: {{ toJson $postgres.resources }}
{{- end }}

{{- if eq .Values.infrastructure "operators" }}
{{- range $service := include "mallbots.withDatabase" . | fromJsonArray }}
{{- $this := list $ (printf "postgres-%s" $service) }}
{{- $context := merge (dict "service" $service) (pick $ "Values" "Release" "Template") }}
{{- $extra := tpl (toYaml $.Values.operators.postgres.extraSpec) $context | fromYaml }}
{{- $spec := include "mallbots.cluster" $context | fromYaml }}
{{- /* A cluster has one way to start, so a recovery replaces initdb. */}}
{{- if $extra.bootstrap }}{{ $_ := unset $spec "bootstrap" }}{{ end }}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  {{- include "mallbots.metadata" $this | nindent 2 }}
  annotations:
    # Deleting a Cluster deletes its volumes.
    helm.sh/resource-policy: keep
spec: {{- mustMergeOverwrite $spec $extra | toYaml | nindent 2 }}
{{- end }}
{{- end }}
