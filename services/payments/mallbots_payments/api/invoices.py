"""The routes of the counter."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from fastapi import Query
from pydantic import Field, StrictBool

from mallbots_chassis.http.auth import Caller, CounterStaff, Principal, Staff
from mallbots_chassis.http.idempotency import Attempt
from mallbots_chassis.http.models import Body, Id, Name, Time, View
from mallbots_chassis.http.paging import Page, Paging, matching
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Answer, Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.domain.invoice import (
    AgeCheckNeeded,
    HandOver,
    HoldGone,
    Invoice,
    NotCharged,
    Status,
    WrongState,
)
from mallbots_payments.domain.lines import without
from mallbots_payments.domain.payment import Payment, PaymentRefused, no_such_hold
from mallbots_payments.domain.refund import returned
from mallbots_payments.domain.statement import Statement
from mallbots_payments.publishing import save_invoice, save_outcome
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import (
    BINDINGS,
    ERASURES,
    INVOICES,
    REFUNDS,
    invoices,
    lock_hold,
    read_hold,
)

router = Router("invoices")

Moment = Annotated[Time | None, Query(description="Inclusive, with an offset from UTC.")]


class Paying(Body):
    payment_id: Id | None = Field(None, description="A new hold, to pay with instead.")
    collected_by: Name | None = Field(None, description="Who takes the goods.")
    age_checked: StrictBool = False
    reference: Id | None = Field(None, description="Tells this try from another clerk's.")


class NewHold(Body):
    payment_id: Id


class Part(Body):
    line_id: str = Field(min_length=1, max_length=100)
    quantity: int = Field(strict=True, ge=1, le=2_000_000, description="Grams, for kg.")


Parts = Annotated[list[Part], Field(min_length=1, max_length=4000)]


class Amendment(Body):
    remove: Parts


class HandOverView(View):
    staff_id: str
    age_checked: bool
    reference: str | None = Field(description="That of the try which charged the card.")


class InvoiceLineView(View):
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int = Field(description="How many were picked.")
    amount: int
    unit: str
    tax_rate: int
    min_age: int | None
    stands_in_for: str | None = Field(description="For a substitute, the order's line.")
    returned: int = Field(0, description="How many of them have been brought back.")


class InvoiceView(View):
    id: str
    status: str
    reason: str | None = Field(
        description="Why it was cancelled, or `waived` if an admin did that."
    )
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
    min_age: int | None = Field(description="The age to check, if a line is restricted.")
    needs_card: bool = Field(description="It is open, and its hold cannot pay it.")
    paid_at: datetime | None = Field(description="Null too if release 0.1.0 took the payment.")
    hand_over: HandOverView | None
    collected_by: str | None = Field(
        None, description="Only a GET has it, since the answer to a POST is stored for repeats."
    )


@router.get("/invoices")
def list_invoices(
    _: Staff,
    tx: Transaction,
    paging: Paging,
    settings: PaymentsSettings,
    status: Status | None = None,
    paid_from: Moment = None,
    paid_to: Moment = None,
) -> Page[InvoiceView]:
    """In the order in which their orders were begun."""
    query = INVOICES.select.where(*matching(invoices, status=status))
    if paid_from:
        query = query.where(invoices.c.paid_at >= paid_from)
    if paid_to:
        query = query.where(invoices.c.paid_at <= paid_to)
    return paging.of(
        tx, query, lambda row: _read(tx, INVOICES.parse(row), settings), by=[invoices.c.id]
    )


@router.get("/invoices/{order_id}")
def get_invoice(
    order_id: str, caller: Caller, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """It exists from a moment after the order is ready."""
    return _read(tx, own_invoice(INVOICES.read(tx, order_id), caller), settings)


@router.post("/invoices/{order_id}/amend", responses=refuses(WrongState))
def amend_invoice(
    order_id: str, body: Amendment, _: CounterStaff, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """Take goods off before the charge. They go back to stock. Taking all off cancels the order."""
    invoice = INVOICES.lock(tx, order_id)
    hold = lock_hold(tx, invoice.payment_id)
    amended = save_outcome(tx, invoice.amend(quantities_of(body.remove), hold, tx.now))
    return _view(amended, hold, settings)


@router.post("/invoices/{order_id}/hold", responses=refuses(WrongState, PaymentRefused))
def change_hold(
    order_id: str, body: NewHold, caller: Caller, tx: Transaction, settings: PaymentsSettings
) -> InvoiceView:
    """Put a new hold of the customer's on an open invoice. The old one is released."""
    own_invoice(INVOICES.read(tx, order_id), caller)
    _swap_hold(tx, order_id, body.payment_id)
    return _view(INVOICES.lock(tx, order_id), lock_hold(tx, body.payment_id), settings)


@router.post(
    "/invoices/{order_id}/pay",
    responses={202: {"model": InvoiceView, "description": "Not known yet"}}
    | refuses(HoldGone, NotCharged, WrongState, PaymentRefused, AgeCheckNeeded),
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
    """Capture the hold. Hand the goods over only on `paid`; after a 202, ask again."""

    told = body or Paying()

    def record() -> str:
        if told.payment_id:
            _swap_hold(tx, order_id, told.payment_id)
        invoice = INVOICES.lock(tx, order_id)
        name = told.collected_by
        erasure = ERASURES.lock_if_any(tx, invoice.customer_id) if name else None
        hand_over = HandOver(caller.id, told.age_checked, told.reference)
        invoice = invoice.begin_hand_over(
            hand_over, None if erasure and erasure.is_erased else name
        )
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


def quantities_of(parts: list[Part]) -> Counter[str]:
    quantities: Counter[str] = Counter()
    for part in parts:
        quantities[part.line_id] += part.quantity
    return quantities


def _read(tx: Transaction, invoice: Invoice, settings: PaymentsSettings) -> InvoiceView:
    view = _view(invoice, read_hold(tx, invoice.payment_id), settings)
    view.collected_by = invoice.collected_by if view.hand_over else None
    if invoice.status is Status.PAID:
        rows = tx.execute(REFUNDS.select.filter_by(order_id=invoice.id))
        left = without(invoice.lines, returned(map(REFUNDS.parse, rows)))
        for shown, line in zip(view.lines, left, strict=True):
            shown.returned = shown.quantity - line.quantity
    return view


def _view(invoice: Invoice, hold: Payment | None, settings: PaymentsSettings) -> InvoiceView:
    money = hold.money if hold else Statement()
    hand_over = invoice.hand_over if invoice.status in (Status.PAYING, Status.PAID) else None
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
        min_age=invoice.min_age,
        needs_card=invoice.needs_card and invoice.amount >= settings.minimum,
        paid_at=invoice.paid_at,
        hand_over=HandOverView.model_validate(hand_over) if hand_over else None,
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
