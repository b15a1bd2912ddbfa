# Prometheus rules. They expect each service as the job mallbots-<service>,
# and the watcher as mallbots-watcher.
# They watch progress, because a stalled connector still says RUNNING.
groups:
  - name: mallbots
    rules:
      - alert: MallBotsServiceDown
        expr: >-
          max by (namespace, job) (max_over_time(up{job=~"mallbots-.+", job!="mallbots-watcher"}[1h]))
          unless max by (namespace, job) (up{job=~"mallbots-.+"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No replica of {{ $labels.job }} answers."
          runbook_url: docs/runbook.md#service-down

      - alert: MallBotsDependencyDown
        expr: max by (namespace, job, source) (mallbots_source_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} gets no answer from {{ $labels.source }}."
          runbook_url: docs/runbook.md#dependency-down

      - alert: MallBotsServiceOnHold
        expr: max by (namespace, job) (mallbots_on_hold) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The database of {{ $labels.job }} went back in time, so it answers only reads."
          runbook_url: docs/runbook.md#service-on-hold

      - alert: MallBotsDeliveryDelayed
        expr: >-
          max by (namespace, job) (mallbots_pulse_age_seconds) > 30
          unless max by (namespace, job) (mallbots_on_hold) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Messages of {{ $labels.job }} are not coming through its outbox and Kafka."
          runbook_url: docs/runbook.md#delivery-delayed

      - alert: MallBotsConsumerBehind
        expr: max by (namespace, job) (mallbots_consumer_lag_records) > 1000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} is over 1,000 records behind."
          runbook_url: docs/runbook.md#consumer-behind

      - alert: MallBotsConsumerReplaced
        expr: >-
          sum by (namespace, job) (increase(mallbots_consumer_replacements_total[30m])) > 2.5
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} keeps replacing a Kafka consumer that hears nothing."
          runbook_url: docs/runbook.md#consumer-replaced

      - alert: MallBotsSlotBroken
        expr: max by (namespace, job) (mallbots_slot_state{state=~"lost|missing"}) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The replication slot of {{ $labels.job }} is lost or missing."
          runbook_url: docs/runbook.md#slot-broken

      - alert: MallBotsSlotRetainsWal
        expr: max by (namespace, job) (mallbots_slot_retained_bytes) > 256 * 1024 * 1024
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The replication slot of {{ $labels.job }} holds over 256 MiB of WAL."
          runbook_url: docs/runbook.md#slot-retains-wal

      - alert: MallBotsMessagesParked
        expr: max by (namespace, job) (mallbots_parked_messages) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} keeps retrying messages."
          runbook_url: docs/runbook.md#messages-parked

      - alert: MallBotsDeadLetters
        expr: max by (namespace, job) (mallbots_dead_letters) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} has dead letters."
          runbook_url: docs/runbook.md#dead-letters

      - alert: MallBotsSagasStuck
        expr: max by (namespace, job) (mallbots_sagas_stuck) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Sagas are waiting for replies that do not come."
          runbook_url: docs/runbook.md#sagas-stuck

      - alert: MallBotsSagaOverdue
        expr: max by (namespace, job) (mallbots_oldest_running_saga_age_seconds) > 20 * 60
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "A saga has run for over 20 minutes."
          runbook_url: docs/runbook.md#saga-overdue

      - alert: MallBotsBreakerOpen
        expr: max by (namespace, job, dependency) (mallbots_breaker_open) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} has stopped calling the {{ $labels.dependency }}."
          runbook_url: docs/runbook.md#breaker-open

      # Email, text messages and webhooks have their own rules, and a pending refund takes days.
      - alert: MallBotsCallOverdue
        expr: >-
          max by (namespace, job, kind)
          (mallbots_oldest_owed_call_age_seconds{kind!~"pending_refund|waiting_transfer|email|sms|webhook"}) > 300
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} has owed a call ({{ $labels.kind }}) for over 5 minutes."
          runbook_url: docs/runbook.md#call-overdue

      - alert: MallBotsRefundPending
        expr: >-
          max by (namespace, job)
          (mallbots_oldest_owed_call_age_seconds{kind="pending_refund"}) > 14 * 24 * 3600
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A refund has been pending at the bank for over 14 days."
          runbook_url: docs/runbook.md#refund-pending

      - alert: MallBotsPaymentDiscrepancy
        expr: >-
          max by (namespace, job, kind) (mallbots_payment_discrepancies{kind!="dispute"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The card processor and the mall disagree about money ({{ $labels.kind }})."
          runbook_url: docs/runbook.md#payment-discrepancy

      - alert: MallBotsPaidNotHandedOver
        expr: max by (namespace, job) (mallbots_oldest_awaiting_hand_over_age_seconds) > 900
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "An order was paid for over 15 minutes ago, and is still at the counter."
          runbook_url: docs/runbook.md#paid-not-handed-over

      - alert: MallBotsPaymentDisputed
        expr: max by (namespace, job) (mallbots_payment_discrepancies{kind="dispute"}) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A customer disputes a charge, and the bank has set a deadline for evidence."
          runbook_url: docs/runbook.md#payment-disputed

      - alert: MallBotsNotificationsDelayed
        expr: >-
          max by (namespace, job, channel) (mallbots_oldest_unsent_notification_age_seconds) > 600
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A notification by {{ $labels.channel }} has waited for over 10 minutes."
          runbook_url: docs/runbook.md#notifications-delayed

      - alert: MallBotsNotificationsFailed
        expr: max by (namespace, job, channel) (mallbots_failed_notifications) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A notification by {{ $labels.channel }} has failed for good."
          runbook_url: docs/runbook.md#notifications-failed

      - alert: MallBotsWebhookFailing
        expr: max by (namespace, job) (mallbots_oldest_owed_call_age_seconds{kind="webhook"}) > 300
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A webhook has taken no delivery for over 5 minutes.
          runbook_url: docs/runbook.md#webhook-failing

      - alert: MallBotsWebhookDisabled
        expr: max by (namespace, job) (mallbots_disabled_webhooks) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A webhook has answered 410, and gets nothing until it is switched on.
          runbook_url: docs/runbook.md#webhook-disabled

      - alert: MallBotsDeliveriesGivenUp
        expr: max by (namespace, job) (mallbots_given_up_deliveries) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A delivery to a webhook was given up after three days.
          runbook_url: docs/runbook.md#deliveries-given-up

      - alert: MallBotsPayoutFailed
        expr: max by (namespace, job) (mallbots_ledger_waiting{kind="failed_payout"}) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The card processor has refused a store's payout."
          runbook_url: docs/runbook.md#payout-failed

      - alert: MallBotsPayoutWaiting
        expr: >-
          max by (namespace, job)
          (mallbots_oldest_owed_call_age_seconds{kind="waiting_transfer"}) > 24 * 3600
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A store's payout has waited for over a day, for funds or for its account."
          runbook_url: docs/runbook.md#payout-waiting

      - alert: MallBotsHoldsRefused
        expr: max by (namespace, job) (mallbots_customers_refused) > 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The card processor refuses to try any card, so nobody can order."
          runbook_url: docs/runbook.md#holds-refused

      - alert: MallBotsRequestsFailing
        expr: >-
          sum by (namespace, job) (rate(mallbots_http_request_duration_seconds_count{status=~"5.."}[5m]))
          / sum by (namespace, job) (rate(mallbots_http_request_duration_seconds_count[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} fails over 5% of its requests."
          runbook_url: docs/runbook.md#requests-failing

      # An audit without a schedule is run by a person, who sees its result.
      - alert: MallBotsAuditFailed
        expr: >-
          max by (namespace, job) (mallbots_audit_failed) == 1
          unless max by (namespace, job) (mallbots_audit_suspended) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The last audit failed."
          runbook_url: docs/runbook.md#audit-failed

      - alert: MallBotsAuditOverdue
        expr: max by (namespace, job) (mallbots_audit_overdue) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A scheduled audit has not started, or does not end."
          runbook_url: docs/runbook.md#audit-overdue

      - alert: MallBotsBackupFailed
        expr: max by (namespace, job, postgres) (mallbots_backup_failed) == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The last base backup of {{ $labels.postgres }} failed."
          runbook_url: docs/runbook.md#backup-failed

      - alert: MallBotsBackupOld
        expr: max by (namespace, job, postgres) (mallbots_backup_age_seconds) > 30 * 3600
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.postgres }} has had no good base backup for over 30 hours."
          runbook_url: docs/runbook.md#backup-old

      - alert: MallBotsArchivingFailing
        expr: max by (namespace, job, postgres) (mallbots_wal_archiving_failing) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.postgres }} cannot archive its write-ahead log."
          runbook_url: docs/runbook.md#archiving-failing

      # When Kafka Connect is down, MallBotsDeliveryDelayed says so.
      - alert: MallBotsWatcherBlind
        expr: max by (namespace, job, task) (mallbots_watcher_working{task!="connectors"}) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The watcher's task {{ $labels.task }} gets no usable answer from Kubernetes."
          runbook_url: docs/runbook.md#watcher-blind

      # Outside Kubernetes there is no namespace, and no watcher.
      - alert: MallBotsWatcherAbsent
        expr: >-
          count by (namespace) (up{job=~"mallbots-.+", namespace!=""})
          unless max by (namespace) (up{job="mallbots-watcher"} == 1)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "No watcher answers, so audits, backups and connectors go unwatched."
          runbook_url: docs/runbook.md#watcher-absent
