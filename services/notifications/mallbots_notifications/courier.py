"""Sending a notice: commit a lease, send with no lock held, commit the outcome."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cached_property, partial

import structlog

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided
from mallbots_notifications.channels import Sender, Undeliverable
from mallbots_notifications.domain import LEASE, Channel, Notice, Status, Thread
from mallbots_notifications.tables import CONTACTS, THREADS, installed_at
from mallbots_notifications.wording import Words, words_for

log = structlog.get_logger()


class Courier(Provided):
    def __init__(self, database: Database, senders: Mapping[Channel, Sender]) -> None:
        self._database = database
        self._senders = senders

    def take(self, tx: Transaction, thread: Thread) -> None:
        """Skip what is not to be sent, and send the next notice once `tx` has committed."""
        contact = CONTACTS.read_all(tx, [thread.customer_id]).get(thread.customer_id)
        while (notice := thread.next) and (
            reason := thread.reason_to_skip(notice, contact, self._installed_at, tx.now)
        ):
            thread = thread.end(notice, Status.SKIPPED, reason, tx.now)
        if notice and contact and thread.order and thread.channel in self._senders:
            words = words_for(notice, thread.order, contact.name)
            address = contact.address_on(thread.channel) or ""
            tx.after_commit(partial(self._send, thread, notice, address, words, tx.now))
            THREADS.save(tx, thread.lease(tx.now))
        else:
            THREADS.save(tx, thread.postpone(tx.now))

    def _send(
        self, thread: Thread, notice: Notice, address: str, words: Words, leased_at: datetime
    ) -> None:
        # Those before it in the batch were slow, and it could now outlast its lease.
        if self._database.clock() - leased_at > LEASE / 3:
            return
        status, detail = Status.SENT, None
        try:
            self._senders[thread.channel].send(notice.id, address, words)
        except Undeliverable as refusal:
            status, detail = Status.FAILED, str(refusal)
        except Unavailable as outage:
            log.warning("not sent yet", order_id=thread.order_id, cause=str(outage))
            self._change(thread, Thread.postpone)
            return
        self._change(thread, lambda current, now: current.end(notice, status, detail, now))

    def _change(self, thread: Thread, rule: Callable[[Thread, datetime], Thread]) -> None:
        self._database.run(lambda tx: THREADS.save(tx, rule(THREADS.lock(tx, thread.id), tx.now)))

    @cached_property
    def _installed_at(self) -> datetime:
        return self._database.run(installed_at)
