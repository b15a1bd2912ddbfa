{{- /* A CronJob, so that `kubectl create job --from` can run it at any time. */}}
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "mallbots.metadata" (list . "audit") | nindent 2 }}
spec:
  schedule: {{ .Values.audit.schedule | default "@yearly" | quote }}
  suspend: {{ empty .Values.audit.schedule }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        metadata:
          labels: {{- include "mallbots.labels" (list . "audit") | nindent 12 }}
        spec:
          {{- include "mallbots.pod" (list . 10001) | nindent 10 }}
          restartPolicy: Never
          containers:
            - name: audit
              {{- include "mallbots.container" (list . .Values.image.repository) | nindent 14 }}
              args: [audit{{ with .Values.audit.changedWithin }}, --changed-within, {{ quote . }}{{ end }}]
              env:
                {{- include "mallbots.allDatabasesEnv" . | trim | nindent 16 }}
                {{- include "mallbots.stripeEnv" . | nindent 16 }}
              resources: {{ toJson .Values.audit.resources }}
              volumeMounts: {{- include "mallbots.mounts" . | nindent 16 }}
          volumes: {{- include "mallbots.volumes" . | nindent 12 }}
