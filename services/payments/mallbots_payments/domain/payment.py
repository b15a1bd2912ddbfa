"""A card hold.

A decision commits at once and leaves a call to the card processor `owed`. The call is made later,
outside any transaction, as often as it takes for the processor to be seen agreeing.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from mallbots_chassis.refusal import Refusal

_LONGEST_PAUSE = 30


class CardDeclined(Refusal):
    """The card processor would not hold the amount."""

    code = "card_declined"
    status = 402


class PaymentRefused(Refusal):
    """The hold is not this customer's, is too small, or is no longer free."""

    code = "payment_refused"


class HoldTaken(Refusal):
    """An order has taken the hold. Cancel the order instead."""

    code = "hold_taken"


class Status(StrEnum):
    PROCESSING = "processing"
    REQUIRES_ACTION = "requires_action"
    AUTHORIZED = "authorized"
    DECLINED = "declined"
    CONFIRMED = "confirmed"
    CAPTURED = "captured"
    RELEASED = "released"


class Owed(StrEnum):
    AUTHORIZE = "authorize"
    CAPTURE = "capture"
    VOID = "void"


class Call(StrEnum):
    CREATE = "create"
    READ = "read"
    CONFIRM = "confirm"
    CAPTURE = "capture"
    CANCEL = "cancel"
    REFUND = "refund"


class Seen(StrEnum):
    UNCONFIRMED = "unconfirmed"
    PENDING = "pending"
    NEEDS_ACTION = "needs_action"
    HELD = "held"
    DECLINED = "declined"
    CAPTURED = "captured"
    # Cancelled, lapsed or refunded: the customer has the money back.
    GONE = "gone"


@dataclass(frozen=True)
class Intent:
    """The processor's side of a hold, as it answered. It has no id if it was refused outright."""

    id: str | None
    seen: Seen
    failure: str | None = None
    client_secret: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Charge:
    """What a hold must cover."""

    order_id: str
    customer_id: str
    amount: int
    currency: str


@dataclass(frozen=True)
class Payment:
    id: str
    customer_id: str
    amount: int
    currency: str
    payment_method: str
    created_at: datetime
    expires_at: datetime
    status: Status = Status.PROCESSING
    failure: str | None = None
    order_id: str | None = None
    to_capture: int | None = None
    intent_id: str | None = None
    owed: Owed | None = Owed.AUTHORIZE
    tries: int = 0
    due_at: datetime | None = None

    @property
    def is_unused(self) -> bool:
        return self.status in (Status.PROCESSING, Status.REQUIRES_ACTION, Status.AUTHORIZED)

    def bind(self, charge: Charge, now: datetime) -> "Payment":
        if self.customer_id != charge.customer_id:
            raise no_such_hold(self.id)
        if self.status is not Status.AUTHORIZED:
            raise PaymentRefused(f"Hold {self.id} is {self.status}, not authorized and unused.")
        if now >= self.expires_at:
            raise PaymentRefused(f"Hold {self.id} has expired.")
        if self.currency != charge.currency:
            raise PaymentRefused(f"Hold {self.id} is in {self.currency}, not {charge.currency}.")
        if self.amount < charge.amount:
            raise PaymentRefused(f"Hold {self.id} does not cover the amount.")
        return replace(self, status=Status.CONFIRMED, order_id=charge.order_id, due_at=None)

    def capture(self, amount: int, now: datetime) -> "Payment":
        return replace(self, to_capture=amount, owed=Owed.CAPTURE, tries=0, due_at=now)

    def release(self, now: datetime) -> "Payment":
        """Released from this moment, so that no order can take it while the void is owed."""
        if not self.is_unused and self.status is not Status.CONFIRMED:
            return self
        released = replace(self, status=Status.RELEASED)
        # An intent is confirmed only after its id is stored, so without one nothing is held.
        if self.intent_id is None:
            return released._settled()
        return replace(released, owed=Owed.VOID, tries=0, due_at=now)

    def release_unused(self, now: datetime) -> "Payment":
        if self.status in (Status.CONFIRMED, Status.CAPTURED):
            raise HoldTaken(f"Order {self.order_id} has taken hold {self.id}.")
        return self.release(now)

    def wake(self, now: datetime) -> "Payment":
        """Expire if it is time, and book the next try of what is owed before making this one."""
        payment = self.release(now) if self.is_unused and now >= self.expires_at else self
        if payment.owed is None:
            return payment._settled()
        again = next_try(payment.tries, now)
        due_at = min(again, payment.expires_at) if payment.is_unused else again
        return replace(payment, tries=payment.tries + 1, due_at=due_at)

    def next_call(self, seen: Seen | None) -> Call | None:
        """`seen` is what this try has learnt so far."""
        if self.owed is None:
            return None
        if self.intent_id is None:
            return Call.CREATE
        # An earlier try may have worked, and sending it again would only get its cached error.
        if seen is None and self.tries > 1:
            return Call.READ
        match self.owed, seen:
            case Owed.AUTHORIZE, None | Seen.UNCONFIRMED:
                return Call.CONFIRM
            case Owed.CAPTURE, None | Seen.HELD:
                return Call.CAPTURE
            case Owed.VOID, Seen.CAPTURED:
                return Call.REFUND
            case Owed.VOID, _:
                return Call.CANCEL
            case _:
                return None

    def observe(self, intent: Intent, now: datetime) -> "Payment":
        """An answer may be stale, so it counts only towards the call that is owed now."""
        if self.intent_id not in (None, intent.id):
            return self
        match self.owed, intent.seen:
            case Owed.AUTHORIZE, Seen.UNCONFIRMED:
                return replace(self, intent_id=intent.id)
            case Owed.AUTHORIZE, Seen.NEEDS_ACTION:
                return replace(self, status=Status.REQUIRES_ACTION)
            case Owed.AUTHORIZE, Seen.HELD:
                return replace(self, status=Status.AUTHORIZED)._settled()
            case Owed.AUTHORIZE, Seen.DECLINED if self.status is Status.REQUIRES_ACTION:
                # Until the intent is voided, its client secret could confirm it with another card.
                return replace(self.release(now), status=Status.DECLINED, failure=intent.failure)
            case Owed.AUTHORIZE, Seen.DECLINED | Seen.GONE:
                return replace(self, status=Status.DECLINED, failure=intent.failure)._settled()
            case Owed.CAPTURE, Seen.CAPTURED:
                return replace(self, status=Status.CAPTURED)._settled()
            case Owed.CAPTURE, Seen.DECLINED | Seen.GONE:
                return replace(self, failure=intent.failure).release(now)
            case Owed.VOID, Seen.GONE:
                return self._settled()
            case None, Seen.GONE if self.is_unused:
                return replace(self, status=Status.RELEASED)._settled()
            case _:
                return self

    def _settled(self) -> "Payment":
        due_at = self.expires_at if self.is_unused else None
        return replace(self, owed=None, tries=0, due_at=due_at)


def next_try(tries: int, now: datetime) -> datetime:
    return now + timedelta(seconds=min(4 * (tries + 1), _LONGEST_PAUSE))


def no_such_hold(payment_id: str | None) -> PaymentRefused:
    """The same words whether it is absent or someone else's."""
    return PaymentRefused(f"The customer has no hold {payment_id}.")
