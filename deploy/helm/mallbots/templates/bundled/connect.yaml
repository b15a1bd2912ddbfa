{{- if eq (include "mallbots.kafkaKind" .) "bundled" }}
{{- $this := list . "connect" }}
{{- $user := include "mallbots.kafkaUser" $this }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "mallbots.metadata" $this | nindent 2 }}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "mallbots.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "mallbots.labels" $this | nindent 8 }}
    spec:
      {{- include "mallbots.pod" (list . 10001) | nindent 6 }}
      {{- if .Values.kafka.authentication }}
      {{- /* Not in the provisioning Job: Helm runs that once Connect is ready, which needs these. */}}
      {{- $rights := dict }}
      {{- range $name, $its := include "mallbots.kafkaRights" . | fromJson }}
      {{- $_ := set $rights (include "mallbots.kafkaUser" (list $ $name)) $its }}
      {{- end }}
      initContainers:
        - name: rights
          {{- include "mallbots.container" (list . .Values.image.repository) | nindent 10 }}
          args: [grant-rights]
          env:
            {{- include "mallbots.kafkaEnv" (list . "admin") | trim | nindent 12 }}
            - {name: MALLBOTS_KAFKA_RIGHTS, value: {{ toJson $rights | quote }}}
          resources: {{ toJson .Values.serviceDefaults.resources }}
      {{- end }}
      containers:
        - name: connect
          {{- include "mallbots.container" (list . .Values.bundled.connect.image) | nindent 10 }}
          command:
            - bash
            - -euc
            - |
              cat > /tmp/connect.properties << END
              bootstrap.servers={{ include "mallbots.kafkaBootstrap" . }}
              listeners=http://:8083
              rest.advertised.host.name=$POD_IP
              group.id=connect
              key.converter=org.apache.kafka.connect.storage.StringConverter
              value.converter=org.apache.kafka.connect.storage.StringConverter
              plugin.path=/opt/kafka/plugins
              plugin.discovery=service_load
              config.storage.topic=connect.configs
              config.storage.replication.factor=1
              offset.storage.topic=connect.offsets
              offset.storage.replication.factor=1
              offset.storage.partitions=1
              status.storage.topic=connect.status
              status.storage.replication.factor=1
              status.storage.partitions=1
              offset.flush.interval.ms=5000
              scheduled.rebalance.max.delay.ms=0
              producer.linger.ms=0
              {{- if .Values.kafka.authentication }}
              {{- range list "" "admin." "consumer." "producer." }}
              {{ . }}security.protocol=SASL_PLAINTEXT
              {{ . }}sasl.mechanism=PLAIN
              {{ . }}sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="{{ $user }}" password="$KAFKA_PASSWORD";
              {{- end }}
              {{- end }}
              END
              # Debezium waits for Postgres a millisecond at a time. Let each wait overrun; data ends it.
              echo 30000000 > /proc/self/timerslack_ns || true
              exec java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
                org.apache.kafka.connect.cli.ConnectDistributed /tmp/connect.properties
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            {{- if .Values.kafka.authentication }}
            {{- include "mallbots.fromSecret" (list "KAFKA_PASSWORD" (include "mallbots.kafkaPassword" $this) "password") | nindent 12 }}
            {{- end }}
          ports: [{name: main, containerPort: 8083}]
          readinessProbe:
            httpGet: {path: /health, port: main}
            periodSeconds: 5
            timeoutSeconds: 15
          resources: {{ toJson .Values.bundled.connect.resources }}
          volumeMounts: {{- include "mallbots.mounts" . | nindent 12 }}
      volumes: {{- include "mallbots.volumes" . | nindent 8 }}
---
{{ include "mallbots.service" (append $this 8083) }}
---
{{ include "mallbots.networkPolicy" (list . "connect" (list "provision" "connect-restarter") list) }}
{{- end }}
