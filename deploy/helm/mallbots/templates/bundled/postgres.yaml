{{- if eq (include "mallbots.postgresKind" .) "bundled" }}
{{- range $service := include "mallbots.withDatabase" . | fromJsonArray }}
{{- $this := list $ (printf "postgres-%s" $service) }}
{{- $secret := include "mallbots.databaseSecret" (list $ $service) }}
{{- /* Postgres allows 100 unless told. Any change to this pod restarts a database that has no standby. */}}
{{- $connections := include "mallbots.maxConnections" (list $ $service) | int }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
spec:
  serviceName: {{ include "mallbots.name" $this }}
  selector:
    matchLabels: {{- include "mallbots.selector" $this | nindent 6 }}
  template:
    {{- include "mallbots.pod" (append $this (dict "user" 999)) | nindent 4 }}
      containers:
        - name: postgres
          {{- include "mallbots.container" (list $ $.Values.bundled.postgres.image) | nindent 10 }}
          command:
            - bash
            - -euc
            - |
              # Made beside its place and then moved there, so a half-made one is never used.
              if [ ! -d /data/postgres ]; then
                rm -rf /data/new
                initdb -D /data/new -U {{ $service }} --pwfile=/etc/postgres/password \
                  --auth=scram-sha-256 --encoding=UTF8 --locale=C.UTF-8
                echo 'host all all all scram-sha-256' >> /data/new/pg_hba.conf
                echo 'CREATE DATABASE {{ $service }}' | postgres --single -D /data/new postgres
                mv /data/new /data/postgres
              fi
              chmod 700 /data/postgres
              exec postgres -D /data/postgres -c listen_addresses='*' -c unix_socket_directories= \
                -c wal_level=logical -c max_slot_wal_keep_size=512MB -c max_wal_size=256MB \
                -c shared_buffers=32MB{{ if gt $connections 100 }} -c max_connections={{ $connections }}{{ end }}
          ports: [{name: main, containerPort: 5432}]
          readinessProbe:
            exec: {command: [pg_isready, --quiet, --host=127.0.0.1, --username={{ $service }}]}
            periodSeconds: 5
            timeoutSeconds: 10
          lifecycle:
            # SIGTERM alone would wait for every client to leave.
            preStop:
              exec: {command: [pg_ctl, stop, -D, /data/postgres, --mode=fast]}
          resources: {{ toJson $.Values.bundled.postgres.resources }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: secret, mountPath: /etc/postgres, readOnly: true}
      volumes:
        - {name: secret, secret: {secretName: {{ $secret }}}}
  {{- include "mallbots.volumeClaim" (list $ $.Values.bundled.postgres.storage) | nindent 2 }}
---
{{ include "mallbots.service" (append $this 5432) }}
---
{{ include "mallbots.networkPolicy" (concat $this (list (list $service "connect" "provision" "audit") list)) }}
{{- end }}
{{- end }}
