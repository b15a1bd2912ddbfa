{{- /*
Strimzi could generate its users' passwords. But it can replace a new one after a pod has read it.
*/}}
{{- $kind := include "mallbots.kafkaKind" . }}
{{- if and .Values.kafka.authentication (ne $kind "external") }}
{{- $admin := eq $kind "bundled" | ternary (list "admin") list }}
{{- range include "mallbots.kafkaRights" . | fromJson | keys | concat $admin | sortAlpha }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "mallbots.metadata" (list $ (printf "kafka-password-%s" .)) | nindent 2 }}
data:
  password: {{ include "mallbots.kept" (list $ (include "mallbots.kafkaPassword" (list $ .)) "password" (randAlphaNum 32)) | b64enc }}
{{- end }}
{{- end }}
