"""Sending a thread's next notice, as a call that the thread owes."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

import sqlalchemy as sa

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_customers.pickups import Collecting, Pickup
from mallbots_notifications.for_customers.threads import Channel, Contact, Kind, Status, Thread
from mallbots_notifications.messages import ScheduleChanged
from mallbots_notifications.sending.sender import Content, Sender, Undeliverable
from mallbots_notifications.sending.smtp import LONGEST_SEND
from mallbots_notifications.tables import (
    CONTACTS,
    PICKUPS,
    RECEIPTS,
    SCHEDULES,
    THREADS,
    contacts,
    installation,
    threads,
)
from mallbots_notifications.wording.templates import Templates

_OF_COLLECTING = Kind.READY, Kind.NEW_CARD, Kind.REMINDER
_HAS_SOMETHING_TO_SEND = sa.and_(
    threads.c.notices.contains([{"status": Status.PENDING.value}]),
    sa.func.json_typeof(threads.c.order) == "object",
    sa.exists().where(contacts.c.id == threads.c.customer_id),
)


@dataclass(frozen=True)
class Outgoing:
    notice_id: str
    channel: Channel
    address: str
    content: Content
    lease_ends: datetime | None


@dataclass(frozen=True)
class Outcome:
    outgoing: Outgoing
    status: Status
    detail: str | None
    at: datetime


class NoticeCalls(OwedCalls[Thread, Outgoing, Outcome]):
    rows = THREADS
    kinds = tuple(channel.value for channel in Channel)
    kind = sa.case((_HAS_SOMETHING_TO_SEND, threads.c.channel))
    order_id = threads.c.order_id

    lease = LONGEST_SEND * 1.5
    # A try is cheap, and "ready" is worth little once it is late.
    backoff = Backoff(longest=timedelta(seconds=30))
    batch = 50

    def __init__(
        self, database: Database, senders: Mapping[Channel, Sender], templates: Templates
    ) -> None:
        super().__init__(database)
        self._senders = senders
        self._templates = templates
        self._installed_at: datetime | None = None

    def review(self, tx: Transaction, state: Thread) -> Thread:
        self._installed_at = self._installed_at or tx.execute(sa.select(installation)).scalar_one()
        contact = _contacts(tx).get(state.customer_id)
        return state.review(contact, self._installed_at, tx.now, _collection(tx, state))

    def request(self, tx: Transaction, state: Thread) -> Outgoing:
        notice, contact = state.next_notice, _contacts(tx).get(state.customer_id)
        if not (notice and contact and state.order):
            raise ValueError("review left a thread due with nothing to send")
        collecting = _collection(tx, state)
        receipts = [RECEIPTS.read(tx, id_) for id_ in notice.receipt_ids]
        content = self._templates.for_notice(
            notice, state.channel, state.order, contact.name, collecting, receipts
        )
        address = contact.address_on(state.channel) or ""
        return Outgoing(notice.id, state.channel, address, content, state.due_at)

    def call(self, request: Outgoing) -> Outcome:
        if request.channel not in self._senders:
            raise Unavailable("MALLBOTS_SMS_WEBHOOK_URL is not set.")
        try:
            self._senders[request.channel].send(request.notice_id, request.address, request.content)
        except Undeliverable as refusal:
            return Outcome(request, Status.FAILED, str(refusal), self.database.clock())
        return Outcome(request, Status.SENT, None, self.database.clock())

    def record(self, tx: Transaction, id_: str, answer: Outcome) -> None:
        thread = THREADS.lock(tx, id_)
        thread = thread.end(answer.outgoing.notice_id, answer.status, answer.detail, answer.at)
        # Otherwise the timer is another try's lease, which must not be cut short.
        if thread.due_at == answer.outgoing.lease_ends:
            thread = thread.move_on(tx.now)
        THREADS.save(tx, thread)


def _collection(tx: Transaction, thread: Thread) -> Collecting:
    if not any(notice.kind in _OF_COLLECTING for notice in thread.notices):
        return Collecting()
    schedule, pickups = _pickups(tx)
    return Collecting(schedule, pickups.get(thread.order_id))


@lru_cache(maxsize=1)
def _pickups(tx: Transaction) -> tuple[ScheduleChanged | None, dict[str, Pickup]]:
    """The schedule, if the mall has pickup hours, and the pickups of a batch of threads."""
    schedules = map(SCHEDULES.parse, tx.execute(SCHEDULES.select).all())
    pickups = PICKUPS.read_all(tx, {thread.order_id for thread in THREADS.locked(tx)})
    return next((schedule for schedule in schedules if schedule.hours), None), pickups


# One query serves a batch of threads, and `request` gets the contact that `review` saw.
@lru_cache(maxsize=1)
def _contacts(tx: Transaction) -> dict[str, Contact]:
    return CONTACTS.read_all(tx, {thread.customer_id for thread in THREADS.locked(tx)})
