"""The routes of card holds."""

from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.idempotency import Attempt
from mallbots_chassis.http.models import Body, Id, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import NotFound, TooManyRequests
from mallbots_chassis.storage.restore_gate import Work, doing
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.money import MAX_MONEY
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.domain.payment import (
    CardDeclined,
    HoldTaken,
    Payment,
    ProcessorRefused,
    Status,
)
from mallbots_payments.domain.reference import CardUsed, Reference, serves_for
from mallbots_payments.processor import sandbox
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import PAYMENTS, REFERENCES

router = Router("payments")


class NewPayment(Body):
    amount: int = Field(strict=True, ge=1, le=MAX_MONEY, description="In minor units.")
    payment_method: str = Field(pattern="^pm_[A-Za-z0-9_]{1,200}$", examples=["pm_card_visa"])
    customer_id: Id | None = Field(None, description="For an admin who acts for a customer.")
    reference: Id | None = Field(
        None,
        description="What the hold is for, such as a basket's id. Asking again gives the same "
        "hold, or releases that one if the card is another. A `payment_method` serves once, so "
        "it can be asked again only for the same amount or less.",
    )


class ChallengeAnswer(Body):
    passed: bool = Field(strict=True)


class PaymentView(View):
    id: str
    customer_id: str
    status: str
    amount: int
    currency: str
    order_id: str | None
    failure: str | None
    owed: str | None = Field(
        description="What the processor has yet to do: authorize, capture or void. "
        "A released hold is still on the card while its void is owed."
    )
    created_at: datetime
    expires_at: datetime = Field(description="When it is released, unless an order has taken it.")
    capture_before: datetime | None = Field(description="When the card's bank lets it lapse.")
    client_secret: str | None = Field(
        None, description="For Stripe.js, on `requires_action`. Only the hold's owner gets it."
    )


@router.post(
    "/payments",
    status_code=201,
    dependencies=[KEY_REQUIRED],
    responses={202: {"model": PaymentView, "description": "Not known yet"}}
    | refuses(CardDeclined, ProcessorRefused, CardUsed, TooManyRequests),
)
def hold_card(
    body: NewPayment,
    caller: Caller,
    tx: Transaction,
    attempt: Attempt,
    answer: Answer,
    calls: HoldCalls,
    settings: PaymentsSettings,
) -> PaymentView:
    """Hold an amount on a card. After a 202, send the same request again to see how it stands."""

    def record() -> str:
        settings.hold_quota.count(tx, caller)
        hold = Payment(
            id=new_id(),
            customer_id=caller.acting_for(body.customer_id),
            amount=body.amount,
            currency=settings.currency,
            payment_method=body.payment_method,
            created_at=tx.now,
            expires_at=tx.now + settings.unused_hold_ttl,
        )
        if body.reference and (same := _take_reference(tx, body.reference, hold)):
            return same.id
        settings.decline_quota.count(tx, caller)
        return calls.save_and_try(tx, PAYMENTS.add(tx, hold)).id

    hold = PAYMENTS.read(tx, attempt.intend(record))
    if hold.is_refused:
        detail = f"The card processor refused the request: {hold.failure}"
        raise ProcessorRefused(detail, payment_id=hold.id)
    payment = _view(hold, caller, tx, answer, calls)
    if payment.status == Status.DECLINED:
        raise CardDeclined(payment.failure or "The card was declined.", payment_id=payment.id)
    if payment.status == Status.REQUIRES_ACTION:
        # Not final, and a kept answer would store the client secret.
        attempt.leave_open()
    if payment.status == Status.PROCESSING:
        attempt.leave_open()
        answer.status = 202
    answer.headers["Location"] = f"/api/v1/payments/{payment.id}"
    return payment


@router.get("/payments/{payment_id}", responses=refuses(TooManyRequests))
def get_payment(
    payment_id: str, caller: Caller, tx: Transaction, answer: Answer, calls: HoldCalls
) -> PaymentView:
    """After 3-D Secure, the hold's owner sees the result here at once."""
    return _view(_own(PAYMENTS.read(tx, payment_id), caller), caller, tx, answer, calls)


@router.post("/payments/{payment_id}/release", responses=refuses(HoldTaken))
def release_hold(payment_id: str, caller: Caller, tx: Transaction) -> PaymentView:
    """For a hold that no order has taken."""
    payment = _own(PAYMENTS.lock(tx, payment_id), caller)
    return PaymentView.model_validate(PAYMENTS.save(tx, payment.release_unused(tx.now)))


@router.post("/payments/{payment_id}/sandbox-challenge", responses=refuses(TooManyRequests))
def answer_sandbox_challenge(
    payment_id: str,
    body: ChallengeAnswer,
    caller: Caller,
    tx: Transaction,
    answer: Answer,
    calls: HoldCalls,
    settings: PaymentsSettings,
) -> PaymentView:
    """Pass or fail 3-D Secure on a test card of the card sandbox. With Stripe it is a 404."""
    payment = _own(PAYMENTS.read(tx, payment_id), caller)
    if not sandbox.is_in_use(settings):
        raise NotFound("sandbox challenge", payment_id)
    if payment.status is Status.REQUIRES_ACTION and payment.intent_id:
        settings.hold_quota.count(tx, caller)
        tx.commit()
        sandbox.authenticate(settings, payment.intent_id, passed=body.passed)
    return _view(payment, caller, tx, answer, calls)


def _take_reference(tx: Transaction, name: str, wanted: Payment) -> Payment | None:
    """The earlier hold, if it serves. Otherwise that is released, and `wanted` takes its place."""
    reference = Reference.to(wanted, name)
    if known := REFERENCES.lock_if_any(tx, reference.id):
        earlier = PAYMENTS.lock(tx, known.payment_id)
        if serves_for(earlier, wanted):
            return PAYMENTS.save(tx, earlier.renew(wanted.expires_at))
        if earlier.is_unused:
            PAYMENTS.save(tx, earlier.release(tx.now))
    REFERENCES.save(tx, reference)
    return None


def _view(
    payment: Payment, caller: Principal, tx: Transaction, answer: Answer, calls: HoldCalls
) -> PaymentView:
    """Stripe says not to store a client secret, so it is read each time that it is shown."""
    if payment.status is not Status.REQUIRES_ACTION or caller.id != payment.customer_id:
        return PaymentView.model_validate(payment)
    calls.settings.hold_quota.count(tx, caller)  # The processor limits our reads too.
    tx.commit()  # Gives the connection back for the length of the call.
    # A restored database must not take in a charge that it has forgotten, and call it a mistake.
    with doing(Work.WRITE):
        payment, intent = calls.refresh(payment, Lane.CUSTOMER)
    view = PaymentView.model_validate(payment)
    if payment.status is Status.REQUIRES_ACTION:
        view.client_secret = intent.client_secret
        answer.headers["Cache-Control"] = "no-store"
    return view


def _own(payment: Payment, caller: Principal) -> Payment:
    caller.must_own(payment.customer_id, "payment", payment.id)
    return payment
