"""The routes of the counter."""

from dataclasses import replace
from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.auth import Caller, CounterStaff, Principal
from mallbots_chassis.http.idempotency import Attempt
from mallbots_chassis.http.models import Body, Id, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Answer, Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.domain.invoice import HoldGone, Invoice, NotCharged, Status, WrongState
from mallbots_payments.domain.payment import Payment, PaymentRefused, no_such_hold
from mallbots_payments.domain.statement import Statement
from mallbots_payments.publishing import save_invoice, save_outcome
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import BINDINGS, INVOICES, lock_hold, read_hold

router = Router("invoices")


class Paying(Body):
    payment_id: Id | None = Field(None, description="A new hold, to pay with instead.")


class InvoiceLineView(View):
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int = Field(description="How many were picked.")
    amount: int


class InvoiceView(View):
    id: str
    status: str
    reason: str | None
    lines: list[InvoiceLineView] = Field(description="Empty if release 0.1.0 opened the invoice.")
    amount: int = Field(description="What the picked goods cost.")
    waived: int = Field(description="How much of that was not charged, being under the minimum.")
    below_minimum: bool = Field(description="It is open, and paying it will waive all of it.")
    refunded: int = Field(description="The sum of the refunds that have succeeded.")
    disputed: int = Field(description="The sum of the disputes that are open or lost.")
    dispute_status: str | None = Field(description="open, won or lost; null with no dispute.")
    currency: str
    payment_id: str | None
    collect_by: datetime


@router.get("/invoices/{order_id}")
def get_invoice(
    order_id: str, caller: Caller, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """It exists from a moment after the order is ready."""
    invoice = own_invoice(INVOICES.read(tx, order_id), caller)
    return _view(invoice, read_hold(tx, invoice.payment_id), settings)


@router.post(
    "/invoices/{order_id}/pay",
    responses={202: {"model": InvoiceView, "description": "Not known yet"}}
    | refuses(HoldGone, NotCharged, WrongState, PaymentRefused),
)
def pay_invoice(
    order_id: str,
    _: CounterStaff,
    tx: Transaction,
    attempt: Attempt,
    answer: Answer,
    calls: HoldCalls,
    settings: PaymentsSettings,
    body: Paying | None = None,
) -> InvoiceView:
    """Capture the hold. Hand the goods over only on `paid`; after a 202, ask again."""

    def record() -> str:
        if body and body.payment_id:
            _swap_hold(tx, order_id, body.payment_id)
        invoice = INVOICES.lock(tx, order_id)
        hold = lock_hold(tx, invoice.payment_id)
        invoice, holds = invoice.pay(hold, settings.minimum, tx.now)
        for hold in holds:
            calls.save_and_try(tx, hold)
        return save_invoice(tx, invoice).id

    invoice = INVOICES.read(tx, attempt.intend(record))
    invoice.must_not_be_cancelled()
    hold = read_hold(tx, invoice.payment_id)
    if invoice.status is Status.OPEN:
        raise invoice.why_unpaid(hold)
    if invoice.status is Status.PAYING:
        attempt.leave_open()
        answer.status = 202
    return _view(invoice, hold, settings)


@router.post("/invoices/{order_id}/cancel", responses=refuses(WrongState))
def cancel_invoice(
    order_id: str, caller: Caller, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """Cancels the order too. The hold is released and the goods go back to stock."""
    invoice = own_invoice(INVOICES.lock(tx, order_id), caller)
    hold = lock_hold(tx, invoice.payment_id)
    return _view(save_outcome(tx, invoice.cancel("requested", hold, tx.now)), hold, settings)


def _view(invoice: Invoice, hold: Payment | None, settings: PaymentsSettings) -> InvoiceView:
    money = hold.money if hold else Statement()
    return InvoiceView(
        id=invoice.id,
        status=invoice.status,
        reason=invoice.reason,
        lines=[InvoiceLineView.model_validate(line) for line in invoice.lines],
        amount=invoice.amount,
        waived=invoice.waived,
        below_minimum=invoice.status is Status.OPEN and invoice.amount < settings.minimum,
        refunded=invoice.refunded,
        disputed=money.disputed,
        dispute_status=money.dispute_status,
        currency=invoice.currency,
        payment_id=invoice.payment_id,
        collect_by=invoice.collect_by,
    )


def _swap_hold(tx: Transaction, order_id: str, payment_id: str) -> None:
    binding = BINDINGS.lock(tx, order_id)
    invoice = INVOICES.lock(tx, order_id)
    old, new = lock_hold(tx, invoice.payment_id), lock_hold(tx, payment_id)
    if new is None:
        raise no_such_hold(payment_id)
    save_outcome(tx, invoice.swap_hold(old, new, tx.now))
    BINDINGS.save(tx, replace(binding, payment_id=payment_id))


def own_invoice(invoice: Invoice, caller: Principal) -> Invoice:
    caller.must_own(invoice.customer_id, "invoice", invoice.id, unless="counter")
    return invoice
