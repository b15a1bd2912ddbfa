{{- if not .Values.console.existingSecret }}
{{- $this := list . "console" }}
apiVersion: v1
kind: Secret
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
data:
  sessionSecret: {{ include "mallbots.kept" (list . (include "mallbots.name" $this) "sessionSecret" (randAlphaNum 48)) | b64enc }}
{{- end }}
