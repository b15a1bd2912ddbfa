"""A card hold.

A decision commits at once and leaves a call to the card processor `owed`. The call is made later,
outside any transaction, as often as it takes for the processor to be seen agreeing.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.refusal import Refusal
from mallbots_payments.domain.statement import Statement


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


_OVER = (Status.DECLINED, Status.RELEASED)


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
    # The processor has no such intent, as after a change of API key.
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Intent:
    """The processor's side of a hold, as it answered. It has no id if it was refused outright."""

    id: str | None
    seen: Seen
    failure: str | None = None
    client_secret: str | None = field(default=None, repr=False)
    statement: Statement = field(default_factory=Statement)
    # Why the processor turned down the call. The rest is from a read made just after.
    refusal: str | None = None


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
    owed_since: datetime | None = None
    last_error: str | None = None
    statement: Statement | None = None
    is_unknown: bool = False

    @property
    def money(self) -> Statement:
        """Until the processor has said otherwise, it has captured what we asked for."""
        said = self.statement or Statement()
        if self.status is Status.CAPTURED and not said.captured:
            return replace(said, captured=self.to_capture or 0)
        return said

    @property
    def is_plain(self) -> bool:
        """Nothing has happened to it but what we asked for, so there is nothing to reconcile."""
        asked = (self.to_capture or 0) if self.status is Status.CAPTURED else 0
        was_refused = self.order_id is not None and self.failure is not None
        return self.money == Statement(asked) and not (was_refused or self.is_unknown)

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
        if (self.money.secure if self.money.captured else self.amount) < charge.amount:
            raise PaymentRefused(f"Hold {self.id} does not cover the amount.")
        return replace(self, status=Status.CONFIRMED, order_id=charge.order_id, due_at=None)

    def unbind(self) -> "Payment":
        """Free for another order, until it expires as any unused hold does."""
        if self.status is not Status.CONFIRMED:
            return self
        return replace(self, status=Status.AUTHORIZED, order_id=None)._settled()

    def capture(self, amount: int, now: datetime) -> "Payment":
        return replace(self, to_capture=amount, owed=Owed.CAPTURE, tries=0, due_at=now)

    def release(self, now: datetime) -> "Payment":
        """Released from this moment, so that no order can take it while the void is owed."""
        if not self.is_unused and self.status is not Status.CONFIRMED:
            return self
        return self._void(now)

    def release_unused(self, now: datetime) -> "Payment":
        if self.status in (Status.CONFIRMED, Status.CAPTURED):
            raise HoldTaken(f"Order {self.order_id} has taken hold {self.id}.")
        return self.release(now)

    def give_back(self, now: datetime) -> "Payment":
        """Release it even if it is captured."""
        return self._void(now) if self.status is Status.CAPTURED else self.release(now)

    def accept_as_captured(self, amount: int) -> "Payment":
        captured = replace(self, status=Status.CAPTURED, to_capture=amount, failure=None)
        return captured._settled()

    def lose_its_charge(self) -> "Payment":
        """It is then as a hold that was captured by hand, of which too little is left."""
        status = Status.CONFIRMED if self.money.kept else Status.RELEASED
        return replace(self, status=status, to_capture=None)

    def abandon_void(self) -> "Payment":
        """For a hold that the processor does not know, on a person's word."""
        return self._settled() if self.is_unknown and self.owed is Owed.VOID else self

    def wake(self, now: datetime) -> "Payment":
        """Expire if it is time. Afterwards it is due only if it owes a call."""
        payment = self.release(now) if self.is_unused and now >= self.expires_at else self
        if payment.owed is None:
            return payment._settled()
        return replace(payment, due_at=min(payment.due_at or now, now))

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
                return Call.REFUND if self.money.refundable else None
            case Owed.VOID, _:
                return Call.CANCEL
            case _:
                return None

    def observe(self, intent: Intent, now: datetime) -> "Payment":
        """An answer may be stale, so it counts only towards the call that is owed now."""
        if self.intent_id not in (None, intent.id):
            return self
        known = replace(self.note(intent.statement), is_unknown=intent.seen is Seen.UNKNOWN)
        all_given_back = intent.seen is Seen.CAPTURED and not known.money.kept
        return known._follow(Seen.GONE if all_given_back else intent.seen, intent, now)

    def note(self, statement: Statement) -> "Payment":
        merged = (self.statement or Statement()).merge(statement)
        return self if merged == Statement() else replace(self, statement=merged)

    def _follow(self, seen: Seen, intent: Intent, now: datetime) -> "Payment":
        # The call will never work as it is, though the intent lives on, or may.
        is_refused = intent.refusal is not None or seen is Seen.UNKNOWN
        failure = intent.failure or intent.refusal
        match self.owed, seen:
            case Owed.AUTHORIZE, Seen.UNCONFIRMED | Seen.UNKNOWN if is_refused:
                return replace(self._void(now), status=Status.DECLINED, failure=failure)
            case Owed.AUTHORIZE, Seen.UNCONFIRMED:
                return replace(self, intent_id=intent.id)
            case Owed.AUTHORIZE, Seen.NEEDS_ACTION:
                return replace(self, status=Status.REQUIRES_ACTION)
            case Owed.AUTHORIZE, Seen.HELD | Seen.CAPTURED:
                return replace(self, status=Status.AUTHORIZED)._settled()
            case Owed.AUTHORIZE, Seen.DECLINED if self.status is Status.REQUIRES_ACTION:
                # Until the intent is voided, its client secret could confirm it with another card.
                return replace(self._void(now), status=Status.DECLINED, failure=failure)
            case Owed.AUTHORIZE, Seen.DECLINED | Seen.GONE:
                return replace(self, status=Status.DECLINED, failure=failure)._settled()
            case Owed.CAPTURE, Seen.CAPTURED if self.money.secure >= (self.to_capture or 0):
                return self.accept_as_captured(self.to_capture or 0)
            case Owed.CAPTURE, Seen.CAPTURED:
                # Someone got there first, and left too little. A hold is captured only once.
                return self._settled()
            case Owed.CAPTURE, Seen.HELD | Seen.UNKNOWN if is_refused:
                return replace(self, failure=failure)._settled()
            case Owed.CAPTURE, Seen.DECLINED | Seen.GONE:
                return replace(self, failure=intent.failure).release(now)
            case Owed.VOID, Seen.GONE:
                return self._settled()
            case None, Seen.GONE if self.is_unused or self.status is Status.CONFIRMED:
                return replace(self, status=Status.RELEASED)._settled()
            case None, Seen.HELD | Seen.CAPTURED if self.status in _OVER:
                # It was confirmed by hand, or the bank returned the refund that voided it.
                return self._void(now)
            case _:
                return self

    def _void(self, now: datetime) -> "Payment":
        released = replace(self, status=Status.RELEASED)
        # An intent is confirmed only after its id is stored, so without one nothing is held.
        if self.intent_id is None:
            return released._settled()
        return replace(released, owed=Owed.VOID, tries=0, due_at=now)

    def _settled(self) -> "Payment":
        due_at = self.expires_at if self.is_unused else None
        return replace(self, owed=None, tries=0, due_at=due_at)


def no_such_hold(payment_id: str | None) -> PaymentRefused:
    """The same words whether it is absent or someone else's."""
    return PaymentRefused(f"The customer has no hold {payment_id}.")
