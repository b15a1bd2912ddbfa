# Generated from the code by `make documents`. Do not edit.
asyncapi: 3.0.0
info:
  title: MallBots
  version: 0.3.0
  description: CloudEvents in Kafka's binary mode, with JSON data. A message may arrive late, twice or
    out of turn. Payloads are shown as their senders write them; a reader ignores the fields that it does
    not use.
defaultContentType: application/json
channels:
  mallbots.customers.events:
    address: mallbots.customers.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.customer.registered.v1:
        $ref: '#/components/messages/mallbots.customer.registered.v1'
      mallbots.customer.changed.v1:
        $ref: '#/components/messages/mallbots.customer.changed.v1'
      mallbots.customer.erased.v1:
        $ref: '#/components/messages/mallbots.customer.erased.v1'
  mallbots.customers.commands:
    address: mallbots.customers.commands
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.customers.authorize-customer.v1:
        $ref: '#/components/messages/mallbots.customers.authorize-customer.v1'
  mallbots.customers.pulse:
    address: mallbots.customers.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.stores.events:
    address: mallbots.stores.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.product.added.v1:
        $ref: '#/components/messages/mallbots.product.added.v1'
      mallbots.product.described.v1:
        $ref: '#/components/messages/mallbots.product.described.v1'
      mallbots.product.presented.v1:
        $ref: '#/components/messages/mallbots.product.presented.v1'
      mallbots.product.terms-set.v1:
        $ref: '#/components/messages/mallbots.product.terms-set.v1'
      mallbots.product.repriced.v1:
        $ref: '#/components/messages/mallbots.product.repriced.v1'
      mallbots.product.removed.v1:
        $ref: '#/components/messages/mallbots.product.removed.v1'
      mallbots.store.created.v1:
        $ref: '#/components/messages/mallbots.store.created.v1'
      mallbots.store.described.v1:
        $ref: '#/components/messages/mallbots.store.described.v1'
      mallbots.store.owner-changed.v1:
        $ref: '#/components/messages/mallbots.store.owner-changed.v1'
      mallbots.store.participation-changed.v1:
        $ref: '#/components/messages/mallbots.store.participation-changed.v1'
      mallbots.store.email-changed.v1:
        $ref: '#/components/messages/mallbots.store.email-changed.v1'
      mallbots.store.member-changed.v1:
        $ref: '#/components/messages/mallbots.store.member-changed.v1'
      mallbots.store.seller-described.v1:
        $ref: '#/components/messages/mallbots.store.seller-described.v1'
      mallbots.store.payout-account-changed.v1:
        $ref: '#/components/messages/mallbots.store.payout-account-changed.v1'
      mallbots.store.bank-account-changed.v1:
        $ref: '#/components/messages/mallbots.store.bank-account-changed.v1'
      mallbots.store.commission-set.v1:
        $ref: '#/components/messages/mallbots.store.commission-set.v1'
      mallbots.store.scale-set.v1:
        $ref: '#/components/messages/mallbots.store.scale-set.v1'
  mallbots.stores.pulse:
    address: mallbots.stores.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.ordering.events:
    address: mallbots.ordering.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.order.created.v1:
        $ref: '#/components/messages/mallbots.order.created.v1'
      mallbots.order.approved.v1:
        $ref: '#/components/messages/mallbots.order.approved.v1'
      mallbots.order.rejected.v1:
        $ref: '#/components/messages/mallbots.order.rejected.v1'
      mallbots.order.ready.v1:
        $ref: '#/components/messages/mallbots.order.ready.v1'
      mallbots.order.completed.v1:
        $ref: '#/components/messages/mallbots.order.completed.v1'
      mallbots.order.cancelled.v1:
        $ref: '#/components/messages/mallbots.order.cancelled.v1'
      mallbots.order.notes-erased.v1:
        $ref: '#/components/messages/mallbots.order.notes-erased.v1'
  mallbots.ordering.commands:
    address: mallbots.ordering.commands
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.ordering.approve-order.v1:
        $ref: '#/components/messages/mallbots.ordering.approve-order.v1'
      mallbots.ordering.reject-order.v1:
        $ref: '#/components/messages/mallbots.ordering.reject-order.v1'
  mallbots.ordering.pulse:
    address: mallbots.ordering.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.depot.events:
    address: mallbots.depot.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.pickup-schedule.set.v1:
        $ref: '#/components/messages/mallbots.pickup-schedule.set.v1'
      mallbots.shopping-list.completed.v1:
        $ref: '#/components/messages/mallbots.shopping-list.completed.v1'
      mallbots.shopping-list.amended.v1:
        $ref: '#/components/messages/mallbots.shopping-list.amended.v1'
      mallbots.shopping-list.cancelled.v1:
        $ref: '#/components/messages/mallbots.shopping-list.cancelled.v1'
      mallbots.stock.counted.v1:
        $ref: '#/components/messages/mallbots.stock.counted.v1'
      mallbots.stock.moved.v1:
        $ref: '#/components/messages/mallbots.stock.moved.v1'
  mallbots.depot.commands:
    address: mallbots.depot.commands
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.depot.cancel-shopping-list.v1:
        $ref: '#/components/messages/mallbots.depot.cancel-shopping-list.v1'
      mallbots.depot.create-shopping-list.v1:
        $ref: '#/components/messages/mallbots.depot.create-shopping-list.v1'
      mallbots.depot.initiate-shopping.v1:
        $ref: '#/components/messages/mallbots.depot.initiate-shopping.v1'
      mallbots.depot.release-slot.v1:
        $ref: '#/components/messages/mallbots.depot.release-slot.v1'
      mallbots.depot.reserve-slot.v1:
        $ref: '#/components/messages/mallbots.depot.reserve-slot.v1'
      mallbots.depot.restock-goods.v1:
        $ref: '#/components/messages/mallbots.depot.restock-goods.v1'
  mallbots.depot.pulse:
    address: mallbots.depot.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.payments.events:
    address: mallbots.payments.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.balance.read.v1:
        $ref: '#/components/messages/mallbots.balance.read.v1'
      mallbots.balance-transaction.read.v1:
        $ref: '#/components/messages/mallbots.balance-transaction.read.v1'
      mallbots.connected-account.changed.v1:
        $ref: '#/components/messages/mallbots.connected-account.changed.v1'
      mallbots.disputes.changed.v1:
        $ref: '#/components/messages/mallbots.disputes.changed.v1'
      mallbots.invoice.open.v1:
        $ref: '#/components/messages/mallbots.invoice.open.v1'
      mallbots.invoice.paying.v1:
        $ref: '#/components/messages/mallbots.invoice.paying.v1'
      mallbots.invoice.charged.v1:
        $ref: '#/components/messages/mallbots.invoice.charged.v1'
      mallbots.invoice.paid.v1:
        $ref: '#/components/messages/mallbots.invoice.paid.v1'
      mallbots.invoice.cancelled.v1:
        $ref: '#/components/messages/mallbots.invoice.cancelled.v1'
      mallbots.refund.pending.v1:
        $ref: '#/components/messages/mallbots.refund.pending.v1'
      mallbots.refund.succeeded.v1:
        $ref: '#/components/messages/mallbots.refund.succeeded.v1'
      mallbots.refund.failed.v1:
        $ref: '#/components/messages/mallbots.refund.failed.v1'
      mallbots.transfer.pending.v1:
        $ref: '#/components/messages/mallbots.transfer.pending.v1'
      mallbots.transfer.succeeded.v1:
        $ref: '#/components/messages/mallbots.transfer.succeeded.v1'
      mallbots.transfer.failed.v1:
        $ref: '#/components/messages/mallbots.transfer.failed.v1'
  mallbots.payments.commands:
    address: mallbots.payments.commands
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.payments.confirm-payment.v1:
        $ref: '#/components/messages/mallbots.payments.confirm-payment.v1'
      mallbots.payments.hand-back-payment.v1:
        $ref: '#/components/messages/mallbots.payments.hand-back-payment.v1'
      mallbots.payments.release-payment.v1:
        $ref: '#/components/messages/mallbots.payments.release-payment.v1'
      mallbots.payments.transfer-payout.v1:
        $ref: '#/components/messages/mallbots.payments.transfer-payout.v1'
  mallbots.payments.pulse:
    address: mallbots.payments.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.cosec.replies:
    address: mallbots.cosec.replies
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.reply.succeeded.v1:
        $ref: '#/components/messages/mallbots.reply.succeeded.v1'
      mallbots.reply.refused.v1:
        $ref: '#/components/messages/mallbots.reply.refused.v1'
  mallbots.cosec.pulse:
    address: mallbots.cosec.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.search.pulse:
    address: mallbots.search.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.baskets.events:
    address: mallbots.baskets.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.basket.checked-out.v1:
        $ref: '#/components/messages/mallbots.basket.checked-out.v1'
      mallbots.basket.notes-erased.v1:
        $ref: '#/components/messages/mallbots.basket.notes-erased.v1'
  mallbots.baskets.pulse:
    address: mallbots.baskets.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.notifications.events:
    address: mallbots.notifications.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.webhook.changed.v1:
        $ref: '#/components/messages/mallbots.webhook.changed.v1'
      mallbots.webhook.removed.v1:
        $ref: '#/components/messages/mallbots.webhook.removed.v1'
  mallbots.notifications.pulse:
    address: mallbots.notifications.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
  mallbots.ledger.events:
    address: mallbots.ledger.events
    description: A Kafka topic with cleanup.policy=compact, min.compaction.lag.ms=604800000, max.compaction.lag.ms=691200000.
    messages:
      mallbots.calendar.set.v1:
        $ref: '#/components/messages/mallbots.calendar.set.v1'
      mallbots.commission-invoice.issued.v1:
        $ref: '#/components/messages/mallbots.commission-invoice.issued.v1'
      mallbots.payout.pending.v1:
        $ref: '#/components/messages/mallbots.payout.pending.v1'
      mallbots.payout.paid.v1:
        $ref: '#/components/messages/mallbots.payout.paid.v1'
      mallbots.payout.failed.v1:
        $ref: '#/components/messages/mallbots.payout.failed.v1'
      mallbots.receipt.issued.v1:
        $ref: '#/components/messages/mallbots.receipt.issued.v1'
  mallbots.ledger.commands:
    address: mallbots.ledger.commands
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.ledger.confirm-payout.v1:
        $ref: '#/components/messages/mallbots.ledger.confirm-payout.v1'
      mallbots.ledger.fail-payout.v1:
        $ref: '#/components/messages/mallbots.ledger.fail-payout.v1'
  mallbots.ledger.pulse:
    address: mallbots.ledger.pulse
    description: A Kafka topic with retention.ms=604800000.
    messages:
      mallbots.pulse.sent.v1:
        $ref: '#/components/messages/mallbots.pulse.sent.v1'
operations:
  customers.send.cosec.replies:
    action: send
    tags:
    - name: customers
    channel:
      $ref: '#/channels/mallbots.cosec.replies'
    messages:
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  customers.send.customers.events:
    action: send
    tags:
    - name: customers
    channel:
      $ref: '#/channels/mallbots.customers.events'
    messages:
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.registered.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.changed.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.erased.v1'
  customers.send.customers.pulse:
    action: send
    tags:
    - name: customers
    channel:
      $ref: '#/channels/mallbots.customers.pulse'
    messages:
    - $ref: '#/channels/mallbots.customers.pulse/messages/mallbots.pulse.sent.v1'
  customers.receive.customers.commands:
    action: receive
    tags:
    - name: customers
    channel:
      $ref: '#/channels/mallbots.customers.commands'
    messages:
    - $ref: '#/channels/mallbots.customers.commands/messages/mallbots.customers.authorize-customer.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: customers
  customers.receive.customers.pulse:
    action: receive
    tags:
    - name: customers
    channel:
      $ref: '#/channels/mallbots.customers.pulse'
    messages:
    - $ref: '#/channels/mallbots.customers.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: customers
  stores.send.stores.events:
    action: send
    tags:
    - name: stores
    channel:
      $ref: '#/channels/mallbots.stores.events'
    messages:
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.added.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.presented.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.terms-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.repriced.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.removed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.created.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.owner-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.participation-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.email-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.member-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.seller-described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.payout-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.bank-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.commission-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.scale-set.v1'
  stores.send.stores.pulse:
    action: send
    tags:
    - name: stores
    channel:
      $ref: '#/channels/mallbots.stores.pulse'
    messages:
    - $ref: '#/channels/mallbots.stores.pulse/messages/mallbots.pulse.sent.v1'
  stores.receive.payments.events:
    action: receive
    tags:
    - name: stores
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.connected-account.changed.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: stores
  stores.receive.stores.pulse:
    action: receive
    tags:
    - name: stores
    channel:
      $ref: '#/channels/mallbots.stores.pulse'
    messages:
    - $ref: '#/channels/mallbots.stores.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: stores
  ordering.send.cosec.replies:
    action: send
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.cosec.replies'
    messages:
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  ordering.send.ordering.events:
    action: send
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.ordering.events'
    messages:
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.created.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.approved.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.rejected.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.ready.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.completed.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.cancelled.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.notes-erased.v1'
  ordering.send.ordering.pulse:
    action: send
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.ordering.pulse'
    messages:
    - $ref: '#/channels/mallbots.ordering.pulse/messages/mallbots.pulse.sent.v1'
  ordering.receive.baskets.events:
    action: receive
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.baskets.events'
    messages:
    - $ref: '#/channels/mallbots.baskets.events/messages/mallbots.basket.checked-out.v1'
    - $ref: '#/channels/mallbots.baskets.events/messages/mallbots.basket.notes-erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ordering
  ordering.receive.customers.events:
    action: receive
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.customers.events'
    messages:
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.registered.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.changed.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ordering
  ordering.receive.depot.events:
    action: receive
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.depot.events'
    messages:
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.shopping-list.completed.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ordering
  ordering.receive.ordering.commands:
    action: receive
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.ordering.commands'
    messages:
    - $ref: '#/channels/mallbots.ordering.commands/messages/mallbots.ordering.approve-order.v1'
    - $ref: '#/channels/mallbots.ordering.commands/messages/mallbots.ordering.reject-order.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ordering
  ordering.receive.ordering.pulse:
    action: receive
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.ordering.pulse'
    messages:
    - $ref: '#/channels/mallbots.ordering.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ordering
  ordering.receive.payments.events:
    action: receive
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paid.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.cancelled.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ordering
  ordering.receive.stores.events:
    action: receive
    tags:
    - name: ordering
    channel:
      $ref: '#/channels/mallbots.stores.events'
    messages:
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.added.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.presented.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.terms-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.repriced.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.removed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.created.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.owner-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.participation-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.email-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.member-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.seller-described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.payout-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.bank-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.commission-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.scale-set.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ordering
  depot.send.cosec.replies:
    action: send
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.cosec.replies'
    messages:
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  depot.send.depot.events:
    action: send
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.depot.events'
    messages:
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.pickup-schedule.set.v1'
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.shopping-list.completed.v1'
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.shopping-list.amended.v1'
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.shopping-list.cancelled.v1'
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.stock.counted.v1'
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.stock.moved.v1'
  depot.send.depot.pulse:
    action: send
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.depot.pulse'
    messages:
    - $ref: '#/channels/mallbots.depot.pulse/messages/mallbots.pulse.sent.v1'
  depot.receive.depot.commands:
    action: receive
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.depot.commands'
    messages:
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.cancel-shopping-list.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.create-shopping-list.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.initiate-shopping.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.release-slot.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.reserve-slot.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.restock-goods.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: depot
  depot.receive.depot.pulse:
    action: receive
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.depot.pulse'
    messages:
    - $ref: '#/channels/mallbots.depot.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: depot
  depot.receive.ordering.events:
    action: receive
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.ordering.events'
    messages:
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.completed.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.notes-erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: depot
  depot.receive.payments.events:
    action: receive
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.open.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paying.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.charged.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paid.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.cancelled.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: depot
  depot.receive.stores.events:
    action: receive
    tags:
    - name: depot
    channel:
      $ref: '#/channels/mallbots.stores.events'
    messages:
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.added.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.presented.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.terms-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.repriced.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.removed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.created.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.owner-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.participation-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.email-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.member-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.seller-described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.payout-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.bank-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.commission-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.scale-set.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: depot
  payments.send.cosec.replies:
    action: send
    tags:
    - name: payments
    channel:
      $ref: '#/channels/mallbots.cosec.replies'
    messages:
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  payments.send.payments.events:
    action: send
    tags:
    - name: payments
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.balance.read.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.balance-transaction.read.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.connected-account.changed.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.disputes.changed.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.open.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paying.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.charged.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paid.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.cancelled.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.pending.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.succeeded.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.failed.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.transfer.pending.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.transfer.succeeded.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.transfer.failed.v1'
  payments.send.payments.pulse:
    action: send
    tags:
    - name: payments
    channel:
      $ref: '#/channels/mallbots.payments.pulse'
    messages:
    - $ref: '#/channels/mallbots.payments.pulse/messages/mallbots.pulse.sent.v1'
  payments.receive.customers.events:
    action: receive
    tags:
    - name: payments
    channel:
      $ref: '#/channels/mallbots.customers.events'
    messages:
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.registered.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.changed.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: payments
  payments.receive.ordering.events:
    action: receive
    tags:
    - name: payments
    channel:
      $ref: '#/channels/mallbots.ordering.events'
    messages:
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.ready.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.notes-erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: payments
  payments.receive.payments.commands:
    action: receive
    tags:
    - name: payments
    channel:
      $ref: '#/channels/mallbots.payments.commands'
    messages:
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.confirm-payment.v1'
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.hand-back-payment.v1'
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.release-payment.v1'
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.transfer-payout.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: payments
  payments.receive.payments.pulse:
    action: receive
    tags:
    - name: payments
    channel:
      $ref: '#/channels/mallbots.payments.pulse'
    messages:
    - $ref: '#/channels/mallbots.payments.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: payments
  cosec.send.cosec.pulse:
    action: send
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.cosec.pulse'
    messages:
    - $ref: '#/channels/mallbots.cosec.pulse/messages/mallbots.pulse.sent.v1'
  cosec.send.customers.commands:
    action: send
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.customers.commands'
    messages:
    - $ref: '#/channels/mallbots.customers.commands/messages/mallbots.customers.authorize-customer.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  cosec.send.depot.commands:
    action: send
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.depot.commands'
    messages:
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.cancel-shopping-list.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.create-shopping-list.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.initiate-shopping.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.release-slot.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.reserve-slot.v1'
    - $ref: '#/channels/mallbots.depot.commands/messages/mallbots.depot.restock-goods.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  cosec.send.ledger.commands:
    action: send
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.ledger.commands'
    messages:
    - $ref: '#/channels/mallbots.ledger.commands/messages/mallbots.ledger.confirm-payout.v1'
    - $ref: '#/channels/mallbots.ledger.commands/messages/mallbots.ledger.fail-payout.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  cosec.send.ordering.commands:
    action: send
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.ordering.commands'
    messages:
    - $ref: '#/channels/mallbots.ordering.commands/messages/mallbots.ordering.approve-order.v1'
    - $ref: '#/channels/mallbots.ordering.commands/messages/mallbots.ordering.reject-order.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  cosec.send.payments.commands:
    action: send
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.payments.commands'
    messages:
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.confirm-payment.v1'
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.hand-back-payment.v1'
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.release-payment.v1'
    - $ref: '#/channels/mallbots.payments.commands/messages/mallbots.payments.transfer-payout.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  cosec.receive.cosec.pulse:
    action: receive
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.cosec.pulse'
    messages:
    - $ref: '#/channels/mallbots.cosec.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: cosec
  cosec.receive.cosec.replies:
    action: receive
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.cosec.replies'
    messages:
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: cosec
  cosec.receive.ledger.events:
    action: receive
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.ledger.events'
    messages:
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.payout.pending.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: cosec
  cosec.receive.ordering.events:
    action: receive
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.ordering.events'
    messages:
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.created.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.cancelled.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.notes-erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: cosec
  cosec.receive.payments.events:
    action: receive
    tags:
    - name: cosec
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.pending.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.succeeded.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.transfer.pending.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: cosec
  search.send.search.pulse:
    action: send
    tags:
    - name: search
    channel:
      $ref: '#/channels/mallbots.search.pulse'
    messages:
    - $ref: '#/channels/mallbots.search.pulse/messages/mallbots.pulse.sent.v1'
  search.receive.customers.events:
    action: receive
    tags:
    - name: search
    channel:
      $ref: '#/channels/mallbots.customers.events'
    messages:
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.registered.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.changed.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: search
  search.receive.ordering.events:
    action: receive
    tags:
    - name: search
    channel:
      $ref: '#/channels/mallbots.ordering.events'
    messages:
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.created.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.approved.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.rejected.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.ready.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.completed.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.cancelled.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.notes-erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: search
  search.receive.payments.events:
    action: receive
    tags:
    - name: search
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.open.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paying.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.charged.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paid.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.cancelled.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.pending.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.succeeded.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.failed.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: search
  search.receive.search.pulse:
    action: receive
    tags:
    - name: search
    channel:
      $ref: '#/channels/mallbots.search.pulse'
    messages:
    - $ref: '#/channels/mallbots.search.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: search
  search.receive.stores.events:
    action: receive
    tags:
    - name: search
    channel:
      $ref: '#/channels/mallbots.stores.events'
    messages:
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.added.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.presented.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.terms-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.repriced.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.removed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.created.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.owner-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.participation-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.email-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.member-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.seller-described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.payout-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.bank-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.commission-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.scale-set.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: search
  baskets.send.baskets.events:
    action: send
    tags:
    - name: baskets
    channel:
      $ref: '#/channels/mallbots.baskets.events'
    messages:
    - $ref: '#/channels/mallbots.baskets.events/messages/mallbots.basket.checked-out.v1'
    - $ref: '#/channels/mallbots.baskets.events/messages/mallbots.basket.notes-erased.v1'
  baskets.send.baskets.pulse:
    action: send
    tags:
    - name: baskets
    channel:
      $ref: '#/channels/mallbots.baskets.pulse'
    messages:
    - $ref: '#/channels/mallbots.baskets.pulse/messages/mallbots.pulse.sent.v1'
  baskets.receive.baskets.pulse:
    action: receive
    tags:
    - name: baskets
    channel:
      $ref: '#/channels/mallbots.baskets.pulse'
    messages:
    - $ref: '#/channels/mallbots.baskets.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: baskets
  baskets.receive.customers.events:
    action: receive
    tags:
    - name: baskets
    channel:
      $ref: '#/channels/mallbots.customers.events'
    messages:
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.registered.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.changed.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: baskets
  baskets.receive.stores.events:
    action: receive
    tags:
    - name: baskets
    channel:
      $ref: '#/channels/mallbots.stores.events'
    messages:
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.added.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.presented.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.terms-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.repriced.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.removed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.created.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.owner-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.participation-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.email-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.member-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.seller-described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.payout-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.bank-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.commission-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.scale-set.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: baskets
  notifications.send.notifications.events:
    action: send
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.notifications.events'
    messages:
    - $ref: '#/channels/mallbots.notifications.events/messages/mallbots.webhook.changed.v1'
    - $ref: '#/channels/mallbots.notifications.events/messages/mallbots.webhook.removed.v1'
  notifications.send.notifications.pulse:
    action: send
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.notifications.pulse'
    messages:
    - $ref: '#/channels/mallbots.notifications.pulse/messages/mallbots.pulse.sent.v1'
  notifications.receive.customers.events:
    action: receive
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.customers.events'
    messages:
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.registered.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.changed.v1'
    - $ref: '#/channels/mallbots.customers.events/messages/mallbots.customer.erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: notifications
  notifications.receive.depot.events:
    action: receive
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.depot.events'
    messages:
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.pickup-schedule.set.v1'
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.stock.counted.v1'
    - $ref: '#/channels/mallbots.depot.events/messages/mallbots.stock.moved.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: notifications
  notifications.receive.ledger.events:
    action: receive
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.ledger.events'
    messages:
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.receipt.issued.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: notifications
  notifications.receive.notifications.pulse:
    action: receive
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.notifications.pulse'
    messages:
    - $ref: '#/channels/mallbots.notifications.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: notifications
  notifications.receive.ordering.events:
    action: receive
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.ordering.events'
    messages:
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.approved.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.rejected.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.ready.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.completed.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.cancelled.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.notes-erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: notifications
  notifications.receive.payments.events:
    action: receive
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.open.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paying.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.charged.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paid.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.cancelled.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.succeeded.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: notifications
  notifications.receive.stores.events:
    action: receive
    tags:
    - name: notifications
    channel:
      $ref: '#/channels/mallbots.stores.events'
    messages:
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.added.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.presented.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.terms-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.repriced.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.product.removed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.created.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.owner-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.participation-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.email-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.member-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.seller-described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.payout-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.bank-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.commission-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.scale-set.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: notifications
  ledger.send.cosec.replies:
    action: send
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.cosec.replies'
    messages:
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
    - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
  ledger.send.ledger.events:
    action: send
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.ledger.events'
    messages:
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.calendar.set.v1'
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.commission-invoice.issued.v1'
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.payout.pending.v1'
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.payout.paid.v1'
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.payout.failed.v1'
    - $ref: '#/channels/mallbots.ledger.events/messages/mallbots.receipt.issued.v1'
  ledger.send.ledger.pulse:
    action: send
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.ledger.pulse'
    messages:
    - $ref: '#/channels/mallbots.ledger.pulse/messages/mallbots.pulse.sent.v1'
  ledger.receive.ledger.commands:
    action: receive
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.ledger.commands'
    messages:
    - $ref: '#/channels/mallbots.ledger.commands/messages/mallbots.ledger.confirm-payout.v1'
    - $ref: '#/channels/mallbots.ledger.commands/messages/mallbots.ledger.fail-payout.v1'
    reply:
      channel:
        $ref: '#/channels/mallbots.cosec.replies'
      messages:
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.succeeded.v1'
      - $ref: '#/channels/mallbots.cosec.replies/messages/mallbots.reply.refused.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ledger
  ledger.receive.ledger.pulse:
    action: receive
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.ledger.pulse'
    messages:
    - $ref: '#/channels/mallbots.ledger.pulse/messages/mallbots.pulse.sent.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ledger
  ledger.receive.ordering.events:
    action: receive
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.ordering.events'
    messages:
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.completed.v1'
    - $ref: '#/channels/mallbots.ordering.events/messages/mallbots.order.notes-erased.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ledger
  ledger.receive.payments.events:
    action: receive
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.payments.events'
    messages:
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.balance.read.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.balance-transaction.read.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.disputes.changed.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.invoice.paid.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.pending.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.succeeded.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.refund.failed.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.transfer.pending.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.transfer.succeeded.v1'
    - $ref: '#/channels/mallbots.payments.events/messages/mallbots.transfer.failed.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ledger
  ledger.receive.stores.events:
    action: receive
    tags:
    - name: ledger
    channel:
      $ref: '#/channels/mallbots.stores.events'
    messages:
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.created.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.owner-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.participation-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.email-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.member-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.seller-described.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.payout-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.bank-account-changed.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.commission-set.v1'
    - $ref: '#/channels/mallbots.stores.events/messages/mallbots.store.scale-set.v1'
    bindings:
      kafka:
        groupId:
          type: string
          const: ledger
components:
  messages:
    mallbots.customer.registered.v1:
      name: mallbots.customer.registered.v1
      summary: A customer as they now stand. Once erased, their name, email and phone are null.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/customers.CustomerEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.customer.registered.v1
          ce_source: /mallbots/customers
          ce_subject: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          name: Example Customer
          email: customer@example.com
          phone: +44 20 7946 0000
          enabled: true
          version: 1
          erased_at: '2026-01-31T09:00:00Z'
    mallbots.customer.changed.v1:
      name: mallbots.customer.changed.v1
      summary: A customer as they now stand. Once erased, their name, email and phone are null.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/customers.CustomerEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.customer.changed.v1
          ce_source: /mallbots/customers
          ce_subject: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          name: Example Customer
          email: customer@example.com
          phone: +44 20 7946 0000
          enabled: true
          version: 1
          erased_at: '2026-01-31T09:00:00Z'
    mallbots.customer.erased.v1:
      name: mallbots.customer.erased.v1
      summary: A customer as they now stand. Once erased, their name, email and phone are null.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/customers.CustomerEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.customer.erased.v1
          ce_source: /mallbots/customers
          ce_subject: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          name: Example Customer
          email: customer@example.com
          phone: +44 20 7946 0000
          enabled: true
          version: 1
          erased_at: '2026-01-31T09:00:00Z'
    mallbots.reply.succeeded.v1:
      name: mallbots.reply.succeeded.v1
      summary: The command was carried out, now or earlier.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/chassis.Succeeded'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.reply.succeeded.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          context: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
          data: {}
    mallbots.reply.refused.v1:
      name: mallbots.reply.refused.v1
      summary: The command was turned down for a business reason.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/chassis.Refused'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.reply.refused.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          context: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
          reason: out_of_stock
          detail: There is not enough Green tea.
    mallbots.pulse.sent.v1:
      name: mallbots.pulse.sent.v1
      summary: Sent every few seconds, and read only by the service that sent it.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/chassis.Heartbeat'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.pulse.sent.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          sent_at: '2026-01-31T09:00:00Z'
    mallbots.product.added.v1:
      name: mallbots.product.added.v1
      summary: A product as it now stands.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.ProductEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.product.added.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          sku: TEA-100
          name: Green tea
          description: Loose leaf, 100 g.
          price: 450
          currency: USD
          removed: false
          version: 1
          category: text
          images:
          - /static/pictures/tea.svg
          group: text
          options: {}
          first_count: 1
          continues: text
          terms:
            unit: each
            tax_rate: 2000
            barcode: '5012345678900'
            min_age: null
            perishable: true
            substitutable: true
            on_sale: true
    mallbots.product.described.v1:
      name: mallbots.product.described.v1
      summary: A product as it now stands.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.ProductEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.product.described.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          sku: TEA-100
          name: Green tea
          description: Loose leaf, 100 g.
          price: 450
          currency: USD
          removed: false
          version: 1
          category: text
          images:
          - /static/pictures/tea.svg
          group: text
          options: {}
          first_count: 1
          continues: text
          terms:
            unit: each
            tax_rate: 2000
            barcode: '5012345678900'
            min_age: null
            perishable: true
            substitutable: true
            on_sale: true
    mallbots.product.presented.v1:
      name: mallbots.product.presented.v1
      summary: A product as it now stands.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.ProductEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.product.presented.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          sku: TEA-100
          name: Green tea
          description: Loose leaf, 100 g.
          price: 450
          currency: USD
          removed: false
          version: 1
          category: text
          images:
          - /static/pictures/tea.svg
          group: text
          options: {}
          first_count: 1
          continues: text
          terms:
            unit: each
            tax_rate: 2000
            barcode: '5012345678900'
            min_age: null
            perishable: true
            substitutable: true
            on_sale: true
    mallbots.product.terms-set.v1:
      name: mallbots.product.terms-set.v1
      summary: A product as it now stands.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.ProductEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.product.terms-set.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          sku: TEA-100
          name: Green tea
          description: Loose leaf, 100 g.
          price: 450
          currency: USD
          removed: false
          version: 1
          category: text
          images:
          - /static/pictures/tea.svg
          group: text
          options: {}
          first_count: 1
          continues: text
          terms:
            unit: each
            tax_rate: 2000
            barcode: '5012345678900'
            min_age: null
            perishable: true
            substitutable: true
            on_sale: true
    mallbots.product.repriced.v1:
      name: mallbots.product.repriced.v1
      summary: A product as it now stands.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.ProductEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.product.repriced.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          sku: TEA-100
          name: Green tea
          description: Loose leaf, 100 g.
          price: 450
          currency: USD
          removed: false
          version: 1
          category: text
          images:
          - /static/pictures/tea.svg
          group: text
          options: {}
          first_count: 1
          continues: text
          terms:
            unit: each
            tax_rate: 2000
            barcode: '5012345678900'
            min_age: null
            perishable: true
            substitutable: true
            on_sale: true
    mallbots.product.removed.v1:
      name: mallbots.product.removed.v1
      summary: A product as it now stands.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.ProductEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.product.removed.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          sku: TEA-100
          name: Green tea
          description: Loose leaf, 100 g.
          price: 450
          currency: USD
          removed: false
          version: 1
          category: text
          images:
          - /static/pictures/tea.svg
          group: text
          options: {}
          first_count: 1
          continues: text
          terms:
            unit: each
            tax_rate: 2000
            barcode: '5012345678900'
            min_age: null
            perishable: true
            substitutable: true
            on_sale: true
    mallbots.store.created.v1:
      name: mallbots.store.created.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.created.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.described.v1:
      name: mallbots.store.described.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.described.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.owner-changed.v1:
      name: mallbots.store.owner-changed.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.owner-changed.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.participation-changed.v1:
      name: mallbots.store.participation-changed.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.participation-changed.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.email-changed.v1:
      name: mallbots.store.email-changed.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.email-changed.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.member-changed.v1:
      name: mallbots.store.member-changed.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.member-changed.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.seller-described.v1:
      name: mallbots.store.seller-described.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.seller-described.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.payout-account-changed.v1:
      name: mallbots.store.payout-account-changed.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.payout-account-changed.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.bank-account-changed.v1:
      name: mallbots.store.bank-account-changed.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.bank-account-changed.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.commission-set.v1:
      name: mallbots.store.commission-set.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.commission-set.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.store.scale-set.v1:
      name: mallbots.store.scale-set.v1
      summary: A store as it now stands. People are named by id, since a token's subject is personal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/stores.StoreEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.store.scale-set.v1
          ce_source: /mallbots/stores
          ce_subject: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          name: Corner Grocer
          location: Level 1, unit 12
          owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
          participating: true
          version: 1
          email: customer@example.com
          members: {}
          legal_name: text
          address: text
          tax_number: text
          payout_account: text
          bank_account:
            holder: text
            number: text
            bank_code: text
          commissions:
          - since: '2026-01-31T09:00:00Z'
            rate: 1
            version: 1
          scale_layouts:
          - text
    mallbots.order.created.v1:
      name: mallbots.order.created.v1
      summary: An order as it now stands. `notes-erased` repeats its version, without the notes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ordering.OrderEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.order.created.v1
          ce_source: /mallbots/ordering
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          code: K7M2QX
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          status: pending
          reason: null
          reason_detail: null
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            picked: 2
            picked_amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              unit_price: 450
              quantity: 2
              amount: 900
              tax_rate: 2000
              min_age: null
            taken_off: 1
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            version: 1
          total: 900
          hold_amount: 900
          picked_total: 900
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          slot_id: 20260131T0900Z-30
          shelf: B2
          chilled: true
    mallbots.order.approved.v1:
      name: mallbots.order.approved.v1
      summary: An order as it now stands. `notes-erased` repeats its version, without the notes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ordering.OrderEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.order.approved.v1
          ce_source: /mallbots/ordering
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          code: K7M2QX
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          status: approved
          reason: null
          reason_detail: null
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            picked: 2
            picked_amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              unit_price: 450
              quantity: 2
              amount: 900
              tax_rate: 2000
              min_age: null
            taken_off: 1
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            version: 1
          total: 900
          hold_amount: 900
          picked_total: 900
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          slot_id: 20260131T0900Z-30
          shelf: B2
          chilled: true
    mallbots.order.rejected.v1:
      name: mallbots.order.rejected.v1
      summary: An order as it now stands. `notes-erased` repeats its version, without the notes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ordering.OrderEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.order.rejected.v1
          ce_source: /mallbots/ordering
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          code: K7M2QX
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          status: rejected
          reason: null
          reason_detail: null
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            picked: 2
            picked_amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              unit_price: 450
              quantity: 2
              amount: 900
              tax_rate: 2000
              min_age: null
            taken_off: 1
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            version: 1
          total: 900
          hold_amount: 900
          picked_total: 900
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          slot_id: 20260131T0900Z-30
          shelf: B2
          chilled: true
    mallbots.order.ready.v1:
      name: mallbots.order.ready.v1
      summary: An order as it now stands. `notes-erased` repeats its version, without the notes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ordering.OrderEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.order.ready.v1
          ce_source: /mallbots/ordering
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          code: K7M2QX
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          status: ready
          reason: null
          reason_detail: null
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            picked: 2
            picked_amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              unit_price: 450
              quantity: 2
              amount: 900
              tax_rate: 2000
              min_age: null
            taken_off: 1
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            version: 1
          total: 900
          hold_amount: 900
          picked_total: 900
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          slot_id: 20260131T0900Z-30
          shelf: B2
          chilled: true
    mallbots.order.completed.v1:
      name: mallbots.order.completed.v1
      summary: An order as it now stands. `notes-erased` repeats its version, without the notes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ordering.OrderEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.order.completed.v1
          ce_source: /mallbots/ordering
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          code: K7M2QX
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          status: completed
          reason: null
          reason_detail: null
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            picked: 2
            picked_amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              unit_price: 450
              quantity: 2
              amount: 900
              tax_rate: 2000
              min_age: null
            taken_off: 1
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            version: 1
          total: 900
          hold_amount: 900
          picked_total: 900
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          slot_id: 20260131T0900Z-30
          shelf: B2
          chilled: true
    mallbots.order.cancelled.v1:
      name: mallbots.order.cancelled.v1
      summary: An order as it now stands. `notes-erased` repeats its version, without the notes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ordering.OrderEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.order.cancelled.v1
          ce_source: /mallbots/ordering
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          code: K7M2QX
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          status: cancelled
          reason: null
          reason_detail: null
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            picked: 2
            picked_amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              unit_price: 450
              quantity: 2
              amount: 900
              tax_rate: 2000
              min_age: null
            taken_off: 1
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            version: 1
          total: 900
          hold_amount: 900
          picked_total: 900
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          slot_id: 20260131T0900Z-30
          shelf: B2
          chilled: true
    mallbots.order.notes-erased.v1:
      name: mallbots.order.notes-erased.v1
      summary: An order as it now stands. `notes-erased` repeats its version, without the notes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ordering.OrderEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.order.notes-erased.v1
          ce_source: /mallbots/ordering
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          code: K7M2QX
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          status: notes-erased
          reason: null
          reason_detail: null
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            picked: 2
            picked_amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              unit_price: 450
              quantity: 2
              amount: 900
              tax_rate: 2000
              min_age: null
            taken_off: 1
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            version: 1
          total: 900
          hold_amount: 900
          picked_total: 900
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          slot_id: 20260131T0900Z-30
          shelf: B2
          chilled: true
    mallbots.pickup-schedule.set.v1:
      name: mallbots.pickup-schedule.set.v1
      summary: When and where orders are collected.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/depot.ScheduleEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.pickup-schedule.set.v1
          ce_source: /mallbots/depot
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          hours:
            mon:
            - - 09:00
              - '18:00'
          closed_dates:
          - '2026-12-25'
          slot_minutes: 30
          capacity: 10
          lead_minutes: 60
          place: Ground floor, by the lifts
          version: 1
    mallbots.shopping-list.completed.v1:
      name: mallbots.shopping-list.completed.v1
      summary: A shopping list that has ended, under its order's id. `bot_id` names a person by id.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/depot.ShoppingListEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.shopping-list.completed.v1
          ce_source: /mallbots/depot
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          status: completed
          bot_id: bot-7
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            quantity: 2
            picked: 2
            terms:
              unit: each
              barcode: '5012345678900'
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              price: 450
              quantity: 2
              tax_rate: 2000
              min_age: null
              perishable: true
              taken_off: 1
              returned: 1
            taken_off: 1
            returned: 1
          version: 1
          shelf: B2
          chilled: true
    mallbots.shopping-list.amended.v1:
      name: mallbots.shopping-list.amended.v1
      summary: A shopping list that has ended, under its order's id. `bot_id` names a person by id.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/depot.ShoppingListEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.shopping-list.amended.v1
          ce_source: /mallbots/depot
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          status: amended
          bot_id: bot-7
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            quantity: 2
            picked: 2
            terms:
              unit: each
              barcode: '5012345678900'
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              price: 450
              quantity: 2
              tax_rate: 2000
              min_age: null
              perishable: true
              taken_off: 1
              returned: 1
            taken_off: 1
            returned: 1
          version: 1
          shelf: B2
          chilled: true
    mallbots.shopping-list.cancelled.v1:
      name: mallbots.shopping-list.cancelled.v1
      summary: A shopping list that has ended, under its order's id. `bot_id` names a person by id.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/depot.ShoppingListEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.shopping-list.cancelled.v1
          ce_source: /mallbots/depot
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          status: cancelled
          bot_id: bot-7
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            quantity: 2
            picked: 2
            terms:
              unit: each
              barcode: '5012345678900'
              perishable: true
              substitutes: true
              note: The large leaves, please
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              name: Green tea
              price: 450
              quantity: 2
              tax_rate: 2000
              min_age: null
              perishable: true
              taken_off: 1
              returned: 1
            taken_off: 1
            returned: 1
          version: 1
          shelf: B2
          chilled: true
    mallbots.stock.counted.v1:
      name: mallbots.stock.counted.v1
      summary: 'A product''s stock, under the product''s id.


        It is `moved` by a pick or a return, and by a reservation only if that changes its `level`.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/depot.StockEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.stock.counted.v1
          ce_source: /mallbots/depot
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          on_hand: 12
          reserved: 2
          available: 10
          short: 1
          level: text
          total_counted: 1
          counted_since: '2026-01-31T09:00:00Z'
          short_marks:
          - order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
            line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            picked: 2
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
              name: Green tea
              quantity: 2
              unit: each
              perishable: true
              price: 450
              tax_rate: 2000
              min_age: null
          version: 1
    mallbots.stock.moved.v1:
      name: mallbots.stock.moved.v1
      summary: 'A product''s stock, under the product''s id.


        It is `moved` by a pick or a return, and by a reservation only if that changes its `level`.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/depot.StockEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.stock.moved.v1
          ce_source: /mallbots/depot
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          on_hand: 12
          reserved: 2
          available: 10
          short: 1
          level: text
          total_counted: 1
          counted_since: '2026-01-31T09:00:00Z'
          short_marks:
          - order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
            line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            picked: 2
            substitute:
              product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
              store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
              name: Green tea
              quantity: 2
              unit: each
              perishable: true
              price: 450
              tax_rate: 2000
              min_age: null
          version: 1
    mallbots.balance.read.v1:
      name: mallbots.balance.read.v1
      summary: The mall's balance at the processor, read just after its transactions.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.BalanceEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.balance.read.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          available: 10
          pending: 1
          currency: USD
          read_at: '2026-01-31T09:00:00Z'
          version: 1
    mallbots.balance-transaction.read.v1:
      name: mallbots.balance-transaction.read.v1
      summary: A change of the mall's balance at the processor. Its id is the processor's.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.BalanceTransactionEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.balance-transaction.read.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          kind: charge
          processor_type: text
          amount: 900
          fee: 1
          currency: USD
          created_at: '2026-01-31T09:00:00Z'
          available_at: '2026-01-31T09:00:00Z'
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          payout_id: text
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          version: 1
    mallbots.connected-account.changed.v1:
      name: mallbots.connected-account.changed.v1
      summary: The account at the processor that a store's owner has set up, or has begun to.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.ConnectedAccountEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.connected-account.changed.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          account: text
          can_be_paid: true
          store_version: 1
          asked_at: '2026-01-31T09:00:00Z'
          version: 1
    mallbots.disputes.changed.v1:
      name: mallbots.disputes.changed.v1
      summary: How much of a paid invoice is in open disputes, and how much has been lost in them.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.DisputesEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.disputes.changed.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          open: 1
          lost: 1
          version: 1
    mallbots.invoice.open.v1:
      name: mallbots.invoice.open.v1
      summary: 'An invoice as it now stands, named for its status. Its id is its order''s.


        It is `charged` once it has its money, and `paid` once its goods have been handed over too.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.InvoiceEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.invoice.open.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          status: open
          reason: null
          amount: 900
          waived: 0
          currency: USD
          version: 1
          collect_by: '2026-01-31T09:00:00Z'
          needs_card: true
          taken_off:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          paid_at: '2026-01-31T09:00:00Z'
          handed_over_at: '2026-01-31T09:00:00Z'
          handed_over_by: text
          age_checked: true
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
    mallbots.invoice.paying.v1:
      name: mallbots.invoice.paying.v1
      summary: 'An invoice as it now stands, named for its status. Its id is its order''s.


        It is `charged` once it has its money, and `paid` once its goods have been handed over too.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.InvoiceEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.invoice.paying.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          status: paying
          reason: null
          amount: 900
          waived: 0
          currency: USD
          version: 1
          collect_by: '2026-01-31T09:00:00Z'
          needs_card: true
          taken_off:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          paid_at: '2026-01-31T09:00:00Z'
          handed_over_at: '2026-01-31T09:00:00Z'
          handed_over_by: text
          age_checked: true
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
    mallbots.invoice.charged.v1:
      name: mallbots.invoice.charged.v1
      summary: 'An invoice as it now stands, named for its status. Its id is its order''s.


        It is `charged` once it has its money, and `paid` once its goods have been handed over too.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.InvoiceEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.invoice.charged.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          status: charged
          reason: null
          amount: 900
          waived: 0
          currency: USD
          version: 1
          collect_by: '2026-01-31T09:00:00Z'
          needs_card: true
          taken_off:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          paid_at: '2026-01-31T09:00:00Z'
          handed_over_at: '2026-01-31T09:00:00Z'
          handed_over_by: text
          age_checked: true
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
    mallbots.invoice.paid.v1:
      name: mallbots.invoice.paid.v1
      summary: 'An invoice as it now stands, named for its status. Its id is its order''s.


        It is `charged` once it has its money, and `paid` once its goods have been handed over too.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.InvoiceEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.invoice.paid.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          status: paid
          reason: null
          amount: 900
          waived: 0
          currency: USD
          version: 1
          collect_by: '2026-01-31T09:00:00Z'
          needs_card: true
          taken_off:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          paid_at: '2026-01-31T09:00:00Z'
          handed_over_at: '2026-01-31T09:00:00Z'
          handed_over_by: text
          age_checked: true
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
    mallbots.invoice.cancelled.v1:
      name: mallbots.invoice.cancelled.v1
      summary: 'An invoice as it now stands, named for its status. Its id is its order''s.


        It is `charged` once it has its money, and `paid` once its goods have been handed over too.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.InvoiceEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.invoice.cancelled.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          status: cancelled
          reason: null
          amount: 900
          waived: 0
          currency: USD
          version: 1
          collect_by: '2026-01-31T09:00:00Z'
          needs_card: true
          taken_off:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          paid_at: '2026-01-31T09:00:00Z'
          handed_over_at: '2026-01-31T09:00:00Z'
          handed_over_by: text
          age_checked: true
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
    mallbots.refund.pending.v1:
      name: mallbots.refund.pending.v1
      summary: A refund, named for its status. Keyed by its own id, so compaction keeps the invoice.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.RefundEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.refund.pending.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          amount: 900
          currency: USD
          status: pending
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          lines:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          restock: true
          restocked:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          borne_by: mall
          shares:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            paid: 1
            kept: 1
          succeeded_as: 1
          failed_as: 1
          made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26
          processor_id: text
          failure: null
          is_accepted: true
          succeeded_at: '2026-01-31T09:00:00Z'
    mallbots.refund.succeeded.v1:
      name: mallbots.refund.succeeded.v1
      summary: A refund, named for its status. Keyed by its own id, so compaction keeps the invoice.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.RefundEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.refund.succeeded.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          amount: 900
          currency: USD
          status: succeeded
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          lines:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          restock: true
          restocked:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          borne_by: mall
          shares:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            paid: 1
            kept: 1
          succeeded_as: 1
          failed_as: 1
          made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26
          processor_id: text
          failure: null
          is_accepted: true
          succeeded_at: '2026-01-31T09:00:00Z'
    mallbots.refund.failed.v1:
      name: mallbots.refund.failed.v1
      summary: A refund, named for its status. Keyed by its own id, so compaction keeps the invoice.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.RefundEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.refund.failed.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          amount: 900
          currency: USD
          status: failed
          created_at: '2026-01-31T09:00:00Z'
          version: 1
          lines:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          restock: true
          restocked:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
          borne_by: mall
          shares:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            paid: 1
            kept: 1
          succeeded_as: 1
          failed_as: 1
          made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26
          processor_id: text
          failure: null
          is_accepted: true
          succeeded_at: '2026-01-31T09:00:00Z'
    mallbots.transfer.pending.v1:
      name: mallbots.transfer.pending.v1
      summary: A payout's transfer, named for its status. It lets a restore take back a refusal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.TransferEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.transfer.pending.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          account: text
          amount: 900
          currency: USD
          status: pending
          processor_id: text
          failure: null
          version: 1
          cancel_at: '2026-01-31T09:00:00Z'
          waits_for: funds
    mallbots.transfer.succeeded.v1:
      name: mallbots.transfer.succeeded.v1
      summary: A payout's transfer, named for its status. It lets a restore take back a refusal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.TransferEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.transfer.succeeded.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          account: text
          amount: 900
          currency: USD
          status: succeeded
          processor_id: text
          failure: null
          version: 1
          cancel_at: '2026-01-31T09:00:00Z'
          waits_for: funds
    mallbots.transfer.failed.v1:
      name: mallbots.transfer.failed.v1
      summary: A payout's transfer, named for its status. It lets a restore take back a refusal.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/payments.TransferEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.transfer.failed.v1
          ce_source: /mallbots/payments
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          account: text
          amount: 900
          currency: USD
          status: failed
          processor_id: text
          failure: null
          version: 1
          cancel_at: '2026-01-31T09:00:00Z'
          waits_for: funds
    mallbots.ordering.approve-order.v1:
      name: mallbots.ordering.approve-order.v1
      summary: Approve the order, unless it is cancelled.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.ApproveOrder'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.ordering.approve-order.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
    mallbots.customers.authorize-customer.v1:
      name: mallbots.customers.authorize-customer.v1
      summary: May this customer order?
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.AuthorizeCustomer'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.customers.authorize-customer.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
    mallbots.depot.cancel-shopping-list.v1:
      name: mallbots.depot.cancel-shopping-list.v1
      summary: Give back what the order has reserved, or will ask to.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.CancelShoppingList'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.depot.cancel-shopping-list.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
    mallbots.payments.confirm-payment.v1:
      name: mallbots.payments.confirm-payment.v1
      summary: Bind a hold that is this customer's, large enough and unused.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.ConfirmPayment'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.payments.confirm-payment.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          total: 900
          currency: USD
    mallbots.ledger.confirm-payout.v1:
      name: mallbots.ledger.confirm-payout.v1
      summary: Book the payout as paid.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.ConfirmPayout'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.ledger.confirm-payout.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          payout_id: text
          transfer_id: text
    mallbots.depot.create-shopping-list.v1:
      name: mallbots.depot.create-shopping-list.v1
      summary: Reserve every line, or none.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.CreateShoppingList'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.depot.create-shopping-list.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            quantity: 2
            terms:
              unit: each
              barcode: '5012345678900'
              perishable: true
              substitutes: true
              note: The large leaves, please
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
          slot_id: 20260131T0900Z-30
    mallbots.ledger.fail-payout.v1:
      name: mallbots.ledger.fail-payout.v1
      summary: Give the payout's amount back to its store's balance.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.FailPayout'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.ledger.fail-payout.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          payout_id: text
          failure: The balance is too small
    mallbots.payments.hand-back-payment.v1:
      name: mallbots.payments.hand-back-payment.v1
      summary: Unbind the hold that the order has bound, or will ask to, for another order to use.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.HandBackPayment'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.payments.hand-back-payment.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
    mallbots.depot.initiate-shopping.v1:
      name: mallbots.depot.initiate-shopping.v1
      summary: Offer the list to the pickers, unless it is cancelled.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.InitiateShopping'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.depot.initiate-shopping.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
    mallbots.ordering.reject-order.v1:
      name: mallbots.ordering.reject-order.v1
      summary: Reject the order, unless it is cancelled.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.RejectOrder'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.ordering.reject-order.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          reason: out_of_stock
          reason_detail: null
    mallbots.payments.release-payment.v1:
      name: mallbots.payments.release-payment.v1
      summary: Release the hold that the order has bound, or will ask to.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.ReleasePayment'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.payments.release-payment.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
    mallbots.depot.release-slot.v1:
      name: mallbots.depot.release-slot.v1
      summary: Give back the place that the order has booked, or will ask to.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.ReleaseSlot'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.depot.release-slot.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
    mallbots.depot.reserve-slot.v1:
      name: mallbots.depot.reserve-slot.v1
      summary: Book a place in a pickup slot.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.ReserveSlot'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.depot.reserve-slot.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          slot_id: 20260131T0900Z-30
    mallbots.depot.restock-goods.v1:
      name: mallbots.depot.restock-goods.v1
      summary: Put returned goods on sale again. It names all so far, so it can be repeated.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.RestockGoods'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.depot.restock-goods.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          in_all:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
    mallbots.payments.transfer-payout.v1:
      name: mallbots.payments.transfer-payout.v1
      summary: Send a store its money, once. The reply comes when the processor has answered.
      headers:
        $ref: '#/components/schemas/CommandHeaders'
      payload:
        $ref: '#/components/schemas/cosec.TransferPayout'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.payments.transfer-payout.v1
          ce_source: /mallbots/cosec
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
          ce_replyto: mallbots.cosec.replies
          ce_replycontext: 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
        payload:
          payout_id: text
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          account: text
          amount: 900
          currency: USD
    mallbots.basket.checked-out.v1:
      name: mallbots.basket.checked-out.v1
      summary: 'A basket that is to become the order of the same id, at these prices.


        `notes-erased` repeats the checkout without its notes.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/baskets.BasketEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.basket.checked-out.v1
          ce_source: /mallbots/baskets
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            participating: true
            version: 1
          currency: USD
          version: 1
          slot_id: 20260131T0900Z-30
          product_versions: {}
    mallbots.basket.notes-erased.v1:
      name: mallbots.basket.notes-erased.v1
      summary: 'A basket that is to become the order of the same id, at these prices.


        `notes-erased` repeats the checkout without its notes.'
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/baskets.BasketEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.basket.notes-erased.v1
          ce_source: /mallbots/baskets
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
          release_on_rejection: true
          items:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit_price: 450
            quantity: 2
            amount: 900
            terms:
              unit: each
              tolerance: 0
              tax_rate: 2000
              barcode: '5012345678900'
              min_age: null
              perishable: true
              substitutes: true
              note: The large leaves, please
          stores:
          - id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Corner Grocer
            location: Level 1, unit 12
            participating: true
            version: 1
          currency: USD
          version: 1
          slot_id: 20260131T0900Z-30
          product_versions: {}
    mallbots.webhook.changed.v1:
      name: mallbots.webhook.changed.v1
      summary: A webhook's endpoint as it now stands. It lets a restore take the endpoint back.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/notifications.WebhookEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.webhook.changed.v1
          ce_source: /mallbots/notifications
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          sealed: text
          events:
          - text
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          created_at: '2026-01-31T09:00:00Z'
          shows_secret: true
          old_secret_ends_at: '2026-01-31T09:00:00Z'
          disabled_at: '2026-01-31T09:00:00Z'
          version: 1
    mallbots.webhook.removed.v1:
      name: mallbots.webhook.removed.v1
      summary: A webhook's endpoint as it now stands. It lets a restore take the endpoint back.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/notifications.WebhookEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.webhook.removed.v1
          ce_source: /mallbots/notifications
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          sealed: text
          events:
          - text
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          created_at: '2026-01-31T09:00:00Z'
          shows_secret: true
          old_secret_ends_at: '2026-01-31T09:00:00Z'
          disabled_at: '2026-01-31T09:00:00Z'
          version: 1
    mallbots.calendar.set.v1:
      name: mallbots.calendar.set.v1
      summary: When the books opened, and on which days stores are paid.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ledger.CalendarEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.calendar.set.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          opening_date: '2026-01-31'
          payout_days:
          - mon
          payout_day_of_month: 1
          version: 1
    mallbots.commission-invoice.issued.v1:
      name: mallbots.commission-invoice.issued.v1
      summary: The mall's invoice or credit note to a store, for a month's commission. It never changes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ledger.CommissionInvoiceEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.commission-invoice.issued.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          kind: invoice
          number: 1
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          month: '2026-01-31'
          issuer:
            legal_name: text
            address: text
            tax_number: text
            tax_rate: 2000
          store:
            name: Green tea
            legal_name: text
            address: text
            tax_number: text
          gross: 1
          tax: 1
          commission_to_date: 1
          currency: USD
          issued_at: '2026-01-31T09:00:00Z'
          version: 1
    mallbots.payout.pending.v1:
      name: mallbots.payout.pending.v1
      summary: A payout, named for its status.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ledger.PayoutEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.payout.pending.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          amount: 900
          currency: USD
          account: text
          created_at: '2026-01-31T09:00:00Z'
          status: pending
          reference: text
          failure: null
          version: 1
          bank_account:
            holder: text
            number: text
            bank_code: text
    mallbots.payout.paid.v1:
      name: mallbots.payout.paid.v1
      summary: A payout, named for its status.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ledger.PayoutEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.payout.paid.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          amount: 900
          currency: USD
          account: text
          created_at: '2026-01-31T09:00:00Z'
          status: paid
          reference: text
          failure: null
          version: 1
          bank_account:
            holder: text
            number: text
            bank_code: text
    mallbots.payout.failed.v1:
      name: mallbots.payout.failed.v1
      summary: A payout, named for its status.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ledger.PayoutEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.payout.failed.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          amount: 900
          currency: USD
          account: text
          created_at: '2026-01-31T09:00:00Z'
          status: failed
          reference: text
          failure: null
          version: 1
          bank_account:
            holder: text
            number: text
            bank_code: text
    mallbots.receipt.issued.v1:
      name: mallbots.receipt.issued.v1
      summary: A store's receipt or credit note. It never changes.
      headers:
        $ref: '#/components/schemas/Headers'
      payload:
        $ref: '#/components/schemas/ledger.ReceiptEvent'
      correlationId:
        location: $message.header#/ce_correlationid
      examples:
      - headers:
          ce_specversion: '1.0'
          ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
          ce_type: mallbots.receipt.issued.v1
          ce_source: /mallbots/ledger
          ce_subject: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_time: '2026-01-31T09:00:00Z'
          content-type: application/json
          traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
          ce_correlationid: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
          ce_dataref: ''
        payload:
          id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          kind: receipt
          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
          number: 1
          order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
          order_code: text
          customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
          seller:
            name: Green tea
            legal_name: text
            address: text
            tax_number: text
          lines:
          - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
            quantity: 2
            amount: 900
            store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
            name: Green tea
            unit: each
            unit_price: 450
            tax_rate: 2000
          gross: 1
          taxes:
          - rate: 1
            gross: 1
            tax: 1
          currency: USD
          issued_at: '2026-01-31T09:00:00Z'
          refund_id: text
          corrects: 1
          issued_with: 1
          is_old: true
          version: 1
  schemas:
    CommandHeaders:
      type: object
      properties:
        ce_specversion:
          type: string
          const: '1.0'
        ce_id:
          type: string
          description: The same in every delivery, so that a reader can drop repeats.
        ce_type:
          type: string
          description: Ends in the version of the data's schema.
        ce_source:
          type: string
          description: /mallbots/ and the sending service.
          pattern: ^/mallbots/
        ce_subject:
          type: string
          description: 'The record''s key: the aggregate''s id, or the order''s.'
        ce_time:
          type: string
          description: When the sender's transaction began.
          format: date-time
        content-type:
          type: string
          const: application/json
        traceparent:
          type:
          - string
          - 'null'
          description: W3C Trace Context. Empty if there is none, or null in a record that release 0.1.0
            sent.
          examples:
          - 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
        ce_correlationid:
          type:
          - string
          - 'null'
          description: Shared by a message and all that follow from it. Empty if there is none, or null
            in a record that release 0.1.0 sent.
        ce_causationid:
          type:
          - string
          - 'null'
          description: The ce_id of the message whose handler sent this one. Empty if there is none, or
            null in a record that release 0.1.0 sent.
        ce_dataref:
          type:
          - string
          - 'null'
          description: 'Only for a large payload: the key under which the object store holds it. Empty
            if there is none, or null in a record that release 0.1.0 sent.'
          examples:
          - ''
        ce_replyto:
          type: string
          description: 'The topic for the reply: one of the reader''s MALLBOTS_REPLY_TOPICS.'
          examples:
          - mallbots.cosec.replies
        ce_replycontext:
          type: string
          description: Comes back as the reply's `context`.
      required:
      - ce_specversion
      - ce_id
      - ce_type
      - ce_source
      - ce_subject
      - ce_time
      - content-type
      - ce_replyto
      - ce_replycontext
    Headers:
      type: object
      properties:
        ce_specversion:
          type: string
          const: '1.0'
        ce_id:
          type: string
          description: The same in every delivery, so that a reader can drop repeats.
        ce_type:
          type: string
          description: Ends in the version of the data's schema.
        ce_source:
          type: string
          description: /mallbots/ and the sending service.
          pattern: ^/mallbots/
        ce_subject:
          type: string
          description: 'The record''s key: the aggregate''s id, or the order''s.'
        ce_time:
          type: string
          description: When the sender's transaction began.
          format: date-time
        content-type:
          type: string
          const: application/json
        traceparent:
          type:
          - string
          - 'null'
          description: W3C Trace Context. Empty if there is none, or null in a record that release 0.1.0
            sent.
          examples:
          - 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
        ce_correlationid:
          type:
          - string
          - 'null'
          description: Shared by a message and all that follow from it. Empty if there is none, or null
            in a record that release 0.1.0 sent.
        ce_causationid:
          type:
          - string
          - 'null'
          description: The ce_id of the message whose handler sent this one. Empty if there is none, or
            null in a record that release 0.1.0 sent.
        ce_dataref:
          type:
          - string
          - 'null'
          description: 'Only for a large payload: the key under which the object store holds it. Empty
            if there is none, or null in a record that release 0.1.0 sent.'
          examples:
          - ''
      required:
      - ce_specversion
      - ce_id
      - ce_type
      - ce_source
      - ce_subject
      - ce_time
      - content-type
    baskets.BasketEvent:
      description: 'A basket that is to become the order of the same id, at these prices.


        `notes-erased` repeats the checkout without its notes.'
      properties:
        id:
          title: Id
          type: string
        customer_id:
          title: Customer Id
          type: string
        payment_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payment Id
        release_on_rejection:
          title: Release On Rejection
          type: boolean
        items:
          items:
            $ref: '#/components/schemas/baskets.CheckedOutItem'
          title: Items
          type: array
        stores:
          items:
            $ref: '#/components/schemas/baskets.CheckedOutStore'
          title: Stores
          type: array
        currency:
          title: Currency
          type: string
        version:
          title: Version
          type: integer
        slot_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Slot Id
        product_versions:
          additionalProperties:
            type: integer
          default: {}
          description: By product id, the version at which it was priced.
          title: Product Versions
          type: object
      required:
      - id
      - customer_id
      - payment_id
      - release_on_rejection
      - items
      - stores
      - currency
      - version
      title: BasketEvent
      type: object
    baskets.CheckedOutItem:
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        store_id:
          title: Store Id
          type: string
        name:
          title: Name
          type: string
        unit_price:
          title: Unit Price
          type: integer
        quantity:
          title: Quantity
          type: integer
        amount:
          title: Amount
          type: integer
        terms:
          anyOf:
          - $ref: '#/components/schemas/baskets.Terms'
          - type: 'null'
          default: null
      required:
      - line_id
      - product_id
      - store_id
      - name
      - unit_price
      - quantity
      - amount
      title: CheckedOutItem
      type: object
    baskets.CheckedOutStore:
      properties:
        id:
          title: Id
          type: string
        name:
          title: Name
          type: string
        location:
          title: Location
          type: string
        participating:
          title: Participating
          type: boolean
        version:
          title: Version
          type: integer
      required:
      - id
      - name
      - location
      - participating
      - version
      title: CheckedOutStore
      type: object
    baskets.Terms:
      description: How a line is sold, frozen when it is ordered.
      properties:
        unit:
          default: each
          title: Unit
          type: string
        tolerance:
          default: 0
          title: Tolerance
          type: integer
        tax_rate:
          default: 0
          title: Tax Rate
          type: integer
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Barcode
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Min Age
        perishable:
          default: false
          title: Perishable
          type: boolean
        substitutes:
          default: false
          title: Substitutes
          type: boolean
        note:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Note
      title: BasketsTerms
      type: object
    chassis.Heartbeat:
      description: Sent every few seconds, and read only by the service that sent it.
      properties:
        sent_at:
          format: date-time
          title: Sent At
          type: string
      required:
      - sent_at
      title: Heartbeat
      type: object
    chassis.Refused:
      description: The command was turned down for a business reason.
      properties:
        context:
          title: Context
          type: string
        reason:
          title: Reason
          type: string
        detail:
          title: Detail
          type: string
      required:
      - context
      - reason
      - detail
      title: Refused
      type: object
    chassis.Succeeded:
      description: The command was carried out, now or earlier.
      properties:
        context:
          title: Context
          type: string
        data:
          additionalProperties: true
          default: {}
          description: What the handler returned.
          title: Data
          type: object
      required:
      - context
      title: Succeeded
      type: object
    cosec.ApproveOrder:
      description: Approve the order, unless it is cancelled.
      properties:
        order_id:
          title: Order Id
          type: string
      required:
      - order_id
      title: ApproveOrder
      type: object
    cosec.AuthorizeCustomer:
      description: May this customer order?
      properties:
        order_id:
          title: Order Id
          type: string
        customer_id:
          title: Customer Id
          type: string
      required:
      - order_id
      - customer_id
      title: AuthorizeCustomer
      type: object
    cosec.CancelShoppingList:
      description: Give back what the order has reserved, or will ask to.
      properties:
        order_id:
          title: Order Id
          type: string
      required:
      - order_id
      title: CancelShoppingList
      type: object
    cosec.ConfirmPayment:
      description: Bind a hold that is this customer's, large enough and unused.
      properties:
        order_id:
          title: Order Id
          type: string
        customer_id:
          title: Customer Id
          type: string
        payment_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payment Id
        total:
          title: Total
          type: integer
        currency:
          title: Currency
          type: string
      required:
      - order_id
      - customer_id
      - payment_id
      - total
      - currency
      title: ConfirmPayment
      type: object
    cosec.ConfirmPayout:
      description: Book the payout as paid.
      properties:
        payout_id:
          title: Payout Id
          type: string
        transfer_id:
          title: Transfer Id
          type: string
      required:
      - payout_id
      - transfer_id
      title: ConfirmPayout
      type: object
    cosec.CreateShoppingList:
      description: Reserve every line, or none.
      properties:
        order_id:
          title: Order Id
          type: string
        items:
          items:
            $ref: '#/components/schemas/cosec.ListItem'
          title: Items
          type: array
        stores:
          items:
            $ref: '#/components/schemas/cosec.Store'
          title: Stores
          type: array
        slot_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Slot Id
      required:
      - order_id
      - items
      - stores
      title: CreateShoppingList
      type: object
    cosec.FailPayout:
      description: Give the payout's amount back to its store's balance.
      properties:
        payout_id:
          title: Payout Id
          type: string
        failure:
          title: Failure
          type: string
      required:
      - payout_id
      - failure
      title: FailPayout
      type: object
    cosec.Goods:
      description: 'Part of a line: a quantity of its own product, or of its substitute.'
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        quantity:
          title: Quantity
          type: integer
      required:
      - line_id
      - product_id
      - quantity
      title: Goods
      type: object
    cosec.HandBackPayment:
      description: Unbind the hold that the order has bound, or will ask to, for another order to use.
      properties:
        order_id:
          title: Order Id
          type: string
      required:
      - order_id
      title: HandBackPayment
      type: object
    cosec.InitiateShopping:
      description: Offer the list to the pickers, unless it is cancelled.
      properties:
        order_id:
          title: Order Id
          type: string
      required:
      - order_id
      title: InitiateShopping
      type: object
    cosec.ListItem:
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        store_id:
          title: Store Id
          type: string
        name:
          title: Name
          type: string
        quantity:
          title: Quantity
          type: integer
        terms:
          anyOf:
          - $ref: '#/components/schemas/cosec.Terms'
          - type: 'null'
          default: null
      required:
      - line_id
      - product_id
      - store_id
      - name
      - quantity
      title: ListItem
      type: object
    cosec.RejectOrder:
      description: Reject the order, unless it is cancelled.
      properties:
        order_id:
          title: Order Id
          type: string
        reason:
          title: Reason
          type: string
        reason_detail:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason Detail
      required:
      - order_id
      - reason
      - reason_detail
      title: RejectOrder
      type: object
    cosec.ReleasePayment:
      description: Release the hold that the order has bound, or will ask to.
      properties:
        order_id:
          title: Order Id
          type: string
      required:
      - order_id
      title: ReleasePayment
      type: object
    cosec.ReleaseSlot:
      description: Give back the place that the order has booked, or will ask to.
      properties:
        order_id:
          title: Order Id
          type: string
      required:
      - order_id
      title: ReleaseSlot
      type: object
    cosec.ReserveSlot:
      description: Book a place in a pickup slot.
      properties:
        order_id:
          title: Order Id
          type: string
        slot_id:
          title: Slot Id
          type: string
      required:
      - order_id
      - slot_id
      title: ReserveSlot
      type: object
    cosec.RestockGoods:
      description: Put returned goods on sale again. It names all so far, so it can be repeated.
      properties:
        order_id:
          title: Order Id
          type: string
        in_all:
          items:
            $ref: '#/components/schemas/cosec.Goods'
          title: In All
          type: array
      required:
      - order_id
      - in_all
      title: RestockGoods
      type: object
    cosec.Store:
      properties:
        id:
          title: Id
          type: string
        name:
          title: Name
          type: string
        location:
          title: Location
          type: string
      required:
      - id
      - name
      - location
      title: Store
      type: object
    cosec.Terms:
      description: What a picker must know of a line.
      properties:
        unit:
          title: Unit
          type: string
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          title: Barcode
        perishable:
          title: Perishable
          type: boolean
        substitutes:
          title: Substitutes
          type: boolean
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
      required:
      - unit
      - barcode
      - perishable
      - substitutes
      - note
      title: CosecTerms
      type: object
    cosec.TransferPayout:
      description: Send a store its money, once. The reply comes when the processor has answered.
      properties:
        payout_id:
          title: Payout Id
          type: string
        store_id:
          title: Store Id
          type: string
        account:
          title: Account
          type: string
        amount:
          title: Amount
          type: integer
        currency:
          title: Currency
          type: string
      required:
      - payout_id
      - store_id
      - account
      - amount
      - currency
      title: TransferPayout
      type: object
    customers.CustomerEvent:
      description: A customer as they now stand. Once erased, their name, email and phone are null.
      properties:
        id:
          title: Id
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        email:
          anyOf:
          - type: string
          - type: 'null'
          title: Email
        phone:
          anyOf:
          - type: string
          - type: 'null'
          title: Phone
        enabled:
          title: Enabled
          type: boolean
        version:
          title: Version
          type: integer
        erased_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: Their latest erasure. It stays when they register again.
          title: Erased At
      required:
      - id
      - name
      - email
      - phone
      - enabled
      - version
      title: CustomerEvent
      type: object
    depot.ListedItem:
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        store_id:
          title: Store Id
          type: string
        name:
          title: Name
          type: string
        quantity:
          title: Quantity
          type: integer
        picked:
          anyOf:
          - type: integer
          - type: 'null'
          title: Picked
        terms:
          anyOf:
          - $ref: '#/components/schemas/depot.Terms'
          - type: 'null'
          default: null
        substitute:
          anyOf:
          - $ref: '#/components/schemas/depot.ListedSubstitute'
          - type: 'null'
          default: null
        taken_off:
          default: 0
          description: Kept at the counter.
          title: Taken Off
          type: integer
        returned:
          default: 0
          description: Brought back, and on sale again.
          title: Returned
          type: integer
      required:
      - line_id
      - product_id
      - store_id
      - name
      - quantity
      - picked
      title: ListedItem
      type: object
    depot.ListedSubstitute:
      properties:
        product_id:
          title: Product Id
          type: string
        name:
          title: Name
          type: string
        price:
          description: Its own, which ordering lowers to the line's.
          title: Price
          type: integer
        quantity:
          title: Quantity
          type: integer
        tax_rate:
          title: Tax Rate
          type: integer
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
        perishable:
          title: Perishable
          type: boolean
        taken_off:
          title: Taken Off
          type: integer
        returned:
          title: Returned
          type: integer
      required:
      - product_id
      - name
      - price
      - quantity
      - tax_rate
      - min_age
      - perishable
      - taken_off
      - returned
      title: ListedSubstitute
      type: object
    depot.Offer:
      description: A quantity of another product, which a picker offers as a line's substitute.
      properties:
        product_id:
          title: Product Id
          type: string
        store_id:
          title: Store Id
          type: string
        name:
          title: Name
          type: string
        quantity:
          title: Quantity
          type: integer
        unit:
          title: Unit
          type: string
        perishable:
          title: Perishable
          type: boolean
        price:
          title: Price
          type: integer
        tax_rate:
          title: Tax Rate
          type: integer
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
      required:
      - product_id
      - store_id
      - name
      - quantity
      - unit
      - perishable
      - price
      - tax_rate
      - min_age
      title: Offer
      type: object
    depot.ScheduleEvent:
      description: When and where orders are collected.
      properties:
        id:
          title: Id
          type: string
        hours:
          additionalProperties:
            items:
              maxItems: 2
              minItems: 2
              prefixItems:
              - type: string
              - type: string
              type: array
            type: array
          description: On the mall's clock.
          title: Hours
          type: object
        closed_dates:
          items:
            format: date
            type: string
          title: Closed Dates
          type: array
        slot_minutes:
          title: Slot Minutes
          type: integer
        capacity:
          title: Capacity
          type: integer
        lead_minutes:
          title: Lead Minutes
          type: integer
        place:
          anyOf:
          - type: string
          - type: 'null'
          title: Place
        version:
          title: Version
          type: integer
      required:
      - id
      - hours
      - closed_dates
      - slot_minutes
      - capacity
      - lead_minutes
      - place
      - version
      title: ScheduleEvent
      type: object
    depot.ShoppingListEvent:
      description: A shopping list that has ended, under its order's id. `bot_id` names a person by id.
      properties:
        id:
          title: Id
          type: string
        status:
          title: Status
          type: string
        bot_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Bot Id
        items:
          items:
            $ref: '#/components/schemas/depot.ListedItem'
          title: Items
          type: array
        version:
          title: Version
          type: integer
        shelf:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Shelf
        chilled:
          default: false
          title: Chilled
          type: boolean
      required:
      - id
      - status
      - bot_id
      - items
      - version
      title: ShoppingListEvent
      type: object
    depot.ShortMark:
      description: A line of an open list, marked with less than was ordered.
      properties:
        order_id:
          title: Order Id
          type: string
        line_id:
          title: Line Id
          type: string
        picked:
          title: Picked
          type: integer
        substitute:
          anyOf:
          - $ref: '#/components/schemas/depot.Offer'
          - type: 'null'
          default: null
      required:
      - order_id
      - line_id
      - picked
      title: ShortMark
      type: object
    depot.StockEvent:
      description: 'A product''s stock, under the product''s id.


        It is `moved` by a pick or a return, and by a reservation only if that changes its `level`.'
      properties:
        id:
          title: Id
          type: string
        store_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Null if depot has yet to hear of the product.
          title: Store Id
        on_hand:
          default: 0
          title: On Hand
          type: integer
        reserved:
          default: 0
          title: Reserved
          type: integer
        available:
          default: 0
          title: Available
          type: integer
        short:
          default: 0
          description: How far a count has left it below what is reserved.
          title: Short
          type: integer
        level:
          default: out
          description: in_stock, low or out
          title: Level
          type: string
        total_counted:
          description: The sum of all its counts and adjustments.
          title: Total Counted
          type: integer
        counted_since:
          format: date-time
          title: Counted Since
          type: string
        short_marks:
          default: []
          description: The open lists' lines that are marked short.
          items:
            $ref: '#/components/schemas/depot.ShortMark'
          title: Short Marks
          type: array
        version:
          title: Version
          type: integer
      required:
      - id
      - total_counted
      - counted_since
      - version
      title: StockEvent
      type: object
    depot.Terms:
      description: The part of an order line's terms that a picker needs.
      properties:
        unit:
          default: each
          title: Unit
          type: string
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Barcode
        perishable:
          default: false
          title: Perishable
          type: boolean
        substitutes:
          default: false
          title: Substitutes
          type: boolean
        note:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Note
      title: DepotTerms
      type: object
    ledger.BankAccount:
      properties:
        holder:
          title: Holder
          type: string
        number:
          title: Number
          type: string
        bank_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Bank Code
      required:
      - holder
      - number
      title: LedgerBankAccount
      type: object
    ledger.CalendarEvent:
      description: When the books opened, and on which days stores are paid.
      properties:
        id:
          title: Id
          type: string
        opening_date:
          anyOf:
          - format: date
            type: string
          - type: 'null'
          title: Opening Date
        payout_days:
          items:
            type: string
          title: Payout Days
          type: array
        payout_day_of_month:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Payout Day Of Month
        version:
          title: Version
          type: integer
      required:
      - id
      - opening_date
      - payout_days
      - version
      title: CalendarEvent
      type: object
    ledger.CommissionInvoiceEvent:
      description: The mall's invoice or credit note to a store, for a month's commission. It never changes.
      properties:
        id:
          title: Id
          type: string
        kind:
          description: invoice or credit_note
          examples:
          - invoice
          title: Kind
          type: string
        number:
          title: Number
          type: integer
        store_id:
          title: Store Id
          type: string
        month:
          description: Its first day.
          format: date
          title: Month
          type: string
        issuer:
          $ref: '#/components/schemas/ledger.Issuer'
        store:
          $ref: '#/components/schemas/ledger.Seller'
        gross:
          title: Gross
          type: integer
        tax:
          title: Tax
          type: integer
        commission_to_date:
          description: All the store's, up to the month's end.
          title: Commission To Date
          type: integer
        currency:
          title: Currency
          type: string
        issued_at:
          format: date-time
          title: Issued At
          type: string
        version:
          title: Version
          type: integer
      required:
      - id
      - kind
      - number
      - store_id
      - month
      - issuer
      - store
      - gross
      - tax
      - commission_to_date
      - currency
      - issued_at
      - version
      title: CommissionInvoiceEvent
      type: object
    ledger.Issuer:
      properties:
        legal_name:
          title: Legal Name
          type: string
        address:
          title: Address
          type: string
        tax_number:
          anyOf:
          - type: string
          - type: 'null'
          title: Tax Number
        tax_rate:
          title: Tax Rate
          type: integer
      required:
      - legal_name
      - address
      - tax_number
      - tax_rate
      title: Issuer
      type: object
    ledger.PayoutEvent:
      description: A payout, named for its status.
      properties:
        id:
          title: Id
          type: string
        store_id:
          title: Store Id
          type: string
        amount:
          title: Amount
          type: integer
        currency:
          title: Currency
          type: string
        account:
          anyOf:
          - type: string
          - type: 'null'
          description: At the processor. With none, a person pays it.
          title: Account
        created_at:
          format: date-time
          title: Created At
          type: string
        status:
          title: Status
          type: string
        reference:
          anyOf:
          - type: string
          - type: 'null'
          title: Reference
        failure:
          anyOf:
          - type: string
          - type: 'null'
          title: Failure
        version:
          title: Version
          type: integer
        bank_account:
          anyOf:
          - $ref: '#/components/schemas/ledger.BankAccount'
          - type: 'null'
          default: null
          description: For a restore. Pass it to nobody.
      required:
      - id
      - store_id
      - amount
      - currency
      - account
      - created_at
      - status
      - reference
      - failure
      - version
      title: PayoutEvent
      type: object
    ledger.ReceiptEvent:
      description: A store's receipt or credit note. It never changes.
      properties:
        id:
          title: Id
          type: string
        kind:
          description: receipt or credit_note
          examples:
          - receipt
          title: Kind
          type: string
        store_id:
          title: Store Id
          type: string
        number:
          title: Number
          type: integer
        order_id:
          title: Order Id
          type: string
        order_code:
          title: Order Code
          type: string
        customer_id:
          title: Customer Id
          type: string
        seller:
          $ref: '#/components/schemas/ledger.Seller'
        lines:
          items:
            $ref: '#/components/schemas/ledger.SoldLine'
          title: Lines
          type: array
        gross:
          title: Gross
          type: integer
        taxes:
          items:
            $ref: '#/components/schemas/ledger.Tax'
          title: Taxes
          type: array
        currency:
          title: Currency
          type: string
        issued_at:
          format: date-time
          title: Issued At
          type: string
        refund_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Refund Id
        corrects:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          description: The number of the document that it corrects.
          title: Corrects
        issued_with:
          default: 1
          description: How many documents were issued together, this one included. They share `order_id`,
            `refund_id` and `kind`.
          title: Issued With
          type: integer
        is_old:
          description: Its order was paid under release 0.1.0.
          title: Is Old
          type: boolean
        version:
          title: Version
          type: integer
      required:
      - id
      - kind
      - store_id
      - number
      - order_id
      - order_code
      - customer_id
      - seller
      - lines
      - gross
      - taxes
      - currency
      - issued_at
      - refund_id
      - is_old
      - version
      title: ReceiptEvent
      type: object
    ledger.Seller:
      description: As a receipt names it.
      properties:
        name:
          default: ''
          title: Name
          type: string
        legal_name:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Legal Name
        address:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Address
        tax_number:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Tax Number
      title: Seller
      type: object
    ledger.SoldLine:
      description: A substitute has the id of its order's line, and a product of its own.
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        quantity:
          title: Quantity
          type: integer
        amount:
          title: Amount
          type: integer
        store_id:
          title: Store Id
          type: string
        name:
          title: Name
          type: string
        unit:
          title: Unit
          type: string
        unit_price:
          title: Unit Price
          type: integer
        tax_rate:
          title: Tax Rate
          type: integer
      required:
      - line_id
      - product_id
      - quantity
      - amount
      - store_id
      - name
      - unit
      - unit_price
      - tax_rate
      title: SoldLine
      type: object
    ledger.Tax:
      properties:
        rate:
          title: Rate
          type: integer
        gross:
          title: Gross
          type: integer
        tax:
          title: Tax
          type: integer
      required:
      - rate
      - gross
      - tax
      title: Tax
      type: object
    notifications.WebhookEvent:
      description: A webhook's endpoint as it now stands. It lets a restore take the endpoint back.
      properties:
        id:
          title: Id
          type: string
        sealed:
          anyOf:
          - type: string
          - type: 'null'
          description: Its address and secrets, encrypted with a key that only the database has. Null
            once it is removed.
          title: Sealed
        events:
          items:
            type: string
          title: Events
          type: array
        store_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Store Id
        created_at:
          format: date-time
          title: Created At
          type: string
        shows_secret:
          title: Shows Secret
          type: boolean
        old_secret_ends_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Old Secret Ends At
        disabled_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Disabled At
        version:
          title: Version
          type: integer
      required:
      - id
      - sealed
      - events
      - store_id
      - created_at
      - shows_secret
      - old_secret_ends_at
      - disabled_at
      - version
      title: WebhookEvent
      type: object
    ordering.OrderEvent:
      description: An order as it now stands. `notes-erased` repeats its version, without the notes.
      properties:
        id:
          title: Id
          type: string
        code:
          title: Code
          type: string
        customer_id:
          title: Customer Id
          type: string
        payment_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payment Id
        release_on_rejection:
          title: Release On Rejection
          type: boolean
        status:
          title: Status
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
        reason_detail:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason Detail
        items:
          items:
            $ref: '#/components/schemas/ordering.OrderItem'
          title: Items
          type: array
        stores:
          items:
            $ref: '#/components/schemas/ordering.OrderStore'
          title: Stores
          type: array
        total:
          title: Total
          type: integer
        hold_amount:
          description: What the card hold must cover.
          title: Hold Amount
          type: integer
        picked_total:
          anyOf:
          - type: integer
          - type: 'null'
          title: Picked Total
        currency:
          title: Currency
          type: string
        created_at:
          format: date-time
          title: Created At
          type: string
        version:
          title: Version
          type: integer
        slot_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Its start in UTC, and its minutes.
          title: Slot Id
        shelf:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Shelf
        chilled:
          default: false
          title: Chilled
          type: boolean
      required:
      - id
      - code
      - customer_id
      - payment_id
      - release_on_rejection
      - status
      - reason
      - reason_detail
      - items
      - stores
      - total
      - hold_amount
      - picked_total
      - currency
      - created_at
      - version
      title: OrderEvent
      type: object
    ordering.OrderItem:
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        store_id:
          title: Store Id
          type: string
        name:
          title: Name
          type: string
        unit_price:
          title: Unit Price
          type: integer
        quantity:
          title: Quantity
          type: integer
        amount:
          description: What the line costs as ordered.
          title: Amount
          type: integer
        picked:
          anyOf:
          - type: integer
          - type: 'null'
          title: Picked
        picked_amount:
          anyOf:
          - type: integer
          - type: 'null'
          description: What the picked goods cost, once they are.
          title: Picked Amount
        terms:
          $ref: '#/components/schemas/ordering.Terms'
          default:
            unit: each
            tolerance: 0
            tax_rate: 0
            barcode: null
            min_age: null
            perishable: false
            substitutes: false
            note: null
        substitute:
          anyOf:
          - $ref: '#/components/schemas/ordering.Substitute'
          - type: 'null'
          default: null
          description: Its amount is part of `picked_amount`.
        taken_off:
          default: 0
          description: How many stayed at the counter.
          title: Taken Off
          type: integer
      required:
      - line_id
      - product_id
      - store_id
      - name
      - unit_price
      - quantity
      - amount
      - picked
      - picked_amount
      title: OrderItem
      type: object
    ordering.OrderStore:
      description: A store as it was when the order was placed. Its `version` is 0 if that was not stored.
      properties:
        id:
          title: Id
          type: string
        name:
          title: Name
          type: string
        location:
          title: Location
          type: string
        version:
          default: 0
          title: Version
          type: integer
      required:
      - id
      - name
      - location
      title: OrderStore
      type: object
    ordering.Substitute:
      description: What a picker has brought in a line's place, as the customer pays for it.
      properties:
        product_id:
          title: Product Id
          type: string
        name:
          title: Name
          type: string
        unit_price:
          title: Unit Price
          type: integer
        quantity:
          title: Quantity
          type: integer
        amount:
          title: Amount
          type: integer
        tax_rate:
          title: Tax Rate
          type: integer
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
      required:
      - product_id
      - name
      - unit_price
      - quantity
      - amount
      - tax_rate
      - min_age
      title: Substitute
      type: object
    ordering.Terms:
      description: How a line is sold, frozen when it is ordered.
      properties:
        unit:
          default: each
          title: Unit
          type: string
        tolerance:
          default: 0
          title: Tolerance
          type: integer
        tax_rate:
          default: 0
          title: Tax Rate
          type: integer
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Barcode
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Min Age
        perishable:
          default: false
          title: Perishable
          type: boolean
        substitutes:
          default: false
          title: Substitutes
          type: boolean
        note:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Note
      title: OrderingTerms
      type: object
    payments.BalanceEvent:
      description: The mall's balance at the processor, read just after its transactions.
      properties:
        id:
          title: Id
          type: string
        available:
          title: Available
          type: integer
        pending:
          description: What has yet to settle.
          title: Pending
          type: integer
        currency:
          title: Currency
          type: string
        read_at:
          format: date-time
          title: Read At
          type: string
        version:
          title: Version
          type: integer
      required:
      - id
      - available
      - pending
      - currency
      - read_at
      - version
      title: BalanceEvent
      type: object
    payments.BalanceTransactionEvent:
      description: A change of the mall's balance at the processor. Its id is the processor's.
      properties:
        id:
          title: Id
          type: string
        kind:
          $ref: '#/components/schemas/payments.Kind'
          description: '`other` is another business''s, or of an unknown type.'
        processor_type:
          title: Processor Type
          type: string
        amount:
          description: It adds this to the balance, less `fee`.
          title: Amount
          type: integer
        fee:
          title: Fee
          type: integer
        currency:
          title: Currency
          type: string
        created_at:
          format: date-time
          title: Created At
          type: string
        available_at:
          format: date-time
          title: Available At
          type: string
        payment_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payment Id
        order_id:
          anyOf:
          - type: string
          - type: 'null'
          description: Only this can differ in a later version.
          title: Order Id
        payout_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payout Id
        store_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Store Id
        version:
          title: Version
          type: integer
      required:
      - id
      - kind
      - processor_type
      - amount
      - fee
      - currency
      - created_at
      - available_at
      - payment_id
      - order_id
      - payout_id
      - store_id
      - version
      title: BalanceTransactionEvent
      type: object
    payments.ConnectedAccountEvent:
      description: The account at the processor that a store's owner has set up, or has begun to.
      properties:
        id:
          title: Id
          type: string
        store_id:
          title: Store Id
          type: string
        account:
          title: Account
          type: string
        can_be_paid:
          title: Can Be Paid
          type: boolean
        store_version:
          description: The store's, when its owner last asked to set it up.
          title: Store Version
          type: integer
        asked_at:
          format: date-time
          title: Asked At
          type: string
        version:
          title: Version
          type: integer
      required:
      - id
      - store_id
      - account
      - can_be_paid
      - store_version
      - asked_at
      - version
      title: ConnectedAccountEvent
      type: object
    payments.DisputesEvent:
      description: How much of a paid invoice is in open disputes, and how much has been lost in them.
      properties:
        id:
          title: Id
          type: string
        order_id:
          title: Order Id
          type: string
        open:
          title: Open
          type: integer
        lost:
          title: Lost
          type: integer
        version:
          title: Version
          type: integer
      required:
      - id
      - order_id
      - open
      - lost
      - version
      title: DisputesEvent
      type: object
    payments.InvoiceEvent:
      description: 'An invoice as it now stands, named for its status. Its id is its order''s.


        It is `charged` once it has its money, and `paid` once its goods have been handed over too.'
      properties:
        id:
          title: Id
          type: string
        customer_id:
          title: Customer Id
          type: string
        status:
          title: Status
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
        amount:
          title: Amount
          type: integer
        waived:
          title: Waived
          type: integer
        currency:
          title: Currency
          type: string
        version:
          title: Version
          type: integer
        collect_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          title: Collect By
        needs_card:
          default: false
          description: It is open, and its hold cannot pay it.
          title: Needs Card
          type: boolean
        taken_off:
          default: []
          description: All that the counter has kept so far.
          items:
            $ref: '#/components/schemas/payments.PricedGoods'
          title: Taken Off
          type: array
        paid_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          title: Paid At
        handed_over_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          title: Handed Over At
        handed_over_by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Handed Over By
        age_checked:
          default: false
          title: Age Checked
          type: boolean
        payment_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The hold that is to pay it, or has.
          title: Payment Id
      required:
      - id
      - customer_id
      - status
      - reason
      - amount
      - waived
      - currency
      - version
      title: InvoiceEvent
      type: object
    payments.Kind:
      enum:
      - charge
      - refund
      - dispute
      - transfer
      - transfer_reversal
      - bank
      - fee
      - other
      title: Kind
      type: string
    payments.PricedGoods:
      description: Part of a line with what it costs, such as goods that are left at the counter.
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        quantity:
          title: Quantity
          type: integer
        amount:
          title: Amount
          type: integer
      required:
      - line_id
      - product_id
      - quantity
      - amount
      title: PricedGoods
      type: object
    payments.RefundEvent:
      description: A refund, named for its status. Keyed by its own id, so compaction keeps the invoice.
      properties:
        id:
          title: Id
          type: string
        order_id:
          title: Order Id
          type: string
        customer_id:
          title: Customer Id
          type: string
        amount:
          title: Amount
          type: integer
        currency:
          title: Currency
          type: string
        status:
          title: Status
          type: string
        created_at:
          format: date-time
          title: Created At
          type: string
        version:
          title: Version
          type: integer
        lines:
          default: []
          description: What came back, if it is a return.
          items:
            $ref: '#/components/schemas/payments.PricedGoods'
          title: Lines
          type: array
        restock:
          default: false
          title: Restock
          type: boolean
        restocked:
          default: []
          description: 'With `restock`: all the order''s returns that go on sale again, so far.'
          items:
            $ref: '#/components/schemas/payments.PricedGoods'
          title: Restocked
          type: array
        borne_by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: '`mall` or a store''s id.'
          title: Borne By
        shares:
          anyOf:
          - items:
              $ref: '#/components/schemas/payments.Share'
            type: array
          - type: 'null'
          default: null
          description: 'By line: how much less the customer has `paid`, and its store has `kept`. Null
            if the invoice has no lines, and in the events of earlier releases.'
          title: Shares
        succeeded_as:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          description: Its turn among its invoice's refunds.
          title: Succeeded As
        failed_as:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          description: Likewise, if it failed after succeeding.
          title: Failed As
        made_by:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: A user's id, or `processor`.
          title: Made By
        processor_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Processor Id
        failure:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: In the processor's words.
          title: Failure
        is_accepted:
          default: false
          description: The processor has accepted it as pending, so its goods are back.
          title: Is Accepted
          type: boolean
        succeeded_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: Only if it was accepted first.
          title: Succeeded At
      required:
      - id
      - order_id
      - customer_id
      - amount
      - currency
      - status
      - created_at
      - version
      title: RefundEvent
      type: object
    payments.Share:
      description: By how much a refund lowers one line's two figures.
      properties:
        line_id:
          title: Line Id
          type: string
        product_id:
          title: Product Id
          type: string
        paid:
          title: Paid
          type: integer
        kept:
          title: Kept
          type: integer
      required:
      - line_id
      - product_id
      - paid
      - kept
      title: Share
      type: object
    payments.TransferEvent:
      description: A payout's transfer, named for its status. It lets a restore take back a refusal.
      properties:
        id:
          title: Id
          type: string
        store_id:
          title: Store Id
          type: string
        account:
          title: Account
          type: string
        amount:
          title: Amount
          type: integer
        currency:
          title: Currency
          type: string
        status:
          title: Status
          type: string
        processor_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Processor Id
        failure:
          anyOf:
          - type: string
          - type: 'null'
          title: Failure
        version:
          title: Version
          type: integer
        cancel_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: An admin has given it up, from then on.
          title: Cancel At
        waits_for:
          anyOf:
          - $ref: '#/components/schemas/payments.WaitsFor'
          - type: 'null'
          default: null
          description: The mall's `funds`, its store's `account`, or its own `cancellation`.
      required:
      - id
      - store_id
      - account
      - amount
      - currency
      - status
      - processor_id
      - failure
      - version
      title: TransferEvent
      type: object
    payments.WaitsFor:
      enum:
      - funds
      - account
      - cancellation
      title: WaitsFor
      type: string
    stores.BankAccount:
      description: Where a person pays a store that has no `payout_account`.
      properties:
        holder:
          title: Holder
          type: string
        number:
          title: Number
          type: string
        bank_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Bank Code
      required:
      - holder
      - number
      title: StoresBankAccount
      type: object
    stores.Commission:
      description: The rate for orders placed from `since` on. As an event, it sets a new one.
      properties:
        since:
          format: date-time
          title: Since
          type: string
        rate:
          title: Rate
          type: integer
        version:
          default: 0
          title: Version
          type: integer
      required:
      - since
      - rate
      title: Commission
      type: object
    stores.ProductEvent:
      description: A product as it now stands.
      properties:
        id:
          title: Id
          type: string
        store_id:
          title: Store Id
          type: string
        sku:
          title: Sku
          type: string
        name:
          title: Name
          type: string
        description:
          anyOf:
          - type: string
          - type: 'null'
          title: Description
        price:
          title: Price
          type: integer
        currency:
          title: Currency
          type: string
        removed:
          title: Removed
          type: boolean
        version:
          title: Version
          type: integer
        category:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Category
        images:
          default: []
          items:
            type: string
          title: Images
          type: array
        group:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Group
        options:
          additionalProperties:
            type: string
          default: {}
          description: What tells it from the rest of its group.
          title: Options
          type: object
        first_count:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          description: The stock with which it was added.
          title: First Count
        continues:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The removed product whose shelf it has.
          title: Continues
        terms:
          anyOf:
          - $ref: '#/components/schemas/stores.ProductTerms'
          - type: 'null'
          default: null
          description: Null if every one has its default.
      required:
      - id
      - store_id
      - sku
      - name
      - description
      - price
      - currency
      - removed
      - version
      title: ProductEvent
      type: object
    stores.ProductTerms:
      properties:
        unit:
          description: 'each, or kg: the price is then a kilogram''s, and counts grams.'
          title: Unit
          type: string
        tax_rate:
          description: Included in the price. 2000 is 20%.
          title: Tax Rate
          type: integer
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          title: Barcode
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
        perishable:
          title: Perishable
          type: boolean
        substitutable:
          title: Substitutable
          type: boolean
        on_sale:
          title: On Sale
          type: boolean
      required:
      - unit
      - tax_rate
      - barcode
      - min_age
      - perishable
      - substitutable
      - on_sale
      title: ProductTerms
      type: object
    stores.StoreEvent:
      description: A store as it now stands. People are named by id, since a token's subject is personal.
      properties:
        id:
          title: Id
          type: string
        name:
          title: Name
          type: string
        location:
          title: Location
          type: string
        owner_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Owner Id
        participating:
          title: Participating
          type: boolean
        version:
          title: Version
          type: integer
        email:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Email
        members:
          additionalProperties:
            type: string
          default: {}
          description: Each one's role, by their id.
          title: Members
          type: object
        legal_name:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Legal Name
        address:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Address
        tax_number:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Tax Number
        payout_account:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Payout Account
        bank_account:
          anyOf:
          - $ref: '#/components/schemas/stores.BankAccount'
          - type: 'null'
          default: null
          description: For the ledger. Pass it to nobody.
        commissions:
          default: []
          description: Oldest first.
          items:
            $ref: '#/components/schemas/stores.Commission'
          title: Commissions
          type: array
        scale_layouts:
          default: []
          description: How its scale's labels are read.
          items:
            type: string
          title: Scale Layouts
          type: array
      required:
      - id
      - name
      - location
      - owner_id
      - participating
      - version
      title: StoreEvent
      type: object
