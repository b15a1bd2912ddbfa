"""What a customer is to be told about an order, and in which order."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Refusal
from mallbots_notifications.for_customers.bundles import Bundle, Occasion
from mallbots_notifications.for_customers.orders import Order
from mallbots_notifications.for_customers.pickups import Collecting, Pickup
from mallbots_notifications.for_customers.receipts import Receipt

_SHORTEST_PAUSE = timedelta(seconds=1)
_LONGEST_PAUSE = timedelta(seconds=30)
# A customer's event may come after their order's. One who never registered has none.
_WAIT_FOR_NEWS = timedelta(hours=1)
# "Ready" gives the deadline, which comes from payments, but goes without it in an outage.
_WAIT_FOR_THE_DEADLINE = timedelta(minutes=1)
# Receipts that were issued together come as separate events, and one may be held up for long.
_WAIT_FOR_RECEIPTS = timedelta(minutes=1)
_NO_CUSTOMER, _NO_ORDER = "The customer is not registered.", "The order is not known."
_SAYS_NOTHING_NEW = "Its receipts have no tax and no legal details."


class OutOfDate(Refusal):
    """The order has moved on, so this notification would mislead. Dismiss it."""

    code = "out_of_date"


class Channel(StrEnum):
    EMAIL = "email"
    SMS = "sms"


class Kind(StrEnum):
    APPROVED = "approved"
    READY = "ready"
    NEW_CARD = "new_card"
    REMINDER = "reminder"
    REJECTED = "rejected"
    CANCELLED = "cancelled"
    REFUNDED = "refunded"
    RECEIPT = "receipt"


_WHILE_WAITING = Kind.NEW_CARD, Kind.REMINDER


class Status(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    FAILED = "failed"
    SKIPPED = "skipped"

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        """Generated clients name their class by this title."""
        return handler(schema) | {"title": "NotificationsStatus"}


@dataclass(frozen=True)
class Contact:
    id: str
    name: str | None
    email: str | None
    phone: str | None
    version: int

    def address_on(self, channel: Channel) -> str | None:
        return self.email if channel is Channel.EMAIL else self.phone


@dataclass(frozen=True)
class Notice:
    """One thing to tell. It has neither address nor text, so an erasure need not touch it."""

    id: str
    kind: Kind
    # When its order or its refund was made.
    about: datetime
    noted_at: datetime
    amount: int | None = None
    status: Status = Status.PENDING
    detail: str | None = None
    ended_at: datetime | None = None
    bundle: Bundle | None = None

    @property
    def receipt_ids(self) -> tuple[str, ...]:
        if self.bundle:
            return self.bundle.receipt_ids
        # Release 0.2.0 stored a notice for each receipt, under the receipt's id.
        return (self.id,) if self.kind is Kind.RECEIPT else ()

    def waits_for_more(self, collecting: Collecting, now: datetime) -> bool:
        """Whether something that it should tell has yet to arrive, and may still do so in time."""
        age = now - self.noted_at
        if self.bundle:
            return self.bundle.awaited > 0 and age < _WAIT_FOR_RECEIPTS
        lacks_deadline = collecting.schedule is not None and collecting.pickup is None
        return self.kind is Kind.READY and lacks_deadline and age < _WAIT_FOR_THE_DEADLINE


@dataclass(frozen=True)
class Thread(Owing):
    """An order's notices on one channel. They go one at a time, so none overtakes another."""

    order_id: str
    customer_id: str
    channel: Channel
    order: Order | None = None
    notices: tuple[Notice, ...] = ()
    # When the last of the notices that have been pruned was noted.
    pruned_up_to: datetime | None = None

    @property
    def next_notice(self) -> Notice | None:
        waiting = [notice for notice in self.notices if notice.status is Status.PENDING]
        return min(waiting, key=_rank, default=None)

    @property
    def is_cancelled(self) -> bool:
        return self.order is not None and self.order.status == "cancelled"

    def notice(self, id_: str) -> Notice:
        [notice] = [notice for notice in self.notices if notice.id == id_]
        return notice

    def notice_with_receipt(self, receipt_id: str) -> Notice | None:
        return next((each for each in self.notices if receipt_id in each.receipt_ids), None)

    def add_order_news(self, order: Order, created_at: datetime, now: datetime) -> "Thread":
        """Keep the latest state of the order, and add the notice of this state's status."""
        if self.pruned_up_to and self.order and order.version <= self.order.version:
            return self
        latest = self.order if self.order and self.order.version > order.version else order
        notice = Notice(id_of(f"{self.id}/{order.status}"), Kind(order.status), created_at, now)
        gave_up = [each for each in self.notices if each.detail == _NO_ORDER]
        return replace(self, order=latest)._add(notice)._revive(gave_up, now)

    def after_customer_registered(self, sent_at: datetime, now: datetime) -> "Thread":
        """Send what was skipped for an unknown customer, if their event was only held up."""
        gave_up = [each for each in self.notices if each.detail == _NO_CUSTOMER]
        return self._revive([n for n in gave_up if sent_at < n.noted_at + _WAIT_FOR_NEWS], now)

    def add_refund(self, refund_id: str, amount: int, made_at: datetime, now: datetime) -> "Thread":
        if self.pruned_up_to and made_at <= self.pruned_up_to:
            return self
        return self._add(
            Notice(id_of(f"{self.id}/{refund_id}"), Kind.REFUNDED, made_at, now, amount)
        )

    def add_receipt(self, receipt: Receipt, occasion: Occasion, now: datetime) -> "Thread":
        """It joins the others of its occasion. If it has missed their email, it begins another."""
        if self.notice_with_receipt(receipt.id):
            return self
        for notice in reversed(self.notices):
            if notice.bundle and notice.bundle.occasion_key == occasion.key:
                return self._add_further_receipt(receipt, notice, notice.bundle, now)
        was_pruned = self.pruned_up_to and receipt.issued_at <= self.pruned_up_to
        if was_pruned or not occasion.is_worth_a_notice(receipt, now):
            return self
        return self._add_bundle(Bundle(occasion.key, occasion.receipt_count), receipt, now)

    def add_reminder(self, kind: Kind, key: str, now: datetime) -> "Thread":
        """To collect the order, or to give a new card. It is added once for each `key`."""
        return self._add(Notice(id_of(f"{self.id}/{kind}/{key}"), kind, now, now))

    def _reason_to_skip(
        self,
        notice: Notice,
        contact: Contact | None,
        installed_at: datetime,
        now: datetime,
        collecting: Collecting,
    ) -> str | None:
        if notice.about < installed_at:
            return "It is older than this service."
        if self.is_cancelled and notice.kind in (Kind.APPROVED, Kind.READY):
            return "The order has been cancelled since."
        if notice.bundle and not notice.bundle.says_more:
            return _SAYS_NOTHING_NEW
        if notice.kind in _WHILE_WAITING and (pickup := collecting.pickup):
            if self.is_cancelled or not pickup.is_open or now >= pickup.collect_by:
                return "The order no longer waits."
            if notice.kind is Kind.NEW_CARD and not pickup.needs_card:
                return "The order has a new card."
        if not (contact and self.order) and now - notice.noted_at > _WAIT_FOR_NEWS:
            return _NO_ORDER if contact else _NO_CUSTOMER
        if contact and contact.address_on(self.channel) is None:
            return "The customer has no address for this channel."
        return None

    def review(
        self, contact: Contact | None, installed_at: datetime, now: datetime, collecting: Collecting
    ) -> "Thread":
        """Skip what is not to be sent. The thread stays due only if its next notice can go."""
        thread = self
        while (notice := thread.next_notice) and (
            reason := thread._reason_to_skip(notice, contact, installed_at, now, collecting)
        ):
            thread = thread.end(notice.id, Status.SKIPPED, reason, now).move_on(now)
        if notice is None:
            return thread.move_on(now)
        if contact and thread.order and not notice.waits_for_more(collecting, now):
            return thread._seal(notice)
        pause = min(max((now - notice.noted_at) / 4, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        return replace(thread, tries=0, due_at=now + pause)

    def end(self, notice_id: str, status: Status, detail: str | None, at: datetime) -> "Thread":
        """The first ending stands, unless the notice turns out to have gone after all."""
        notice = self.notice(notice_id)
        if notice.status is Status.PENDING:
            # The times must give the order of the endings, though replicas' clocks may differ.
            last = max((each.ended_at for each in self.notices if each.ended_at), default=at)
            at = at if at >= last else last + timedelta.resolution
        elif status is not Status.SENT or notice.status is status:
            return self
        return self._with(replace(notice, status=status, detail=detail, ended_at=at))

    def move_on(self, now: datetime) -> "Thread":
        """End the call that was owed. The next notice, if there is one, is due at once."""
        return self.end_call(now if self.next_notice else None)

    def resend(self, notice: Notice, now: datetime, pickup: Pickup | None) -> "Thread":
        if notice.status is not Status.FAILED:
            return self
        if notice.kind in (Kind.APPROVED, Kind.READY):
            if self.is_cancelled:
                raise OutOfDate("The order has been cancelled since.")
            if pickup and not pickup.is_open:
                raise OutOfDate("The order no longer waits at the counter.")
            if any(n.status is Status.SENT and _rank(n) > _rank(notice) for n in self.notices):
                raise OutOfDate("The customer has had later news of the order.")
        return self._revive([notice], now)

    def dismiss(self, notice: Notice, now: datetime) -> "Thread":
        """It leaves the timer alone, since that may be a lease."""
        detail = " ".join(filter(None, [notice.detail, "An operator dismissed it."]))
        ended_at = notice.ended_at or now
        return self._with(replace(notice, status=Status.SKIPPED, detail=detail, ended_at=ended_at))

    def prune(self) -> "Thread":
        """Drop the notices. What stays serves a later refund's email, and shows up a repeat."""
        last = max(max(notice.noted_at, notice.about) for notice in self.notices)
        order = self.order and replace(self.order, items=())
        return replace(self, order=order, notices=(), pruned_up_to=last)

    def _add_further_receipt(
        self, receipt: Receipt, last: Notice, bundle: Bundle, now: datetime
    ) -> "Thread":
        """`last` is the latest notice of the receipt's occasion, and `bundle` is that notice's."""
        may_still_go = last.status is Status.PENDING or last.detail == _SAYS_NOTHING_NEW
        if may_still_go and not bundle.is_sealed:
            return self._revive([replace(last, bundle=bundle.add(receipt))], now)
        return self._add_bundle(bundle.for_latecomers(), receipt, now)

    def _add_bundle(self, empty: Bundle, first: Receipt, now: datetime) -> "Thread":
        bundle = empty.add(first)
        return self._add(Notice(first.id, Kind.RECEIPT, first.issued_at, now, bundle=bundle))

    def _seal(self, notice: Notice) -> "Thread":
        if notice.bundle is None:
            return self
        return self._with(replace(notice, bundle=replace(notice.bundle, is_sealed=True)))

    def _revive(self, notices: list[Notice], now: datetime) -> "Thread":
        thread = self
        for notice in notices:
            pending = replace(notice, status=Status.PENDING, detail=None, ended_at=None)
            thread = replace(thread._with(pending), due_at=self.due_at or now)
        return thread

    def _with(self, notice: Notice) -> "Thread":
        return replace(
            self, notices=tuple(notice if n.id == notice.id else n for n in self.notices)
        )

    def _add(self, notice: Notice) -> "Thread":
        if any(known.id == notice.id for known in self.notices):
            return self
        # A timer that is set may be a lease, which must not be cut short.
        return replace(self, notices=(*self.notices, notice), due_at=self.due_at or notice.noted_at)


def _rank(notice: Notice) -> int:
    return list(Kind).index(notice.kind)


def thread_id(order_id: str, channel: Channel) -> str:
    return f"{order_id}/{channel}"
