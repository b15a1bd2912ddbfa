"""What a caller is shown of an invoice."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.models import View
from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.invoice import Invoice, Status
from mallbots_payments.domain.lines import InvoiceLine
from mallbots_payments.domain.payment import Payment
from mallbots_payments.domain.refund import Refund
from mallbots_payments.domain.refunding import balances_after
from mallbots_payments.domain.shares import LineBalance
from mallbots_payments.domain.statement import Statement
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import REFUNDS, read_hold


class HandOverView(View):
    staff_id: str
    age_checked: bool
    reference: str | None = Field(description="That of the try which was told to hand over.")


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
    returned: int = Field(description="How many of them have been brought back.")
    still_paid: int = Field(description="What a return of the rest would give the customer.")
    still_kept: int = Field(description="What it would take from the line's store.")


class InvoiceView(View):
    id: str
    status: str = Field(description="open, paying, paid or cancelled")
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
    is_inquiry: bool = Field(description="The open dispute takes no money, and allows a refund.")
    currency: str
    payment_id: str | None
    collect_by: datetime
    min_age: int | None = Field(description="The age to check, if a line is restricted.")
    needs_card: bool = Field(description="It is open, and its hold cannot pay it.")
    paid_at: datetime | None = Field(description="Null too if release 0.1.0 took the payment.")
    handed_over: bool = Field(
        description="While a paid invoice has false, its goods are still at the counter."
    )
    handed_over_at: datetime | None
    hand_over: HandOverView | None
    collected_by: str | None = Field(
        None, description="Only a GET has it, since the answer to a POST is stored for repeats."
    )


def read_view(tx: Transaction, invoice: Invoice, settings: PaymentsSettings) -> InvoiceView:
    """For a GET, whose answer is not stored and so may have the collector's name."""
    view = view_of(invoice, read_hold(tx, invoice.payment_id), settings, refunds_of(tx, invoice))
    view.collected_by = invoice.collected_by if view.hand_over else None
    return view


def refunds_of(tx: Transaction, invoice: Invoice) -> tuple[Refund, ...]:
    if invoice.status is not Status.PAID:
        return ()
    return tuple(map(REFUNDS.parse, tx.execute(REFUNDS.select.filter_by(order_id=invoice.id))))


def view_of(
    invoice: Invoice,
    hold: Payment | None,
    settings: PaymentsSettings,
    refunds: Iterable[Refund] = (),
) -> InvoiceView:
    money = hold.money if hold else Statement()
    return map_to(
        InvoiceView,
        invoice,
        status=Status.PAID if invoice.is_charged_or_paid else invoice.status,
        lines=list(map(_line_view, invoice.lines, balances_after(invoice, refunds))),
        below_minimum=invoice.status is Status.OPEN and invoice.amount < settings.minimum,
        disputed=money.disputed,
        dispute_status=money.dispute_status,
        is_inquiry=money.disputed > 0 and not money.is_charged_back,
        needs_card=invoice.needs_card and invoice.amount >= settings.minimum,
        handed_over=invoice.status is Status.PAID,
        hand_over=invoice.hand_over if invoice.status in (Status.PAYING, Status.PAID) else None,
        collected_by=None,
    )


def _line_view(line: InvoiceLine, balance: LineBalance) -> InvoiceLineView:
    return InvoiceLineView(
        **vars(line),
        returned=line.quantity - balance.goods.quantity,
        still_paid=balance.paid,
        still_kept=balance.kept,
    )
