"""A card hold.

A decision commits at once and leaves a call to the card processor `owed`. The call is made later,
outside any transaction, as often as it takes for the processor to be seen agreeing.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.refusal import Refusal
from mallbots_payments.domain.statement import Statement


class CardDeclined(Refusal):
    """The card processor would not hold the amount."""

    code = "card_declined"
    status = 402


class ProcessorRefused(Refusal):
    """The processor refused the request, and never asked the card's bank. See `detail`."""

    code = "processor_refused"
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


UNUSED = (Status.PROCESSING, Status.REQUIRES_ACTION, Status.AUTHORIZED)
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


class IntentStatus(StrEnum):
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
    status: IntentStatus
    failure: str | None = None
    client_secret: str | None = field(default=None, repr=False)
    statement: Statement = field(default_factory=Statement)
    # Why the processor turned down the call. The rest is from a read made just after.
    refusal: str | None = None
    capture_before: datetime | None = None


@dataclass(frozen=True)
class Charge:
    """What a hold must cover."""

    order_id: str
    customer_id: str
    amount: int
    currency: str


@dataclass(frozen=True)
class Payment(Owing):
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
    statement: Statement | None = None
    is_unknown: bool = False
    # It is declined for a fault in the request or in the mall's account, and not in the card.
    is_refused: bool = False
    # When the card's bank lets the hold lapse.
    capture_before: datetime | None = None

    @property
    def money(self) -> Statement:
        """Its statement. Until the processor says otherwise, it captured what we asked for."""
        said = self.statement or Statement()
        if self.status is Status.CAPTURED and not said.captured:
            return replace(said, captured=self.to_capture or 0)
        return said

    @property
    def is_as_asked(self) -> bool:
        """Only what we asked for has happened to it, so there is nothing to reconcile."""
        asked = (self.to_capture or 0) if self.status is Status.CAPTURED else 0
        was_refused = self.order_id is not None and self.failure is not None
        return self.money == Statement(asked) and not (was_refused or self.is_unknown)

    @property
    def is_unused(self) -> bool:
        return self.status in UNUSED

    def bind(self, charge: Charge, now: datetime) -> "Payment":
        if self.customer_id != charge.customer_id:
            raise no_such_hold(self.id)
        if self.status is not Status.AUTHORIZED:
            raise PaymentRefused(f"Hold {self.id} is {self.status}, not authorized and unused.")
        if now >= min(self.expires_at, self.capture_before or self.expires_at):
            raise PaymentRefused(f"Hold {self.id} has expired.")
        if self.currency != charge.currency:
            raise PaymentRefused(f"Hold {self.id} is in {self.currency}, not {charge.currency}.")
        if (self.money.secure if self.money.captured else self.amount) < charge.amount:
            raise PaymentRefused(f"Hold {self.id} does not cover the amount.")
        return replace(self, status=Status.CONFIRMED, order_id=charge.order_id, due_at=None)

    def renew(self, expires_at: datetime) -> "Payment":
        """An unused hold that is asked for again lasts as long as a new one would."""
        if not self.is_unused:
            return self
        due_at = self.due_at if self.owed else expires_at
        return replace(self, expires_at=expires_at, due_at=due_at)

    def unbind(self) -> "Payment":
        """Free for another order, until it expires as any unused hold does."""
        if self.status is not Status.CONFIRMED:
            return self
        return replace(self, status=Status.AUTHORIZED, order_id=None)._owing_nothing()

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
        return captured._owing_nothing()

    def lose_its_charge(self) -> "Payment":
        """Its charge went back before the hand-over, so it no longer counts as captured."""
        status = Status.CONFIRMED if self.money.kept else Status.RELEASED
        return replace(self, status=status, to_capture=None)

    def abandon_void(self) -> "Payment":
        """Stop trying to void a hold that the processor does not know. An admin decides that."""
        return self._owing_nothing() if self.is_unknown and self.owed is Owed.VOID else self

    def expire_if_due(self, now: datetime) -> "Payment":
        """Expire if it is time. Afterwards it is due only if it owes a call."""
        payment = self.release(now) if self.is_unused and now >= self.expires_at else self
        if payment.owed is None:
            return payment._owing_nothing()
        return replace(payment, due_at=min(payment.due_at or now, now))

    def next_call(self, seen: IntentStatus | None) -> Call | None:
        """The call that the hold needs now. `seen` is the intent's status, if this try knows it."""
        if self.owed is None:
            return None
        if self.intent_id is None:
            return Call.CREATE
        # An earlier try may have worked, and sending it again would only get its cached error.
        if seen is None and self.tries > 1:
            return Call.READ
        match self.owed, seen:
            case Owed.AUTHORIZE, None | IntentStatus.UNCONFIRMED:
                return Call.CONFIRM
            case Owed.CAPTURE, None | IntentStatus.HELD:
                return Call.CAPTURE
            case Owed.VOID, IntentStatus.CAPTURED:
                return Call.REFUND if self.money.refundable else None
            case Owed.VOID, _:
                return Call.CANCEL
            case _:
                return None

    def observe(self, intent: Intent, now: datetime) -> "Payment":
        """Take in the processor's answer. It may be stale, so it counts only for the owed call."""
        if self.intent_id not in (None, intent.id):
            return self
        known = replace(
            self.with_statement(intent.statement),
            is_unknown=intent.status is IntentStatus.UNKNOWN,
            capture_before=intent.capture_before or self.capture_before,
        )
        all_given_back = intent.status is IntentStatus.CAPTURED and not known.money.kept
        return known._follow(IntentStatus.GONE if all_given_back else intent.status, intent, now)

    def with_statement(self, statement: Statement) -> "Payment":
        merged = (self.statement or Statement()).merge(statement)
        return self if merged == Statement() else replace(self, statement=merged)

    def _follow(self, seen: IntentStatus, intent: Intent, now: datetime) -> "Payment":
        # The call will never work as it is, though the intent lives on, or may.
        is_refused = intent.refusal is not None or seen is IntentStatus.UNKNOWN
        failure = intent.failure or intent.refusal
        match self.owed, seen:
            case Owed.AUTHORIZE, IntentStatus.UNCONFIRMED | IntentStatus.UNKNOWN if is_refused:
                return self._void(now)._refuse(failure)
            case Owed.AUTHORIZE, IntentStatus.DECLINED if is_refused and not intent.failure:
                return self._void(now)._refuse(failure)
            case Owed.AUTHORIZE, IntentStatus.UNCONFIRMED:
                return replace(self, intent_id=intent.id)
            case Owed.AUTHORIZE, IntentStatus.NEEDS_ACTION:
                return replace(self, status=Status.REQUIRES_ACTION)
            case Owed.AUTHORIZE, IntentStatus.HELD | IntentStatus.CAPTURED:
                return replace(self, status=Status.AUTHORIZED)._owing_nothing()
            case Owed.AUTHORIZE, IntentStatus.DECLINED if self.status is Status.REQUIRES_ACTION:
                # Until the intent is voided, its client secret could confirm it with another card.
                return replace(self._void(now), status=Status.DECLINED, failure=failure)
            case Owed.AUTHORIZE, IntentStatus.DECLINED | IntentStatus.GONE:
                return replace(self, status=Status.DECLINED, failure=failure)._owing_nothing()
            case Owed.CAPTURE, IntentStatus.CAPTURED if self.money.secure >= (self.to_capture or 0):
                return self.accept_as_captured(self.to_capture or 0)
            case Owed.CAPTURE, IntentStatus.CAPTURED:
                # Someone got there first, and left too little. A hold is captured only once.
                return self._owing_nothing()
            case Owed.CAPTURE, IntentStatus.HELD | IntentStatus.UNKNOWN if is_refused:
                return replace(self, failure=failure)._owing_nothing()
            case Owed.CAPTURE, IntentStatus.DECLINED | IntentStatus.GONE:
                return replace(self, failure=intent.failure).release(now)
            case Owed.VOID, IntentStatus.GONE:
                return self._owing_nothing()
            case None, IntentStatus.GONE if self.is_unused or self.status is Status.CONFIRMED:
                return replace(self, status=Status.RELEASED)._owing_nothing()
            case None, IntentStatus.HELD | IntentStatus.CAPTURED if self.status in _OVER:
                # It was confirmed by hand, or the bank returned the refund that voided it.
                return self._void(now)
            case _:
                return self

    def _refuse(self, failure: str | None) -> "Payment":
        return replace(self, status=Status.DECLINED, failure=failure, is_refused=True)

    def _void(self, now: datetime) -> "Payment":
        released = replace(self, status=Status.RELEASED)
        # An intent is confirmed only after its id is stored, so without one nothing is held.
        if self.intent_id is None:
            return released._owing_nothing()
        return replace(released, owed=Owed.VOID, tries=0, due_at=now)

    def _owing_nothing(self) -> "Payment":
        due_at = self.expires_at if self.is_unused else None
        return replace(self, owed=None, tries=0, due_at=due_at)


def no_such_hold(payment_id: str | None) -> PaymentRefused:
    """The same words whether it is absent or someone else's."""
    return PaymentRefused(f"The customer has no hold {payment_id}.")
