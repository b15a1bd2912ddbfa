"""Messages that commit with the state they are about. Only Debezium moves them to Kafka."""

from typing import TYPE_CHECKING

from pydantic_core import to_json

from mallbots_chassis.ids import new_id
from mallbots_chassis.messages import Message
from mallbots_chassis.messaging.claim_check import ClaimCheck
from mallbots_chassis.observability import telemetry
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.tables import claim_checks, outbox

if TYPE_CHECKING:
    from mallbots_chassis.storage.transaction import Transaction

# An optional column stays NULL. Its default, '', is for Debezium to send in place of that.
_INSERT = bulk.inserts(outbox, [c.name for c in outbox.c if c.nullable or c.server_default is None])
_NOTE_THE_PLACE = bulk.inserts(claim_checks, ["key", "place"])


class Outbox:
    def __init__(self, tx: "Transaction", claim_check: ClaimCheck, settings: Settings) -> None:
        self._tx = tx
        self._settings = settings
        self.claim_check = claim_check
        # How many messages this transaction has added.
        self.added = 0

    def add(self, message: Message, topic: str, key: str, **columns: str) -> None:
        self._settings.must_have_topic(topic, type(message).__name__)
        tx, id_, payload = self._tx, new_id(), to_json(message)
        cause = tx.cause
        # Before the commit, so that no message names a missing object. A rollback leaves it unused.
        if self.claim_check.put(place := f"{topic}/{id_}", payload):
            columns["data_ref"], payload = place, b"{}"
            tx.write(_NOTE_THE_PLACE, place, {"key": key, "place": place})
        row = {
            "id": id_,
            "topic": topic,
            "key": key,
            "type": message.type,
            "source": f"/mallbots/{tx.service}",
            "time": tx.now,
            "traceparent": telemetry.traceparent(),
            "correlation_id": cause.headers.get("ce_correlationid", key) if cause else key,
            "causation_id": cause.id if cause else None,
            "payload": payload.decode(),
        }
        tx.write(_INSERT, id_, row | columns)
        self.added += 1

    def delete(self, topic: str, key: str) -> None:
        """Delete an aggregate's earlier messages. Debezium may have sent them already."""
        self._tx.execute(outbox.delete().where(outbox.c.topic == topic, outbox.c.key == key))
