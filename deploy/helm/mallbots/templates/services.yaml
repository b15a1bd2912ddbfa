{{- range $name, $service := (include "mallbots.topology" . | fromYaml).services }}
{{- $this := list $ $name }}
{{- $own := mustMergeOverwrite (deepCopy $.Values.serviceDefaults) (get $.Values.services $name | default dict) }}
{{- /* The least order follows payments' minimum charge, even if that is set for payments alone. */}}
{{- $minimum := has $name (list "ordering" "baskets") | ternary (pick (dig "payments" "settings" dict $.Values.services) "MINIMUM_CHARGE") dict }}
{{- $settings := mustMergeOverwrite (deepCopy $.Values.settings) $minimum $own.settings }}
{{- $image := list $ (printf "%s%s" $.Values.image.repository (empty $own.tag | ternary "" (printf ":%s" $own.tag))) }}
{{- $templates := and (has "mail" ($service.calls | default list)) $.Values.mail.templatesConfigMap }}
{{- $listsPods := and $service.topics (include "mallbots.listsPods" $) }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "mallbots.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "mallbots.labels" $this | nindent 8 }}
      annotations: {{ toJson $own.podAnnotations }}
    spec:
      {{- include "mallbots.pod" (list $ 10001) | nindent 6 }}
      {{- if $listsPods }}
      serviceAccountName: {{ include "mallbots.name" (list $ "services") }}
      {{- end }}
      terminationGracePeriodSeconds: 45
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "mallbots.selector" $this | nindent 14 }}
      {{- if $service.topics }}
      initContainers:
        # It keeps any release from starting on a newer database. See docs/upgrading.md.
        - name: migrate
          {{- include "mallbots.container" $image | nindent 10 }}
          args: [migrate, {{ $name }}]
          env: {{- include "mallbots.databaseEnv" $this | nindent 12 }}
            {{- include "mallbots.rolloutEnv" $this | nindent 12 }}
            {{- with $settings.CURRENCY }}
            - {name: MALLBOTS_CURRENCY, value: {{ quote . }}}
            {{- end }}
          resources: {{ toJson $own.resources }}
          volumeMounts: {{- include "mallbots.mounts" $ | nindent 12 }}
      {{- end }}
      containers:
        - name: {{ $name }}
          {{- include "mallbots.container" $image | nindent 10 }}
          args: [serve, {{ $name }}]
          ports: [{name: main, containerPort: 8000}]
          env:
            {{- if $service.topics }}
            {{- include "mallbots.databaseEnv" $this | nindent 12 }}
            {{- include "mallbots.rolloutEnv" $this | nindent 12 }}
            {{- include "mallbots.kafkaEnv" $this | trim | nindent 12 }}
            {{- include "mallbots.oidcEnv" $ | nindent 12 }}
            {{- include "mallbots.claimCheckEnv" $ | nindent 12 }}
            {{- end }}
            {{- range $service.calls }}
            {{- if eq . "cards" }}
            {{- include "mallbots.stripeEnv" $ | nindent 12 }}
            {{- else if eq . "mail" }}
            {{- include "mallbots.mailEnv" $ | nindent 12 }}
            {{- else }}
            - {name: MALLBOTS_{{ upper . }}_URL, value: {{ include "mallbots.url" (list $ .) | quote }}}
            {{- end }}
            {{- end }}
            {{- if eq $name "console" }}
            {{- include "mallbots.consoleEnv" $ | nindent 12 }}
            {{- end }}
            {{- range $setting, $value := $settings }}
            - {name: MALLBOTS_{{ $setting }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}}
            {{- end }}
            {{- range $own.env }}
            - {{ toJson . }}
            {{- end }}
          startupProbe:
            httpGet: {path: /healthz, port: main}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          # Fails when a consumer has died, and never because a dependency is down.
          livenessProbe:
            httpGet: {path: /healthz, port: main}
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /readyz, port: main}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # The ingress goes on sending requests for a moment after the pod is told to stop.
            preStop: {sleep: {seconds: 10}}
          resources: {{ toJson $own.resources }}
          volumeMounts: {{- include "mallbots.mounts" $ | nindent 12 }}
            {{- if $listsPods }}
            - {name: kubernetes, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
            {{- end }}
            {{- if $templates }}
            - {name: mail-templates, mountPath: /etc/mail-templates, readOnly: true}
            {{- end }}
      volumes: {{- include "mallbots.volumes" $ | nindent 8 }}
        {{- if $listsPods }}
        - name: kubernetes
          projected:
            sources:
              - serviceAccountToken: {path: token}
              - configMap: {name: kube-root-ca.crt}
              - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
        {{- end }}
        {{- with $templates }}
        - {name: mail-templates, configMap: {name: {{ . }}}}
        {{- end }}
---
{{ include "mallbots.service" (list $ $name 8000) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "mallbots.selector" $this | nindent 6 }}
---
{{- $callers := list "console" "check" }}
{{- range $other, $its := (include "mallbots.topology" $ | fromYaml).services }}
{{- if has $name ($its.calls | default list) }}{{ $callers = append $callers $other }}{{ end }}
{{- end }}
{{ include "mallbots.networkPolicy" (list $ $name $callers (include "mallbots.outside" $ | fromJsonArray)) }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "mallbots.name" $this }}}
  minReplicas: {{ $own.autoscaling.minReplicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
{{- end }}
{{- end }}
