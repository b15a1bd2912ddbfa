# Each service gets a Postgres, a Debezium connector, and topics named mallbots.<service>.<kind>.
services:
  trips:
    package: trips
    topics: [replies]
  agency:
    package: agency
    topics: [commands, events]
