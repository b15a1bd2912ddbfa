{{- $services := (include "mallbots.topology" . | fromYaml).services }}
{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "mallbots.metadata" (list $ "api") | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ quote .host }}], secretName: {{ .tlsSecret }}}
  {{- end }}
  rules:
    - http:
        paths:
          {{- range $name, $service := $services }}
          {{- range $service.routes }}
          - path: {{ . }}
            pathType: Prefix
            backend:
              service: {name: {{ include "mallbots.name" (list $ $name) }}, port: {number: 8000}}
          {{- end }}
          {{- end }}
          {{- if not $.Values.oidc.issuer }}
          {{- /* Browsers need the development issuer's sign-in page, and nothing else of it. */}}
          - path: /authorize
            pathType: Exact
            backend:
              service: {name: {{ include "mallbots.name" (list $ "issuer") }}, port: {number: 8000}}
          {{- end }}
      {{- with .host }}
      host: {{ quote . }}
      {{- end }}
{{- end }}
{{- end }}
{{- with .Values.httpRoute }}
{{- if .enabled }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {{- include "mallbots.metadata" (list $ "api") | nindent 2 }}
spec:
  parentRefs: {{ toJson .parentRefs }}
  hostnames: {{ toJson .hostnames }}
  rules:
    {{- range $name, $service := $services }}
    - backendRefs: [{name: {{ include "mallbots.name" (list $ $name) }}, port: 8000}]
      matches:
        {{- range $service.routes }}
        - path: {type: PathPrefix, value: {{ . }}}
        {{- end }}
    {{- end }}
    {{- if not $.Values.oidc.issuer }}
    - backendRefs: [{name: {{ include "mallbots.name" (list $ "issuer") }}, port: 8000}]
      matches:
        - path: {type: Exact, value: /authorize}
    {{- end }}
{{- end }}
{{- end }}
