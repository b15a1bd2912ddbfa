{{/* The name of the ObjectStore of `.service`. Empty if there are no backups. */}}
{{- define "mallbots.objectStore" -}}
{{- with .Values.operators.postgres.backup }}
{{- if .url }}{{ $.Release.Name }}-backups{{ else }}{{ tpl .objectStore $ }}{{ end }}
{{- end }}
{{- end }}

{{- if eq (include "mallbots.postgresKind" .) "operators" }}
{{- with $backup := .Values.operators.postgres.backup }}
{{- if .url }}
apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata:
  {{- include "mallbots.metadata" (list $ "backups") | nindent 2 }}
  # The clusters outlive an uninstall, and would fill their disks with WAL that they cannot archive.
  annotations: {{ include "mallbots.keep" $ }}
spec:
  retentionPolicy: {{ .retention }}
  configuration:
    destinationPath: {{ quote .url }}
    {{- with .endpoint }}
    endpointURL: {{ quote . }}
    {{- end }}
    s3Credentials:
      {{- with .existingSecret }}
      accessKeyId: {name: {{ . }}, key: accessKeyId}
      secretAccessKey: {name: {{ . }}, key: secretAccessKey}
      {{- else }}
      inheritFromIAMRole: true
      {{- end }}
    # Otherwise a backup of any size would first wait for up to five minutes.
    data: {compression: gzip, immediateCheckpoint: true}
    wal: {compression: gzip}
  instanceSidecarConfiguration:
    resources: {{ toJson .resources }}
    {{- with .region }}
    env: [{name: AWS_DEFAULT_REGION, value: {{ quote . }}}]
    {{- end }}
{{- end }}
{{- if or .url .objectStore }}
{{- range include "mallbots.clusterOwners" $ | fromJsonArray }}
{{- $cluster := include "mallbots.clusterName" (list $ .) }}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {{- include "mallbots.metadata" (list $ (trimPrefix (print $.Release.Name "-") $cluster)) | nindent 2 }}
spec:
  cluster: {name: {{ $cluster }}}
  # CloudNativePG's cron has a first field for seconds.
  schedule: {{ printf "0 %s" $backup.schedule | quote }}
  # WAL alone restores nothing, so a new cluster does not wait for the schedule.
  immediate: true
  backupOwnerReference: cluster
  method: plugin
  pluginConfiguration: {name: barman-cloud.cloudnative-pg.io}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
