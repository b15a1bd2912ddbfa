{{- /* A migration from 0.1.0 or 0.2.0 commits once the old pods have gone, so it must see them. */}}
{{- if include "mallbots.listsPods" . }}
{{- $this := list . "services" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "mallbots.metadata" $this | nindent 2 }}
  annotations:
    # A rollback to before a migration leaves the new pods serving, and they must stay replaceable.
    helm.sh/resource-policy: keep
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "mallbots.name" $this }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "mallbots.name" $this }}, namespace: {{ .Release.Namespace }}}
{{- end }}
