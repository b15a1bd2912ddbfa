"""The routes of refunds."""

from datetime import datetime

from pydantic import Field, StrictBool

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.idempotency import Attempt
from mallbots_chassis.http.models import Body, Id, Name, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.mapping import map_to
from mallbots_chassis.refusal import Invalid
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.money import MAX_MONEY
from mallbots_mall.roles import CounterStaff
from mallbots_payments.api.invoices import Parts, own_invoice, quantities_of
from mallbots_payments.calls.refunds import RefundCalls
from mallbots_payments.domain.invoice import WrongState
from mallbots_payments.domain.refund import RefundFailed
from mallbots_payments.domain.refunding import (
    AlreadyReturned,
    Disputed,
    RefundRequest,
    RefundsChanged,
    RefundTooLarge,
    make_refund,
)
from mallbots_payments.domain.statement import RefundStatus
from mallbots_payments.tables import INVOICES, REFUNDS, lock_hold, lock_refunds, refunds

router = Router("refunds")


class NewRefund(Body):
    amount: int | None = Field(
        None,
        strict=True,
        ge=0,
        le=MAX_MONEY,
        description="In minor units. Beside `lines` it can only be 0, which moves no money.",
    )
    lines: Parts | None = Field(None, description="Goods that came back, in place of `amount`.")
    restock: StrictBool = Field(False, description="They go on sale again. If not, they are lost.")
    borne_by: Id | None = Field(
        None, description="`mall` or a store's id. By default, the sellers."
    )
    reason: Name = Field(description="The customer can read it.")
    expected_refunds: int | None = Field(
        None, strict=True, ge=0, description="How many refunds, of any status, the caller has seen."
    )

    def must_be_whole(self) -> None:
        if bool(self.amount) == bool(self.lines):
            raise Invalid(("amount", "give either an `amount` above 0 or `lines`"))
        if self.restock and not self.lines:
            raise Invalid(("restock", "only `lines` can go back on sale"))


class ReturnedLine(View):
    line_id: str = Field(description="The order's. A substitute has it too, with its own product.")
    product_id: str
    quantity: int
    amount: int = Field(description="What those goods were sold for.")


class ShareView(View):
    line_id: str = Field(description="The order's, as in `lines`.")
    product_id: str
    paid: int = Field(description="What the customer gets back for this line.")
    kept: int = Field(description="What this line's store gives up.")


class RefundView(View):
    id: str
    order_id: str
    status: str
    amount: int
    currency: str
    reason: str
    failure: str | None
    needs_funds: bool = Field(
        description="It is pending until enough of the mall's balance is available."
    )
    is_accepted: bool = Field(
        description="The processor has accepted it as pending, so any goods count as returned."
    )
    made_by: str | None = Field(
        description="A user's id; `processor` if it was made there; null if it was not recorded."
    )
    created_at: datetime
    lines: list[ReturnedLine]
    restock: bool
    borne_by: str | None
    shares: list[ShareView] | None = Field(description="Null if the invoice has no lines.")


@router.post(
    "/invoices/{order_id}/refunds",
    status_code=201,
    dependencies=[KEY_REQUIRED],
    responses={202: {"model": RefundView, "description": "Not known yet"}}
    | refuses(RefundFailed, RefundTooLarge, WrongState, Disputed, RefundsChanged, AlreadyReturned),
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
    body.must_be_whole()
    asked = map_to(RefundRequest, body, lines=quantities_of(body.lines or []), made_by=caller.id)

    def record() -> str:
        # Refunds of one invoice queue at its lock, so each counts those before it.
        invoice = INVOICES.lock(tx, order_id)
        hold = lock_hold(tx, invoice.payment_id)
        earlier = lock_refunds(tx, REFUNDS, order_id)
        if body.expected_refunds not in (None, len(earlier)):
            raise RefundsChanged(f"The invoice has {len(earlier)} refunds.", refunds=len(earlier))
        refund = make_refund(new_id(), asked, invoice, hold, earlier, tx.now)
        return calls.save_and_try(tx, refund).id

    refund = REFUNDS.read(tx, attempt.intend(record))
    if refund.status is RefundStatus.FAILED:
        raise RefundFailed(f"The refund failed: {refund.failure}", refund_id=refund.id)
    if refund.status is RefundStatus.PENDING:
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
