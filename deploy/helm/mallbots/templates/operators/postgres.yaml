{{/* The spec of one Cluster. `.service` is its owner: a service, or "shared". */}}
{{- define "mallbots.cluster" -}}
{{- $postgres := .Values.operators.postgres }}
{{- $services := include "mallbots.withDatabase" . | fromJsonArray }}
{{- $restore := include "mallbots.restore" (list . .service) | fromJson }}
{{- $store := include "mallbots.objectStore" . -}}
instances: {{ $postgres.instances }}
{{- with $postgres.image }}
imageName: {{ . }}
{{- end }}
bootstrap:
  {{- if $restore.number }}
  recovery:
    source: backup
    {{- with $restore.targetTime }}
    recoveryTarget: {targetTime: {{ quote . }}}
    {{- end }}
externalClusters:
  - name: backup
    plugin:
      name: barman-cloud.cloudnative-pg.io
      parameters:
        barmanObjectName: {{ $store }}
        serverName: {{ .Release.Name }}-postgres-{{ .service }}{{ $restore.source }}
  {{- else }}
  # With the default, C, a search for "éclair" would miss "Éclair".
  initdb: {localeProvider: builtin, builtinLocale: C.UTF-8}
  {{- end }}
{{- with $store }}
plugins:
  # The archive takes the cluster's name, so a restored cluster never writes into its source.
  - {name: barman-cloud.cloudnative-pg.io, isWALArchiver: true, parameters: {barmanObjectName: {{ . }}}}
{{- end }}
managed:
  roles:
    {{- if $postgres.shared }}
    {{- range $services }}
    - {name: {{ . }}, login: true, replication: true, passwordSecret: {name: {{ include "mallbots.databaseSecret" (list $ .) }}}}
    {{- end }}
    {{- else }}
    - {name: {{ .service }}, login: true, replication: true}
    {{- end }}
# A primary that is told to stop would wait 180 s for the services to close their pooled connections.
smartShutdownTimeout: 5
# The slot keeper needs this, and ALTER SYSTEM.
enableSuperuserAccess: true
postgresql:
  enableAlterSystem: true
  {{- if gt (int $postgres.instances) 1 }}
  # An order that was answered 202 is on a standby before the answer goes out, and a standby that
  # may lack it is never promoted.
  synchronous: {method: any, number: 1, failoverQuorum: true}
  {{- end }}
  parameters:
    hot_standby_feedback: "on"
    sync_replication_slots: "on"
    max_slot_wal_keep_size: {{ $postgres.maxSlotWal }}
    max_connections: {{ include "mallbots.maxConnections" (list . .service) | quote }}
    {{- if $postgres.shared }}
    # One for each connector and each standby. Postgres allows 10.
    max_wal_senders: "32"
  pg_hba:
    - hostssl sameuser {{ join "," $services }} all scram-sha-256
    - host all {{ join "," $services }} all reject
    {{- end }}
{{- if eq (int $postgres.instances) 1 }}
# It would keep the only node from being drained.
enablePDB: false
{{- end }}
topologySpreadConstraints:
  - topologyKey: topology.kubernetes.io/zone
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {cnpg.io/cluster: {{ include "mallbots.clusterName" (list . .service) }}}
replicationSlots:
  # A lone instance may start with its own name as the standby that Debezium must wait for.
  highAvailability: {enabled: true, synchronizeLogicalDecoding: {{ gt (int $postgres.instances) 1 }}}
storage:
  size: {{ $postgres.storage }}
  {{- with .Values.operators.storageClass }}
  storageClass: {{ . }}
  {{- end }}
resources: {{ toJson $postgres.resources }}
{{- end }}

{{- if eq (include "mallbots.postgresKind" .) "operators" }}
{{- $postgres := .Values.operators.postgres }}
{{- range $owner := include "mallbots.clusterOwners" . | fromJsonArray }}
{{- $name := include "mallbots.clusterName" (list $ $owner) }}
{{- $context := merge (dict "service" $owner) (pick $ "Values" "Release" "Template" "Files") }}
{{- $extra := tpl (toYaml $postgres.extraSpec) $context | fromYaml }}
{{- $spec := include "mallbots.cluster" $context | fromYaml }}
{{- /* A cluster has one way to start. That of `restores` outranks that of extraSpec. */}}
{{- if $spec.bootstrap.recovery }}
{{- $extra = omit $extra "bootstrap" "externalClusters" }}
{{- else if and $extra.bootstrap (not $extra.bootstrap.initdb) }}
{{- $_ := unset $spec "bootstrap" }}
{{- end }}
{{- $spec = mustMergeOverwrite $spec $extra }}
{{- $needed := include "mallbots.connectionsNeeded" (list $ $owner) | int }}
{{- if lt (int $spec.postgresql.parameters.max_connections) $needed }}
{{- fail (printf "operators.postgres.extraSpec: the replicas that use %s can open %d connections, which is more than its max_connections" $name $needed) }}
{{- end }}
{{- /* However it starts, CloudNativePG would otherwise give the service an empty database, `app`. */}}
{{- range $way, $settings := $spec.bootstrap }}
{{- $_ := set $spec.bootstrap $way (merge $settings (dict "database" $owner "owner" $owner)) }}
{{- end }}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  {{- include "mallbots.metadata" (list $ (trimPrefix (print $.Release.Name "-") $name)) | nindent 2 }}
  # Deleting a Cluster deletes its volumes.
  annotations: {{ include "mallbots.keep" $ }}
spec: {{- toYaml $spec | nindent 2 }}
{{- if $.Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "mallbots.metadata" (list $ (trimPrefix (print $.Release.Name "-") $name)) | nindent 2 }}
  # It guards the cluster for as long as that exists.
  annotations: {{ include "mallbots.keep" $ }}
spec:
  podSelector:
    matchLabels: {cnpg.io/cluster: {{ $name }}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {cnpg.io/cluster: {{ $name }}}
    - ports: [{port: 8000}]
      from:
        - namespaceSelector: {}
          podSelector:
            matchLabels: {app.kubernetes.io/name: cloudnative-pg}
    - ports: [{port: 5432}]
      from:
        {{- $services := $postgres.shared | ternary (include "mallbots.withDatabase" $ | fromJsonArray) (list $owner) }}
        - podSelector: {{- include "mallbots.components" (list $ (concat $services (list "connect" "provision" "audit" "slot-keeper"))) | nindent 12 }}
        - podSelector:
            matchLabels: {strimzi.io/kind: KafkaConnect, strimzi.io/cluster: {{ $.Release.Name }}-debezium}
        {{- range $.Values.networkPolicy.postgresFrom }}
        - {{ toJson . }}
        {{- end }}
    {{- with $.Values.monitoring.serviceMonitor.from }}
    - ports: [{port: 9187}]
      from: {{ toJson . }}
    {{- end }}
{{- end }}
{{- end }}

{{- if $postgres.shared }}
{{- $cluster := include "mallbots.clusterName" (list . "shared") }}
{{- range $service := include "mallbots.withDatabase" . | fromJsonArray }}
{{- $secret := include "mallbots.databaseSecret" (list $ $service) }}
{{- $component := trimPrefix (print $.Release.Name "-") $secret }}
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  {{- include "mallbots.metadata" (list $ (trimSuffix "-app" $component)) | nindent 2 }}
  # Only a running cluster lets go of it, and after a restore the old one is stopped.
  annotations: {{ include "mallbots.keep" $ }}
spec:
  cluster: {name: {{ $cluster }}}
  name: {{ $service }}
  owner: {{ $service }}
  databaseReclaimPolicy: retain
{{- end }}
{{- end }}
{{- end }}
