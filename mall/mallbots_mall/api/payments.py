"""Card holds, invoices, refunds and discrepancies."""

from collections.abc import Mapping
from datetime import datetime

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Page


class Payment(BaseModel):
    id: str
    status: str
    amount: int
    currency: str
    order_id: str | None
    client_secret: str | None


def hold(
    amount: int,
    card: str,
    *,
    customer_id: str | None = None,
    reference: str | None = None,
    key: str | None = None,
) -> Call[Payment]:
    body = {
        "amount": amount,
        "payment_method": card,
        "customer_id": customer_id,
        "reference": reference,
    }
    return Call(Payment, "payments", "POST /payments", json=body, key=key)


def payment(id_: str) -> Call[Payment]:
    return Call(Payment, "payments", "GET /payments/{}", id_)


def answer_challenge(id_: str, passed: bool) -> Call[Payment]:
    body = {"passed": passed}
    return Call(Payment, "payments", "POST /payments/{}/sandbox-challenge", id_, json=body)


def release(id_: str) -> Call[Payment]:
    return Call(Payment, "payments", "POST /payments/{}/release", id_)


class InvoiceLine(BaseModel):
    line_id: str
    store_id: str
    name: str
    unit: str
    quantity: int
    amount: int
    min_age: int | None
    stands_in_for: str | None
    returned: int
    still_paid: int


class HandOver(BaseModel):
    staff_id: str
    age_checked: bool
    reference: str | None


class InvoiceSummary(BaseModel):
    status: str
    amount: int
    waived: int
    currency: str

    @property
    def charged(self) -> int:
        return self.amount - self.waived if self.status == "paid" else 0


class Invoice(InvoiceSummary):
    lines: list[InvoiceLine]
    refunded: int
    disputed: int
    dispute_status: str | None
    is_inquiry: bool
    below_minimum: bool
    reason: str | None
    min_age: int | None
    needs_card: bool
    collect_by: datetime
    paid_at: datetime | None
    handed_over: bool
    handed_over_at: datetime | None
    hand_over: HandOver | None
    collected_by: str | None

    @property
    def awaits_hand_over(self) -> bool:
        return self.status == "paid" and not self.handed_over

    @property
    def is_charge_given_back(self) -> bool:
        """It was paid for, and was cancelled before its goods were handed over."""
        return self.status == "cancelled" and bool(self.paid_at) and self.waived < self.amount

    @property
    def not_charged(self) -> int:
        return self.amount if self.below_minimum else self.waived


class WaitingBag(BaseModel):
    """An invoice that is paid, and whose goods are still at the counter."""

    id: str
    amount: int
    currency: str
    paid_at: datetime
    collect_by: datetime


def invoice(id_: str) -> Call[Invoice]:
    return Call(Invoice, "payments", "GET /invoices/{}", id_)


def waiting_bags() -> Call[Page[WaitingBag]]:
    return Call(Page[WaitingBag], "payments", "GET /invoices", query={"handed_over": False})


def pay(id_: str, **hand_over: object) -> Call[InvoiceSummary]:
    return Call(InvoiceSummary, "payments", "POST /invoices/{}/pay", id_, json=hand_over)


def amend(id_: str, line_id: str, quantity: int, seen_amount: int | None) -> Call[None]:
    body = {"remove": [{"line_id": line_id, "quantity": quantity}], "expected_amount": seen_amount}
    return Call(None, "payments", "POST /invoices/{}/amend", id_, json=body)


def change_hold(id_: str, payment_id: str) -> Call[None]:
    return Call(None, "payments", "POST /invoices/{}/hold", id_, json={"payment_id": payment_id})


def cancel_invoice(id_: str) -> Call[None]:
    return Call(None, "payments", "POST /invoices/{}/cancel", id_)


class Refund(BaseModel):
    status: str
    amount: int
    reason: str
    created_at: datetime
    made_by: str | None
    restock: bool
    is_accepted: bool
    needs_funds: bool


def refund(
    id_: str,
    reason: str,
    seen_refunds: int | None,
    *,
    amount: int | None = None,
    borne_by: str | None = None,
    returned: Mapping[str, int] | None = None,
    restock: bool | None = None,
) -> Call[Refund]:
    """Of an `amount`, or of what was paid for the units `returned`, which are by line."""
    body = {
        "amount": amount,
        "borne_by": borne_by,
        "lines": returned and [{"line_id": id_, "quantity": n} for id_, n in returned.items()],
        "restock": restock,
        "reason": reason,
        "expected_refunds": seen_refunds,
    }
    return Call(Refund, "payments", "POST /invoices/{}/refunds", id_, json=body)


def refunds(id_: str) -> Call[Page[Refund]]:
    return Call(Page[Refund], "payments", "GET /invoices/{}/refunds", id_)


class Discrepancy(BaseModel):
    id: str
    kind: str
    status: str
    order_id: str | None
    payment_id: str | None
    amount: int
    currency: str
    detail: str
    since: datetime
    resolved_by: str | None
    note: str | None


def discrepancies(status: str) -> Call[Page[Discrepancy]]:
    query = {"status": status}
    return Call(Page[Discrepancy], "payments", "GET /payments/discrepancies", query=query)


def resolve(
    id_: str, note: str | None, *, waive: bool, expected_amount: int | None = None
) -> Call[Discrepancy]:
    body = {"note": note, "waive": waive, "expected_amount": expected_amount}
    return Call(Discrepancy, "payments", "POST /payments/discrepancies/{}/resolve", id_, json=body)
