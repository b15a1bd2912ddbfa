{{- /* Safe in production: it holds no credentials and only reads each service's probes. */}}
apiVersion: v1
kind: Pod
metadata:
  {{- include "mallbots.metadata" (list . "check") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "mallbots.pod" (list . 10001) | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: check
      {{- include "mallbots.container" (list . .Values.image.repository) | nindent 6 }}
      args: [check]
      env: {{- include "mallbots.serviceUrlsEnv" . | nindent 8 }}
      resources: {{ toJson .Values.serviceDefaults.resources }}
