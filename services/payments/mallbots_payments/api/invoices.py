"""The routes of the counter."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from typing import Annotated

import sqlalchemy as sa
from fastapi import Query
from pydantic import Field, StrictBool

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.idempotency import Attempt
from mallbots_chassis.http.models import Body, Id, Name, Time
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Answer, Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.fields import Money
from mallbots_mall.roles import AT_THE_COUNTER, CounterStaff, Staff
from mallbots_payments.api.views import InvoiceView, read_view, refunds_of, view_of
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.domain.invoice import (
    AgeCheckNeeded,
    HandOver,
    HoldGone,
    Invoice,
    InvoiceChanged,
    NotCharged,
    Status,
    WrongState,
)
from mallbots_payments.domain.payment import PaymentRefused, no_such_hold
from mallbots_payments.publishing import INVOICE_PUBLISHER
from mallbots_payments.reconciling import hand_over, save_with_holds
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import (
    BINDINGS,
    ERASURES,
    INVOICES,
    IS_CHARGED,
    invoices,
    lock_hold,
    read_hold,
)

router = Router("invoices")

Moment = Annotated[Time | None, Query(description="Inclusive, with an offset from UTC.")]
ExpectedAmount = Annotated[
    Money | None, Field(description="The invoice's `amount`, as the clerk saw it.")
]

# Proxies give up on a request after 9 seconds, of which it may have queued for 3.
_SURELY_AWAITED_FOR = timedelta(seconds=5)


class Paying(Body):
    payment_id: Id | None = Field(None, description="A new hold, to pay with instead.")
    collected_by: Name | None = Field(None, description="Who takes the goods.")
    age_checked: StrictBool = False
    reference: Id | None = Field(None, description="Tells this try from another clerk's.")
    expected_amount: ExpectedAmount = None


class NewHold(Body):
    payment_id: Id


class Part(Body):
    line_id: str = Field(min_length=1, max_length=100)
    quantity: int = Field(strict=True, ge=1, le=2_000_000, description="Grams, for kg.")


Parts = Annotated[list[Part], Field(min_length=1, max_length=4000)]


class Amendment(Body):
    remove: Parts
    expected_amount: ExpectedAmount = None


@router.get("/invoices")
def list_invoices(
    _: Staff,
    tx: Transaction,
    paging: Paging,
    settings: PaymentsSettings,
    status: Annotated[
        Status | None, Query(description="`paid` includes `charged`, which is not handed over yet.")
    ] = None,
    handed_over: Annotated[
        bool | None, Query(description="false lists what is paid for and still at the counter.")
    ] = None,
    paid_from: Moment = None,
    paid_to: Moment = None,
) -> Page[InvoiceView]:
    """In the order in which their orders were begun."""
    query = INVOICES.select
    if status is Status.PAID or paid_from or paid_to:
        query = query.where(sa.or_(invoices.c.status == Status.PAID, IS_CHARGED))
    if status not in (None, Status.PAID):
        query = query.where(invoices.c.status == status)
    if handed_over is not None:
        query = query.where(invoices.c.status == Status.PAID if handed_over else IS_CHARGED)
    if paid_from:
        query = query.where(invoices.c.paid_at >= paid_from)
    if paid_to:
        query = query.where(invoices.c.paid_at <= paid_to)
    return paging.of(
        tx, query, lambda row: read_view(tx, INVOICES.parse(row), settings), by=[invoices.c.id]
    )


@router.get("/invoices/{order_id}")
def get_invoice(
    order_id: str, caller: Caller, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """It exists from a moment after the order is ready."""
    return read_view(tx, own_invoice(INVOICES.read(tx, order_id), caller), settings)


@router.post(
    "/invoices/{order_id}/amend",
    dependencies=[KEY_REQUIRED],
    responses=refuses(WrongState, InvoiceChanged),
)
def amend_invoice(
    order_id: str, body: Amendment, _: CounterStaff, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """Take goods off before the hand-over, back to stock. Taking all off cancels the order."""
    invoice = INVOICES.lock(tx, order_id)
    invoice.must_be_for(body.expected_amount)
    hold = lock_hold(tx, invoice.payment_id)
    amended = save_with_holds(tx, invoice.amend(quantities_of(body.remove), hold, tx.now))
    return view_of(amended, hold, settings)


@router.post("/invoices/{order_id}/hold", responses=refuses(WrongState, PaymentRefused))
def change_hold(
    order_id: str, body: NewHold, caller: Caller, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """Put a new hold of the customer's on an open invoice. The old one is released."""
    own_invoice(INVOICES.read(tx, order_id), caller)
    _swap_hold(tx, order_id, body.payment_id)
    return view_of(INVOICES.lock(tx, order_id), lock_hold(tx, body.payment_id), settings)


@router.post(
    "/invoices/{order_id}/pay",
    responses={202: {"model": InvoiceView, "description": "Not known yet"}}
    | refuses(HoldGone, NotCharged, WrongState, PaymentRefused, AgeCheckNeeded, InvoiceChanged),
)
def pay_invoice(
    order_id: str,
    caller: CounterStaff,
    tx: Transaction,
    attempt: Attempt,
    answer: Answer,
    calls: HoldCalls,
    settings: PaymentsSettings,
    body: Paying | None = None,
) -> InvoiceView:
    """Capture the hold. An answer of `paid` is the hand-over; after a 202, ask again."""
    asked, began = body or Paying(), tx.now

    def charge() -> str:
        if asked.payment_id:
            _swap_hold(tx, order_id, asked.payment_id)
        invoice = _begin_hand_over(tx, INVOICES.lock(tx, order_id), asked, caller)
        invoice, holds = invoice.pay(lock_hold(tx, invoice.payment_id), settings.minimum, tx.now)
        for hold in holds:
            calls.save_and_try(tx, hold)
        return INVOICE_PUBLISHER.save(tx, invoice).id

    attempt.intend(charge)
    tx.now = tx.read_clock()  # The processor has taken its time.
    invoice = INVOICES.lock(tx, order_id)
    invoice.must_not_be_cancelled()
    if invoice.status is Status.OPEN:
        raise invoice.why_unpaid(read_hold(tx, invoice.payment_id))
    # An answer that comes too late may reach nobody, and the goods would then stay where they are.
    if invoice.status is Status.CHARGED and tx.now - began < _SURELY_AWAITED_FOR:
        invoice, refunds = hand_over(tx, _begin_hand_over(tx, invoice, asked, caller))
    else:
        refunds = refunds_of(tx, invoice)
    view = view_of(invoice, read_hold(tx, invoice.payment_id), settings, refunds)
    if invoice.status is not Status.PAID:
        attempt.leave_open()
        answer.status, view.status = 202, Status.PAYING
    return view


@router.post("/invoices/{order_id}/cancel", responses=refuses(WrongState))
def cancel_invoice(
    order_id: str, caller: Caller, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """Cancels the order too. The hold or the charge is given back, and the goods are restocked."""
    invoice = own_invoice(INVOICES.lock(tx, order_id), caller)
    hold = lock_hold(tx, invoice.payment_id)
    return view_of(save_with_holds(tx, invoice.cancel("requested", hold, tx.now)), hold, settings)


def quantities_of(parts: list[Part]) -> Counter[str]:
    quantities: Counter[str] = Counter()
    for part in parts:
        quantities[part.line_id] += part.quantity
    return quantities


def _begin_hand_over(tx: Transaction, invoice: Invoice, asked: Paying, clerk: Principal) -> Invoice:
    invoice.must_be_for(asked.expected_amount)
    erasure = ERASURES.lock_if_any(tx, invoice.customer_id) if asked.collected_by else None
    name = None if erasure and erasure.is_erased else asked.collected_by
    return invoice.begin_hand_over(HandOver(clerk.id, asked.age_checked, asked.reference), name)


def _swap_hold(tx: Transaction, order_id: str, payment_id: str) -> None:
    binding = BINDINGS.lock(tx, order_id)
    invoice = INVOICES.lock(tx, order_id)
    old, new = lock_hold(tx, invoice.payment_id), lock_hold(tx, payment_id)
    if new is None:
        raise no_such_hold(payment_id)
    save_with_holds(tx, invoice.swap_hold(old, new, tx.now))
    BINDINGS.save(tx, replace(binding, payment_id=payment_id))


def own_invoice(invoice: Invoice, caller: Principal) -> Invoice:
    caller.must_own(invoice.customer_id, "invoice", invoice.id, unless=AT_THE_COUNTER)
    return invoice
