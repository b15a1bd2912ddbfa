"""The routes of refunds."""

from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.auth import Caller, CounterStaff
from mallbots_chassis.http.idempotency import Attempt
from mallbots_chassis.http.models import MAX_MONEY, Body, Name, View
from mallbots_chassis.http.paging import Page, Paging
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.api.invoices import own_invoice
from mallbots_payments.calls.refunds import RefundCalls
from mallbots_payments.domain.invoice import Disputed, RefundsChanged, RefundTooLarge, WrongState
from mallbots_payments.domain.refund import RefundFailed, Status
from mallbots_payments.reconciling import lock_refunds
from mallbots_payments.tables import INVOICES, REFUNDS, lock_hold, refunds

router = Router("refunds")


class NewRefund(Body):
    amount: int = Field(strict=True, ge=1, le=MAX_MONEY, description="In minor units.")
    reason: Name = Field(description="The customer can read it.")
    expected_refunds: int | None = Field(
        None, strict=True, ge=0, description="How many refunds, of any status, the caller has seen."
    )


class RefundView(View):
    id: str
    order_id: str
    status: str
    amount: int
    currency: str
    reason: str
    failure: str | None
    made_by: str | None = Field(
        description="A user's id; `processor` if it was made there; null if it was not recorded."
    )
    created_at: datetime


@router.post(
    "/invoices/{order_id}/refunds",
    status_code=201,
    openapi_extra=KEY_REQUIRED,
    responses={202: {"model": RefundView, "description": "Not known yet"}}
    | refuses(RefundFailed, RefundTooLarge, WrongState, Disputed, RefundsChanged),
)
def refund_invoice(
    order_id: str,
    body: NewRefund,
    caller: CounterStaff,
    tx: Transaction,
    attempt: Attempt,
    answer: Answer,
    calls: RefundCalls,
) -> RefundView:
    """Give back some or all of what was paid. After a 202, send the same request again."""

    def record() -> str:
        # Refunds of one invoice queue at its lock, so each counts those before it.
        invoice = INVOICES.lock(tx, order_id)
        hold = lock_hold(tx, invoice.payment_id)
        earlier = lock_refunds(tx, REFUNDS, order_id)
        if body.expected_refunds not in (None, len(earlier)):
            raise RefundsChanged(f"The invoice has {len(earlier)} refunds.", refunds=len(earlier))
        pending = sum(each.amount for each in earlier if each.status is Status.PENDING)
        invoice.must_cover_refund(body.amount, pending, hold)
        refund = invoice.refund(new_id(), body.amount, body.reason, hold, tx.now, caller.id)
        return calls.save_and_try(tx, refund).id

    refund = REFUNDS.read(tx, attempt.intend(record))
    if refund.status is Status.FAILED:
        raise RefundFailed(f"The refund failed: {refund.failure}", refund_id=refund.id)
    if refund.status is Status.PENDING:
        attempt.leave_open()
        answer.status = 202
    return RefundView.model_validate(refund)


@router.get("/invoices/{order_id}/refunds")
def list_refunds(
    order_id: str, caller: Caller, tx: Transaction, paging: Paging
) -> Page[RefundView]:
    """Oldest first."""
    own_invoice(INVOICES.read(tx, order_id), caller)
    query = REFUNDS.select.where(refunds.c.order_id == order_id)
    return paging.of(tx, query, RefundView.model_validate, by=[refunds.c.id])
