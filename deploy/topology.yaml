# What runs, what the ingress sends where, and which topics exist. Every deployment reads this.

# `routes` are path prefixes, and `calls` are whom it asks over HTTP. A service with `topics` has a
# database and a connector; each topic is named mallbots.<service>.<kind>.
services:
  customers:
    routes: [/api/v1/customers, /api/v1/ops/customers]
    topics: [events, commands, pulse]
  stores:
    routes: [/api/v1/stores, /api/v1/products, /api/v1/ops/stores]
    topics: [events, pulse]
  ordering:
    routes: [/api/v1/orders, /api/v1/ops/ordering]
    calls: [stores]
    topics: [events, commands, pulse]
  depot:
    routes: [/api/v1/stock, /api/v1/shopping-lists, /api/v1/pickup, /api/v1/ops/depot]
    calls: [stores]
    topics: [events, commands, pulse]
  payments:
    routes: [/api/v1/payments, /api/v1/invoices, /api/v1/ops/payments]
    calls: [cards, stores]
    topics: [events, commands, pulse]
  cosec:
    routes: [/api/v1/sagas, /api/v1/ops/cosec]
    topics: [replies, pulse]
  search:
    routes: [/api/v1/search, /api/v1/ops/search]
    topics: [pulse]
  baskets:
    routes: [/api/v1/baskets, /api/v1/ops/baskets]
    calls: [stores]
    topics: [events, pulse]
  notifications:
    routes: [/api/v1/notifications, /api/v1/webhooks, /api/v1/ops/notifications]
    calls: [mail]
    topics: [events, pulse]
  ledger:
    routes: [/api/v1/ledger, /api/v1/ops/ledger]
    calls: [stores]
    # Where the operator brings the databases, it runs once they have named one for it.
    optional: true
    topics: [events, commands, pulse]
  console:
    routes: [/]
    topics: []

topicKinds:
  # A key's newest record stays for ever, so any copy can be rebuilt. Older ones stay 7 to 8 days.
  events:
    cleanup.policy: compact
    min.compaction.lag.ms: "604800000"
    max.compaction.lag.ms: "691200000"
  commands:
    retention.ms: "604800000"
  replies:
    retention.ms: "604800000"
  # A service sends itself a pulse every few seconds, to measure the way through Debezium and Kafka.
  # Pulses also show a restored database how much it has forgotten, so they stay as commands do.
  pulse:
    retention.ms: "604800000"
