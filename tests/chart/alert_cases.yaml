# For `promtool test rules`. In each case mallbots-ill must alert, and mallbots-well must not.
rule_files: [../../deploy/helm/mallbots/files/alerts.yaml]
tests:
  - name: Service down
    interval: 1m
    input_series:
      - series: 'up{job="mallbots-ill"}'
        values: 1 1 0x20
      - series: 'up{job="mallbots-well"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsServiceDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: No replica of mallbots-ill answers.
              runbook_url: docs/runbook.md#service-down

  - name: Service gone
    interval: 1m
    input_series:
      - series: 'up{job="mallbots-ill"}'
        values: 1 1 stale
      - series: 'up{job="mallbots-well"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsServiceDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: No replica of mallbots-ill answers.
              runbook_url: docs/runbook.md#service-down

  - name: Service on hold, which sends no pulses and so gets just this alert
    interval: 1m
    input_series:
      - series: 'mallbots_on_hold{job="mallbots-ill"}'
        values: 0 0 1x20
      - series: 'mallbots_pulse_age_seconds{job="mallbots-ill"}'
        values: 5+60x22
      - series: 'mallbots_on_hold{job="mallbots-well"}'
        values: 1 1 0x20
    alert_rule_test:
      - alertname: MallBotsServiceOnHold
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: The database of mallbots-ill went back in time, so it answers only reads.
              runbook_url: docs/runbook.md#service-on-hold
      - alertname: MallBotsDeliveryDelayed
        eval_time: 20m
        exp_alerts: []

  - name: Dependency down
    interval: 1m
    input_series:
      - series: 'mallbots_source_up{job="mallbots-ill", source="kafka"}'
        values: 1 1 0x20
      - series: 'mallbots_source_up{job="mallbots-well", source="kafka"}'
        values: 1 0 1x20
    alert_rule_test:
      - alertname: MallBotsDependencyDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, source: kafka, severity: critical}
            exp_annotations:
              summary: mallbots-ill gets no answer from kafka.
              runbook_url: docs/runbook.md#dependency-down

  - name: Delivery delayed
    interval: 1m
    input_series:
      - series: 'mallbots_pulse_age_seconds{job="mallbots-ill"}'
        values: 5+60x22
      - series: 'mallbots_pulse_age_seconds{job="mallbots-well"}'
        values: 11x22
    alert_rule_test:
      - alertname: MallBotsDeliveryDelayed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: Messages of mallbots-ill are not coming through its outbox and Kafka.
              runbook_url: docs/runbook.md#delivery-delayed

  - name: Consumer behind
    interval: 1m
    input_series:
      - series: 'mallbots_consumer_lag_records{job="mallbots-ill"}'
        values: 0+500x22
      - series: 'mallbots_consumer_lag_records{job="mallbots-well"}'
        values: 9000 5000 2000 20x19
    alert_rule_test:
      - alertname: MallBotsConsumerBehind
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: mallbots-ill is over 1,000 records behind.
              runbook_url: docs/runbook.md#consumer-behind

  - name: Slot broken
    interval: 1m
    input_series:
      - series: 'mallbots_slot_state{job="mallbots-ill", state="lost"}'
        values: 0 0 1x20
      - series: 'mallbots_slot_state{job="mallbots-well", state="lost"}'
        values: 0x22
    alert_rule_test:
      - alertname: MallBotsSlotBroken
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: The replication slot of mallbots-ill is lost or missing.
              runbook_url: docs/runbook.md#slot-broken

  - name: Slot retains WAL
    interval: 1m
    input_series:
      - series: 'mallbots_slot_retained_bytes{job="mallbots-ill"}'
        values: 0+50000000x22
      - series: 'mallbots_slot_retained_bytes{job="mallbots-well"}'
        values: 20000000x22
    alert_rule_test:
      - alertname: MallBotsSlotRetainsWal
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: The replication slot of mallbots-ill holds over 256 MiB of WAL.
              runbook_url: docs/runbook.md#slot-retains-wal

  - name: Messages parked
    interval: 1m
    input_series:
      - series: 'mallbots_parked_messages{job="mallbots-ill"}'
        values: 1x22
      - series: 'mallbots_parked_messages{job="mallbots-well"}'
        values: 0x17 1x4
    alert_rule_test:
      - alertname: MallBotsMessagesParked
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: mallbots-ill keeps retrying messages.
              runbook_url: docs/runbook.md#messages-parked

  - name: Dead letters
    interval: 1m
    input_series:
      - series: 'mallbots_dead_letters{job="mallbots-ill"}'
        values: 0 0 1x20
      - series: 'mallbots_dead_letters{job="mallbots-well"}'
        values: 1 1 0x20
    alert_rule_test:
      - alertname: MallBotsDeadLetters
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: mallbots-ill has dead letters.
              runbook_url: docs/runbook.md#dead-letters

  - name: Sagas stuck
    interval: 1m
    input_series:
      - series: 'mallbots_sagas_stuck{job="mallbots-ill"}'
        values: 2x22
      - series: 'mallbots_sagas_stuck{job="mallbots-well"}'
        values: 0x17 1x4
    alert_rule_test:
      - alertname: MallBotsSagasStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: Sagas are waiting for replies that do not come.
              runbook_url: docs/runbook.md#sagas-stuck

  - name: Saga overdue
    interval: 1m
    input_series:
      - series: 'mallbots_oldest_running_saga_age_seconds{job="mallbots-ill"}'
        values: 600+60x22
      - series: 'mallbots_oldest_running_saga_age_seconds{job="mallbots-well"}'
        values: 900x22
    alert_rule_test:
      - alertname: MallBotsSagaOverdue
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: A saga has run for over 20 minutes.
              runbook_url: docs/runbook.md#saga-overdue

  - name: Breaker open
    interval: 1m
    input_series:
      - series: 'mallbots_breaker_open{job="mallbots-ill", dependency="card processor"}'
        values: 1x22
      - series: 'mallbots_breaker_open{job="mallbots-well", dependency="card processor"}'
        values: 0x17 1x4
    alert_rule_test:
      - alertname: MallBotsBreakerOpen
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, dependency: card processor, severity: warning}
            exp_annotations:
              summary: mallbots-ill has stopped calling the card processor.
              runbook_url: docs/runbook.md#breaker-open

  - name: Notifications delayed
    interval: 1m
    input_series:
      - series: 'mallbots_oldest_unsent_notification_age_seconds{job="mallbots-ill", channel="email"}'
        values: 0+60x22
      - series: 'mallbots_oldest_unsent_notification_age_seconds{job="mallbots-well", channel="email"}'
        values: 30x22
    alert_rule_test:
      - alertname: MallBotsNotificationsDelayed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, channel: email, severity: warning}
            exp_annotations:
              summary: A notification by email has waited for over 10 minutes.
              runbook_url: docs/runbook.md#notifications-delayed

  - name: Requests failing
    interval: 1m
    input_series:
      - series: 'mallbots_http_request_duration_seconds_count{job="mallbots-ill", status="200"}'
        values: 0+90x22
      - series: 'mallbots_http_request_duration_seconds_count{job="mallbots-well", status="200"}'
        values: 0+99x22
      - series: 'mallbots_http_request_duration_seconds_count{job="mallbots-ill", status="503"}'
        values: 0+10x22
      - series: 'mallbots_http_request_duration_seconds_count{job="mallbots-well", status="503"}'
        values: 0+1x22
    alert_rule_test:
      - alertname: MallBotsRequestsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: mallbots-ill fails over 5% of its requests.
              runbook_url: docs/runbook.md#requests-failing

  - name: Consumer replaced
    interval: 1m
    input_series:
      - series: 'mallbots_consumer_replacements_total{job="mallbots-ill"}'
        values: 0x4 1x4 2x4 3x7
      - series: 'mallbots_consumer_replacements_total{job="mallbots-well"}'
        values: 0x4 1x4 2x12
    alert_rule_test:
      - alertname: MallBotsConsumerReplaced
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: mallbots-ill keeps replacing a Kafka consumer that hears nothing.
              runbook_url: docs/runbook.md#consumer-replaced

  - name: Call overdue
    interval: 1m
    input_series:
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-ill", kind="void"}'
        values: 0+60x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="void"}'
        values: 30x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="pending_refund"}'
        values: 86400+60x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="email"}'
        values: 0+60x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="webhook"}'
        values: 0+60x22
    alert_rule_test:
      - alertname: MallBotsCallOverdue
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, kind: void, severity: critical}
            exp_annotations:
              summary: mallbots-ill has owed a call (void) for over 5 minutes.
              runbook_url: docs/runbook.md#call-overdue

  - name: Refund pending
    interval: 1m
    input_series:
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-ill", kind="pending_refund"}'
        values: 1209600+60x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="pending_refund"}'
        values: 864000+60x22
    alert_rule_test:
      - alertname: MallBotsRefundPending
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: A refund has been pending at the bank for over 14 days.
              runbook_url: docs/runbook.md#refund-pending

  - name: Payment discrepancy
    interval: 1m
    input_series:
      - series: 'mallbots_payment_discrepancies{job="mallbots-ill", kind="undercharged"}'
        values: 0 1x21
      - series: 'mallbots_payment_discrepancies{job="mallbots-well", kind="overcharged"}'
        values: 0x17 1x4
      - series: 'mallbots_payment_discrepancies{job="mallbots-well", kind="dispute"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsPaymentDiscrepancy
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, kind: undercharged, severity: warning}
            exp_annotations:
              summary: The card processor and the mall disagree about money (undercharged).
              runbook_url: docs/runbook.md#payment-discrepancy

  - name: Paid not handed over
    interval: 1m
    input_series:
      - series: 'mallbots_oldest_awaiting_hand_over_age_seconds{job="mallbots-ill"}'
        values: 0+60x21
      - series: 'mallbots_oldest_awaiting_hand_over_age_seconds{job="mallbots-well"}'
        values: 0+60x10 0x11
    alert_rule_test:
      - alertname: MallBotsPaidNotHandedOver
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: An order was paid for over 15 minutes ago, and is still at the counter.
              runbook_url: docs/runbook.md#paid-not-handed-over

  - name: Payment disputed
    interval: 1m
    input_series:
      - series: 'mallbots_payment_discrepancies{job="mallbots-ill", kind="dispute"}'
        values: 0 1x21
      - series: 'mallbots_payment_discrepancies{job="mallbots-well", kind="dispute"}'
        values: 1 0x21
      - series: 'mallbots_payment_discrepancies{job="mallbots-well", kind="undercharged"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsPaymentDisputed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: A customer disputes a charge, and the bank has set a deadline for evidence.
              runbook_url: docs/runbook.md#payment-disputed

  - name: Notifications failed
    interval: 1m
    input_series:
      - series: 'mallbots_failed_notifications{job="mallbots-ill", channel="email"}'
        values: 0 1x21
      - series: 'mallbots_failed_notifications{job="mallbots-well", channel="email"}'
        values: 1 1 0x20
    alert_rule_test:
      - alertname: MallBotsNotificationsFailed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, channel: email, severity: warning}
            exp_annotations:
              summary: A notification by email has failed for good.
              runbook_url: docs/runbook.md#notifications-failed

  - name: Webhook failing
    interval: 1m
    input_series:
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-ill", kind="webhook"}'
        values: 0+60x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="webhook"}'
        values: 30x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="void"}'
        values: 0+60x22
    alert_rule_test:
      - alertname: MallBotsWebhookFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: A webhook has taken no delivery for over 5 minutes.
              runbook_url: docs/runbook.md#webhook-failing

  - name: Webhook disabled
    interval: 1m
    input_series:
      - series: 'mallbots_disabled_webhooks{job="mallbots-ill"}'
        values: 0 1x21
      - series: 'mallbots_disabled_webhooks{job="mallbots-well"}'
        values: 1 1 0x20
    alert_rule_test:
      - alertname: MallBotsWebhookDisabled
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: A webhook has answered 410, and gets nothing until it is switched on.
              runbook_url: docs/runbook.md#webhook-disabled

  - name: Deliveries given up
    interval: 1m
    input_series:
      - series: 'mallbots_given_up_deliveries{job="mallbots-ill"}'
        values: 0 1x21
      - series: 'mallbots_given_up_deliveries{job="mallbots-well"}'
        values: 1 1 0x20
    alert_rule_test:
      - alertname: MallBotsDeliveriesGivenUp
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: A delivery to a webhook was given up after three days.
              runbook_url: docs/runbook.md#deliveries-given-up

  - name: Payout failed
    interval: 1m
    input_series:
      - series: 'mallbots_ledger_waiting{job="mallbots-ill", kind="failed_payout"}'
        values: 1x22
      - series: 'mallbots_ledger_waiting{job="mallbots-well", kind="transfer"}'
        values: 3x22
    alert_rule_test:
      - alertname: MallBotsPayoutFailed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: The card processor has refused a store's payout.
              runbook_url: docs/runbook.md#payout-failed

  - name: Payout waiting
    interval: 1m
    input_series:
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-ill", kind="waiting_transfer"}'
        values: 86400+60x22
      - series: 'mallbots_oldest_owed_call_age_seconds{job="mallbots-well", kind="waiting_transfer"}'
        values: 3600+60x22
    alert_rule_test:
      - alertname: MallBotsPayoutWaiting
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: warning}
            exp_annotations:
              summary: A store's payout has waited for over a day, for funds or for its account.
              runbook_url: docs/runbook.md#payout-waiting
      - alertname: MallBotsCallOverdue
        eval_time: 20m
        exp_alerts: []

  - name: Holds refused
    interval: 1m
    input_series:
      - series: 'mallbots_customers_refused{job="mallbots-ill"}'
        values: 0 2x21
      - series: 'mallbots_customers_refused{job="mallbots-well"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsHoldsRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: mallbots-ill, severity: critical}
            exp_annotations:
              summary: The card processor refuses to try any card, so nobody can order.
              runbook_url: docs/runbook.md#holds-refused

  # The watcher has one job, so here the namespace `ill` must alert, and no other.
  - name: Audit failed
    interval: 1m
    input_series:
      - series: 'mallbots_audit_failed{job="mallbots-watcher", namespace="ill"}'
        values: 0 1x21
      - series: 'mallbots_audit_suspended{job="mallbots-watcher", namespace="ill"}'
        values: 0x22
      - series: 'mallbots_audit_failed{job="mallbots-watcher", namespace="well"}'
        values: 1 1 0x20
      - series: 'mallbots_audit_failed{job="mallbots-watcher", namespace="suspended"}'
        values: 1x22
      - series: 'mallbots_audit_suspended{job="mallbots-watcher", namespace="suspended"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsAuditFailed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, job: mallbots-watcher, severity: critical}
            exp_annotations:
              summary: The last audit failed.
              runbook_url: docs/runbook.md#audit-failed

  - name: Audit overdue
    interval: 1m
    input_series:
      - series: 'mallbots_audit_overdue{job="mallbots-watcher", namespace="ill"}'
        values: 0 1x21
      - series: 'mallbots_audit_overdue{job="mallbots-watcher", namespace="well"}'
        values: 0x17 1x4
    alert_rule_test:
      - alertname: MallBotsAuditOverdue
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, job: mallbots-watcher, severity: warning}
            exp_annotations:
              summary: A scheduled audit has not started, or does not end.
              runbook_url: docs/runbook.md#audit-overdue

  - name: Backup failed
    interval: 1m
    input_series:
      - series: 'mallbots_backup_failed{job="mallbots-watcher", namespace="ill", postgres="pg"}'
        values: 0 1x21
      - series: 'mallbots_backup_failed{job="mallbots-watcher", namespace="well", postgres="pg"}'
        values: 1 1 0x20
    alert_rule_test:
      - alertname: MallBotsBackupFailed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, job: mallbots-watcher, postgres: pg, severity: warning}
            exp_annotations:
              summary: The last base backup of pg failed.
              runbook_url: docs/runbook.md#backup-failed

  - name: Backup old
    interval: 1m
    input_series:
      - series: 'mallbots_backup_age_seconds{job="mallbots-watcher", namespace="ill", postgres="pg"}'
        values: 108000+60x22
      - series: 'mallbots_backup_age_seconds{job="mallbots-watcher", namespace="well", postgres="pg"}'
        values: 90000+60x22
    alert_rule_test:
      - alertname: MallBotsBackupOld
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, job: mallbots-watcher, postgres: pg, severity: critical}
            exp_annotations:
              summary: pg has had no good base backup for over 30 hours.
              runbook_url: docs/runbook.md#backup-old

  - name: Archiving failing
    interval: 1m
    input_series:
      - series: 'mallbots_wal_archiving_failing{job="mallbots-watcher", namespace="ill", postgres="pg"}'
        values: 0 1x21
      - series: 'mallbots_wal_archiving_failing{job="mallbots-watcher", namespace="well", postgres="pg"}'
        values: 0x17 1x4
    alert_rule_test:
      - alertname: MallBotsArchivingFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, job: mallbots-watcher, postgres: pg, severity: critical}
            exp_annotations:
              summary: pg cannot archive its write-ahead log.
              runbook_url: docs/runbook.md#archiving-failing

  - name: Watcher blind, in every replica, where there are no backups
    interval: 1m
    input_series:
      - series: 'mallbots_watcher_working{job="mallbots-watcher", namespace="ill", task="audit"}'
        values: 1 0x21
      - series: 'mallbots_watcher_working{job="mallbots-watcher", namespace="well", task="audit", pod="a"}'
        values: 0x22
      - series: 'mallbots_watcher_working{job="mallbots-watcher", namespace="well", task="audit", pod="b"}'
        values: 1x22
      - series: 'mallbots_watcher_working{job="mallbots-watcher", namespace="well", task="connectors"}'
        values: 0x22
    alert_rule_test:
      - alertname: MallBotsWatcherBlind
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, job: mallbots-watcher, task: audit, severity: warning}
            exp_annotations:
              summary: The watcher's task audit gets no usable answer from Kubernetes.
              runbook_url: docs/runbook.md#watcher-blind
      - alertname: MallBotsBackupOld
        eval_time: 20m
        exp_alerts: []

  - name: Watcher down, which is not a service that is down
    interval: 1m
    input_series:
      - series: 'up{job="mallbots-watcher", namespace="ill"}'
        values: 1 1 0x20
      - series: 'up{job="mallbots-watcher", namespace="well", pod="a"}'
        values: 0x22
      - series: 'up{job="mallbots-watcher", namespace="well", pod="b"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsWatcherAbsent
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, severity: warning}
            exp_annotations:
              summary: No watcher answers, so audits, backups and connectors go unwatched.
              runbook_url: docs/runbook.md#watcher-absent
      - alertname: MallBotsServiceDown
        eval_time: 20m
        exp_alerts: []

  - name: Watcher never scraped, in a cluster and outside one
    interval: 1m
    input_series:
      - series: 'up{job="mallbots-depot", namespace="ill"}'
        values: 1x22
      - series: 'up{job="mallbots-depot"}'
        values: 1x22
    alert_rule_test:
      - alertname: MallBotsWatcherAbsent
        eval_time: 20m
        exp_alerts:
          - exp_labels: {namespace: ill, severity: warning}
            exp_annotations:
              summary: No watcher answers, so audits, backups and connectors go unwatched.
              runbook_url: docs/runbook.md#watcher-absent
