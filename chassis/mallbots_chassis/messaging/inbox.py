"""Each message takes effect once, however often it arrives, and none blocks those behind it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import sqlalchemy as sa
import structlog

from mallbots_chassis.messages import Command, Envelope, Event, Message, ReplyAddress
from mallbots_chassis.messaging import parking
from mallbots_chassis.messaging.handlers import Delivery, Handlers, Unreadable
from mallbots_chassis.messaging.locking import lock_together
from mallbots_chassis.messaging.replying import must_not_be_dropped, reply
from mallbots_chassis.observability import telemetry
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_chassis.refusal import NotFound, Refusal
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage import locks
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Wiring, must_have_run, supply

log = structlog.get_logger()

# A consumer that is handed the same message at the same moment waits here, and then finds it seen.
# An archived letter stays set aside if it comes again. The wait for the handlers' locks is set
# here too. The subqueries hide the lists' lengths, or Postgres would plan it every time.
_CLAIM = Prepared(
    sa.text("""
    INSERT INTO inbox (id)
    SELECT id FROM unnest((SELECT CAST(:ids AS text[])), (SELECT CAST(:letters AS text[])))
        AS message (id, letter)
    WHERE letter <> ALL(ARRAY(
        SELECT id FROM parked_messages
        WHERE id = ANY(CAST((SELECT CAST(:letters AS text[])) AS text[]))
        AND archive_reason IS NOT NULL
    ))
    ON CONFLICT DO NOTHING RETURNING id, set_config('lock_timeout', :wait, true)
""")
)
_SEEN = sa.text("""
    SELECT id FROM inbox WHERE id = ANY(CAST(:ids AS text[]))
    UNION ALL SELECT id FROM parked_messages WHERE id = ANY(CAST(:letters AS text[]))
""")


class _MustBeUndone(Exception):
    """A command's handler made writes, and then raised `refusal`."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class Inbox:
    def __init__(self, handlers: Handlers, wiring: Wiring) -> None:
        self.handlers = handlers
        self._wiring = wiring
        self._database: Database = wiring[Database]
        self._settings: Settings = wiring[Settings]
        self._retry_waits = locks.ShrinkingWait()

    def receive(self, batch: Sequence[Envelope]) -> None:
        """Returns once every record is handled, skipped or parked, and that is committed.

        Raises DatabaseDown while the database is down, which counts as no attempt.
        """
        deliveries = []
        for envelope in batch:
            try:
                deliveries += self._read(envelope)
            except Exception as error:
                self._park(envelope, error)
        if deliveries:
            self._deliver(deliveries)

    def retry_parked(self) -> bool:
        """Try the parked message that is due first. False if none is."""
        due = self._database.run(parking.take_due)
        if due is None:
            self._retry_waits = locks.ShrinkingWait()
            return False
        id_, envelope = due

        def retry(tx: Transaction, wait: float) -> None:
            deliveries = self._read(envelope)
            tx.wait_for_locks(wait)
            if parking.lock_if_parked(tx, id_):
                self._handle(tx, deliveries, wait)
                parking.resolve(tx, id_)

        try:
            with self._retry_waits.waiting() as wait:
                self._database.run(partial(retry, wait=wait))
        except DatabaseDown:
            raise
        except Exception as error:
            fail = partial(parking.fail, id_=id_, error=error, settings=self._settings)
            with self._log_context(envelope):
                self._database.run(fail)
        return True

    @property
    def copied_topics(self) -> list[str]:
        return sorted({s.topic for s in self.handlers.subscriptions.values() if _is_copy(s.model)})

    def never_seen(self, batch: Sequence[Envelope]) -> list[Envelope]:
        """The messages for a handler of this service that are neither handled nor parked."""
        wanted = {parking.id_for(each): each for each in batch if self.handlers.takes(each)}
        if not wanted:
            return []
        asking = {"ids": [each.id for each in wanted.values()], "letters": list(wanted)}
        seen = self._database.run(lambda tx: set(tx.execute(_SEEN, asking).scalars()))
        return [each for letter, each in wanted.items() if seen.isdisjoint([letter, each.id])]

    def copy_again(self, batch: Sequence[Envelope], lost: dict[str, str] | None = None) -> int:
        """Run only the handlers that follow a state, past the inbox. Returns how many ran.

        `lost` gathers, by key, why the key's last record so far has no payload.
        """
        copies, lost = [], {} if lost is None else lost
        for envelope in batch:
            try:
                # What cannot be read is among the dead letters already.
                with suppress(Unreadable):
                    copies += [
                        each for each in self._read(envelope) if _is_copy(type(each.message))
                    ]
                lost.pop(envelope.key, None)
            except LookupError as error:
                lost[envelope.key] = str(error)

        def apply(tx: Transaction) -> None:
            self._apply(tx, copies)
            if tx.outbox.added:
                raise RuntimeError("a handler that keeps a copy must send nothing")

        self._database.run_patiently(apply)
        return len(copies)

    def _read(self, envelope: Envelope) -> list[Delivery]:
        delivery = self.handlers.read(envelope, self._database.claim_check.get)
        if delivery is None:
            return []
        reply_to = envelope.headers.get("ce_replyto")
        if isinstance(delivery.message, Command) and not self._settings.may_reply_to(reply_to):
            raise Unreadable(f"ce_replyto is {reply_to!r}, which is not in MALLBOTS_REPLY_TOPICS")
        return [delivery]

    def _deliver(self, deliveries: list[Delivery]) -> None:
        waits = locks.ShrinkingWait()
        if len(deliveries) > 1 and self._failure_of(deliveries, waits) is None:
            return
        # A batch has no savepoints, so the culprit is found by doing it a message at a time.
        for delivery in deliveries:
            if (error := self._failure_of([delivery], waits)) is not None:
                self._park(delivery.envelope, error)

    def _failure_of(
        self, deliveries: list[Delivery], waits: locks.ShrinkingWait
    ) -> Exception | None:
        def handle(tx: Transaction, wait: float) -> None:
            if wait < locks.BATCH_WAIT:
                # The claim can wait too, behind a replica that froze with the same messages.
                tx.wait_for_locks(wait)
            self._handle(tx, deliveries, wait)

        try:
            with waits.waiting() as wait:
                self._database.run(partial(handle, wait=wait))
        except DatabaseDown:
            raise
        except Exception as error:
            return error
        return None

    def _park(self, envelope: Envelope, error: Exception) -> None:
        with self._log_context(envelope):
            self._database.run(lambda tx: parking.park(tx, envelope, error, self._settings))

    def _log_context(self, envelope: Envelope) -> telemetry.LogContext:
        return telemetry.LogContext(
            self._wiring[LoggedId], envelope, envelope.headers.get("traceparent")
        )

    def _handle(self, tx: Transaction, deliveries: list[Delivery], wait: float) -> None:
        try:
            self._apply(tx, self._claim(tx, deliveries, wait))
        except _MustBeUndone as undo:
            if len(deliveries) > 1:
                raise
            # It is alone in the transaction, so a rollback undoes its writes and nobody else's.
            tx.rollback()
            for delivery in self._claim(tx, deliveries, wait):
                with self._log_context(delivery.envelope):
                    log.warning("a raised refusal undid writes", type=delivery.envelope.type)
                reply(tx, ReplyAddress.of(delivery.envelope), undo.refusal)

    def _claim(self, tx: Transaction, deliveries: list[Delivery], wait: float) -> list[Delivery]:
        """Those that have not been handled before."""
        by_id = {delivery.envelope.id: delivery for delivery in deliveries}
        ids = sorted(by_id)
        letters = [parking.id_for(by_id[id_].envelope) for id_ in ids]
        claims = tx.fetch(_CLAIM, ids=ids, letters=letters, wait=locks.as_setting(wait))
        claimed = {claim.id for claim in claims}
        if duplicates := len(deliveries) - len(claimed):
            log.info("duplicates dropped", count=duplicates)
        return [delivery for id_, delivery in by_id.items() if id_ in claimed]

    def _apply(self, tx: Transaction, deliveries: list[Delivery]) -> None:
        for prefetch in self.handlers.prefetches:
            must_have_run(prefetch, prefetch([delivery.message for delivery in deliveries], tx))
        wanted = [(p.lock, d.message) for d in deliveries for p in d.subscription.locked]
        lock_together(wanted, self._wiring, tx)
        for delivery in deliveries:
            self._call(tx, delivery)

    def _call(self, tx: Transaction, delivery: Delivery) -> None:
        envelope = delivery.envelope
        tx.cause = envelope
        attributes = {
            "messaging.system": "kafka",
            "messaging.operation.type": "process",
            "messaging.operation.name": "process",
            "messaging.consumer.group.name": self._database.service,
            "messaging.destination.name": envelope.topic,
            "messaging.message.id": envelope.id,
            "messaging.kafka.message.key": envelope.key,
            "cloudevents.event_type": envelope.type,
        }
        context = self._log_context(envelope)
        with (
            context,
            telemetry.resume_trace(f"process {envelope.topic}", context.parent, attributes),
        ):
            log.debug("handling", type=envelope.type, key=envelope.key, message_id=envelope.id)
            if isinstance(delivery.message, Command):
                reply(tx, ReplyAddress.of(envelope), self._answer(tx, delivery))
            else:
                self._run_handler(tx, delivery)

    def _answer(self, tx: Transaction, command: Delivery) -> object:
        changes = tx.changes
        try:
            return self._run_handler(tx, command)
        except NotFound:
            # A command names only what must exist, so this is a fault, not a business answer.
            raise
        except Refusal as refusal:
            if tx.changes != changes:
                raise _MustBeUndone(refusal) from None
            return refusal

    def _run_handler(self, tx: Transaction, delivery: Delivery) -> object:
        message, subscription = delivery.message, delivery.subscription
        locked = {p.name: p.argument(message, self._wiring, tx) for p in subscription.locked}
        provided = supply(subscription.needs, self._wiring, tx)
        handler = subscription.function
        returned = must_have_run(handler, handler(message, **locked, **provided))
        if returned is not None:
            must_not_be_dropped(handler, type(returned), is_answered=isinstance(message, Command))
        return returned


def _is_copy(message: type[Message]) -> bool:
    return "*" in message.type and issubclass(message, Event) and message.is_copied
