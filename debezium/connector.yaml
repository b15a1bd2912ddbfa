# The Debezium connector of one service: it tails that service's outbox into Kafka.
# Whoever registers it adds the database.* settings, topic.prefix and slot.name.
connector.class: io.debezium.connector.postgresql.PostgresConnector
tasks.max: "1"
plugin.name: pgoutput
# A migration makes the publication, because it must be older than the slot.
publication.name: outbox
publication.autocreate.mode: disabled
table.include.list: public.outbox
# Any other tool's pg_logical_emit_message would be sent to a topic that does not exist.
message.prefix.exclude.list: .*

# If the slot is lost, send the whole outbox again; inboxes drop what they have seen.
# In order, because compaction keeps a key's last record, not its highest version.
snapshot.mode: when_needed
snapshot.select.statement.overrides: public.outbox
snapshot.select.statement.overrides.public.outbox: SELECT * FROM public.outbox ORDER BY position

# How long the reader sleeps when there is nothing, paid at every hop of a saga. The default is 500.
poll.interval.ms: "20"
# A batch that is not full would wait out that interval again. The producer still batches.
max.batch.size: "1"
retriable.restart.connector.wait.ms: "2000"
extended.headers.enabled: "false"
tombstones.on.delete: "false"
# Its quantiles take a thread that never rests. The services measure the delay themselves.
statistics.metrics.enabled: "false"

# A connection can go silent with no error, and Debezium would wait on it for ever, as RUNNING.
# Postgres drops a stream that says nothing for 15 s, which also frees a dead worker's slot.
# With the tcp_ settings, it ends that worker's other connections too.
driver.options: >-
  -c wal_sender_timeout=15s
  -c tcp_keepalives_idle=5 -c tcp_keepalives_interval=2 -c tcp_keepalives_count=5
status.update.interval.ms: "3000"
driver.socketTimeout: "20"
# The task learns of that on another connection, by an error code for which Debezium restarts it.
# The query also runs before the stream begins, so it fails only once it has seen the stream.
heartbeat.interval.ms: "3000"
heartbeat.action.query: >-
  DO $$ BEGIN
  IF EXISTS (SELECT FROM pg_replication_slots
  WHERE active AND database = current_database() AND slot_name LIKE 'mallbots%')
  THEN SET mallbots.has_streamed = yes;
  ELSIF current_setting('mallbots.has_streamed', true) = 'yes'
  THEN RAISE 'the stream of the outbox has ended' USING ERRCODE = '57P03';
  END IF; END $$

key.converter: org.apache.kafka.connect.storage.StringConverter
value.converter: org.apache.kafka.connect.storage.StringConverter
header.converter: org.apache.kafka.connect.storage.StringConverter

transforms: heartbeats,outbox
# Those checks also make records, which nobody reads.
transforms.heartbeats.type: org.apache.kafka.connect.transforms.Filter
transforms.heartbeats.predicate: heartbeat
predicates: heartbeat
predicates.heartbeat.type: org.apache.kafka.connect.transforms.predicates.TopicNameMatches
predicates.heartbeat.pattern: __debezium-heartbeat.*
transforms.outbox.type: io.debezium.transforms.outbox.EventRouter
transforms.outbox.table.field.event.key: key
transforms.outbox.route.by.field: topic
transforms.outbox.route.topic.replacement: ${routedByValue}
# CloudEvents, Kafka binary mode. The router sends every header listed here, and for NULL it sends
# the column's default. So give an optional column the default '': SDKs raise on a null header.
transforms.outbox.table.fields.additional.placement: "\
  specversion:header:ce_specversion,\
  id:header:ce_id,\
  type:header:ce_type,\
  source:header:ce_source,\
  key:header:ce_subject,\
  time:header:ce_time,\
  content_type:header:content-type,\
  traceparent:header:traceparent,\
  correlation_id:header:ce_correlationid,\
  causation_id:header:ce_causationid,\
  data_ref:header:ce_dataref,\
  reply_to:header:ce_replyto,\
  reply_context:header:ce_replycontext"
