"""What Kafka, the databases and the logs say happened, whatever the services' APIs say."""

from contextlib import closing
from dataclasses import dataclass

import psycopg
from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, TopicPartition
from confluent_kafka.admin import AdminClient

from mallbots_cli.stack.kafka import PARTITIONS
from tests.support.waiting import eventually

REPLIES = "mallbots.cosec.replies"
ORDER_EVENTS = "mallbots.ordering.events"
# Where each service first hears of a new order.
HEARS_ON = {
    "cosec": ORDER_EVENTS,
    "search": ORDER_EVENTS,
    "notifications": ORDER_EVENTS,
    "customers": "mallbots.customers.commands",
    "depot": "mallbots.depot.commands",
    "payments": "mallbots.payments.commands",
    "ordering": "mallbots.ordering.commands",
}


@dataclass(frozen=True)
class Record:
    id: str
    type: str
    key: str
    topic: str
    partition: int
    offset: int


class Evidence:
    def __init__(self, stack):
        self._stack = stack

    def records(self, topic, keys):
        """The topic's records that have one of these keys, duplicates included."""
        found, unfinished = [], PARTITIONS
        with self._onlooker("evidence") as kafka:
            kafka.assign([TopicPartition(topic, n, OFFSET_BEGINNING) for n in range(PARTITIONS)])
            while unfinished:
                record = kafka.poll(30)
                assert record is not None, "Kafka does not answer"
                if error := record.error():
                    assert error.code() == KafkaError._PARTITION_EOF, error
                    kafka.pause([TopicPartition(topic, record.partition())])
                    unfinished -= 1
                elif (key := (record.key() or b"").decode(errors="replace")) in keys:
                    id_, type_ = (dict(record.headers())[h].decode() for h in ("ce_id", "ce_type"))
                    found.append(
                        Record(id_, type_, key, topic, record.partition(), record.offset())
                    )
        return found

    def until_sent_to(self, service, orders):
        """Wait for the service's first message about each order to be in Kafka, and return them."""

        def all_there():
            found = self.records(HEARS_ON[service], orders)
            if service == "notifications":  # It passes over an order until that is approved.
                found = [record for record in found if ".approved." in record.type]
            first = {record.key: record for record in reversed(found)}
            assert first.keys() == set(orders)
            return list(first.values())

        return eventually(all_there)

    def passed(self, service, records):
        """Those of the records that the service's committed offsets have moved past."""
        places = [TopicPartition(*place) for place in {(r.topic, r.partition) for r in records}]
        with self._onlooker(service) as kafka:
            offsets = {(p.topic, p.partition): p.offset for p in kafka.committed(places, 30)}
        return [r for r in records if r.offset < offsets[r.topic, r.partition]]

    def consumers(self, service):
        """How many partitions each member of the service's consumer group has."""
        admin = AdminClient({"bootstrap.servers": self._stack.kafka})
        group = admin.describe_consumer_groups([service], request_timeout=30)[service].result()
        return [len(member.assignment.topic_partitions) for member in group.members]

    def until_answered_once(self, service, records):
        """Wait for the offsets to pass the records, each of which must have had one answer.

        A saga sends an unanswered command again, so a finished order would not show a lost one.
        """
        eventually(lambda: self.passed(service, records) == records)
        answers = self._column(
            service,
            "SELECT causation_id FROM outbox WHERE causation_id = ANY(%s) AND topic <> %s",
            [record.id for record in records],
            f"mallbots.{service}.events",
        )
        # cosec answers a new order with two commands, to customers and to payments.
        each = 2 if service == "cosec" else 1
        assert sorted(answers) == sorted(record.id for record in records * each)

    def orders_of(self, customer):
        """Those that ordering has committed, whether or not it told the customer."""
        query = "SELECT DISTINCT key FROM outbox WHERE topic = %s AND strpos(payload, %s) > 0"
        return self._column("ordering", query, ORDER_EVENTS, customer.id)

    def ever_parked(self, service):
        return set(self._column(service, "SELECT id FROM parked_messages"))

    def log_from_now(self, name):
        """Returns a function that gives what the component has logged since this call."""
        path = self._stack.log_path(name)
        start = path.stat().st_size
        return lambda: path.read_bytes()[start:].decode(errors="replace")

    def _column(self, service, query, *parameters):
        with psycopg.connect(self._stack.databases[service]) as connection:
            return [value for (value,) in connection.execute(query, parameters)]

    def _onlooker(self, group):
        """A consumer that neither joins the group nor commits."""
        config = {"bootstrap.servers": self._stack.kafka, "group.id": group}
        config |= {"enable.auto.commit": False, "enable.partition.eof": True}
        return closing(Consumer(config | {"fetch.wait.max.ms": 10}))
