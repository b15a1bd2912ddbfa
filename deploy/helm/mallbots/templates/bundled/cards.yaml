{{- if not .Values.stripe.existingSecret }}
{{- $this := list . "cards" }}
{{- $name := include "mallbots.name" $this }}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
spec:
  serviceName: {{ $name }}
  selector:
    matchLabels: {{- include "mallbots.selector" $this | nindent 6 }}
  template:
    {{- include "mallbots.pod" $this | nindent 4 }}
      containers:
        - name: cards
          {{- include "mallbots.container" (list . .Values.image.repository) | nindent 10 }}
          args: [serve, cards]
          env:
            {{- include "mallbots.fromSecret" (list "MALLBOTS_STRIPE_KEY" $name "key") | nindent 12 }}
            {{- include "mallbots.fromSecret" (list "MALLBOTS_STRIPE_WEBHOOK_SECRET" $name "webhookSecret") | nindent 12 }}
            - {name: MALLBOTS_CARDS_WEBHOOK_URL, value: "{{ include "mallbots.url" (list . "payments") }}/api/v1/payments/webhook"}
            - {name: MALLBOTS_CURRENCY, value: {{ .Values.settings.CURRENCY | default "USD" | quote }}}
            - {name: MALLBOTS_CARDS_LEDGER, value: /data/ledger.sqlite}
          ports: [{name: main, containerPort: 8000}]
          readinessProbe:
            httpGet: {path: /readyz, port: main}
            periodSeconds: 3
            timeoutSeconds: 10
          resources: {{ toJson .Values.serviceDefaults.resources }}
          volumeMounts: [{name: data, mountPath: /data}]
  {{- include "mallbots.volumeClaim" (list . "1Gi") | nindent 2 }}
---
{{ include "mallbots.service" (append $this 8000) }}
---
{{ include "mallbots.networkPolicy" (list . "cards" (list "payments" "audit") list) }}
{{- if .Values.networkPolicy.enabled }}
---
{{- /* Policies add up, so this lets the sandbox in beside payments' usual callers. */}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "mallbots.metadata" (list . "cards-webhooks") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "mallbots.selector" (list . "payments") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {{- include "mallbots.selector" $this | nindent 14 }}
{{- end }}
{{- end }}
